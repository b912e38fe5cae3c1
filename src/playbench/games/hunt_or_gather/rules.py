"""Hunt or Gather: which moves each phase offers, what each move does, and the final score."""

from collections.abc import Iterator

from playbench.games.hunt_or_gather import (
    board,
    carrying,
    gathering,
    guessing,
    hunting,
    moves,
    opening,
    trading,
    turns,
    village,
)
from playbench.games.hunt_or_gather.events import Finished
from playbench.games.hunt_or_gather.state import Phase, Table
from playbench.games.hunt_or_gather.tables import Role, Track
from playbench.kit import Dice, Move, points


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
                yield from village.business(self)
                yield from trading.partners(self)
                yield from board.destinations(self)
                yield moves.EndTurn()
            case Phase.LOOKING:
                if self.turn.role == Role.HUNTER:
                    yield from hunting.attacks(self)
                else:
                    yield from gathering.choices(self)
                yield moves.Leave()
            case Phase.FLEEING:
                yield from hunting.refuges(self)
            case Phase.PAYING:
                yield from village.payments(self)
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
                board.go(self, space)
            case moves.Explore() | moves.TurnUp():
                board.look(self, self.here)
                if self.turn.role == Role.GATHERER:
                    gathering.face_danger(self)
            case moves.ShootAt(space):
                board.look(self, space)
            case moves.Attack(weapon):
                hunting.attack(self, weapon)
            case moves.DriveOff(space):
                hunting.flee(self, space)
            case moves.Collect():
                gathering.collect(self)
            case moves.Swap(tile):
                gathering.swap(self, tile)
            case moves.Leave():
                board.leave(self)
            case moves.SellAnimals():
                village.sell_animals(self)
            case moves.SellPlant(tile):
                village.sell_plant(self, tile)
            case moves.Buy(card):
                village.choose_card(self, card)
            case moves.Pay(from_hunt):
                village.pay(self, from_hunt)
            case moves.Discard(card):
                carrying.discard(self, seat, card)
                # Only the opening hand can be over the limit before anyone has bought or traded.
                is_mid_turn = self.turn.has_shopped or self.turn.has_offered
                carrying.go_on_or_discard(self, Phase.ROAMING if is_mid_turn else Phase.CHOOSING)
            case moves.EndTurn():
                turns.finish_turn(self)
            case _:
                trading.apply(self, move)
        if self.over:
            for other, player in enumerate(self.players):
                hunt, gather = player.tracks[Track.HUNT], player.tracks[Track.GATHER]
                self.announce(Finished(other, hunt, gather, player.prediction, self.score(other)))

    @points("Lower track")
    def lower_track(self, seat: int) -> int:
        return min(self.players[seat].tracks)

    @points("Territory bonus", bonus=True)
    def territory_bonus(self, seat: int) -> int:
        if not self.over:
            return 0
        largest = max(board.largest_group(self, other) for other in range(self.seat_count))
        return self.settings.ending.territory_bonus if 0 < largest == board.largest_group(self, seat) else 0

    @points("Prediction bonus", bonus=True)
    def prediction_bonus(self, seat: int) -> int:
        if not self.over:
            return 0
        predicted = self.players[seat].prediction
        is_right = self.highest_marker(predicted) > self.highest_marker(1 - predicted)
        return self.settings.ending.prediction_bonus if is_right else 0

    def highest_marker(self, track: int) -> int:
        return max(player.tracks[track] for player in self.players)

    def score(self, seat: int) -> int:
        return self.lower_track(seat) + self.territory_bonus(seat) + self.prediction_bonus(seat)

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
