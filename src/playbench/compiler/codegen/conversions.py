"""Turns a value of one type into the same value of another."""

from functools import partial

from playbench.compiler.codegen.emitter import Word, Words, integer
from playbench.compiler.codegen.numbers import kept_as_float
from playbench.compiler.codegen.storage import Storage
from playbench.compiler.types.joining import family
from playbench.compiler.types.model import Kind, Type

_NOTHING = {"ptr": "null", "double": "0.0", "i1": "false", "i64": "0"}


def is_stored_alike(one: Type, other: Type) -> bool:
    if one == other or one.cells:
        return one.kind is other.kind
    if one.kind is not other.kind or len(one.parts) != len(other.parts):
        return False
    pairs = list(zip(one.parts, other.parts, strict=True))
    is_in_step = one.kind is not Kind.UNION or all(family(part) == family(fellow) for part, fellow in pairs)
    return is_in_step and all(is_stored_alike(*pair) for pair in pairs)


def converted(storage: Storage, words: Words, held: Type, wanted: Type) -> Words:
    """If the type wanted lacks some of a union's members, the value is known to be none of those."""
    code, shapes = storage.code, storage.shapes
    if is_stored_alike(held, wanted):
        return words
    targets = {family(member): (tag, member) for tag, member in enumerate(wanted.members)}
    if held.kind is Kind.UNION:
        possible = [(tag, member) for tag, member in enumerate(held.parts) if family(member) in targets]

        def as_member(member: Type) -> Words:
            own = [code.recast(word, ir) for word, ir in zip(words[1:], shapes.words(member), strict=False)]
            return converted(storage, own, member, wanted)

        if len(possible) == 1:
            return as_member(possible[0][1])
        if possible:
            tests = [code.compare("eq", words[0], integer(tag)) for tag, _ in possible[:-1]]
            return code.first_of(zip([*tests, None], (partial(as_member, one) for _, one in possible), strict=True))
    if held.kind in (Kind.NEVER, Kind.UNION):
        return [Word(ir, _NOTHING[ir]) for ir in shapes.words(wanted)]
    if wanted.kind is Kind.UNION:
        tag, member = targets[family(held)]
        payload = [code.recast(word, "i64") for word in converted(storage, words, held, member)]
        return [integer(tag), *payload, *[integer(0)] * (shapes.width(wanted) - 1 - len(payload))]
    if wanted.is_number:
        return [kept_as_float(code, words[0]) if wanted.kind is Kind.FLOAT else code.widened(words[0])]
    if wanted.kind is Kind.SERIES:
        return [_as_series(storage, words, held, wanted)]
    pairs = zip(split(storage, words, held), held.parts, wanted.parts, strict=True)
    return [word for part in pairs for word in converted(storage, *part)]


def split(storage: Storage, words: Words, held: Type) -> list[Words]:
    """The parts of a tuple."""
    rest = iter(words)
    return [[next(rest) for _ in range(storage.shapes.width(part))] for part in held.parts]


def _as_series(storage: Storage, words: Words, held: Type, wanted: Type) -> Word:
    if held.kind is Kind.TUPLE:
        made = storage.new_series(wanted, integer(len(held.parts)))
        for at, pair in enumerate(zip(split(storage, words, held), held.parts, strict=True)):
            storage.write_item(made, wanted, integer(at), converted(storage, *pair, wanted.item))
        return made
    length = storage.length(words[0], held)
    made = storage.new_series(wanted, length)
    for position in storage.code.counting(integer(0), length):
        item = converted(storage, storage.read_item(words[0], held, position), held.item, wanted.item)
        storage.write_item(made, wanted, position, item)
    return made
