"""Starts Playbench on any system, and opens the workbench in the browser. The first run installs it into .venv.

Options go on to `playbench serve`.
"""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

OLDEST_PYTHON = (3, 11)


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        print("Playbench needs Python 3.11 or later. Get it from python.org.", file=sys.stderr)
        return 1
    sys.path.insert(0, str(Path(__file__).resolve().parent / "scripts"))
    from environment import PYTHON, bring_up_to_date

    bring_up_to_date("")
    server = subprocess.Popen([PYTHON, "-P", "-m", "playbench", "serve", "--open", *sys.argv[1:]])
    while server.returncode is None:
        with suppress(KeyboardInterrupt):  # the server gets it too, and must be given time to close its files
            server.wait()
    return server.returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
