"""Runs a board game's rounds, phases, turns and questions. This is in the subset."""

from collections.abc import Iterator
from typing import Any, ClassVar, Final

from playbench.engine.state.runnable import Runnable
from playbench.kit.flow.board_game import BoardGame, Stage
from playbench.kit.flow.declared import DECLINE, SEALED
from playbench.kit.messages import Move
from playbench.kit.parts.part import Part
from playbench.kit.state.records import NOBODY, NOTHING, up_to
from playbench.kit.state.secrets import Commitment, Sealed

_MOST_IDLE_STEPS: Final = 20_000
NOBODY_CAN_MOVE: Final = "round after round passes with no legal move for anyone"


class SealedChoice(Part):
    moves: Sealed[list[Move]] = up_to(1)
    is_made: Commitment

    def _plain(self) -> Any:
        return {"has chosen": self.is_made}


class Turns(BoardGame[Any], Runnable):
    """`methods.py` writes what is missing here. A phase with no kinds of move is a step."""

    engine_phase_kinds: ClassVar[tuple[int, ...]]
    engine_phase_steps: ClassVar[tuple[int, ...]]
    engine_single_laps: ClassVar[tuple[bool, ...]]
    engine_turn_enders: ClassVar[int]
    engine_has_phases: ClassVar[bool]

    def engine_moves(self, seat: int, kinds: int) -> Iterator[Move]:
        raise NotImplementedError

    def engine_can_move(self, seat: int, kinds: int) -> bool:
        raise NotImplementedError

    def engine_carry_out(self, seat: int, move: Move) -> None:
        raise NotImplementedError

    def engine_run_step(self, number: int) -> None:
        raise NotImplementedError

    def engine_is_decided(self) -> bool:
        raise NotImplementedError

    def may_move(self, seat: int) -> bool:
        return self.flow.waiting >> seat & 1 == 1

    def legal_moves(self, seat: int) -> Iterator[Move]:
        yield from self.engine_moves(seat, self.flow.offered)

    def apply(self, seat: int, move: Move) -> None:
        self.engine_note_move(move)
        self.engine_carry_out(seat, move)
        self.engine_advance()

    def engine_note_move(self, move: Move) -> None:
        flow = self.flow
        if flow.questions:
            flow.questions[0].times -= 1
            if flow.questions[0].times == 0 or (flow.offered & DECLINE and self.engine_is_decline(move)):
                flow.drop_first()
        else:
            flow.has_moved = True
            flow.is_turn_ending |= self.engine_turn_enders >> self.engine_kind(move) & 1 == 1

    def engine_is_decline(self, move: Move) -> bool:
        raise NotImplementedError

    def engine_advance(self) -> None:
        """Go on until somebody has a choice."""
        flow = self.flow
        for _ in range(_MOST_IDLE_STEPS):
            flow.just_asked = 0
            if self.over or self.engine_is_decided():
                self.turns += flow.has_moved
                self.over, flow.waiting, flow.has_moved = True, 0, False
                return
            if flow.questions:
                if self.engine_put_question():
                    return
            elif flow.stage == Stage.IN_TURN:
                kinds, me = self.engine_phase_kinds[flow.phase], self.players[flow.on_turn]
                if not (flow.is_turn_ending or me.is_out) and self.engine_can_move(flow.on_turn, kinds):
                    self.active, flow.waiting, flow.offered = flow.on_turn, 1 << flow.on_turn, kinds
                    return
                flow.stage = Stage.AFTER_TURN
                if not me.is_out:
                    self.finish_turn(me)
            elif flow.stage == Stage.AFTER_TURN:
                self.engine_pass_turn()
            elif flow.stage == Stage.BEFORE_TURN:
                self.engine_begin_turn()
            else:
                self.engine_begin_phase()
        raise RuntimeError(NOBODY_CAN_MOVE)

    def engine_able(self, seats: int, kinds: int) -> int:
        """Whoever may decline is always asked, so that being passed over gives no hand away."""
        able = 0
        for seat in range(self.seat_count):
            if seats >> seat & 1 and not self.players[seat].is_out:
                able |= (kinds & DECLINE != 0 or self.engine_can_move(seat, kinds)) << seat
        return able

    def engine_put_question(self) -> bool:
        flow = self.flow
        first = flow.questions[0]
        step, kinds, able = first.step, first.kinds, self.engine_able(first.seats, first.kinds)
        if able == 0:
            flow.drop_first()
            if step != NOTHING:
                self.engine_run_step(step)
            return False
        flow.waiting, flow.offered = able, kinds
        for seat in range(self.seat_count):
            if able == 1 << seat:
                self.active = seat
        return True

    def engine_begin_turn(self) -> None:
        flow = self.flow
        kinds = self.engine_phase_kinds[flow.phase]
        if kinds & SEALED:
            self.engine_begin_sealed_turn(kinds)
            return
        self.active, flow.stage, flow.is_turn_ending = flow.on_turn, Stage.IN_TURN, False
        if not self.players[flow.on_turn].is_out:
            self.start_turn(self.players[flow.on_turn])

    def engine_begin_sealed_turn(self, kinds: int) -> None:
        flow = self.flow
        is_done = flow.is_phase_ending or (self.engine_single_laps[flow.phase] and flow.turns_given > 0)
        able = 0 if is_done else self.engine_able(-1, kinds)
        if able == 0:
            flow.stage = Stage.BETWEEN_PHASES
            return
        flow.turns_given += 1
        self.turns += 1
        flow.put(able, kinds, 1, NOTHING)
        if self.engine_phase_steps[flow.phase] != NOTHING:
            flow.put(0, 0, 1, self.engine_phase_steps[flow.phase])

    def engine_pass_turn(self) -> None:
        flow = self.flow
        self.turns += flow.has_moved
        flow.passes, flow.has_moved = 0 if flow.has_moved else flow.passes + 1, False
        flow.turns_given += flow.next_seat != flow.on_turn
        following = (flow.on_turn + self.direction) % self.seat_count
        flow.on_turn, flow.next_seat = following if flow.next_seat == NOBODY else flow.next_seat, NOBODY
        done = flow.turns_given if self.engine_single_laps[flow.phase] else flow.passes
        flow.stage = Stage.BETWEEN_PHASES if flow.is_phase_ending or done >= self.seat_count else Stage.BEFORE_TURN

    def engine_begin_phase(self) -> None:
        flow = self.flow
        if self.engine_has_phases or flow.phase == NOTHING:
            flow.on_turn = self.starter % self.seat_count
        if flow.phase + 1 == len(self.engine_phase_kinds):
            if flow.is_last_round:
                self.over = True
                return
            self.round += 1
        flow.phase = (flow.phase + 1) % len(self.engine_phase_kinds)
        flow.turns_given, flow.passes, flow.is_phase_ending = 0, 0, False
        if self.engine_phase_kinds[flow.phase] == 0:
            self.engine_run_step(self.engine_phase_steps[flow.phase])
            return
        if flow.next_seat != NOBODY:
            flow.on_turn, flow.next_seat = flow.next_seat, NOBODY
        flow.stage = Stage.BEFORE_TURN


class SealedTurns(Turns):
    """For a game with sealed moves, which has a field `sealed`, with a `SealedChoice` for each seat."""

    def may_move(self, seat: int) -> bool:
        return self.flow.waiting >> seat & 1 == 1 and not self.engine_choice(seat).is_made

    def engine_choice(self, seat: int) -> Any:
        return self.sealed[seat]  # type: ignore[attr-defined]

    def apply(self, seat: int, move: Move) -> None:
        if not self.flow.offered & SEALED:
            super().apply(seat, move)
            return
        self.engine_choice(seat).moves.append(move)
        self.engine_choice(seat).is_made = True
        if not any(self.may_move(other) for other in range(self.seat_count)):
            self.engine_reveal()

    def engine_reveal(self) -> None:
        """Whoever's move has been made illegal by an earlier one chooses again."""
        flow = self.flow
        flow.questions[0].times -= 1
        for seat in range(self.seat_count):
            if any(self.engine_is_decline(move) for move in self.engine_choice(seat).moves):
                flow.questions[0].seats &= ~(1 << seat)
        if flow.questions[0].times == 0:
            flow.drop_first()
        for step in range(self.seat_count):
            seat = (flow.on_turn + step * self.direction) % self.seat_count
            choice = self.engine_choice(seat)
            if choice.is_made:
                move, choice.is_made = choice.moves.pop(), False
                if any(move == legal for legal in self.legal_moves(seat)):
                    self.engine_carry_out(seat, move)
                else:
                    flow.put(1 << seat, flow.offered, 1, NOTHING)
        self.engine_advance()
