"""From suspects to verdicts: each is tried again on fresh seeds, by bots that have had time to adapt."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Final, Literal

from playbench.engine.play.match import Match
from playbench.engine.version import Version
from playbench.errors import BadInputError, RulesError
from playbench.lab.choices import thresholds
from playbench.lab.choices.experiments import Experiments
from playbench.lab.choices.rows import TableRow
from playbench.lab.choices.screening import Choice, Gain, Screen, count_choices, probes_of, stages_of, weigh, weigh_rows
from playbench.lab.choices.trials import Player, Trial, example_of, mean_of
from playbench.lab.compare.varied_settings import with_changes
from playbench.lab.statistics.estimates import Estimate, Scale
from playbench.lab.statistics.tally import Example

_MOST_SUSPECTS: Final = 6
_MOST_BANNED_FOR_ALL, _MOST_PAIRS = 3, 3
_MOVES_REPLAYED: Final = 3000
_A_ROUT: Final = 0.25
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


def wins_of(experiments: Experiments, found: Screen, players: Sequence[Player], label: str) -> list[Estimate | None]:
    """Of each among the screen's own bots, on a fresh seed."""
    games, seed = range(experiments.games(0.015, 1 / 2)), experiments.fresh_seed()
    played = experiments.play(label, [Trial(found.version, one, found.player, seed, games) for one in players])
    return [mean_of(Scale.SHARE, found.wins(one)) for one in played]


def adapt_to_bans(experiments: Experiments, found: Screen, choices: Sequence[Choice]) -> list[Player]:
    """A choice's loss becomes the smaller of those before and after the seat has learnt to do without it."""
    banned = [found.player.without(one.subject.number) for one in choices]
    if found.player.brain is None or not choices:
        return banned
    players = experiments.adapt("Learning to do without", banned, found.version, found.player)
    (fresh,) = count_choices(experiments, [(found.version, found.player)], 1 / 3)
    offered = [fresh.games_offering(one) for one in choices]
    trials = [
        replace(fresh.games.trial, player=one, games=games, is_counted=False)
        for one, games in zip(players, offered, strict=True)
    ]
    for at, (choice, without) in enumerate(zip(choices, experiments.play("Playing without", trials), strict=True)):
        loss = mean_of(Scale.DIFFERENCE, fresh.wins(fresh.games)[offered[at]] - fresh.wins(without))
        choice.has_adapted = True
        if loss and choice.loss and loss.mean < choice.loss.mean:
            choice.loss = loss
        else:
            players[at] = banned[at]
    return players


def strong_rows(experiments: Experiments, found: Screen, suspects: Sequence[Choice]) -> list[Diagnosis]:
    """The suspects must have adapted."""
    named = [one for one in suspects if thresholds.is_a_must(found, one)]
    pair: Sequence[Choice] = ()
    for two in list(combinations(named, 2))[:_MOST_PAIRS]:
        ordinary = _ordinary_alone(experiments, found, two) if all(one in named for one in two) else []
        pair = pair or (two if len(ordinary) == 2 else ())
        named = [one for one in named if len(ordinary) != 1 or one is not ordinary[0]]  # it only leads to the other
    verdicts = [_strong(experiments, found, "pair", pair, named)] if pair else []
    verdicts += [_strong(experiments, found, "must have", [one], named) for one in named if one not in pair]
    rows = {one.subject.row for one in named}
    for choice in thresholds.too_lucky(found):
        if choice.subject.row not in rows and choice.steered:
            verdicts.append(Diagnosis("lucky draw", [choice], choice.steered, _example(experiments, found, choice)))
    return verdicts


def _strong(
    experiments: Experiments, found: Screen, fault: Fault, choices: Sequence[Choice], named: Sequence[Choice]
) -> Diagnosis:
    first, peers = choices[0], [one for one in found.peers(choices[0]) if one not in named]
    assert first.loss
    with_it = float(found.wins(found.games)[found.games_offering(first)].mean())
    rate = thresholds.times_the_rate(found, first, peers)
    return Diagnosis(
        fault, choices, first.loss, _example(experiments, found, first), rate, max(0.0, with_it - first.loss.mean)
    )


def _ordinary_alone(experiments: Experiments, found: Screen, pair: Sequence[Choice]) -> list[Choice]:
    """Those that are ordinary in a game from which the other has gone."""
    tables = [(found.version, found.player.without(one.subject.number)) for one in reversed(pair)]
    players, ordinary = experiments.settle("Playing without one of a pair", tables), []
    for choice, alone in zip(
        pair, count_choices(experiments, [(found.version, one) for one in players], 1 / 3), strict=True
    ):
        weigh_rows(experiments, alone, 1 / 4, with_gains=False)
        ordinary += [choice] * all(one.subject != choice.subject for one in thresholds.too_strong(alone))
    return ordinary


def _example(experiments: Experiments, found: Screen, choice: Choice) -> Example | None:
    """A game that the seat wins with the most of it."""
    number = int((found.amounts(choice) * (1 + found.wins(found.games))).argmax())
    return example(experiments, replace(found.games.trial, games=[number], is_counted=False))


def example(experiments: Experiments, trial: Trial) -> Example | None:
    (found,) = experiments.lab.run_tasks([(example_of, (trial, experiments.lab.backend))])
    return found if isinstance(found, Example) else None


def without_the_strong(experiments: Experiments, found: Screen, strong: Sequence[Diagnosis]) -> Screen:
    """A row that is too strong crowds out sound ones, so the weak are judged in a game without it."""
    rows = [one.choices[0].subject.row for one in strong]
    numbers = [one.subject.number for one in found.gateways if one.subject.row in rows][:_MOST_BANNED_FOR_ALL]
    if not numbers or not any(one.is_ignored or thresholds.is_a_dead_draw(found, one) for one in found.gateways):
        return found
    (player,) = experiments.settle("Playing without the strongest", [(found.version, found.player.without(*numbers))])
    (calm,) = count_choices(experiments, [(found.version, player)], 1 / 2)
    calm.choices = [one for one in calm.choices if one.subject.move is None or one.subject.number not in numbers]
    weigh_rows(experiments, calm, 1 / 3)
    return calm


def weak_rows(experiments: Experiments, found: Screen) -> Iterator[Diagnosis]:
    plain = list(_plainly_weak(experiments, found))
    yield from plain
    ignored = [one for one in found.gateways if one.is_ignored and all(one is not each.choices[0] for each in plain)]
    # Among hundreds of rows the first weighing is rough, so those whose numbers look wrong are tried again in any case.
    plainly_poor = [
        one
        for one in ignored
        if one.gain and (thresholds.is_blank(found, one) or thresholds.is_out_of_line(found, one))
    ]
    suspects = [
        one for one in ignored if thresholds.gains_nothing(found, one, thresholds.usual_gain(found, one), surely=False)
    ]
    suspects += [one for one in plainly_poor if one not in suspects]
    suspects.sort(key=lambda one: (one not in plainly_poor, one.best_gain.mean if one.best_gain else 0))
    suspects = [one for one in suspects[: 2 * _MOST_SUSPECTS] if not _works_unchosen(experiments, found, one)][
        :_MOST_SUSPECTS
    ]
    urged = [found.player.held_to(one.subject.number) for one in suspects]
    players = experiments.adapt("Trying to make it work", urged, found.version, found.player)
    (fresh,) = count_choices(experiments, [(found.version, found.player)], 1 / 2) if suspects else (found,)
    for choice, player in zip(suspects, players, strict=True):
        again, usual = fresh.own(choice.subject), thresholds.usual_gain(found, choice)
        practised = replace(fresh, prober=player.unurged, choices=[again, *found.peers(choice)])
        weigh(experiments, practised, [], 0, [again], experiments.games(0.02, 1))
        is_useless = thresholds.gains_nothing(practised, again, usual) and again.steered and again.steered.mean < 0
        if is_useless and again.steered and not _is_only_outdone(experiments, practised, again, usual):
            choice.has_adapted = found.player.brain is not None
            yield Diagnosis("ignored", [choice], again.steered, example(experiments, next(probes_of(fresh, again, 1))))


def _plainly_weak(experiments: Experiments, found: Screen) -> Iterator[Diagnosis]:
    chosen = {one.subject.row for one in found.gateways}
    for choice in (one for one in found.choices if one.subject.row):
        if choice.is_gateway and thresholds.is_out_of_reach(found, choice):
            offers = mean_of(Scale.SHARE, (found.offers(choice) > 0).astype(float))
            yield from [Diagnosis("out of reach", [choice], offers)] if offers else ()
        elif choice.is_gateway and choice.steered and thresholds.is_a_dead_draw(found, choice):
            yield Diagnosis("dead draw", [choice], choice.steered, _example(experiments, found, choice))
        elif choice.is_gateway and not choice.is_ignored and thresholds.is_blank(found, choice):
            if choice.loss and choice.loss.high < 0.1 * found.par:  # it does no harm, so the bots take it for nothing
                yield Diagnosis("blank", [choice], choice.loss, _example(experiments, found, choice))
        elif choice.subject.row not in chosen and choice.subject.move is None and thresholds.is_blank(found, choice):
            others = [one.steered.mean for one in found.peers(choice) if one.steered]
            if choice.steered and others and choice.steered.high < 0 and choice.steered.mean < min(others):
                yield Diagnosis("blank", [choice], choice.steered, _example(experiments, found, choice))


def _blanked(version: Version, row: TableRow, columns: Iterable[str]) -> Version | None:
    try:
        return with_changes(version, {row.key(one): row.nothing(one) for one in columns})
    except (BadInputError, RulesError):
        return None


def _works_unchosen(experiments: Experiments, found: Screen, choice: Choice) -> bool:
    """As a starting card does: games in which nobody chose it go otherwise once its numbers are rubbed out."""
    row = choice.subject.row
    blank = _blanked(found.version, row, row.effects) if row and row.effects else None
    if blank is None:
        return False
    count = max(3, min(12, int(_MOVES_REPLAYED / experiments.moves_a_game)))
    trials = [replace(found.games.trial, games=[number], is_counted=False) for number in range(count)]
    games = experiments.lab.run_tasks([(example_of, (trial, experiments.lab.backend)) for trial in trials])
    return sum(_scores(found.version, game) != _scores(blank, game) for game in games if game) > count / 3


def _scores(version: Version, game: Example) -> list[float] | None:
    try:
        match = Match(version, game.seed)
        for seat, number in zip(game.movers, game.moves, strict=True):
            match.play(seat, match.move_numbered(seat, number))
        return match.scores()
    except (BadInputError, RulesError):
        return None


def _is_only_outdone(experiments: Experiments, found: Screen, choice: Choice, usual: float) -> bool:
    """Some row must be the poorest buy. It is not useless, if its numbers do real good at a price like the others'."""
    row = choice.subject.row
    if row is None or thresholds.is_out_of_line(found, choice):
        return False
    blanks = list(filter(None, (_blanked(found.version, row, [column]) for column in row.effects)))
    real = next(probes_of(found, choice, experiments.games(0.02 / (1 + len(blanks)), 1)))
    trials = [real, *(replace(real, version=blank) for blank in blanks)] if blanks else []
    played = experiments.play("Trying it blank", trials, is_own_game=False)
    stages = stages_of(found, choice, real)
    gains = (Gain(played[0].leads - one.leads, stages).at_best for one in played[1:] if not one.fault)
    return sum(gain.mean for gain in gains if gain and gain.mean > 3 * gain.error) > thresholds.REAL_GOOD * usual


def overlooked_rows(experiments: Experiments, found: Screen, players: Sequence[Player]) -> list[Diagnosis]:
    """If one of them routs the usual bots, it has found what they missed. The rows are then weighed in its game."""
    lows = [share.low if share else 0.0 for share in wins_of(experiments, found, players, "Trying other plans")]
    best = max(range(len(players)), key=lambda at: lows[at], default=None)
    if best is None or lows[best] < found.par + _A_ROUT * (1 - found.par):
        return []
    (player,) = experiments.settle("Adapting to a better plan", [(found.version, players[best].unurged)])
    (better,) = count_choices(experiments, [(found.version, player)], 1 / 2)
    weigh_rows(experiments, better, 1 / 3, with_gains=False)
    suspects = [one for one in thresholds.too_strong(better) if one.subject.number in players[best].steering.urges]
    adapt_to_bans(experiments, better, suspects)
    return [one for one in strong_rows(experiments, better, suspects) if one.fault != "lucky draw"]
