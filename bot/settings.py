"""The admin's settings, read from the environment or from `.env`."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from bot import envfile, locations
from bot.locations import database_url as database_url
from rules.refusals import Refusal

MAX_SHARDS = 4096
MAX_WORKERS = 61  # the most that Python allows on Windows


class Settings(BaseModel, frozen=True):
    """Each field is the setting of the same name in capitals; `.env.example` describes them."""

    discord_token: SecretStr | None = None
    data_dir: Path = Path("data")
    database_url: SecretStr | None = None
    shard_count: Annotated[int, Field(ge=1, le=MAX_SHARDS)] | None = None
    shard_ids: tuple[int, ...] | None = None
    forecast_workers: Annotated[int, Field(ge=1, le=MAX_WORKERS)] | None = None
    requests_per_second: Annotated[int, Field(ge=1)] = 50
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
    def _with_driver(cls, text: str, info: ValidationInfo) -> str:
        return locations.read_database(text, info.context or {})

    @field_validator("data_dir", mode="before")
    @classmethod
    def _as_meant(cls, text: str | Path, info: ValidationInfo) -> Path:
        return locations.read_folder(str(text), info.context or {})

    @field_validator("shard_count", "forecast_workers", "requests_per_second", mode="before")
    @classmethod
    def _bare_number(cls, text: object) -> object:
        return locations.unquoted(text) if isinstance(text, str) else text

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_capitals(cls, text: str) -> str:
        level = locations.unquoted(text).upper()
        return "WARNING" if level == "WARN" else level

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed_shards(cls, text: str) -> list[int]:
        shards: set[int] = set()
        for part in locations.unquoted(text).strip("[]").replace(",", " ").split():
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
    variables = envfile.variables([name.upper() for name in Settings.model_fields])
    given = {name.lower(): value for name, value in variables.items()}
    try:
        return Settings.model_validate(given, context=variables)
    except ValidationError as error:
        # The value itself is never repeated: it may be a secret in the wrong place.
        fault = error.errors()[0]
        name = f"The setting {str(fault['loc'][0]).upper()}" if fault["loc"] else "A setting"
        reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise Refusal(
            f"{name} is wrong: {reason}. Correct it in the environment or .env."
        ) from None
