"""Each kind of finding that every game can get: its measure, its limit and its words."""

from collections.abc import Iterator
from statistics import median
from typing import Final

from playbench.engine.play.match import rules_running
from playbench.engine.version import Version
from playbench.kit import Concern
from playbench.kit.messages import player_name
from playbench.lab.playtest.findings import Check, figure
from playbench.lab.playtest.measuring import HALFWAY
from playbench.lab.playtest.roles import is_tied_to_seats, role_names, wins_of
from playbench.lab.playtest.sides import WIN_RATE, team_wins
from playbench.lab.statistics.estimates import Scale
from playbench.lab.statistics.tally import Tally, key_for

SEAT_EDGE: Final = 0.02
TEAM_EDGE: Final = 0.03
TOO_HARD, TOO_EASY = 0.15, 0.85
USELESS_ITEM: Final = 0.03
STRONG_ITEM: Final = 0.10


def main_checks(version: Version, tally: Tally) -> Iterator[Check]:
    if version.is_each_for_themselves:
        yield from _seats_and_roles(version, tally)
    par = 1 / (len(version.teams) or version.rival_seats + 1)
    for team in version.teams:
        text = f"The team {team} has the better of it: it wins {{value}} of games, where {par:.1%} would be even."
        yield Check(Concern("team_advantage", team, team_wins(team), text, 0.05, above=par + TEAM_EDGE), tally, par)
    with rules_running():
        declared = list(version.game.design.analysis(version.settings, version.players).concerns())
    for concern in (*_difficulty(version), *_shape_concerns(par), *_dead_options(version), *declared):
        yield Check(concern, tally)


def _difficulty(version: Version) -> Iterator[Concern]:
    if version.is_cooperative:
        cure = "To find settings that do, run `tune` with `--target win-rate=50%`."
        text = f"The game is too easy: the players win {{value}} of games. It needs to push back. {cure}"
        yield Concern("too_easy", "the players", WIN_RATE, text, 0.05, above=TOO_EASY)
        text = f"The game is too hard: the players win {{value}} of games. It needs to let up. {cure}"
        yield Concern("too_hard", "the players", WIN_RATE, text, 0.05, below=TOO_HARD)


def _seats_and_roles(version: Version, tally: Tally) -> Iterator[Check]:
    par, tied = 1 / version.players, is_tied_to_seats(version, tally)
    fair = f"wins {{value}} of games, where {par:.1%} would be fair."
    doubt = "Factions are tied to seats here, so the cause may be the faction. Deal them at random to tell."
    for seat in range(version.players if version.players > 1 else 0):
        name, wins = player_name(seat), f"seat_wins/{seat}"
        text = f"{name} has the better seat: it {fair} {doubt if tied else 'Try giving the other seats a head start.'}"
        yield Check(Concern("seat_advantage", f"seat {seat}", wins, text, 0.05, above=par + SEAT_EDGE), tally, par)
        if version.players > 2:  # with two, this would say the same thing again
            text = f"{name} has the worse seat: it {fair} {doubt if tied else 'Try giving that seat a head start.'}"
            concern = Concern("seat_disadvantage", f"seat {seat}", wins, text, 0.05, below=par - SEAT_EDGE)
            yield Check(concern, tally, par)
    for role in role_names(version) if version.players > 1 and not tied else ():
        text = f"The faction {role} is too strong: it {fair} Weaken it, or make its best pieces dearer."
        yield Check(Concern("role_advantage", role, wins_of(role), text, 0.05, above=par + SEAT_EDGE), tally, par)
        text = f"The faction {role} is too weak: it {fair} Strengthen it, or make its pieces cheaper."
        yield Check(Concern("role_disadvantage", role, wins_of(role), text, 0.05, below=par - SEAT_EDGE), tally, par)


def _shape_concerns(par: float) -> Iterator[Concern]:
    text = "{value} of games never end, and were stopped at the move limit. Add a rule that forces the end."
    yield Concern("cut_short", "move limit", "cut_short", text, 0.02, above=0.01)
    if par == 1:
        return
    text = f"The leader runs away: whoever leads at halfway wins {{value}} of games, against {par:.0%} by chance. "
    text += "Try a way to catch up, or more points late in the game."
    yield Concern("runaway_leader", "halfway", f"leader_wins/{HALFWAY}", text, 0.1, above=par + (1 - par) / 2)
    if par < 0.5:
        text = f"Comebacks are rare: whoever is last at halfway wins {{value}} of games, against {par:.0%} by chance."
        yield Concern("few_comebacks", "halfway", f"last_place_wins/{HALFWAY}", text, par / 3, below=par / 3)
    text = "{value} of games end in a shared win. Try adding a tie-break."
    yield Concern("frequent_ties", "shared wins", "shared_win", text, 0.15, above=0.10)
    text = "End bonuses change the winner in {value} of games. Lower them if they should only break ties."
    yield Concern("bonuses_decide", "end bonuses", "bonuses_change_winner", text, 0.15, above=0.15)


def _dead_options(version: Version) -> Iterator[Concern]:
    for kind in version.game.design.rules.moves:
        if not kind.is_routine:
            key = key_for(kind.__name__)
            text = f'"{key.replace("_", " ").capitalize()}" looks like a dead option: the bots use it in {{value}} '
            text += "of the games in which they could. Make it more tempting, or cut it."
            yield Concern("dead_option", key, f"games_using/{key}", text, 0.1, below=0.05)


def item_checks(version: Version, tally: Tally) -> Iterator[Check]:
    worths = {name: tally.estimate(f"item_worth/{key_for(name)}") for name in version.items}
    halfway_to_certain = (1 - 1 / (version.players if version.is_each_for_themselves else 2)) / 2
    for name in version.items:
        others = [worth.mean for other, worth in worths.items() if worth and other != name]
        strong = min(halfway_to_certain, max(STRONG_ITEM, 2 * median(others))) if others else halfway_to_certain
        measure = f"item_worth/{key_for(name)}"
        change = f"a player who is {version.game.design.item_terms} sees their chance of winning change by {{value}}"
        usual = f", against {figure(median(others), Scale.DIFFERENCE)} for a typical item" if others else ""
        text = f"The {name} is too strong: {change}{usual}. Weaken it, or make it dearer."
        yield Check(Concern("overpowered_item", name, measure, text, 0.05, above=strong), tally)
        text = f"The {name} does next to nothing: {change}. Strengthen it, or make it cheaper."
        yield Check(Concern("useless_item", name, measure, text, 0.06, below=USELESS_ITEM), tally)
        if len(others) > 2 and (typical := median(others)) > USELESS_ITEM:
            text = f"The {name} is weak: {change}{usual}. Strengthen it, or make it cheaper."
            yield Check(Concern("weak_item", name, measure, text, typical / 2, below=typical / 3), tally, typical)


def skill_check(version: Version, bot: str, tally: Tally) -> Check:
    par = 1 / version.players if version.is_each_for_themselves else 0.5
    reach = (1 - par) / 4 / (1 if version.is_each_for_themselves else version.players)  # its mates move at random too
    text = f"Luck outweighs skill: the {bot} bot wins only {{value}} of games against players who move at random."
    concern = Concern("mostly_luck", bot, f"bot_wins/{bot}", text, 0.1, below=par + reach)
    return Check(concern, tally, is_about_bots=True)
