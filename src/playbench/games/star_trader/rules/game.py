"""Star Trader: the steps of a round, what each move does, and the final score."""

from collections.abc import Iterator
from typing import ClassVar

from playbench.kit import NOTHING, Move, points

from . import flying, moves, news_and_stock, ordering, shipyard, trading
from .events import BidSealed, BoxClosed, RoundBegan
from .state import Market, Phase, Slot, Table


class StarTrader(Table):
    moves = moves.ALL_MOVES
    score_unit: ClassVar[int] = 2
    move_limit: ClassVar[int] = 30_000

    def setup(self) -> None:
        settings = self.settings
        for card in settings.markets:
            self.markets.append(Market(price=card.price, amount=card.amount))
        self.news_deck.extend(settings.all_news)
        self.ship_deck.extend(settings.ships_for_sale)
        for deck in (self.news_deck, self.ship_deck):
            self.shuffler.shuffle(deck)
        for seat, player in enumerate(self.players):
            player.credits = settings.start.credits + seat * settings.start.seat_credits
            shipyard.launch(self, seat, 0, cargo=0)
            for _ in range(settings.orders.most):
                player.box.append(Slot())
        self.deal_home_ports()
        news_and_stock.draw_news(self)
        self.begin_round()

    def deal_home_ports(self) -> None:
        """From one shared start, everyone wants the same planet, and the order of the first moves decides too much."""
        ports = list(self.settings.home_ports)
        if len(ports) >= self.seat_count:
            self.shuffler.shuffle(ports)
            for player in self.players:
                player.ships[0].space = ports.pop()

    def may_move(self, seat: int) -> bool:
        match self.phase:
            case Phase.ORDERS:
                return not self.players[seat].is_ready
            case Phase.SHIPYARD:
                return self.bids.awaits(seat)
        return seat == self.active

    def legal_moves(self, seat: int) -> Iterator[Move]:
        match self.phase:
            case Phase.MOVE:
                yield from flying.choices(self)
            case Phase.ORDERS:
                yield from ordering.choices(self, seat)
            case Phase.SHIPYARD:
                yield from shipyard.choices(self, seat)

    def apply(self, seat: int, move: Move) -> None:
        match move:
            case moves.Fly(ship, space):
                flying.fly(self, ship, space)
                if all(ship.has_moved for ship in self.players[seat].ships):
                    self.end_move()
            case moves.Shift(good, ship, other):
                flying.shift(self, good, ship, other)
            case moves.Swap(good, ship, other_good, other):
                flying.shift(self, good, ship, other)
                flying.shift(self, other_good, other, ship)
            case moves.EndMove():
                self.end_move()
            case moves.Order(side, planet, good, price):
                ordering.set_order(self.players[seat], side, planet, good, price)
            case moves.Withdraw(planet, good):
                ordering.withdraw(self.players[seat], planet, good)
            case moves.CloseBox():
                self.close_box(seat)
            case moves.Bid(amount):
                self.bid(seat, amount)
            case moves.Pass():
                self.bid(seat, 0)

    def begin_round(self) -> None:
        self.announce(RoundBegan(self.round))
        shipyard.deliver_promised(self)
        news_and_stock.read_news(self)
        shipyard.turn_up_lot(self)
        self.line_up()
        for player in self.players:
            for ship in player.ships:
                ship.has_moved = False
        self.phase = Phase.MOVE
        self.active = self.queue[0]

    def line_up(self) -> None:
        """Poorest first. Ties go round the table, from one seat further on each round."""
        self.queue.clear()
        for step in range(self.seat_count):
            seat = (self.round - 1 + step) % self.seat_count
            ahead = sum(self.players[other].credits <= self.players[seat].credits for other in self.queue)
            self.queue.insert(ahead, seat)

    def end_move(self) -> None:
        flying.finish(self)
        if self.active == self.queue[-1]:
            self.line_up()  # fares may have changed who is poorest
            self.phase = Phase.ORDERS
        else:
            self.active = self.queue[self.queue.index(self.active) + 1]

    def close_box(self, seat: int) -> None:
        self.players[seat].is_ready = True
        self.announce(BoxClosed(seat))
        if all(player.is_ready for player in self.players):
            trading.clear(self)
            if self.lot == NOTHING:
                self.end_round()
            else:
                self.phase = Phase.SHIPYARD
                shipyard.open_auction(self)
                self.settle_if_all_in()

    def bid(self, seat: int, amount: int) -> None:
        self.bids.place(seat, amount)
        self.announce(BidSealed(seat))
        self.settle_if_all_in()

    def settle_if_all_in(self) -> None:
        if self.bids.all_in():
            shipyard.settle(self)
            self.end_round()

    def end_round(self) -> None:
        if self.round == self.settings.rounds:
            self.over = True
        else:
            news_and_stock.restock(self)
            self.round += 1
            self.begin_round()

    @points("Credits")
    def credit_points(self, seat: int) -> int:
        return self.score_unit * (self.players[seat].credits - self.players[seat].debt)

    @points("Half the cost of ships")
    def ship_points(self, seat: int) -> int:
        return sum(self.card_of(ship).cost for ship in self.players[seat].ships)

    @points("Savings")
    def savings_points(self, seat: int) -> int:
        """They even out the seats. Credits would not: a single one decides the first auction."""
        return self.score_unit * seat * self.settings.start.savings

    def score(self, seat: int) -> int:
        return self.credit_points(seat) + self.ship_points(seat) + self.savings_points(seat)

    def grant(self, seat: int, item: int) -> None:
        self.players[seat].promised = self.settings.ships_for_sale[item]
        shipyard.deliver_promised(self)  # a game of one round is past halfway already
