"""Outbid: everyone bids in secret, every bid is spent, and the highest scores a point."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Final

from playbench.kit import (
    Dice,
    Event,
    Game,
    Move,
    Payers,
    Private,
    Public,
    Record,
    SealedBids,
    Seat,
    Settings,
    Ties,
    UpTo,
    per_seat,
    points,
    setting,
)

LARGEST_PURSE: Final = 1000
POINT: Final = 27_720
"""One point, in the smallest unit that any number of players up to twelve can share exactly."""


class OutbidSettings(Settings):
    purse: int = setting(10, "Coins that each player starts with.", 1, LARGEST_PURSE)
    min_bid: int = setting(1, "The least that a player with coins may bid.", 0, LARGEST_PURSE)
    hidden_purses: bool = setting(False, "Announce only the winning bid, so that purses stay secret.")
    idle_rounds: int = setting(3, "Rounds in a row with no coin bid that end the game.", 1, 20)


class Bid(Move, text="bid {amount}"):
    amount: Annotated[int, UpTo(LARGEST_PURSE + 1)]  # a granted coin can exceed the purse


class Committed(Event, text="{seat} has bid."):
    seat: Seat


class Paid(Event, text="{seat} bid {amount}."):
    seat: Seat
    amount: int
    round: int


class Won(Event, text="{seat} {is_shared:shares|wins} round {round} with {amount:coin}."):
    seat: Seat
    amount: int
    round: int
    is_shared: bool


class NobodyBid(Event, text="Nobody bids anything in round {round}."):
    round: int


class RanOut(Event, text="{seat} has no coins left."):
    seat: Seat


class Player(Record):
    purse: Private[int]
    # All that rivals can work out about the purse. With open purses both are the purse itself.
    purse_at_least: Public[int]
    purse_at_most: Public[int]
    won_outright: Public[int]
    won_shared: Public[int]
    won_unopposed: Public[int]


class Outbid(Game[OutbidSettings]):
    moves = (Bid,)
    score_unit: ClassVar[int] = POINT
    move_limit: ClassVar[int] = 50_000

    players: list[Player] = per_seat()
    bids: SealedBids
    idle_rounds: Public[int]

    def setup(self) -> None:
        for seat in range(self.seat_count):
            self.give(seat, self.settings.purse)
        self.open_round()

    def give(self, seat: int, coins: int) -> None:
        player = self.players[seat]
        player.purse += coins
        player.purse_at_least += coins
        player.purse_at_most += coins

    def open_round(self) -> None:
        self.bids.open(reserve=1, ties=Ties.ALL_WIN, payers=Payers.EVERYONE)
        for seat, player in enumerate(self.players):
            if player.purse > 0:
                self.bids.invite(seat)

    def may_move(self, seat: int) -> bool:
        return self.bids.awaits(seat)

    def legal_moves(self, seat: int) -> Iterator[Move]:
        purse = self.players[seat].purse
        for amount in range(min(self.settings.min_bid, purse), purse + 1):
            yield Bid(amount)

    def apply(self, seat: int, move: Move) -> None:
        match move:
            case Bid(amount):
                self.bids.place(seat, amount)
        self.announce(Committed(seat))
        if self.bids.all_in():
            self.reveal()

    def reveal(self) -> None:
        for seat in range(self.seat_count):
            if self.bids.bidders[seat].invited:
                self.pay(seat)
                self.turns += 1
        self.award_point()
        for seat, player in enumerate(self.players):
            if self.bids.bidders[seat].invited and player.purse == 0:
                self.announce(RanOut(seat))
        is_spent = all(player.purse == 0 for player in self.players)
        self.over = is_spent or self.idle_rounds >= self.settings.idle_rounds
        self.bids.close()
        if not self.over:
            self.round += 1
            self.open_round()

    def pay(self, seat: int) -> None:
        player, amount = self.players[seat], self.bids.owed_by(seat)
        player.purse -= amount
        if not self.settings.hidden_purses:
            self.announce(Paid(seat, amount, self.round))
        else:
            self.tell(seat, Paid(seat, amount, self.round))
        if player.purse == 0:
            player.purse_at_least = player.purse_at_most = 0
        elif self.settings.hidden_purses and self.bids.highest() > amount:
            player.purse_at_least = max(1, player.purse_at_least - (self.bids.highest() - 1))
            player.purse_at_most -= self.settings.min_bid
        else:
            player.purse_at_least = max(1, player.purse_at_least - amount)
            player.purse_at_most -= amount

    def award_point(self) -> None:
        winners = self.bids.winner_count()
        self.idle_rounds = 0 if winners else self.idle_rounds + 1
        if winners == 0:
            self.announce(NobodyBid(self.round))
        for seat, player in enumerate(self.players):
            if self.bids.has_won(seat):
                self.announce(Won(seat, self.bids.highest(), self.round, winners > 1))
                if winners > 1:
                    player.won_shared += POINT // winners
                elif sum(bidder.invited for bidder in self.bids.bidders) > 1:
                    player.won_outright += POINT
                else:
                    player.won_unopposed += POINT

    @points("From outright wins")
    def outright_points(self, seat: int) -> int:
        return self.players[seat].won_outright

    @points("From shared wins")
    def shared_points(self, seat: int) -> int:
        return self.players[seat].won_shared

    @points("After all rivals ran out")
    def unopposed_points(self, seat: int) -> int:
        return self.players[seat].won_unopposed

    def score(self, seat: int) -> int:
        return self.outright_points(seat) + self.shared_points(seat) + self.unopposed_points(seat)

    def grant(self, seat: int, item: int) -> None:
        self.give(seat, 1)

    def guess(self, seat: int, dice: Dice) -> None:
        for rival, player in enumerate(self.players):
            if rival != seat:
                player.purse = player.purse_at_least + dice.below(player.purse_at_most - player.purse_at_least + 1)
