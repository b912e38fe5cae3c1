"""Turns an error from a game's code into one plain line that says what to do."""

import ast
import linecache
import re
import traceback
from typing import Final

from pydantic import ValidationError

from playbench import kit
from playbench.compiler.frontend import advice
from playbench.compiler.runtime.arena import TOO_DEEP
from playbench.compiler.types.steps import Fault, Refusal
from playbench.conformance.problems import Problem
from playbench.conformance.source import Source, method_place
from playbench.engine.board_games.turns import NOBODY_CAN_MOVE
from playbench.engine.loading.watchdog import TooSlowError
from playbench.engine.state.runnable import MOST_LEGAL_MOVES, list_moves
from playbench.errors import ENDLESS_WHILE, OutsideSubsetError, Place, RulesError, UnknownNameError, may_be_a_games
from playbench.kit.flow.declared import NOT_LEGAL
from playbench.kit.maths import TOO_LARGE
from playbench.kit.messages import ARGUMENT_OUT_OF_RANGE
from playbench.kit.state.records import LIST_IS_FULL

ENDLESS_LOOP: Final = "this loop never ends: make sure that each pass brings its condition closer to false"

_CHECKS: Final = {Fault.OUTSIDE: "subset", Fault.NAME: "name", Fault.UNDECLARED: "name", Fault.TYPE: "fault"}
_FAULTS: Final = {
    # A part of the engine's or Python's words: ours, and the method to blame if no line of the game failed.
    "has no legal move": (
        "the seat to move has no legal move{when}: yield a move such as a pass, or set self.over = True before then",
        "legal_moves",
    ),
    NOBODY_CAN_MOVE: (
        "nobody has a legal move{when}: add a move such as a pass, or set self.over = True before then",
        "finish_turn",
    ),
    re.escape(NOT_LEGAL): ("this move's require() fails when other code calls it{when}: call a plain method", ""),
    "no seat may move": ("no seat may move{when}: let one move, or set self.over = True before then", "may_move"),
    "index out of range|pop from empty": (
        "an index is out of range, or the list is empty{when}: positions run from 0 to len(items) - 1",
        "",
    ),
    TOO_LARGE: ("a number overflows 64 bits{when}: keep it smaller, with min() or %", ""),
    ENDLESS_WHILE: (ENDLESS_LOOP.replace(":", "{when}:"), ""),
    ARGUMENT_OUT_OF_RANGE: ("a move's argument is out of range{when}: keep it from 0 to the n of its UpTo(n)", ""),
    LIST_IS_FULL: ("the list is full{when}: give it more room in its up_to(n), or remove that", ""),
    "not in (the )?list": ("that item is not in the list{when}: test with `in` first", ""),
    "by zero": ("this divides by zero{when}: test the divisor first", ""),
    "empty sequence": ("min() or max() is given nothing{when}: add default=0", ""),
    "without returning a value": ("the function ends without a value{when}: add a last `return`", ""),
    "nothing to choose from": ("the dice have nothing to choose from{when}: test for an empty list first", ""),
    "RecursionError|calls itself more": (f"{TOO_DEEP}{{when}}: make sure that it ends, or use a loop", ""),
    "KeyError|not in the (dict|set)": ("that key is not there{when}: test with `in` first, or use get()", ""),
}


def explain(error: RulesError, source: Source, rules: type | None = None, when: str = "") -> Problem:
    """Without `rules`, the game failed to load. `when` is a phrase such as " after the move 'pass'"."""
    if isinstance(error, UnknownNameError):
        return Problem.at(error.place, "name", error.cause)
    if isinstance(error, OutsideSubsetError):
        return Problem.at(error.place or _named_place(error.cause, source), "subset", error.cause)
    if isinstance(error, TooSlowError) and error.place:
        return Problem.at(source.loop_around(error.place), "ends", ENDLESS_LOOP)
    original = error.__cause__
    if misspelling := _misspelling(original):
        return Problem.at(error.place or _first_use(original, source), "name", misspelling)
    if rules is None or (isinstance(original, TypeError) and not error.place and _named_place(str(original), source)):
        return _loading_problem(error, source)
    if LIST_IS_FULL in error.cause and (crowding := _crowding(error.place, rules)):
        return crowding
    for words, (message, method) in _FAULTS.items():
        if re.search(words, error.cause):
            check = "ends" if "never ends" in words else "fault"
            return Problem.at(error.place or method_place(rules, method), check, message.format(when=when))
    return Problem.at(error.place, "fault", f"this fails{when}: {_in_plain_words(error)}")


def explain_refusal(refusal: Refusal, source: Source, rules: type) -> Problem:
    if refusal.place.file == list_moves.__code__.co_filename and "Move" in refusal.cause:
        return _not_a_move(source, rules)
    place = refusal.place if may_be_a_games(refusal.place.file) and refusal.place.line else None
    return Problem.at(place or _named_place(refusal.cause, source), _CHECKS[refusal.fault], refusal.cause)


def _crowding(place: Place | None, rules: type) -> Problem | None:
    """The full list may be one of the engine's own."""
    line = linecache.getline(*place) if place else "yield"
    if re.search(r"\.(announce|tell)\(", line):
        return Problem.at(place, "ends", "this event fills the log: look for a loop around it that never ends")
    if "yield" in line:
        message = f"there are over {MOST_LEGAL_MOVES} legal moves: end the loop, or split the choice into steps"
        return Problem.at(place or method_place(rules, "legal_moves"), "legal", message)
    return None


def _misspelling(error: BaseException | None) -> str | None:
    if isinstance(error, NameError) and error.name:
        frame = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][-1]
        return advice.for_name(error.name, [*frame.f_locals, *frame.f_globals])
    if isinstance(error, AttributeError) and (found := re.match(r"'\w+' object has no attribute '(\w+)'", str(error))):
        # Pydantic raises its own, which does not carry the object.
        frame = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][-1]
        owner = frame.f_locals.get("self") if error.obj is None else error.obj
        return advice.for_member(type(owner), found[1]) if isinstance(owner, kit.Record | kit.Settings) else None
    if isinstance(error, AttributeError) and error.name:
        return advice.for_member(error.obj, error.name)
    return None


def _first_use(error: BaseException | None, source: Source) -> Place | None:
    """A name in a postponed annotation, or in a mark such as Piece, fails far from its line."""
    names = re.findall(r"'(\w+)'", str(error))
    return source.mention(names[-1]) if names else None


def _not_a_move(source: Source, rules: type) -> Problem:
    """The compiler notices only in the engine's loop over the moves."""
    start = method_place(rules, "legal_moves")
    yields = [at for at, _ in source.nodes(ast.Yield) if start and at.file == start.file and at.line > start.line]
    return Problem.at(
        yields[0] if yields else start, "legal", "legal_moves must give only moves, as in `yield Kind(...)`"
    )


def _loading_problem(error: RulesError, source: Source) -> Problem:
    original, place = error.__cause__, error.place
    if isinstance(original, SyntaxError):
        return Problem.at(place, "syntax", f"Python cannot read this line: {original.msg}")
    if isinstance(original, ImportError):
        return Problem.at(place, "import", _import_advice(original))
    message = _in_plain_words(error).removeprefix("TypeError: ")
    if found := re.search(r"non-annotated attribute was detected: `(\w+)|Field '(\w+)' requires a type", str(original)):
        name = found[1] or found[2]
        place = source.statement(name, after=place) or place
        message = f"the setting {name} needs a type: write `{name}: int = ...`"
    elif found := re.match(r"Design.__init__\(\) got an unexpected keyword argument '(\w+)'", message):
        message = f"a Design has no {found[1]!r}{advice.did_you_mean(found[1], kit.Design.__annotations__)}"
    elif "'int' object is not subscriptable" in message and not place:
        message = "a Design's players are the fewest and the most, as in `players=(2, 4)`"
    elif "has no len()" in message and not place:
        place, message = source.statement("moves"), "`moves` must be a tuple: with one kind, write `moves = (Kind,)`"
    return Problem.at(place or _named_place(message, source) or source.statement("design"), "declaration", message)


def _import_advice(error: ImportError) -> str:
    if isinstance(error, ModuleNotFoundError):
        return (
            f"there is no module {error.name!r}: check the spelling; a file of a game's folder is `from .name import`"
        )
    found = re.match(r"cannot import name '(\w+)' from '([\w.]+)'", str(error))
    if not found:
        return f"this import fails: {str(error).partition(' (')[0]}"
    if found[2] == "playbench.kit":
        return f"the kit has no {found[1]!r}{advice.did_you_mean(found[1], kit.__all__) or ': check the spelling'}"
    return f"{found[1]!r} cannot be imported from there: check the spelling"


def _named_place(message: str, source: Source) -> Place | None:
    """The engine's complaints about declarations begin with Class.field."""
    found = re.match(r"(\w+)\.(\w+) ", message)
    return source.declaration(found[1], found[2]) if found else None


def _in_plain_words(error: RulesError) -> str:
    original = error.__cause__
    if isinstance(original, ValidationError):
        first = original.errors()[0]
        return f"{original.title} cannot take this {'.'.join(map(str, first['loc'])) or 'value'}: check it"
    if type(original).__module__.startswith("pydantic"):
        return "a setting here cannot be read: make each a number, a bool, a string, an IntEnum or a tuple of these"
    return error.cause.strip().partition("\n")[0]
