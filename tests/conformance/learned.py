"""The checks for bots, on one that has learnt the game."""

from random import Random

from playbench.bots.host.line_up import Brains
from playbench.bots.host.runner import Runner
from playbench.bots.host.suggestion import bot_move
from playbench.conformance.checks.secrets import redealt
from playbench.conformance.problems import require
from playbench.engine.play.match import Match, is_told
from playbench.engine.version import Version
from playbench.kit.messages import read_events, write_event


def check_learned_bot(version: Version, bot: str, brains: Brains, seed: int, positions: int = 20) -> None:
    """It plays a game compiled. At some positions it is asked again, interpreted, and with all secrets changed."""
    runner, match, random = (
        Runner(version, [bot] * version.players, "compiled", brains),
        Match(version, seed),
        Random(seed),
    )
    require(runner.play(seed).is_finished, "ends", f"a game between {bot} bots does not end (seed {seed})")
    moves = list(zip(runner.movers(), map(version.game.numbering.move, runner.moves()), strict=True))
    asked = set(random.sample(range(len(moves)), min(positions, len(moves))))
    for number, (seat, move) in enumerate(moves):
        if number in asked:
            message = f"the {bot} bot chooses otherwise in the interpreter, at move {number + 1} of seed {seed}"
            require(bot_move(match, seat, bot, brains=brains) == move, "backends", message)
            twin = _with_other_secrets(match, seat, random.getrandbits(60))
            message = f"the {bot} bot's choice depends on something hidden from it"
            require(bot_move(twin, seat, bot, brains=brains) == move, "bots", message)
        match.apply(seat, move)


def _with_other_secrets(match: Match, seat: int, seed: int) -> Match:
    """Its log lacks all that the seat was not told."""
    twin = redealt(match, seat, seed)
    twin.state.log.words.clear()
    for event, audience in zip(*read_events(match.state.log.words), strict=True):
        if is_told(seat, audience):
            write_event(twin.state.log.words, audience, event)
    return twin
