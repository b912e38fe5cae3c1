"""A draft: all pick at once, face down, and pass the rest on. Two may want the one prize."""

from playbench.kit import *


class Dish(Row):
    count: int
    points: int


class Rules(Settings):
    dishes: tuple[Dish, ...] = tuple(Dish(name=f"Dish {n}", count=6, points=n) for n in range(1, 7))


class Diner(Player):
    hand: Hand[Dish]
    plate: Hand[Dish]
    eaten: Pile[Dish]


class Draft(BoardGame[Rules]):
    players: list[Diner]
    deck: Deck[Dish] = zone(copies="count")
    prizes: list[Pile[Dish]] = several(2, zone(dealt=2))

    def deal(self):
        for diner in self.players:
            self.deck.deal(diner.hand, 4)

    @move("pick {dish}", sealed=True)
    def pick(self, me, dish: Dish):
        require(dish in me.hand)
        me.hand.move(dish, me.plate)

    def pass_hands(self):
        pass_on([diner.hand for diner in self.players])

    @move("claim from heap {heap}", sealed=True)
    def claim(self, me, heap: int):
        require(heap in range(2) and len(self.prizes[heap]) > 0)
        self.prizes[heap].deal(me.eaten)

    def eat(self):
        for diner in self.players:
            diner.plate.move_all(diner.eaten)
        self.over = self.round == 2

    phases = (deal, Phase(pick, then=pass_hands), Phase(claim, once=True), eat)

    def score(self, me):
        return sum(dish.points for dish in me.eaten)


design = Design(name="draft", title="Draft", rules=Draft, players=(2, 4), usual_players=3)
