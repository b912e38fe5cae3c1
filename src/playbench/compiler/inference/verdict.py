"""What inference has found: all that cannot be compiled, each at a line of the game."""

from collections.abc import Iterator

from playbench.compiler.frontend import advice
from playbench.compiler.inference.program import Program
from playbench.compiler.inference.stale_records import move_out_stale_records
from playbench.compiler.types.classes import Classes, Shape
from playbench.compiler.types.model import Kind, Type
from playbench.compiler.types.steps import Fault, Refusal, Routine
from playbench.errors import Place, may_be_a_games
from playbench.kit.flow.game import Game
from playbench.kit.state.records import Record, has_marks


def refusals_of(program: Program, root: type) -> list[Refusal]:
    """It also settles which records lie in place. Unless all are of `Fault.TYPE`, no code can be made."""
    classes, found = program.classes, list(_in_routines(program))
    if any(refusal.fault is not Fault.TYPE for refusal in found):
        program.list_refusals()
        found += _in_routines(program)
    found += _kept_wrongly(classes, root)
    found += (refusal for shape in list(classes.shapes.values()) for refusal in _undeclared(shape, classes))
    placed = {refusal.cause for refusal in found if may_be_a_games(refusal.place.file)}
    found = [one for one in found if may_be_a_games(one.place.file) or one.cause not in placed]
    move_out_stale_records(program.reachable(), classes)
    return sorted(dict.fromkeys(found), key=lambda refusal: (not may_be_a_games(refusal.place.file), refusal.place))


def _in_routines(program: Program) -> Iterator[Refusal]:
    """One inside the kit or the library is put down to the line of the game that led there."""
    seen: set[tuple[Routine, Place | None]] = set()
    waiting: list[tuple[Routine, Place | None]] = [(entry, None) for entry in program.entries]
    while waiting:
        routine, caller = visit = waiting.pop()
        if visit not in seen:
            seen.add(visit)
            for refusal in routine.refusals:
                yield refusal._replace(place=caller) if caller and not may_be_a_games(refusal.place.file) else refusal
            waiting += (
                (call.detail, call.place if may_be_a_games(call.place.file) else caller) for call in routine.calls
            )


def _kept_wrongly(classes: Classes, root: type) -> Iterator[Refusal]:
    """What the state points at is moved when it is copied, which a part of another record cannot be."""
    owners = [root]
    for owner in owners:
        for name, member in classes.shape(owner).members.items():
            for held in member.type.mentioned():
                if held.kind is Kind.RECORD and held.of not in owners:
                    owners.append(held.of)
                if held.kind is Kind.RECORD and not member.fixed and hasattr(held.of, "stays_put"):
                    cause = (
                        f"{owner.__name__}.{name} keeps a {held}, which has a place of its own: keep a seat or a name"
                    )
                    yield Refusal(cause, member.first_set or Place("", 0), Fault.NAME)
                elif held.kind is Kind.RECORD and not member.fixed:
                    classes.shape(held.of).is_in_place = False
                if held.kind is Kind.RECORD and not member.fixed and issubclass(held.of, Game):
                    cause = f"{owner.__name__}.{name} keeps the game itself: pass it to the methods that need it"
                    yield Refusal(cause, member.first_set or Place("", 0))
                if held.kind is Kind.BOUNDED and not member.fixed:
                    cause = f"{owner.__name__}.{name} is given a list with fixed room: give it a copy, with list()"
                    yield Refusal(cause, member.first_set or Place("", 0))


def _undeclared(shape: Shape, classes: Classes) -> Iterator[Refusal]:
    owner = shape.owner
    if not (issubclass(owner, Record) or has_marks(owner)):
        return
    for name, member in shape.members.items():
        if name not in shape.declared and member.first_set:
            hint = advice.did_you_mean(name, shape.declared, cutoff=0.8)
            cause = f"{owner.__name__} has no field {name!r}{hint or _declaration(name, member.type, owner, classes)}"
            yield Refusal(cause, member.first_set, Fault.NAME if hint else Fault.UNDECLARED)


def _declaration(name: str, held: Type, owner: type, classes: Classes) -> str:
    written = str(held) if held.kind > Kind.UNSET and held.written() else "..."
    inner = next((one.of for one in held.mentioned() if one.kind is Kind.RECORD), None)
    if not issubclass(owner, Game) and not has_marks(owner):
        return f": declare it in the class, as `{name}: {written}`"
    if inner and has_marks(inner):
        return f": declare it in the class, as `{name}: {written}`"
    if inner and any(member.type.is_pointer for member in classes.shape(inner).members.values()):
        return (
            f": declare it in the class, as `{name}: {written}`, and say who may see each field of {inner.__name__} "
            f"({', '.join(classes.shape(inner).members)}), by Public[...], Private[...] or Hidden[...] around its type"
        )
    return f": say in the class who may see it, as `{name}: Public[{written}]`, or Private or Hidden"
