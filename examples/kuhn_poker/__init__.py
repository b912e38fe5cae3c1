"""Kuhn poker: the smallest game with hidden hands and bluffing."""

from playbench.kit import NOBODY, BoardGame, Deck, Design, Hand, Player, Public, Row, Seat, move, zone


class Card(Row):
    rank: int


class Gambler(Player):
    hand: Hand[Card] = zone(dealt=1)
    stake: Public[int] = 1


class KuhnPoker(BoardGame):
    players: list[Gambler]
    deck: Deck[Card] = zone(copies=1)
    winner: Public[Seat] = NOBODY

    @move("{bets:bet|pass}")
    def speak(self, me: Gambler, bets: bool) -> None:
        me.stake += bets
        rival = self.players[1 - me.seat]
        if me.stake < rival.stake:
            self.winner = rival.seat
        elif me.stake == rival.stake and self.turns > 0:
            for player in self.players:
                player.hand.show()
            self.winner = max(self.players, key=lambda player: player.hand.top.rank).seat
        self.over = self.winner != NOBODY

    def score(self, me: Gambler) -> int:
        return 0 if not self.over else self.players[1 - me.seat].stake if me.seat == self.winner else -me.stake


design = Design(name="kuhn-poker", title="Kuhn Poker", rules=KuhnPoker, players=(2, 2), seconds_per_turn=5)
