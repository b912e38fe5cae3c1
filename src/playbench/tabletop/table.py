"""Sets a seat's view out on mats: its own at the bottom, its rivals' at the top, and the shared things between."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, Literal

from playbench.engine.board_games.description import board_of_positions
from playbench.engine.state.declarations import parts_in
from playbench.engine.version import Version
from playbench.kit.drawing.art import Art, Scene
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.messages import Move
from playbench.kit.state.records import NOBODY
from playbench.kit.wording import capitalised, in_words
from playbench.pieces import boards
from playbench.pieces.contents import Contents, Counter, Holding, Map, Race, Thing, contents_of
from playbench.pieces.looks import Looks
from playbench.pieces.pictures import Pictures
from playbench.tabletop.items import Items
from playbench.tabletop.naming import Naming, Steps, piece_name
from playbench.tabletop.prompts import prompt
from playbench.tabletop.spread import Item, Mat, Spot

Area = Literal["top", "middle", "bottom"]
_LONGEST_LIMIT: Final = 12
_MOST_IN_THE_KEY: Final = 120


@dataclass(frozen=True)
class Laid:
    mats: list[Mat]
    steps: dict[Move, Steps]
    stamps: set[tuple[str, str]]
    prompt: str


def _spot(name: str, label: str, style: Any, items: Sequence[Item], family: str = "", count: int | None = None) -> Spot:
    return Spot(id=name, label=capitalised(label), style=style, family=family, count=count, items=list(items))


class DerivedTable:
    def __init__(self, version: Version, art: Art[Any], pictures: Pictures, warn: Callable[[str], None]) -> None:
        self._version, self._art, self._looks = version, art, Looks(version, pictures, warn)
        self._items, board = Items(self._looks), board_of_positions(parts_in(version.game.rules))
        self._pawns_board = board.field.name if board else ""

    def lay(self, scene: Scene[Any]) -> Laid:
        key, stamps = self._key
        self._items.stamps = set(stamps)
        contents, count = contents_of(self._version, scene.view), len(scene.names)
        naming = Naming(self._looks, scene, contents.things)

        homes = [self._home_of(one) for one in contents.things]

        def spots(owner: int, area: str) -> list[Spot]:
            things = [one for one, home in zip(contents.things, homes, strict=True) if home == (owner, area)]
            return list(self._spots(scene, contents, things, naming.named))

        seats = [(max(0, scene.seat) + step) % count for step in range(scene.seat != NOBODY, count)]
        mats = [self._mat(scene, seat, "top", spots(seat, "")) for seat in seats]
        middle = [
            *self._clock(scene),
            *key,
            *(one for at in ("top", "", "bottom") for one in spots(NOBODY, at)),
        ]
        mats.append(Mat(seat=NOBODY, area="middle", title="The table", note="", spots=middle))
        mats += [self._mat(scene, scene.seat, "bottom", spots(scene.seat, ""))] if scene.seat != NOBODY else []
        return Laid(mats, naming.steps, self._items.stamps, prompt(scene))

    def _home_of(self, thing: Thing) -> tuple[int, str]:
        where = self._looks.hint(thing.field).where
        return (NOBODY, where.replace("middle", "")) if where else (thing.owner, "")

    def _mat(self, scene: Scene[Any], seat: int, area: Area, spots: list[Spot]) -> Mat:
        view, notes = scene.view, list[str]()
        if isinstance(view, BoardGame):
            notes += ["out"] * view.players[seat].is_out
            notes += ["has chosen"] * (hasattr(view, "sealed") and view.sealed[seat].is_made)
            notes += [view.teams[seat % len(view.teams)]] if view.teams and type(view).team is BoardGame.team else []
        return Mat(seat=seat, area=area, title=scene.names[seat], note=", ".join(notes), spots=spots)

    def _clock(self, scene: Scene[Any]) -> Iterator[Spot]:
        view, settings = scene.view, dict(self._version.settings)
        turns = next((most for name, most in settings.items() if name.startswith("turns") and type(most) is int), None)
        names = ("rounds", "deals", "hands") if isinstance(view, BoardGame) else ("rounds",)
        rounds = next((most for name in names if type(most := settings.get(name)) is int and most >= view.round), None)
        words = (
            f"Turn {min(turns, view.turns + 1)} of {turns}"
            if turns
            else f"Round {view.round}" + f" of {rounds}" * bool(rounds)
        )
        item = self._items.item(self._looks.icon("round", 12, 12, 22, boards.INK), 24, 24, words, words)
        yield _spot("clock", "", "counters", [item])

    @cached_property
    def _key(self) -> tuple[list[Spot], frozenset[tuple[str, str]]]:
        self._items.stamps = set()
        return list(self._key_spots()), frozenset(self._items.stamps)

    def _key_spots(self) -> Iterator[Spot]:
        for table, cards in self._looks.cards.items():
            if 0 < len(cards) <= _MOST_IN_THE_KEY and not self._looks.are_sites(table):
                yield _spot(
                    f"key {table}",
                    f"All {in_words(table)}",
                    "key",
                    [self._items.piece(table, at) for at in range(len(cards))],
                )

    def _spots(self, scene: Scene[Any], contents: Contents, things: Sequence[Thing], named: set[str]) -> Iterator[Spot]:
        plain = [one for one in things if isinstance(one, Counter) and not (self._limit(one) or self._own_drawing(one))]
        if counters := [item for one in plain if not (item := self._items.counter(one, scene.names))["is_set_aside"]]:
            yield _spot(f"counters {things[0].place}", "", "counters", counters)
        # A hand lies nearest to its player.
        for thing in sorted(
            (one for one in things if one not in plain), key=lambda one: getattr(one, "nature", "") == "hand"
        ):
            is_moved = thing.owner != NOBODY and self._looks.hint(thing.field).where
            name, label = (
                f"{thing.label} {thing.place}",
                f"{scene.names[thing.owner]}'s {thing.label}" if is_moved else thing.label,
            )
            if own := self._own_drawing(thing):
                yield _spot(name, label, "board", [self._items.panel(own(scene, thing.owner))])
            elif isinstance(thing, Holding):
                yield from self._holding(scene, thing, name, label, named)
            elif isinstance(thing, Map):
                drawn = boards.drawn(
                    self._looks,
                    thing,
                    [
                        one
                        for one in contents.pawns
                        if thing.field == self._pawns_board and thing.owner in (NOBODY, one[0])
                    ],
                )
                yield _spot(name, label, "board", [self._items.board(drawn, thing, label)])
            elif isinstance(thing, Race):
                drawn = boards.track(
                    10 * (max(thing.spaces) // 10) + 9,
                    list(enumerate(thing.spaces)),
                    first=10 * (min(thing.spaces) // 10),
                )
                words = ", ".join(f"{who} on {space}" for who, space in zip(scene.names, thing.spaces, strict=False))
                yield _spot(name, label, "track", [self._items.board(drawn, None, words)])
            elif isinstance(thing, Counter):
                yield _spot(name, label, "track", [self._items.limit(thing, self._limit(thing))])

    def _own_drawing(self, thing: Thing) -> Any:
        return getattr(self._art, f"draw_{thing.field}", None)

    def _limit(self, counter: Counter) -> int:
        """A shared number that has a setting of its own name runs up to that, or down from it."""
        most = getattr(self._version.settings, counter.field, None)
        is_within = type(most) is type(counter.value) is int and 0 <= counter.value <= most <= _LONGEST_LIMIT
        return int(most or 0) if is_within and counter.owner == NOBODY else 0

    def _holding(self, scene: Scene[Any], holding: Holding, name: str, label: str, named: set[str]) -> Iterator[Spot]:
        is_rivals = holding.owner not in (NOBODY, scene.seat) and not self._looks.hint(holding.field).where
        is_named = any(piece_name(holding, piece) in named for piece in holding.pieces) or any(
            one.startswith(f"{holding.place} #") for one in named
        )
        usual = {"deck": "pile", "heap": "pile", "tally": "pile", "dice": "dice"}.get(
            holding.nature, "fan" if is_rivals or (holding.nature == "hand" and len(holding.pieces) > 8) else "row"
        )
        style = self._looks.hint(holding.field).style or usual
        style = "row" if is_named and (style == "pile" or is_rivals) and style != "dice" else style
        if holding.pieces or style == "pile" or holding.owner == NOBODY:
            items = self._items.pieces(holding, named, scene.names, is_pile=style == "pile")
            is_counted = holding.nature in ("deck", "heap", "tally") or (is_rivals and holding.nature == "hand")
            spot = _spot(
                name,
                label,
                style,
                list(items),
                holding.table or "values" * (style != "dice"),
                len(holding.pieces) if is_counted else None,
            )
            yield spot
