"""The heuristic: each move is rated by what the rest of the turn should add to the final score."""

from typing import ClassVar, Final

from playbench.kit import NOTHING, Dice, Move, Strategy, filled, up_to

from ..rules import board, market, movement, moves, taking
from ..rules.mechanics import SecondTile, SellBack
from ..rules.state import Phase, Table
from ..rules.tables import MOST_SPACES, MOST_TILE_KINDS, STEP, Role, Track
from . import cards
from .forecast import likely_score
from .valuation import Valuation, can_take, death_chance, kill_chance, proceeds, usable_weapons
from .weights import Weights

POINTLESS: Final = -20.0


class HuntStrategy(Strategy[Table, Weights]):
    horizon: ClassVar[int] = 3
    doubt: ClassVar[float] = 0.8
    decisive_lead: ClassVar[float] = 6.0

    values: Valuation
    hunch: float
    # The rest is about the character that is being planned for.
    role: Role
    looks: int
    weapons: int
    point_worth: float
    """What a point's worth of tile adds to the score: nothing, if there is no turn left to sell it."""
    tile_worth: list[float] = filled(MOST_TILE_KINDS, 0.0)
    unknown_worth: float
    shopping: float
    reselling: float
    half_steps: int
    """Of a whole turn."""
    costs: list[int] = up_to(MOST_SPACES)

    def evaluate(self, game: Table, seat: int) -> float:
        return likely_score(game, seat, self.values, self.weights)

    def prepare(self, game: Table, seat: int, dice: Dice) -> None:
        self.values.survey(game, seat, self.weights)
        if game.phase == Phase.OPENING:
            self.hunch = self.weights.hunch * (2.0 * dice.fraction() - 1.0)
        if game.phase in (Phase.CHOOSING, Phase.ROAMING):
            self.values.count_unseen(game, seat)
        if game.phase == Phase.ROAMING:
            self.plan_for(game, seat, game.turn.role, game.turn.looks)
        elif game.phase == Phase.LOOKING:
            self.take_up(game, seat, game.turn.role, game.turn.looks + 1)

    def rate(self, game: Table, seat: int, move: Move) -> float:
        match move:
            case moves.Go(space):
                return self.arriving(game, seat, space, game.turn.costs[space])
            case moves.Choose(role):
                return self.best_turn(game, seat, role)
            case moves.Explore() | moves.TurnUp():
                return self.looking(game, seat, game.here) + self.standing(game, seat, game.here)
            case moves.ShootAt(space):
                return self.shooting(game, seat, space) + self.standing(game, seat, game.here)
            case moves.EndTurn():
                return self.standing(game, seat, game.here)
            case moves.SellAnimals():
                return self.selling(game, seat)
            case moves.SellPlant(tile):
                return self.selling_plant(game, seat, tile)
            case moves.Buy(card):
                return cards.buying(game, seat, card, self.values, self.weights)
            case moves.BuyBlind():
                return cards.buying(game, seat, NOTHING, self.values, self.weights)
            case moves.SellCard(card, track):
                gain = cards.selling_back(game, seat, card, track, self.values, self.weights)
                return gain + self.reselling * (gain > 0.0)
            case moves.SellAnimalsAs(good):
                return self.selling_all(game, seat, good)
            case moves.SellKind(plant):
                return self.selling_all(game, seat, plant)
        return self.rate_step(game, seat, move) if game.phase != Phase.LOOKING else self.rate_find(game, seat, move)

    def rate_find(self, game: Table, seat: int, move: Move) -> float:
        where = game.turn.target
        found = game.players[seat].memory[where]
        # Taking a tile gives up the second look, and leaving it does not.
        may_look_on = game.turn.looks > 0 and game.turn.half_steps > 0 and len(game.stack) > 0 and game.turn.may_explore
        looking_on = self.point_worth * 1.5 * self.weights.second_look if may_look_on else 0.0
        match move:
            case moves.Attack(weapon):
                worth = self.attacking(game, seat, weapon, found, game.spaces[where].wounds, where != game.here)
                return worth + 0.7 * (self.claiming(game, seat, where) + looking_on)
            case moves.Collect() if game.settings.tile_kinds[found].poisonous:
                return -1.0  # it would take up a container, on the off chance of setting a trap
            case moves.Collect():
                return self.values.value_of(game, found) * self.point_worth + self.claiming(game, seat, where)
            case moves.Swap(tile):
                gain = self.values.value_of(game, found) - self.values.value_of(game, tile)
                if game.settings.gathering.swap_is_taking:
                    return gain * self.point_worth + self.claiming(game, seat, where) - 0.1
                return gain * self.point_worth + looking_on - 0.1
        return looking_on

    def rate_step(self, game: Table, seat: int, move: Move) -> float:
        values, weights, player = self.values, self.weights, game.players[seat]
        match move:
            case moves.DriveOff(space):
                return self.claiming(game, seat, space) + 0.2 * (game.spaces[space].claim == seat)
            case moves.Predict(track):
                return 0.0 if track == Track.HUNT else self.gathering_edge(game)
            case moves.Keep(card):
                return cards.keeping(game, seat, card, values, weights)
            case moves.Pay(from_hunt):
                return from_hunt * (values.track_worth[Track.GATHER] - values.track_worth[Track.HUNT])
            case moves.PayWith(tile):
                return -values.value_of(game, tile)
            case moves.HandOver(card):
                return -POINTLESS if cards.use_of(game, seat, card, values, weights) >= 0.0 else POINTLESS
            case moves.Discard(card) if card in player.parcels:
                return values.hand_worth(game, player.hand.cards, weights) - 0.1
            case moves.Discard(card):
                return cards.worth_after(game, player.hand.cards, card, NOTHING, values, weights)
            case moves.Trade(partner):
                if game.turn.looks == movement.looks_for(game, player, game.turn.role) and values.turns > 2.0:
                    gain, _, _ = cards.best_swap(game, seat, partner, values, weights)
                    return -POINTLESS if gain > 0.0 else POINTLESS  # it uses none of the turn, so it goes first
            case moves.OfferCard(card) if len(game.offer.given.cards) == 0:
                gain, given, _ = cards.best_swap(game, seat, game.offer.partner, values, weights)
                return 10.0 + gain if card == given else POINTLESS
            case moves.AskForCard(card) if len(game.offer.asked.cards) == 0:
                gain, _, asked = cards.best_swap(game, seat, game.offer.partner, values, weights)
                return 5.0 + gain if card == asked else POINTLESS
            case moves.Propose():
                return 5.0 if game.offer.asked.size() > 0 else POINTLESS
            case moves.Accept():
                return cards.accepting(game, seat, values, weights)
            case moves.Withdraw() | moves.Decline():
                return 0.0
        return POINTLESS

    def gathering_edge(self, game: Table) -> float:
        """Above zero if plants look likelier than animals to give the highest marker."""
        plants = animals = 0.0
        for tile, kind in enumerate(game.settings.tile_kinds):
            if kind.is_animal:
                hit = game.settings.chance_of_rolling(kind.to_hit - 1)
                animals += kind.count * self.values.value_of(game, tile) * (hit + 1.0) / 2.0
            else:
                plants += kind.count * self.values.value_of(game, tile) * 0.75
        return game.settings.ending.prediction_bonus * ((plants - animals) / (plants + animals + 1.0) + self.hunch)

    def take_up(self, game: Table, seat: int, role: Role, looks: int) -> None:
        values, player = self.values, game.players[seat]
        self.role = role
        self.looks = looks
        self.weapons = usable_weapons(game, player.hand) if role == Role.HUNTER else 0
        trips_needed = 1 + (values.load[1 - role] > 0.0)
        can_sell = max(0.0, min(1.0, (values.turns - trips_needed + 1.0) * 0.9))
        self.point_worth = values.track_worth[role] * can_sell

    def plan_for(self, game: Table, seat: int, role: Role, looks: int) -> None:
        self.take_up(game, seat, role, looks)
        total, fruitless = 0.0, 0
        for tile in range(len(game.settings.tile_kinds) if looks > 0 else 0):
            self.tile_worth[tile] = self.finding(game, seat, tile)
            total += self.values.unseen[tile] * self.tile_worth[tile]
            fruitless += self.values.unseen[tile] * (self.tile_worth[tile] <= 0.0)
        unseen = max(1, self.values.unseen_total)
        self.unknown_worth = total / unseen
        if looks > 1:
            self.unknown_worth *= 1.0 + self.weights.second_look * fruitless / unseen
        self.shopping = self.selling(game, seat)
        self.half_steps = movement.half_steps_for(game, game.players[seat], role)
        self.reselling = 0.0
        if game.settings.equipment.sell_back != SellBack.NEVER:
            self.reselling = max(0.0, cards.reselling(game, seat, self.values, self.weights))

    def finding(self, game: Table, seat: int, tile: int) -> float:
        kind, best = game.settings.tile_kinds[tile], 0.0
        if self.role == Role.GATHERER:
            if kind.poisonous or (kind.attacks_gatherers and game.settings.danger.gatherers_die):
                loss = self.values.load[Role.GATHERER] * self.values.track_worth[Track.GATHER]
                return (
                    -death_chance(game, self.values.character(game, Role.GATHERER))
                    * self.weights.caution
                    * (loss + 0.2)
                )
            if not kind.is_animal and can_take(game, game.players[seat], tile):
                return self.values.value_of(game, tile) * self.point_worth + 0.01
        elif kind.is_animal and kind.count > 0:
            for weapon in range(len(game.settings.weapons)):
                if self.weapons >> weapon & 1:
                    best = max(best, self.attacking(game, seat, weapon, tile, 0, False))
        return best

    def attacking(self, game: Table, seat: int, weapon: int, animal: int, wounds: int, is_ranged: bool) -> float:
        needs, weights, values = game.settings.weapon_cards[weapon], self.weights, self.values
        hunter = values.character(game, Role.HUNTER)
        chance = kill_chance(game, hunter, weapon, animal, wounds, self.looks > 1)
        worth = chance * (values.value_of(game, animal) * self.point_worth + 0.01)
        card_worth = min(2.5, 0.3 * values.turns) if needs.card != NOTHING else 0.0
        if needs.card != NOTHING and game.settings.cards[needs.card].uses > 0:
            card_worth *= 0.4
            worth -= 0.5 * card_worth / game.settings.cards[needs.card].uses
        if game.settings.tile_kinds[animal].deadly and not is_ranged:
            load = values.load[Role.HUNTER] * values.track_worth[Track.HUNT]
            loss = weights.caution * (card_worth + (0.0 if game.settings.danger.hunter_keeps_animals else load))
            risk = 1.0 if game.settings.danger.any_miss_kills else death_chance(game, hunter)
            worth -= (1.0 - chance) * risk * (loss + weights.caution_when_laden * load)
        return worth

    def claiming(self, game: Table, seat: int, where: int) -> float:
        if game.spaces[where].claim == seat:
            return 0.0
        joined = sum(game.spaces[beside].claim == seat for beside in game.settings.grid.neighbours[where])
        return self.weights.territory * game.settings.ending.territory_bonus * (0.3 + 0.7 * joined)

    def looking(self, game: Table, seat: int, where: int) -> float:
        space, remembered = game.spaces[where], game.players[seat].memory[where]
        is_planning = game.phase == Phase.CHOOSING
        may_explore = (is_planning or game.turn.may_explore) and board.can_explore(game, where)
        if self.looks == 0 or (space.tile == NOTHING and not may_explore):
            return POINTLESS
        if remembered != NOTHING:
            worth = self.tile_worth[remembered]
            if not is_planning and game.turn.taken and not taking.is_stealable(game, where, remembered):
                return -1.0
            if worth <= 0.0:
                return worth - 1.0
            if space.wounds > 0:
                worth *= 2.0
            elif self.could_be_one_of_two(game, remembered):
                worth *= 1.3
            return worth + 0.8 * self.claiming(game, seat, where)
        if space.tile == NOTHING:
            return self.unknown_worth + 0.5 * self.claiming(game, seat, where)
        # What one character left lying, the other usually wants.
        promise = 0.3 if space.left_by == self.role else 1.0
        return promise * (abs(self.unknown_worth) + 0.5 * self.claiming(game, seat, where)) - 0.01

    def could_be_one_of_two(self, game: Table, tile: int) -> bool:
        rule, kind = game.settings.taking.second_tile, game.settings.tile_kinds[tile]
        is_allowed = kind.small and rule == SecondTile.POACHING if kind.is_animal else rule != SecondTile.NEVER
        return is_allowed and self.looks > 1

    def shooting(self, game: Table, seat: int, where: int) -> float:
        animal, best = game.players[seat].memory[where], -1.0
        if animal != NOTHING and game.settings.tile_kinds[animal].is_animal:
            for weapon, row in enumerate(game.settings.weapons):
                if self.weapons >> weapon & 1 and row.range >= game.distance(game.here, where):
                    worth = self.attacking(game, seat, weapon, animal, game.spaces[where].wounds, True)
                    best = max(best, worth + 0.8 * self.claiming(game, seat, where))
        return best

    def standing(self, game: Table, seat: int, where: int) -> float:
        """The cost of ending the turn here, which is steep if the village is then out of reach."""
        distance = game.distance(game.settings.village, where)
        is_stranded = STEP * distance > self.half_steps and self.values.turns > 0.0
        return -self.weights.home * (distance + 6 * is_stranded) * min(1.0, self.values.turns)

    def arriving(self, game: Table, seat: int, where: int, cost: int) -> float:
        if where == game.settings.village:
            return max(0.0, self.shopping) + self.reselling - 0.02
        worth = max(-0.02, self.looking(game, seat, where) - self.weights.step * (cost / STEP))
        return worth + self.standing(game, seat, where)

    def best_turn(self, game: Table, seat: int, role: Role) -> float:
        start = game.players[seat].pawns[role]
        self.plan_for(game, seat, role, movement.looks_for(game, game.players[seat], role))
        movement.find_costs(game, seat, start, self.half_steps, self.costs)
        best = POINTLESS
        for where, cost in enumerate(self.costs):
            if cost != movement.OUT_OF_REACH:
                best = max(best, self.arriving(game, seat, where, cost))
        if self.costs[game.settings.village] == movement.OUT_OF_REACH:
            best = max(best, 0.5 * self.shopping * min(1.0, self.values.turns))
        return best - self.standing(game, seat, start)

    def patience(self, game: Table, seat: int) -> float:
        """From 0 to 1, the chance that a sale put off now can still be made later."""
        trips_needed = (self.values.load[0] > 0.0) + (self.values.load[1] > 0.0)
        return max(0.0, min(1.0, (self.values.turns - trips_needed + 0.5) * 0.6)) if self.values.turns else 0.0

    def selling(self, game: Table, seat: int) -> float:
        """What selling everything now gains over keeping it for a better day."""
        values, weights, role = self.values, self.weights, self.role
        if values.load[role] == 0.0:
            return POINTLESS
        later = values.load[role] * self.patience(game, seat)
        if role == Role.HUNTER:
            rival_load = max(
                values.value_of_all(game, rival.animals) for other, rival in enumerate(game.players) if other != seat
            )
            later *= 1.0 + weights.rival_watch * (0.3 - min(1.0, rival_load / 10.0))
        else:
            later *= 0.7  # sold one by one, plants drive their own price down
        gain = (proceeds(game, game.players[seat], role) - later) * values.track_worth[role]
        return gain + weights.trip

    def selling_all(self, game: Table, seat: int, good: int) -> float:
        player = game.players[seat]
        units = market.units_in(game, player.animals if self.role == Role.HUNTER else player.plants, good)
        first_the_best = 0.01 * units * game.market.price_of(good) if units else 0.01
        return first_the_best + (max(0.0, self.shopping) if game.turn.has_shopped else self.shopping - 0.2)

    def selling_plant(self, game: Table, seat: int, tile: int) -> float:
        kind = game.settings.tile_kinds[tile]
        if kind.poisonous:
            return 0.5 if game.turn.has_shopped else -0.1
        first_the_best = 0.01 * kind.units + 0.03 * game.market.price_of(kind.plant)
        return first_the_best + (max(0.0, self.shopping) if game.turn.has_shopped else self.shopping - 0.2)
