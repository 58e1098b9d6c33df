"""Lets commands print links to the address that the studio was last started on."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from toolstudio.whole_files import write_files

if TYPE_CHECKING:
    from toolstudio.services.config import ServerConfig


def record_address(config: "ServerConfig") -> None:
    # A full disk must not keep the studio from starting, since people can still read and export.
    with suppress(OSError):
        (path := _address_file(config)).parent.mkdir(parents=True, exist_ok=True)
        write_files({path: config.address.encode()})


def studio_address(config: "ServerConfig") -> str:
    """Returns `TOOLSTUDIO_URL` if it is set, or else the address of the last start."""
    path = _address_file(config)
    return config.address if config.url or not path.exists() else path.read_bytes().decode()


def _address_file(config: "ServerConfig") -> Path:
    from toolstudio.design.naming import slug
    from toolstudio.services.config import DATA_FOLDER

    beside = (
        config.db
        if isinstance(config.db, Path)
        else DATA_FOLDER / slug(str(config.db.database), "studio")
    )
    return beside.with_name(f"{beside.name}-address")
