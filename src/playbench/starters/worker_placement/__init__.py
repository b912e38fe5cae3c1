"""Mill Town: worker placement. Gather, build, and feed your workers at the end of every round."""

from playbench.kit import *


class Site(Row):
    room: int = setting(1, "Workers that fit.", 1, 20)
    wood: int = setting(0, "Wood gained.", 0, 9)
    stone: int = setting(0, "Stone gained.", 0, 9)
    food: int = setting(0, "Food gained.", 0, 9)
    effect: Words = ""
    text: str = ""
    image: str = ""


class Building(Row):
    count: int = setting(2, "Copies in the deck.", 0, 10)
    cost_wood: int = setting(0, "Wood to build it.", 0, 12)
    cost_stone: int = setting(0, "Stone to build it.", 0, 12)
    wood: int = setting(0, "Wood at each harvest.", 0, 5)
    stone: int = setting(0, "Stone at each harvest.", 0, 5)
    food: int = setting(0, "Food at each harvest.", 0, 5)
    workers: int = setting(0, "More workers.", 0, 2)
    points: int = setting(0, "Points at the end.", 0, 30)
    type: str = ""
    effect: Words = ""
    text: str = ""
    image: str = ""


class Rules(Settings):
    rounds: int = setting(6, "Rounds in a game.", 2, 12)
    workers: int = setting(2, "Workers at the start.", 1, 5)
    plans: int = setting(3, "Buildings on offer.", 1, 8)
    head_start: int = setting(1, "Food for each seat before yours.", 0, 9)
    hunger: int = setting(2, "Points lost for each unfed worker.", 0, 9)


class Goods(Resources):
    wood: int
    stone: int
    food: int = 2


class Miller(Player):
    goods: Goods
    town: Pile[Building]
    unfed: Public[int]


class MillTown(BoardGame[Rules]):
    players: list[Miller]
    sites: ActionSpaces[Site]
    deck: Deck[Building] = zone(copies="count")
    plans: Pile[Building] = zone(dealt="plans")
    next_starter: Public[Seat] = 1

    def setup(self) -> None:
        for miller in self.players:
            miller.goods.gain(food=miller.seat * self.settings.head_start)

    def workers(self, me: Miller) -> int:
        return self.settings.workers + sum(building.workers for building in me.town)

    @move("work at {site}")
    def work(self, me: Miller, site: Site) -> None:
        require(self.sites.placed_by(me) < self.workers(me) and site in self.sites.free())
        if self.has_word(site, self.offer_plans):
            require(any(me.goods.can_pay(plan) for plan in self.plans))
        self.sites.place(me, site)
        me.goods.gain(site)
        self.carry_out(site, me)

    @word("gain {n} {goods}")
    def gain(self, me: Miller, n: int, goods: str) -> None:
        me.goods[goods] += n

    @word("build {n}")
    def offer_plans(self, me: Miller, n: int) -> None:
        self.ask(me, self.build, times=n)

    @word("start the next round")
    def lead(self, me: Miller) -> None:
        self.next_starter = me.seat

    @answer("build {building}")
    def build(self, me: Miller, building: Building) -> None:
        require(building in self.plans)
        me.goods.pay(building)
        self.plans.move(building, me.town)

    def harvest(self) -> None:
        self.sites.clear()
        self.starter = self.next_starter
        self.next_starter = (self.starter + 1) % len(self.players)
        self.deck.top_up(self.plans, self.settings.plans)
        for miller in self.players:
            for building in miller.town:
                miller.goods.gain(building)
                self.carry_out(building, miller)
            miller.unfed += max(0, self.workers(miller) - miller.goods.food)
            miller.goods.gain(food=-self.workers(miller))
        self.over = self.round == self.settings.rounds

    phases = (Phase(work), harvest)

    @points("buildings")
    def for_buildings(self, me: Miller) -> int:
        return sum(building.points + self.points_of(building, me) for building in me.town)

    @points("hunger")
    def for_hunger(self, me: Miller) -> int:
        return -self.settings.hunger * me.unfed

    def tiebreak(self, me: Miller) -> int:
        return len(me.town)


design = Design(
    name="mill-town",
    title="Mill Town",
    pitch="Take the best sites first, build a town, and feed your workers.",
    rules=MillTown,
    players=(2, 4),
)
