"""The example games, against published answers and against OpenSpiel's own versions."""

from fractions import Fraction
from itertools import permutations
from random import Random

import pyspiel
import pytest

import playbench
from playbench.adapters.openspiel import game as as_openspiel
from playbench.bots.core import joining
from playbench.bots.host.bot_names import make_bot
from playbench.bots.host.line_up import make_mind
from playbench.engine.play.backends import CompiledMachine
from playbench.engine.play.match import Match
from playbench.kit import Record
from playbench.kit.maths import mix
from playbench.kit.state.copying import clone_record
from playbench.kit.state.records import link, up_to
from tests.conformance.suite import check_version
from tests.support import EXAMPLES, version_of


@pytest.mark.parametrize("name", ["connect_four", "kuhn_poker", "pig"])
def test_each_is_short_and_conforms(name):
    version = version_of(EXAMPLES / name, *["target=20"] * (name == "pig"))
    assert check_version(version, games=1, compiled_games=30) == []
    rules = next(path for path in (EXAMPLES / name / "rules.py", EXAMPLES / name / "__init__.py") if path.exists())
    assert len(rules.read_text().splitlines()) < 70


class Walk(Record):
    joined: joining.JoinedGame = link()
    reached: list[int] = link()
    path: list[int] = up_to(8)


def every_line(walk, depth):
    """In the subset: the position at the end of each sequence of so many columns, if it is legal."""
    joined, lines = walk.joined, 1
    walk.reached.clear()
    for _ in range(depth):
        lines *= 7
    for line in range(lines):
        joining.restart(joined, 0, 0)
        rest, made = line, 0
        while made < depth and rest % 7 < joining.list_for(joined, joined.game.active):
            joining.play_listed(joined, joined.game.active, rest % 7)
            rest //= 7
            made += 1
        if made == depth:
            position = 0
            for disc in joined.game.discs:
                position = mix(position, disc)
            walk.reached.append(position)
    return 0


def test_connect_four_has_the_known_numbers_of_positions():
    version = version_of(EXAMPLES / "connect_four")
    bot = make_bot(version.game, "random")
    joined = joining.JoinedGame(
        game=version.blank_state(), blank=version.blank_state(), mind=make_mind(version, [bot]), bot=bot
    )
    machine, counts = CompiledMachine(Walk(joined=joined, reached=up_to(7**8)), version.game.layout, [every_line]), []
    for depth in range(9):
        machine.call(every_line, depth)
        counts.append(len(set(machine.reader("reached")())))
    assert counts == [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275]  # OEIS A212693


def test_connect_four_agrees_with_openspiel_over_1000_random_games():
    ours, theirs, random = version_of(EXAMPLES / "connect_four"), pyspiel.load_game("connect_four"), Random(1)
    results = set()
    for _ in range(1000):
        match, state = Match(ours, 0), theirs.new_initial_state()
        while not state.is_terminal():
            legal = {move.column - 1: move for move in match.legal_moves(state.current_player())}
            assert list(legal) == state.legal_actions()
            match.apply(state.current_player(), legal[column := random.choice(list(legal))])
            state.apply_action(column)
        assert match.winners() == [seat for seat in (0, 1) if state.returns()[seat] >= 0]
        results.add(tuple(match.winners()))
    assert results == {(0,), (1,), (0, 1)}


def test_kuhn_poker_agrees_with_openspiel_over_1000_random_games():
    ours, theirs, random = playbench.load(EXAMPLES / "kuhn_poker"), pyspiel.load_game("kuhn_poker"), Random(1)
    for seed in range(1000):
        match, state = ours.start(seed), theirs.new_initial_state()
        for seat in (0, 1):
            state.apply_action(match.view(seat).players[seat].hand.top.rank)
        while not state.is_terminal():
            assert match.waiting == [state.current_player()]
            assert match.moves() == [state.action_to_string(action).lower() for action in state.legal_actions()]
            match.play(match.moves()[action := random.randrange(2)])
            state.apply_action(action)
        assert (match.waiting, match.scores) == ([], state.returns())


def kuhn_value(policy, states):
    """The first player's expected gain, if `policy(card, bets)` is the chance of a bet."""

    def value(match, bets):
        if not (waiting := match.waiting()):
            return match.scores()[0]
        states.add(match.view(waiting[0]).engine_digest())
        chance, total = policy(match.state.players[waiting[0]].hand.top.rank, bets), 0
        for move, share in (("pass", 1 - chance), ("bet", chance)):
            (after := match.fork()).play(waiting[0], move)
            total += share * value(after, bets + move[0])
        return total

    matches = (Match(version_of(EXAMPLES / "kuhn_poker"), seed) for seed in range(40))
    deals = {tuple(player.hand.top.rank for player in one.state.players): one for one in matches}
    return sum(value(deals[hands], "") / 6 for hands in permutations(range(3), 2))


def test_kuhn_poker_has_the_known_values_and_12_information_states():
    assert kuhn_value(lambda card, bets: Fraction(1, 2), states := set()) == Fraction(1, 8)
    assert len(states) == 12
    third = Fraction(1, 3)
    kuhns_equilibrium = {"": (0, 0, 0), "p": (third, 0, 1), "b": (0, third, 1), "pb": (0, third, 1)}
    assert kuhn_value(lambda card, bets: Fraction(kuhns_equilibrium[bets][card]), set()) == Fraction(-1, 18)


def test_holding_at_20_in_pig_scores_the_known_mean():
    version = version_of(EXAMPLES / "pig")
    roll, hold = (kind() for kind in version.game.rules.moves)
    strategy = version.game.strategy(weights=version.game.weights_class())
    known = {}

    def mean_from(state):
        if state.active != 0:
            return state.players[0].banked
        if state.at_risk not in known:
            moves = [(hold, 0)] if strategy.rate(state, 0, hold) else [(roll, pips) for pips in range(1, 7)]
            outcomes = []
            for move, pips in moves:
                after = clone_record(state)
                after.dice.roll = lambda pips=pips: pips
                after.apply(0, move)
                outcomes.append(mean_from(after))
            known[state.at_risk] = sum(outcomes) / len(outcomes)
        return known[state.at_risk]

    assert mean_from(Match(version, 0).state) == pytest.approx(8.141795, abs=1e-6)


def test_openspiel_sees_no_chance_in_connect_four_and_a_fair_die_in_pig():
    assert not as_openspiel(str(EXAMPLES / "connect_four")).new_initial_state().is_chance_node()
    rolling = as_openspiel(str(EXAMPLES / "pig")).new_initial_state().child(0)
    rolls = [rolling.child(outcome).position.match.state.at_risk for outcome, _ in rolling.chance_outcomes()]
    assert all(25 <= rolls.count(at_risk) <= 60 for at_risk in (0, 2, 3, 4, 5, 6))
