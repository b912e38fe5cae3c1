"""
ONE MORE BREATH - a pearl diving dice game

Throw six dice. You must keep at least one, and the dice you keep have to add
up to MORE than the handful you kept last time (you're going deeper!). Then
swim up with your pearls, or throw the dice you have left. If a throw can't
beat your depth you drop everything, but you get a shell for next time.

Your first handful is worth 1 pearl, the second 3, then 6, 10, 15, 21. A handful
of two or more matching dice gives 2 extra pearls a die. Spend a shell before a
throw to float up by 2.
"""

import itertools

from playbench.kit import Design, Game, Move, Public, Settings, setting

NUM_DICE = 6
PEARLS = {1: 1, 2: 3, 3: 6, 4: 10, 5: 15, 6: 21}


class Rules(Settings):
    dives: int = setting(5, "Dives for each player.", 2, 7)


class Keep(Move, text="keep {dice}"):
    dice: tuple[int, ...]


class Deeper(Move, text="throw again"):
    pass


class UseShell(Move, text="spend a shell"):
    pass


class Surface(Move, text="swim up"):
    pass


def handfuls(roll, depth):
    options = set()
    for n in range(1, len(roll) + 1):
        options.update(c for c in itertools.combinations(roll, n) if sum(c) > depth)
    return sorted(options, key=lambda c: (len(c), c))


class OneMoreBreath(Game[Rules]):
    moves = (Keep, Deeper, UseShell, Surface)

    roll: Public[list[int]]
    kept: Public[list[tuple[int, ...]]]
    depth: Public[int]
    divers: Public[list[dict[str, int]]]

    def setup(self):
        self.divers = [{"pearls": 0, "shells": 1, "dives": 0} for _ in range(self.seat_count)]
        self.jump_in()

    @property
    def dice_left(self):
        return NUM_DICE - sum(len(handful) for handful in self.kept)

    @property
    def haul(self):
        total = 0
        for number, handful in enumerate(self.kept, start=1):
            total += PEARLS[number]
            if len(handful) > 1 and len(set(handful)) == 1:
                total += 2 * len(handful)
        return total

    def jump_in(self):
        self.kept = []
        self.depth = 0
        self.throw()  # the first throw can't fail

    def throw(self):
        self.roll = sorted(self.dice.roll(1, 6) for _ in range(self.dice_left))
        self.announce("The dice show " + " ".join(str(d) for d in self.roll))

    def legal_moves(self, seat):
        if self.roll:
            return [Keep(dice=h) for h in handfuls(self.roll, self.depth)]
        choices = [Surface()]
        if self.dice_left:
            choices.append(Deeper())
            if self.divers[seat]["shells"] and self.depth:
                choices.append(UseShell())
        return choices

    def apply(self, seat, move):
        diver = self.divers[seat]
        if isinstance(move, Keep):
            self.kept.append(move.dice)
            self.depth = sum(move.dice)
            self.roll = []
        elif isinstance(move, UseShell):
            diver["shells"] -= 1
            self.depth = max(0, self.depth - 2)
        elif isinstance(move, Deeper):
            self.throw()
            if sum(self.roll) <= self.depth:
                self.announce("Out of air! {} pearls sink.".format(self.haul))
                diver["shells"] += 1
                self.next_diver(diver)
        else:
            self.announce("Back in the boat with {} pearls.".format(self.haul))
            diver["pearls"] += self.haul
            self.next_diver(diver)

    def next_diver(self, diver):
        diver["dives"] += 1
        if all(d["dives"] >= self.settings.dives for d in self.divers):
            self.over = True
            return
        self.end_turn()
        self.jump_in()

    def score(self, seat):
        return self.divers[seat]["pearls"] + self.divers[seat]["shells"]


design = Design(name="one_more_breath", title="One More Breath", rules=OneMoreBreath, players=(2, 5))
