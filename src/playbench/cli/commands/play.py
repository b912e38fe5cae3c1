"""`playbench play`."""

import secrets
from pathlib import Path
from typing import Annotated

from typer import Option

from playbench.cli import options
from playbench.cli.terminal import check_writable


def play(
    chosen: options.GameChoice,
    bots: Annotated[
        str | None, Option(metavar="BOT[,BOT...]", help="`human` or a bot for each seat. By default you go first.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Repeat a deal.")] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save each move here, secrets included.")] = None,
    effort: options.Effort = 1.0,
    force: options.Force = False,
) -> None:
    """Play in the terminal, against bots or friends.

    Type a move, its number, or enough of it to be clear; or `hint`, `rules` or `quit`. If a move needs an amount, add
    it: `2 8`.
    """
    from playbench.bots.host.bot_names import LEARNED, brain_for, untrained_bot
    from playbench.bots.host.line_up import Brains
    from playbench.bots.host.memory import Memory, PastGame
    from playbench.cli.terminal_game import TextTable
    from playbench.engine.play.match import Match
    from playbench.engine.play.seeds import check_seed, game_seed
    from playbench.services.runs.selection import HUMAN, fill_seats, split_names

    names = split_names(bots)
    version = chosen.base(names).version()
    rival = LEARNED if untrained_bot(version.game) == "random" else untrained_bot(version.game)
    seats = fill_seats(version, names or [HUMAN, *[rival] * (version.players - 1)], allow_people=True)
    if save:
        check_writable(save, force=force)
    brains: Brains = ()
    if any(brain_for(version.game, seat) for seat in seats):
        from playbench.cli.progress import ProgressDisplay
        from playbench.services.learning import brains_for

        with ProgressDisplay() as progress:
            brains = brains_for(version, seats, effort, progress)
    match, memory = Match(version, secrets.randbits(128) if seed is None else check_seed(seed)), Memory()
    TextTable(match, seats, save, memory, brains).run()
    # Only a game's own bots can learn, and a second record would overwrite the first.
    is_worth_a_rematch = HUMAN in seats and not save and any(name in version.game.design.bots for name in seats)
    while is_worth_a_rematch and not match.waiting() and _wants_rematch():
        seats, memory = (*seats[1:], seats[0]), memory.after(PastGame.of(match))
        match = Match(version, game_seed(match.seed, 0))
        TextTable(match, seats, None, memory, brains).run()


def _wants_rematch() -> bool:
    try:
        return input("\nPlay again, with the next seat going first? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False
