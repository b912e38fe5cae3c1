"""Hunt or Gather as text, for the terminal."""

from collections.abc import Iterator

from playbench.games.hunt_or_gather import hunting
from playbench.games.hunt_or_gather.state import Bundle, Phase, Table
from playbench.games.hunt_or_gather.tables import STEP, Role, Track
from playbench.kit import HIDDEN, NOBODY, NOTHING, player_name

_PROMPTS = {
    Phase.CHOOSING: "Your turn. Only the lower of your two tracks will score.",
    Phase.FLEEING: "The animal flees. Choose where to.",
    Phase.DISCARDING: "A character is carrying too many cards.",
}


def describe(view: Table, seat: int) -> str:
    market = ", ".join(f"{view.settings.goods[good]} {price}" for price, good in enumerate(view.market.order, 1))
    ending = f"{len(view.stack)} tiles to draw" if view.turns_to_go == NOTHING else "last turn"
    lines = [f"Round {view.round}, {ending}", *_map(view), f"Market: {market}"]
    if view.for_sale:
        lines.append(f"For sale at {view.settings.equipment.price}: {_cards(view, view.for_sale)}")
    for other in range(view.seat_count):
        lines += _player(view, other, is_own=other == seat)
    return "\n".join([*lines, *_situation(view, seat)])


def _cards(view: Table, cards: list[int]) -> str:
    return ", ".join(view.settings.cards[card].name for card in cards)


def _tiles(view: Table, tiles: list[int]) -> str:
    return ", ".join("a plant" if tile == HIDDEN else view.settings.tile_kinds[tile].name for tile in tiles)


def _map(view: Table) -> Iterator[str]:
    columns, names = view.settings.board.columns, view.settings.grid.names
    cells = []
    for where, space in enumerate(view.spaces):
        ground = "V" if where == view.settings.village else "." if space.claim == NOBODY else str(space.claim + 1)
        tile = "" if space.tile == NOTHING else "?"
        pawns = [f"{'HG'[role]}{n}" for n, p in enumerate(view.players, 1) for role in Role if p.pawns[role] == where]
        cells.append(
            (tile if tile and ground == "." else ground + tile) + (pawns[0] if len(pawns) == 1 else "+" * bool(pawns))
        )
    yield "    " + "".join(f"{name[0]:6}" for name in names[:columns])
    for row, start in enumerate(range(0, len(cells), columns), 1):
        yield f"{row:2}  " + "".join(f"{cell:6}" for cell in cells[start : start + columns])
    yield "V village, ? face-down tile, 1 claim, H1 hunter, G1 gatherer, + several characters"


def _player(view: Table, seat: int, *, is_own: bool) -> Iterator[str]:
    player, names = view.players[seat], view.settings.grid.names
    hunt, gather = player.tracks
    has_predicted = is_own and view.phase != Phase.OPENING
    yield (
        f"{player_name(seat)}{' (you)' * is_own}: Hunt {hunt}, Gather {gather}"
        f", hunter on {names[player.pawns[Role.HUNTER]]}, gatherer on {names[player.pawns[Role.GATHERER]]}"
        + (f", predicted {Track(player.prediction).name.lower()}" if has_predicted else "")
    )
    cards = (
        view.settings.cards[c].name + f" (used {w})" * bool(w)
        for c, w in zip(player.hand.cards, player.hand.wear, strict=True)
    )
    carried = [*cards, _tiles(view, player.animals), _tiles(view, player.plants)]
    if any(carried):
        yield f"    carries {', '.join(filter(None, carried))}"


def _situation(view: Table, seat: int) -> Iterator[str]:
    turn = view.turn
    if view.phase == Phase.OPENING:
        yield f"You drew: {_cards(view, view.players[seat].drawn)}"
    elif view.phase == Phase.ROAMING:
        steps = turn.half_steps / STEP
        yield f"Playing your {Role(turn.role).name.lower()}. Steps left: {steps:g}, looks left: {turn.looks}."
    elif view.phase == Phase.LOOKING and seat == view.active:
        found = view.settings.tile_kinds[view.spaces[turn.target].tile]
        life = found.life - view.spaces[turn.target].wounds
        yield f"You see: {found.name}" + (f" (to hit {found.to_hit}, life left {life})" if found.is_animal else "")
        if found.is_animal and turn.role == Role.HUNTER:
            for weapon in hunting.weapons_reaching(view, view.distance(view.here, turn.target)):
                row = view.settings.weapons[weapon]
                chance = view.settings.chance_of_rolling(found.to_hit - row.bonus)
                yield f"    {row.name}: {chance:.0%} to hit, for {row.damage} damage"
    elif view.phase in _PROMPTS:
        yield _PROMPTS[view.phase]
    elif view.phase in (Phase.OFFERING, Phase.ANSWERING):
        given, asked = _bundle(view, view.offer.given), _bundle(view, view.offer.asked)
        yield f"{player_name(view.active)} offers {given} for {asked}."


def _bundle(view: Table, bundle: Bundle) -> str:
    plants = (f"a tile of {view.settings.goods[plant]}" for plant in bundle.plants)
    return ", ".join(filter(None, (_cards(view, bundle.cards), _tiles(view, bundle.tiles), *plants))) or "nothing"
