"""Writes a game's `engine_` methods from its declarations."""

import linecache
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import Any, Final

from playbench.engine.declarations import Spot, spots_in
from playbench.engine.runnable import Runnable
from playbench.kit.game import AnyGame, ScorePart
from playbench.kit.maths import mix
from playbench.kit.records import NOTHING, cached, filled, is_subclass, up_to
from playbench.kit.secrets import HIDDEN, Sight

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
    spots = spots_in(rules)
    streams = tuple(f"{spot.item}." for spot in spots if spot.is_stream)
    return any(spot.sight is not Sight.PUBLIC and not spot.path.startswith(streams) for spot in _numbers(spots))


def make_runnable(rules: type[AnyGame]) -> type[Runnable]:
    spots = spots_in(rules)
    methods = {
        "engine_digest(self)": ["digest = 0", *_digest(spots), "return digest"],
        "engine_conceal(self, seat)": _conceal(spots),
        "engine_reopen(self, seat)": _reopen(spots),
        "engine_fill(self, seat, dice)": _fill(spots, boxes_of(rules)),
        "engine_has_secrets(self)": [f"return {has_secrets(rules)}"],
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
            line for spot in in_box for line in _nest(spot.item_loops, f"yield {spot.item}")
        ]
        methods[f"engine_deal_{box}(self, seat, dice)"] = _deal(box, in_box, hasattr(rules, f"guess_{box}"))
    source = "\n".join(line for name, body in methods.items() for line in _nest([f"def {name}:"], *body, "pass"))
    functions = _define(source, f"<derived from {rules.__module__}.{rules.__qualname__}>", rules)
    return type(rules.__name__, (rules, Runnable), {**functions, "__module__": rules.__module__})


def _define(source: str, file_name: str, rules: type[AnyGame]) -> dict[str, Any]:
    # The compiler and tracebacks both find source through linecache.
    linecache.cache[file_name] = (len(source), None, source.splitlines(keepends=True), file_name)
    names: dict[str, Any] = {"__name__": __name__, "mix": mix, "up_to": up_to, "filled": filled}
    names |= {f"kind{index}": kind for index, kind in enumerate(rules.moves)}
    exec(compile(source, file_name, "exec"), names)
    return {name: function for name, function in names.items() if name.startswith("engine_")}


def _nest(headers: Sequence[str], *body: str) -> list[str]:
    lines = ["    " * depth + header for depth, header in enumerate(headers)]
    return lines + ["    " * len(headers) + line for line in body]


def _numbers(spots: Iterable[Spot]) -> Iterator[Spot]:
    return (spot for spot in spots if not spot.field.holds_records)


def _each_stream(spots: Sequence[Spot], *lines: str) -> Iterator[str]:
    for spot in spots:
        if spot.is_stream:
            yield from _nest(spot.item_loops, *(line.format(spot.item) for line in lines))


def _default(spot: Spot) -> str:
    first = spot.field.first_value()
    if spot.field.is_list:
        first = first[0] if first else spot.field.blank_item()
    return str(bool(first) if spot.field.type is bool else int(first))


def _digest(spots: Sequence[Spot]) -> Iterator[str]:
    for spot in spots:
        if spot.field.is_list:
            yield from _nest(spot.loops, f"digest = mix(digest, len({spot.path}))")
        if not spot.field.holds_records:
            yield from _nest(spot.item_loops, f"digest = mix(digest, {spot.item})")


def _conceal(spots: Sequence[Spot]) -> Iterator[str]:
    for spot in spots:
        is_growing_list = spot.field.is_list and not (spot.field.default or spot.field.default.is_per_seat)
        if spot.sight is Sight.SEALED and is_growing_list:
            yield from _nest([*spot.loops, f"if {spot.unseen}:"], f"{spot.path}.clear()")
        elif spot.field.holds_records:
            continue
        elif spot.sight is Sight.SEALED or (spot.is_secret and spot.field.type is bool):
            yield from _nest([*spot.item_loops, f"if {spot.unseen}:"], f"{spot.item} = {_default(spot)}")
        elif spot.is_secret:
            # A face-down piece is still visibly there, and an empty place visibly empty.
            is_there = f" and {spot.item} != {NOTHING}" if spot.box else ""
            yield from _nest([*spot.item_loops, f"if {spot.unseen}{is_there}:"], f"{spot.item} = {HIDDEN}")


def _reopen(spots: Sequence[Spot]) -> Iterator[str]:
    for spot in _numbers(spots):
        if spot.sight is Sight.COMMITMENT:
            yield from _nest([*spot.item_loops, f"if {spot.unseen}:"], f"{spot.item} = False")


def _fill(spots: Sequence[Spot], boxes: Sequence[str]) -> Iterator[str]:
    for spot in _numbers(spots):
        if spot.is_secret and not spot.box:
            headers = [*spot.item_loops, f"if {spot.unseen}:"]
            if spot.field.type is bool:
                yield from _nest(headers, f"{spot.item} = dice.below(2) == 1")
            elif is_subclass(spot.field.type, IntEnum):
                members = [int(member) for member in spot.field.type]
                picks = [f"if pick == {index}: {spot.item} = {member}" for index, member in enumerate(members)]
                yield from _nest(headers, f"pick = dice.below({len(members)})", *picks)
            else:
                yield from _nest(headers, f"{spot.item} = {_default(spot)}")
    yield from _each_stream(spots, "{0}.seed(dice.bits(), dice.bits(), dice.bits())")
    yield from (f"self.engine_deal_{box}(seat, dice)" for box in boxes)
    yield "self.guess(seat, dice)"


def _deal(box: str, spots: Sequence[Spot], has_sampler: bool) -> Iterator[str]:
    yield f"in_sight: list[int] = filled({MOST_KINDS_OF_PIECE}, 0)"
    yield f"unseen: list[int] = up_to({MOST_PIECES})"
    yield from _nest([f"for piece in self.engine_pieces_{box}():", "if piece >= 0:"], "in_sight[piece] += 1")
    yield from _nest(
        [f"for piece in self.settings.{box}:"], "in_sight[piece] -= 1", "if in_sight[piece] < 0: unseen.append(piece)"
    )
    yield "dice.shuffle(unseen)"
    if has_sampler:
        yield f"self.guess_{box}(seat, unseen, dice)"
    for spot in spots:
        if spot.is_secret:
            yield from _nest(
                [*spot.item_loops, f"if {spot.item} == {HIDDEN}:"],
                f"assert unseen, 'more {box} are face down than are left in the box'",
                f"{spot.item} = unseen.pop()",
            )
