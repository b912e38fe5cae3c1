"""The text of every card, made from its row."""

from typing import TYPE_CHECKING, Final

from .effects import effects_in_words, parse_effects
from .tables import Building, Currency, Faction, Goal, Mission, Technology

if TYPE_CHECKING:
    from .settings import ChaosSettings

_GOALS: Final = {
    Goal.KILL: "Destroy {n} unit{s} in your turn",
    Goal.SHOOT: "Destroy {n} unit{s} at range in your turn",
    Goal.RAZE: "Destroy {n} building{s} in your turn",
    Goal.EXPLORE: "Explore {n} hex{es} in your turn",
    Goal.MINE: "Mine or harvest {n} stone{s} in your turn",
    Goal.PLAINS: "Hold {n} plains hex{es} alone",
    Goal.FORESTS: "Hold {n} forest{s} alone",
    Goal.RIVERS: "Hold {n} river{s} alone",
    Goal.INNER_RING: "Hold {n} hex{es} next to the Nexus alone",
    Goal.NEXUS: "Have {n} unit{s} on the Nexus",
    Goal.INVADE: "Have {n} unit{s} in enemy bases",
    Goal.ARMY: "Have {n} unit{s}",
    Goal.BUILDINGS: "Have {n} building{s}",
    Goal.TECHNOLOGIES: "Have {n} advance{s}",
}


def price_text(faction: Faction, currency: Currency, amount: int) -> str:
    return (
        f"{amount} {faction.merit or 'merit'}" if currency == Currency.MERIT else f"{amount} stone{'s' * (amount != 1)}"
    )


def specials_text(figure: Building) -> str:
    return effects_in_words(parse_effects(figure.specials))


def technology_text(technology: Technology) -> str:
    targets = ", ".join(name.strip() for name in technology.applies_to.replace(",", ";").split(";") if name.strip())
    return f"{targets[:1].upper()}{targets[1:]}: {effects_in_words(parse_effects(technology.effects))}."


def goal_text(mission: Mission) -> str:
    is_plural = mission.amount != 1
    return _GOALS[mission.goal].format(n=mission.amount, s="s" * is_plural, es="es" * is_plural)


def reward_text(settings: "ChaosSettings", mission: int) -> str:
    faction = settings.factions[settings.mission_factions[mission]]
    return price_text(faction, faction.missions_pay, settings.missions[mission].reward)
