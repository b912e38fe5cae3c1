"""How often each character wins, and how it is played."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from playbench.kit import Bars, Chart, Concern, Measures, PlayedGame

from ..rules import events
from ..rules.settings import HuntSettings
from ..rules.tables import Role

_FAIR_WITHIN: Final = 0.04


def measure(settings: HuntSettings, game: PlayedGame, measures: Measures) -> None:
    names: dict[tuple[int, int], str] = {}
    deeds: Counter[tuple[str, int, int]] = Counter()
    playing = 0, 0
    for event in game.events:
        match event:
            case events.Cast():
                names[event.seat, event.role] = settings.cast[event.character].name
            case events.TurnBegan():
                playing = event.seat, event.role
                deeds["turns", *playing] += 1
            case events.Looked():
                deeds["looks", *playing] += 1
            case events.Killed() | events.Collected():
                deeds["tiles", *playing] += 1
                deeds["small_game", *playing] += (
                    isinstance(event, events.Killed) and settings.animals[event.animal].small
                )
            case events.Struck(is_fatal=1) | events.Tasted(is_fatal=1) | events.Mauled():
                deeds["deaths", *playing] += 1
            case events.Kept() | events.Bought():
                deeds["cards", event.seat, settings.cards[event.card].carrier] += 1
    for (seat, role), name in names.items():
        measures.share(f"character_wins/{name}", game.wins[seat])
        for deed in ("turns", "looks", "tiles", "deaths", "cards", *["small_game"] * (role == Role.HUNTER)):
            measures.average(f"character_{deed}/{name}", deeds[deed, seat, role])


def charts(settings: HuntSettings, players: int) -> Iterator[Chart]:
    if settings.with_characters:
        wins = {one.name: f"character_wins/{one.name}" for one in settings.characters}
        yield Bars("How often each character wins", "Share of games", wins, "The line is fair.", reference=1 / players)


def concerns(settings: HuntSettings, players: int) -> Iterator[Concern]:
    fair = 1 / players
    for name in (one.name for one in settings.characters if settings.with_characters):
        text = (
            f"A player with this character wins {{value}} of games, where {fair:.0%} would be fair. Change its start."
        )
        wins = f"character_wins/{name}"
        yield Concern("strong_character", name, wins, text, 0.1, above=fair + _FAIR_WITHIN)
        yield Concern("weak_character", name, wins, text, 0.1, below=fair - _FAIR_WITHIN)
