"""Fair prices, and cures for rows that are too strong or useless."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Final

from playbench.lab.choices import thresholds
from playbench.lab.choices.cures.ladder import Ladder, Outcome, ways_to_strengthen, ways_to_weaken
from playbench.lab.choices.cures.side_effects import Table, rematch, what_it_breaks
from playbench.lab.choices.diagnosis import Diagnosis
from playbench.lab.choices.experiments import Experiments
from playbench.lab.choices.rows import TableRow
from playbench.lab.choices.screening import Choice, Screen, count_choices, weigh, weigh_rows
from playbench.lab.playtest.findings import Cure
from playbench.lab.statistics.estimates import Estimate, Scale
from playbench.lab.statistics.tally import Tally

_ROUNDS, _SPARE_ROUNDS = 3, 2
_MOST_CONFIRMED: Final = 3
_TRIAL: Final = 1 / 6
"""Of the usual allowance for counting choices."""


@dataclass
class Treatment:
    cure: Cure | None = None
    table: Table | None = None
    """The cured game, with bots that have adapted to it."""
    what_was_tried: str = "It has no number that could be changed."
    games: Tally = field(default_factory=Tally)
    """Of the cured game."""


def treat(
    experiments: Experiments, found: Screen, start: Table, diagnosis: Diagnosis, others: Sequence[Diagnosis]
) -> Treatment:
    """It is sought in the game where the fault was `found`, and confirmed in `start`, which may have other cures."""
    choice = diagnosis.choices[0]
    at_fault = {one.subject.row for each in (diagnosis, *others) for one in each.choices}
    peers = [one for one in found.peers(choice) if one.subject.row not in at_fault]
    ladders = _ladders(found, diagnosis, peers)
    tried = " or ".join(dict.fromkeys(one.column.replace("_", " ") for one in ladders))
    result = Treatment(what_was_tried=f"No change to its {tried} alone cured it.") if ladders else Treatment()
    for attempt in range(_MOST_CONFIRMED):
        _climb(experiments, found, diagnosis, peers, ladders, least_rounds=0 if attempt else _ROUNDS)
        _note_prices(diagnosis.choices, ladders)
        passed = [(one, one.best) for one in ladders if one.best is not None]
        if not passed:
            break
        ladder, at = min(passed, key=lambda pair: _size(*pair))
        table = ladder.tables[at]
        if not diagnosis.is_too_strong:
            table = _settled(experiments, (ladder.version(start[0], at) or table[0], start[1]))
        (after,) = count_choices(experiments, [table], max(1 / 3, _share_for(choice)))
        ladder.outcomes[at] = _judge(experiments, found, diagnosis, peers, thresholds.REAL_GOOD * 2)(after)
        if ladder.outcomes[at] != "fair":  # it passed by luck
            continue
        words = ladder.words(at, "its" if len(diagnosis.choices) == 1 else f"{ladder.row.name}'s")
        played = rematch(experiments, start, table)
        if harm := what_it_breaks(played) or _new_fault(experiments, after, at_fault):
            result.what_was_tried = f"{words[0].upper()}{words[1:]} would cure it, but {harm}."
            ladders.remove(ladder)
            continue
        evidence = _evidence(after, after.own(choice.subject), diagnosis)
        cure = Cure(ladder.change(at), words, evidence)
        return Treatment(cure, table, "", played.after.main)
    return result


def _ladders(found: Screen, diagnosis: Diagnosis, peers: Sequence[Choice]) -> list[Ladder]:
    own, others = ([one.subject.row for one in some if one.subject.row] for some in (diagnosis.choices, peers))
    if diagnosis.is_too_strong:
        return [ladder for row in own for ladder in ways_to_weaken(row, others, max(2.0, diagnosis.times_the_rate))]
    is_blank = thresholds.is_blank(found, diagnosis.choices[0])  # no price is fair for nothing
    return [one for row in own for one in ways_to_strengthen(row, others) if not (is_blank and one.is_of_cost)]


def find_price(experiments: Experiments, found: Screen, choice: Choice) -> None:
    """For a row that is seldom taken, but is not at fault."""
    if not (choice.subject.row and choice.steered):
        return
    diagnosis, peers = Diagnosis("ignored", [choice], choice.steered), found.peers(choice)
    ladders = [one for one in ways_to_strengthen(choice.subject.row, []) if one.is_of_cost]
    _climb(experiments, found, diagnosis, peers, ladders, least_rounds=_ROUNDS)
    _note_prices([choice], ladders)


def _share_for(choice: Choice) -> float:
    """A row that seldom turns up needs more games."""
    return min(1.0, _TRIAL / choice.offered) if choice.offered > 0.02 else _TRIAL


def _size(ladder: Ladder, at: int) -> float:
    """A price is the easiest thing to change, so it wins a near tie."""
    return ladder.size_of_change(at) * (0.8 if ladder.is_of_cost else 1.0)


def _settled(experiments: Experiments, table: Table) -> Table:
    return table[0], experiments.settle("Adapting to the cure", [table])[0]


def _climb(
    experiments: Experiments,
    found: Screen,
    diagnosis: Diagnosis,
    peers: Sequence[Choice],
    ladders: Sequence[Ladder],
    least_rounds: int,
) -> None:
    """After the least rounds, it goes on only while nothing has been fair, or for want of a fair price."""
    outcome_of, share = _judge(experiments, found, diagnosis, peers), _share_for(diagnosis.choices[0])
    for done in range(least_rounds + _SPARE_ROUNDS):
        if done >= least_rounds and any(one.best is not None for one in ladders):
            ladders = [one for one in ladders if one.is_of_cost and one.prices() is None and least_rounds]
        tries = [(one, at, version) for one, at in _next_tries(ladders) if (version := one.version(found.version, at))]
        tables = [(version, found.player) for _, _, version in tries]
        if diagnosis.is_too_strong:
            players = experiments.settle("Adapting to other numbers", tables)
            tables = [(version, player) for (version, _), player in zip(tables, players, strict=True)]
        for (ladder, at, _), table, counted in zip(
            tries, tables, count_choices(experiments, tables, share), strict=True
        ):
            ladder.outcomes[at], ladder.tables[at] = outcome_of(counted), table


def _next_tries(ladders: Sequence[Ladder]) -> Iterator[tuple[Ladder, int]]:
    return ((one, at) for one in ladders if (at := one.next_try()) is not None)


def _judge(
    experiments: Experiments,
    found: Screen,
    diagnosis: Diagnosis,
    peers: Sequence[Choice],
    enough: float = thresholds.WORTH_TAKING,
) -> Callable[[Screen], Outcome]:
    """`enough` is what a weak row must gain, of what a usual one does."""
    subjects, games = [one.subject for one in diagnosis.choices], experiments.games(0.008, 1 / 3)
    usual = thresholds.usual_gain(found, diagnosis.choices[0])
    # A game's dearest cards are seldom within reach, and a cured one may join them.
    rarest = min((one.offered for one in peers if one.offered > 0.01), default=1.0)

    def if_too_strong(counted: Screen) -> Outcome:
        choices = [counted.own(subject) for subject in subjects]
        pairs = zip(choices, diagnosis.choices, strict=True)
        if any(one.offered < min(before.offered / 5, rarest / 3) for one, before in pairs):
            return "out of reach"
        chosen = [one for one in choices if one.subject.move and one.offered]
        weigh(experiments, counted, chosen, games, [], 0)
        if not all(thresholds.is_tamed(counted, one, peers) for one in choices):
            return "not enough"
        return "too far" if any(one.subject.move and one.uses < 0.03 for one in choices) else "fair"

    def if_useless(counted: Screen) -> Outcome:
        choice = counted.own(subjects[0])
        if choice.subject.move is None:
            others = [one.steered.mean for one in counted.peers(choice) if one.steered]
            return "fair" if choice.steered and others and choice.steered.mean >= min(others) else "not enough"
        if diagnosis.fault == "dead draw":
            weigh(experiments, counted, [choice], games, [], 0)
            usual_loss = median(one.loss.mean if one.loss else 0.0 for one in peers)
            if not (choice.loss and choice.loss.mean > usual_loss / 3):
                return "not enough"
            return "fair" if thresholds.is_tamed(counted, choice, peers) else "too far"
        if not choice.offered or choice.offered < median([one.offered for one in peers] or [0.0]) / 5:
            return "not enough"
        weigh(experiments, counted, [choice], games, [choice], games)
        if not thresholds.is_tamed(counted, choice, peers):
            return "too far"
        return "fair" if choice.best_gain and choice.best_gain.mean >= enough * usual else "not enough"

    return if_too_strong if diagnosis.is_too_strong else if_useless


def _new_fault(experiments: Experiments, after: Screen, at_fault: set[TableRow | None]) -> str:
    weigh_rows(experiments, after, 1 / 4, with_gains=False)
    strong = (one for one in (*thresholds.too_strong(after), *thresholds.too_lucky(after)) if one.subject.row)
    names = {row.name for row in at_fault if row}
    return next((f"{one.subject.name} is then too strong" for one in strong if one.subject.name not in names), "")


def _note_prices(choices: Sequence[Choice], ladders: Sequence[Ladder]) -> None:
    for choice in choices:
        for ladder in (one for one in ladders if one.row == choice.subject.row):
            if prices := ladder.prices():
                choice.fair_price = Estimate(Scale.AVERAGE, *prices, games=0, error=0.0)


def _evidence(after: Screen, choice: Choice, diagnosis: Diagnosis) -> str:
    if choice.subject.move is None and choice.steered:
        return f"drawing it then changes the chance of winning by {100 * choice.steered.mean:+.0f} points"
    if diagnosis.is_too_strong and choice.loss:
        wins = max(0.0, float(after.wins(after.games).mean()) - choice.loss.mean * choice.offered)
        return f"a player who does without it then wins {wins:.0%} of all games, and nothing else broke"
    return "it is then worth taking at the right moment, and nothing else broke"
