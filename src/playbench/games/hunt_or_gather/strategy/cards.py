"""Rating the moves that keep, buy, discard and trade cards."""

from playbench.kit import NOTHING, up_to

from ..rules import carrying, shop
from ..rules.mechanics import Pricing
from ..rules.state import Table
from ..rules.tables import MOST_CARDS, Role, Track
from .valuation import Valuation
from .weights import Weights


def worth_after(game: Table, cards: list[int], lost: int, gained: int, values: Valuation, weights: Weights) -> float:
    hand: list[int] = up_to(MOST_CARDS + 2)
    hand.extend(cards)
    if lost != NOTHING:
        hand.remove(lost)
    if gained != NOTHING:
        hand.append(gained)
    return values.hand_worth(game, hand, weights)


def keeping(game: Table, seat: int, card: int, values: Valuation, weights: Weights) -> float:
    """The worth of the card with the best of the others, since a bow wants its arrows."""
    player = game.players[seat]
    hand: list[int] = up_to(MOST_CARDS)
    hand.extend(player.hand.cards)
    hand.extend(player.opening_cards)
    hand.append(card)
    best = values.hand_worth(game, hand, weights)
    if len(player.opening_cards) + 1 < game.settings.equipment.kept:
        for other in player.drawn:
            if other != card or player.drawn.count(card) > 1:
                best = max(best, worth_after(game, hand, NOTHING, other, values, weights))
    return best


def use_of(game: Table, seat: int, card: int, values: Valuation, weights: Weights) -> float:
    """What one more card should add to the score by being used."""
    player = game.players[seat]
    cards, carrier = player.hand.cards, game.settings.cards[card].carrier
    gain = worth_after(game, cards, NOTHING, card, values, weights) - values.hand_worth(game, cards, weights)
    if carrying.cards_carried(game, player, carrier) >= game.settings.carry_limit:
        gain *= 0.7  # something else will have to go
    if game.settings.equipment.buyer_carries and carrier != game.turn.role:
        is_together = player.pawns[Role.HUNTER] == player.pawns[Role.GATHERER]
        gain *= 0.0 if card in player.parcels else 1.0 if is_together else 0.3
    return gain


def cost_of_card(game: Table, seat: int, card: int, values: Valuation) -> float:
    player, price = game.players[seat], shop.card_price(game, card)
    if game.settings.equipment.pricing == Pricing.TILE_FOR_CARD:
        cheapest = min(values.value_of(game, tile) for tile in shop.tiles_carried(game))
        return cheapest * values.track_worth[game.turn.role]
    cheaper = Track.HUNT if values.track_worth[Track.HUNT] < values.track_worth[Track.GATHER] else Track.GATHER
    from_cheaper = min(price, player.tracks[cheaper])
    return from_cheaper * values.track_worth[cheaper] + (price - from_cheaper) * values.track_worth[1 - cheaper]


def resale_profit(game: Table, seat: int, values: Valuation, weights: Weights) -> float:
    """On one more card, bought only to be sold back."""
    if values.reselling.later == 0.0 or values.reselling.room(game, game.players[seat]) == 0:
        return 0.0
    if game.settings.equipment.pricing == Pricing.TILE_FOR_CARD:
        return 0.0
    margin = values.reselling.later * max(values.track_worth) - cost_of_card(game, seat, NOTHING, values)
    return weights.speculation * max(0.0, margin - 0.05)


def buying(game: Table, seat: int, card: int, values: Valuation, weights: Weights) -> float:
    """NOTHING is the top of the deck."""
    is_free = shop.card_price(game, card) == 0 and game.settings.equipment.pricing != Pricing.TILE_FOR_CARD
    is_full = any(carrying.cards_carried(game, game.player, role) >= game.settings.carry_limit for role in Role)
    if is_free and is_full and game.turn.has_bought:
        return -1.0  # or it could take and discard cards for ever
    gain = 0.0
    if card != NOTHING:
        gain = use_of(game, seat, card, values, weights)
    for other in range(len(game.settings.cards) if card == NOTHING else 0):
        share = game.settings.cards[other].count / len(game.settings.all_cards)
        gain += share * use_of(game, seat, other, values, weights)
    profit = resale_profit(game, seat, values, weights)
    if profit > 0.0:
        return gain + profit * values.reselling.room(game, game.players[seat])
    return gain - weights.thrift * cost_of_card(game, seat, card, values) - 0.01


def selling_back(game: Table, seat: int, card: int, track: Track, values: Valuation, weights: Weights) -> float:
    player, reselling = game.players[seat], values.reselling
    cards = player.hand.cards
    use = values.hand_worth(game, cards, weights) - worth_after(game, cards, card, NOTHING, values, weights)
    is_lower = player.tracks[track] + values.load[track] <= player.tracks[1 - track] + values.load[1 - track]
    worth = values.track_worth[track]
    return (reselling.refund - reselling.later) * worth - use - 0.02 + 0.01 * is_lower


def reselling(game: Table, seat: int, values: Valuation, weights: Weights) -> float:
    """What a turn in the village should gain by buying stock, or by selling it."""
    state = values.reselling
    selling = state.stock * (state.refund - state.later) * max(values.track_worth)
    return max(selling, resale_profit(game, seat, values, weights) * state.room(game, game.players[seat]))


def best_swap(game: Table, seat: int, partner: int, values: Valuation, weights: Weights) -> tuple[float, int, int]:
    """The gain, card given and card asked for, of the best swap that should also please the partner."""
    mine, theirs = game.players[seat].hand.cards, game.players[partner].hand.cards
    best, best_given, best_asked = 0.0, NOTHING, NOTHING
    my_worth, their_worth = values.hand_worth(game, mine, weights), values.hand_worth(game, theirs, weights)
    for asked in carrying.distinct(theirs):
        for given in carrying.distinct(mine):
            gain = worth_after(game, mine, given, asked, values, weights) - my_worth if given != asked else 0.0
            if gain > max(best, weights.trade_margin):
                their_gain = worth_after(game, theirs, asked, given, values, weights) - their_worth
                if their_gain > weights.trade_margin:
                    best, best_given, best_asked = gain, given, asked
    return best, best_given, best_asked


def accepting(game: Table, seat: int, values: Valuation, weights: Weights) -> float:
    given, asked, cards = game.offer.given, game.offer.asked, game.players[seat].hand.cards
    hand: list[int] = up_to(MOST_CARDS + 8)
    hand.extend(cards)
    hand.extend(given.cards)
    for card in asked.cards:
        hand.remove(card)
    gain = values.hand_worth(game, hand, weights) - values.hand_worth(game, cards, weights)
    for sign, tiles in ((1, given.tiles), (-1, asked.tiles)):
        for tile in tiles:
            role = Role.HUNTER if game.settings.tile_kinds[tile].is_animal else Role.GATHERER
            gain += sign * values.value_of(game, tile) * values.track_worth[role]
    for plant in asked.plants:
        gain -= 2 * values.prices[plant] * values.track_worth[Track.GATHER]
    return gain - weights.trade_margin
