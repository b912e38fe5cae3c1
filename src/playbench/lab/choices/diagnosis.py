"""From suspects to verdicts: each is tried again on fresh seeds, by bots that have had time to adapt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Final, Literal

from playbench.engine.errors import BadInputError, RulesError
from playbench.engine.match import Match
from playbench.engine.version import Version
from playbench.lab.choices import standards
from playbench.lab.choices.bench import Bench
from playbench.lab.choices.screening import Choice, Screen, count_choices, probes_of, weigh, weigh_rows
from playbench.lab.choices.trials import Player, Trial, example_of, mean_of
from playbench.lab.estimates import Estimate, Scale
from playbench.lab.knobs import with_changes
from playbench.lab.tally import Example

_MOST_SUSPECTS: Final = 6
_MOST_BANNED_FOR_ALL: Final = 3
_MOVES_REPLAYED: Final = 3000
_A_WINNING_PLAN: Final = 0.55
"""Of the way from a fair share to always."""

Fault = Literal["must have", "lucky draw", "pair", "ignored", "blank", "dead draw", "out of reach"]


@dataclass(frozen=True)
class Diagnosis:
    fault: Fault
    choices: Sequence[Choice]
    """One, or a pair."""
    figure: Estimate
    example: Example | None = None
    times_the_rate: float = 0.0
    wins_without: float = 0.0

    @property
    def is_too_strong(self) -> bool:
        return self.fault in ("must have", "lucky draw", "pair")


def wins_of(bench: Bench, found: Screen, players: Sequence[Player], label: str) -> list[Estimate | None]:
    """Of each among the screen's own bots, on a fresh seed."""
    games, seed = range(bench.games(0.015, 1 / 2)), bench.fresh_seed()
    played = bench.play(label, [Trial(found.version, one, found.player, seed, games) for one in players])
    return [mean_of(Scale.SHARE, found.wins(one)) for one in played]


def adapt_to_bans(bench: Bench, found: Screen, choices: Sequence[Choice]) -> list[Player]:
    """A choice's loss becomes the smaller of those before and after the seat has learnt to do without it."""
    banned = [found.player.without(one.subject.number) for one in choices]
    if found.player.brain is None:
        return banned
    players = bench.adapt("Learning to do without", banned, found.version, found.player)
    (fresh,) = count_choices(bench, [(found.version, found.player)], 1 / 3)
    offered = [fresh.games_offering(one) for one in choices]
    trials = [
        replace(fresh.games.trial, player=one, games=games, is_counted=False)
        for one, games in zip(players, offered, strict=True)
    ]
    for at, (choice, without) in enumerate(zip(choices, bench.play("Playing without", trials), strict=True)):
        loss = mean_of(Scale.DIFFERENCE, fresh.wins(fresh.games)[offered[at]] - fresh.wins(without))
        choice.has_adapted = True
        if loss and choice.loss and loss.mean < choice.loss.mean:
            choice.loss = loss
        else:
            players[at] = banned[at]
    return players


def strong_rows(bench: Bench, found: Screen, suspects: Sequence[Choice]) -> list[Diagnosis]:
    """The suspects must have adapted."""
    named = [one for one in suspects if standards.is_a_must(found, one)]
    pair = next((pair for pair in combinations(named, 2) if _need_each_other(bench, found, pair)), ())
    verdicts = [_strong(bench, found, "pair", pair, named)] if pair else []
    verdicts += [
        _strong(bench, found, "must have", [one], named) for one in named if all(one is not two for two in pair)
    ]
    rows = {one.subject.row for one in named}
    for choice in standards.too_lucky(found):
        if choice.subject.row not in rows and choice.steered:
            verdicts.append(Diagnosis("lucky draw", [choice], choice.steered, _example(bench, found, choice)))
    return verdicts


def _strong(bench: Bench, found: Screen, fault: Fault, choices: Sequence[Choice], named: Sequence[Choice]) -> Diagnosis:
    first, peers = choices[0], [one for one in found.peers(choices[0]) if all(one is not other for other in named)]
    assert first.loss
    with_it = float(found.wins(found.games)[found.games_offering(first)].mean())
    rate = standards.times_the_rate(found, first, peers)
    return Diagnosis(
        fault, choices, first.loss, _example(bench, found, first), rate, max(0.0, with_it - first.loss.mean)
    )


def _need_each_other(bench: Bench, found: Screen, pair: Sequence[Choice]) -> bool:
    """Whether each is ordinary in a game from which the other has gone."""
    tables = [(found.version, found.player.without(one.subject.number)) for one in pair]
    players = bench.settle("Playing without one of a pair", tables)
    for choice, alone in zip(
        reversed(pair), count_choices(bench, [(found.version, one) for one in players], 1 / 3), strict=True
    ):
        weigh_rows(bench, alone, 1 / 4, with_gains=False)
        if any(one.subject == choice.subject for one in standards.too_strong(alone)):
            return False
    return True


def _example(bench: Bench, found: Screen, choice: Choice) -> Example | None:
    """A game that the seat wins with the most of it."""
    number = int((found.amounts(choice) * (1 + found.wins(found.games))).argmax())
    return example(bench, replace(found.games.trial, games=[number], is_counted=False))


def example(bench: Bench, trial: Trial) -> Example | None:
    (found,) = bench.lab.run_tasks([(example_of, (trial, bench.lab.backend))])
    return found if isinstance(found, Example) else None


def without_the_strong(bench: Bench, found: Screen, strong: Sequence[Diagnosis]) -> Screen:
    """A row that is too strong crowds out sound ones, so the weak are judged in a game without it."""
    numbers = [one.choices[0].subject.number for one in strong if one.choices[0].subject.move][:_MOST_BANNED_FOR_ALL]
    if not numbers or not any(one.is_ignored for one in found.gateways):
        return found
    (player,) = bench.settle("Playing without the strongest", [(found.version, found.player.without(*numbers))])
    (calm,) = count_choices(bench, [(found.version, player)], 1 / 2)
    calm.choices = [one for one in calm.choices if one.subject.move is None or one.subject.number not in numbers]
    weigh_rows(bench, calm, 1 / 3)
    return calm


def weak_rows(bench: Bench, found: Screen) -> Iterator[Diagnosis]:
    plain = list(_plainly_weak(bench, found))
    yield from plain
    suspects = [
        one
        for one in found.gateways
        if all(one is not each.choices[0] for each in plain)
        and one.is_ignored
        and standards.gains_nothing(found, one, standards.usual_gain(found, one), surely=False)
    ]
    suspects.sort(key=lambda one: one.best_gain.mean if one.best_gain else 0.0)
    suspects = [one for one in suspects[: 2 * _MOST_SUSPECTS] if not _works_unchosen(bench, found, one)][
        :_MOST_SUSPECTS
    ]
    urged = [found.player.held_to(one.subject.number) for one in suspects]
    players = bench.adapt("Trying to make it work", urged, found.version, found.player)
    (fresh,) = count_choices(bench, [(found.version, found.player)], 1 / 2) if suspects else (found,)
    for choice, player in zip(suspects, players, strict=True):
        again = fresh.own(choice.subject)
        weigh(bench, replace(fresh, prober=player.unurged), [], 0, [again], bench.games(0.02, 1))
        is_useless = standards.gains_nothing(found, again, standards.usual_gain(found, choice))
        if is_useless and again.steered and again.steered.mean < 0 and not _is_only_outdone(bench, fresh, again):
            choice.has_adapted = found.player.brain is not None
            yield Diagnosis("ignored", [choice], again.steered, example(bench, next(probes_of(fresh, again, 1))))


def _plainly_weak(bench: Bench, found: Screen) -> Iterator[Diagnosis]:
    chosen = {one.subject.row for one in found.gateways}
    for choice in (one for one in found.choices if one.subject.row):
        if choice.is_gateway and standards.is_out_of_reach(found, choice):
            offers = mean_of(Scale.SHARE, (found.offers(choice) > 0).astype(float))
            yield from [Diagnosis("out of reach", [choice], offers)] if offers else ()
        elif choice.is_gateway and choice.steered and standards.is_a_dead_draw(found, choice):
            yield Diagnosis("dead draw", [choice], choice.steered, _example(bench, found, choice))
        elif choice.is_gateway and not choice.is_ignored and standards.is_blank(found, choice):
            if choice.loss and choice.loss.high < 0.1 * found.par:  # it does no harm, so the bots take it for nothing
                yield Diagnosis("blank", [choice], choice.loss, _example(bench, found, choice))
        elif choice.subject.row not in chosen and choice.subject.move is None and standards.is_blank(found, choice):
            others = [one.steered.mean for one in found.peers(choice) if one.steered]
            if choice.steered and others and choice.steered.high < 0 and choice.steered.mean < min(others):
                yield Diagnosis("blank", [choice], choice.steered, _example(bench, found, choice))


def _blanked(version: Version, choice: Choice) -> Version | None:
    row = choice.subject.row
    try:
        return (
            with_changes(version, {row.key(one): row.nothing(one) for one in row.effects})
            if row and row.effects
            else None
        )
    except (BadInputError, RulesError):
        return None


def _works_unchosen(bench: Bench, found: Screen, choice: Choice) -> bool:
    """As a starting card does: games in which nobody chose it go otherwise once its numbers are rubbed out."""
    blank = _blanked(found.version, choice)
    if blank is None:
        return False
    count = max(3, min(12, int(_MOVES_REPLAYED / bench.moves_a_game)))
    trials = [replace(found.games.trial, games=[number], is_counted=False) for number in range(count)]
    games = bench.lab.run_tasks([(example_of, (trial, bench.lab.backend)) for trial in trials])
    return sum(_scores(found.version, game) != _scores(blank, game) for game in games if game) > count / 3


def _scores(version: Version, game: Example) -> list[float] | None:
    try:
        match = Match(version, game.seed)
        for seat, number in zip(game.movers, game.moves, strict=True):
            match.play(seat, version.game.numbering.move(number))
        return match.scores()
    except (BadInputError, RulesError):
        return None


def _is_only_outdone(bench: Bench, found: Screen, choice: Choice) -> bool:
    """Some free choice must be the least. It is no fault, if taking it is clearly better than taking a blank."""
    blank = _blanked(found.version, choice)
    if blank is None or (choice.subject.row and choice.subject.row.cost):
        return False
    real = next(probes_of(found, choice, bench.games(0.02, 1)))
    took, took_a_blank = bench.play("Trying it blank", [real, replace(real, version=blank)])
    gain = mean_of(Scale.AVERAGE, took.leads - took_a_blank.leads)
    return gain is not None and gain.mean > 2.5 * gain.error


def hidden_pair(
    found: Screen, pair: Sequence[Choice], wins: Estimate, alone: Sequence[Estimate | None]
) -> Diagnosis | None:
    """Two rows that the bots had passed over, and that win when a seat is held to both but not to either."""
    is_winning = wins.low > found.par + _A_WINNING_PLAN * (1 - found.par) / 2
    if is_winning and all(one and one.mean < (found.par + wins.mean) / 2 for one in alone):
        return Diagnosis("pair", pair, wins.shifted(-found.par))
    return None
