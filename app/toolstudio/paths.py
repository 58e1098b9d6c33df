"""Where the studio's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel holds these folders inside the package. A checkout has them at its top level.
ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent.parent
