"""`playbench serve`."""

import threading
import webbrowser
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from playbench.cli import options
from playbench.cli.terminal import say


def serve(
    paths: Annotated[list[str] | None, Argument(metavar="[PATH]...", help="Your own games, reloaded on edits.")] = None,
    host: Annotated[str, Option(metavar="ADDRESS", help="0.0.0.0 lets other devices connect.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", help="With 0, any free port.")] = 8421,
    data: Annotated[
        Path | None, Option(metavar="DIR", help="Where to keep everything. On Linux: ~/.local/share/playbench.")
    ] = None,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="The address of your tunnel or proxy, used in links.")
    ] = None,
    opens: Annotated[bool, Option("--open", help="Open the workbench in your browser.")] = False,
    effort: options.Effort = 1.0,
) -> None:
    """Start the server, for play in a browser and for your workbench."""
    from platformdirs import user_data_path

    from playbench.bots.host.bot_names import check_effort
    from playbench.web import server
    from playbench.web.http.addresses import Addresses

    def tell(addresses: Addresses, workbench: str) -> None:
        shared = addresses.shared_url()
        say(f"Playbench is at {addresses.local_url}")
        say(
            f"Friends can join at {shared}"
            if shared
            else "For friends on other devices, add --host 0.0.0.0, or let them in from the workbench."
        )
        say(f"Your workbench, to edit, test and print: {addresses.local_url}{workbench} (keep this link to yourself)")
        say("Ctrl-C stops it. Games are kept.")
        if opens:
            threading.Thread(target=webbrowser.open, args=[addresses.local_url + workbench], daemon=True).start()

    server.serve(paths or (), host, port, data or user_data_path("playbench"), public_url, check_effort(effort), tell)
