"""A first, cheap weighing of every choice, by bots that have not adapted.

Games are played as they come and counted. Then only those in which a choice arose are played again, with it changed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from playbench.bots.core import choice_counter
from playbench.engine.version import Version
from playbench.kit.maths import mix
from playbench.lab.choices.entry_moves import gateways_among
from playbench.lab.choices.experiments import Experiments
from playbench.lab.choices.naming import Subject, dealt_rows, subjects_of
from playbench.lab.choices.trials import Numbers, Player, Results, Trial, mean_of
from playbench.lab.statistics.estimates import FEWEST_GAMES, Estimate, Scale

_CENSUS, _ROWS, _OTHERS = 0.08, 0.3, 0.07
"""Shares of the allowance."""


@dataclass
class Gain:
    """What making a choice once gains over the worst other move on offer, in points of lead."""

    leads: Numbers
    stages: Numbers
    """How far through that game's offers each was, from 0 to 1."""

    @property
    def at_best(self) -> Estimate | None:
        """In the best third of the game, or over all of it if there are too few to tell the thirds apart."""
        thirds = (mean_of(Scale.AVERAGE, self.leads[(3 * self.stages).astype(int) == third]) for third in range(3))
        measured = (found for found in thirds if found and found.games >= FEWEST_GAMES)
        return max(measured, key=lambda found: found.mean, default=None) or mean_of(Scale.AVERAGE, self.leads)


@dataclass(eq=False)
class Choice:
    subject: Subject
    offered: float = 0.0
    """The share of a seat's games in which it is on offer, or for a row that is dealt is drawn."""
    taken: Estimate | None = None
    by_chance: float = 0.0
    """How often a bot that moved at random would take it."""
    uses: float = 0.0
    """By a seat, in a game that offers it."""
    forced: float = 0.0
    """The times in a seat's game that it has no other choice."""
    loss: Estimate | None = None
    """Of wins, to a seat that may not use it, in the games that offer it."""
    first_loss: Estimate | None = None
    """The same before the seat has learnt to do without it."""
    lead_lost: Estimate | None = None
    """The same in points of lead, for each use that it goes without."""
    steered: Estimate | None = None
    """The change in wins when a seat must take it once. For a dealt row, when it is drawn in place of another."""
    gain: Gain | None = None
    is_gateway: bool = False
    """It is how its row comes into play, as buying a card is and discarding it is not."""
    has_adapted: bool = False
    fair_price: Estimate | None = None

    @property
    def is_popular(self) -> bool:
        return self.uses >= 0.2

    @property
    def is_ignored(self) -> bool:
        return self.uses < 0.1 or (self.taken is not None and self.taken.mean < 0.1 * self.by_chance)

    @property
    def best_gain(self) -> Estimate | None:
        return self.gain.at_best if self.gain else None

    @property
    def worth(self) -> Estimate | None:
        return self.loss if self.experiment == "banned" else self.steered

    @property
    def experiment(self) -> str:
        """That its worth comes from."""
        if self.subject.move is None:
            return "dealt"
        return "banned" if (self.is_popular and self.loss) or not self.steered else "steered"

    @property
    def cost(self) -> int | None:
        """Only where its row comes into play."""
        return self.subject.row.cost if self.subject.row and self.is_gateway else None


@dataclass
class Screen:
    version: Version
    player: Player
    games: Results
    choices: list[Choice] = field(default_factory=list)
    prober: Player | None = None
    """Who tries choices out, if not the bot that played."""

    @property
    def par(self) -> float:
        if self.version.is_each_for_themselves:
            return 1 / max(2, self.version.players)
        return float(np.clip(self.games.wins.mean(), 0.05, 0.95))

    @property
    def is_by_score(self) -> bool:
        """Alone at the table, a seat wins by beating the usual score, unless the rules say when it does."""
        return self.version.players == 1 and not self.version.is_cooperative

    @property
    def spread(self) -> float:
        """Of the lead, from game to game."""
        return float(self.games.leads.std()) or 1.0

    def wins(self, results: Results) -> Numbers:
        if not self.is_by_score:
            return results.wins
        usual = np.median(self.games.leads)
        return np.where(results.leads == usual, 0.5, results.leads > usual)

    def offers(self, choice: Choice) -> Numbers:
        return _figure(self, choice, choice_counter.OFFERED)

    def games_offering(self, choice: Choice) -> list[int]:
        return [int(game) for game in np.flatnonzero(self.offers(choice))]

    def amounts(self, choice: Choice) -> Numbers:
        """How often the seat takes it, or draws it, in each game."""
        if choice.subject.move is None:
            return self.games.row_figures[:, choice.subject.number, choice_counter.DRAWN]
        return _figure(self, choice, choice_counter.TAKEN)

    def own(self, subject: Subject) -> Choice:
        """It may be the subject of another version."""
        same = (one for one in self.choices if (one.subject.move, one.subject.number) == (subject.move, subject.number))
        return next(same, None) or Choice(subject)

    @property
    def gateways(self) -> list[Choice]:
        return [one for one in self.choices if one.is_gateway]

    @property
    def tables(self) -> str:
        """Those whose rows were weighed, in words."""
        keys = dict.fromkeys(one.subject.row.table for one in self.in_order if one.subject.row)
        return " and ".join(key.rpartition(".")[2].replace("_", " ") for key in keys)

    @property
    def in_order(self) -> list[Choice]:
        """From the most worth to the least, with the rows as they come into play first."""
        return sorted(
            self.choices,
            key=lambda one: (bool(one.subject.move) and not one.is_gateway, -one.worth.mean if one.worth else 2),
        )

    def peers(self, choice: Choice) -> list[Choice]:
        """The other rows of its table, each as it comes into play."""
        row, is_dealt = choice.subject.row, choice.subject.move is None
        rows = (one for one in self.choices if one is not choice and one.subject.row and row)
        alike = (one for one in rows if (one.subject.move is None if is_dealt else one.is_gateway))
        return [one for one in alike if row and one.subject.row and one.subject.row.table == row.table]


def count_choices(
    experiments: Experiments, tables: Sequence[tuple[Version, Player]], share: float = 1.0
) -> list[Screen]:
    """All on one fresh seed, with a `share` of the usual allowance."""
    games, seed = range(experiments.games(_CENSUS * share, share)), experiments.fresh_seed()
    trials = [Trial(version, player, player.unurged, seed, games, is_counted=True) for version, player in tables]
    return list(map(counted_in, experiments.play("Counting choices", trials)))


def counted_in(results: Results) -> Screen:
    version = results.trial.version
    found = Screen(version, results.trial.player, results)
    chosen = [_counted(found, subject) for subject in subjects_of(version)]
    ways_in = gateways_among([one.subject for one in chosen], results.figures)
    for choice in chosen:
        choice.is_gateway = choice.subject in ways_in and not choice.subject.is_a_place
    found.choices = [one for one in chosen if one.offered or one.is_gateway]
    named = {one.subject.row for one in found.choices if one.subject.row}
    found.choices += filter(None, (_dealt(found, subject, subject.row in named) for subject in dealt_rows(version)))
    return found


def weigh_rows(experiments: Experiments, found: Screen, share: float = 1.0, *, with_gains: bool = True) -> None:
    rows = [one for one in found.gateways if one.offered]
    each = experiments.games(_ROWS * share / (3 * len(rows) or 1), 1 / 2)
    weigh(experiments, found, rows, each, rows if with_gains else [], each)


def weigh_the_rest(experiments: Experiments, found: Screen, share: float = 1.0) -> None:
    others = [one for one in found.choices if one.subject.move and one.offered and not one.is_gateway]
    share *= 1 if found.gateways else 1 + _ROWS / _OTHERS
    # Where there are too many to weigh them all, those that are used most come first.
    others = sorted(others, key=lambda one: -one.uses * one.offered)[
        : experiments.games(_OTHERS * share, 99) // FEWEST_GAMES // 2
    ]
    each = experiments.games(_OTHERS * share / (len(others) or 1), 1 / 3)
    weigh(experiments, found, [one for one in others if one.is_popular], each, [], 0)
    _steer_once(experiments, found, [one for one in others if not one.is_popular], each)


def _figure(found: Screen, choice: Choice | Subject, figure: int) -> Numbers:
    return found.games.figures[:, (choice.subject if isinstance(choice, Choice) else choice).number, figure]


def _counted(found: Screen, subject: Subject) -> Choice:
    offers, takes, forced = (
        _figure(found, subject, at) for at in (choice_counter.OFFERED, choice_counter.TAKEN, choice_counter.FORCED)
    )
    if not offers.any():
        return Choice(subject, forced=float(forced.mean()))
    return Choice(
        subject,
        offered=float(np.mean(offers > 0)),
        taken=mean_of(Scale.SHARE, takes, offers),
        by_chance=float(_figure(found, subject, choice_counter.BY_CHANCE).sum() / offers.sum() / choice_counter.WHOLE),
        uses=float(takes.sum() / np.sum(offers > 0)),
        forced=float(forced.mean()),
    )


def _dealt(found: Screen, subject: Subject, is_named: bool) -> Choice | None:
    """The shuffle is the experiment: wins are set against how many more copies the seat drew than it could expect."""
    luck, drawn, landed = found.games.row_figures[:, subject.number].T[:3]
    if not drawn.any() or (is_named and landed.sum() < drawn.sum() / 2):  # it only refills a market
        return None
    luck, wins, players = luck / choice_counter.WHOLE, found.wins(found.games).copy(), found.version.players
    for seat in range(players):
        for values in (luck, wins):
            values[seat::players] -= values[seat::players].mean() if values[seat::players].size else 0.0
    squares = float(np.sum(luck**2))
    if squares < FEWEST_GAMES:
        return None
    slope = float(np.sum(luck * wins)) / squares
    error = float(np.sqrt(np.sum((luck * (wins - slope * luck)) ** 2))) / squares
    worth = Estimate.normal(Scale.DIFFERENCE, slope, error, int(np.sum(drawn > 0)))
    return Choice(subject, offered=float(np.mean(drawn > 0)), steered=worth)


def weigh(
    experiments: Experiments, found: Screen, banned: Sequence[Choice], bans: int, probed: Sequence[Choice], probes: int
) -> None:
    """Fills in each one's losses, or its gain, from up to so many games."""
    base, player = found.games, found.player
    trials = []
    for choice in banned:
        games = np.flatnonzero(_figure(found, choice, choice_counter.TAKEN))[:bans].tolist()
        trials.append(Trial(found.version, player.without(choice.subject.number), player, base.trial.seed, games))
    for choice in probed:
        trials += probes_of(found, choice, probes)
    played = iter(experiments.play("Weighing choices", trials))
    for choice, without in zip(banned, played, strict=False):
        games, takes = list(without.trial.games), _figure(found, choice, choice_counter.TAKEN)
        used = np.mean(takes > 0) / choice.offered
        choice.loss = choice.first_loss = mean_of(
            Scale.DIFFERENCE, used * (found.wins(base)[games] - found.wins(without))
        )
        choice.lead_lost = mean_of(Scale.AVERAGE, base.leads[games] - without.leads, takes[games])
    for choice in probed:
        took, wasted = next(played), next(played)
        games = list(took.trial.games)
        choice.gain = Gain(took.leads - wasted.leads, stages_of(found, choice, took.trial))
        choice.steered = mean_of(Scale.DIFFERENCE, found.wins(took) - found.wins(base)[games])


def _steer_once(experiments: Experiments, found: Screen, choices: Sequence[Choice], games: int) -> None:
    trials = [next(probes_of(found, choice, games)) for choice in choices]
    for choice, took in zip(choices, experiments.play("Trying rare choices", trials), strict=True):
        choice.steered = mean_of(Scale.DIFFERENCE, found.wins(took) - found.wins(found.games)[list(took.trial.games)])


def stages_of(found: Screen, choice: Choice, probe: Trial) -> Numbers:
    stages: Numbers = (np.array(probe.patience) + 0.5) / found.offers(choice)[list(probe.games)]
    return stages


def probes_of(found: Screen, choice: Choice, most: int) -> Iterator[Trial]:
    """At one offer, drawn at random: the games in which the seat must take it, and those in which it wastes that."""
    offers = _figure(found, choice, choice_counter.OFFERED)
    games = np.flatnonzero(offers)[:most].tolist()
    patience = [mix(game, choice.subject.number) % int(offers[game]) for game in games]
    for wastes in (False, True):
        steered = (found.prober or found.player).held_to(choice.subject.number, wastes=wastes)
        yield Trial(found.version, steered, found.player, found.games.trial.seed, games, patience)
