"""A playtest: the main games, the side experiments, and the findings that they support."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Final, Literal

from playbench.bots.host.bot_names import LEARNED, LEARNED_SEARCH, brain_for, can_search, untrained_bot
from playbench.engine.version import Version
from playbench.errors import OutsideSubsetError
from playbench.kit.state.records import NOTHING
from playbench.lab.playtest.finding_kinds import item_checks, main_checks, skill_check
from playbench.lab.playtest.findings import Check, Finding, find_together
from playbench.lab.playtest.roles import item_roles, role_names
from playbench.lab.playtest.sides import on_trial
from playbench.lab.statistics.tally import Tally
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.scheduler import NO_LOOKS, Lab, Looks, RowWriter

if TYPE_CHECKING:
    from playbench.bots.learning.trained_bot import History
    from playbench.lab.choices.study import Study

Depth = Literal["quick", "usual", "thorough"]

DEFAULT_GAMES: Final = 6000
LADDER_BOT: Final = "search:40"
STRONG_BOT: Final = "search:100"
# Side experiments are fractions of the main batch, up to these sizes.
MOST_ITEM_DEALS: Final = 10_000
MOST_GAMES_AGAINST_RANDOM: Final = 1000
MOST_LADDER_GAMES: Final = 400
MOST_STRONG_GAMES: Final = 2000
FEWEST_DUELS: Final = 40
MOST_OWN_BOTS: Final = 6


@dataclass(frozen=True)
class Rung:
    """One bot among copies of another. In a co-operative game, among its own."""

    bot: str
    field: str
    tally: Tally

    @property
    def measure(self) -> str:
        return f"bot_wins/{self.bot}"


@dataclass(frozen=True)
class SecondOpinion:
    """The main games again, with a learned bot that was trained apart."""

    tally: Tally
    own_findings: list[Finding]
    doubted: list[Finding]
    """What the first bot alone gave. They are dropped, unless the second is clearly the weaker."""
    is_weaker: bool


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
    training: "History | None" = None
    second: SecondOpinion | None = None
    study: "Study | None" = None
    """Of its choices and plans."""
    why_these_bots: str = ""
    is_interrupted: bool = False

    @property
    def strong_bot(self) -> str:
        game = self.experiment.version.game
        if not can_search(game):
            return LEARNED if self.is_by_learned else untrained_bot(game)
        return f"{LEARNED_SEARCH}:100" if self.is_by_learned else STRONG_BOT

    @property
    def is_by_learned(self) -> bool:
        game = self.experiment.version.game
        return self.training is not None and any(brain_for(game, bot) == LEARNED for bot in self.experiment.bots)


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
    is_judged: bool = True,
    looks: Looks = NO_LOOKS,
) -> list[Playtest]:
    """Of versions of one game. Each gets the figures that it would get alone, but findings are tested together.

    Unless the bots are to be judged too, nothing is asked about their training.
    """
    tallies = lab.run_all(label, experiments, write_rows, paired=paired, looks=looks)
    playtests = [Playtest(experiment, depth, main) for experiment, main in zip(experiments, tallies, strict=True)]
    for playtest in playtests:
        playtest.checks = list(main_checks(playtest.experiment.version, playtest.main))
        playtest.training = _training(lab, playtest) if is_judged else None
    if depth != "quick":
        _weigh_items(lab, playtests, paired)
        _climb_ladder(lab, playtests, paired)
    for playtest, findings in zip(playtests, find_together([one.checks for one in playtests]), strict=True):
        playtest.findings = _without_mere_habits(lab, playtest, findings) if is_judged else findings
        if depth == "thorough" and playtest.strong_bot != "random":
            check_with_strong_bots(lab, playtest)
    for playtest in playtests:
        playtest.is_interrupted = lab.is_stopped
    return playtests


def _without_mere_habits(lab: Lab, playtest: Playtest, findings: list[Finding]) -> list[Finding]:
    """In a large game no bot can be taught to use an option, so that none does proves nothing about it."""
    version, others = playtest.experiment.version, [one for one in findings if one.check.concern.kind != "dead_option"]
    if len(others) == len(findings) or not version.game.design.strategy or lab.why_interpreted:
        return findings
    with suppress(KeyboardInterrupt, ImportError, OSError, OutsideSubsetError):
        return others if lab.trainer.is_large(version) else findings
    return findings


def _training(lab: Lab, playtest: Playtest) -> "History | None":
    version, bots = playtest.experiment.version, playtest.experiment.bots
    name = next(filter(None, (brain_for(version.game, bot) for bot in bots)), None)
    if name is None or lab.is_stopped or (name == LEARNED and lab.why_interpreted):
        return None
    return lab.trainer.bot(version, name).history


def rivals_of(version: Version, bot: str) -> list[str]:
    """Those that a bot is measured against, besides `random`."""
    game = version.game
    untrained = [untrained_bot(game)] if game.design.strategy or can_search(game) else []
    return [rival for rival in (*untrained, *list(game.design.bots)[:MOST_OWN_BOTS]) if rival != bot]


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
    players, game = first.version.players, first.version.game
    if players == 1 and not first.version.is_cooperative:
        return
    usual = LEARNED if playtests[0].is_by_learned else untrained_bot(game)
    searcher = {LEARNED: f"{LEARNED_SEARCH}:100", "heuristic": LADDER_BOT}.get(usual, "search:400")
    few = min(MOST_LADDER_GAMES, first.games // 40)
    rungs = {(usual, "random"): min(MOST_GAMES_AGAINST_RANDOM, first.games)} if usual != "random" else {}
    if can_search(game):
        rungs[searcher, usual] = few
    if len(set(first.bots)) == 1 and first.bots[0] != "random":
        for rival in ("random", *rivals_of(first.version, first.bots[0])):
            share = few // 2 if rival.startswith("search") else few  # it is slow
            rungs.setdefault((first.bots[0], rival), max(share, min(FEWEST_DUELS, first.games // 4)))
    if first.version.is_cooperative:
        others = {"random": min(MOST_GAMES_AGAINST_RANDOM, first.games)} | {
            bot: few for pair in rungs for bot in pair if bot != "random"
        }
        rungs = {(bot, bot): count for bot, count in others.items() if bot not in first.bots}
    for (bot, weaker), count in rungs.items():
        bots, games = on_trial(first.version, bot, weaker), _whole_rounds(count, players)
        label = f"A table of {bot}" if bot == weaker else f"{bot} against {weaker}"
        duels = [replace(playtest.experiment, bots=bots, games=games) for playtest in playtests]
        for playtest, tally in zip(playtests, lab.run_all(label, duels, paired=paired), strict=True):
            playtest.ladder.append(Rung(bot, weaker, tally))
    for playtest in playtests if usual != "random" and first.version.is_contest else ():
        playtest.checks.append(skill_check(playtest.experiment.version, usual, playtest.ladder[0].tally))


def _items_a_deal(version: Version) -> int:
    """About how many: an item is passed over in a deal without its role."""
    owners, roles = item_roles(version), max(version.players, len(role_names(version)))
    for_anyone = owners.count(NOTHING)
    return for_anyone + (len(owners) - for_anyone) * version.players // roles


def _whole_rounds(games: int, players: int) -> int:
    """So that each bot sits in every seat equally often."""
    return games - games % players


def check_with_strong_bots(lab: Lab, playtest: Playtest) -> None:
    """Play again, on fresh seeds, with a search bot in every seat."""
    version, bot = playtest.experiment.version, playtest.strong_bot
    games = min(MOST_STRONG_GAMES, playtest.experiment.games // 20)
    strong = Experiment(version, (bot,) * version.players, playtest.experiment.seed + 1, games)
    playtest.strong = lab.run(f"Checking with {bot}", strong)
    named = {finding.check.concern.subject for finding in playtest.findings if finding.check.tally is playtest.items}
    items = tuple(item for item, name in enumerate(version.items) if name in named)
    weighed = lab.run(
        "Checking items", replace(strong, games=2 * games // (len(items) + 1) if items else 0, items=items)
    )
    for finding in playtest.findings:
        check = finding.check
        if check.is_about_bots:
            duel = replace(strong, bots=(bot, *["random"] * (version.players - 1)))
            finding.strong = lab.run(f"{bot} against random", duel).estimate(f"bot_wins/{bot}")
        else:
            finding.strong = (weighed if check.tally is playtest.items else playtest.strong).estimate(
                check.concern.measure
            )
        finding.verdict = check.verdict(finding.strong)
