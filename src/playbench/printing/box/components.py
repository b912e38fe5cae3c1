"""Each component of the box, and what the players must find for themselves."""

from collections.abc import Iterator
from math import ceil, sqrt
from typing import Final

from playbench.engine.board_games.description import table_of
from playbench.engine.board_games.outline import turn_in_words
from playbench.kit import draw, layout, paper
from playbench.kit.draw import Shape, group
from playbench.kit.drawing.aids import player_aid, printed_track
from playbench.kit.drawing.faces import Face
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.messages import counted, player_name
from playbench.kit.paper import Component, Side
from playbench.kit.parts.boards.network import Network
from playbench.kit.state.records import NOBODY
from playbench.kit.wording import capitalised, in_words
from playbench.pieces import boards
from playbench.pieces.contents import Holding, Map
from playbench.pieces.looks import SITE, TILE, Looks
from playbench.pieces.rows import HOW_MANY, tables_of
from playbench.printing.box.needs import needs_of
from playbench.printing.box.tuck_box import tuck_boxes

_TOKEN: Final = paper.disc(18)
_MARKER: Final = paper.disc(14)
_LONGEST_TRACK: Final = 99
_FEWEST_BOXED: Final = 12
_SHEET: Final = (186.0, 270.0)


class Box:
    def __init__(self, looks: Looks) -> None:
        self._looks, self._version, self._needs = looks, looks.version, needs_of(looks.version)
        self._players = self._version.players

    def components(self) -> Iterator[Component]:
        pieces = [*self._pieces(), *self._plain_cards()]
        yield from (*pieces, *self._boards(), *self._tracks(), *self._tokens(), *self._markers())
        cover = self._looks.back(
            next((name for name in self._looks.cards if self._looks.outline(name) == paper.POKER), ""),
            self._version.game.design.title,
        )
        title, lines = turn_in_words(self._version.game.design.rules)
        aid = player_aid(title, *lines, colour=cover.colour, icons=self._looks.icon)
        yield Component("player aids", "Player aid", paper.POKER, aid, count=self._players)
        if (cards := sum(one.count for one in pieces if one.outline == paper.POKER)) >= _FEWEST_BOXED:
            yield from tuck_boxes(self._version.game.design.title, cards + self._players, paper.POKER, cover)

    def extras(self) -> Iterator[str]:
        for sides, count in sorted(self._needs.dice.items()):
            yield f"{counted(count, 'die', 'dice')} with {sides} sides"
        if any(isinstance(one, Holding) and "bag" in one.field for one in self._needs.start.things):
            yield "A bag"

    def _pieces(self) -> Iterator[Component]:
        looks, things = self._looks, self._needs.start.things
        held = {one.table for one in things if isinstance(one, Holding) and one.nature != "sites"}
        is_declared = issubclass(self._version.game.rules, BoardGame)
        dealt = {table for table, _ in +self._needs.rows if is_declared}
        networks = (one.board for one in things if isinstance(one, Map) and isinstance(one.board, Network))
        on_boards = {table_of(self._version.game.rules, type(board)) for board in networks}
        for table, rows in tables_of(self._version).items():
            if table not in held and (looks.are_sites(table) or table in on_boards):
                continue
            outline, words = looks.outline(table), in_words(table)
            kind = words if outline != paper.POKER or words.endswith("cards") else f"{words} cards"
            for at, row in enumerate(rows):
                listed = {name: cell for name, cell in row if HOW_MANY.fullmatch(name) and isinstance(cell, int)}
                count = max(self._needs.rows[table, at], listed.get("count", 0))
                count = count or (0 if table in dealt else sum(listed.values()) if listed else 1)
                if count > 0:
                    yield Component(
                        kind,
                        row.name,
                        outline,
                        looks.face(table, at),
                        looks.back(table, looks.cards[table][at].back),
                        count,
                    )

    def _plain_cards(self) -> Iterator[Component]:
        for value, count in self._needs.values.items():
            yield Component(
                "cards",
                self._looks.card("", value).title,
                paper.POKER,
                self._looks.face("", value),
                self._looks.back(""),
                count,
            )

    def _boards(self) -> Iterator[Component]:
        for thing in (one for one in self._needs.start.things if one.owner in (NOBODY, 0)):
            name, count = capitalised(thing.label), 1 if thing.owner == NOBODY else self._players
            if isinstance(thing, Map) and getattr(thing.board, "columns", True):
                drawn = boards.drawn(self._looks, thing)
                has_tiles = any(self._looks.outline(table) not in (paper.POKER, SITE) for table in self._looks.cards)
                fitting = min(max(_SHEET) / max(drawn.across, drawn.down), min(_SHEET) / min(drawn.across, drawn.down))
                scale = (
                    TILE / (boards.SIDE - 3)
                    if has_tiles and hasattr(thing.board, "columns")
                    else min(0.55, max(0.34, fitting))
                )
                yield _flat("boards", name, drawn.shape, drawn.across, drawn.down, scale, count)
            elif isinstance(thing, Holding) and thing.nature == "sites":
                yield self._sites(thing, name, count)

    def _sites(self, thing: Holding, name: str, count: int) -> Component:
        rows, columns = tables_of(self._version)[thing.table], min(4, ceil(sqrt(len(thing.pieces))))
        across, down, shapes = SITE.across + 5, SITE.down + 11, []
        for x, y, piece in layout.grid(thing.pieces, columns, across, down, 5, 5):
            room = draw.text(
                f"Room for {getattr(rows[piece], 'room', 1)}", SITE.across / 2, SITE.down + 4, 4, fill=boards.INK
            )
            shapes.append(group(boards.cut_out(self._looks.face(thing.table, piece), SITE), room, x=x, y=y))
        return _flat(
            "boards", name, group(*shapes), columns * across + 5, ceil(len(rows) / columns) * down + 5, 0.9, count
        )

    def _tracks(self) -> Iterator[Component]:
        tracks, settings = dict(+self._needs.tracks), dict(self._version.settings)
        tracks |= {
            (name.removesuffix("s"), False): most
            for name, most in settings.items()
            if type(most) is int and name.startswith(("rounds", "turns", "deals"))
        }
        for (label, is_each_seats), most in tracks.items():
            limit = settings.get(label.replace(" ", "_"))
            length = (
                limit
                if type(limit) is int and limit >= most
                else most
                if not is_each_seats and label + "s" in settings
                else 10 * (int(1.3 * most) // 10) + 9
            )
            name = capitalised(in_words(label))
            yield printed_track(name, range(min(_LONGEST_TRACK, length) + 1), self._looks.colour(label))
            yield from (
                self._seat_markers("markers", name, 1) if is_each_seats else [self._word_token("markers", name, 1)]
            )

    def _word_token(self, kind: str, label: str, count: int, amount: str = "") -> Component:
        icon = self._looks.icon_for(label)
        face = Face(
            f"{amount} {label}".strip(),
            icon=icon,
            colour=self._looks.colour(label),
            layout="tile",
            icons=self._looks.icon,
        )
        return Component(kind, face.title, _TOKEN, face.on(_TOKEN), count=count)

    def _tokens(self) -> Iterator[Component]:
        """Random players hoard, so there is a limit."""
        for label, most in (+self._needs.resources).items():
            yield self._word_token("tokens", label, min(max(most, 2 * self._players), 5 * self._players), "1")
            if most > 5 * self._players:
                yield self._word_token("tokens", label, min(ceil(most / 5), 3 * self._players), "5")
        for label, is_each_seats in sorted(self._needs.flags):
            yield self._word_token("markers", capitalised(label), self._players if is_each_seats else 1)
        for label, most in sorted((+self._needs.on_spaces).items()):
            yield self._word_token("tokens", label, min(60, most))

    def _seat_markers(self, kind: str, name: str, count: int) -> Iterator[Component]:
        for seat in range(self._players if count else 0):
            is_figure = kind != "markers"
            art = boards.meeple(seat, 0, 0, 14) if is_figure else draw.text(seat + 1, 0, 0, 9, weight=900, fill="#fff")
            side = Side(art, "#fffdf8" if is_figure else draw.seat_colour(seat))
            yield Component(kind, f"{name}, {player_name(seat)}", _TOKEN if is_figure else _MARKER, side, count=count)

    def _markers(self) -> Iterator[Component]:
        needs = self._needs
        yield from self._seat_markers("workers", "Worker", needs.workers + bool(needs.workers))
        yield from self._seat_markers("pawns", "Pawn", needs.pawns)
        yield from self._seat_markers("markers", "Marker", min(40, ceil(1.25 * needs.markers)))


def _flat(kind: str, name: str, art: Shape, across: float, down: float, scale: float, count: int = 1) -> Component:
    centred = group(group(art, x=-across / 2, y=-down / 2), scale=scale)
    return Component(
        kind, name, paper.rectangle(scale * across, scale * down), Side(centred, boards.GROUND), count=count
    )
