"""Puts the written methods together."""

from playbench.bots.learning.inputs.board_lines import read_changed_lines, read_lines
from playbench.bots.learning.inputs.encoder import FEW_ROWS, Encoder
from playbench.bots.learning.inputs.glossary import NUMBER, sort_of
from playbench.bots.learning.inputs.source import parts
from playbench.bots.learning.inputs.source.move import MoveWriter
from playbench.bots.learning.inputs.source.places import Place, Tables, names_a_row, names_a_space
from playbench.bots.learning.inputs.source.view import ViewWriter
from playbench.bots.learning.inputs.values import read_argument, read_value
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.state.derived_methods import has_secrets
from playbench.engine.state.source_writing import define
from playbench.engine.survey import survey_of
from playbench.kit.maths import mix
from playbench.kit.messages import Move, arguments_of
from playbench.kit.state.values import stir


def encoder_class(game: LoadedGame) -> tuple[type[Encoder], list[str]]:
    """With the names of the tables that its glossary must have."""
    rules, tables = game.design.rules, Tables()
    view, kinds = ViewWriter(game, tables), {f"kind{at}": kind for at, kind in enumerate(rules.moves)}
    previewed = {name: _when_previewed(game, tables, kind) for name, kind in kinds.items()}
    methods = {
        "read_view(self, view)": [*view.record(Place(rules, survey_of(game)), is_deep=True), *view.parts.holdings()],
        "read_changes(self, view, after)": view.board_changes,
        "add_up(self, view, totals)": view.totals(Place(rules, survey_of(game))),
        "is_previewed(self, move)": [
            *(f"if isinstance(move, {name}): return {condition}" for name, condition in previewed.items()),
            "return False",
        ],
        "has_previews(self)": [f"return {' or '.join(dict.fromkeys(previewed.values()))}"],
        **MoveWriter(game, tables, view).methods(),
    }
    names = {"mix": mix, "read_lines": read_lines, "read_changed_lines": read_changed_lines, **kinds}
    names |= {"stir": stir, "read_value": read_value, "read_argument": read_argument, **parts.NAMES}
    functions = define(methods, f"encoder of {rules.__module__}.{rules.__qualname__}", names)
    return type("Encoder", (Encoder,), functions), tables.names


def _when_previewed(game: LoadedGame, tables: Tables, kind: type[Move]) -> str:
    """A bare number or a space means something else in each position, and a long table is slow to learn by name.

    With no secrets, any move is cheap to try.
    """
    arguments = arguments_of(kind)
    is_obscure = any(sort_of(one.type, one.marks) == NUMBER or names_a_space(game, one) for one in arguments)
    if is_obscure or not has_secrets(game.design.rules) or game.rules.engine_is_cooperative:
        return "True"
    named = (tables.number(one.marks) for one in arguments if names_a_row(game, one))
    return " or ".join(f"self.glossary.size({table}) > {FEW_ROWS}" for table in named) or "False"
