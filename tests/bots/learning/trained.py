"""Small trainings that several tests share, through the run's cache."""

from playbench.bots.learning.training.request import TrainingRequest
from playbench.bots.learning.training.train import train
from tests.support import TOYS, version_of

BRIEF = 0.02


def game(name, *settings, players=2):
    path = next((path for path in (TOYS / name, TOYS / f"{name}.py") if path.exists()), name)
    return version_of(path, *settings, players=players)


def brain_for(version, effort=BRIEF):
    return train(TrainingRequest(version, effort=effort)).brain


def brains_for(version, effort=BRIEF):
    return (("learned", brain_for(version, effort)),)
