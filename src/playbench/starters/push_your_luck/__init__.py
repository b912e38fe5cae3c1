"""Gold Pan: dice and push-your-luck. Roll for gold until you dare no more, and spend it on claims and gear."""

from playbench.kit import *


class Card(Row):
    type: str = ""
    count: int = setting(4, "Copies in the deck.", 0, 20)
    cost: int = setting(..., "Its price in gold.", 0, 40)
    points: int = setting(0, "Points at the end.", 0, 40)
    effect: Words = ""
    text: str = ""
    image: str = ""


class Rules(Settings):
    dice: int = setting(5, "Dice at the start of a turn.", 1, 10)
    strike: int = setting(5, "The lowest face that is a find.", 2, 6)
    shop: int = setting(4, "Cards for sale.", 1, 8)
    head_start: int = setting(1, "Gold for each seat before yours.", 0, 9)
    rounds: int = setting(10, "Rounds in a game.", 2, 30)
    goal: int = setting(0, "Points that make this the last round, or 0 for none.", 0, 200)


class Purse(Resources):
    gold: int


class Miner(Player):
    purse: Purse
    camp: Pile[Card]


class GoldPan(BoardGame[Rules]):
    players: list[Miner]
    deck: Deck[Card] = zone(copies="count")
    shop: Pile[Card] = zone(dealt="shop")
    pan: DicePool = dice_pool("dice")
    at_risk: Public[int]
    safe: Public[int]

    def setup(self) -> None:
        for miner in self.players:
            miner.purse.gain(gold=miner.seat * self.settings.head_start)

    def start_turn(self, me: Miner) -> None:
        self.at_risk = self.safe = 0
        self.pan.reset()
        for card in me.camp:
            self.carry_out(card, me)

    @word("gain {n} gold")
    def earn(self, me: Miner, n: int) -> None:
        me.purse.gain(gold=n)

    @word("roll {n} more dice")
    def add_dice(self, me: Miner, n: int) -> None:
        self.pan.reset(min(12, len(self.pan) + n))

    @word("keep {n} gold if you bust")
    def insure(self, me: Miner, n: int) -> None:
        self.safe += n

    @move("roll", ends_turn=False)
    def roll(self, me: Miner) -> None:
        if len(self.pan.kept) == len(self.pan):
            self.pan.reset(len(self.pan))
        self.pan.roll()
        finds = [face for face in self.pan.faces if face >= self.settings.strike]
        self.pan.keep(finds)
        self.at_risk += len(finds) * self.pan.rolls
        if not finds:
            self.announce(f"{me} busts.")
            self.go_to_town(me, min(self.at_risk, self.safe))

    @move("stop")
    def stop(self, me: Miner) -> None:
        require(self.at_risk > 0)
        self.go_to_town(me, self.at_risk)

    def go_to_town(self, me: Miner, gold: int) -> None:
        me.purse.gain(gold=gold)
        self.at_risk = 0
        if any(card.cost <= me.purse.gold for card in self.shop):
            self.ask(me, self.buy)
        self.end_turn()

    @answer("buy {card}", optional=True)
    def buy(self, me: Miner, card: Card) -> None:
        require(card in self.shop)
        me.purse.pay(gold=card.cost)
        self.shop.move(card, me.camp)
        self.deck.top_up(self.shop, self.settings.shop)

    def finish_turn(self, me: Miner) -> None:
        if self.round == self.settings.rounds or 0 < self.settings.goal <= self.score(me):
            self.make_last_round()

    def score(self, me: Miner) -> int:
        return me.purse.gold // 2 + sum(card.points + self.points_of(card, me) for card in me.camp)

    def tiebreak(self, me: Miner) -> int:
        return me.purse.gold


design = Design(
    name="gold-pan",
    title="Gold Pan",
    pitch="Each roll pays more, and one bad roll loses it all.",
    rules=GoldPan,
    players=(2, 5),
)
