"""Draws each thing that lies on the table."""

import re
from collections import Counter as Tally
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from typing import Any, Final

from playbench.engine.play.view_labels import shown_fields
from playbench.kit import draw, layout
from playbench.kit.draw import Shape, group, text
from playbench.kit.drawing.art import Panel
from playbench.kit.drawing.rich_text import RichText
from playbench.kit.messages import text_for_log
from playbench.kit.state.records import NOBODY
from playbench.kit.wording import in_words, singular
from playbench.pieces import boards
from playbench.pieces.contents import Counter, Holding, Map
from playbench.pieces.looks import Looks
from playbench.tabletop.naming import piece_name, slot_name
from playbench.tabletop.spread import Item

_MOST_APART: Final = 7
"""In a longer row, pieces that are alike are stacked."""


class Items:
    """`stamps` gathers those of all that it draws."""

    def __init__(self, looks: Looks) -> None:
        self._looks, self.stamps = looks, set[tuple[str, str]]()
        self._face, self._back, self.words_on = cache(self._cut_face), cache(self._cut_back), cache(self._words_on)

    def _cut_face(self, table: str, piece: Any) -> Shape:
        return boards.cut_out(self._looks.face(table, piece), self._looks.outline(table))

    def _cut_back(self, table: str) -> Shape:
        backs = {card.back for card in self._looks.cards.get(table, ())}
        return boards.cut_out(
            self._looks.back(table, backs.pop() if len(backs) == 1 else ""), self._looks.outline(table)
        )

    def _words_on(self, table: str, piece: Any) -> str:
        card = self._looks.card(table, piece)
        cost = f"Costs {card.cost}" * bool(card.cost)
        parts = (card.title, card.type * (card.type not in card.title), cost, *card.details, card.text)
        return re.sub(r"[{}]", "", ". ".join(RichText(part).plain.rstrip(".") for part in parts if part))

    def item(
        self,
        shape: Shape,
        across: float,
        down: float,
        title: str,
        words: str = "",
        kind: str = "",
        names: Sequence[str] = (),
        is_set_aside: bool = False,
    ) -> Item:
        self.stamps |= shape.stamps
        return Item(
            svg=shape.markup,
            across=round(across, 1),
            down=round(down, 1),
            title=title,
            words=words,
            kind=kind,
            names=list(names),
            is_set_aside=is_set_aside,
        )

    def piece(self, table: str, piece: Any, over: Shape = Shape(), more: str = "", **details: Any) -> Item:  # noqa: B008
        outline = self._looks.outline(table)
        if piece is None:
            return self.item(self._back(table), outline.across, outline.down, "Face down", **details)
        title = ". ".join(filter(None, (self.words_on(table, piece), more)))
        return self.item(
            group(self._face(table, piece), over),
            outline.across,
            outline.down,
            title,
            kind=text_for_log(piece),
            **details,
        )

    def pieces(
        self, holding: Holding, named: set[str], player_names: Sequence[str], *, is_pile: bool
    ) -> Iterator[Item]:
        table, pairs = holding.table, list(zip(holding.pieces, holding.extras, strict=False))
        slots = [[slot_name(holding, at)] for at in range(len(holding.pieces))]
        if holding.nature == "dice":
            yield from (
                self._die(face, is_kept, [piece_name(holding, face)] * (not is_kept) + slots[at])
                for at, (face, is_kept) in enumerate(pairs)
            )
        elif holding.nature == "supply":
            for piece, left in pairs:
                yield self.piece(
                    table,
                    piece,
                    more=f"{left} left",
                    words=str(left),
                    names=[piece_name(holding, piece)],
                    is_set_aside=not left,
                )
        elif holding.nature == "sites":
            yield from (self._site(holding, piece, seats, player_names) for piece, seats in pairs)
        elif pairs:
            yield from (self._in_play(holding, state, slots[at]) for at, (_, state) in enumerate(pairs))
        elif len(holding.pieces) > _MOST_APART and not (
            is_pile or holding.nature == "hand" or any(one[0] in named for one in slots)
        ):
            for piece, count in Tally(holding.pieces).items():
                yield self.piece(
                    table,
                    piece,
                    more=f"{count} of them" * (count > 1),
                    words=str(count) * (count > 1),
                    names=[piece_name(holding, piece)],
                )
        elif holding.nature == "deck" and not any(piece is not None for piece in holding.pieces):
            yield from (self.piece(table, None) for _ in holding.pieces[:1])
        else:
            for at, piece in enumerate(holding.pieces):
                yield self.piece(table, piece, names=[piece_name(holding, piece), *slots[at]])

    def _die(self, face: int | None, is_kept: bool, names: Sequence[str]) -> Item:
        is_pipped = face is not None and face <= 6
        shape = (
            draw.die(face, 38)
            if face and is_pipped
            else group(draw.die(0, 38), text(face or "?", 0, 0, 22, weight=900, fill=boards.INK))
        )
        title = f"A die: {face or 'hidden'}{', kept' * is_kept}"
        return self.item(group(shape, x=20, y=20), 40, 40, title, "kept" * is_kept, str(face or ""), names, is_kept)

    def _site(self, holding: Holding, piece: int, seats: Sequence[int], player_names: Sequence[str]) -> Item:
        room = getattr(getattr(self._looks.version.settings, holding.table)[piece], "room", 1)
        workers = group(
            *(boards.meeple(seat, x, 0, 21) for x, seat in layout.spaced(seats, min(20, 44 / max(1, len(seats))))),
            x=30,
            y=31,
        )
        more = f"Room for {room - len(seats)} more" + "".join(f". {player_names[seat]} is here" for seat in seats)
        return self.piece(
            holding.table, piece, workers, more, words=f"{len(seats)}/{room}", names=[piece_name(holding, piece)]
        )

    def _in_play(self, holding: Holding, state: Any, slot: list[str]) -> Item:
        values = ((in_words(one.name).removeprefix("is "), getattr(state, one.name)) for one in shown_fields(state))
        marks = [name if value is True else f"{name} {text_for_log(value)}" for name, value in values if value]
        across = self._looks.outline(holding.table).across
        over = group(*(draw.badge(mark, across / 2, 27 + 15 * at, 9, "#b3302a") for at, mark in enumerate(marks)))
        names = [piece_name(holding, state.kind, state.serial), *slot]
        return self.piece(
            holding.table,
            state.kind,
            over,
            ", ".join([str(state)] * bool(state.serial) + marks),
            words=f"no. {state.serial + 1}" * bool(state.serial),
            names=names,
        )

    def counter(self, counter: Counter, player_names: Sequence[str]) -> Item:
        value, label = counter.value, counter.label
        if counter.is_seat and isinstance(value, int):
            token = draw.seat_token(value, 12, 12, 11) if 0 <= value < len(player_names) else Shape()
            return self.item(
                token,
                24,
                24,
                f"{label}: {player_names[value] if token.markup else 'nobody'}",
                label,
                is_set_aside=not token.markup,
            )
        hint = self._looks.hint(counter.field)
        icon = self._looks.icon(
            hint.icon or self._looks.icon_for(label),
            12,
            12,
            22,
            self._looks.colour(label) if hint.colour or counter.is_resource else boards.INK,
        )
        words = (
            label
            if isinstance(value, bool)
            else f"{label}: {value}"
            if isinstance(value, str) and value != "?"
            else f"{value} {singular(label) if value == 1 and ' ' not in label else label}"
        )
        return self.item(icon, 24, 24, words, words, label, is_set_aside=value is False)

    def board(self, looks: boards.Drawn, thing: Map | None, title: str) -> Item:
        cells = (
            draw.enclose(
                f' data-names="{escape(piece_name(thing, cell.number))}" data-title="{escape(cell.words)}"',
                [group(cell.outline, x=cell.x, y=cell.y)],
            )
            for cell in looks.cells
            if thing
        )
        art = (
            draw.titled(cell.words, group(cell.art, x=cell.x, y=cell.y))
            if cell.words
            else group(cell.art, x=cell.x, y=cell.y)
            for cell in looks.cells
        )
        return self.item(group(looks.under, *art, *cells), looks.across, looks.down, title)

    def limit(self, counter: Counter, most: int) -> Item:
        assert isinstance(counter.value, int)
        return self.board(
            boards.track(most, [(NOBODY, counter.value)], 13), None, f"{counter.label}: {counter.value} of {most}"
        )

    def panel(self, panel: Panel) -> Item:
        return self.item(panel.shape, panel.across, panel.down, panel.label)
