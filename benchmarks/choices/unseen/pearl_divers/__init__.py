"""Pearl Divers: stay down for one more oyster bed, then spend the catch on gear."""

from typing import Annotated

from playbench.kit import Design, Game, Move, Named, Public, Record, Row, Settings, per_seat, setting, table, up_to

Tool = Annotated[int, Named("gear", 12)]


class Gear(Row):
    pearls: int = setting(..., "What the chandler asks for it.", 0, 99)
    air: int = setting(0, "More air on every dive.", 0, 30)
    per_bed: int = setting(0, "More pearls from each bed.", 0, 10)
    bonus: int = setting(0, "More pearls for surfacing safely.", 0, 20)
    rescue: int = setting(0, "Pearls kept if you run out of air.", 0, 40)
    hire: int = setting(0, "Pearls after every dive, however it went.", 0, 20)
    renown: int = setting(0, "Points at the end.", 0, 99)


class Season(Settings):
    dives: int = setting(10, "Dives for each player.", 3, 20)
    lungs: int = setting(12, "Air without gear. Each bed uses a die's worth.", 6, 30)
    bed: int = setting(2, "Pearls in a bed.", 1, 10)
    savings: int = setting(3, "Pearls to start with.", 0, 20)
    gear: tuple[Gear, ...] = table("The gear. A diver may own one of each.", 12)


class Deeper(Move, text="try another bed"):
    pass


class Surface(Move, text="swim up"):
    pass


class Purchase(Move, text="purchase the {tool}"):
    tool: Tool


class GoHome(Move, text="go home"):
    pass


class Diver(Record):
    pearls: Public[int]
    kit: Public[list[Tool]] = up_to(12)


class PearlDivers(Game[Season]):
    moves = (Deeper, Surface, Purchase, GoHome)

    divers: list[Diver] = per_seat()
    air: Public[int]
    catch: Public[int]
    ashore: Public[bool]

    def setup(self):
        for diver in self.divers:
            diver.pearls = self.settings.savings
        self.jump_in()

    def jump_in(self):
        kit = self.divers[self.active].kit
        self.ashore = False
        self.catch = 0
        self.air = self.settings.lungs + sum(self.settings.gear[t].air for t in kit)
        # There is nothing to decide until a roll could use up the air.
        while self.air >= 6:
            self.search_bed()

    def search_bed(self):
        kit = self.divers[self.active].kit
        self.air -= self.dice.roll(1, 6)
        if self.air < 0:
            self.land(min(self.catch, sum(self.settings.gear[t].rescue for t in kit)))
        else:
            self.catch += self.settings.bed + sum(self.settings.gear[t].per_bed for t in kit)

    def land(self, pearls):
        diver = self.divers[self.active]
        diver.pearls += pearls + sum(self.settings.gear[t].hire for t in diver.kit)
        self.catch = 0
        self.ashore = True

    def legal_moves(self, seat):
        if self.ashore:
            yield GoHome()
            for tool, gear in enumerate(self.settings.gear):
                if gear.pearls <= self.divers[seat].pearls and tool not in self.divers[seat].kit:
                    yield Purchase(tool)
        else:
            yield Surface()
            yield Deeper()

    def apply(self, seat, move):
        diver = self.divers[seat]
        match move:
            case Deeper():
                self.search_bed()
            case Surface():
                self.land(self.catch + sum(self.settings.gear[t].bonus for t in diver.kit))
            case Purchase(tool):
                diver.pearls -= self.settings.gear[tool].pearls
                diver.kit.append(tool)
                self.next_diver()
            case GoHome():
                self.next_diver()

    def next_diver(self):
        self.over = self.turns + 1 == self.settings.dives * self.seat_count
        self.end_turn()
        if not self.over:
            self.jump_in()

    def score(self, seat):
        diver = self.divers[seat]
        return diver.pearls + sum(self.settings.gear[t].renown for t in diver.kit)


design = Design(name="pearl-divers", title="Pearl Divers", rules=PearlDivers, players=(2, 4), usual_players=2)
