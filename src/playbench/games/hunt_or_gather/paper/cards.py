"""The equipment deck, the prediction cards and the characters."""

from collections.abc import Iterator
from math import ceil

from playbench.kit import Badge, Face, back_of, counted, listed
from playbench.kit.paper import MINI, Component

from ..art.colours import BARK, FLINT, ROLE_COLOURS
from ..art.symbols import ROLE_ICONS, TRACK_NAMES, icon_for
from ..rules.mechanics import Pricing
from ..rules.settings import HuntSettings
from ..rules.tables import Card, Role, Track, Weapon


def equipment(settings: HuntSettings) -> Iterator[Component]:
    back = back_of("Equipment", MINI, FLINT, "stone-axe")
    for card in (card for card in settings.cards if card.count):
        yield Component("equipment cards", card.name, MINI, _equipment(settings, card).on(MINI), back, card.count)


def predictions(settings: HuntSettings, players: int) -> Iterator[Component]:
    back, ending = back_of("Prediction", MINI, BARK, "crown"), settings.ending
    for track in Track:
        name = TRACK_NAMES[track]
        prizes = [f"{counted(ending.prediction_bonus, 'point')} if the highest marker of all is on {name}"]
        prizes = prizes * bool(ending.prediction_bonus) + [f"the highest marker on {name}"] * ending.predicted_marker
        words = f"At the end, score {', and '.join(prizes) or 'nothing for it'}."
        face = Face(f"I predict {name}", words, icon=ROLE_ICONS[track], colour=ROLE_COLOURS[track], theme="parchment")
        note = "give each player one of each. They lay one face down, and put the other in the box unseen."
        yield Component("prediction cards", name.lower(), MINI, face.on(MINI), back, players, note=note)


def characters(settings: HuntSettings, players: int) -> Iterator[Component]:
    for one in settings.characters if settings.with_characters else ():
        role, colour = Role(one.role).name.title(), ROLE_COLOURS[one.role]
        lines = [*zip(("Skill", "Flaw"), settings.character_texts[one.name], strict=True)]
        words = [f"**{label}:** {trait}." for label, trait in lines if trait]
        words += [f"{TRACK_NAMES[one.role]} starts {one.start} higher."] * bool(one.start)
        picture = icon_for(one.title, ROLE_ICONS[one.role])
        face = Face(
            f"{one.name} {one.title}".strip(), "\n".join(words), role, icon=picture, colour=colour, theme="parchment"
        )
        copies = ceil(players / sum(other.role == one.role for other in settings.characters))
        back = back_of(role, MINI, colour, ROLE_ICONS[one.role])
        yield Component("characters", one.name, MINI, face.on(MINI), back, copies)


def _equipment(settings: HuntSettings, card: Card) -> Face:
    """A weapon's numbers are on its launcher if it has one, so that a change to them leaves the ammunition alone."""
    weapons = [one for one in settings.weapons if (one.launcher or one.card).casefold() == card.name.casefold()]
    badges = [
        Badge(amount, label)
        for one in weapons[:1]
        for amount, label in ((f"{one.bonus:+d}", "to hit"), (one.damage, "damage"), (one.range, "range"))
        if amount
    ]
    words, carrier = " ".join(_rules(settings, card, weapons)), Role(card.carrier).name.title()
    picture, colour = icon_for(card.name, "stone-axe"), ROLE_COLOURS[card.carrier]
    cost = str(card.price) * (settings.equipment.pricing == Pricing.BY_CARD)
    return Face(
        card.name.capitalize(), words, carrier, cost, badges=badges, icon=picture, colour=colour, theme="parchment"
    )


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
