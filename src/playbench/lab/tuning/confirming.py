"""Plays a search's finalists beside the unchanged game on fresh seeds, which alone decide what is advised."""

from collections.abc import Sequence
from typing import Final

from playbench.lab.compare.improvement import Rematch, judge
from playbench.lab.playtest.run import Depth, check_with_strong_bots
from playbench.lab.tuning.outcome import Finalist, Outcome
from playbench.lab.tuning.trials import Candidate, TrialRunner, moved

FRESH_STREAM: Final = 1_000_000
"""Far beyond any that the search uses."""
_PRUNING_STREAM: Final = FRESH_STREAM - 1


def confirm(runner: TrialRunner, candidates: Sequence[Candidate], games: int, depth: Depth) -> Outcome:
    """The first of the candidates that is clearly better and breaks nothing wins. If none does, no change does."""
    home, judged = runner.space.home, dict[Candidate, Finalist]()
    depths = dict.fromkeys([runner.depth, runner.depth if depth == "quick" else "usual"])

    def rematches(candidate: Candidate, at_depth: Depth) -> list[Rematch]:
        played = runner.play_beside("Confirming on fresh seeds", [home, candidate], games, FRESH_STREAM, at_depth)
        return [Rematch(pair[0], pair[-1]) for pair in played]

    for candidate in (_without_idle_changes(runner, one) for one in candidates):
        if candidate in judged:
            continue
        for at_depth in depths:  # items and the ladder are slow, so only a change that has passed so far plays them
            if not (played := rematches(candidate, at_depth)):
                break
            judged[candidate] = Finalist(candidate, played, judge(played, runner.targets, len(candidates)))
            if not judged[candidate].judgement.is_advisable:
                break
        else:
            winner = judged.pop(candidate)
            return _checked(runner, Outcome(runner, candidate, winner.rematches, [*judged.values()]), depth)
    refused = [one for one in judged.values() if not one.judgement.is_advisable]
    return _checked(runner, Outcome(runner, home, rematches(home, [*depths][-1]), refused), depth)


def _checked(runner: TrialRunner, outcome: Outcome, depth: Depth) -> Outcome:
    if depth == "thorough":
        outcome.confirmed[0].depth = depth
        check_with_strong_bots(runner.lab, outcome.confirmed[0])
        if runner.lab.is_stopped:
            raise KeyboardInterrupt
    return outcome


def _without_idle_changes(runner: TrialRunner, candidate: Candidate) -> Candidate:
    """A setting that only stirs the luck can ride into the final beside one that works."""
    home, pruned = runner.space.home, candidate
    for knob, at in enumerate(candidate):
        if at == home[knob] or (without := moved(pruned, knob, home[knob])) == home:
            continue
        # Always against the whole candidate, so that many small losses cannot add up unseen.
        played = runner.play_beside(
            "Trying it with one change less", [candidate, without], runner.games, _PRUNING_STREAM
        )
        by_players = {rematch.players: rematch for rematch in (Rematch(*pair) for pair in played)}
        changes = [by_players[one.players].change(one.path) for one in runner.targets if played]
        if played and all(
            one and one.verdict(len(changes)) in ("too few games", "no difference found") for one in changes
        ):
            pruned = without
    return pruned
