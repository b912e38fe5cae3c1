"""A game in the terminal. A person is shown only their own seat's view and log."""

import sys
from collections.abc import Sequence
from pathlib import Path

from playbench.bots.host.bot_names import untrained_bot
from playbench.bots.host.line_up import Brains
from playbench.bots.host.memory import Memory
from playbench.bots.host.python_bots import Onlooker
from playbench.bots.host.suggestion import advice
from playbench.cli.move_menu import Menu, doubt
from playbench.cli.terminal import clear_screen, say, say_scores
from playbench.engine.play.game_records import bare_record, record_of, result_of, write_record
from playbench.engine.play.match import Match, rules_running
from playbench.engine.play.view_labels import as_lines, key_to
from playbench.engine.play.views import view_in_words
from playbench.engine.settings.rulebook import rulebook
from playbench.errors import RulesError
from playbench.files import unused_name
from playbench.kit.messages import Move, player_name
from playbench.kit.state.records import NOBODY
from playbench.services.replaying import replay_command
from playbench.services.runs.selection import HUMAN


class TextTable:
    def __init__(self, match: Match, seats: Sequence[str], save: Path | None, memory: Memory, brains: Brains) -> None:
        self._match = match
        self._seats = seats
        self._save = save
        self._memory, self._brains = memory, brains
        self._remarks: dict[tuple[int, str], str] = {}
        self._people = [seat for seat, name in enumerate(seats) if name == HUMAN]
        self._events_shown = dict.fromkeys([NOBODY, *self._people], 0)
        self._at_keyboard = self._people[0] if len(self._people) == 1 else NOBODY

    def run(self) -> None:
        match = self._match
        say(match.version.game.design.title)
        if self._people:
            say("Type a move or its number, or: hint, rules, quit.")
            design = match.version.game.design
            if not design.describe and (key := key_to(design.rules, match.version.settings)):
                say(f"\n{as_lines(key)}")
        try:
            self._store()
            while waiting := match.waiting():
                seat = waiting[0]
                name = self._seats[seat]
                match.play(
                    seat, self._ask(seat) if name == HUMAN else advice(match, seat, name, self._memory, self._brains)
                )
                self._store()
        except EOFError:
            say(f"\nStopped. The game so far is in {self._save}." if self._save else "\nStopped.")
            return
        except RulesError as error:
            raise self._with_record(error) from error
        self._show_result()

    def _store(self) -> None:
        if self._save:
            write_record(self._save, record_of(self._match, self._seats))

    def _with_record(self, error: RulesError) -> RulesError:
        match, path = self._match, self._save or unused_name(Path(), "fault")
        record = bare_record(match.version, match.seed, None, match.history, self._seats)
        record.ends_in_fault = True
        write_record(path, record)
        return RulesError(error.cause, error.place, replay_command(match.version.game, path))

    def _catch_up(self, seat: int) -> None:
        events = self._match.events(seat)
        with rules_running():
            for event in events[self._events_shown[seat] :]:
                say(f"  | {event.text(self._match.version.settings)}")
        self._events_shown[seat] = len(events)
        self._let_bots_remark(seat)

    def _let_bots_remark(self, seat: int) -> None:
        for name, bot in self._match.version.game.design.bots.items():
            if name in self._seats:
                with rules_running():
                    remark = bot.remark(Onlooker(self._match, self._memory).knowledge(seat))
                if remark and remark != self._remarks.get((seat, name)):
                    say(f"  > {remark}")
                self._remarks[seat, name] = remark

    def _hand_over(self, seat: int) -> None:
        if seat != self._at_keyboard:
            if self._at_keyboard != NOBODY and sys.stdout.isatty():
                clear_screen()
            if sys.stdin.isatty():
                input(f"Pass the keyboard to {player_name(seat)}, then press Enter. ")
            self._at_keyboard = seat

    def _ask(self, seat: int) -> Move:
        match = self._match
        moves = {match.text(move): move for move in match.legal_moves(seat)}
        # Among friends even a forced move is asked for: skipping it would show that there was no choice.
        if len(moves) == 1 and len(self._people) == 1:
            self._catch_up(seat)
            return next(iter(moves.values()))
        self._hand_over(seat)
        say()
        self._catch_up(seat)
        say(f"\n{view_in_words(match, seat)}\n")
        menu = Menu(list(moves))
        say("\n".join(menu.lines))
        while True:
            typed = " ".join(input(f"{player_name(seat)}> ").lower().split())
            if typed in moves:
                return moves[typed]
            if typed == "quit":
                raise EOFError
            if typed == "rules":
                say(rulebook(match.version.game, match.version.settings))
            elif typed == "hint" and untrained_bot(match.version.game) == "random":
                say("No bot can think ahead in this game. `playbench check` says why.")
            elif typed == "hint":
                say(f"A bot would play: {match.text(advice(match, seat, untrained_bot(match.version.game)))}")
            elif len(fitting := menu.fitting(typed)) == 1:
                return moves[fitting[0]]
            else:
                say(doubt(fitting))

    def _show_result(self) -> None:
        match, state = self._match, self._match.state
        say()
        self._catch_up(self._people[0] if len(self._people) == 1 else NOBODY)
        say("\nFinal scores:" if state.over else "\nThe game hit its move limit. Scores so far:")
        say_scores([f"{player_name(seat)} ({name})" for seat, name in enumerate(self._seats)], result_of(match))
        for label, points in match.score_parts().items():
            say(f"  {label}: {', '.join(f'{round(value, 3):g}' for value in points)}")
