"""Plays a game in the interpreter, and checks it along the way."""

import json
from collections.abc import Sequence
from random import Random

from playbench.bots.host.runner import Runner
from playbench.bots.host.suggestion import bot_move
from playbench.conformance.checks.positions import check_moves, check_pieces, check_score, play_beside_a_copy
from playbench.conformance.checks.secrets import check_redeal, check_sealed_moves
from playbench.conformance.problems import BrokenPromiseError, require
from playbench.engine.play.game_records import GameRecord, record_of, record_text, replay
from playbench.engine.play.match import Gift, Match
from playbench.engine.version import Version
from playbench.errors import BadInputError
from playbench.kit.messages import Move

_OPENING_MOVES = 8
"""These all get the slow checks. Later moves get them ever more rarely."""
_SEARCH_PROBES = 0.3
"""The share of checked positions in which search is asked too. Interpreted, it is the slowest check."""


def never_ends(version: Version) -> str:
    return (
        f"a game is still going after {version.game.rules.move_limit:,} moves: make sure that self.over becomes True "
        "however badly people play, or raise move_limit if it is meant to be so long"
    )


def inspect_game(
    version: Version,
    bots: Sequence[str],
    seed: int,
    gift: Gift | None,
    probes: Sequence[str],
    most_moves: int | None = None,
) -> None:
    match, random = Match(version, seed, gift), Random(seed)
    played: list[Move] = []
    check_pieces(match.state, "after set-up")
    while waiting := match.waiting():
        if len(played) == most_moves:
            return
        seat = random.choice(waiting)
        move = bot_move(match, seat, bots[seat])
        if random.random() * len(played) < _OPENING_MOVES:
            check_moves(match, seat, played[-5:])
            check_score(match)
            check_sealed_moves(match, random)
            for watcher in {seat, random.randrange(version.players)}:
                check_redeal(match, watcher, probes if random.random() < _SEARCH_PROBES else probes[:-1], random)
            play_beside_a_copy(match, seat, move, random)
        else:
            match.play(seat, move)
        played.append(move)
        check_pieces(match.state, f"after {match.text(move)!r}")
    require(match.state.over, "ends", never_ends(version))
    check_score(match)
    _check_record(match)


def check_own_bots(version: Version, bots: Sequence[str], seed: int) -> None:
    """They play beside compiled rules, and are then asked again in the interpreter, and in re-deals."""
    runner, match, random = Runner(version, bots, "compiled"), Match(version, seed), Random(seed)
    require(runner.play(seed).is_finished, "ends", never_ends(version))
    for seat, number in zip(runner.movers(), runner.moves(), strict=True):
        move, bot = version.game.numbering.move(number), bots[seat]
        if bot in version.game.design.bots and random.random() * len(match.history) < _OPENING_MOVES:
            message = f"the {bot} bot chooses otherwise when asked again: it keeps something, or has luck of its own"
            require(bot_move(match, seat, bot) == move, "bots", message)
            check_redeal(match, seat, [bot], random)
        match.play(seat, move)


def _check_record(match: Match) -> None:
    record = GameRecord.model_validate(json.loads(record_text(record_of(match))))
    try:
        replayed = replay(record, match.version.game, "its record")
    except BadInputError as error:
        raise BrokenPromiseError("records", str(error)) from error
    require(
        replayed.log() == match.log(),
        "records",
        "a saved game replays with other events: keep all that changes in declared fields",
    )
