"""The seats of Hunt or Gather's preset `balanced`, and its characters."""

from typing import Final

from benchmarks.balance.bench import Bench, seats, show

GAME: Final = "hunt-or-gather"
DEEDS: Final = ("turns", "looks", "tiles", "deaths", "cards", "small_game")


def fair_seats(bench: Bench) -> None:
    for players in range(2, 6):
        tally = bench.play(bench.version(GAME, players, preset="balanced"), ("heuristic",), 8000)
        show(tally, *seats(players), "bonuses_change_winner")


def characters(bench: Bench) -> None:
    for players in range(2, 6):
        version = bench.version(GAME, players, preset="characters")
        names = [one.name for one in version.settings.characters]
        for bot in ("heuristic", "learned"):
            tally = bench.play(version, (bot,), 6000, "full")
            show(tally, *(f"character_wins/{name}" for name in names), *seats(players))
            if players == 2:
                show(tally, *(f"character_{deed}/{name}" for deed in DEEDS for name in names))


PARTS = (fair_seats, characters)
