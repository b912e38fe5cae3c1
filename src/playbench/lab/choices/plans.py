"""The ways to win: bots that are kept from their favourite choices, or held to others, and how they fare."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import Final

import numpy as np

from playbench.bots.core import choice_counter
from playbench.engine.version import Version
from playbench.lab.choices.diagnosis import example
from playbench.lab.choices.experiments import Experiments
from playbench.lab.choices.screening import Choice, Screen
from playbench.lab.choices.trials import Numbers, Player, Results, Trial, mean_of
from playbench.lab.statistics.estimates import Estimate, Scale
from playbench.lab.statistics.tally import Example

MOST_PLANS: Final = 4
_DISTINCT: Final = 0.2
"""Of its choices, the share that a plan must make otherwise."""
_VIABLE: Final = 0.7
_BEATEN: Final = 0.9
"""Both of a fair share of wins."""


@dataclass
class Plan:
    player: Player
    uses: Numbers
    """Of each telling choice, in a game."""
    rounds: float
    wins: Estimate
    """Among the usual bots."""
    example: Example | None = None
    name: str = ""


@dataclass
class Plans:
    """The usual bots' own comes first."""

    par: float
    plans: list[Plan] = field(default_factory=list)
    table: dict[tuple[int, int], Estimate] = field(default_factory=dict)
    """The wins of one plan among copies of another."""
    tried: int = 0

    @property
    def viable(self) -> list[int]:
        """Those that hold their own against every other."""
        everyone = range(len(self.plans))
        return [one for one in everyone if all(self._wins(one, other) >= _VIABLE * self.par for other in everyone)]

    @property
    def dominant(self) -> int | None:
        everyone = range(len(self.plans))
        beats_all = (one for one in everyone if all(self._beats(one, other) for other in everyone if other != one))
        return next(beats_all, None) if self.table else None

    @property
    def has_only_one(self) -> bool:
        return self.tried > 0 and len(self.viable) == 1

    @property
    def verdict(self) -> str:
        """A sentence, unless no other plan could be tried."""
        if self.has_only_one:
            beaten = ", and beats all the others that were tried" * (self.dominant is not None)
            return f"The bots found only one way to win: it {self.plans[self.viable[0]].name}{beaten}."
        if self.dominant is not None:
            return f"One plan beats all the rest, though not by much: it {self.plans[self.dominant].name}."
        if not self.viable:
            return "No plan is safe: each loses to another." * bool(self.table)
        return f"The bots found {len(self.viable)} different ways to win, which hold their own against each other."

    def _wins(self, one: int, other: int) -> float:
        return self.table[one, other].mean if (one, other) in self.table else self.par

    def _beats(self, one: int, other: int) -> bool:
        ours, theirs = self.table.get((one, other)), self.table.get((other, one))
        return bool(ours and theirs and ours.low > self.par and theirs.high < _BEATEN * self.par)


def telling_choices(found: Screen) -> list[Choice]:
    """Those by which plans differ: the rows, or in a game with none the options that have names."""
    named = [one for one in found.choices if one.subject.move and one.subject.is_named]
    return [one for one in found.gateways if one.offered] or named


def compare_plans(experiments: Experiments, found: Screen, candidates: Sequence[Player]) -> Plans:
    choices, result = telling_choices(found), Plans(found.par, tried=len(candidates))
    if not found.version.is_contest or not (choices and candidates):
        return Plans(found.par)
    games, seed = range(experiments.games(0.006, 1 / 4)), experiments.fresh_seed()
    trials = [
        Trial(found.version, one, found.player, seed, games, is_counted=True) for one in (found.player, *candidates)
    ]
    played = [(plan, one) for one in experiments.play("Trying other plans", trials) if (plan := _plan(one, choices))]
    for plan, results in [*played[:1], *sorted(played[1:], key=lambda pair: -pair[0].wins.mean)]:
        if len(result.plans) < MOST_PLANS and all(_differ(plan, other) for other in result.plans):
            plan.example = example(
                experiments, replace(results.trial, games=[_typical(results, plan, choices)], is_counted=False)
            )
            result.plans.append(plan)
    for plan in result.plans:
        plan.name = _name(
            plan, [other for other in result.plans if other is not plan], choices, is_usual=plan is result.plans[0]
        )
    return played_in(experiments, found.version, result)


def played_in(experiments: Experiments, version: Version, plans: Plans) -> Plans:
    """Each against each. In another version than their own they do not adapt, so that none has an edge from that."""
    players, games, seed = (
        [one.player for one in plans.plans],
        range(experiments.games(0.008, 1 / 4)),
        experiments.stream(-2),
    )
    pairs = list(permutations(range(len(players)), 2))
    trials = [Trial(version, players[one], players[two], seed, games) for one, two in pairs]
    shares = (mean_of(Scale.SHARE, one.wins) for one in experiments.play("Setting plans against each other", trials))
    return replace(plans, table={(one, two): share for (one, two), share in zip(pairs, shares, strict=True) if share})


def _uses(results: Results, choices: Sequence[Choice]) -> Numbers:
    figures = results.figures[:, [one.subject.number for one in choices]]
    return figures[:, :, choice_counter.TAKEN] + figures[:, :, choice_counter.FORCED]


def _plan(results: Results, choices: Sequence[Choice]) -> Plan | None:
    wins = mean_of(Scale.SHARE, results.wins)
    uses, rounds = _uses(results, choices).mean(axis=0), float(results.rounds.mean())
    return Plan(results.trial.player, uses, rounds, wins) if wins else None


def _differ(one: Plan, other: Plan) -> bool:
    return bool(np.abs(one.uses - other.uses).sum() > _DISTINCT * (one.uses.sum() + other.uses.sum()) / 2)


def _typical(results: Results, plan: Plan, choices: Sequence[Choice]) -> int:
    """A win, if there is one, that is as like the plan's usual game as can be."""
    distances = np.abs(_uses(results, choices) - plan.uses).sum(axis=1)
    return int(np.lexsort((distances, -results.wins))[0])


def _name(plan: Plan, others: Sequence[Plan], choices: Sequence[Choice], *, is_usual: bool) -> str:
    """The usual plan is named by what it does most, and another by what it does more than the rest."""
    usual = np.mean([other.uses for other in others], axis=0) if others and not is_usual else np.zeros_like(plan.uses)
    keenness = (plan.uses - usual) / np.sqrt(plan.uses + usual + 0.5)
    keen = [choices[at] for at in np.argsort(-keenness)[:2] if keenness[at] > 0.1 and plan.uses[at] >= 0.3]
    keen = [one for one in choices if one.subject.number in plan.player.steering.urges] or keen
    shunned = [one for one in choices if one.subject.number in plan.player.steering.bans]
    parts = [_does(keen or [choices[int(plan.uses.argmax())]]), *(f"never {_does([one])}" for one in shunned)]
    if any(round(other.rounds) != round(plan.rounds) for other in others) or not others:
        parts.append(f"ends the game by round {plan.rounds:.0f}")
    return ", ".join(parts)


def _does(choices: Sequence[Choice]) -> str:
    by_verb: dict[str, list[str]] = {}
    for choice in choices:
        by_verb.setdefault(choice.subject.verb, []).append(choice.subject.name)
    return " and ".join(f"{_third_person(verb)} {' and '.join(names)}" for verb, names in by_verb.items())


def _third_person(verb: str) -> str:
    first, space, rest = verb.partition(" ")
    if first.endswith("y") and first[-2:-1] not in "aeiou":
        return f"{first[:-1]}ies{space}{rest}"
    return f"{first}{'es' if first.endswith(('s', 'x', 'z', 'o', 'ch', 'sh')) else 's'}{space}{rest}"
