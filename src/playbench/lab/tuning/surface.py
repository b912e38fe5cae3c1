"""A straight-line model of each metric, fitted to every trial so far.

With many settings and noisy games, no single trial says much, but together they show which way each setting pushes.
"""

from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from playbench.lab.tuning.trials import Candidate, Space, Trial, combined, moved

_MOST_POSITIONS: Final = 41
_CURVATURE: Final = 0.25
"""A trial that is far from a target is trusted less, by this share of the distance: the line may bend."""
_LARGEST_EFFECT: Final = 20.0
"""Of one setting, in a target's scale. It keeps the fit sane while there are few trials."""


class Surface:
    def __init__(self, space: Space, trials: Sequence[Trial]) -> None:
        self._space, self._targets = space, trials[0].targets
        self._slopes = np.array([self._fit(at, trials) for at in range(len(self._targets))])

    def _features(self, candidate: Candidate) -> NDArray[np.float64]:
        features = [1.0]
        for knob, at, home in zip(self._space.knobs, candidate, self._space.home, strict=True):
            if knob.is_ordered:
                features.append((knob.values[at] - knob.values[home]) / ((knob.values[-1] - knob.values[0]) or 1))
            else:
                features += [float(at == other) for other in range(len(knob.values)) if other != home]
        return np.array(features)

    def _fit(self, at: int, trials: Sequence[Trial]) -> NDArray[np.float64]:
        target, width = self._targets[at], len(self._features(self._space.home))
        rows, values = list(np.eye(width)[1:] / (_LARGEST_EFFECT * target.scale)), [0.0] * (width - 1)
        for trial in trials:
            if reading := trial.readings[at]:
                doubt = np.hypot(reading.error, target.scale * (0.05 + _CURVATURE * target.miss(reading.mean)))
                rows.append(self._features(trial.candidate) / doubt)
                values.append(reading.mean / doubt)
        return np.asarray(np.linalg.lstsq(np.array(rows).reshape(-1, width), np.array(values))[0], np.float64)

    def loss(self, candidate: Candidate, cost_of_a_change: float) -> float:
        predicted = zip(self._targets, self._slopes @ self._features(candidate), strict=True)
        strain = combined([target.strain(value) for target, value in predicted])
        return round(strain + cost_of_a_change * self._space.size_of_change(candidate), 9)

    def _moves(self, candidate: Candidate) -> Iterator[Candidate]:
        for at, knob in enumerate(self._space.knobs):
            spread = range(0, len(knob.values), -(-len(knob.values) // _MOST_POSITIONS))
            near = (candidate[at] - 1, candidate[at] + 1, self._space.home[at], len(knob.values) - 1)
            yield from (moved(candidate, at, to) for to in (*spread, *near) if 0 <= to < len(knob.values))

    def _double_steps(self, candidate: Candidate) -> Iterator[Candidate]:
        """Whole numbers are coarse, so the way down often needs one setting up and another down."""

        def steps(start: Candidate, first_knob: int) -> Iterator[tuple[int, Candidate]]:
            for at in range(first_knob, len(start)):
                for to in (start[at] - 1, start[at] + 1):
                    if 0 <= to < len(self._space.knobs[at].values):
                        yield at, moved(start, at, to)

        return (second for at, first in steps(candidate, 0) for _, second in steps(first, at + 1))

    def descend(self, candidate: Candidate, cost_of_a_change: float) -> Candidate:
        """The model's best candidate that can be reached from this one by changing one or two settings at a time."""
        for _ in range(4 * len(candidate)):
            for neighbours in (self._moves, self._double_steps):
                best = min((candidate, *neighbours(candidate)), key=lambda one: self.loss(one, cost_of_a_change))
                if best != candidate:
                    break
            else:
                break
            candidate = best
        return candidate
