"""The search: many candidates with few games each, more games for the promising, and then the smallest that will do."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Final

from playbench.lab.tuning.surface import Surface
from playbench.lab.tuning.trials import COST_OF_A_CHANGE, Candidate, Space, Trial, TrialRunner, moved

BATCH: Final = 8
"""Fixed, so that what Optuna has been told never depends on the workers."""
PROMOTED: Final = 2
FINALISTS: Final = 4
MOST_CONFIRMED: Final = 3
MOST_POLISHES: Final = 6
FEWEST_GAMES: Final = 100
_FINAL_STREAM: Final = 1
_FIRST_BATCH_STREAM: Final = 2


def search(runner: TrialRunner, trials: int, seed: int) -> list[Candidate]:
    """Up to a few candidates that look better than the game as it is, best first. Luck will have flattered them."""
    games = runner.games
    [best] = runner.try_out("The game as it is", [runner.space.home], games, _FINAL_STREAM)
    if best.is_success:
        return []
    _explore(runner, trials, games, seed)
    most_played = {trial.candidate: trial for trial in sorted(runner.trials, key=lambda trial: trial.games)}
    promoted = [trial for trial in most_played.values() if trial.games > _screening(games)]
    finalists = [
        *(trial.candidate for trial in sorted(promoted, key=lambda trial: trial.rank)[: FINALISTS - 1]),
        *_modelled(runner)[:1],
    ]
    finals = {best.candidate: best} | {
        one.candidate: one for one in runner.try_out("Finalists", finalists, games, _FINAL_STREAM)
    }
    for _ in range(MOST_POLISHES):
        best = min(finals.values(), key=lambda trial: trial.rank)
        nearby = [one for one in _nearby(runner, best) if one not in finals][:FINALISTS]
        finals |= {one.candidate: one for one in runner.try_out("Trimming", nearby, games, _FINAL_STREAM)}
        if min(finals.values(), key=lambda trial: trial.rank) is best:
            break
    ranked = sorted(finals.values(), key=lambda trial: trial.rank)
    return [trial.candidate for trial in ranked if trial.rank < finals[runner.space.home].rank][:MOST_CONFIRMED]


def _screening(games: int) -> int:
    return min(games, max(FEWEST_GAMES, games // 8))


def _explore(runner: TrialRunner, trials: int, games: int, seed: int) -> None:
    sizes = [len(knob.values) for knob in runner.space.knobs]
    everything = list(product(*map(range, sizes))) if prod(sizes) <= trials else []
    sampler, screened = _Sampler(runner.space, seed), list[Trial]()
    batches = -(-(len(everything) or trials) // BATCH)
    for batch in range(batches):
        label, stream = f"Batch {batch + 1} of {batches}", _FIRST_BATCH_STREAM + 2 * batch
        if everything:
            tried = runner.try_out(label, everything[batch * BATCH : (batch + 1) * BATCH], _screening(games), stream)
        else:
            asked = sampler.ask(min(BATCH, trials - batch * BATCH), _modelled(runner) if batch else [])
            tried = runner.try_out(label, asked, _screening(games), stream)
            sampler.tell(tried)
        screened += tried
        bar = sorted(trial.loss for trial in screened)[len(screened) // 4]
        promising = [trial.candidate for trial in sorted(tried, key=lambda trial: trial.loss) if trial.loss <= bar]
        more_games = max(_screening(games) + 1, games // 3)
        runner.try_out(f"{label}, the best again", promising[:PROMOTED], more_games, stream + 1)


def _modelled(runner: TrialRunner) -> list[Candidate]:
    """What the surface likes best: with an eye to the size of the change, and with hardly any."""
    surface, leader = Surface(runner.space, runner.trials), min(runner.trials, key=lambda trial: trial.loss).candidate
    return [
        min(
            (surface.descend(start, cost) for start in (runner.space.home, leader)),
            key=lambda one: surface.loss(one, cost),
        )
        for cost in (COST_OF_A_CHANGE, COST_OF_A_CHANGE / 5)
    ]


def _nearby(runner: TrialRunner, best: Trial) -> list[Candidate]:
    """Likeliest first: smaller changes if it meets the targets, and any step if it does not."""
    surface, space = Surface(runner.space, runner.trials), runner.space

    def neighbours() -> Iterator[Candidate]:
        yield surface.descend(best.candidate, COST_OF_A_CHANGE / 5)
        for knob, (at, home) in enumerate(zip(best.candidate, space.home, strict=True)):
            for to in (home, (at + home) // 2, at - 1, at + 1) if space.knobs[knob].is_ordered else (home,):
                if 0 <= to < len(space.knobs[knob].values):
                    yield moved(best.candidate, knob, to)

    wanted = (
        one for one in dict.fromkeys(neighbours()) if not best.is_success or space.size_of_change(one) < best.size
    )
    return sorted(wanted, key=lambda one: surface.loss(one, COST_OF_A_CHANGE))


class _Sampler:
    """Optuna's tree-structured Parzen estimator, over the positions of the knobs."""

    def __init__(self, space: Space, seed: int) -> None:
        import optuna
        from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        self._ranges: dict[str, BaseDistribution] = {
            knob.key: IntDistribution(0, len(knob.values) - 1)
            if knob.is_ordered
            else CategoricalDistribution(range(len(knob.values)))
            for knob in space.knobs
        }
        sampler = optuna.samplers.TPESampler(
            seed=seed % 2**32, n_startup_trials=BATCH, multivariate=True, constant_liar=True
        )
        self._study = optuna.create_study(sampler=sampler)
        self._asked: dict[int, Candidate] = {}

    def ask(self, count: int, first: Sequence[Candidate]) -> list[Candidate]:
        for candidate in list(dict.fromkeys(first))[:count]:
            self._study.enqueue_trial(dict(zip(self._ranges, candidate, strict=True)))
        asked = [self._study.ask(self._ranges) for _ in range(count)]
        self._asked = {trial.number: tuple(trial.params[key] for key in self._ranges) for trial in asked}
        return list(self._asked.values())

    def tell(self, trials: Sequence[Trial]) -> None:
        losses = {trial.candidate: trial.loss for trial in trials}
        for number, candidate in self._asked.items():
            self._study.tell(number, losses[candidate])
