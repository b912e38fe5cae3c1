"""Wildfire: a co-operative game, which also plays solo. Hold the forest until the rain comes."""

from playbench.kit import *


class Wood(Row):
    tracks: str = setting("", "The woods next to it.")
    dryness: int = setting(..., "Its cards among the sparks.", 0, 9)


@with_state
class Stand(Wood):
    fires: int = 0


class Tool(Row):
    count: int = setting(4, "Copies in the deck.", 0, 20)
    water: int = setting(..., "Fires that it puts out.", 0, 9)
    effect: Words = ""
    text: str = ""
    image: str = ""


class Rules(Settings):
    turns_to_rain: int = setting(19, "The players win if they last this many turns.", 4, 60)
    actions: int = setting(2, "Actions in a turn.", 1, 6)
    sparks: int = setting(3, "Sparks after each turn.", 1, 6)
    flare_at: int = setting(3, "A wood with this many fires flares up at the next.", 1, 6)
    flare_ups: int = setting(3, "The players lose at this many flare-ups.", 1, 20)


class Ranger(Player):
    hand: Hand[Tool] = zone(dealt=2)
    at: Public[Position]


class Wildfire(BoardGame[Rules]):
    is_cooperative = True

    players: list[Ranger]
    forest: Network[Stand] = joined_by("tracks")
    sparks: Deck[Wood] = zone(copies="dryness", refilled_from="ashes")
    ashes: Pile[Wood]
    tools: Deck[Tool] = zone(copies="count", refilled_from="used")
    used: Pile[Tool]
    actions: Public[int]
    flare_ups: Public[int]

    def setup(self) -> None:
        self.spark(2 * self.settings.sparks)

    def start_turn(self, me: Ranger) -> None:
        self.actions = self.settings.actions

    def act(self) -> None:
        self.actions -= 1
        if self.actions == 0:
            self.end_turn()

    @move("walk to {stand}", ends_turn=False)
    def walk(self, me: Ranger, stand: Stand) -> None:
        require(stand in self.forest.neighbours(self.forest[me.at]))
        me.at = self.forest.position(stand)
        self.douse(stand, 1)
        self.act()

    @move("use {tool}", ends_turn=False)
    def use(self, me: Ranger, tool: Tool) -> None:
        require(tool in me.hand)
        me.hand.move(tool, self.used)
        self.douse(self.forest[me.at], tool.water)
        self.carry_out(tool, me)
        self.act()

    def douse(self, stand: Stand, water: int) -> None:
        stand.fires = max(0, stand.fires - water)

    @word("put out {n} fires in each wood next to you")
    def spray(self, me: Ranger, n: int) -> None:
        for stand in self.forest.neighbours(self.forest[me.at]):
            self.douse(stand, n)

    @word("look at the next {n} sparks")
    def look(self, me: Ranger, n: int) -> None:
        self.sparks.show(top=n)

    @word("gain {n} actions")
    def hurry(self, me: Ranger, n: int) -> None:
        self.actions += n

    @word("draw {n}")
    def draw(self, me: Ranger, n: int) -> None:
        self.tools.deal(me.hand, n)

    def finish_turn(self, me: Ranger) -> None:
        self.tools.deal(me.hand, 1 if len(me.hand) < 2 else 0)
        self.spark(self.settings.sparks)
        if self.flare_ups >= self.settings.flare_ups:
            self.lose()
        elif self.turns + 1 == self.settings.turns_to_rain:
            self.win()

    def spark(self, count: int) -> None:
        for _ in range(count):
            if self.sparks.deal(self.ashes):
                self.ignite(self.forest[self.ashes.top])

    def ignite(self, stand: Stand) -> None:
        if stand.fires < self.settings.flare_at:
            stand.fires += 1
            return
        self.flare_ups += 1
        self.announce(f"{stand} flares up.")
        for other in self.forest.neighbours(stand):
            other.fires = min(self.settings.flare_at, other.fires + 1)

    def score(self, me: Ranger) -> int:
        return 3 * (self.turns - 2 * self.flare_ups) - sum(stand.fires for stand in self.forest)


design = Design(
    name="wildfire",
    title="Wildfire",
    pitch="Move about a map, and hold back a threat that spreads.",
    rules=Wildfire,
    players=(1, 4),
    usual_players=2,
)
