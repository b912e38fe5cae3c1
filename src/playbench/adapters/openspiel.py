"""Any game as an OpenSpiel game, registered as `playbench`. It needs the extra `openspiel`.

A move that uses luck is followed by a chance node, whose outcome seeds that luck. So an algorithm that
copies the true state cannot foresee a roll or a later shuffle.
"""

import json
from base64 import b32decode, b32encode
from functools import lru_cache
from typing import Any, Final

import pyspiel

from playbench.adapters.encoding.encoding import Encoding, encoding_of, whole_number
from playbench.adapters.observing import Observer
from playbench.adapters.stepping.machine import Rewards, are_scores
from playbench.adapters.stepping.tables import reward
from playbench.engine import version as engine
from playbench.engine.play.match import Match, rules_running
from playbench.engine.play.views import view_in_words
from playbench.engine.settings.layers import flattened, plain
from playbench.engine.state.derived_methods import has_secrets
from playbench.errors import BadInputError
from playbench.kit.maths import mix
from playbench.notebook import Version, load

__all__ = ["game"]

_OUTCOMES: Final = 256
_DEALING_NODES: Final = 4
_LARGEST_SCORE: Final = 1e9
_PARAMETERS: Final = {"game": "", "players": 0, "preset": "", "settings": "", "rewards": "wins"}


def game(game: str | Version, *, rewards: Rewards = "wins") -> Any:
    """`game` is a name, a path, or what `playbench.load` returned."""
    version = (game if isinstance(game, Version) else load(game))._inner
    parameters = {"game": version.game.reference, "players": version.players, "rewards": rewards}
    if flattened(version.settings) != flattened(load(version.game.reference)._inner.settings):
        # OpenSpiel passes a game around as text in which commas, brackets and = have a meaning.
        packed = b32encode(json.dumps(plain(version.settings)).encode()).decode()
        parameters["settings"] = packed.replace("=", "_")
    return _Game(parameters, version)


def _game_type(*, is_secretive: bool = True, utility: Any = pyspiel.GameType.Utility.ZERO_SUM) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name="playbench",
        long_name="A Playbench game",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION if is_secretive else kinds.Information.PERFECT_INFORMATION,
        utility=utility,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=12,
        min_num_players=1,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, given: dict[str, Any] | None = None, version: engine.Version | None = None) -> None:
        """A `version` has the rules as they were loaded, whatever has become of their files."""
        asked: dict[str, Any] = _PARAMETERS | (given or {})
        if version is None:
            settings = json.loads(b32decode(asked["settings"].replace("_", "=")) or "{}")
            loaded = load(asked["game"], players=asked["players"] or None, preset=asked["preset"], settings=settings)
            version = loaded._inner
        self.is_for_wins = is_for_wins = not are_scores(asked["rewards"])
        self.encoding = encoding_of(version)
        facts = pyspiel.GameInfo(
            num_distinct_actions=self.encoding.actions,
            max_chance_outcomes=_OUTCOMES,
            num_players=version.players,
            min_utility=-1.0 if is_for_wins else -_LARGEST_SCORE,
            max_utility=1.0 if is_for_wins else _LARGEST_SCORE,
            utility_sum=0.0 if is_for_wins and not version.is_cooperative else None,
            max_game_length=version.game.rules.move_limit,
        )
        sums = pyspiel.GameType.Utility
        utility = (sums.IDENTICAL if version.is_cooperative else sums.ZERO_SUM) if is_for_wins else sums.GENERAL_SUM
        kind = _game_type(is_secretive=has_secrets(version.game.design.rules), utility=utility)
        super().__init__(kind, facts, asked)

    def __reduce__(self) -> tuple[object, ...]:
        """OpenSpiel's own way restores only the half of it that is in C++."""
        return _Game, (self.get_parameters(), self.encoding.version)

    def __deepcopy__(self, _copies: object) -> "_Game":
        return self

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return _DEALING_NODES + self.encoding.version.game.rules.move_limit

    def make_py_observer(self, kind: Any = None, params: Any = None) -> Observer:
        if isinstance(kind, dict):  # with no kind, OpenSpiel passes the parameters first
            kind, params = None, kind
        if params:
            raise BadInputError(f"An observer takes no parameters, and was given {', '.join(params)}.")
        return Observer(self.encoding, kind or pyspiel.IIGObservationType(perfect_recall=False))


@lru_cache(maxsize=16)
def _is_dealt(encoding: Encoding) -> bool:
    """Whether set-up uses luck."""
    match, untouched = Match(encoding.version, 0), encoding.version.blank_state()
    untouched.seed_streams(0, 0)
    return match.state.engine_luck() != untouched.engine_luck()


class _Position:
    """It never changes, so copies of a state can share it."""

    def __init__(
        self, encoding: Encoding, match: Match, deals_left: int, luck: int, pending: int | None = None
    ) -> None:
        self.encoding, self.match, self.deals_left, self.luck, self.pending = encoding, match, deals_left, luck, pending
        self.waiting = match.waiting()

    def __deepcopy__(self, _copies: object) -> "_Position":
        return self

    @property
    def is_chance(self) -> bool:
        return self.deals_left > 0 or self.pending is not None

    def after(self, action: int) -> "_Position":
        if self.is_chance and not 0 <= action < _OUTCOMES:
            raise BadInputError(f"Chance outcome {action} is not legal: they count from 0 to {_OUTCOMES - 1}.")
        if not (self.is_chance or self.waiting):
            raise BadInputError(f"Action {action} is not legal: the game is over.")
        encoding, luck = self.encoding, mix(self.luck, action)
        if self.deals_left:
            match = Match(encoding.version, luck % 2**64) if self.deals_left == 1 else self.match
            return _Position(encoding, match, self.deals_left - 1, luck)
        match = self.match.fork(keeps_log=True)
        if self.pending is not None:
            match.state.engine_reseed(luck)
        before = match.state.engine_luck()
        encoding.play(match, self.waiting[0], action if self.pending is None else self.pending)
        if self.pending is None and match.state.engine_luck() != before:
            return _Position(encoding, self.match, 0, luck, action)
        return _Position(encoding, match, 0, luck)

    def __reduce__(self) -> tuple[object, ...]:
        return _no_position, ()


def _no_position() -> None:
    """A state that was serialised finds its position again from its history."""


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._position: _Position | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self.get_game(), self.history())

    def __copy__(self) -> Any:
        return self.clone()

    def __deepcopy__(self, _copies: object) -> Any:
        return self.clone()

    @property
    def position(self) -> _Position:
        if self._position is None:
            encoding = self.get_game().encoding
            self._position = _Position(encoding, Match(encoding.version, 0), _DEALING_NODES * _is_dealt(encoding), 0)
            for action in self.history():
                self._position = self._position.after(action)
        return self._position

    def current_player(self) -> int:
        if self.position.is_chance:
            return int(pyspiel.PlayerId.CHANCE)
        return self.position.waiting[0] if self.position.waiting else int(pyspiel.PlayerId.TERMINAL)

    def _legal_actions(self, player: int) -> list[int]:
        return self.position.encoding.legal_actions(self.position.match, player)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(outcome, 1 / _OUTCOMES) for outcome in range(_OUTCOMES if self.position.is_chance else 0)]

    def apply_action(self, action: int) -> None:
        super().apply_action(whole_number(action, "Action"))  # OpenSpiel would round a float32 down

    def apply_action_with_legality_check(self, action: int) -> None:
        self.apply_action(action)

    def child(self, action: int) -> Any:
        return super().child(whole_number(action, "Action"))

    def _apply_action(self, action: int) -> None:
        self._position = self.position.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return f"luck {action}" if player == pyspiel.PlayerId.CHANCE else self.position.encoding.text(action)

    def is_terminal(self) -> bool:
        return not (self.position.is_chance or self.position.waiting)

    def returns(self) -> list[float]:
        state, is_score = self.position.match.state, not self.get_game().is_for_wins
        with rules_running():
            return [reward(state, seat, is_score) for seat in range(state.seat_count)]

    def __str__(self) -> str:
        return "dealing" if self.position.deals_left else view_in_words(self.position.match)


def _replayed(game: _Game, history: list[int]) -> _State:
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


pyspiel.register_game(_game_type(), _Game)
