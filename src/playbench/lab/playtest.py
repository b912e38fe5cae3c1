"""A playtest: the main games, the side experiments, and the findings that they support."""

from dataclasses import dataclass, field, replace
from typing import Final, Literal

from playbench.bots.roster import usual_bot
from playbench.engine.version import Version
from playbench.kit.records import NOTHING
from playbench.lab.batches import Experiment
from playbench.lab.findings import Check, Finding, find, item_checks, main_checks, skill_check
from playbench.lab.roles import item_roles, role_names
from playbench.lab.running import Lab, RowWriter
from playbench.lab.tally import Tally

Depth = Literal["quick", "usual", "thorough"]

DEFAULT_GAMES: Final = 6000
LADDER_BOT: Final = "search:40"
STRONG_BOT: Final = "search:100"
# Side experiments are fractions of the main batch, up to these sizes.
MOST_ITEM_DEALS: Final = 10_000
MOST_GAMES_AGAINST_RANDOM: Final = 1000
MOST_LADDER_GAMES: Final = 400
MOST_STRONG_GAMES: Final = 2000


@dataclass(frozen=True)
class Rung:
    """One bot among copies of a weaker one."""

    bot: str
    field: str
    tally: Tally

    @property
    def measure(self) -> str:
        return f"bot_wins/{self.bot}"


@dataclass
class Playtest:
    experiment: Experiment
    depth: Depth
    main: Tally
    items: Tally = field(default_factory=Tally)
    ladder: list[Rung] = field(default_factory=list)
    strong: Tally = field(default_factory=Tally)
    findings: list[Finding] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    is_interrupted: bool = False


def run_playtest(lab: Lab, experiment: Experiment, depth: Depth, write_rows: RowWriter | None = None) -> Playtest:
    version = experiment.version
    playtest = Playtest(experiment, depth, lab.run("Playing", experiment, write_rows))
    playtest.checks = list(main_checks(version, playtest.main))
    if depth != "quick":
        playtest.checks += _side_experiments(lab, playtest)
    playtest.findings = find(playtest.checks)
    if depth == "thorough":
        _confirm(lab, playtest)
    playtest.is_interrupted = lab.is_stopped
    return playtest


def _side_experiments(lab: Lab, playtest: Playtest) -> list[Check]:
    experiment = playtest.experiment
    version, games = experiment.version, experiment.games
    checks: list[Check] = []
    if version.items:
        deals = min(MOST_ITEM_DEALS, games * 7 // max(7, 2 * _items_a_deal(version)))
        weighing = replace(experiment, games=deals, items=tuple(range(len(version.items))))
        playtest.items = lab.run("Weighing items", weighing)
        checks += item_checks(version, playtest.items)
    if version.players > 1:
        usual = usual_bot(version.game)
        better = LADDER_BOT if usual == "heuristic" else "search:400"
        for bot, weaker, count in (
            (usual, "random", min(MOST_GAMES_AGAINST_RANDOM, games)),
            (better, usual, min(MOST_LADDER_GAMES, games // 40)),
        ):
            duel = replace(
                experiment, bots=(bot, *[weaker] * (version.players - 1)), games=_whole_rounds(count, version.players)
            )
            playtest.ladder.append(Rung(bot, weaker, lab.run(f"{bot} against {weaker}", duel)))
        checks.append(skill_check(version, usual, playtest.ladder[0].tally))
    return checks


def _items_a_deal(version: Version) -> int:
    """About how many: an item is passed over in a deal without its role."""
    owners, roles = item_roles(version), max(version.players, len(role_names(version)))
    for_anyone = owners.count(NOTHING)
    return for_anyone + (len(owners) - for_anyone) * version.players // roles


def _whole_rounds(games: int, players: int) -> int:
    """So that each bot sits in every seat equally often."""
    return games - games % players


def _confirm(lab: Lab, playtest: Playtest) -> None:
    """Play again, on fresh seeds, with a search bot in every seat."""
    version = playtest.experiment.version
    games = min(MOST_STRONG_GAMES, playtest.experiment.games // 20)
    strong = Experiment(version, (STRONG_BOT,) * version.players, playtest.experiment.seed + 1, games)
    playtest.strong = lab.run(f"Checking with {STRONG_BOT}", strong)
    named = {finding.check.concern.subject for finding in playtest.findings if finding.check.tally is playtest.items}
    items = tuple(item for item, name in enumerate(version.items) if name in named)
    weighed = lab.run(
        "Checking items", replace(strong, games=2 * games // (len(items) + 1) if items else 0, items=items)
    )
    for finding in playtest.findings:
        check = finding.check
        if check.is_about_bots:
            duel = replace(strong, bots=(STRONG_BOT, *["random"] * (version.players - 1)))
            finding.strong = lab.run(f"{STRONG_BOT} against random", duel).estimate(f"bot_wins/{STRONG_BOT}")
        else:
            finding.strong = (weighed if check.tally is playtest.items else playtest.strong).estimate(
                check.concern.measure
            )
        finding.verdict = check.verdict(finding.strong)
