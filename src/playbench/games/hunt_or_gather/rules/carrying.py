"""What characters can carry: the limit on cards, and the kinds of plant that arms and pouches hold."""

from collections.abc import Iterator

from playbench.kit import NOBODY, NOTHING, Move

from .events import Discarded, HandedOver
from .moves import Discard, HandOver
from .state import Phase, Player, Table
from .tables import MOST_PLANTS, Role


def distinct(items: list[int]) -> Iterator[int]:
    for position, item in enumerate(items):
        if items.index(item) == position:
            yield item


def cards_carried(game: Table, player: Player, role: Role) -> int:
    cards = game.settings.cards
    own = sum(cards[card].carrier == role for card in player.hand.cards)
    return own + sum(cards[card].carrier != role for card in player.parcels)


def pouches_among(game: Table, cards: list[int]) -> int:
    return sum(game.settings.cards[card].holds_plants for card in cards)


def kinds_in_arms(game: Table, player: Player) -> int:
    return min(MOST_PLANTS, game.settings.gathering.kinds + game.character(player, Role.GATHERER).kinds)


def most_kinds(game: Table, player: Player, pouches: int) -> int:
    """The kinds of plant that a gatherer with so many pouches can carry, once it has discarded down."""
    return kinds_in_arms(game, player) + min(game.settings.carry_limit, pouches)


def is_overloaded(game: Table, player: Player, role: Role) -> bool:
    return cards_carried(game, player, role) > game.settings.carry_limit


def seat_to_discard(game: Table) -> int:
    for step in range(game.seat_count):
        seat = (game.active + step) % game.seat_count
        if any(is_overloaded(game, game.players[seat], role) for role in Role):
            return seat
    return NOBODY


def go_on_or_discard(game: Table, phase: Phase) -> None:
    game.phase = phase if seat_to_discard(game) == NOBODY else Phase.DISCARDING


def discards(game: Table, seat: int) -> Iterator[Move]:
    """A pouch that the gatherer's plants need cannot be let go while another card could."""
    player, cards = game.players[seat], game.settings.cards
    pouches = pouches_among(game, player.hand.cards)
    has_spare_pouch = pouches > game.settings.carry_limit or NOTHING in player.containers
    for card in distinct(player.hand.cards):
        if is_overloaded(game, player, cards[card].carrier) and (has_spare_pouch or not cards[card].holds_plants):
            yield Discard(card)
    for card in distinct(player.parcels):
        is_listed = card in player.hand.cards and is_overloaded(game, player, cards[card].carrier)
        if is_parcel_in_the_way(game, player, card) and not is_listed:
            yield Discard(card)


def is_parcel_in_the_way(game: Table, player: Player, card: int) -> bool:
    return card in player.parcels and is_overloaded(game, player, Role(1 - game.settings.cards[card].carrier))


def discard_down(game: Table, seat: int, card: int) -> None:
    if is_parcel_in_the_way(game, game.players[seat], card):
        game.players[seat].parcels.remove(card)
        game.discards.append(card)
        game.announce(Discarded(seat, card))
    else:
        discard(game, seat, card)


def hand_overs(game: Table) -> Iterator[Move]:
    player = game.player
    if player.pawns[Role.HUNTER] == player.pawns[Role.GATHERER]:
        for card in distinct(player.parcels):
            yield HandOver(card)


def hand_over(game: Table, card: int) -> None:
    game.player.parcels.remove(card)
    game.player.hand.add(card)
    game.announce(HandedOver(game.active, card))
    repack(game, game.player)
    go_on_or_discard(game, Phase.ROAMING)


def discard(game: Table, seat: int, card: int) -> None:
    game.players[seat].hand.take(card)
    game.discards.append(card)
    game.announce(Discarded(seat, card))
    repack(game, game.players[seat])


def discard_pouch(game: Table, seat: int) -> None:
    for card in game.players[seat].hand.cards:
        if game.settings.cards[card].holds_plants:
            discard(game, seat, card)
            return


def carries(game: Table, player: Player, plant: int) -> bool:
    return any(game.settings.tile_kinds[tile].plant == plant for tile in player.plants)


def plants_in_pouches(game: Table, player: Player) -> Iterator[int]:
    for position in range(kinds_in_arms(game, player), len(player.containers)):
        yield player.containers[position]


def has_room_for(player: Player, plant: int) -> bool:
    return plant in player.containers or NOTHING in player.containers


def repack(game: Table, player: Player) -> None:
    """Match the containers to the pouches and plants held. A plant stays in the one that first took it."""
    containers = player.containers
    for position, plant in enumerate(containers):
        if plant != NOTHING and not carries(game, player, plant):
            containers[position] = NOTHING
    arms = kinds_in_arms(game, player)
    wanted = arms + pouches_among(game, player.hand.cards)
    while len(containers) < wanted:
        containers.append(NOTHING)
    while len(containers) > wanted:
        empty_pouch = max((at for at in range(arms, len(containers)) if containers[at] == NOTHING), default=-1)
        containers.pop(empty_pouch)
    for tile in player.plants:
        plant = game.settings.tile_kinds[tile].plant
        if plant not in containers and NOTHING in containers:
            containers[containers.index(NOTHING)] = plant
