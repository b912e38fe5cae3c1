"""A playtest as the JSON document that outside scripts read."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from playbench.engine.play.seeds import seed_for_json
from playbench.engine.settings.layers import plain
from playbench.lab.playtest.bot_strength import trust_document
from playbench.lab.playtest.findings import Finding
from playbench.lab.playtest.metrics import OTHER, metrics_of
from playbench.lab.playtest.roles import role_names, wins_of
from playbench.lab.playtest.run import Playtest
from playbench.lab.playtest.sides import WIN_RATE, team_wins
from playbench.lab.playtest.summary import opening
from playbench.lab.playtest.table_time import WHEN_NEW, minutes_in_words
from playbench.lab.statistics.estimates import estimate_json
from playbench.lab.statistics.pairing import LENGTHS

RESULTS_FORMAT: Final = 1

Files = Sequence[Sequence[str]]


def results_document(
    playtest: Playtest, backend: str, examples: Files, plan_examples: Files, timing: Mapping[str, float]
) -> dict[str, Any]:
    """`examples` holds the record files of each finding, if any were written."""
    experiment, main = playtest.experiment, playtest.main
    version, cut_short = experiment.version, main.estimate("cut_short")
    others = {path: metric for path, metric in metrics_of(playtest).items() if path.startswith(OTHER)}
    return {
        "format": RESULTS_FORMAT,
        "game": version.game.design.name,
        "players": version.players,
        "games": main.games,
        "seed": seed_for_json(experiment.seed),
        "bots": list(experiment.bots),
        "settings": plain(version.settings, tables_by_name=True),
        "backend": backend,
        "interrupted": playtest.is_interrupted,
        "seats": [
            {
                "win_rate": estimate_json(main.estimate(f"seat_wins/{seat}")),
                "score": estimate_json(main.estimate(f"seat_score/{seat}")),
            }
            for seat in range(version.players)
        ],
        "by_bot": {bot: {"win_rate": estimate_json(main.estimate(f"bot_wins/{bot}"))} for bot in experiment.bots},
        "by_role": {role: {"win_rate": estimate_json(main.estimate(wins_of(role)))} for role in role_names(version)},
        "by_team": {team: {"win_rate": estimate_json(main.estimate(team_wins(team)))} for team in version.teams},
        "length": {name: estimate_json(main.estimate(name)) for name in LENGTHS},
        "measured_seconds_per_turn": version.seconds_per_turn,
        "cut_short": cut_short.mean if cut_short else 0.0,
        "metrics": {path.removeprefix(OTHER): estimate_json(metric.estimate) for path, metric in others.items()},
        "summary": opening(playtest),
        "findings": [
            _finding(finding, files, playtest.strong_bot)
            for finding, files in zip(playtest.findings, examples or [()] * len(playtest.findings), strict=True)
        ],
        **_study(playtest, plan_examples),
        "trust": trust_document(playtest),
        "timing": dict(timing),
    }


def wins_in_words(document: Mapping[str, Any], digits: int = 1) -> str:
    """Of a playtest in which some game ended."""
    if rate := document["metrics"].get(WIN_RATE):
        return f"Games won: {rate['mean']:.{digits}%}"
    rates = ((team, found["win_rate"]) for team, found in document["by_team"].items())
    teams = [f"{team} {rate['mean']:.{digits}%}" for team, rate in rates if rate]
    seats = [f"{seat['win_rate']['mean']:.{digits}%}" for seat in document["seats"]]
    return f"Wins by {'team' if teams else 'seat'}: {', '.join(teams or seats)}"


def length_in_words(document: Mapping[str, Any]) -> str:
    """Of a playtest in which some game ended."""
    when_new = document["metrics"].get(WHEN_NEW)
    return minutes_in_words(document["length"]["minutes"]["mean"], when_new and when_new["mean"]) + " at the table"


def _study(playtest: Playtest, examples: Files) -> dict[str, Any]:
    if playtest.study is None:
        return {"choices": [], "plans": []}
    from playbench.lab.choices.document import choices_json, plans_json  # here, since it is slow to load

    return {"choices": choices_json(playtest.study), "plans": plans_json(playtest.study, examples)}


def _finding(finding: Finding, examples: Sequence[str], strong_bot: str) -> dict[str, Any]:
    concern = finding.check.concern
    document: dict[str, Any] = {
        "kind": concern.kind,
        "subject": concern.subject,
        "text": finding.text,
        "effect": finding.effect.as_json(),
        "examples": list(examples),
        "cure": finding.cure and {"set": finding.cure.assignments, "text": finding.cure.text},
    }
    if finding.what_was_tried:
        document["no_cure"] = finding.what_was_tried
    if finding.verdict:
        document["strong_bots"] = {
            "bot": strong_bot,
            "verdict": finding.verdict,
            "figure": estimate_json(finding.strong),
        }
    if finding.second_verdict:
        document["second_bot"] = {"verdict": finding.second_verdict, "figure": estimate_json(finding.second)}
    return document
