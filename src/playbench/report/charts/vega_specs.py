"""The kinds of chart, as Vega-Lite specifications."""

from collections.abc import Sequence
from math import sqrt
from typing import Any, Final

Spec = dict[str, Any]
Points = Sequence[dict[str, Any]]

WIDTH: Final = 440
_MOST_ROOMY_BARS: Final = 13
_HEXAGON: Final = "M1,0L.5,.866L-.5,.866L-1,0L-.5,-.866L.5,-.866Z"
INK, MUTED, MAIN, ACCENT = "#23201b", "#6b6357", "#4f8f8b", "#b4532a"
# Okabe and Ito's colours, which stay apart for colour-blind readers. Lines also differ in their points.
SERIES: Final = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")

_CONFIG: Final = {
    "font": "Helvetica, Arial, sans-serif",
    "view": {"stroke": None},
    "axis": {
        "labelColor": INK, "labelFontSize": 12, "labelLimit": 190, "titleColor": MUTED, "titleFontSize": 12,
        "titleFontWeight": "normal", "gridColor": "#ebe6dc", "domain": False, "ticks": False, "labelPadding": 6,
    },
    "legend": {"labelFontSize": 12, "titleColor": MUTED, "titleFontWeight": "normal", "orient": "bottom"},
}  # fmt: skip


def _chart(points: Points, height: object, layers: list[Spec], **encoding: Spec) -> Spec:
    return {
        "data": {"values": list(points)},
        "width": WIDTH,
        "height": height,
        "autosize": {"type": "fit-x", "contains": "padding"},
        "padding": {"left": 2, "top": 6, "right": 16, "bottom": 2},
        "background": None,
        "config": _CONFIG,
        "encoding": encoding,
        "layer": layers,
    }


def _number(field: str, title: str | None = None, *, as_percent: bool = False) -> Spec:
    axis = {"tickCount": 5, "format": "~%" if as_percent else "~r"}
    return {"field": field, "type": "quantitative", **({"title": title, "axis": axis} if title else {})}


def _category(field: str, **axis: object) -> Spec:
    return {"field": field, "type": "nominal", "sort": None, "title": None, "axis": axis}


def _reference(value: float, channel: str) -> Spec:
    rule = {"type": "rule", "color": ACCENT, "strokeDash": [4, 3], "strokeWidth": 1.5}
    return {"data": {"values": [{"at": value}]}, "mark": rule, "encoding": {channel: _number("at")}}


def bars(points: Points, axis: str, reference: float | None, *, as_percent: bool) -> Spec:
    y = _category("label")
    points = [{**point, "end": max(0, point["high"])} for point in points]
    groups = list(dict.fromkeys(point["group"] for point in points if "group" in point))
    scale = {"domain": groups, "range": list(SERIES)}
    colour = {"field": "group", "type": "nominal", "title": None, "scale": scale, "legend": {"orient": "top"}}
    step = 26 if len(points) <= _MOST_ROOMY_BARS else 19
    layers: list[Spec] = [
        {
            "mark": {"type": "bar", "color": MAIN, "cornerRadiusEnd": 3, "height": step // 2 + 3},
            "encoding": {"y": y, "x": _number("mean", axis, as_percent=as_percent)}
            | ({"color": colour} if groups else {}),
        },
        {
            "mark": {"type": "rule", "color": INK, "strokeWidth": 1.5},
            "encoding": {"y": y, "x": _number("low"), "x2": {"field": "high"}},
        },
    ]
    if reference is not None:
        layers.append(_reference(reference, "x"))
    halo = {"stroke": "white", "strokeWidth": 4, "strokeJoin": "round"}
    for style in (halo, {"color": INK}):
        text = {"type": "text", "align": "left", "dx": 6, "fontSize": 12, **style}
        layers.append({"mark": text, "encoding": {"y": y, "x": _number("end"), "text": {"field": "text"}}})
    return _chart(points, {"step": step}, layers)


def scatter(points: Points, x_axis: str, y_axis: str) -> Spec:
    """Each point is `shown` by name on one `side` of it."""
    x, y = _number("cost", x_axis) | {"scale": {"zero": False, "nice": False, "padding": 16}}, _number("mean", y_axis)
    x["axis"]["tickMinStep"] = 1
    colour = {"condition": {"test": "datum.is_marked", "value": ACCENT}, "value": MAIN}
    layers: list[Spec] = [
        {"data": {"values": [{"at": 0}]}, "mark": {"type": "rule", "color": MUTED}, "encoding": {"y": _number("at")}},
        {"mark": {"type": "circle", "size": 90, "opacity": 0.85}, "encoding": {"x": x, "y": y, "color": colour}},
    ]
    for side, align, shift in (("right", "left", 8), ("left", "right", -8)):
        mark = {"type": "text", "align": align, "dx": shift, "fontSize": 12, "color": INK}
        only, text = [{"filter": {"field": "side", "equal": side}}], {"field": "shown"}
        layers.append({"transform": only, "mark": mark, "encoding": {"x": x, "y": y, "text": text}})
    return _chart(points, 300, layers)


def paired_bars(
    points: Points, versions: Sequence[str], axis: str, reference: float | None, *, as_percent: bool
) -> Spec:
    """For each label, a bar for each version."""
    spec = bars([{**point, "group": point["version"]} for point in points], axis, reference, as_percent=as_percent)
    spec["layer"][0]["mark"]["height"] = 13
    spec["layer"][0]["encoding"]["color"]["scale"]["domain"] = list(versions)
    for layer in spec["layer"]:
        if "y" in layer["encoding"]:
            layer["encoding"]["yOffset"] = {"field": "version", "type": "nominal", "scale": {"domain": list(versions)}}
    return spec | {"height": {"step": 16 * len(versions) + 10, "for": "position"}}


def curves(points: Points, x_axis: str, y_axis: str, reference: float | None, *, as_percent: bool) -> Spec:
    """Lines over the values of a setting."""
    spec = lines(points, x_axis, y_axis, as_percent=as_percent)
    x = spec["encoding"]["x"] | {"scale": {"zero": False, "nice": False, "padding": 8}}
    if all(isinstance(point["x"], int) for point in points):
        x["axis"] = x["axis"] | {"tickMinStep": 1}
    return _along(spec, x, reference)


def _along(spec: Spec, x: Spec, reference: float | None) -> Spec:
    for layer in spec["layer"]:
        layer["encoding"]["x"] = x
    spec["layer"] += [] if reference is None else [_reference(reference, "y")]
    return spec | {"encoding": {}}


def timeline(points: Points, versions: Sequence[str], axis: str, reference: float | None, *, as_percent: bool) -> Spec:
    """A line for each label, through the versions in order."""
    spec = lines([{**point, "line": point["label"]} for point in points], "", axis, as_percent=as_percent)
    angle = 0 if max(map(len, versions)) * len(versions) <= 50 else -40
    x = _category("version", labelAngle=angle) | {"scale": {"type": "point", "domain": list(versions)}}
    return _along(spec, x, reference)


def share_scale(charts: Sequence[Spec]) -> None:
    """Give charts of one kind the same range of values, so that they can be read against each other."""
    points = [point for chart in charts for point in chart["data"]["values"] if point.get("mean") is not None]
    for chart in charts if points else ():
        for layer in chart["layer"]:
            for channel, encoding in layer.get("encoding", {}).items():
                if encoding.get("field") == "mean" and channel == "y":
                    ends = [point[end] for point in points for end in ("low", "high")]
                    encoding["scale"] = {"domain": [min(ends), max(ends)], "nice": True}
                elif encoding.get("field") == "mean":
                    encoding["scale"]["domainMax"] = max(point["mean"] for point in points)
                elif "condition" in encoding:
                    encoding["condition"]["test"] = _is_dark(max(point["mean"] for point in points))


def lines(points: Points, x_axis: str, y_axis: str, *, as_percent: bool) -> Spec:
    names = list(dict.fromkeys(point["line"] for point in points))
    series = {"field": "line", "type": "nominal", "title": None, "scale": {"domain": names}}
    colour = series | {"scale": {"domain": names, "range": list(SERIES)}}
    no_legend = {"legend": None}
    columns = max(1, min(5, 62 // (4 + max(map(len, names), default=0))))  # as many as fit across
    legend = {"legend": {"columns": columns}} if len(names) > 1 else no_legend
    y = _number("mean", y_axis, as_percent=as_percent) | {"scale": {"zero": as_percent}}
    band = {"y": _number("low"), "y2": {"field": "high"}, "color": colour | no_legend}
    dots = {"y": y, "color": colour | legend, "shape": series | legend}
    layers: list[Spec] = [
        {"mark": {"type": "area", "opacity": 0.15}, "encoding": band},
        {"mark": {"type": "line", "strokeWidth": 2}, "encoding": {"y": y, "color": colour | no_legend}},
        {"mark": {"type": "point", "filled": True, "size": 45, "opacity": 1}, "encoding": dots},
    ]
    apart = {"resolve": {"scale": {"color": "independent", "shape": "independent"}}}
    return _chart(points, 210, layers, x=_number("x", x_axis)) | apart


def _is_dark(largest: float) -> str:
    return f"datum.mean > {0.68 * largest}"


def _shading(points: Points, legend: str, *, as_percent: bool) -> tuple[Spec, Spec]:
    """The colour of each cell, and of the text on it."""
    largest = max((point["mean"] or 0 for point in points), default=0)
    shade = {
        **_number("mean"),
        "title": legend,
        "scale": {"range": ["#f6f1e4", "#1f5f5b"], "domainMin": 0, "interpolate": "lab"},
        "legend": {"format": "~%" if as_percent else "~r", "gradientThickness": 10},
    }
    ink = {"condition": {"test": _is_dark(largest), "value": "white"}, "value": INK}
    return shade, ink


def heat_map(points: Points, legend: str, *, as_percent: bool) -> Spec:
    shade, ink = _shading(points, legend, as_percent=as_percent)
    layers: list[Spec] = [
        {"mark": {"type": "rect", "color": "#f7f6f3", "stroke": "white", "strokeWidth": 2}},
        {"mark": {"type": "rect", "stroke": "white", "strokeWidth": 2}, "encoding": {"color": shade}},
        {"mark": {"type": "text", "fontSize": 11}, "encoding": {"text": {"field": "text"}, "color": ink}},
    ]
    return _chart(points, {"step": 34}, layers, x=_category("column", orient="top", labelAngle=0), y=_category("row"))


def settings_map(points: Points, down: str, across: str, legend: str, *, as_percent: bool) -> Spec:
    """A heat map over two settings. Its shades span only the values found, which may be close or negative."""
    spec = heat_map([{"text": "", **point} for point in points], legend, as_percent=as_percent)
    means = [point["mean"] for point in points if point["mean"] is not None]
    del spec["layer"][1]["encoding"]["color"]["scale"]["domainMin"]
    is_dark = f"datum.mean > {min(means) + 0.68 * (max(means) - min(means))}"
    spec["layer"][2]["encoding"]["color"]["condition"]["test"] = is_dark
    spec["encoding"]["x"]["title"], spec["encoding"]["y"]["title"] = across, down
    return spec


def hex_map(points: Points, legend: str, *, as_percent: bool) -> Spec:
    shade, ink = _shading(points, legend, as_percent=as_percent)
    # In units of a hex's radius.
    points = [{**point, "x": 1.5 * point["q"], "y": sqrt(3) * (point["r"] + point["q"] / 2)} for point in points]
    left, right = min(point["x"] for point in points) - 1, max(point["x"] for point in points) + 1
    top, bottom = min(point["y"] for point in points) - 1, max(point["y"] for point in points) + 1
    radius = min(40, (WIDTH - 18) / (right - left))
    hexagon = {"type": "point", "shape": _HEXAGON, "size": (1.9 * radius) ** 2, "filled": True, "opacity": 1}
    figure = {"type": "text", "fontSize": 12, "dy": {"expr": "datum.label ? 7 : 0"}}
    label = {"type": "text", "fontSize": 11, "fontWeight": "bold", "dy": -7}
    layers: list[Spec] = [
        {"mark": hexagon | {"stroke": "#d9d2c3", "strokeWidth": 1}, "encoding": {"fill": shade}},
        {"mark": figure, "encoding": {"text": {"field": "text"}, "color": ink}},
        {"mark": label, "encoding": {"text": {"field": "label"}, "color": ink}},
    ]
    x = _number("x") | {"axis": None, "scale": {"domain": [left, right], "nice": False}}
    y = _number("y") | {"axis": None, "scale": {"domain": [bottom, top], "nice": False}}
    to_scale = {"width": radius * (right - left), "autosize": "pad"}
    return _chart(points, radius * (bottom - top), layers, x=x, y=y) | to_scale


def histogram(points: Points, x_axis: str, y_axis: str) -> Spec:
    encoding = {
        "x": _number("from", x_axis) | {"scale": {"zero": False, "nice": False}},
        "x2": {"field": "to"},
        "y": _number("share", y_axis, as_percent=True),
        "y2": {"datum": 0},
        "color": {"condition": {"test": "datum.is_marked", "value": ACCENT}, "value": MAIN},
    }
    mark = {"type": "rect", "stroke": "white", "strokeWidth": int(len(points) <= 60)}
    return _chart(points, 170, [{"mark": mark, "encoding": encoding}])
