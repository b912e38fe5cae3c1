"""Checks that nothing hidden from a seat reaches it, or its bot."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NoReturn

from playbench.bots.host.suggestion import bot_move
from playbench.conformance.checks.positions import check_pieces, check_twins
from playbench.conformance.problems import BrokenPromiseError, require
from playbench.conformance.tracing import change_place, event_places, is_from_the_rules, parting_place
from playbench.engine.play.match import Match, rules_running
from playbench.engine.state.runnable import redeal
from playbench.errors import Place
from playbench.kit.messages import Move
from playbench.kit.parts.dice import Dice
from playbench.kit.state.records import NOBODY, Record, fields_of


def numbers_by_field(record: Record, prefix: str = "") -> dict[str, list[int]]:
    """By paths such as players[1].hand."""
    found: dict[str, list[int]] = {}
    for field in fields_of(type(record)):
        path, value = prefix + field.name, getattr(record, field.name)
        if field.holds_records and field.is_list:
            for position, inner in enumerate(value):
                found |= numbers_by_field(inner, f"{path}[{position}].")
        elif field.holds_records:
            found |= numbers_by_field(value, f"{path}.")
        elif not field.is_link and field.is_list and field.default.is_per_seat:
            found |= {f"{path}[{seat}]": [number] for seat, number in enumerate(value)}
        elif not field.is_link:
            found[path] = list(value) if field.is_list else [value]
    return found


def redealt(match: Match, seat: int, seed: int) -> Match:
    dice, twin = Dice(), match.fork()
    dice.seed(seed, 0, 0)
    redeal(twin.state, match.view(seat), seat, dice)
    return twin


def _differences(match: Match, other: Match, seat: int) -> list[str]:
    views = match.view(seat), other.view(seat)
    if views[0].engine_digest() == views[1].engine_digest():
        return []
    ours, theirs = map(numbers_by_field, views)
    return [path for path in ours | theirs if ours.get(path) != theirs.get(path)]


def check_redeal(match: Match, seat: int, bots: Sequence[str], random: Random) -> None:
    """A re-deal differs from the true game only in what is hidden, so the seat must notice nothing."""
    twin = redealt(match, seat, random.getrandbits(60))
    twin.state.log.words[:] = match.state.log.words  # a game's own bots read what their seat has heard
    changed = _differences(match, twin, seat)
    require(not changed, "redeal", f"a re-deal changes {', '.join(changed[:3])}: guess only what the seat cannot see")
    check_pieces(twin.state, "after a re-deal")
    if twin.waiting() != match.waiting():
        message = "who may move depends on something hidden, which gives it away: use only Public fields"
        raise BrokenPromiseError("secrets", message, parting_place(match.waiting, twin.waiting))
    if seat in match.waiting():
        if _moves_of(twin, seat) != match.legal_moves(seat):
            place = parting_place(partial(_moves_of, match, seat), partial(_moves_of, twin, seat))
            message = (
                "a seat's legal moves depend on something hidden from it, which gives it away: "
                "use only Public fields and its own Private ones"
            )
            raise BrokenPromiseError("secrets", message, place)
        for bot in bots:
            message = f"the {bot} bot's choice depends on something hidden from it: use only the view that it is given"
            require(bot_move(twin, seat, bot) == bot_move(match, seat, bot), "bots", message)


def _moves_of(match: Match, seat: int) -> list[Move]:
    """In a faulty re-deal there may be none."""
    with rules_running():
        return list(match.state.legal_moves(seat))


def check_sealed_moves(match: Match, random: Random) -> None:
    waiting = match.waiting()
    if len(waiting) < 2:
        return
    for seat in random.sample(waiting, 2):
        _check_unseen(match, seat, random)
    pair = random.sample(waiting, 2)
    moves = [(seat, random.choice(match.legal_moves(seat))) for seat in pair]
    one, twin, other = match.fork(), match.fork(), match.fork()
    for fork, order in ((one, moves), (twin, moves), (other, moves[::-1])):
        for seat, move in order:
            fork.play(seat, move)
    check_twins(one, twin)  # otherwise the order would take the blame for this
    message = "the order in which seats commit changes the game: until the last has, change only Sealed fields"
    require(one.checksum() == other.checksum(), "sealed", message)


def _check_unseen(match: Match, seat: int, random: Random) -> None:
    one, other = match.fork(), match.fork()
    move = random.choice(match.legal_moves(seat))
    one.play(seat, move)
    other.play(seat, random.choice(match.legal_moves(seat)))
    if one.waiting() != other.waiting():
        return
    for watcher in (NOBODY, (seat + random.randrange(1, match.version.players)) % match.version.players):
        if changed := _differences(one, other, watcher):
            message = f"a sealed move shows in {changed[0]} before the reveal: keep the choice in a Sealed field"
            raise BrokenPromiseError("sealed", message, _change_place(match, seat, move, changed[0]))
        if one.log(watcher) != other.log(watcher):
            _blame_event(match, seat, move, set(one.log(watcher)) - set(other.log(watcher)))


def _change_place(match: Match, seat: int, move: Move, path: str) -> Place | None:
    fork = match.fork()
    return change_place(partial(fork.apply, seat, move), lambda: numbers_by_field(fork.state).get(path))


def _blame_event(match: Match, seat: int, move: Move, telling: set[str]) -> NoReturn:
    fork = match.fork()
    places = event_places(partial(fork.apply, seat, move))
    texts = (text for event, text in zip(fork.events(), fork.log(), strict=True) if is_from_the_rules(event))
    place = next((place for place, text in zip(places, texts, strict=False) if text in telling), None)
    message = "an event gives a sealed move away: announce it at the reveal, or use self.tell(seat, ...)"
    raise BrokenPromiseError("sealed", message, place)
