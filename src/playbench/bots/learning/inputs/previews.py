"""Inputs that need a whole state, and so are read from a re-deal of the view: the scores, and what a move changes.

This is in the subset.
"""

from typing import Final

from playbench.bots.core.mind import Mind
from playbench.bots.learning.inputs.encoder import MOST_TOTALS, Encoder
from playbench.bots.learning.inputs.glossary import key_of
from playbench.engine.state.runnable import Runnable, imagine, share_of_win, winning_seats
from playbench.kit.maths import mix
from playbench.kit.messages import Move
from playbench.kit.state.copying import copy_record
from playbench.kit.state.records import Record, link, up_to

MOST_PREVIEWS: Final = 100
"""With more moves than this, none is tried."""
_TOTAL, _CHANGE, _SCORE, _LEAD, _PROMISE, _ENDING, _AGAIN = (key_of("preview", number) for number in range(7))


class Previews(Record):
    before: Runnable = link()
    after: Runnable = link()
    is_ready: bool
    has_promise: bool
    promise: float
    lead: int
    tried: int
    """Re-deals and moves, ever. Training counts them as work."""
    totals: list[int] = up_to(MOST_TOTALS)
    new_totals: list[int] = up_to(MOST_TOTALS)

    def survey(self, encoder: Encoder, mind: Mind, view: Runnable, uses_strategy: bool, moves: int) -> None:
        seat, world, is_imagined = encoder.seat, self.before, uses_strategy or encoder.has_previews()
        is_imagined = is_imagined and view.engine_can_redeal()
        self.is_ready = False
        if is_imagined or encoder.seats > 2:
            encoder.add_up(view, self.totals)
            for position, total in enumerate(self.totals):
                encoder.number(mix(_TOTAL, position), total)
        if not is_imagined:
            return
        self.tried += 1
        imagine(world, view, seat, mind.dice)
        self.lead = _lead(world, seat)
        encoder.number(_LEAD, _in_points(world, self.lead))
        encoder.number(_SCORE, _in_points(world, world.score(seat)))
        self.has_promise = uses_strategy and mind.strategy.horizon > 0
        if self.has_promise:
            self.promise = _note_promise(encoder, mind, world)
        # A sealed move shows nothing until the rivals have made theirs.
        self.is_ready = moves <= MOST_PREVIEWS and sum(world.may_move(one) for one in range(encoder.seats)) == 1

    def preview(self, encoder: Encoder, mind: Mind, move: Move, kind: int) -> None:
        if not (self.is_ready and (self.has_promise or encoder.is_previewed(move))):
            return
        seat, world = encoder.seat, self.after
        self.tried += 1
        copy_record(world, self.before)
        world.apply(seat, move)
        if not encoder.arguments and not self.has_promise and world.engine_luck() != self.before.engine_luck():
            return  # one throw of the dice says nothing of a plain "roll"
        encoder.read_changes(self.before, world)
        encoder.add_up(world, self.new_totals)
        for position, total in enumerate(self.new_totals):
            encoder.number(mix(_CHANGE, position), total - self.totals[position])
        encoder.number(mix(_CHANGE, _LEAD), _in_points(world, _lead(world, seat) - self.lead))
        if self.has_promise and not world.over:
            gain = (mind.strategy.evaluate(world, seat) - self.promise) / mind.strategy.doubt
            encoder.note(mix(kind, _PROMISE), 3.0 * gain / (3.0 + abs(gain)))
            encoder.note(mix(_CHANGE, _PROMISE), 3.0 * gain / (3.0 + abs(gain)))
        if world.over:
            share = share_of_win(world, seat, winning_seats(world))
            encoder.flag(_ENDING, 1 if share == 1.0 else -1 if share == 0.0 else 0)
        elif world.may_move(seat):
            encoder.flag(kind, _AGAIN)


def _lead(world: Runnable, seat: int) -> int:
    rivals = (one for one in range(world.seat_count) if world.engine_team(one) != world.engine_team(seat))
    return world.engine_score(seat) - max((world.engine_score(one) for one in rivals), default=0)


def _in_points(world: Runnable, units: int) -> int:
    """Or in quarters, where the game has fractions."""
    return units // max(1, world.score_unit // 4)


def _note_promise(encoder: Encoder, mind: Mind, world: Runnable) -> float:
    """Note the seat's lead as the strategy foresees it, and give its own likely score."""
    own, best = 0.0, -1e300 if encoder.seats > 1 else 0.0
    for seat in range(encoder.seats):
        promise = mind.strategy.evaluate(world, seat)
        if seat == encoder.seat:
            own = promise
        else:
            best = max(best, promise)
    lead = max(-99.0, min(99.0, (own - best) / mind.strategy.decisive_lead))
    encoder.note(_PROMISE, 8.0 * lead / (2.0 + abs(lead)))
    encoder.flag(_PROMISE, int(max(-12.0, min(12.0, 3.0 * lead))))
    return own
