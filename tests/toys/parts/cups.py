"""Dice in the open that are rolled again, and dice under a cup."""

from playbench.kit import *


class Rules(Settings):
    dice: int = setting(4, "Dice in the open.", 1, 8)


class Gambler(Player):
    cup: SecretDice = dice_pool(2)
    points: Public[int]


class Cups(BoardGame[Rules]):
    players: list[Gambler]
    tray: DicePool = dice_pool("dice")

    def setup(self):
        for gambler in self.players:
            gambler.cup.roll()

    def start_turn(self, me):
        self.tray.reset()
        self.tray.roll()

    @move("roll {faces} again", ends_turn=False)
    def again(self, me, faces: tuple):
        require(self.tray.rolls < 3 and faces in self.tray.selections())
        self.tray.reroll(faces)

    @move("score the {face}s")
    def bank(self, me, face: int):
        require(face in self.tray)
        me.points += face * self.tray.count(face)

    def finish_turn(self, me):
        if self.round == 3:
            self.make_last_round()

    def score(self, me):
        return me.points + sum(me.cup)


design = Design(name="cups", title="Cups", rules=Cups, players=(1, 3), usual_players=2)
