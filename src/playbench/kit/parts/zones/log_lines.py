"""The lines that pieces write in the log as they move. Each onlooker is told only of those that it has seen."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any, Final

from playbench.kit.messages import PartEvent, Seat, counted, player_name, write_event
from playbench.kit.parts.part import EVERYBODY, SPECTATOR, audience_of, only_for_people
from playbench.kit.parts.zones.pieces import kind_of
from playbench.kit.state.records import NOBODY
from playbench.kit.wording import capitalised, listed, plural

BOX: Final = ""
"""The name of where pieces are before they come into the game, and after."""


def _who(seat: int, names: Sequence[str]) -> str:
    return names[seat] if names else player_name(seat)


def _where(seat: int, zone: str, names: Sequence[str]) -> str:
    return f"{'the ' * (not zone[-1:].isdigit())}{zone}" if seat == NOBODY else f"{_who(seat, names)}'s {zone}"


class Moved(PartEvent):
    source_seat: Seat
    source: str
    target_seat: Seat
    target: str
    is_drawn: bool
    count: int
    pieces: str

    def text(self, settings: Any, names: Sequence[str] = ()) -> str:
        seat, is_one = self.target_seat, self.count == 1
        source, target = _where(self.source_seat, self.source, names), _where(seat, self.target, names)
        if self.is_drawn:
            is_plain = self.source == "deck" or self.source.removesuffix("s") in self.pieces
            return f"{_who(seat, names)} draws {self.pieces}{f' from {source}' * (not is_plain)}."
        if BOX in (self.source, self.target):
            change = f"put in {target}" if self.source == BOX else f"taken from {source}"
            return f"{capitalised(self.pieces)} {'is' if is_one else 'are'} {change}."
        if seat == self.source_seat != NOBODY:
            return f"{_who(seat, names)} moves {self.pieces} from {self.source} to {self.target}."
        return f"{capitalised(self.pieces)} {'goes' if is_one else 'go'} from {source} to {target}."


class MovedUnseen(Moved):
    is_censored = True


class Shown(PartEvent):
    seat: Seat
    zone: str
    onlooker: Seat
    pieces: str

    def text(self, settings: Any, names: Sequence[str] = ()) -> str:
        who = "Everyone" if self.onlooker == NOBODY else _who(self.onlooker, names)
        return f"{who} sees {self.pieces} in {_where(self.seat, self.zone, names)}."


class Shuffled(PartEvent):
    seat: Seat
    zone: str
    source: str

    def text(self, settings: Any, names: Sequence[str] = ()) -> str:
        refill, verb = f"refilled from the {self.source}, and " * bool(self.source), ("is", "are")[self.zone[-1] == "s"]
        return f"{capitalised(_where(self.seat, self.zone, names))} {verb} {refill}shuffled."


def _in_words(zone: Any, pieces: Sequence[int], onlooker: int) -> str:
    """Those in a row of one kind are counted together."""
    known = [zone.rows[kind_of(piece)].name for piece in pieces if piece & onlooker]
    runs = ((name, len(list(run))) for name, run in groupby(known))
    words = [name if copies == 1 else f"{name} \N{MULTIPLICATION SIGN}{copies}" for name, copies in runs]
    if unseen := len(pieces) - len(known):
        noun = f"{'other ' * bool(known)}{zone.noun}"
        words.append(counted(unseen, noun, plural(noun)))
    return listed(words)


def _tell(zone: Any, pieces: Sequence[int], whole: Callable[[str], Any], censored: Callable[[str], Any]) -> None:
    """The whole line is written even if nobody may read it, for records and replays."""
    game, audiences = zone.stack.game, defaultdict[str, int](int)
    for onlooker in (*(1 << seat for seat in range(game.seat_count)), SPECTATOR):
        audiences[_in_words(zone, pieces, onlooker)] |= onlooker
    everything = _in_words(zone, [piece | SPECTATOR for piece in pieces], SPECTATOR)
    knowing = audiences.pop(everything, 0)
    write_event(game.log.words, audience_of(knowing if audiences else EVERYBODY), whole(everything))
    for words, onlookers in audiences.items():
        write_event(game.log.words, audience_of(onlookers), censored(words))


@only_for_people
def tell_of_moving(source: Any, target: Any, piece: int) -> None:
    """None is the box. Pieces that go the same way, one after another, share a line."""
    zone = target if source is None else source
    log = zone.stack.game.log
    if not log.is_for_people:
        return
    ends = [(NOBODY, BOX) if end is None else (end.owner, end.name) for end in (source, target)]
    way, start, end, pieces = vars(log).get("last_line", (None, 0, 0, []))
    if way != ends or end != len(log.words):
        start, pieces = len(log.words), []
    del log.words[start:]
    pieces = [*pieces, piece]
    if target is None or target.stack.is_hand or (source is not None and source.stack.is_hand):
        pieces.sort(key=kind_of)
    is_drawn = None not in (source, target) and source.stack.viewers == 0 and target.stack.is_hand
    facts: Any = (*ends[0], *ends[1], is_drawn and source.owner in (NOBODY, target.owner), len(pieces))
    _tell(zone, pieces, partial(Moved, *facts), partial(MovedUnseen, *facts))
    vars(log)["last_line"] = ends, start, len(log.words), pieces


@only_for_people
def tell_of_showing(zone: Any, first: int, end: int, seat: int) -> None:
    log, pieces = zone.stack.game.log, zone.stack.pieces[first:end]
    if log.is_for_people and pieces:
        looking = EVERYBODY if seat == NOBODY else 1 << seat | zone.stack.viewers
        words = _in_words(zone, pieces if zone.stack.is_hand else pieces[::-1], EVERYBODY)
        write_event(log.words, audience_of(looking), Shown(zone.owner, zone.name, seat, words))


@only_for_people
def tell_of_shuffling(zone: Any, is_refilled: bool) -> None:
    if zone.stack.game.log.is_for_people:
        zone.stack.game.announce(Shuffled(zone.owner, zone.name, zone.refill_name * is_refilled))


@only_for_people
def start_new_line(log: Any) -> None:
    """What is in the log by now may have been read."""
    vars(log).pop("last_line", None)
