"""The odds of a fight: two stacks on one hex, left to the rules until one is gone."""

from typing import Final

from playbench.kit import NOTHING, Dice, Measures, Odds

from ..rules import battle, developing, figures
from ..rules.hexes import HEXES, NEXUS
from ..rules.settings import ChaosSettings
from ..rules.state import Hex, Table
from ..rules.tables import Terrain
from .questions import Fight, Stack

MOST_TURNS: Final = 40
ATTACKER, DEFENDER = 0, 1


def fight_odds(fight: Fight, game: Table) -> Odds:
    settings, stacks = game.settings, (fight.attacker, fight.defender)
    place = NEXUS if fight.terrain == Terrain.NEXUS else NEXUS + 1
    game.hexes.extend(Hex() for _ in range(HEXES))
    for seat, stack in enumerate(stacks):
        game.players[seat].faction = stack.faction
        game.known |= sum(1 << technology for technology in stack.technologies)

    def trial(dice: Dice, measures: Measures) -> None:
        game.dice = dice
        _line_up(game, fight, place)
        measures.average("turns", _fight_out(game, place))
        left = [(figure.owner, figure.kind) for figure in game.figures_on(place)]
        attackers, defenders = (sum(owner == seat for owner, _ in left) for seat in (ATTACKER, DEFENDER))
        measures.share("attacker_wins", attackers > 0 and defenders == 0)
        measures.share("defender_wins", defenders > 0 and attackers == 0)
        measures.share("both_destroyed", not left)
        measures.share("stalemate", attackers > 0 and defenders > 0)
        measures.average("attacker_survivors", attackers)
        measures.average("defender_survivors", defenders)

    attacker, defender = (settings.factions[stack.faction].name for stack in stacks)
    answers = {
        "attacker_wins": f"Attacker ({attacker}) wins",
        "defender_wins": f"Defender ({defender}) wins",
        "both_destroyed": "Both are destroyed",
        "stalemate": f"Stalemate after {MOST_TURNS} turns",
        "attacker_survivors": "Attackers left, on average",
        "defender_survivors": "Defenders left, on average",
        "turns": "Turns, on average",
    }
    note = "An assault on one hex, a round of it in each side's turn, the attacker's first. "
    note += "Nobody retreats, shoots from outside, or spends supply or stones."
    if fight.terrain == Terrain.FOREST and any(settings.kinds[kind].is_building for kind in fight.defender.figures):
        note += " The building has cleared the forest."
    ground = "the Nexus" if place == NEXUS else fight.terrain.name.lower()
    return Odds(f"{' vs '.join(_in_words(stack, settings) for stack in stacks)} on {ground}", trial, answers, note)


def _in_words(stack: Stack, settings: ChaosSettings) -> str:
    counted = ", ".join(f"{count} {settings.kinds[kind].name}" for kind, count in stack.figures.items())
    technologies = ", ".join(settings.technologies[row].name for row in sorted(stack.technologies))
    return f"{counted} with {technologies}" if technologies else counted


def _line_up(game: Table, fight: Fight, place: int) -> None:
    for number in game.numbers_on(place):
        figures.remove(game, number)
    figures.set_terrain(game, place, fight.terrain)
    for seat, stack in ((DEFENDER, fight.defender), (ATTACKER, fight.attacker)):
        for kind in sorted(stack.figures.elements()):  # so that the order of the words changes nothing
            figures.add(game, seat, kind, place)


def _fight_out(game: Table, place: int) -> int:
    """Return the turns that it took. Each has a Battle step, and then the healing of a turn's last step."""
    for turn in range(MOST_TURNS):
        game.active, game.turn.assaulted = turn % 2, 0
        if battle.assaults_due(game):
            battle.assault(game, place, NOTHING)
        if not (game.players[ATTACKER].held and game.players[DEFENDER].held):
            return turn + 1
        developing.heal(game)
    return MOST_TURNS
