"""The equipment deck and the prediction cards."""

from collections.abc import Iterator
from typing import Final

from playbench.kit import counted, listed
from playbench.kit.draw import Shape, circle, group, rect, text, text_box
from playbench.kit.layout import spaced
from playbench.kit.paper import BLEED, MINI, Component, Side, band

from ..art.colours import BARK, FAINT_INK, FLINT, GOLD, INK, IVORY, PAPER, ROLE_COLOURS, SHADE
from ..art.symbols import ROLE_ICONS, TRACK_NAMES, icon, icon_for
from ..rules.settings import HuntSettings
from ..rules.tables import Card, Role, Track, Weapon

_TOP: Final = -MINI.down / 2
_ROOM: Final = MINI.across - 2 * BLEED - 1


def equipment(settings: HuntSettings) -> Iterator[Component]:
    back = _back("stone-axe", "Equipment", FLINT, "#c9d0d6")
    for card in settings.cards:
        if card.count:
            face = Side(group(*_equipment(settings, card)), IVORY)
            yield Component("equipment cards", card.name, MINI, face, back, card.count)


def predictions(settings: HuntSettings, players: int) -> Iterator[Component]:
    back, ending = _back("crown", "Prediction", BARK, GOLD), settings.ending
    for track in Track:
        name, colour = TRACK_NAMES[track], ROLE_COLOURS[track]
        prizes = [f"{counted(ending.prediction_bonus, 'point')} if the highest marker of all is on {name}"]
        prizes = prizes * bool(ending.prediction_bonus) + [f"the highest marker on {name}"] * ending.predicted_marker
        words = f"At the end, score {', and '.join(prizes) or 'nothing for it'}."
        face = group(_band(f"I predict {name}", colour), icon(ROLE_ICONS[track], 0, -4, 27, colour), _words(words, 12))
        note = "give each player one of each. They lay one face down, and put the other in the box unseen."
        yield Component("prediction cards", name.lower(), MINI, Side(face, IVORY), back, players, note=note)


def _back(picture: str, name: str, colour: str, ink: str) -> Side:
    ring = circle(0, -6, 15, fill="none", stroke=ink, width=0.6)
    return Side(group(ring, icon(picture, 0, -6, 19, ink), text(name, 0, 17, 5.5, weight=900, fill=PAPER)), colour)


def _band(name: str, colour: str, indent: float = 0) -> Shape:
    title = text_box(name, indent - _ROOM / 2, BLEED, _ROOM - 2 * indent, 7.5, 5.4, weight=900, fill="#fff")
    return band(MINI, 11.5, colour, title)


def _words(words: str, top: float) -> Shape:
    return text_box(words, -_ROOM / 2, top, _ROOM, -_TOP - BLEED - top, 2.9, weight=700, fill=INK)


def _equipment(settings: HuntSettings, card: Card) -> Iterator[Shape]:
    """A weapon's numbers are on its launcher if it has one, so that a change to them leaves the ammunition alone."""
    colour, name = ROLE_COLOURS[card.carrier], card.name.casefold()
    weapons = [weapon for weapon in settings.weapons if (weapon.launcher or weapon.card).casefold() == name]
    yield _band(card.name.capitalize(), colour, indent=6.5)
    yield icon.on_disc(ROLE_ICONS[card.carrier], 2.8 - _ROOM / 2, _TOP + 6.9, 2.9, colour, fill=IVORY)
    picture = icon_for(card.name, "stone-axe")
    if weapons:
        yield group(icon(picture, 0, -8.5, 20, colour), *_numbers(weapons[0]))
    else:
        yield icon(picture, 0, -5, 25, colour)
    yield _words("\n".join(_rules(settings, card, weapons)), 15 if weapons else 9.5)


def _numbers(weapon: Weapon) -> Iterator[Shape]:
    cells = [(f"{weapon.bonus:+d}", "to hit"), (str(weapon.damage), "damage")]
    cells += [(str(weapon.range), "range")] * bool(weapon.range)
    step = _ROOM / len(cells)
    for x, (number, label) in spaced(cells, step):
        yield rect(x - step / 2 + 0.4, 3.2, step - 0.8, 11, 1.5, fill=SHADE)
        yield group(text(number, x, 7.2, 5.8, weight=900, fill=INK), text(label, x, 11.8, 2.5, fill=FAINT_INK))


def _rules(settings: HuntSettings, card: Card, weapons: list[Weapon]) -> Iterator[str]:
    as_ammunition = [weapon for weapon in settings.weapons if weapon.card.casefold() == card.name.casefold()]
    if weapons and weapons[0].launcher:
        yield f"Uses your {weapons[0].card} cards."
        if card.own_shots:
            yield f"Has {counted(card.own_shots, 'shot')} of its own."
    for other in weapons[1:]:
        reach = f", range {other.range}" * bool(other.range)
        yield f"{other.name.capitalize()}: {other.bonus:+d} to hit, {other.damage} damage{reach}."
    if launchers := list(dict.fromkeys(weapon.launcher for weapon in as_ammunition if weapon.launcher)):
        yield f"{'Also for' if weapons else 'For'} the {listed(launchers, 'or')}."
    if as_ammunition:
        yield f"Discard after {counted(card.uses, 'attack')}." if card.uses else "Never wears out."
    if card.holds_plants:
        yield "Holds one more kind of plant. Keep them here."
        if settings.gathering.pouches_wear_out:
            yield "Discard it when you sell the last."
    if card.steps:
        yield f"Your {Role(card.carrier).name.lower()} has +{counted(card.steps, 'step')} each turn."
