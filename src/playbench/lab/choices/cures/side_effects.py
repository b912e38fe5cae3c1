"""Whether a change breaks anything else."""

from playbench.engine.version import Version
from playbench.lab.choices.experiments import Experiments
from playbench.lab.choices.trials import Player
from playbench.lab.compare.improvement import Rematch, judge
from playbench.lab.playtest.run import run_playtests
from playbench.lab.workers.batches import Experiment

Table = tuple[Version, Player]


def experiment_for(table: Table, seed: int, games: int) -> Experiment:
    version, player = table
    brains = ((player.name, player.brain),) if player.brain else ()
    return Experiment(version, (player.name,) * version.players, seed, games, brains=brains)


def rematch(experiments: Experiments, before: Table, after: Table) -> Rematch:
    seed, games = experiments.fresh_seed(), experiments.games(0.025, 1)
    both = [experiment_for(table, seed, games) for table in (before, after)]
    played = run_playtests(experiments.lab, both, "quick", paired=True, label="Checking the cure", is_judged=False)
    if experiments.lab.is_stopped:
        raise KeyboardInterrupt
    return Rematch(*played)


def what_it_breaks(played: Rematch) -> str:
    """A phrase, or nothing. An option that the bots drop is left to the weighing of choices."""
    judgement = judge([played], [])
    if judgement.unfinished:
        return "some games then never end"
    new = (one for one in judgement.findings if one.check.concern.kind != "dead_option")
    return next((f"then {one.brief[0].lower()}{one.brief[1:]}" for one in new), "")
