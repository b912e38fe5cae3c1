"""What one seat makes of the table: how long is left, and what goods, tiles and cards are worth to it.

It reads only what that seat may see, because search also runs it on imagined games with nothing hidden.
"""

from math import sqrt
from typing import Final

from playbench.kit import NOTHING, Record, filled, up_to

from ..rules import carrying, ending, hunting, market
from ..rules.mechanics import AnimalGoods
from ..rules.state import Hand, Player, Table
from ..rules.tables import HIDE, MEAT, MOST_GOODS, MOST_TILE_KINDS, Character, Role, Track
from .reselling import Reselling
from .weights import Weights

DRAWS_PER_TURN: Final = 0.85
_MOST_REMEMBERED: Final = 64


def turns_ahead(game: Table, seat: int) -> float:
    """How many turns the seat will begin after the present one."""
    if game.turns_to_go == NOTHING:
        return max(0, len(game.stack) - 1) / (DRAWS_PER_TURN * game.seat_count) + 1.0
    wait = (seat - game.active - 1) % game.seat_count + 1
    return float(max(0, (game.turns_to_go - wait + game.seat_count - 1) // game.seat_count))


class Valuation(Record):
    seat: int
    turns: float
    track_worth: list[float] = filled(2, 0.0)
    """What a point on each track adds to the final score."""
    prices: list[float] = filled(MOST_GOODS, 0.0)
    """What each good should fetch by the time it is sold."""
    load: list[float] = filled(2, 0.0)
    """What each character's tiles should fetch."""
    unseen: list[int] = filled(MOST_TILE_KINDS, 0)
    unseen_total: int
    reselling: Reselling
    arsenals: list[int] = up_to(_MOST_REMEMBERED)
    arsenal_worths: list[float] = up_to(_MOST_REMEMBERED)
    """Those that have been valued since the survey."""

    def survey(self, game: Table, seat: int, weights: Weights) -> None:
        player, fair = game.players[seat], weights.fair_price * len(game.market.order)
        self.seat, self.turns = seat, turns_ahead(game, seat)
        self.arsenals.clear()
        self.arsenal_worths.clear()
        for position, good in enumerate(game.market.order):
            self.prices[good] = fair + weights.market_trust * (position + 1 - fair)
        self.load[Role.HUNTER] = self.value_of_all(game, player.animals)
        self.load[Role.GATHERER] = self.value_of_all(game, player.plants)
        gap = self.load[Role.GATHERER] - self.load[Role.HUNTER] + player.tracks[1] - player.tracks[0]
        self.reselling.survey(game, player, self.turns, weights)
        either_way = self.reselling.stock * self.reselling.later  # cards sell back onto whichever track needs it
        gap -= 0.95 * max(-either_way, min(either_way, gap))
        slack = 2.0 + weights.balance * self.turns
        lean = 0.49 * gap / sqrt(gap * gap + slack * slack)
        self.track_worth[Track.HUNT] = (0.5 + lean) * weights.hunting
        self.track_worth[Track.GATHER] = 0.5 - lean
        predicted = player.prediction if player.opening_prediction == NOTHING else player.opening_prediction
        self.track_worth[predicted] += weights.prediction * game.settings.ending.prediction_bonus
        self.mind_the_markers(game, player, predicted, weights)

    def mind_the_markers(self, game: Table, player: Player, predicted: int, weights: Weights) -> None:
        """In some versions a marker that is at or near the top scores for itself."""
        bonuses, near = game.settings.ending, 3.0 + self.turns
        if bonuses.predicted_marker and player.tracks[predicted] + near >= ending.highest_marker(game, predicted):
            self.track_worth[predicted] += 10.0 * weights.prediction
        if bonuses.highest_marker_bonus:
            higher = Track.HUNT if player.tracks[Track.HUNT] > player.tracks[Track.GATHER] else Track.GATHER
            highest = max(max(other.tracks) for other in game.players)
            if player.tracks[higher] + self.load[higher] + near >= highest:
                self.track_worth[higher] += 0.5 * weights.prediction * bonuses.highest_marker_bonus

    def count_unseen(self, game: Table, seat: int) -> None:
        kinds = game.settings.tile_kinds
        for tile, kind in enumerate(kinds):
            self.unseen[tile] = kind.count
        for pile in (game.spent_tiles, game.players[seat].plants, game.players[seat].memory):
            for tile in pile:
                if tile != NOTHING:
                    self.unseen[tile] -= 1
        for player in game.players:
            for tile in player.animals:
                self.unseen[tile] -= 1
        self.unseen_total = 0
        for tile in range(len(kinds)):
            self.unseen[tile] = max(0, self.unseen[tile])  # a stale memory can count a tile twice
            self.unseen_total += self.unseen[tile]

    def character(self, game: Table, role: Role) -> Character:
        return game.character(game.players[self.seat], role)

    def value_of(self, game: Table, tile: int) -> float:
        kind = game.settings.tile_kinds[tile]
        haggling = self.character(game, Role.HUNTER if kind.is_animal else Role.GATHERER).haggling
        if kind.is_animal and game.settings.selling.animals_as == AnimalGoods.MEAT_OR_HIDE:
            return max(kind.meat * self.prices[MEAT], kind.hide * self.prices[HIDE]) + haggling
        if kind.is_animal:
            return kind.meat * self.prices[MEAT] + kind.hide * self.prices[HIDE] + haggling
        return kind.units * self.prices[kind.plant] + haggling * (not kind.poisonous)

    def value_of_all(self, game: Table, tiles: list[int]) -> float:
        total = 0.0
        for tile in tiles:
            total += self.value_of(game, tile)
        return total

    def arsenal_worth(self, game: Table, held: int, weights: Weights) -> float:
        """What a set of cards, one bit for each kind, should add to the score in the turns that are left."""
        settings, per_encounter, animals = game.settings, 0.0, 0
        hunter = self.character(game, Role.HUNTER)
        may_follow = hunter.looks >= 0
        best: list[float] = filled(MOST_TILE_KINDS, 0.0)
        for weapon, needs in enumerate(settings.weapon_cards):
            has_launcher = needs.launcher == NOTHING or held >> needs.launcher & 1 == 1
            supply = _supply(game, held, needs.card, needs.launcher) if has_launcher else 0.0
            if supply > 0.0:
                for animal in range(len(settings.animals)):
                    best[animal] = max(best[animal], supply * kill_chance(game, hunter, weapon, animal, 0, may_follow))
        for animal, kind in enumerate(settings.animals):
            per_encounter += kind.count * best[animal] * self.value_of(game, animal)
            animals += kind.count
        encounters = weights.equipment * max(0.0, self.turns - 2.0)
        return per_encounter / max(1, animals) * encounters * self.track_worth[Track.HUNT]

    def hand_worth(self, game: Table, cards: list[int], weights: Weights) -> float:
        held, worth, pouches = 0, 0.0, 0
        for card in cards:
            kind = game.settings.cards[card]
            if kind.holds_plants:
                pouches += 1
                if carrying.kinds_in_arms(game, game.players[self.seat]) + pouches <= len(game.settings.plants):
                    worth += weights.pouch * min(1.0, max(0.0, self.turns - 2.0) / 6.0) / pouches
            elif kind.steps:
                worth += 0.08 * kind.steps * self.turns / (1 + 2 * (held >> card & 1))
            elif held >> card & 1 and kind.uses > 0:
                worth += 0.02 * self.turns  # a spare
            held |= 1 << card
        if held in self.arsenals:
            return worth + self.arsenal_worths[self.arsenals.index(held)]
        of_arsenal = self.arsenal_worth(game, held, weights)
        if len(self.arsenals) < _MOST_REMEMBERED:
            self.arsenals.append(held)
            self.arsenal_worths.append(of_arsenal)
        return worth + of_arsenal


def _supply(game: Table, held: int, card: int, launcher: int) -> float:
    """Roughly the share of the game for which the ammunition lasts."""
    if card == NOTHING:
        return 1.0
    shots = game.settings.cards[launcher].own_shots if launcher != NOTHING else 0
    if held >> card & 1:
        if game.settings.cards[card].uses == 0:
            return 1.0
        shots += game.settings.cards[card].uses
    return shots / (shots + 1.5)


def kill_chance(game: Table, hunter: Character, weapon: int, animal: int, wounds: int, may_follow: bool) -> float:
    row, kind = game.settings.weapons[weapon], game.settings.tile_kinds[animal]
    hit, damage = game.settings.chance_of_rolling(kind.to_hit - row.bonus - hunter.aim), hunter.damage_with(row)
    follow = 0.0
    if may_follow:
        follow = 0.6 * (1.0 - death_chance(game, hunter)) if kind.deadly else 0.6
    if damage + wounds >= kind.life:
        is_last_try = kind.deadly and game.settings.danger.any_miss_kills and row.range == 0
        return hit if is_last_try else hit + (1.0 - hit) * follow * hit
    return hit * follow * hit if 2 * damage + wounds >= kind.life else 0.0


def death_chance(game: Table, character: Character) -> float:
    return 1.0 - game.settings.chance_of_rolling(game.settings.danger.survive_on - character.guard)


def usable_weapons(game: Table, hand: Hand) -> int:
    return sum(1 << weapon for weapon in range(len(game.settings.weapons)) if hunting.can_wield(game, hand, weapon))


def proceeds(game: Table, player: Player, role: int) -> float:
    """About what selling all of a character's tiles would earn now."""
    haggled = game.character(player, role).haggling * len(player.animals if role == Role.HUNTER else player.plants)
    return _market_pays(game, player, role) + haggled


def _market_pays(game: Table, player: Player, role: int) -> float:
    kinds, earned = game.settings.tile_kinds, 0
    if role == Role.HUNTER:
        meat, hide = game.market.price_of(MEAT), game.market.price_of(HIDE)
        if game.settings.selling.animals_as == AnimalGoods.MEAT_OR_HIDE:
            return sum(max(kinds[animal].meat * meat, kinds[animal].hide * hide) for animal in player.animals)
        return sum(kinds[animal].meat * meat + kinds[animal].hide * hide for animal in player.animals)
    if game.settings.selling.whole_kinds:
        return sum(market.units_in(game, player.plants, good) * (at + 1) for at, good in enumerate(game.market.order))
    for position, tile in enumerate(player.plants):
        if kinds[tile].poisonous:
            continue
        plant = kinds[tile].plant
        sold_before = sum(
            kinds[other].units
            for at, other in enumerate(player.plants)
            if kinds[other].plant == plant and (other > tile or (other == tile and at < position))
        )
        earned += kinds[tile].units * max(1, game.market.price_of(plant) - sold_before)
    return earned


def can_take(game: Table, player: Player, tile: int) -> bool:
    return carrying.has_room_for(player, game.settings.tile_kinds[tile].plant)
