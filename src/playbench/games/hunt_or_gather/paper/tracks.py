"""The tracks on paper that count points and rounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from playbench.kit import paper, printed_track
from playbench.kit.paper import Component

from ..art.colours import BARK, GOLD, INK, ROLE_COLOURS
from ..art.symbols import TRACK_NAMES
from ..art.wording import PRICED_BY_ROUND
from ..rules.mechanics import Pricing
from ..rules.settings import HuntSettings
from .pieces import LAP, MARKER, marker_side

_CELL: Final = MARKER + 1


class _Calendar(NamedTuple):
    rounds: int
    prices: tuple[int, ...]


def score_tracks() -> Iterator[Component]:
    notes = "Only the lower of your two tracks counts.", f"Past {LAP - 1}, turn your marker over and go round again."
    for name, colour, note in zip(TRACK_NAMES, ROLE_COLOURS, notes, strict=True):
        yield printed_track(name, range(LAP), colour, note=note, columns=20, side=_CELL)


def round_tracks(settings: HuntSettings, players: int) -> Iterator[Component]:
    """Each with its marker."""
    if settings.ending.round_track or settings.equipment.pricing == Pricing.BY_ROUND:
        bars = _bars(settings, players)
        is_priced = settings.equipment.pricing in PRICED_BY_ROUND
        hint = "The bars give the price of a card. " * is_priced + (
            "The game ends where the bar does." if settings.ending.round_track else "The last price goes on."
        )
        yield from _counter("rounds", hint, range(1, max(calendar.rounds for calendar in bars.values()) + 1), bars)
    if not settings.ending.round_track:
        last = settings.ending.idle_rounds
        hint = f"In a row, with no tile drawn. At {last}, the end comes."
        yield from _counter("idle rounds", hint, range(last + 1), {})


def _bars(settings: HuntSettings, players: int) -> dict[str, _Calendar]:
    """By the numbers of players that each is for."""
    groups: list[tuple[_Calendar, list[int]]] = []
    for seats in range(2, players + 1):
        rounds = settings.last_round(seats) if settings.ending.round_track else len(settings.equipment.prices_by_round)
        is_priced = settings.equipment.pricing in PRICED_BY_ROUND
        calendar = _Calendar(rounds, tuple(settings.price_in_round(n + 1, seats) for n in range(rounds) if is_priced))
        if groups and groups[-1][0] == calendar:
            groups[-1][1].append(seats)
        else:
            groups.append((calendar, [seats]))
    return {f"{seats[0]}{f' to {seats[-1]}' * (len(seats) > 1)} players": calendar for calendar, seats in groups}


def _counter(name: str, hint: str, numbers: Sequence[int], calendars: dict[str, _Calendar]) -> Iterator[Component]:
    bars: dict[str, Sequence[int | str]] = {
        label: one.prices or [*["\u203a"] * (one.rounds - 1), "last"] for label, one in calendars.items()
    }
    yield replace(
        printed_track(name.capitalize(), numbers, BARK, note=hint, columns=18, side=_CELL, bars=bars), name=name
    )
    face = marker_side("round", "footsteps", INK, GOLD) if bars else marker_side("idle", "tipi", INK, GOLD)
    yield Component("markers", name.removesuffix("s"), paper.rectangle(MARKER, MARKER), face)
