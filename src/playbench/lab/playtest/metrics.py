"""The figures of a playtest, each under its path in the results."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Final

from playbench.errors import BadInputError
from playbench.kit.names import plain_name
from playbench.lab.compare.key_patterns import named_by
from playbench.lab.playtest.roles import role_names, wins_of
from playbench.lab.playtest.run import Playtest
from playbench.lab.playtest.sides import team_wins
from playbench.lab.statistics.estimates import Estimate
from playbench.lab.statistics.pairing import LENGTHS
from playbench.lab.statistics.tally import Tally

OTHER: Final = "metrics."
_SHOWN_ELSEWHERE = ("seat_wins", "seat_score", "bot_wins", "role_wins", "team_wins", "cut_short", *LENGTHS)


@dataclass(frozen=True)
class Metric:
    tally: Tally
    measure: str

    @property
    def estimate(self) -> Estimate | None:
        return self.tally.estimate_of_all_games(self.measure)


def matching(pattern: str, paths: Iterable[str], option: str) -> list[str]:
    """The paths that a typed metric names. It may have * in it, and leave out `metrics.` or `length.`."""
    known, wanted = list(paths), plain_name(pattern).removesuffix(".mean")
    for prefix in ("", OTHER, "length."):
        if found := named_by(prefix + wanted, known):
            return found
    nearest = get_close_matches(pattern, [path.removeprefix(OTHER).removeprefix("length.") for path in known], 1)
    hint = (
        f"Did you mean {nearest[0]!r}?"
        if nearest
        else "A metric is a path in a playtest's results, such as length.rounds."
    )
    raise BadInputError(f"{option}: Unknown metric {pattern[:60]!r}. {hint}")


def needs_side_experiments(pattern: str) -> bool:
    return plain_name(pattern).removeprefix(OTHER).startswith(("item_worth", "ladder"))


def metrics_of(playtest: Playtest) -> dict[str, Metric]:
    main, version = playtest.main, playtest.experiment.version
    seats = range(0 if version.is_cooperative else version.players)
    measures = {f"seats.{seat}.win_rate": f"seat_wins/{seat}" for seat in seats}
    measures |= {f"seats.{seat}.score": f"seat_score/{seat}" for seat in seats}
    measures |= {f"by_bot.{bot}.win_rate": f"bot_wins/{bot}" for bot in playtest.experiment.bots}
    measures |= {f"by_role.{role}.win_rate": wins_of(role) for role in role_names(version)}
    measures |= {f"by_team.{team}.win_rate": team_wins(team) for team in version.teams}
    measures |= {f"length.{name}": name for name in LENGTHS} | {"cut_short": "cut_short"}
    others = {name: Metric(main, name) for name in main.scales if name.split("/")[0] not in _SHOWN_ELSEWHERE}
    others |= {name: Metric(playtest.items, name) for name in playtest.items.scales}
    others |= {f"ladder/{rung.bot}/{rung.field}": Metric(rung.tally, rung.measure) for rung in playtest.ladder}
    return {path: Metric(main, name) for path, name in measures.items()} | {
        OTHER + name: others[name] for name in sorted(others)
    }
