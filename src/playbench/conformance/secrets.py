"""Checks that nothing hidden from a seat reaches it, or its bot."""

from collections.abc import Sequence
from random import Random

from playbench.bots.roster import bot_move
from playbench.conformance.checking import require
from playbench.conformance.positions import check_pieces, check_twins
from playbench.engine.match import Match
from playbench.engine.runnable import redeal
from playbench.engine.views import snapshot
from playbench.kit.dice import Dice
from playbench.kit.records import NOBODY


def _differences(match: Match, other: Match, seat: int) -> list[str]:
    views = match.view(seat), other.view(seat)
    if views[0].engine_digest() == views[1].engine_digest():
        return []
    ours, theirs = map(snapshot, views)
    return [name for name in ours if ours[name] != theirs[name]]


def check_redeal(match: Match, seat: int, bots: Sequence[str], random: Random) -> None:
    """A re-deal differs from the true game only in what is hidden, so the seat must notice nothing."""
    dice, twin = Dice(), match.fork()
    dice.seed(random.getrandbits(60), 0, 0)
    redeal(twin.state, match.view(seat), seat, dice)
    twin.state.log.words[:] = match.state.log.words  # a game's own bots read what their seat has heard
    changed = _differences(match, twin, seat)
    require(not changed, "redeal", f"a re-deal changed seat {seat}'s view of {', '.join(changed)}")
    check_pieces(twin.state, "after a re-deal")
    require(twin.waiting() == match.waiting(), "secrets", "who may move depends on something hidden")
    if seat in match.waiting():
        message = f"seat {seat}'s legal moves depend on something hidden from it"
        require(twin.legal_moves(seat) == match.legal_moves(seat), "secrets", message)
        for bot in bots:
            message = f"the {bot} bot's choice depends on something hidden from it"
            require(bot_move(twin, seat, bot) == bot_move(match, seat, bot), "bots", message)


def check_sealed_moves(match: Match, random: Random) -> None:
    waiting = match.waiting()
    if len(waiting) < 2:
        return
    for seat in random.sample(waiting, 2):
        one, other = match.fork(), match.fork()
        one.play(seat, random.choice(match.legal_moves(seat)))
        other.play(seat, random.choice(match.legal_moves(seat)))
        if one.waiting() == other.waiting():
            for watcher in (NOBODY, (seat + random.randrange(1, match.version.players)) % match.version.players):
                is_same = not _differences(one, other, watcher) and one.log(watcher) == other.log(watcher)
                require(is_same, "sealed", f"seat {seat}'s sealed move shows before the reveal")
    pair = random.sample(waiting, 2)
    moves = [(seat, random.choice(match.legal_moves(seat))) for seat in pair]
    one, twin, other = match.fork(), match.fork(), match.fork()
    for fork, order in ((one, moves), (twin, moves), (other, moves[::-1])):
        for seat, move in order:
            fork.play(seat, move)
    check_twins(one, twin)  # otherwise the order would take the blame for this
    require(one.checksum() == other.checksum(), "sealed", "the order in which seats commit changes the game")
