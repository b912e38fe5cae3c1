"""A game in the terminal. A person is shown only their own seat's view and log."""

import sys
from collections.abc import Sequence
from pathlib import Path

from playbench.api.choices import HUMAN
from playbench.api.output import unused_name
from playbench.api.replaying import replay_command
from playbench.bots.roster import bot_move, usual_bot
from playbench.cli.terminal import say, say_scores
from playbench.engine.errors import RulesError
from playbench.engine.match import Match, rules_running
from playbench.engine.records import bare_record, record_of, write_record
from playbench.engine.rulebook import rulebook
from playbench.engine.views import view_in_words
from playbench.kit.messages import Move, player_name
from playbench.kit.records import NOBODY

_WIDTH = 100


class TextTable:
    def __init__(self, match: Match, seats: Sequence[str], save: Path | None) -> None:
        self._match = match
        self._seats = seats
        self._save = save
        self._people = [seat for seat, name in enumerate(seats) if name == HUMAN]
        self._events_shown = dict.fromkeys([NOBODY, *self._people], 0)
        self._at_keyboard = self._people[0] if len(self._people) == 1 else NOBODY

    def run(self) -> None:
        match = self._match
        say(match.version.game.design.title)
        if self._people:
            say("Type a move or its number, or: hint, rules, quit.")
        try:
            self._store()
            while waiting := match.waiting():
                seat = waiting[0]
                match.play(seat, self._ask(seat) if seat in self._people else bot_move(match, seat, self._seats[seat]))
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

    def _hand_over(self, seat: int) -> None:
        if seat != self._at_keyboard:
            if self._at_keyboard != NOBODY and sys.stdout.isatty():
                print("\x1b[2J\x1b[3J\x1b[H", end="")  # clear the screen, and what has scrolled off it
            if sys.stdin.isatty():
                input(f"Pass the keyboard to {player_name(seat)}, then press Enter. ")
            self._at_keyboard = seat

    def _ask(self, seat: int) -> Move:
        match = self._match
        moves = {match.text(move): move for move in match.legal_moves(seat)}
        # Among friends even a forced move is asked for: skipping it would show that there was no choice.
        if len(moves) == 1 and len(self._people) == 1:
            return next(iter(moves.values()))
        self._hand_over(seat)
        say()
        self._catch_up(seat)
        say(f"\n{view_in_words(match, seat)}\n")
        shortcuts = _show_menu(list(moves))
        while True:
            typed = " ".join(input(f"{player_name(seat)}> ").lower().split())
            fitting = [text for text in moves if typed and f" {typed}" in f" {text}"]
            if typed in moves or typed in shortcuts:
                return moves[shortcuts.get(typed, typed)]
            if typed == "quit":
                raise EOFError
            if typed == "rules":
                say(rulebook(match.version.game, match.version.settings))
            elif typed == "hint":
                say(f"A bot would play: {match.text(bot_move(match, seat, usual_bot(match.version.game)))}")
            elif len(fitting) == 1 and not typed.isdigit():
                return moves[fitting[0]]
            else:
                say(
                    f"That could be: {', '.join(fitting)}."
                    if len(fitting) > 1
                    else "That is not one of the moves above."
                )

    def _show_result(self) -> None:
        match, state = self._match, self._match.state
        say()
        self._catch_up(self._people[0] if len(self._people) == 1 else NOBODY)
        say("\nFinal scores:" if state.over else "\nThe game hit its move limit. Scores so far:")
        say_scores(
            [f"{player_name(seat)} ({name})" for seat, name in enumerate(self._seats)], match.scores(), match.winners()
        )
        for label, points in match.score_parts().items():
            say(f"  {label}: {', '.join(f'{round(value, 3):g}' for value in points)}")


def _show_menu(texts: list[str]) -> dict[str, str]:
    """Print the moves, and return what each number stands for."""
    split = [text.rpartition(" ") for text in texts]
    if len({stem for stem, _, _ in split}) == 1 and all(last.isdigit() for _, _, last in split):
        # With moves like "bid 3", a number of the menu's own would be mistaken for the amount.
        amounts = [last for _, _, last in split]
        say(f"{split[0][0]} " + (", ".join(amounts) if len(amounts) <= 20 else f"{amounts[0]} to {amounts[-1]}"))
        return dict(zip(amounts, texts, strict=True))
    entries = [f"{number:>3}) {text}" for number, text in enumerate(texts, start=1)]
    width = max(map(len, entries)) + 2
    per_line = max(1, _WIDTH // width)
    for start in range(0, len(entries), per_line):
        say("".join(entry.ljust(width) for entry in entries[start : start + per_line]).rstrip())
    return {str(number): text for number, text in enumerate(texts, start=1)}
