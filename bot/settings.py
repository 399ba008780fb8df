"""The admin's settings, read from the environment or from `.env`."""

import io
import os
from pathlib import Path
from typing import Annotated, Literal, Self

from dotenv import dotenv_values
from pydantic import BaseModel, Field, SecretStr, ValidationError, field_validator, model_validator

from bot.textfiles import read_text
from rules.refusals import Refusal

ENV_FILE = Path(".env")
MAX_SHARDS = 4096
_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


def database_url(place: str | Path) -> str:
    """The SQLAlchemy URL for an SQLite file's path, or for a URL as hosts hand them out."""
    scheme, is_url, rest = str(place).partition("://")
    if not is_url:
        path = str(Path(place).expanduser().absolute())
        return "sqlite+aiosqlite:///" + path.replace("%", "%25").replace("?", "%3F")
    driver = _DRIVERS.get(scheme.lower().partition("+")[0])
    port = rest.rpartition("@")[2].partition("/")[0].rpartition("]")[2].partition(":")[2]
    if driver is None or (port and not port.isdecimal()):
        raise Refusal(
            "DATABASE_URL or --db is an SQLite file's path, "
            "or a URL like postgresql://user:password@host:5432/name."
        )
    # asyncpg has its own name for libpq's option, and takes the same values.
    return f"{driver}://{rest.replace('sslmode=', 'ssl=')}"


class Settings(BaseModel, frozen=True):
    """Each field is the setting of the same name in capitals; `.env.example` describes them."""

    discord_token: SecretStr | None = None
    data_dir: Path = Path("data")
    database_url: SecretStr | None = None
    shard_count: Annotated[int, Field(ge=1, le=MAX_SHARDS)] | None = None
    shard_ids: tuple[int, ...] | None = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @property
    def database(self) -> str:
        """The store's URL, which may hold a password."""
        given = self.database_url
        return given.get_secret_value() if given else database_url(self.data_dir / "wego.db")

    def require_token(self) -> str:
        if self.discord_token is None:
            raise Refusal(
                "DISCORD_TOKEN is not set. Put the bot's token in .env or the environment, "
                "or try wego demo, which needs none."
            )
        return self.discord_token.get_secret_value()

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, text: str) -> str:
        token = text.strip("\"'“”‘’<>").removeprefix("Bot ").strip()
        if not (token and token.isascii() and token.isprintable()) or " " in token:
            raise ValueError("a token is one word of plain letters, digits and signs")
        return token

    @field_validator("database_url", mode="before")
    @classmethod
    def _with_driver(cls, text: str) -> str:
        return database_url(text)

    @field_validator("data_dir")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        return path.expanduser()

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_capitals(cls, text: str) -> str:
        return text.upper()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed_shards(cls, text: str) -> list[int]:
        shards: set[int] = set()
        for part in text.strip("[]").replace(",", " ").split():
            first, _, last = part.partition("-")
            ends = (first, last or first)
            if not all(end.isdecimal() and int(end) < MAX_SHARDS for end in ends):
                raise ValueError("list the shards like 0,1 or 0-3")
            shards.update(range(int(ends[0]), int(ends[1]) + 1))
        return sorted(shards)

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes")
        if not self.shard_ids or self.shard_ids[-1] >= self.shard_count:
            raise ValueError(f"SHARD_IDS must list shards from 0 to {self.shard_count - 1}")
        return self


def load() -> Settings:
    """The settings in force: the environment wins over `.env`, and an empty value is no value."""
    saved = read_text(ENV_FILE) if ENV_FILE.is_file() else ""
    given = {
        name.lower(): value.strip()
        for source in (dotenv_values(stream=io.StringIO(saved), interpolate=False), os.environ)
        for name, value in source.items()
        if value and value.strip()
    }
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        # The value itself is never repeated: it may be a secret in the wrong place.
        fault = error.errors()[0]
        name = f"The setting {str(fault['loc'][0]).upper()}" if fault["loc"] else "A setting"
        reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise Refusal(
            f"{name} is wrong: {reason}. Correct it in the environment or .env."
        ) from None
