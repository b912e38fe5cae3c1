"""Random operations on zones, against a model that lists every world that an onlooker could believe in."""

from collections import Counter
from functools import partial
from random import Random

import pytest

from playbench.engine.play.match import Match
from playbench.engine.state.runnable import imagine
from playbench.kit import Dice, pass_on
from tests.kit.zones import possible_worlds as model
from tests.kit.zones.possible_worlds import BAG, DECK, DISCARDS, ONLOOKERS, PLACES, RESERVE, SEATS
from tests.support import toy, version_of


@pytest.fixture(scope="module")
def version():
    return version_of(toy("parts/every_zone"))


def zones_of(state):
    return [getattr(state if one.owner is None else state.players[one.owner], one.name) for one in PLACES]


def world_of(state):
    return tuple("".join(card.name for card in zone) for zone in zones_of(state))


def operate(state, script, whim):
    """One operation. The script decides all that is public, and the whim which card. Gives the model's action for it,
    and what each onlooker was shown.
    """
    zones, shown = zones_of(state), {}
    source = script.choice([at for at, zone in enumerate(zones) if zone or (at == DECK and zones[DISCARDS])])
    target = script.choice([at for at in (*range(len(zones)), DECK, DISCARDS, *model.HANDS) if at != source])
    zone, other, place, bottom = zones[source], zones[target], PLACES[source], script.random() < 0.3
    way = {"source": source, "target": target}
    looker = script.choice([None, *SEATS])
    lookers, player = (ONLOOKERS, None) if looker is None else ({looker, *place.viewers}, state.players[looker])
    kind = script.choice(["one", "one", "one", "named", "all", "pass", "shuffle", "show", "show", "show one"])
    at = script.randrange(max(1, len(zone)))
    if kind == "pass":
        name = script.choice(["hand", "stash", "row"])
        ring = script.sample([at for at, one in enumerate(PLACES) if one.name == name], script.choice([2, 3]))
        pass_on([zones[at] for at in ring])
        return partial(model.pass_on, zones=ring), shown
    if zone and kind == "all" and source != BAG:
        cards = world_of(state)[source]
        zone.move_all(other)
        return partial(model.move_all, **way), dict.fromkeys(place.viewers, cards)
    if zone and kind == "shuffle" and place.is_ordered:
        zone.shuffle()
        return partial(model.shuffle, zone=source), shown
    if zone and kind == "show one" and place.may_be_shown and not place.is_ordered:
        zone.show_one(card := whim.choice(list(zone)), player)
        return partial(model.show_any, zone=source, onlookers=lookers), dict.fromkeys(lookers, card.name)
    if zone and kind.startswith("show") and place.may_be_shown:
        first, end = (at, at + 1) if kind == "show one" else (at * place.is_ordered, len(zone))
        zone.show_one(at, player) if kind == "show one" else zone.show(player, top=end - first)
        action = partial(model.show, zone=source, onlookers=lookers, first=first, end=end)
        return action, dict.fromkeys(lookers, world_of(state)[source][first:end])
    if zone and (not place.is_ordered or (kind == "named" and source in (DECK, RESERVE, BAG))):
        if kind == "one" and not (place.is_ordered or bottom):
            zone.move_random(other)
        else:
            zone.move(whim.choice(list(zone)), other, bottom=bottom)
        return partial(model.move_any, **way, is_underneath=bottom), shown
    if zone and kind == "named":
        zone.move_at(at, other, bottom=bottom)
        return partial(model.move_at, **way, at=at, is_underneath=bottom), shown
    zone.deal(other, bottom=bottom)
    return partial(model.deal, **way, is_underneath=bottom), shown


def played(version, script_seed, seed, steps):
    """After each step: the match, and what each onlooker could know."""
    match, script, whim = Match(version, seed), Random(script_seed), Random(seed)
    minds = [model.Knowledge(onlooker, world_of(match.state)) for onlooker in ONLOOKERS]
    for _ in range(steps):
        action, shown = operate(match.state, script, whim)
        for mind in minds:
            mind.follow(action, world_of(match.state), shown.get(mind.onlooker))
        yield match, minds


def redeals(match, seat, count):
    world, view, dice = match.fork().state, match.view(seat), Dice()
    for number in range(count):
        dice.seed(number, 7, 0)
        imagine(world, view, seat, dice)
        yield world


SCRIPTS = 18


@pytest.mark.parametrize("script", range(SCRIPTS))
def test_a_view_shows_only_what_is_certain_and_every_redeal_fits_all_that_was_seen(version, script):
    for match, minds in played(version, script, script, 25):
        for mind in minds:
            view = match.view(mind.onlooker)
            for at, zone in enumerate(zones_of(view)):
                known = [card and card.name for card in zone.known()]
                for cards in {world[at] for world in mind.worlds}:
                    if PLACES[at].is_ordered:
                        assert all(name in (None, card) for name, card in zip(known, cards, strict=True))
                    else:
                        assert Counter(filter(None, known)) <= Counter(cards)
            for world in redeals(match, mind.onlooker, 2):
                assert world_of(world) in mind.worlds
                world.engine_conceal(mind.onlooker)
                assert world.engine_digest() == view.engine_digest()


@pytest.mark.parametrize("script", range(SCRIPTS // 3))
def test_games_in_which_a_seat_was_shown_the_same_give_it_the_same_view_and_log(version, script):
    seen, twins = {}, 0
    for seed in range(12):
        for match, minds in played(version, script, seed, 12):
            for mind in minds:
                told = match.view(mind.onlooker).engine_digest(), match.log(mind.onlooker)
                truth, earlier = seen.setdefault((mind.onlooker, *mind.history), (world_of(match.state), told))
                assert told == earlier
                twins += truth != world_of(match.state)
    assert twins > 10


@pytest.mark.parametrize("script", range(SCRIPTS // 3))
def test_redeals_reach_every_world_that_fits(version, script):
    """So they rest on no more than the seat knows."""
    *_, (match, minds) = played(version, script, script, 14)
    mind = min(minds, key=lambda one: (len(one.worlds) == 1, len(one.worlds)))
    missing = set(mind.worlds)
    for world in redeals(match, mind.onlooker, 200 * len(missing)):
        missing.discard(world_of(world))
        if not missing:
            break
    assert not missing
