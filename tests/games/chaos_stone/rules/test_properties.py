"""What must hold after every move of seeded random games with the real tables."""

from collections import Counter
from random import Random

import pytest

from playbench.games.chaos_stone.rules import figures, moves
from playbench.games.chaos_stone.rules.hexes import HEXES, NEXUS, each
from playbench.games.chaos_stone.rules.tables import Terrain
from playbench.kit import NOBODY, NOTHING
from tests.games.chaos_stone.scene import opening


def check_indexes(state, alive):
    for place, spot in enumerate(state.hexes):
        here = [number for number, figure in alive.items() if figure.place == place]
        assert sorted(state.numbers_on(place)) == here
        assert ([number for number in here if state.is_building(alive[number].kind)] or [NOTHING]) == [spot.building]
        assert spot.building == NOTHING or spot.terrain not in (Terrain.FOREST, Terrain.NEXUS)
        assert not spot.is_in_combat or len({alive[number].owner for number in here}) > 1
        assert spot.terrain != Terrain.VOID or not here
        assert (spot.cloud == 0) == (spot.cloud_owner == NOBODY)
    for terrain in list(Terrain)[1:]:
        assert list(each(state.terrains[terrain])) == [at for at in range(HEXES) if state.hexes[at].terrain == terrain]
    free, number = set(), state.first_free
    while number != NOTHING:
        assert number not in free
        free.add(number)
        number = state.figures[number].beside
    assert free == set(range(len(state.figures))) - alive.keys()
    fielded = Counter(figure.kind for figure in alive.values())
    for number, kind in enumerate(state.settings.kinds):
        assert state.fielded[number] == fielded[number] <= kind.count


def check_player(state, seat, own):
    player, faction, side_games = state.players[seat], state.faction(seat), state.settings.side_games
    assert set(each(player.held)) == {figure.place for figure in own}
    assert set(each(player.manned)) == {figure.place for figure in own if not state.is_building(figure.kind)}
    assert player.is_out == (not own)
    assert all(state.life(figure) > 0 and figure.wounds >= 0 for figure in own)
    assert all(state.settings.kinds[figure.kind].faction == player.faction for figure in own)
    assert all(figure.rank <= side_games.highest_rank for figure in own)
    assert sum(figure.rank for figure in own) == player.ranks <= faction.rank_tokens
    assert 0 <= player.stones <= state.settings.economy.stone_counters // state.seat_count
    assert 0 <= player.merit <= faction.merit_tokens
    assert 0 <= player.supply <= faction.supply_tokens
    assert sum(spot.cloud_owner == seat for spot in state.hexes) <= faction.cloud_tokens
    assert len(player.missions) <= side_games.missions_held
    assert sorted([*player.missions, *player.deck, *player.discards]) == list(state.roster(seat).missions)


def throw_into_the_middle(state, random):
    """Random play is slow to come to blows, so start with armies and buildings round the Nexus."""
    sites = random.sample(range(NEXUS + 1, 19), 18)
    for seat, player in enumerate(state.players):
        for kind in state.roster(seat).units * 2:
            if state.fielded[kind] < state.settings.kinds[kind].count:
                figures.add(state, seat, kind, random.choice(range(1 + 4 * seat, 5 + 4 * seat)))
        for kind in state.roster(seat).buildings:
            figures.add(state, seat, kind, sites.pop())
        player.merit = state.faction(seat).merit_tokens


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (3, 2), (4, 3)])
def test_the_indexes_match_the_figures_and_every_limit_holds(players, seed):
    match, random = opening("victory.round_limit=20", players=players, seed=seed), Random(seed)
    state = match.state
    throw_into_the_middle(state, random)
    while not state.over:
        legal = match.legal_moves(state.active)
        kind = random.choice([kind for kind in moves.ALL_MOVES if any(type(move) is kind for move in legal)])
        match.apply(state.active, random.choice([move for move in legal if type(move) is kind]))
        alive = {number: figure for number, figure in enumerate(state.figures) if figure.kind != NOTHING}
        check_indexes(state, alive)
        for seat in range(players):
            check_player(state, seat, [figure for figure in alive.values() if figure.owner == seat])
    assert any(getattr(event, "kills", 0) for event in match.events())
