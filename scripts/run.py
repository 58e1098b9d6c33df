"""Starts Tool Studio from this checkout, first installing it into `.venv` if that is needed.

    python scripts/run.py [ARGS]                  runs `toolstudio ARGS`
    python scripts/run.py --install-only [EXTRA]  only installs, with any extras such as `dev`

The Makefile uses this script too. It keeps to the standard library and the syntax of Python 3.6,
so that a Python too old for the studio can still explain what is wrong.
"""

import hashlib
import json
import os
import platform
import signal
import subprocess
import sys
from pathlib import Path

MINIMUM_PYTHON = (3, 11)
WINDOWS = os.name == "nt"

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
TOOLSTUDIO = VENV / ("Scripts/toolstudio.exe" if WINDOWS else "bin/toolstudio")
# This file records what the last successful install was made from.
INSTALL_RECORD = VENV / "installed.json"
INSTALL_INPUTS = ("pyproject.toml", "constraints.txt", "package-lock.json", "hatch_build.py")

PYTHON_TOO_OLD = """\
Tool Studio needs Python {needed} or later, but {executable} is Python {found}.
Install a newer Python if you have none, and name it when you start the studio. For example:

    make run PYTHON=python3.12
    python3.12 scripts/run.py
    py -3.12 scripts/run.py       (on Windows)"""


def main(*arguments: str) -> None:
    if not venv_is_usable():
        require_supported_python()
        create_venv()
    if arguments[:1] == ("--install-only",):
        install(*arguments[1:])
    else:
        install()
        run_toolstudio(*arguments)


def venv_is_usable() -> bool:
    """Whether `.venv` has a Python that still starts and is new enough."""
    return venv_can_run(f"import sys; sys.exit(sys.version_info < {MINIMUM_PYTHON})")


def venv_can_run(code: str) -> bool:
    try:
        return subprocess.call([str(PYTHON), "-c", code], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def require_supported_python() -> None:
    if sys.version_info < MINIMUM_PYTHON:
        needed = ".".join(map(str, MINIMUM_PYTHON))
        found = platform.python_version()
        sys.exit(PYTHON_TOO_OLD.format(needed=needed, executable=sys.executable, found=found))


def create_venv() -> None:
    if VENV.exists():
        print("Replacing .venv, because its Python is too old or is missing.", file=sys.stderr)
    run_step("create .venv", sys.executable, "-m", "venv", "--clear", str(VENV))


def install(*extras: str) -> None:
    """Installs the checkout with these extras, unless `.venv` already has them and is current."""
    inputs = hash_install_inputs()
    installed = installed_extras(inputs)
    if installed is not None and installed.issuperset(extras) and TOOLSTUDIO.exists():
        return
    print("Installing into .venv. This can take a minute.", file=sys.stderr)
    # An install that fails halfway must not be mistaken for the one before it.
    INSTALL_RECORD.write_text("")
    # An environment has no pip if another tool made it, or if making it was interrupted.
    if not venv_can_run("import pip"):
        run_step("add pip to .venv", str(PYTHON), "-m", "ensurepip")
    project = f".[{','.join(extras)}]" if extras else "."
    # Preferring wheels matters for the build's own requirements, which constraints do not pin.
    options = ["--quiet", "--prefer-binary", "--constraint", "constraints.txt"]
    run_step("install", str(PYTHON), "-m", "pip", "install", *options, "--editable", project)
    record = {"inputs": inputs, "extras": sorted({*extras, *(installed or ())})}
    INSTALL_RECORD.write_text(json.dumps(record))


def hash_install_inputs() -> str:
    # An editable install points at this folder, so moving the checkout also calls for a new one.
    digest = hashlib.sha256(os.fsencode(ROOT))
    for name in INSTALL_INPUTS:
        digest.update((ROOT / name).read_bytes())
    return digest.hexdigest()


def installed_extras(inputs: str) -> "set[str] | None":
    """The extras that were installed from these inputs, or None if nothing was."""
    try:
        record = json.loads(INSTALL_RECORD.read_text())
    except (OSError, ValueError):
        return None
    return set(record["extras"]) if record["inputs"] == inputs else None


def run_step(purpose: str, *command: str) -> None:
    # Standard output is kept for the studio's own output, which may be piped into a file.
    if subprocess.call(command, cwd=str(ROOT), stdout=sys.stderr) != 0:
        sys.exit(f"Could not {purpose}. The messages above say why.")


def run_toolstudio(*arguments: str) -> None:
    command = [str(TOOLSTUDIO), *arguments]
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl+C reaches both, so this one waits for the studio.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(*sys.argv[1:])
