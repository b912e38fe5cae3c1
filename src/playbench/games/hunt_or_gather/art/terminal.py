"""Hunt or Gather as text, for the terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator

from playbench.kit import HIDDEN, NOBODY, NOTHING, per_cent, player_name

from ..rules import board, ending, hunting, movement, moves
from ..rules.mechanics import SellBack, Shape
from ..rules.state import EXPLORED, Bundle, Phase, Table
from ..rules.tables import Role, Track
from . import wording
from .odds import odds_of_attack

_PROMPTS = {
    Phase.CHOOSING: "Your turn. Only the lower of your two tracks will score.",
    Phase.FLEEING: "The animal flees. Choose where to.",
    Phase.DISCARDING: "A character is carrying too many cards.",
}


def describe(view: Table, seat: int) -> str:
    market = ", ".join(f"{view.settings.goods[good]} {price}" for price, good in enumerate(view.market.order, 1))
    lines = [wording.progress(view).replace(" ·", ","), *_map(view, seat), *_face_up(view), f"Market: {market}"]
    lines += _shop(view)
    for other in range(view.seat_count):
        lines += _player(view, other, is_own=other == seat)
    return "\n".join([*lines, *_situation(view, seat)])


def _listed(names: Iterable[str]) -> str:
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in Counter(names).items())


def _cards(view: Table, cards: list[int]) -> str:
    return _listed(view.settings.cards[card].name for card in cards)


def _tiles(view: Table, tiles: list[int]) -> str:
    return _listed("unseen plant" if tile == HIDDEN else view.settings.tile_kinds[tile].name for tile in tiles)


def _cell(view: Table, where: int, seat: int) -> str:
    space = view.spaces[where]
    ground = (
        "V" if where == view.settings.village else {NOBODY: "", EXPLORED: "="}.get(space.claim, f"{space.claim + 1}")
    )
    tile = "" if space.tile == NOTHING else "!" if space.is_shown else "?"
    pawns = [f"{'HG'[role]}{n}" for n, p in enumerate(view.players, 1) for role in Role if p.pawns[role] == where]
    crowd = pawns[0] if len(pawns) == 1 else "+" * bool(pawns)
    return "#" * movement.is_blocked(view, seat, where) + (ground + tile or ".") + crowd


def _map(view: Table, seat: int) -> Iterator[str]:
    settings = view.settings
    columns, is_hex = settings.board.columns, settings.board.shape == Shape.HEX
    cells = [_cell(view, where, seat) for where in range(len(view.spaces))]
    letters = "".join(f"{name[0]:6}" for name in settings.grid.names[:columns]).rstrip()
    yield f"    {letters}"
    for row, start in enumerate(range(0, len(cells), columns), 1):
        indent = "   " * (is_hex and row % 2 == 0)
        yield f"{row:2}  {indent}" + "".join(f"{cell:6}" for cell in cells[start : start + columns]).rstrip()
    if is_hex:
        yield f"       {letters}"
        yield "Hexes: each touches six. Odd rows take the letters above, and even rows those below."
    claim = "= explored" if settings.movement.shared_claims else "1 claim"
    blocked = ", # blocked" * (settings.movement.pawns_block or settings.movement.claims_block)
    yield f"V village, ? face down, ! face up, {claim}, H1 hunter, G1 gatherer, + several{blocked}"


def _face_up(view: Table) -> Iterator[str]:
    animals = []
    for name, space in zip(view.settings.grid.names, view.spaces, strict=True):
        if space.is_shown:
            kind = view.settings.tile_kinds[space.tile]
            wounds = f" (life {kind.life - space.wounds} of {kind.life})" * bool(space.wounds)
            animals.append(f"{kind.name} on {name}{wounds}")
    if animals:
        yield f"Face up: {', '.join(animals)}"


def _shop(view: Table) -> Iterator[str]:
    equipment = view.settings.equipment
    cards = [_cards(view, view.for_sale), "the top of the deck" * equipment.blind_buys]
    if view.phase != Phase.OPENING and any(cards):
        yield f"{wording.shop_sign(view)}: {', or '.join(filter(None, cards))}"
    refund = f"A card sells back for {wording.refund(view)}" * (equipment.sell_back != SellBack.NEVER)
    if notes := ". ".join(filter(None, (wording.coming_prices(view), refund))):
        yield f"    {notes}."


def _player(view: Table, seat: int, *, is_own: bool) -> Iterator[str]:
    player, names = view.players[seat], view.settings.grid.names
    hunt, gather = player.tracks
    has_predicted = is_own and view.phase != Phase.OPENING
    yield (
        f"{player_name(seat)}{' (you)' * is_own}: Hunt {hunt}, Gather {gather}"
        f", hunter on {names[player.pawns[Role.HUNTER]]}, gatherer on {names[player.pawns[Role.GATHERER]]}"
        + (f", predicted {Track(player.prediction).name.lower()}" if has_predicted else "")
        + (f", territory {board.largest_group(view, seat)}" if view.settings.ending.territory_bonus else "")
        + ", highest marker" * bool(ending.highest_marker_bonus(view, seat))
    )
    if view.settings.with_characters:
        yield from (f"    {wording.character(view.settings, view.character(player, role))}" for role in Role)
    cards = (
        view.settings.cards[c].name + f" (used {w})" * bool(w)
        for c, w in zip(player.hand.cards, player.hand.wear, strict=True)
    )
    carried = [_listed(cards), _tiles(view, player.animals), _tiles(view, player.plants)]
    if any(carried):
        yield f"    carries {', '.join(filter(None, carried))}"
    if player.parcels:
        yield f"    to hand over when the two meet: {_cards(view, player.parcels)}"


def _situation(view: Table, seat: int) -> Iterator[str]:
    turn = view.turn
    if view.phase == Phase.OPENING:
        yield f"{wording.prediction_prize(view.settings)}. You drew: {_cards(view, view.players[seat].drawn)}"
    elif view.phase == Phase.ROAMING:
        steps = wording.halves(turn.half_steps)
        yield f"Playing your {Role(turn.role).name.lower()}. Steps left: {steps}, looks left: {turn.looks}."
        if turn.taken:
            yield f"You may try for a second tile, {wording.second_tile(view)}."
    elif view.phase == Phase.LOOKING and seat == view.active:
        yield from _find(view)
    elif view.phase == Phase.PAYING:
        yield f"{wording.purchase(view)}."
    elif view.phase in _PROMPTS:
        yield _PROMPTS[view.phase]
    elif view.phase in (Phase.OFFERING, Phase.ANSWERING):
        given, asked = _bundle(view, view.offer.given), _bundle(view, view.offer.asked)
        yield f"{player_name(view.active)} offers {given} for {asked}."


def _find(view: Table) -> Iterator[str]:
    space = view.spaces[view.turn.target]
    found = view.settings.tile_kinds[space.tile]
    traits = f" ({'deadly, ' * found.deadly}to hit {found.to_hit}, life left {found.life - space.wounds})"
    duty = " You must attack." * hunting.must_attack(view)
    yield f"You see: {found.name}{traits * found.is_animal}. {wording.sells_for(view, space.tile)}.{duty}"
    for move in hunting.attacks(view) if view.turn.role == Role.HUNTER else ():
        assert isinstance(move, moves.Attack)
        row = view.settings.weapons[move.weapon]
        hit, kill, death = map(per_cent, odds_of_attack(view, move.weapon))
        yield f"    {row.name}: {hit} to hit, for {view.actor.damage_with(row)} damage; {kill} to kill, {death} you die"


def _bundle(view: Table, bundle: Bundle) -> str:
    plants = (f"a tile of {view.settings.goods[plant]}" for plant in bundle.plants)
    return ", ".join(filter(None, (_cards(view, bundle.cards), _tiles(view, bundle.tiles), *plants))) or "nothing"
