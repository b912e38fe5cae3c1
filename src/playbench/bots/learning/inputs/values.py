"""Reads values that are more than numbers: names, tuples, dicts and objects. This is in the subset."""

from collections import deque
from typing import Any, Final

from playbench.bots.learning.inputs.encoder import MOST_COUNTED, Encoder
from playbench.bots.learning.inputs.glossary import key_of
from playbench.kit.maths import mix
from playbench.kit.state.values import Unseen, by_type, is_unchanging, is_whole_value, named_parts, stir

_NAME: Final = key_of("name")
"""The sort of all these values, by which a move is linked to where the view holds what it names."""
_LENGTH, _LAST, _PLACE = (key_of("values", number) for number in range(3))
_LARGEST: Final = 1_000_000
_DEEPEST: Final = 4


def _slot(value: Any) -> int:
    return stir(0, value) & (MOST_COUNTED - 1)


@by_type
def read_value(encoder: Encoder, key: int, value: Any, has_places: bool, depth: int) -> None:
    """`has_places` is true of a board, and false of a pile."""
    if value is Unseen or depth > _DEEPEST:
        return
    if isinstance(value, int | float):
        encoder.number_or_mark(key, int(max(-_LARGEST, min(_LARGEST, value))))
    elif is_unchanging(value):
        _read_thing(encoder, key, value, 1.0)
    elif isinstance(value, dict):
        for name, item in value.items():
            read_value(encoder, stir(key, name), item, False, depth + 1)
            encoder.mention(stir(key, item), _NAME, _slot(name))
    elif isinstance(value, list | deque | set | frozenset | range):
        encoder.number(mix(key, _LENGTH), len(value))
        for at, item in enumerate(value):
            if has_places or not is_unchanging(item):
                read_value(encoder, mix(mix(key, _PLACE), at), item, has_places, depth + 1)
            else:
                _read_thing(encoder, key, item, 0.5)
                if at == len(value) - 1:
                    encoder.note(stir(mix(key, _LAST), item), 0.5)
    else:
        for name, part in named_parts(value):
            read_value(encoder, stir(key, name), part, False, depth + 1)


@by_type
def _read_thing(encoder: Encoder, key: int, value: Any, amount: float) -> None:
    """A card is known as a whole, and by its suit and its rank."""
    if value is Unseen:
        return
    encoder.note(stir(key, value), amount)
    encoder.mention(key, _NAME, _slot(value))
    if isinstance(value, tuple):
        for at, part in enumerate(value):
            encoder.note(stir(mix(key, at), part), amount)
    elif not is_whole_value(value):
        for name, part in named_parts(value):
            encoder.note(stir(stir(key, name), part), amount)


@by_type
def read_argument(encoder: Encoder, key: int, value: Any, depth: int) -> None:
    encoder.note(stir(key, value), 1.0)
    if depth == 0:
        encoder.argument(key, _NAME, _slot(value))
    if isinstance(value, int | float):
        encoder.number(key, int(max(-_LARGEST, min(_LARGEST, value))) + 1)
    elif isinstance(value, tuple):
        encoder.number(mix(key, _LENGTH), len(value))
        for at, part in enumerate(value):
            read_argument(encoder, mix(key, at), part, depth + 1)
    elif not is_whole_value(value):
        for name, part in named_parts(value):
            read_argument(encoder, stir(key, name), part, depth + 1)
