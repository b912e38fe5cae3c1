"""`playbench games`."""

from playbench.cli import options
from playbench.cli.terminal import say, say_json, say_wrapped


def games(as_json: options.Json = False) -> None:
    """List the installed games, with their presets and bots."""
    from playbench.bots.host.bot_names import bot_names
    from playbench.engine.loaded_game import installed_names, load_game

    found = [load_game(name) for name in installed_names()]
    if as_json:
        say_json(
            [
                {
                    "name": game.design.name,
                    "title": game.design.title,
                    "players": list(game.design.players),
                    "presets": list(game.presets),
                    "bots": bot_names(game),
                }
                for game in found
            ]
        )
        return
    for game in found:
        design = game.design
        say(f"{design.name}: {design.title}, for {design.players[0]} to {design.players[1]} players")
        say(f"  {design.pitch}")
        say_wrapped(f"Presets: {', '.join(game.presets) or 'none'}", "  ")
        say_wrapped(f"Bots: {', '.join(bot_names(game))}", "  ")
        say()
