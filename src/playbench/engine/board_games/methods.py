"""Completes a `BoardGame`: its settings, its kinds of move, and the methods that run them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Final

from playbench.engine.board_games import mistakes, part_methods
from playbench.engine.board_games.dealing_out import first_deal
from playbench.engine.board_games.effects import carrying_out, resolving, vocabulary_of
from playbench.engine.board_games.move_kinds import (
    Decline,
    Declined,
    MoveKind,
    annotations_of,
    censor,
    marked_methods,
)
from playbench.engine.board_games.outcomes import Outcomes
from playbench.engine.board_games.phases import Round, kinds_of
from playbench.engine.board_games.settings_class import settings_for, tables_in
from playbench.engine.board_games.turns import SealedChoice, SealedTurns, Turns
from playbench.engine.state.declarations import Spot, parts_in, spots_in
from playbench.engine.state.derived_methods import score_parts
from playbench.engine.state.field_use import shown_zones
from playbench.engine.state.source_writing import define, nest
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.flow.counting import times_for
from playbench.kit.flow.declared import DECLINE
from playbench.kit.flow.game import Game
from playbench.kit.parts.player import Player
from playbench.kit.parts.zones.log_lines import start_new_line
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.records import cached, per_seat, unwrap
from playbench.kit.state.settings import Settings
from playbench.kit.state.values import by_type

_MOST_KINDS: Final = 60
_GIVEN_A_PLAYER: Final = ("score", "tiebreak", "role")


@dataclass(frozen=True)
class Completion:
    """What the class that runs the game needs, besides what every game's does."""

    settings: type[Settings]
    bases: tuple[type, ...]
    members: dict[str, Any]


@cached
def complete(rules: Any, own_settings: type[Settings]) -> Completion:
    """It also gives `rules` its `moves`, and any fields that they need."""
    methods = marked_methods(rules, "declared")
    mistakes.check_names(rules)
    mistakes.check_teams(rules)
    is_sealed = any(vars(method)["declared"].is_sealed for method in methods.values())
    _add_fields(rules, is_sealed)
    mistakes.check_fields(rules)
    parts = parts_in(rules)
    mistakes.check_places(parts)
    for spot in spots_in(rules):
        if spot.field.holds_records:
            part_methods.complete(spot.field.type)
    named = [unwrap(hint)[0] for method in methods.values() for hint in annotations_of(method).values()]
    settings = rules.settings_class = settings_for(own_settings, parts, named, vocabulary_of(rules, parts))
    kinds = [MoveKind(rules, method, settings, parts) for method in methods.values()]
    writer = _Writer(rules, settings, parts)
    if kinds:
        writer.add_moves(kinds)
    bases = (Outcomes, SealedTurns if is_sealed else Turns) if kinds else (Outcomes,)
    return Completion(settings, bases, writer.members())


def _add_fields(rules: Any, is_sealed: bool) -> None:
    own = rules.__annotations__
    if not any("players" in vars(base).get("__annotations__", ()) for base in rules.__mro__ if base is not BoardGame):
        own["players"] = list[Player]
    if is_sealed:
        own["sealed"], rules.sealed = list[SealedChoice], per_seat()


class _Writer:
    def __init__(self, rules: Any, settings: type[Settings], parts: Sequence[Spot]) -> None:
        self._rules, self._names = rules, {"rules": rules, "start_new_line": start_new_line, "censor": censor}
        self._names["times_for"] = times_for
        zones = [part for part in parts if issubclass(part.field.type, Zone)]
        in_play = (zone for zone in zones if hasattr(zone.field.type.item_class, "row_class"))
        self._constants: dict[str, Any] = {
            "engine_tables": tables_in(settings),
            "engine_shown_zones": shown_zones(rules, (zone.field.name for zone in zones)),
            "engine_is_cooperative": bool(rules.is_cooperative),
            "engine_teams": tuple(rules.teams),
            "engine_has_scores": rules.score is not BoardGame.score or bool(score_parts(rules)),
            "end_turn": Game.end_turn,
        }
        self._by_player = [
            name
            for name in (*_GIVEN_A_PLAYER, *score_parts(rules))
            if getattr(rules, name) is not getattr(Game, name, 0)
        ]
        player = "self.players[who] if isinstance(who, int) else who"
        self._methods: dict[str, list[str]] = {
            "engine_stacks(self)": _yielding(zones, "yield {}.stack"),
            "engine_pieces_in_play(self)": _yielding(list(in_play), "yield from {}.states"),
            "setup(self)": [*first_deal(zones, settings), "rules.setup(self)"],
            "grant(self, who, item)": [f"rules.grant(self, {player}, item)"],
            **{f"{name}(self, who)": [f"return rules.{name}(self, {player})"] for name in self._by_player},
            **resolving(rules),
            **carrying_out(rules),
        }
        if rules.score is BoardGame.score and score_parts(rules):
            self._methods["score(self, who)"] = [
                f"return {' + '.join(f'self.{name}(who)' for name in score_parts(rules))}"
            ]

    def add_moves(self, kinds: Sequence[MoveKind]) -> None:
        rules, round_ = self._rules, Round(self._rules, kinds)
        if len(kinds) > _MOST_KINDS:
            raise TypeError(f"a BoardGame can have {_MOST_KINDS} kinds of move")
        for name in (
            name for name in ("legal_moves", "apply", "may_move") if getattr(rules, name) != getattr(Game, name)
        ):
            raise TypeError(f"{rules.__name__}.{name} is never called in a game with @move: remove it")
        may_decline = any(kind.declared.is_optional for kind in kinds)
        rules.moves = (*(kind.move for kind in kinds), *[Decline] * may_decline)
        for number, kind in enumerate(kinds):
            vars(kind.source.method)["kinds"] = kinds_of(number, kind)
            self._names[f"options{number}"] = kind.source.options(kind.move, kind.parameters)
        for number, name in enumerate(round_.steps):
            vars(getattr(rules, name))["step_number"] = number
        del self._constants["end_turn"]
        self._constants |= {
            "engine_phase_kinds": round_.phase_kinds,
            "engine_phase_steps": round_.phase_steps,
            "engine_single_laps": round_.single_laps,
            "engine_has_phases": bool(rules.phases),
            "engine_turn_enders": sum(kind.declared.ends_turn << number for number, kind in enumerate(kinds)),
        }
        self._names |= {"Decline": Decline, "Declined": Declined}
        self._methods["setup(self)"].append("self.engine_advance()")
        self._methods["grant(self, who, item)"].append("self.engine_advance()")
        always = sum(kind.is_always_legal << number for number, kind in enumerate(kinds))
        tests = [(f"if kinds >> {number} & 1:", f"options{number}(self, me)") for number in range(len(kinds))]
        self._methods |= {
            "engine_moves(self, seat, kinds)": [
                "me = self.players[seat]",
                *(line for test, options in tests for line in nest([test], f"yield from {options}")),
                *[f"if kinds & {DECLINE}: yield Decline()"] * may_decline,
            ],
            "engine_can_move(self, seat, kinds)": [
                f"if kinds & {always}: return True",
                "for _ in self.engine_moves(seat, kinds): return True",
                "return False",
            ],
            "engine_is_decline(self, move)": ["return isinstance(move, Decline)" if may_decline else "return False"],
            "engine_carry_out(self, seat, move)": list(self._carrying_out(kinds, may_decline)),
            "engine_run_step(self, number)": [
                f"if number == {number}: self.{name}()" for number, name in enumerate(round_.steps)
            ],
        }

    def _carrying_out(self, kinds: Sequence[MoveKind], may_decline: bool) -> Iterator[str]:
        secrets = {spot.field.name for spot in spots_in(self._rules) if spot.is_hidden_state and not spot.is_tracked}
        yield "me, start, self.trail.has_secret_choice = self.players[seat], len(self.log.words), False"
        yield "start_new_line(self.log)"
        cases = [line for kind in kinds for line in kind.carrying_out(secrets, self._names)]
        yield from nest(["match move:"], *cases, *["case Decline(): self.announce(Declined(seat))"] * may_decline)

    def members(self) -> dict[str, Any]:
        rules = self._rules
        functions = define(self._methods, f"board game {rules.__module__}.{rules.__qualname__}", self._names)
        for name in (*self._by_player, "grant"):
            vars(by_type(functions[name])).update(vars(getattr(rules, name)))
        return self._constants | functions


def _yielding(zones: Sequence[Spot], line: str) -> list[str]:
    return ["yield from ()", *(one for zone in zones for one in nest(zone.item_loops, line.format(zone.item)))]
