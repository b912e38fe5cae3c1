"""A game's rulebook, with its numbers filled in from the settings."""

from jinja2 import StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment

from playbench.engine.errors import RulesError
from playbench.engine.loading import LoadedGame
from playbench.kit.messages import counted
from playbench.kit.settings import Settings


def rulebook(game: LoadedGame, settings: Settings) -> str:
    """Markdown. The template sees each setting by its own name, and all of them as `settings`."""
    path = game.folder / "rulebook.md"
    if not path.exists():
        return f"# {game.design.title}\n\nThis game has no rulebook.md yet.\n"
    environment = SandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["counted"] = counted
    try:
        template = environment.from_string(path.read_text(encoding="utf-8-sig"))
        return template.render(dict(settings), settings=settings, design=game.design)
    except TemplateError as error:
        raise RulesError(f"{path}: {error}") from error
