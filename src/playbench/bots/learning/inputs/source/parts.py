"""The source that reads a `BoardGame`'s parts. Their meaning is declared, so none of this is guessed."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final

from playbench.bots.learning.inputs import zones
from playbench.bots.learning.inputs.board_lines import MOST_SPACES
from playbench.bots.learning.inputs.glossary import key_of
from playbench.bots.learning.inputs.source.places import Place, Tables, named_by
from playbench.engine.board_games.description import board_of_positions, path_for, table_of
from playbench.engine.board_games.settings_class import names_setting
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.state.declarations import Spot, parts_in
from playbench.engine.state.source_writing import nest
from playbench.kit.flow.board_game import Flow
from playbench.kit.messages import Argument
from playbench.kit.parts.boards.action_spaces import ActionSpaces
from playbench.kit.parts.boards.board import Board
from playbench.kit.parts.boards.network import Network
from playbench.kit.parts.zones.kinds import Deck, Supply
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.records import NOBODY, fields_of

NAMES: Final = {name: one for name, one in vars(zones).items() if getattr(one, "__module__", "") == zones.__name__}
"""That the source uses."""
DECLARED: Final = (Zone, Board, Network, ActionSpaces, Flow)
_VIEWER: Final = "view.players[self.seat]"
_BESIDE: Final = key_of("beside")


class PartWriter:
    """`record` writes what reads any record."""

    def __init__(self, game: LoadedGame, tables: Tables, record: Callable[..., Iterator[str]]) -> None:
        self._game, self._tables, self._record, self._parts = game, tables, record, parts_in(game.design.rules)
        self.board_changes: list[str] = []

    def _table(self, part: type) -> str:
        """Its sort and its number, as arguments."""
        name = table_of(self._game.rules, part)
        return f"{key_of(name)}, {self._tables.number_of(name)}"

    def read(self, place: Place, *, is_deep: bool) -> Iterator[str]:
        part, path, key = place.record, place.path, place.key
        if part is Flow:
            yield from _flow(path, key)
        elif issubclass(part, Supply):
            yield f"read_stock(self, {key}, {self._table(part)}, {path}.stock)"
        elif issubclass(part, Zone):
            yield from self._zone(place, is_deep)
        elif issubclass(part, ActionSpaces):
            yield f"read_workers(self, {key}, {self._table(part)}, {path}.taken, {path}.takers)"
        elif is_deep:
            yield from self._spaces(place)

    def _zone(self, place: Place, is_deep: bool) -> Iterator[str]:
        part, path, key = place.record, place.path, place.key
        if not is_deep:
            yield f"self.number({key}, len({path}))"
            return
        yield f"read_zone(self, {key}, {self._table(part)}, {path}.stack)"
        if hasattr(item_class := vars(part)["item_class"], "row_class"):
            item, table = f"piece{place.depth}", self._table(part).partition(" ")[2]
            inner = place.at(item_class, item, f"mix({key}, self.glossary.name({table}, {item}.kind))")
            yield from nest([f"for {item} in {path}.states:"], *self._record(inner, is_deep=True), "pass")

    def _spaces(self, place: Place) -> Iterator[str]:
        """A board that grows is never the same twice, so it is read only around the spaces that are named."""
        part: Any = place.record
        path, key, at, item = place.path, place.key, f"number{place.depth}", f"space{place.depth}"
        yield f"self.number({key}, len({path}))"
        yield f"self.spaces += len({path})"
        is_fixed = [f"if {path}.columns > 0:"] * issubclass(part, Board)
        inner = self._record(place.at(part.item_class, item, f"mix({key}, {at})"), is_deep=True)
        yield from nest([*is_fixed, f"for {at}, {item} in enumerate({path}.spaces):"], *inner, "pass")
        seats = (one for one in fields_of(part.item_class) if Argument("", one.type, one.marks).is_seat)
        for field in (one for one in seats if is_fixed and place.depth == 1 and not (one.is_list or place.hides(one))):
            fits = f"if {path}.sides != 6 and min({path}.columns, {path}.rows) > 2 and len({path}) <= {MOST_SPACES}:"
            before, after = (f"[one.{field.name} for one in {view}{path[4:]}.spaces]" for view in ("view", "after"))
            own, shape = place.key_for(field), f"{NOBODY}, {path}.columns"
            yield f"{fits} read_lines(self, {own}, {before}, {shape})"
            self.board_changes.append(f"{fits} read_changed_lines(self, ~{own}, {before}, {after}, {shape})")

    def holdings(self) -> Iterator[str]:
        """For each table, the pieces that could be anywhere. Where players have decks, all that each one owns."""
        stacks = [one for one in self._parts if issubclass(one.field.type, Zone)]
        stacks = [one for one in stacks if not issubclass(one.field.type, Supply)]
        for table in dict.fromkeys(self._table(one.field.type) for one in stacks):
            own = [one for one in stacks if self._table(one.field.type) == table]
            key = key_of("holdings", table_of(self._game.rules, own[0].field.type))
            has_decks = any(one.owner and issubclass(one.field.type, Deck) for one in own)
            yield "begin_claims(self.owners, view.trail)"
            for one in own:
                yield from _each(
                    one, f"claim(self.owners, {{}}.stack, {one.owner if has_decks and one.owner else NOBODY})"
                )
            yield "finish_claims(self.owners, view.trail)"
            seen = (
                _each(one, f"if {one.owner} == owner: add_seen(self.kinds, {{}}.stack)") for one in own if one.owner
            )
            yield from nest(
                [f"for owner in range({NOBODY}, {'self.seats' if has_decks else 0}):"],
                "self.kinds.clear()",
                "add_unseen(self.kinds, self.owners, view.trail, owner)",
                *(line for lines in seen if has_decks for line in lines),
                f"self.pile(mix({key}, self.relative(owner)), {table}, self.kinds)",
            )

    def position(self, place: Place, key: str, value: str) -> Iterator[str]:
        """The space that a `Position` stands for."""
        if board := board_of_positions(self._parts):
            yield f"self.flag({key}, {value})"
            yield from self._around(place, board, key, value)

    def _around(self, place: Place, board: Spot, key: str, position: str) -> Iterator[str]:
        if (path := path_for(board, "view", _VIEWER)) and not place.is_on_a_board:
            space = board.field.type.item_class
            here, beside = (
                self._record(place.at(space, f"{path}.spaces[{at}]", own), is_deep=False)
                for at, own in ((position, f"mix({key}, -1)"), ("beside", f"mix({key}, {_BESIDE})"))
            )
            around = nest([f"for beside in {path}._beside({position}):"], *beside, "pass")
            yield from nest([f"if 0 <= {position} < len({path}):"], *here, *around)

    def links(self, root: Place, argument: Argument) -> Iterator[str]:
        """The space or the piece in play that a move's argument, `value`, names."""
        name = named_by(argument.marks)
        for part in self._parts:
            kind, key = part.field.type, f"mix(key, {key_of(part.label)})"
            if issubclass(kind, Board) and name == names_setting(part) and (path := path_for(part, "view", _VIEWER)):
                yield f"position = {path}._position_of(value)"
                yield from self._around(root, part, key, "position")
            elif issubclass(kind, Network) and name == table_of(self._game.rules, kind):
                yield from self._around(root, part, key, "value")
            elif issubclass(kind, Zone) and hasattr(kind.item_class, "row_class"):
                piece = root.at(
                    kind.item_class, f"named_{part.field.name}", f"mix({key}, self.relative({part.owner or -1}))"
                )
                loops = [f"for {piece.path} in {{}}.states:", f"if {piece.path}.kind == value:"]
                lines = nest(loops, *self._record(piece, is_deep=False), "pass")
                yield from _each(part, *lines) if name == table_of(self._game.rules, kind) else ()

    def pairs(self, key: int, arguments: dict[str, Argument]) -> Iterator[str]:
        """What is known of the zones of a player whom a move names, and whether the piece that it names is there."""
        owned = [one for one in self._parts if issubclass(one.field.type, Zone) and one.owner]
        for seat in (name for name, one in arguments.items() if one.is_seat):
            for zone in (one for one in owned if not issubclass(one.field.type, Deck | Supply)):
                if not (path := path_for(zone, "view", f"view.players[{seat}]")):
                    continue
                table, own = table_of(self._game.rules, zone.field.type), key_of(key, zone.label)
                rows = [name for name, one in arguments.items() if named_by(one.marks) == table]
                yield from (f"self.number({own}, 4 * {path}.stack.count({row}))" for row in rows)
                if zone.field.type.usual_sight == "owner":
                    about = f"mix({own}, {rows[0]})" if rows else own
                    yield f"if {seat} != self.seat: flag_seen(self, {about}, {path}.stack)"


def _each(part: Spot, *lines: str) -> Sequence[str]:
    """{} stands for the part."""
    loops, item = [loop.replace("(self.", "(view.") for loop in part.item_loops], re.sub(r"^self\.", "view.", part.item)
    return nest(loops, *(line.replace("{}", item) for line in lines))


def _flow(path: str, key: str) -> Iterator[str]:
    yield f"self.flag({key}, {path}.offered)"
    yield f"self.flag(mix({key}, -1), self.relative({path}.on_turn))"
    yield f"self.flag(mix({key}, -2), 2 * {path}.phase + {path}.is_last_round)"
    yield f"if {path}.questions: self.number(mix({key}, -3), {path}.questions[0].times)"
