"""A whole training: rounds of practice, each shared between copies of the learner, and a test after every stage.

Nothing here depends on the clock, or on how many workers there are.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from math import sqrt
from typing import Final

from playbench.bots.host.bot_names import LEARNED
from playbench.bots.host.game_size import is_large
from playbench.bots.learning.trained_bot import Brain, Data, History, Share, Stage
from playbench.bots.learning.training import schedule, tasks
from playbench.bots.learning.training.guide_weights import best_weights
from playbench.bots.learning.training.merging import Learner, averaged, blank_brain, merged
from playbench.bots.learning.training.request import Rivals, RunAll, TrainingRequest
from playbench.bots.learning.training.round_plan import RoundPlan
from playbench.bots.learning.training.schedule import SECOND, Habits
from playbench.bots.learning.training.tasks import Totals
from playbench.engine.play.seeds import game_seed
from playbench.engine.state.runnable import WHOLE_WIN

STAGES: Final = 8
_ROUNDS_A_STAGE: Final = 10
_ROUNDS_AVERAGED: Final = 8
_TESTING: Final = 0.15
"""A test's games, as a share of those that a stage's work would buy."""
_MOST_RETESTS: Final = 4
_BIRTH, _PROBE, _NOISE, _CHALLENGE, _CURVE, _HEURISTIC, _WEIGHTS = range(-7, 0)
"""Streams of seeds. Each round of practice has its own number."""


class Standing(Data):
    """All that a training needs to go on from the end of a stage."""

    learner: Learner
    best: Brain
    earlier: tuple[Brain, ...] = ()
    """The best after each stage."""
    habits: Habits
    history: History


class TrainingLoop:
    def __init__(self, request: TrainingRequest, run_all: RunAll) -> None:
        self._assignment, self._run_all, self._version = request, run_all, request.version
        self._rounds = max(1, round(_ROUNDS_A_STAGE * sqrt(request.effort)))
        # Averaging wastes much of what each copy learns at first, which matters most in a short training.
        self._copies = 2 if request.effort < 0.05 else 4 if request.effort < 0.2 else 8
        self._selves = (LEARNED,) * self._version.rival_seats

    def begin(self) -> Standing:
        request, limit = self._assignment, self._version.game.rules.move_limit
        brain = request.start or self._newborn()
        plan = RoundPlan(batch=1 << 40, most_moves=limit, is_self_play=True)
        habits = Habits.of(_sum(self._practise(Learner.of(brain), plan, SECOND // 1000, _PROBE)), limit)
        brain = request.start or brain.changed(greed=schedule.greed_for(self._version, brain, habits))
        history = History(seed=str(request.seed), effort=request.effort, is_adapted=bool(request.start))
        best = schedule.in_earnest(brain, self._version, habits)
        return Standing(learner=Learner.of(brain), best=best, habits=habits, history=history)

    def _newborn(self) -> Brain:
        """A strategy is a hint in a small game, and the guide in a large one."""
        uses = self._version.game.design.strategy is not None and not self._assignment.from_nothing
        trusts = uses and self._run_all([(is_large, (self._version,))])[0]
        brain = blank_brain(self._seed(_BIRTH)).changed(uses_strategy=uses, trusts_strategy=trusts)
        if not trusts:
            return brain
        seed_for = partial(self._seed, _WEIGHTS)
        return brain.changed(guide=best_weights(self._version, self._assignment.effort, self._run_all, seed_for))

    def stage(self, standing: Standing, on_round: Callable[[float], object]) -> Standing:
        learner, habits, history = standing.learner, standing.habits, standing.history
        number, games, decisions, fault = len(history.stages), history.games, history.decisions, history.fault
        lately: deque[Brain] = deque(maxlen=min(_ROUNDS_AVERAGED, self._rounds // 2 + 1))
        for step in range(number * self._rounds, (number + 1) * self._rounds):
            steps = STAGES * self._rounds
            work = schedule.work_for(self._assignment, learner.brain, habits) / (steps * self._copies)
            plan = schedule.plan_for(self._assignment, learner.brain, habits, (step + 0.5) / steps)
            copies = self._practise(learner, plan, int(work) + 1, step)
            totals = _sum(copies)
            momentum = schedule.momentum_for(self._version, learner.brain, habits, (step + 1) / steps)
            learner, habits = merged(learner, copies, momentum), habits.after(totals)
            fault = fault or next((copy.fault for copy in copies if copy.fault), "")
            games, decisions = games + totals.games, decisions + totals.decisions
            lately.append(learner.brain)
            on_round((step + 1) / steps)
        candidate = schedule.in_earnest(averaged(lately), self._version, habits)
        share, is_kept = self._challenge(candidate, standing.best, habits, number)
        best = candidate if is_kept else standing.best
        stages = (*history.stages, Stage(games=games, decisions=decisions, against_best=share, is_kept=is_kept))
        history = history.model_copy(update={"games": games, "decisions": decisions, "stages": stages, "fault": fault})
        return Standing(learner=learner, best=best, earlier=(*standing.earlier, best), habits=habits, history=history)

    def finish(self, standing: Standing) -> Standing:
        """Draw the learning curve, and see whether the bot beats the game's strategy."""
        best, habits, news = standing.best, standing.habits, dict[str, object](is_complete=True)
        if not self._assignment.start:
            shares = {one: self._against(one, best, habits, _CURVE) for one in dict.fromkeys(standing.earlier)}
            curve = {one: share if self._selves else _centred(share, par) for one, (share, par) in shares.items()}
            pairs = zip(standing.history.stages, standing.earlier, strict=True)
            news["stages"] = tuple(stage.model_copy(update={"against_last": curve[one]}) for stage, one in pairs)
        if self._version.game.design.strategy and self._selves and not self._assignment.start:
            share = self.examine(best, Rivals(("heuristic",) * len(self._selves)), habits, _HEURISTIC)
            news["beats_heuristic"] = share.is_above(1 / self._version.players)
        return standing.model_copy(update={"history": standing.history.model_copy(update=news)})

    def _challenge(self, new: Brain, old: Brain, habits: Habits, stage: int) -> tuple[Share, bool]:
        """The last stage is the best polished, so it gets more games if the first leave a doubt.

        A dead heat goes to the newer, which may have learnt what no result shows, such as not to dawdle.
        """
        lots: list[tuple[Share, float]] = []
        while True:
            lots.append(self._against(new, old, habits, _CHALLENGE, stage, len(lots)))
            share = sum((one for one, _ in lots[1:]), lots[0][0])
            par = sum(par for _, par in lots) / len(lots)
            if stage < STAGES - 1 or len(lots) > _MOST_RETESTS or share.is_above(par) or share.is_below(par):
                return share, share.mean >= par

    def _against(self, brain: Brain, other: Brain, habits: Habits, *stream: int) -> tuple[Share, float]:
        """Its share, and the one to beat. With a field, or with no rivals, both play the same games apart."""
        if self._selves and not self._assignment.field:
            return self.examine(brain, Rivals(self._selves, other), habits, *stream), 1 / self._version.players
        own, theirs = (
            self.examine(one, self._assignment.field or Rivals(()), habits, *stream) for one in (brain, other)
        )
        return own, theirs.mean

    def examine(self, brain: Brain, rivals: Rivals, habits: Habits, *stream: int) -> Share:
        work = _TESTING * schedule.work_for(self._assignment, brain, habits) / STAGES
        games = work / self._copies / max(1.0, habits.work - habits.drilling)
        deals = max(1, int(games / self._version.players))
        plan = schedule.plan_for(self._assignment, brain, habits, 1)
        plan.most_moves = self._version.game.rules.move_limit  # or a bot could hold its place by stalling
        seeds = (self._seed(*stream, copy) for copy in range(self._copies))
        found = self._run_all([(tasks.examine, (self._version, brain, rivals, plan, seed, deals)) for seed in seeds])
        return Share(games=self._copies * deals * self._version.players, wins=sum(found) / WHOLE_WIN)

    def _practise(self, learner: Learner, plan: RoundPlan, work: int, step: int) -> list[tasks.Practised]:
        shared = (self._version, learner.brain, learner.squares, self._assignment.field or Rivals(self._selves), plan)
        seeds = (self._seed(step, copy) for copy in range(self._copies))
        return self._run_all([(tasks.practise, (*shared, seed, work, self._seed(_NOISE))) for seed in seeds])

    def _seed(self, *stream: int) -> int:
        """Small enough for compiled code."""
        seed = self._assignment.seed
        for number in stream:
            seed = game_seed(seed, number)
        return seed >> 66


def _centred(share: Share, par: float) -> Share:
    """So that a half is level."""
    return Share(games=share.games, wins=share.games * max(0.0, min(1.0, 0.5 + share.mean - par)))


def _sum(copies: list[tasks.Practised]) -> Totals:
    return Totals(*map(sum, zip(*(copy.totals for copy in copies), strict=True)))
