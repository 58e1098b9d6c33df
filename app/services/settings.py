from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    """Each is read from an environment variable, such as `TOOLSTUDIO_DB`."""

    model_config = SettingsConfigDict(env_prefix="TOOLSTUDIO_", env_ignore_empty=True)

    db: Path = user_data_path("toolstudio", appauthor=False) / "studio.db"
    host: str = "127.0.0.1"
    port: int = Field(8750, ge=1, le=65535)
    # Comma-separated names that the studio may be reached by, beside loopback and `host`.
    allowed_hosts: str = ""
