"""What holds throughout seeded random games, and in every re-deal of them."""

import random

import pytest

from playbench.engine.state.runnable import observe
from playbench.games.hunt_or_gather.rules.state import Phase
from playbench.kit import NOBODY, NOTHING
from tests.games.hunt_or_gather.scene import Opening

SMALL_BOARD = ("board.columns=5", "board.rows=5", "board.village_column=3", "board.village_row=3")
VERSIONS = {
    "default": (),
    "crowded": SMALL_BOARD,
    "switches off": (
        "movement.own_claims_free=no",
        "danger.gatherers_die=no",
        "danger.hunter_keeps_animals=no",
        "gathering.swapping=no",
        "gathering.pouches_wear_out=no",
        "trading.allowed=no",
    ),
    "one card each": (*SMALL_BOARD, "equipment.carry=1", "equipment.kept=4", "cards.pouch.count=40"),
    "scarce cards": (
        *SMALL_BOARD,
        *(f"cards.{card}.count=1" for card in ("club", "sling", "spear", "arrow", "atlatl", "bow", "pouch")),
        "equipment.drawn=1",
        "equipment.kept=1",
        "equipment.price=0",
        "equipment.flush_at=1",
    ),
    "two spaces": ("board.columns=2", "board.rows=1", "board.village_column=1", "board.village_row=1"),
    "long range": (*SMALL_BOARD, "weapons.bare hands.range=5", "movement.flee=1", "movement.looks=5"),
}
# Evenly random moves would be nearly all walking, so games would end before much had happened.
WEIGHTS = {"Explore": 30, "TurnUp": 20, "Collect": 10, "Swap": 20, "Propose": 5, "Go": 0.3, "SellPlant": 0.1}


def positions(version, players, seed):
    game, chance = Opening(*VERSIONS[version], players=players, seed=seed), random.Random(seed)
    while game.waiting():
        seat = chance.choice(game.waiting())
        moves = game.legal_moves(seat)
        assert len({game.text(move) for move in moves}) == len(moves)
        game.play(seat, chance.choices(moves, [WEIGHTS.get(type(move).__name__, 1) for move in moves])[0])
        yield game
    assert game.state.over


def check_table(state):
    settings = state.settings
    tiles = [*state.stack, *state.spent_tiles, *state.lost_plants]
    tiles += [space.tile for space in state.spaces if space.tile != NOTHING]
    cards = [*state.deck, *state.for_sale, *state.discards]
    for player in state.players:
        tiles += [*player.animals, *player.plants]
        cards += [*player.hand.cards, *player.drawn]
        pouches = sum(settings.cards[card].holds_plants for card in player.hand.cards)
        kinds = {settings.tile_kinds[tile].plant for tile in player.plants}
        assert NOTHING not in kinds
        assert len(kinds) <= 1 + min(pouches, settings.equipment.carry)
        assert min(player.tracks) >= 0
        if state.phase != Phase.DISCARDING:
            assert max(pouches, len(player.hand.cards) - pouches) <= settings.equipment.carry
    assert sorted(tiles) == list(settings.all_tiles)
    assert sorted(cards) == list(settings.all_cards)
    assert sorted(state.market.order) == [0, 1, 2, 3, 4]
    assert (state.spaces[settings.village].tile, state.spaces[settings.village].claim) == (NOTHING, NOBODY)
    for space in state.spaces:
        assert space.tile == NOTHING or space.is_shown or not settings.tile_kinds[space.tile].deadly


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("version", VERSIONS)
def test_random_games_end_and_keep_every_piece_and_every_limit(version, players):
    for game in positions(version, players, seed=players):
        check_table(game.state)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_redeal_keeps_every_piece_and_limit_and_gives_the_same_view_and_moves(version):
    for step, game in enumerate(positions(version, 4, seed=7)):
        if step % 7 == 0 and game.waiting():
            seat = game.waiting()[0] if step % 2 else step % 5 - 1
            world, view = game.redealt(seat, step), game.version.blank_state()
            check_table(world)
            observe(view, world, seat)
            assert view.engine_digest() == game.view(seat).engine_digest()
            if seat in game.waiting():
                assert list(world.legal_moves(seat)) == game.legal_moves(seat)
