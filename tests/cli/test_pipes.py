import os
import subprocess

import pytest

from tests.studio import COMMAND
from toolstudio.paths import PACKAGE

POOR, GOOD = (PACKAGE / "examples" / f"apartments-{name}.ko.json" for name in ("poor", "good"))


@pytest.mark.parametrize("encoding", ["cp1252", "cp949"])
@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["check", GOOD], b"12.0 / 12"),
        (["diff", POOR, GOOD], b"OpenAI"),
        (["route", GOOD], b"apartments-good"),
        (["--help"], b"check"),
    ],
    ids=["check", "diff", "route", "help"],
)
def test_a_command_prints_into_a_pipe_with_a_legacy_encoding(encoding, arguments, printed):
    env = os.environ | {"PYTHONIOENCODING": encoding, "TOOLSTUDIO_LANG": "ko"}
    done = subprocess.run([COMMAND, *arguments], env=env, capture_output=True)
    assert b"Traceback" not in done.stderr
    assert printed in done.stdout
