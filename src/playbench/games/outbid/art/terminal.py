"""Outbid as text, for the terminal."""

from playbench.kit import player_name

from ..rules.game import POINT, Outbid


def describe(view: Outbid, seat: int) -> str:
    lines = [f"Round {view.round}"]
    for other, player in enumerate(view.players):
        low, high = (player.purse,) * 2 if other == seat else (player.purse_at_least, player.purse_at_most)
        coins = str(low) if low == high else f"{low} to {high}"
        you = " (you)" if other == seat else ""
        lines.append(f"  {player_name(other) + you:16} coins: {coins:9} points: {view.score(other) / POINT:.4g}")
    return "\n".join(lines)
