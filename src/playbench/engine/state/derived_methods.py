"""Writes a game's `engine_` methods from its declarations."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, IntEnum
from typing import Any, Final, get_args, get_origin

from playbench.engine.state.declarations import Spot, spots_in
from playbench.engine.state.field_use import unguessed
from playbench.engine.state.knowledge.concealing import conceal_pieces
from playbench.engine.state.knowledge.dealing import deal_pieces
from playbench.engine.state.loose_secrets import classes_with_secrets, holds_any
from playbench.engine.state.runnable import Runnable
from playbench.engine.state.source_writing import define, nest
from playbench.kit.flow.game import AnyGame, ScorePart
from playbench.kit.maths import mix
from playbench.kit.parts.dice_pool import Rolled
from playbench.kit.state.records import NOTHING, cached, filled, is_subclass, up_to
from playbench.kit.state.secrets import HIDDEN, Sight
from playbench.kit.state.values import UNSEEN_TEXT, Unseen, concealed, stir

MOST_PIECES: Final = 1024
MOST_KINDS_OF_PIECE: Final = 256


def score_parts(rules: type[AnyGame]) -> dict[str, ScorePart]:
    """The methods marked with `@points`, by name."""
    members = {name: member for base in reversed(rules.__mro__) for name, member in vars(base).items()}
    return {name: member.score_part for name, member in members.items() if hasattr(member, "score_part")}


@cached
def boxes_of(rules: type) -> list[str]:
    return sorted({spot.box for spot in spots_in(rules) if spot.box})


def has_secrets(rules: type) -> bool:
    spots = (spot for spot in _numbers(spots_in(rules)) if not spot.is_in_stream)
    return any(spot.is_tracked or spot.sight not in (Sight.PUBLIC, Sight.TRACKED) for spot in spots)


def can_redeal(rules: type) -> bool:
    return not unguessed(rules)


def cannot_guess(label: str) -> str:
    return (
        f"{label} is hidden and could be any number, so no bot can search ahead: "
        "mark its numbers with Piece, make it an IntEnum, or set it in a guess(seat, dice) method"
    )


def make_runnable(
    rules: type[AnyGame], bases: Sequence[type] = (Runnable,), members: Mapping[str, object] = {}
) -> type[Runnable]:
    spots = spots_in(rules)
    secretive = classes_with_secrets(rules) if any(spot.field.is_value for spot in spots) else ()
    methods: dict[str, Iterable[str]] = {
        "engine_digest(self)": ["digest = 0", *_digest(spots, "digest = {}(digest, {})"), "return digest"],
        "engine_key(self)": [  # four chains in turn, which the processor works on side by side
            "a, b, c, d = 0, 1, 2, 3",
            *_digest([spot for spot in spots if not spot.is_in_stream], "a, b, c, d = b, c, d, {}(a, {})"),
            "return mix(mix(mix(mix(0, a), b), c), d)",
        ],
        "engine_conceal(self, seat)": [*(_guards(spots) if secretive else ()), *_conceal(spots)],
        "engine_reopen(self, seat)": _reopen(spots),
        "engine_fill(self, seat, dice)": _fill(spots, boxes_of(rules)),
        "engine_has_commitments(self, seat)": _commitments(spots),
        "engine_has_secrets(self)": [f"return {has_secrets(rules)}"],
        "engine_can_redeal(self)": [f"return {can_redeal(rules)}"],
        "engine_luck(self)": ["luck = 0", *_each_stream(spots, "luck += {0}.a + {0}.b + {0}.c + {0}.d"), "return luck"],
        "engine_reseed(self, seed)": ["n = 0", *_each_stream(spots, "n += 1", "{0}.seed(seed, 0, n)")],
        "engine_kind(self, move)": [
            *(f"if isinstance(move, kind{index}): return {index}" for index in range(len(rules.moves))),
            "raise TypeError('this kind of move is not listed in `moves`')",
        ],
        "engine_score_parts(self, seat)": [
            "yield from ()",
            *(f"yield self.{name}(seat)" for name in score_parts(rules)),
        ],
    }
    for box in boxes_of(rules):
        in_box = [spot for spot in spots if spot.box == box]
        methods[f"engine_pieces_{box}(self)"] = [
            line for spot in in_box for line in nest(spot.item_loops, f"yield {spot.item}")
        ]
        methods[f"engine_deal_{box}(self, seat, dice)"] = _deal(box, in_box, hasattr(rules, f"guess_{box}"))
    names: dict[str, object] = {"mix": mix, "up_to": up_to, "filled": filled}
    names |= {"stir": stir, "concealed": concealed, "Unseen": Unseen, "holds_any": holds_any}
    names |= {f"kind{at}": kind for at, kind in enumerate(rules.moves)}
    names |= {_enum_name(spot): spot.field.type for spot in spots if is_subclass(spot.field.type, Enum)}
    names |= {"conceal_pieces": conceal_pieces, "deal_pieces": deal_pieces}
    title, test = f"{rules.__module__}.{rules.__qualname__}", ["return isinstance(value, secretive)"]
    names |= define({"has_secrets(value)": test}, f"secretive classes of {title}", {"secretive": secretive})
    functions = define(methods, f"derived from {title}", names)
    return type(rules.__name__, (rules, *bases), {**members, **functions, "__module__": rules.__module__})


def _numbers(spots: Iterable[Spot]) -> Iterator[Spot]:
    return (spot for spot in spots if not spot.field.holds_records)


def _each_stream(spots: Sequence[Spot], *lines: str) -> Iterator[str]:
    for spot in spots:
        if spot.is_stream:
            yield from nest(spot.item_loops, *(line.format(spot.item) for line in lines))


def _default(spot: Spot) -> str:
    first = spot.field.first_value()
    if spot.field.is_list:
        first = first[0] if first else spot.field.blank_item()
    return _written(spot, first)


def _written(spot: Spot, value: Any) -> str:
    """An enum's member by name, so that the interpreter holds the member and not its number."""
    if is_subclass(spot.field.type, Enum) and value in list(spot.field.type):
        return f"{_enum_name(spot)}.{spot.field.type(value).name}"
    if spot.field.is_value:
        return repr(value) if type(value).__module__ == "builtins" else "None"
    return str(bool(value) if spot.field.type is bool else int(value))


def _enum_name(spot: Spot) -> str:
    return f"enum_of_{spot.label.replace('.', '_')}"


def _digest(spots: Sequence[Spot], step: str) -> Iterator[str]:
    for spot in spots:
        if spot.field.is_list:
            yield from nest(spot.loops, step.format("mix", f"len({spot.path})"))
        if not spot.field.holds_records:
            is_any_value = spot.field.is_value or spot.field.grows
            yield from nest(spot.item_loops, step.format("stir" if is_any_value else "mix", spot.item))


def _guards(spots: Sequence[Spot]) -> Iterator[str]:
    for spot in spots:
        if spot.field.is_value and spot.sight is not Sight.HIDDEN and spot.field.type is not str:
            cause = f"{spot.label} holds an object with secrets, so it must name its class, as in `list[Player]`"
            yield from nest(spot.loops, f"assert not holds_any({spot.path}, has_secrets, 0), {cause!r}")


def _conceal(spots: Sequence[Spot]) -> Iterator[str]:
    if any(spot.is_tracked for spot in spots):
        yield "conceal_pieces(self, seat)"
    for spot in spots:
        if spot.field.grows and spot.field.default.is_per_seat:
            cause = f"{spot.label} must have one item for each seat, since each is that seat's own"
            yield from nest(spot.loops, f"assert len({spot.path}) == self.seat_count, {cause!r}")
        if spot.sight is Sight.SEALED and spot.is_growing_list:
            yield from nest([*spot.loops, f"if {spot.unseen}:"], f"{spot.path}.clear()")
        elif spot.field.holds_records:
            continue
        elif spot.sight is Sight.SEALED or (spot.is_secret and spot.field.type is bool):
            yield from nest([*spot.item_loops, f"if {spot.unseen}:"], f"{spot.item} = {_default(spot)}")
        elif spot.is_secret and spot.field.is_value:
            is_text = str in (
                spot.field.type,
                *(get_args(spot.field.type) if get_origin(spot.field.type) is list else ()),
            )
            marker = repr(UNSEEN_TEXT) if is_text else "Unseen"
            is_a_seats = spot.field.is_list and spot.field.default.is_per_seat
            hidden = f"concealed({spot.item}, {marker})" if is_a_seats else marker
            yield from nest([*spot.item_loops, f"if {spot.unseen}:"], f"{spot.item} = {hidden}")
        elif spot.is_secret:
            # A face-down piece is still visibly there, and an empty place visibly empty.
            is_there = f" and {spot.item} != {NOTHING}" if spot.box else ""
            yield from nest([*spot.item_loops, f"if {spot.unseen}{is_there}:"], f"{spot.item} = {HIDDEN}")


def _reopen(spots: Sequence[Spot]) -> Iterator[str]:
    for spot in _numbers(spots):
        if spot.sight is Sight.COMMITMENT:
            yield from nest([*spot.item_loops, f"if {spot.unseen}:"], f"{spot.item} = False")


def _commitments(spots: Sequence[Spot]) -> Iterator[str]:
    for spot in _numbers(spots):
        if spot.sight is Sight.COMMITMENT:
            yield from nest([*spot.item_loops, f"if {spot.unseen} and {spot.item}:"], "return True")
    yield "return False"


def _fill(spots: Sequence[Spot], boxes: Sequence[str]) -> Iterator[str]:
    for spot in _numbers(spots):
        if spot.is_secret and not (spot.box or spot.field.is_value):
            headers = [*spot.item_loops, f"if {spot.unseen}:"]
            if spot.field.type is bool:
                yield from nest(headers, f"{spot.item} = dice.below(2) == 1")
            elif spot.field.mark(Rolled):
                yield from nest(headers, f"{spot.item} = dice.roll(1, {spot.holder}.sides)")
            elif is_subclass(spot.field.type, IntEnum):
                members = [_written(spot, member) for member in spot.field.type]
                picks = [f"if pick == {index}: {spot.item} = {member}" for index, member in enumerate(members)]
                yield from nest(headers, f"pick = dice.below({len(members)})", *picks)
            else:
                yield from nest(headers, f"{spot.item} = {_default(spot)}")
    yield from _each_stream(spots, "{0}.seed(dice.bits(), dice.bits(), dice.bits())")
    yield from (f"self.engine_deal_{box}(seat, dice)" for box in boxes)
    if any(spot.is_tracked for spot in spots):
        yield "deal_pieces(self, dice)"
    yield "self.guess(seat, dice)"


def _deal(box: str, spots: Sequence[Spot], has_sampler: bool) -> Iterator[str]:
    yield f"in_sight: list[int] = filled({MOST_KINDS_OF_PIECE}, 0)"
    yield f"unseen: list[int] = up_to({MOST_PIECES})"
    yield from nest([f"for piece in self.engine_pieces_{box}():", "if piece >= 0:"], "in_sight[piece] += 1")
    yield from nest(
        [f"for piece in self.settings.{box}:"], "in_sight[piece] -= 1", "if in_sight[piece] < 0: unseen.append(piece)"
    )
    yield "dice.shuffle(unseen)"
    if has_sampler:
        yield f"self.guess_{box}(seat, unseen, dice)"
    for spot in spots:
        if spot.is_secret:
            yield from nest(
                [*spot.item_loops, f"if {spot.item} == {HIDDEN}:"],
                f"assert unseen, 'more {box} are face down than are left in the box'",
                f"{spot.item} = unseen.pop()",
            )
