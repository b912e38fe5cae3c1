"""Makes a class of move, and its lines in the log, from each method that is marked as a move."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import reduce
from string import Formatter
from types import FunctionType
from typing import Any, get_type_hints

from playbench.engine.board_games.conditions import MoveMethod
from playbench.engine.board_games.parameters import Parameter, parameter
from playbench.engine.state.declarations import Spot
from playbench.engine.state.source_writing import nest
from playbench.kit.flow.declared import Declared
from playbench.kit.messages import Event, Move, MoveEvent, Seat, argument_in, write_event
from playbench.kit.names import suggestion
from playbench.kit.state.settings import Settings


class Decline(Move, text="decline", routine=True):
    name = "decline"


class Declined(Event, text="{seat} declines."):
    seat: Seat


def marked_methods(rules: type, mark: str) -> dict[str, FunctionType]:
    """In the order of their writing, so that one added at the end changes no other's number."""
    members = {name: member for base in reversed(rules.__mro__) for name, member in vars(base).items()}
    return {name: one for name, one in members.items() if isinstance(one, FunctionType) and mark in vars(one)}


def annotations_of(method: FunctionType) -> dict[str, Any]:
    """Of a move's arguments."""
    source, hints = MoveMethod(method), get_type_hints(method, include_extras=True)
    for name in (name for name in source.names[2:] if name not in hints):
        source.refuse(f"say what {name} is, as in `{name}: Card`, `{name}: int` or your Player class")
    return {name: hints[name] for name in source.names[2:]}


def censor(log: list[int], start: int, seat: int, stand_in: Event) -> None:
    """Keep the line at `start` for one seat, and put another before it for the rest. This is in the subset."""
    log[start + 1] = 1 << seat
    end = len(log)
    write_event(log, ~(1 << seat), stand_in)
    for moved in range(len(log) - end):
        log.insert(start + moved, log.pop(end + moved))


class MoveKind:
    def __init__(self, rules: type, method: FunctionType, settings: type[Settings], parts: Sequence[Spot]) -> None:
        self._rules, self.source = rules, MoveMethod(method)
        self.declared: Declared = vars(method)["declared"]
        try:
            self.parameters = [parameter(*pair, settings, parts) for pair in annotations_of(method).items()]
        except TypeError as error:
            self.source.refuse(str(error))
        self._check_text()
        self._title = method.__name__.title().replace("_", "")
        self._arguments = {name: hint for one in self.parameters for name, hint in one.arguments.items()}
        text = self._text(())
        self.move = self._class("", Move, self._arguments, text=text, routine=self.declared.is_routine)
        if "name" not in self._arguments:
            self.move.name = method.__name__
        found = list(self.source.memberships())
        self.move.summary = self._text([one for one in self.parameters if one.type is not bool])
        self.move.sources = {one.id: tuple(rest) for one, *rest in found if isinstance(one, ast.Name)}
        self.move.required_pieces = [(field, one.value) for one, _, field, _ in found if isinstance(one, ast.Constant)]

    @property
    def is_always_legal(self) -> bool:
        return not (self.source.has_conditions or self.parameters)

    def _check_text(self) -> None:
        names = [one.name for one in self.parameters]
        paths = [path for _, path, _, _ in Formatter().parse(self.declared.text) if path is not None]
        for path in paths:
            if argument_in(path) not in names:
                self.source.refuse(f"the move's text has {{{path}}}, which is no argument. {suggestion(path, names)}")
            if path not in names:
                self.source.refuse(f"the move's text can show only whole arguments: write {{{argument_in(path)}}}")
        for name in (name for name in names if name not in paths):
            self.source.refuse(f"the move's text must show {{{name}}}, or two moves would read the same")
        for name in (name for name in names if name in ("mover", "text", "template", "code", "summary", "sources")):
            self.source.refuse(f"a move's argument cannot be called {name}: choose another name")

    def _text(self, hidden: Sequence[Parameter]) -> str:
        text = self.declared.text
        for one in hidden:
            text = re.sub(rf"{{{one.name}(:[^}}]*)?}}", one.noun, text)
        changes = (change for one in self.parameters for change in one.texts.items())
        return reduce(lambda words, change: words.replace(*change), changes, text)

    def _class(self, suffix: str, base: type, arguments: dict[str, Any], **options: Any) -> Any:
        """It is kept on the rules, where a strategy and a pickle can find it."""
        name = self._title + suffix
        names = {"__module__": self._rules.__module__, "__qualname__": f"{self._rules.__qualname__}.{name}"}
        made = type(name, (base,), {**names, "__annotations__": dict(arguments)}, **options)
        setattr(self._rules, name, made)
        return made

    def _event(self, suffix: str, hidden: Sequence[Parameter], names: dict[str, object]) -> str:
        """Source that makes one."""
        shown = {name: hint for one in self.parameters if one not in hidden for name, hint in one.arguments.items()}
        event = self._class(suffix, MoveEvent, {"mover": Seat, **shown}, text=f"{{mover}}: {self._text(hidden)}.")
        event.is_censored, event.method_name = bool(hidden), self.source.method.__name__
        names[event.__name__] = event
        return f"{event.__name__}({', '.join(['seat', *(f'given_{name}' for name in shown)])})"

    def carrying_out(self, secret_fields: set[str], names: dict[str, object]) -> Iterator[str]:
        """The `case` of `engine_carry_out`. It adds what that uses to `names`."""
        title, kept = self._title, self.source.kept_secret(secret_fields)
        names |= {title: self.move, f"make_{title}": self.source.effect()}
        names |= {f"type_of_{title}_{one.name}": one.type for one in self.parameters}
        values = [
            one.decoded.format(f"given_{one.name}", game="self", me="me", type=f"type_of_{title}_{one.name}")
            for one in self.parameters
        ]
        hidden = [one for one in self.parameters if self.declared.is_secret or one.name in kept]
        pieces = [one for one in self.parameters if one.is_piece or one in hidden]
        lines = [
            f"self.announce({self._event('Made', (), names)})",
            f"make_{title}({', '.join(['self, me', *values])})",
        ]
        censoring = "censor(self.log.words, start, seat, {})".format
        if pieces != hidden:
            stand_in = censoring(self._event("MadeFaceDown", pieces, names))
            lines += ["if self.log.is_on and self.trail.has_secret_choice:", f"    {stand_in}", "    return"]
        if hidden:
            lines.append(f"if self.log.is_on: {censoring(self._event('MadeInSecret', hidden, names))}")
        yield from nest([f"case {title}({', '.join(f'given_{name}' for name in self._arguments)}):"], *lines)
