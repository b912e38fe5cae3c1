"""Hidden teams: the traitors know each other, everyone votes at once, and those on a quest act in secret."""

from playbench.kit import *


class Role(Row):
    count: int
    side: str


class Token(Row):
    count: int


class Rules(Settings):
    roles: tuple[Role, ...] = (Role(name="Knight", count=3, side="Loyal"), Role(name="Spy", count=2, side="Traitors"))
    tokens: tuple[Token, ...] = (Token(name="Success", count=3), Token(name="Failure", count=3))


class Courtier(Player):
    role: Hand[Role] = zone(dealt=1)
    tokens: Hand[Token] = zone(copies="count")


class Plot(BoardGame[Rules]):
    teams = ("Loyal", "Traitors")

    players: list[Courtier]
    roles: Deck[Role] = zone(copies="count")
    urn: Bag[Token]
    shown: Pile[Token]
    ayes: Public[int]
    partner: Public[Seat]
    failures: Public[int]
    quests: Public[int]

    def team(self, me):
        return me.role.top.side

    def setup(self):
        for one in self.players:
            for other in self.rivals(one):
                if self.team(one) == self.team(other) == "Traitors":
                    one.role.show(other)

    @move("set out with {them}")
    def propose(self, me, them: Courtier):
        require(them is not me)
        self.partner, self.ayes = them.seat, 0
        self.ask(self.players, self.vote)
        self.then(self.count_votes)

    @answer("vote {aye:for|against}", sealed=True)
    def vote(self, me, aye: bool):
        self.ayes += aye

    @step
    def count_votes(self):
        if 2 * self.ayes > self.seat_count:
            self.ask([self.on_turn, self.players[self.partner]], self.act)
            self.then(self.open_urn)
        elif self.round > 3:
            self.win("Traitors")

    @answer("put in {token}", sealed=True)
    def act(self, me, token: Token):
        require(token in me.tokens)
        me.tokens.move(token, self.urn)

    @step
    def open_urn(self):
        self.urn.deal(self.shown, 2)
        self.quests += 1
        self.failures += "Failure" in (self.shown[-1].name, self.shown[-2].name)
        if self.quests == 3:
            self.win("Traitors" if self.failures > 1 else "Loyal")


design = Design(name="plot", title="Plot", rules=Plot, players=(5, 5))
