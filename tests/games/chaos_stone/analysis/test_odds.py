"""`odds` against Markov chains that follow the rulebook, and share no code with the rules."""

import json
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import ceil, comb, sqrt

import pytest

from playbench.errors import BadInputError
from playbench.services.odds import game_odds
from tests.support import run, version_of

TRIALS = 1000
TURNS = 40
ENDINGS = ("attacker_wins", "defender_wins", "both_destroyed", "stalemate")


@dataclass(frozen=True)
class Side:
    count: int = 1
    attack: int = 4
    initiative: int = 3
    defence: int = 1
    armour: int = 0
    stealth: bool = False
    regrows: bool = False

    def row(self, name, faction):
        specials = [f"armour {self.armour}"] * bool(self.armour) + ["stealth"] * self.stealth
        specials += ["regrows 1"] * self.regrows
        return f"{name},{faction},41,2,1,{self.initiative},{self.attack},{self.defence},{'; '.join(specials)}"


PLAIN = Side()


def version_with(folder, attacker=PLAIN, defender=PLAIN):
    tables = {
        "factions": ["name,title,step", "North,The North,Study", "South,The South,Study"],
        "units": [
            "name,faction,count,cost,movement,initiative,attack,defence,specials",
            attacker.row("Spearman", "North"),
            defender.row("Wolf", "South"),
            PLAIN.row("Man at Arms", "North"),
            PLAIN.row("Ball and Chain", "North"),
            PLAIN.row("Harpy", "South"),
        ],
        "buildings": [
            "name,faction,count,cost,defence,specials",
            "Keep,North,1,0,5,",
            "Den,South,1,0,5,",
            "Wall,South,2,0,1,defensive",
        ],
        "technologies": ["name,faction,cost,applies_to,effects", "Long Spears,North,1,Spearman,initiative 1"],
        "missions": ["name,faction,goal,amount,reward", "Hunt,North,kill,1,1", "Feed,South,kill,1,1"],
    }
    for name, rows in tables.items():
        (folder / f"{name}.csv").write_text("\n".join(rows))
    return version_of("chaos-stone", *(f"{name}={folder / name}.csv" for name in tables), players=2)


def binomial(trials, chance):
    return {k: comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(trials + 1)}


def hits(side, life, initiative, target, terrain):
    """The chance of each number of hits. Wounds go on one figure until it falls."""
    standing, sees = ceil(life / side.defence), Fraction(1)
    if target.stealth and terrain != "nexus":
        sees = Fraction(sum(a + initiative > b + target.initiative for a, b in product(range(6), repeat=2)), 36)
    needed, chances = max(2, side.attack + target.armour), Counter()
    for seers, seeing in binomial(standing, sees).items():
        for count, hitting in binomial(seers // max(1, needed - 5), Fraction(7 - min(6, needed), 6)).items():
            chances[count] += seeing * hitting
    return chances


def one_round(attacker, defender, ours, theirs, initiative, terrain):
    if initiative >= defender.initiative:
        for dealt, first in hits(attacker, ours, initiative, defender, terrain).items():
            left = max(0, theirs - dealt)
            striking = theirs if initiative == defender.initiative else left
            for taken, second in hits(defender, striking, defender.initiative, attacker, terrain).items():
                yield max(0, ours - taken), left, first * second
    else:
        for taken, first in hits(defender, theirs, defender.initiative, attacker, terrain).items():
            left = max(0, ours - taken)
            for dealt, second in hits(attacker, left, initiative, defender, terrain).items():
                yield left, max(0, theirs - dealt), first * second


def exact(attacker, defender, terrain):
    """The chance of each pair of survivors."""
    states = Counter({(attacker.count * attacker.defence, defender.count * defender.defence): Fraction(1)})
    for turn in range(TURNS):
        before, states = states, Counter()
        initiative = attacker.initiative - (terrain == "forest" and turn == 0)
        for (ours, theirs), chance in before.items():
            if not (ours and theirs):
                states[ours, theirs] += chance
                continue
            for left, right, step in one_round(attacker, defender, ours, theirs, initiative, terrain):
                heals = defender.regrows and turn % 2 == 1 and right % defender.defence != 0
                states[left, right + heals] += chance * step
    survivors = Counter()
    for (ours, theirs), chance in states.items():
        survivors[ceil(ours / attacker.defence), ceil(theirs / defender.defence)] += chance
    return survivors


MEASURES = {
    "attacker_wins": lambda ours, theirs: ours > 0 and theirs == 0,
    "defender_wins": lambda ours, theirs: ours == 0 and theirs > 0,
    "both_destroyed": lambda ours, theirs: ours == theirs == 0,
    "stalemate": lambda ours, theirs: ours > 0 and theirs > 0,
    "attacker_survivors": lambda ours, theirs: ours,
    "defender_survivors": lambda ours, theirs: theirs,
}


def expected(survivors, name, power=1):
    return sum(chance * MEASURES[name](*state) ** power for state, chance in survivors.items())


@pytest.mark.parametrize(
    ("attacker", "terrain", "twelfths"),
    [(PLAIN, "plains", (4, 4, 4, 0)), (Side(initiative=4), "plains", (8, 4, 0, 0)), (PLAIN, "forest", (4, 7, 1, 0))],
)
def test_the_chain_gives_the_sums_of_the_geometric_series_for_a_duel(attacker, terrain, twelfths):
    survivors = exact(attacker, PLAIN, terrain)
    assert [float(12 * expected(survivors, name)) for name in ENDINGS] == pytest.approx(twelfths)


FIGHTS = {
    "simultaneous": (PLAIN, PLAIN, "plains"),
    "quicker attacker": (Side(2, initiative=4), Side(3, attack=5), "river"),
    "quicker defender": (Side(3, initiative=1), Side(2, attack=3), "plains"),
    "forest makes the first round late": (PLAIN, PLAIN, "forest"),
    "forest makes the first round simultaneous": (Side(2, initiative=4), Side(2), "forest"),
    "armour": (Side(2, attack=3), Side(1, defence=2, armour=2), "plains"),
    "a pooled 7+": (Side(3, attack=5), Side(1, attack=6, armour=2), "plains"),
    "stealth": (Side(2), Side(1, initiative=4, stealth=True), "plains"),
    "no stealth on the nexus": (Side(2), Side(1, initiative=4, stealth=True), "nexus"),
    "healing": (Side(1, attack=3), Side(1, attack=6, defence=3, regrows=True), "plains"),
}


@pytest.mark.parametrize(("attacker", "defender", "terrain"), FIGHTS.values(), ids=FIGHTS)
def test_a_small_fight_matches_its_exact_odds(tmp_path, attacker, defender, terrain):
    question = f"{attacker.count} spearman vs {defender.count} wolf on {terrain}"
    found = game_odds(version_with(tmp_path, attacker, defender), question, trials=TRIALS).estimates
    survivors = exact(attacker, defender, terrain)
    for name in MEASURES:
        mean = expected(survivors, name)
        error = sqrt((expected(survivors, name, 2) - mean**2) / TRIALS)
        assert found[name].mean == pytest.approx(float(mean), abs=4 * error + 1e-9), name


def test_two_who_cannot_hurt_each_other_reach_a_stalemate(tmp_path):
    tough = Side(attack=5, armour=2)
    found = game_odds(version_with(tmp_path, tough, tough), "spearman vs wolf", trials=5).estimates
    assert (found["stalemate"].mean, found["turns"].mean) == (1, TURNS)


def test_a_technology_and_a_defensive_building_count(tmp_path):
    version = version_with(tmp_path)
    quicker = game_odds(version, "spearman with long spears vs wolf", trials=TRIALS).estimates
    assert quicker["attacker_wins"].mean == pytest.approx(2 / 3, abs=0.04)
    # The wall makes the spearman need 5+ and clears the forest, so he fells the wolf unharmed one time in four.
    walled = game_odds(version, "spearman vs wolf, wall on forest", trials=TRIALS)
    assert walled.estimates["attacker_wins"].mean == pytest.approx(1 / 4, abs=0.04)
    assert "cleared the forest" in walled.odds.note


@pytest.mark.parametrize(
    ("question", "understood"),
    [
        ("3 SPEARMEN versus 2 Wolves in the Forest?", "3 Spearman vs 2 Wolf on forest"),
        ("a spearman + 2x spearman v. harpies and 2 wolfs on rivers", "3 Spearman vs 1 Harpy, 2 Wolf on river"),
        ("2 ball and chains vs wolf on the nexus", "2 Ball and Chain vs 1 Wolf on the Nexus"),
        ("wolf vs 2 man-at-arms", "1 Wolf vs 2 Man at Arms on plains"),
    ],
)
def test_case_plurals_and_small_words_are_forgiven(tmp_path, question, understood):
    assert game_odds(version_with(tmp_path), question, trials=1).odds.question == understood


def test_a_bad_question_gets_a_message_that_says_why(tmp_path):
    version = version_with(tmp_path)
    for question, words in {
        "2 speerman vs wolf": "Did you mean 'spearman'",
        "spearman vs wolf on forrest": "Did you mean 'forest'",
        "spearman vs wolf on lava": "Choose from: plains",
        "3 spearmen": '"vs"',
        "spearman vs": "Each side needs a figure",
        "0 spearmen vs wolf": "at least 1",
        "-2 spearmen vs wolf": "at least 1",
        "42 spearmen vs wolf": "only 41 of Spearman",
        "41 spearmen vs wolf": "up to 40 figures",
        "spearman, wolf vs harpy": "Wolf belongs to South",
        "wolf vs harpy": "never fights itself",
        "spearman, keep vs wolf": "only the second can have a building",
        "spearman vs 2 walls": "only one building",
        "spearman vs wall on nexus": "No building",
        "": "Add a question",
        "9" * 5000 + " spearmen vs wolf": "1,000 characters",
    }.items():
        with pytest.raises(BadInputError, match=words):
            game_odds(version, question, trials=1)


def test_the_command_answers_its_own_example_and_repeats_itself_for_a_seed(tmp_path):
    asked = run("odds", "chaos-stone", cwd=tmp_path)
    example = asked.stdout.split('"')[1]
    done = run("odds", "chaos-stone", example, "--trials", 200, "--seed", 7, "--json", cwd=tmp_path)
    document, version = json.loads(done.stdout), version_of("chaos-stone")
    assert sum(document["odds"][name]["mean"] for name in ENDINGS) == pytest.approx(1)
    assert document == game_odds(version, example, trials=200, seed=7).document
    assert document["odds"] != game_odds(version, example, trials=200, seed=8).document["odds"]


def test_a_game_without_odds_says_so(tmp_path):
    for question, message in (([], "Outbid has no odds"), (["2 coins vs 3 coins"], "Outbid takes no questions")):
        done = run("odds", "outbid", *question, cwd=tmp_path)
        assert (done.returncode, done.stdout) == (2, "")
        assert message in done.stderr
