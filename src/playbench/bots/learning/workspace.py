"""Makes the records that learned bots think with, for either backend."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from playbench.bots.core.mind import Intuition
from playbench.bots.learning.evaluation import ROWS_A_THOUGHT, Evaluator
from playbench.bots.learning.inputs.encoder import Encoder
from playbench.bots.learning.inputs.event_memory import EventMemory
from playbench.bots.learning.inputs.glossary import make_glossary
from playbench.bots.learning.inputs.previews import Previews
from playbench.bots.learning.inputs.source.encoder_class import encoder_class
from playbench.bots.learning.network import Manner, Network
from playbench.bots.learning.playing import Held, LearnedIntuition
from playbench.bots.learning.trained_bot import KEY, WEIGHT, Brain
from playbench.compiler.runtime.vectors import WIDTH, new_vectors
from playbench.compiler.types.layout import Layout
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.state.runnable import MOST_LEGAL_MOVES
from playbench.engine.version import Version
from playbench.kit.state.records import filled, up_to

MOST_INPUTS: Final = 1 << 21
"""Room that is never used costs no memory."""


class Written(NamedTuple):
    encoder: type[Encoder]
    tables: list[str]
    layout: Layout


@lru_cache(maxsize=64)
def written_for(game: LoadedGame) -> Written:
    encoder, tables = encoder_class(game)
    return Written(encoder, tables, game.layout.with_bindings({Intuition: LearnedIntuition, Encoder: encoder}))


def manner_of(brain: Brain) -> Manner:
    return Manner(
        sharpness=brain.sharpness,
        greed=brain.greed,
        patience=brain.patience,
        uses_strategy=brain.uses_strategy,
        trusts_strategy=brain.trusts_strategy,
    )


def empty_network(rows: int) -> Network:
    return Network(weights=new_vectors(rows), keys=up_to(rows), slots=filled(2 << rows.bit_length(), 0))


def network_of(brain: Brain) -> Network:
    network = empty_network(brain.rows)
    network.keys.extend(np.frombuffer(brain.keys, KEY).tolist())
    network.weights.array[:] = np.frombuffer(brain.weights, WEIGHT).reshape(-1, WIDTH)
    network.manner = manner_of(brain)
    network.index()
    return network


def make_evaluator(version: Version, thoughts: int = 1, rows: int = 0) -> Evaluator:
    """With room for one more thought than these, which take so many `rows`."""
    written = written_for(version.game)
    return Evaluator(
        encoder=written.encoder(glossary=make_glossary(version.settings, written.tables), inputs=up_to(MOST_INPUTS)),
        previews=Previews(before=version.blank_state(), after=version.blank_state()),
        work=new_vectors(rows + ROWS_A_THOUGHT + MOST_LEGAL_MOVES),
        options=up_to(rows + MOST_LEGAL_MOVES),
        thoughts=up_to(thoughts + 1),
    )


def make_intuition(
    version: Version, networks: Sequence[Network], evaluator: Evaluator | None = None
) -> LearnedIntuition:
    return LearnedIntuition(
        evaluator=evaluator or make_evaluator(version),
        networks=[Held(network=network) for network in networks],
        hearings=[EventMemory() for _ in range(version.players + 1)],
        imagined=[EventMemory() for _ in range(version.players)],
    )
