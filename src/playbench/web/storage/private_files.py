"""Keeps a file of secrets from the machine's other users."""

import logging
import os
import subprocess
import sys
from pathlib import Path


def keep_private(path: Path) -> None:
    """It makes the file if there is none, so that nothing is written before it is shut."""
    path.touch(mode=0o600)
    try:
        if sys.platform == "win32":  # modes do nothing there: a file inherits its folder's access list
            user = f"{os.environ['USERDOMAIN']}\\{os.environ['USERNAME']}"
            command = ["icacls", str(path.absolute()), "/inheritance:r", "/grant:r", f"{user}:F"]
            subprocess.run(command, check=True, capture_output=True)
        else:
            path.chmod(0o600)
    except (OSError, KeyError, subprocess.CalledProcessError) as error:  # some drives have no permissions
        logging.getLogger("playbench").error("Other users of this machine may be able to read %s: %s", path, error)
