"""A rule of thumb for Outbid: weigh a bid's chance of the point against the coins that it burns."""

from typing import ClassVar

from playbench.kit import Dice, Move, Settings, Strategy, setting

from ..rules.game import Bid, Outbid


class Weights(Settings):
    coin: float = setting(0.3, "Points that a coin is worth while rivals can outlast this bot.", 0.0, 2.0)
    spare_coin: float = setting(0.6, "Points that a coin is worth when it would outlast them.", 0.0, 2.0)
    rival_boldness: float = setting(0.45, "The chance that a rival raises by each further coin.", 0.0, 0.95)
    whim: float = setting(0.3, "How far the worth of a coin varies by chance, to be hard to read.", 0.0, 1.0)


PERSONAS = {"miser": Weights(coin=1.0, spare_coin=1.0, whim=0.0), "bully": Weights(coin=0.08, spare_coin=0.15)}


class OutbidStrategy(Strategy[Outbid, Weights]):
    doubt: ClassVar[float] = 0.4
    decisive_lead: ClassVar[float] = 1.0

    mood: float

    def prepare(self, game: Outbid, seat: int, dice: Dice) -> None:
        self.mood = self.mood_at(dice.fraction())

    def mood_at(self, luck: float) -> float:
        return 1.0 + self.weights.whim * (4.0 * luck - 2.0)

    def rate(self, game: Outbid, seat: int, move: Move) -> float:
        match move:
            case Bid(amount):
                return self.expected_point(game, seat, amount) - self.cost(game, seat, amount)
        return 0.0

    def expected_point(self, game: Outbid, seat: int, amount: int) -> float:
        beats_all = matches_all = 1.0
        for rival, player in enumerate(game.players):
            if rival != seat:
                beats_all *= self.chance_of_at_most(game, player.purse_at_most, amount - 1)
                matches_all *= self.chance_of_at_most(game, player.purse_at_most, amount)
        return (beats_all + matches_all) / 2.0 if amount else 0.0

    def chance_of_at_most(self, game: Outbid, purse: int, amount: int) -> float:
        if amount >= purse:
            return 1.0
        goes_higher = 1.0
        for _ in range(game.settings.min_bid, min(amount + 1, game.settings.min_bid + 20)):
            goes_higher *= self.weights.rival_boldness
        return 1.0 - goes_higher

    def cost(self, game: Outbid, seat: int, amount: int) -> float:
        caution = self.caution(self.mood, self.richest_rival(game, seat) > 0)
        return caution * self.worth(game, seat, amount) / max(1, game.settings.min_bid)

    def caution(self, mood: float, is_opposed: bool) -> float:
        # Unopposed, any bid wins, so no mood may make coins look free.
        return max(0.05, mood) if is_opposed else 0.5

    def worth(self, game: Outbid, seat: int, amount: int) -> float:
        spare = min(amount, max(0, game.players[seat].purse - self.richest_rival(game, seat)))
        return spare * self.weights.spare_coin + (amount - spare) * self.weights.coin

    def richest_rival(self, game: Outbid, seat: int) -> int:
        return max(player.purse_at_most for rival, player in enumerate(game.players) if rival != seat)
