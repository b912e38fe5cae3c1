"""A playtest: the main games, the side experiments, and the findings that they support."""

from collections.abc import Sequence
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


def run_playtest(lab: Lab, experiment: Experiment, depth: Depth) -> Playtest:
    return run_playtests(lab, [experiment], depth)[0]


def run_playtests(
    lab: Lab,
    experiments: Sequence[Experiment],
    depth: Depth,
    write_rows: RowWriter | None = None,
    *,
    paired: bool = False,
    label: str = "Playing",
) -> list[Playtest]:
    """Of versions of one game. Each gets just what it would get alone."""
    tallies = lab.run_all(label, experiments, write_rows, paired=paired)
    playtests = [Playtest(experiment, depth, main) for experiment, main in zip(experiments, tallies, strict=True)]
    for playtest in playtests:
        playtest.checks = list(main_checks(playtest.experiment.version, playtest.main))
    if depth != "quick":
        _weigh_items(lab, playtests, paired)
        _climb_ladder(lab, playtests, paired)
    for playtest in playtests:
        playtest.findings = find(playtest.checks)
        if depth == "thorough":
            _confirm(lab, playtest)
    for playtest in playtests:
        playtest.is_interrupted = lab.is_stopped
    return playtests


def _weigh_items(lab: Lab, playtests: Sequence[Playtest], paired: bool) -> None:
    def weighing(experiment: Experiment) -> Experiment:
        items = tuple(range(len(experiment.version.items)))
        deals = min(MOST_ITEM_DEALS, experiment.games * 7 // max(7, 2 * _items_a_deal(experiment.version)))
        return replace(experiment, games=deals if items else 0, items=items)

    tallies = lab.run_all("Weighing items", [weighing(playtest.experiment) for playtest in playtests], paired=paired)
    for playtest, tally in zip(playtests, tallies, strict=True):
        playtest.items = tally
        playtest.checks += item_checks(playtest.experiment.version, tally)


def _climb_ladder(lab: Lab, playtests: Sequence[Playtest], paired: bool) -> None:
    first = playtests[0].experiment
    players, usual = first.version.players, usual_bot(first.version.game)
    if players == 1:
        return
    for bot, weaker, count in (
        (usual, "random", min(MOST_GAMES_AGAINST_RANDOM, first.games)),
        (LADDER_BOT if usual == "heuristic" else "search:400", usual, min(MOST_LADDER_GAMES, first.games // 40)),
    ):
        bots, games = (bot, *[weaker] * (players - 1)), _whole_rounds(count, players)
        duels = [replace(playtest.experiment, bots=bots, games=games) for playtest in playtests]
        for playtest, tally in zip(
            playtests, lab.run_all(f"{bot} against {weaker}", duels, paired=paired), strict=True
        ):
            playtest.ladder.append(Rung(bot, weaker, tally))
    for playtest in playtests:
        playtest.checks.append(skill_check(playtest.experiment.version, usual, playtest.ladder[0].tally))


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
