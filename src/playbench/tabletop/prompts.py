"""What a seat is asked to do, in words."""

from typing import Any

from playbench.engine.board_games.outline import summary_of
from playbench.kit.drawing.art import Scene
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.wording import capitalised, listed


def prompt(scene: Scene[Any]) -> str:
    if not scene.moves:
        return ""
    view, options = (
        scene.view,
        listed([summary_of(kind) for kind in dict.fromkeys(map(type, scene.moves))], "or").rstrip("."),
    )
    question = view.flow.questions[0] if isinstance(view, BoardGame) and view.flow.questions else None
    more = f" ({question.times} to go)" if question and question.times > 1 else ""
    if len(scene.waiting) > 1 or view.engine_has_commitments(scene.seat):
        return f"Choose in secret: {options}{more}. Nobody sees it until all have chosen."
    if question and view.flow.on_turn != scene.seat:
        return f"It is {scene.names[view.flow.on_turn]}'s turn, but you must {options}{more}."
    return f"{capitalised(options)}{more}." if question else f"Your turn: {options}."
