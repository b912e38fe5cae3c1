"""Hunt or Gather: which moves each phase offers, what each move does, and the final score."""

from collections.abc import Iterator

from playbench.kit import NOTHING, Dice, Move, points

from . import (
    board,
    carrying,
    ending,
    gathering,
    guessing,
    hunting,
    market,
    movement,
    moves,
    opening,
    shop,
    taking,
    trading,
    turns,
)
from .events import Finished
from .state import Phase, Table
from .tables import Role, Track


class HuntOrGather(Table):
    moves = moves.ALL_MOVES

    def setup(self) -> None:
        opening.lay_out(self)

    def may_move(self, seat: int) -> bool:
        match self.phase:
            case Phase.OPENING:
                return not self.players[seat].is_ready
            case Phase.DISCARDING:
                return seat == carrying.seat_to_discard(self)
            case Phase.ANSWERING:
                return seat == self.offer.partner
        return seat == self.active

    def legal_moves(self, seat: int) -> Iterator[Move]:
        match self.phase:
            case Phase.OPENING:
                yield from opening.choices(self, seat)
            case Phase.CHOOSING:
                for role in Role:
                    yield moves.Choose(role)
            case Phase.ROAMING:
                yield from board.looks(self)
                yield from hunting.shots(self)
                if self.turn.taken == 0:
                    if self.here == self.settings.village:
                        yield from market.sales(self)
                        yield from shop.business(self)
                    yield from carrying.hand_overs(self)
                    yield from trading.partners(self)
                yield from movement.destinations(self)
                yield moves.EndTurn()
            case Phase.LOOKING:
                if self.turn.role == Role.HUNTER:
                    yield from hunting.attacks(self)
                else:
                    yield from gathering.choices(self)
                if not hunting.must_attack(self):
                    yield moves.Leave()
            case Phase.FLEEING:
                yield from hunting.refuges(self)
            case Phase.PAYING:
                yield from shop.payments(self)
            case Phase.DISCARDING:
                yield from carrying.discards(self, seat)
            case Phase.OFFERING:
                yield from trading.additions(self)
            case Phase.ANSWERING:
                yield from trading.answers(self)

    def apply(self, seat: int, move: Move) -> None:
        match move:
            case moves.Predict(track):
                opening.predict(self, seat, track)
            case moves.Keep(card):
                opening.keep(self, seat, card)
            case moves.Choose(role):
                turns.begin_turn(self, role)
            case moves.Go(space):
                movement.go(self, space)
            case moves.Explore() | moves.TurnUp():
                board.look(self, self.here)
                taking.after_look(self)
                if self.turn.role == Role.GATHERER:
                    gathering.face_danger(self)
            case moves.ShootAt(space):
                board.look(self, space)
                taking.after_look(self)
            case moves.Attack(weapon):
                hunting.attack(self, weapon)
            case moves.DriveOff(space):
                hunting.flee(self, space)
            case moves.Collect():
                gathering.collect(self)
            case moves.Swap(tile):
                gathering.swap(self, tile)
            case moves.Leave():
                taking.leave(self)
            case moves.Discard(card):
                carrying.discard_down(self, seat, card)
                carrying.go_on_or_discard(self, Phase.ROAMING if self.turn.has_begun else Phase.CHOOSING)
            case moves.HandOver(card):
                carrying.hand_over(self, card)
            case moves.EndTurn():
                turns.finish_turn(self)
            case _:
                self.do_business(move)
        if self.over:
            for other, player in enumerate(self.players):
                hunt, gather = player.tracks[Track.HUNT], player.tracks[Track.GATHER]
                self.announce(Finished(other, hunt, gather, player.prediction, self.score(other)))

    def do_business(self, move: Move) -> None:
        match move:
            case moves.SellAnimals():
                market.sell_animals(self)
            case moves.SellAnimalsAs(good):
                market.sell_all(self, good)
            case moves.SellKind(plant):
                market.sell_all(self, plant)
            case moves.SellPlant(tile):
                market.sell_plant(self, tile)
            case moves.Buy(card):
                shop.choose_card(self, card)
            case moves.BuyBlind():
                shop.choose_card(self, NOTHING)
            case moves.Pay(from_hunt):
                shop.pay(self, from_hunt)
            case moves.PayWith(tile):
                shop.pay_with(self, tile)
            case moves.SellCard(card, track):
                shop.sell_card(self, card, track)
            case _:
                trading.apply(self, move)

    @points("Lower track")
    def lower_track(self, seat: int) -> int:
        return min(self.players[seat].tracks)

    @points("Territory bonus", bonus=True)
    def territory_bonus(self, seat: int) -> int:
        return ending.territory_bonus(self, seat) if self.over else 0

    @points("Prediction bonus", bonus=True)
    def prediction_bonus(self, seat: int) -> int:
        return ending.prediction_bonus(self, seat) if self.over else 0

    @points("Highest marker bonus", bonus=True)
    def highest_marker_bonus(self, seat: int) -> int:
        return ending.highest_marker_bonus(self, seat) if self.over else 0

    def score(self, seat: int) -> int:
        bonuses = self.territory_bonus(seat) + self.prediction_bonus(seat) + self.highest_marker_bonus(seat)
        return self.lower_track(seat) + bonuses

    def tiebreak(self, seat: int) -> int:
        return max(self.players[seat].tracks)

    def grant(self, seat: int, item: int) -> None:
        for card, kind in enumerate(self.settings.cards):
            if kind.count > 0:  # the items are the cards that are in the deck at all
                if item == 0:
                    opening.grant_card(self, seat, card)
                item -= 1

    def guess_all_tiles(self, seat: int, unseen: list[int], dice: Dice) -> None:
        guessing.deal_tiles(self, seat, unseen, dice)

    def guess(self, seat: int, dice: Dice) -> None:
        guessing.fit_rivals(self, seat)
