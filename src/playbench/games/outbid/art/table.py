"""Outbid at the table: purses, sealed bids, the reveal and the history."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, cos, sin, tau
from typing import ClassVar, Final

from playbench.kit import NOBODY, Area, Art, Choice, Event, Knowledge, Move, Panel, Scene, Tabletop, draw, per_cent
from playbench.kit.draw import Shape, circle, group, icon, labelled_rect, rect, text
from playbench.kit.layout import grid, spaced

from ..rules.game import POINT, Bid, Committed, NobodyBid, Outbid, Won
from ..strategy.history import Round, rounds_in
from ..strategy.predictor import PREDICTOR, Expectation, expectation
from .components import CREAM, DARK_GOLD, FAINT, FELT, GOLD, NAVY, PANELS, WAX, coin

_SIDE: Final = 560
_MOST_COINS_DRAWN: Final = 40
_ROUNDS_IN_HISTORY: Final = 10
_BIDS_IN_FORECAST: Final = 7
_SECONDS_TO_REVEAL: Final = 1.3


def points_in_words(units: int) -> str:
    whole, part = divmod(Fraction(units, POINT), 1)
    glyph = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}.get(str(part))
    return f"{whole or ''}{glyph}" if glyph else f"{round(units / POINT, 2):g}"


class OutbidArt(Art[Outbid]):
    backdrop: ClassVar[str] = NAVY
    accent: ClassVar[str] = FELT

    def cover(self) -> Shape:
        return group(
            rect(0, 0, 480, 270, fill=NAVY),
            circle(240, 400, 310, fill=FELT, stroke=DARK_GOLD, width=6),
            text("OUTBID", 240, 44, 46, weight=900, fill=CREAM),
            group(coin(2, 36, "#cfd8dc"), x=92, y=204, turn=-14),
            group(coin(5, 54), x=205, y=190),
            icon("crown", 205, 116, 54, GOLD),
            group(coin(4, 36, "#cfd8dc"), x=310, y=196, turn=10),
            icon("wax-seal", 400, 212, 76, WAX),
        )

    def primer(self) -> Sequence[str]:
        return (
            f"Your {self.settings.purse} coins must last the whole game.",
            "Each round, everyone bids in secret, and the highest bid scores a point.",
            "Every bid is spent, win or lose.",
            "When the coins are gone, the most points win.",
        )

    def draw(self, scene: Scene[Outbid]) -> Tabletop:
        rounds = rounds_in(scene.events)
        felt = circle(_SIDE / 2, _SIDE / 2, 232, fill=FELT, stroke=DARK_GOLD, width=6)
        table = group(felt, *_reveal(scene, rounds), *(_plate(scene, seat) for seat in range(scene.view.seat_count)))
        board = Panel(Area.BOARD, "The table", _SIDE, _SIDE, table)
        panels = [board, *_purse(scene), *_expected(scene), _history(scene, rounds)]
        is_reveal = scene.count_latest(Won, NobodyBid) > 0
        return Tabletop(panels, _prompt(scene), _SECONDS_TO_REVEAL + 1.0 if is_reveal else 0.15)

    def choice(self, scene: Scene[Outbid], move: Move) -> Choice:
        assert isinstance(move, Bid)
        return Choice(
            f"Bid {move.amount}", f"keep {scene.view.players[scene.seat].purse - move.amount}", asks_first=True
        )

    def is_logged(self, event: Event, has_memory_aid: bool) -> bool:
        return not isinstance(event, Committed)


def _prompt(scene: Scene[Outbid]) -> str:
    if scene.moves:
        rule = " The highest bid scores, but every bid is spent." * (scene.view.round == 1)
        return f"Round {scene.view.round}: choose your secret bid.{rule}"
    is_out = scene.seat != NOBODY and scene.view.players[scene.seat].purse == 0
    return "You have no coins left. The others play on." * is_out


def _place(scene: Scene[Outbid], seat: int, radius: float) -> tuple[float, float]:
    """Clockwise round the table, with the viewer at the bottom."""
    angle = tau * (seat - max(scene.seat, 0)) / scene.view.seat_count
    return round(_SIDE / 2 - radius * sin(angle), 1), round(_SIDE / 2 + radius * cos(angle), 1)


def _plate(scene: Scene[Outbid], seat: int) -> Shape:
    view, player, bidder = scene.view, scene.view.players[seat], scene.view.bids.bidders[seat]
    low, high = (player.purse,) * 2 if seat == scene.seat else (player.purse_at_least, player.purse_at_most)
    coins, points = str(low) if low == high else f"{low}\u2013{high}", points_in_words(view.score(seat))
    if bidder.committed:
        words = f"bid {bidder.amount}, sealed" if seat == scene.seat else "bid sealed"
        sealed = labelled_rect(words, -58, -11, 116, 22, 11, size=14, weight=700, fill=WAX)
        status = draw.piece(f"sealed {seat} {view.round}", 0, 31, sealed, enters="pop")
    else:
        status = text("thinking…" if bidder.invited else "" if view.over else "out of coins", 0, 31, 14, fill=FAINT)
    score = text(points, 0, 0, 22, anchor="start", weight=900, fit=36, fill=NAVY)
    plate = group(
        rect(-68, -48, 136, 96, 12, fill=CREAM, stroke=GOLD if seat in scene.waiting else NAVY, width=4),
        draw.seat_token(seat, -50, -29, 12),
        text(scene.names[seat], -33, -29, 17, anchor="start", weight=900, fit=96, fill=NAVY),
        draw.titled(
            f"Coins: {coins}",
            icon("two-coins", -49, 2, 24, DARK_GOLD),
            text(coins, -34, 2, 22, anchor="start", weight=900, fit=42, fill=NAVY),
        ),
        draw.titled(
            f"Points: {points}",
            icon("round-star", 18, 1, 19, FELT),
            draw.piece(f"points {seat} {points}", 29, 2, score, enters="pop", delay=_SECONDS_TO_REVEAL),
        ),
        status,
    )
    scale = min(1.0, 7.6 / view.seat_count)
    x, y = _place(scene, seat, _SIDE / 2 - 4 - 68 * scale)
    return group(plate, x=x, y=y, scale=scale)


def _reveal(scene: Scene[Outbid], rounds: list[Round]) -> Iterator[Shape]:
    """The last round's bids turn over from the lowest up, and then the winner is crowned."""
    middle = _SIDE / 2
    if not rounds:
        yield icon("wax-seal", middle, middle - 22, 72, "#0f4354")
        yield text("Bids are shown together", middle, middle + 34, 18, fill=CREAM)
        return
    number, last = rounds[-1].number, rounds[-1]
    amounts, seats = sorted(set(last.bids.values())), scene.view.seat_count
    radius = min(31, 260 / seats)
    for seat, amount in last.bids.items():
        x, y = _place(scene, seat, 102 if seats < 9 else 135)
        has_won, delay = seat in last.winners, (_SECONDS_TO_REVEAL - 0.4) * (amounts.index(amount) + 1) / len(amounts)
        shown = group(circle(0, 1.5, radius + 5, fill=draw.seat_colour(seat)), coin(amount, radius, "#dfe6e9"))
        yield draw.piece(f"bid {number} {seat}", x, y, shown, enters="flip", delay=delay)
        if has_won:
            crowned = group(coin(amount, radius), icon("crown", 0, -1.15 * radius, 1.1 * radius, GOLD))
            yield draw.piece(f"crown {number} {seat}", x, y, crowned, enters="pop", delay=_SECONDS_TO_REVEAL)
    if len(last.winners) == 1:
        who, what = scene.names[last.winners[0]], "wins the point"
    else:
        who, what = (f"{len(last.winners)} players", "share the point") if last.winners else ("Nobody", "bids")
    verdict = group(text(who, 0, -2, 22, weight=900, fit=124, fill=GOLD), text(what, 0, 21, 16, fill=CREAM))
    yield text(f"Round {number}", middle, middle - 27, 16, fill="#b9d6df")
    yield draw.piece(f"verdict {number}", middle, middle, verdict, enters="pop", delay=_SECONDS_TO_REVEAL)


def _purse(scene: Scene[Outbid]) -> Iterator[Panel]:
    """A larger purse gets the page's own picker. Its size stays the same as it empties, so that nothing jumps."""
    settings = scene.view.settings
    if scene.seat == NOBODY or settings.purse > _MOST_COINS_DRAWN:
        return
    player, bidder = scene.view.players[scene.seat], scene.view.bids.bidders[scene.seat]
    amounts = range(min(1, settings.min_bid), max(settings.purse, player.purse) + 1)
    per_row = min(11, len(amounts))
    across, down = max(420, 16 + 54 * per_row), 42 + 56 * ceil(len(amounts) / per_row)
    title = "Your purse: touch the amount to bid" if scene.moves else "Your purse"
    shapes = [text(title, 14, 19, 17, anchor="start", weight=900, fill=NAVY)]
    for x, y, amount in grid(amounts, per_row, 54, 56, across / 2 - 27 * (per_row - 1), 62):
        if amount > player.purse:
            shapes.append(circle(x, y, 22, fill="none", stroke="#c9c2b0", width=2, dashes="4 4"))
            continue
        is_staked = bidder.committed and 0 < amount <= bidder.amount
        face = coin(amount, 23) if amount else coin(0, 23, "#dfe6e9")
        shapes += [group(face, x=x, y=y, opacity=0.3 if is_staked else 1), scene.target(circle(x, y, 26), Bid(amount))]
    yield PANELS.panel(Area.SHELF, "Your purse", across, down, *shapes)


def _expected(scene: Scene[Outbid]) -> Iterator[Panel]:
    """It is worked out afresh from what the viewer has heard, so it can tell nothing of a bot's secrets."""
    if scene.seat == NOBODY or PREDICTOR not in (bot for seat, bot in enumerate(scene.bots) if seat != scene.seat):
        return
    if expected := expectation(Knowledge(scene.view, scene.seat, scene.events, scene.earlier)):
        key = f"expected {expected.round}"
        shapes = [draw.piece(key, 0, 0, *_forecast(expected), enters="pop", delay=_SECONDS_TO_REVEAL)]
    else:
        lines = "After each round, you will see here", "what it thought you would bid."
        shapes = [text(line, 160, 66 + 20 * row, 14, fill=FAINT) for row, line in enumerate(lines)]
    yield PANELS.panel(Area.FOCUS, "What the predictor expected", 320, 132, *shapes, title="The predictor expected")


def _forecast(expected: Expectation) -> Iterator[Shape]:
    chances, likeliest = expected.chances, expected.likeliest
    others = sorted(chances.keys() - {expected.bid}, key=lambda amount: (-chances[amount], amount))
    amounts = sorted([expected.bid, *others[: _BIDS_IN_FORECAST - 1]])
    yield text(f"in round {expected.round}", 310, 16, 12, anchor="end", fill=FAINT)
    yield group(coin(likeliest, 24), x=46, y=68)
    verdict = "and you bid it" if expected.bid == likeliest else f"but you bid {expected.bid}"
    yield text(verdict, 48, 114, 13, weight=700, fit=84, fill=NAVY)
    for x, amount in spaced(amounts, 30, 205):
        chance = chances.get(amount, 0.0)
        height, is_made = max(1.5, 50 * chance / chances[likeliest]), amount == expected.bid
        yield rect(x - 11, 100 - height, 22, height, 1.5, fill=FELT if is_made else "#b9c7cc")
        yield text(per_cent(chance), x, 92 - height, 11, fit=29, fill=FAINT)
        if is_made:
            yield rect(x - 13, 104, 26, 20, 10, fill=FELT)
        yield text(amount, x, 114, 13, weight=900 if is_made else 400, fit=22, fill="#fff" if is_made else NAVY)


def _history(scene: Scene[Outbid], rounds: list[Round]) -> Panel:
    seats, shown = scene.view.seat_count, rounds[-_ROUNDS_IN_HISTORY:]
    step, down = 240 / seats, 38 + 26 * len(shown)
    radius = min(11.5, step / 2 - 0.5)
    shapes = [draw.seat_token(seat, 70 + step * (seat + 0.5), 17, radius) for seat in range(seats)]
    for row, played in enumerate(shown):
        number = played.number
        cells = [
            draw.line(10, -13, 310, -13, stroke="#e3dbc6", width=1),
            text(f"round {number}", 10, 0, 12.5, anchor="start", fit=58, fill=FAINT),
        ]
        for seat in range(seats):
            x, has_won = 70 + step * (seat + 0.5), seat in played.winners
            cells += [circle(x, 0, radius, fill=GOLD)] * has_won
            weight = 900 if has_won else 400
            cells.append(text(played.bids.get(seat, "·"), x, 0, 15, weight=weight, fit=step, fill=NAVY))
        shapes.append(draw.piece(f"history {number}", 0, 46 + 26 * row, *cells, enters="pop", delay=_SECONDS_TO_REVEAL))
    return PANELS.panel(Area.FOCUS, "The bids of earlier rounds", 320, down, *shapes, title="Bids by")
