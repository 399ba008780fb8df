"""The running bot's log, which holds no token, no password and nothing that a member typed."""

import logging
import sqlite3
import traceback
from collections.abc import Iterator
from typing import Any

import discord

from bot.settings import Settings
from bot.store.database import parse_url

_SHORTEST_SECRET = 6  # Hiding a password such as "wego" wherever it appears would give it away.


class DiscreetFormatter(logging.Formatter):
    """Says where an error happened and of what kind, but not its text, which may quote an order."""

    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if len(secret) >= _SHORTEST_SECRET]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(_without_values(record))
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return text

    def formatException(self, exc_info: Any) -> str:  # noqa: N802
        return "\nwhich caused:\n".join(reversed([*map(_where, _chain(exc_info[1]))]))


def start_logging(settings: Settings, token: str) -> None:
    handler = logging.StreamHandler()
    password = parse_url(settings.database).password or ""
    handler.setFormatter(DiscreetFormatter([token, password]))
    # Below WARNING the libraries log whole payloads and rows, so LOG_LEVEL is for the bot alone.
    level = logging.getLevelNamesMapping()[settings.log_level]
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler])
    logging.getLogger("bot").setLevel(level)


def _without_values(record: logging.LogRecord) -> logging.LogRecord:
    plain = logging.makeLogRecord({**vars(record), "exc_text": None})
    if record.name == "asyncio":
        plain.msg, plain.args = record.getMessage().partition("\n")[0].partition("(")[0], None
    elif record.name == "discord.shard" and record.exc_info:
        # The gateway is out of reach, and discord.py will try again. That is no fault of the bot's.
        plain.msg = f"{record.getMessage()} ({type(record.exc_info[1]).__name__})"
        plain.args = plain.exc_info = None
    elif record.name.startswith("discord.ui") and isinstance(record.args, tuple):
        plain.msg, plain.args = str(record.msg).replace("%r", "…").replace("%s", "…"), None
    return plain


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        if isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        else:
            error = error.__cause__ or error.__context__


def _where(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{frames}{type(error).__qualname__}{_safe_detail(error)}"


def _safe_detail(error: BaseException) -> str:
    match error:
        case discord.HTTPException():
            return f": status {error.status}, code {error.code}"
        case OSError(strerror=str(reason)) | sqlite3.Error(sqlite_errorname=reason):
            return f": {reason}"
    return ""
