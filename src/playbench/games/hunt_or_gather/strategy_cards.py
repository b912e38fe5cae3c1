"""Rating the moves that keep, buy, discard and trade cards."""

from playbench.games.hunt_or_gather import carrying
from playbench.games.hunt_or_gather.state import LARGEST_HAND, Table
from playbench.games.hunt_or_gather.strategy_outlook import Outlook
from playbench.games.hunt_or_gather.strategy_weights import Weights
from playbench.games.hunt_or_gather.tables import Role, Track
from playbench.kit import NOTHING, up_to


def worth_after(game: Table, cards: list[int], lost: int, gained: int, outlook: Outlook, weights: Weights) -> float:
    hand: list[int] = up_to(LARGEST_HAND + 2)
    hand.extend(cards)
    if lost != NOTHING:
        hand.remove(lost)
    if gained != NOTHING:
        hand.append(gained)
    return outlook.hand_worth(game, hand, weights)


def keeping(game: Table, seat: int, card: int, outlook: Outlook, weights: Weights) -> float:
    """The worth of the card with the best of the others, since a bow wants its arrows."""
    player = game.players[seat]
    hand: list[int] = up_to(LARGEST_HAND)
    hand.extend(player.hand.cards)
    hand.extend(player.opening_cards)
    hand.append(card)
    best = outlook.hand_worth(game, hand, weights)
    if len(player.opening_cards) + 1 < game.settings.equipment.kept:
        for other in player.drawn:
            if other != card or player.drawn.count(card) > 1:
                best = max(best, worth_after(game, hand, NOTHING, other, outlook, weights))
    return best


def buying(game: Table, seat: int, card: int, outlook: Outlook, weights: Weights) -> float:
    player, price = game.players[seat], game.settings.equipment.price
    cards = player.hand.cards
    gain = worth_after(game, cards, NOTHING, card, outlook, weights) - outlook.hand_worth(game, cards, weights)
    if carrying.cards_carried(game, player, game.settings.cards[card].carrier) >= game.settings.equipment.carry:
        gain *= 0.7  # something else will have to go
    cheaper = Track.HUNT if outlook.track_worth[Track.HUNT] < outlook.track_worth[Track.GATHER] else Track.GATHER
    from_cheaper = min(price, player.tracks[cheaper])
    cost = from_cheaper * outlook.track_worth[cheaper] + (price - from_cheaper) * outlook.track_worth[1 - cheaper]
    return gain - weights.thrift * cost - 0.01


def best_swap(game: Table, seat: int, partner: int, outlook: Outlook, weights: Weights) -> tuple[float, int, int]:
    """The gain, card given and card asked for, of the best swap that should also please the partner."""
    mine, theirs = game.players[seat].hand.cards, game.players[partner].hand.cards
    best, best_given, best_asked = 0.0, NOTHING, NOTHING
    my_worth, their_worth = outlook.hand_worth(game, mine, weights), outlook.hand_worth(game, theirs, weights)
    for asked in carrying.distinct(theirs):
        for given in carrying.distinct(mine):
            gain = worth_after(game, mine, given, asked, outlook, weights) - my_worth if given != asked else 0.0
            if gain > max(best, weights.trade_margin):
                their_gain = worth_after(game, theirs, asked, given, outlook, weights) - their_worth
                if their_gain > weights.trade_margin:
                    best, best_given, best_asked = gain, given, asked
    return best, best_given, best_asked


def accepting(game: Table, seat: int, outlook: Outlook, weights: Weights) -> float:
    given, asked, cards = game.offer.given, game.offer.asked, game.players[seat].hand.cards
    hand: list[int] = up_to(LARGEST_HAND + 8)
    hand.extend(cards)
    hand.extend(given.cards)
    for card in asked.cards:
        hand.remove(card)
    gain = outlook.hand_worth(game, hand, weights) - outlook.hand_worth(game, cards, weights)
    for sign, tiles in ((1, given.tiles), (-1, asked.tiles)):
        for tile in tiles:
            role = Role.HUNTER if game.settings.tile_kinds[tile].is_animal else Role.GATHERER
            gain += sign * outlook.value_of(game, tile) * outlook.track_worth[role]
    for plant in asked.plants:
        gain -= 2 * outlook.prices[plant] * outlook.track_worth[Track.GATHER]
    return gain - weights.trade_margin
