"""The four factions as they ship. Only the designer's names and counts are fixed here."""

from itertools import permutations

import pytest

from playbench.games.chaos_stone.rules import cards
from playbench.games.chaos_stone.rules.effects import WORDS, Trait, parse_effects
from playbench.games.chaos_stone.rules.state import Step
from playbench.games.chaos_stone.rules.tables import Currency
from tests.games.chaos_stone.scene import opening, settings_with

SETTINGS = settings_with()
FACTIONS = {faction.name: faction for faction in SETTINGS.factions}
FIGURES = (*SETTINGS.units, *SETTINGS.buildings)
GIVEN = {
    "Humanity": {
        **{"Rifleman": 15, "Sniper": 12, "Stealthsuit": 9, "Combat Walker": 9, "Battle Tank": 6},
        **{"Headquarters": 1, "Refinery": 18, "Factory": 6, "Research Facility": 6, "Bastion": 6, "Outpost": 6},
    },
    "Rhuds": {
        **{"Scavenger": 18, "Fusilier": 15, "Runner": 12, "Tunneller": 12, "Moulder": 9, "Plaguestone Thrower": 6},
        **{"Warren": 1, "Burrow": 12, "Tunnel": 12, "Warplightning Tower": 6},
    },
}


def own(faction, rows):
    return [row for row in rows if row.faction == faction]


def having(faction, trait):
    return {row.name for row in own(faction, FIGURES) if trait in parse_effects(row.specials)}


def test_the_factions_have_the_designers_names():
    assert {faction.title for faction in SETTINGS.factions} == {
        *("The Civilisation of Humanity", "The Great Rhuds", "The Evolved Bionids", "The Animagusi Coven")
    }


@pytest.mark.parametrize("faction", GIVEN)
def test_the_designers_figures_and_cards_are_in_the_tables(faction):
    assert {row.name: row.count for row in own(faction, FIGURES)} == GIVEN[faction]
    assert len(own(faction, SETTINGS.technologies)) == 10


@pytest.mark.parametrize("faction", FACTIONS)
def test_each_faction_is_complete(faction):
    for rows, least in ((SETTINGS.units, 5), (SETTINGS.buildings, 3), (SETTINGS.technologies, 10)):
        assert len(own(faction, rows)) >= least
    assert own(faction, SETTINGS.missions)
    assert having(faction, Trait.RESEARCH)


def test_humanity_has_20_missions_and_a_use_for_its_mission_points_ranks_and_supply():
    humanity = FACTIONS["Humanity"]
    assert len(own("Humanity", SETTINGS.missions)) == 20
    assert (humanity.merit_tokens, humanity.rank_tokens, humanity.supply_tokens) == (80, 30, 30)
    assert (humanity.missions_pay, humanity.advances_cost) == (Currency.MERIT, Currency.STONES)
    assert min(SETTINGS.side_games.promotion_cost, SETTINGS.side_games.highest_rank) > 0
    assert "Outpost" in having("Humanity", Trait.SUPPLY)


def test_humanitys_buildings_do_what_the_designer_says():
    traits = Trait.MINES, Trait.DEPLOYS, Trait.RESEARCH, Trait.DEFENSIVE
    assert [having("Humanity", trait) for trait in traits] == [
        *({"Refinery"}, {"Factory"}, {"Research Facility"}, {"Bastion", "Outpost"})
    ]


def test_the_rhuds_have_a_use_for_their_clouds_and_fusils_burn_stones():
    assert FACTIONS["Rhuds"].cloud_tokens == 10
    assert any(row.range for row in SETTINGS.units if row.name in having("Rhuds", Trait.CLOUDS))
    assert "Fusilier" in having("Rhuds", Trait.BURNS)


def test_the_bionids_earn_and_spend_their_genetic_material():
    bionids = FACTIONS["Bionids"]
    assert (bionids.merit_tokens, bionids.advances_cost) == (100, Currency.MERIT)
    assert bionids.merit_per_kill + bionids.merit_per_harvest > 0


def test_each_faction_earns_stones_in_its_own_way():
    traits = Trait.MINES, Trait.HARVESTS, Trait.CHANNELS
    ways = [
        frozenset(
            (kind.is_building, trait)
            for kind in SETTINGS.kinds
            for trait in traits
            if kind.faction == faction and kind.traits[trait]
        )
        for faction in range(4)
    ]
    assert all(ways)
    assert len(set(ways)) == 4


def test_everything_can_be_afforded_with_the_tokens_in_the_box():
    share = opening(players=4).state.most_stones()
    assert max(row.cost for row in FIGURES) <= share
    for row in SETTINGS.technologies:
        faction = FACTIONS[row.faction]
        assert row.cost <= (faction.merit_tokens if faction.advances_cost == Currency.MERIT else share), row.name


@pytest.mark.parametrize("number", range(len(SETTINGS.technologies)), ids=[row.name for row in SETTINGS.technologies])
def test_a_technology_changes_what_its_card_names_and_nothing_else(number):
    row = SETTINGS.technologies[number]
    match = opening(f"lineup={row.faction}")
    state, effects, text = match.state, parse_effects(row.effects), cards.technology_text(row)
    names = {name.strip() for name in row.applies_to.split(";")}
    for group, rows in (("all units", SETTINGS.units), ("all buildings", SETTINGS.buildings)):
        names |= {figure.name for figure in own(row.faction, rows) if group in names}

    def traits():
        return {(one.name, trait): state.trait(kind, trait) for kind, one in enumerate(FIGURES) for trait in Trait}

    before = traits()
    state.grant(0, len(SETTINGS.units) + number)
    changes = {key: value - before[key] for key, value in traits().items() if value != before[key]}
    assert changes
    assert changes == {(one.name, trait): effects[trait] for one in FIGURES if one.name in names for trait in effects}
    for name, trait in changes:
        assert "{n" in WORDS[trait] or not before[name, trait], f"{name} has it already"
        assert WORDS[trait].format(n=effects[trait], s="s" * (effects[trait] != 1)) in text
        assert name in text or text.startswith("All ")


@pytest.mark.parametrize("first", range(4))
def test_any_faction_can_sit_in_any_seat(first):
    lineup = [*FACTIONS, *FACTIONS][first : first + 4]
    match = opening(f"lineup={','.join(lineup)}", players=4)
    for seat, name in enumerate(lineup):
        assert (match.state.active, match.state.turn.step, match.state.faction(seat).name) == (
            seat,
            Step.DEPLOYMENT,
            name,
        )
        offered = {match.text(move).partition(" on ")[0] for move in match.legal_moves(seat)} - {"end step"}
        assert offered <= {f"deploy {row.name.lower()}" for row in own(name, SETTINGS.units)}
        while match.state.active == seat:
            match.play(seat, "end step")


def test_seats_that_the_lineup_leaves_open_are_dealt_the_other_factions():
    states = [opening("lineup=any,Coven", players=3, seed=seed).state for seed in range(20)]
    lineups = {tuple(state.faction(seat).name for seat in range(3)) for state in states}
    assert lineups == {(one, "Coven", other) for one, other in permutations(FACTIONS.keys() - {"Coven"}, 2)}
