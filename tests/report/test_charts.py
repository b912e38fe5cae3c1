from xml.etree import ElementTree

import pytest

from playbench.report.charts import plots

HOSTILE = '<b a="1">&'


def point(mean, **more):
    return {"mean": mean, "low": mean - 0.05, "high": mean + 0.05, "text": f"{mean:.0%}", **more}


def elements(svg, tag):
    return [one for one in ElementTree.fromstring(svg).iter() if one.tag.rpartition("}")[2] == tag]


def test_bars_are_as_long_as_their_figures_from_one_baseline():
    svg = plots.bars([point(0.2, label="Ann"), point(0.6, label="Bo")], "Wins", 0.5, as_percent=True)
    short, long = elements(svg, "rect")
    assert short.get("x") == long.get("x")
    assert float(long.get("width")) == pytest.approx(3 * float(short.get("width")), rel=0.01)


def test_a_histograms_columns_touch_and_are_as_high_as_their_shares():
    columns = [{"from": 0, "to": 5, "share": 0.25}, {"from": 5, "to": 10, "share": 0.75}]
    rects = elements(plots.histogram(columns, "Points", "Games"), "rect")
    low, high = ({name: float(one.get(name)) for name in ("x", "y", "width", "height")} for one in rects)
    assert (low["x"] + low["width"], low["y"] + low["height"], 3 * low["height"]) == pytest.approx(
        (high["x"], high["y"] + high["height"], high["height"]), abs=0.2
    )


@pytest.mark.parametrize(
    "chart",
    [
        lambda: plots.bars([point(0.5, label=HOSTILE)], "", None, as_percent=True),
        lambda: plots.lines([point(0.5, line=name, x=1) for name in (HOSTILE, "")], "", "", as_percent=False),
        lambda: plots.timeline([point(0.5, label="", version=HOSTILE)], [HOSTILE], "", None, as_percent=True),
        lambda: plots.scatter([point(0, cost=0, shown=HOSTILE, side="left", is_marked=False)], "", ""),
    ],
)
def test_a_lone_point_is_drawn_and_its_name_stays_text(chart):
    assert HOSTILE in ["".join(one.itertext()) for one in elements(chart(), "text")]
