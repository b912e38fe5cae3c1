"""Star Trader's seats, plans and sealed prices."""

from typing import Final

from benchmarks.balance.bench import SEARCH, Bench, seats, show

GAME: Final = "star-trader"
PLANS: Final = ("heuristic", "heuristic:cautious-hauler", "heuristic:undercutter", "heuristic:fleet-builder")
SHAPE: Final = ("rounds", "minutes", "orders", "orders_contested", "orders_failed", "leader_wins/50", "auctions_tied")


def fair_seats(bench: Bench) -> None:
    for players in (2, 3, 4):
        show(bench.play(bench.version(GAME, players), ("learned",), 6000), *seats(players), "cut_short")
    show(bench.play(bench.version(GAME, 4), ("learned",), 600, "full"), *SHAPE)


def searched(bench: Bench) -> None:
    for players in (2, 3, 4):
        show(bench.play(bench.version(GAME, players), (SEARCH,), 480), *seats(players))


def best_reply(bench: Bench) -> None:
    bench.best_reply(bench.version(GAME, 2), 4000)


def plans(bench: Bench) -> None:
    show(bench.play(bench.version(GAME, 4), PLANS, 6000), *(f"bot_wins/{plan}" for plan in PLANS))


def habits(bench: Bench) -> None:
    """One seat always gives up the same beside a rival. In all else it plays as the others do."""
    for players in (2, 4):
        for habit in (f"heuristic:[habit={credits}]" for credits in range(4)):
            show(bench.play(bench.version(GAME, players), (habit, "heuristic"), 2000), f"bot_wins/{habit}")


PARTS = (fair_seats, searched, best_reply, plans, habits)
