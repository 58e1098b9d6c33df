"""scripts/run.py, tried with real environments on a tiny project that installs offline."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from scripts import run

PYPROJECT = """
[build-system]
requires = []
build-backend = "hatch_build"
backend-path = ["."]
"""

# Its `toolstudio` prints its arguments and exits with status 3.
BUILD_BACKEND = r"""
from pathlib import Path
from zipfile import ZipFile

INFO = "tiny-1.dist-info"
FILES = {
    "tiny.py": "import sys\ndef main():\n    print(sys.argv[1:])\n    return 3\n",
    f"{INFO}/METADATA": "Metadata-Version: 2.1\nName: tiny\nVersion: 1\nProvides-Extra: dev\n",
    f"{INFO}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    f"{INFO}/entry_points.txt": "[console_scripts]\ntoolstudio = tiny:main\n",
}

def build_editable(folder, config_settings=None, metadata_directory=None):
    if Path("broken").exists():
        raise SystemExit("The build is broken.")
    with ZipFile(Path(folder, "tiny-1-py3-none-any.whl"), "w") as wheel:
        for name, text in FILES.items():
            wheel.writestr(name, text)
        wheel.writestr(f"{INFO}/RECORD", "".join(f"{name},,\n" for name in FILES))
    return "tiny-1-py3-none-any.whl"
"""

PRETEND_TO_BE_OLD = "import sys; sys.version_info = (3, 9, 18)"


def make_checkout(folder):
    (folder / "scripts").mkdir()
    shutil.copy(run.__file__, folder / "scripts")
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "hatch_build.py").write_text(BUILD_BACKEND)
    (folder / "constraints.txt").touch()
    (folder / "package-lock.json").touch()
    return folder


def start(checkout, *arguments, old_python=False):
    script = str(checkout / "scripts" / "run.py")
    as_old = f"import runpy; {PRETEND_TO_BE_OLD}; runpy.run_path({script!r}, run_name='__main__')"
    return subprocess.run(
        [sys.executable, *(["-c", as_old] if old_python else [script]), *arguments],
        cwd=checkout.parent,
        env=os.environ | {"PIP_NO_INDEX": "1"},
        capture_output=True,
        text=True,
    )


def installs(checkout, *arguments):
    result = start(checkout, "--install-only", *arguments)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
    return "Installing" in result.stderr


@pytest.fixture(scope="module")
def shared_checkout(tmp_path_factory):
    return make_checkout(tmp_path_factory.mktemp("a checkout"))


@pytest.fixture
def checkout(shared_checkout):
    """An installed checkout. Tests share it because making an environment takes seconds."""
    installs(shared_checkout)
    return shared_checkout


def test_arguments_output_and_exit_status_are_the_studios_own(checkout):
    result = start(checkout, "check", "my tools.json", "--help")
    assert result.stdout == "['check', 'my tools.json', '--help']\n"
    assert (result.returncode, result.stderr) == (3, "")


def test_it_installs_again_only_for_a_new_extra_or_changed_pins(checkout):
    assert installs(checkout, "dev")
    assert not installs(checkout, "dev")
    assert not installs(checkout)
    (checkout / "constraints.txt").write_text("tiny==1\n")
    assert installs(checkout)


def test_an_environment_with_no_record_is_updated_and_a_failed_install_is_tried_again(checkout):
    (checkout / ".venv" / "installed.json").unlink()
    (checkout / "broken").touch()
    result = start(checkout)
    (checkout / "broken").unlink()
    assert (result.returncode, result.stdout) == (1, "")
    assert "The build is broken." in result.stderr
    assert installs(checkout)


def test_an_old_python_may_start_an_environment_that_a_newer_one_made(checkout):
    assert start(checkout, "check", old_python=True).stdout == "['check']\n"


def test_an_old_python_says_how_to_choose_another_and_creates_nothing(tmp_path):
    result = start(make_checkout(tmp_path), old_python=True)
    assert result.returncode == 1
    assert "needs Python 3.11 or later" in result.stderr
    assert "make run PYTHON=" in result.stderr
    assert not (tmp_path / ".venv").exists()


def test_an_environment_made_by_an_old_python_is_replaced(tmp_path):
    venv = make_checkout(tmp_path) / ".venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    disguise = next(venv.rglob("site-packages")) / "old.pth"
    disguise.write_text(PRETEND_TO_BE_OLD)
    assert start(tmp_path, "check").stdout == "['check']\n"
    assert not disguise.exists()


def test_the_script_parses_as_python_3_6():
    ast.parse(Path(run.__file__).read_text(), feature_version=(3, 6))


def test_the_script_asks_for_the_same_python_as_the_package():
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text())["project"]
    assert project["requires-python"] == ">={}.{}".format(*run.MINIMUM_PYTHON)
