"""Bots made ready to play a version of a game, with the mind that they share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from playbench.bots.core.mind import Bot, Intuition, Mind
from playbench.bots.core.search import MOST_BRANCHES
from playbench.bots.host.bot_names import LEVELS, brain_for, make_bot, weights_for
from playbench.compiler.types.layout import Layout
from playbench.engine.play.match import LOG_WORDS
from playbench.engine.state.runnable import MOST_LEGAL_MOVES
from playbench.engine.version import Version
from playbench.kit.state.records import filled, up_to

if TYPE_CHECKING:
    from playbench.bots.learning.trained_bot import Brain

Brains = tuple[tuple[str, "Brain"], ...]
"""Each under the name that `brain_for` gives."""


class LineUp(NamedTuple):
    bots: list[Bot]
    mind: Mind
    layout: Layout


def line_up(version: Version, names: Sequence[str], brains: Brains = ()) -> LineUp:
    game, by_name = version.game, dict(brains)
    wanted = [brain_for(game, name) for name in names]
    used = [brain for brain in by_name if brain in wanted]
    bots = [make_bot(game, name, has_brain=brain in used) for name, brain in zip(names, wanted, strict=True)]
    for bot, name, brain in zip(bots, names, wanted, strict=True):
        assert brain is None or brain in used or name in LEVELS, f"{name} was given no brain"
        if brain in used:
            bot.network, bot.weights = used.index(brain), weights_for(game, by_name[brain].guide)
    if not used:
        return LineUp(bots, make_mind(version, bots), game.layout)
    from playbench.bots.learning import workspace  # here, since it loads numpy

    intuition = workspace.make_intuition(version, [workspace.network_of(by_name[brain]) for brain in used])
    return LineUp(bots, make_mind(version, bots, intuition), workspace.written_for(game).layout)


def make_mind(version: Version, bots: Sequence[Bot], intuition: Intuition | None = None) -> Mind:
    game, _ = version.game, version.subjects  # steering needs the methods that come with them
    nodes = max(bot.simulations for bot in bots) + 1  # a simulation adds one node at most
    return Mind(
        view=version.blank_state(),
        world=version.blank_state(LOG_WORDS if intuition else 0),
        rival_view=version.blank_state(),
        strategy=game.strategy(),
        fresh_strategy=game.strategy(),
        nodes=up_to(nodes),
        edges=up_to(MOST_LEGAL_MOVES + nodes * MOST_BRANCHES * (1 if game.design.strategy else 4)),
        node_slots=filled(2 << nodes.bit_length(), 0),
        intuition=intuition or Intuition(),
        has_strategy=game.design.strategy is not None,
    )
