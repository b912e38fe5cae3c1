"""Brings .venv up to date with the pinned versions, and prints the path of its Python."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "constraints.txt"


def install(extra: str) -> None:
    print("Setting up Playbench in .venv. This happens once.", file=sys.stderr)
    uv = shutil.which("uv")
    commands = []
    has_pip = PYTHON.with_name("pip" + PYTHON.suffix).exists()
    if not PYTHON.exists() or not (uv or has_pip):
        python = os.path.realpath(sys.executable)  # it may be the link in .venv itself
        shutil.rmtree(VENV, ignore_errors=True)
        maker = [uv, "venv", "--quiet", "--python", python] if uv else [python, "-m", "venv"]
        commands.append([*maker, str(VENV)])
    installer = [uv, "pip", "install", "--python", str(PYTHON)] if uv else [str(PYTHON), "-m", "pip", "install"]
    commands.append([*installer, "--quiet", "--constraint", PINS.name, "--editable", f".[{extra}]" if extra else "."])
    for command in commands:
        if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
            sys.exit("Set-up failed. The cause is above.")
    # On Windows, Python before 3.13 misreads a path here that has an accent in it, such as a user's name.
    for pointer in VENV.glob("Lib/site-packages/*playbench.pth"):
        pointer.write_text(os.path.relpath(ROOT / "src", pointer.parent), encoding="ascii")


def bring_up_to_date(extra: str) -> None:
    wanted = hashlib.sha256(bytes(ROOT) + PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed-{extra or 'base'}"
    with (ROOT / ".venv.lock").open("w") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)  # two first runs at once would install over each other
        if not (PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted):
            install(extra)
            for done in {stamp, VENV / "installed-base"}:
                done.write_text(wanted)


if __name__ == "__main__":
    try:
        bring_up_to_date(sys.argv[1])
        print(PYTHON)
    except KeyboardInterrupt:
        sys.exit(130)
