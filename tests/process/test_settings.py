"""Settings as admins write them, the pacing of logins, and what the log leaves out."""

import logging
import re
import sys
from pathlib import Path

import pytest

from bot import settings
from bot.cli.connecting import login_delay
from bot.cli.logs import DiscreetFormatter
from rules.refusals import Refusal

EXAMPLE = Path(__file__).parents[2] / ".env.example"


def test_the_example_names_every_setting_and_changes_none(load):
    named = set(re.findall(r"^#?(\w+)=", EXAMPLE.read_text(), re.MULTILINE))
    assert named >= {name.upper() for name in settings.Settings.model_fields}
    assert load(EXAMPLE.read_text()) == settings.Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "line",
    ["DISCORD_TOKEN=a.b-c", 'export DISCORD_TOKEN = "Bot a.b-c" # mine', "discord_token=“a.b-c” "],
)
def test_a_token_is_found_however_it_was_pasted(load, line, encoding):
    assert load(f"{line}\r\n", encoding).require_token() == "a.b-c"


def test_the_environment_wins_unless_it_is_empty(load, monkeypatch):
    monkeypatch.setenv("LOG_LEVEL", "debug")
    monkeypatch.setenv("SHARD_COUNT", "")
    chosen = load("LOG_LEVEL=ERROR\nSHARD_COUNT=8\nSHARD_IDS=0-2, 7")
    assert (chosen.log_level, chosen.shard_count, chosen.shard_ids) == ("DEBUG", 8, (0, 1, 2, 7))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("SHARD_COUNT=many", "SHARD_COUNT"),
        ("SHARD_IDS=1", "needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "from 0 to 1"),
        ("SHARD_COUNT=2\nSHARD_IDS=0-99999999999", "like 0,1"),
        ("FORECAST_WORKERS=0", "FORECAST_WORKERS"),
        ("REQUESTS_PER_SECOND=0", "REQUESTS_PER_SECOND"),
        ("LOG_LEVEL=loud", "LOG_LEVEL"),
        ("DISCORD_TOKEN=my secret", "DISCORD_TOKEN"),
        ("DATABASE_URL=mysql://me:secret@localhost/x", "DATABASE_URL"),
        ("DATABASE_URL=postgresql://me:secret@localhost:port/x", "DATABASE_URL"),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(load, text, named):
    with pytest.raises(Refusal, match=named) as refusal:
        load(text)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("/srv/wego.db", "sqlite+aiosqlite:////srv/wego.db"),
        ("/srv/why?100%.db", "sqlite+aiosqlite:////srv/why%3F100%25.db"),
        ("sqlite:///wego.db", "sqlite+aiosqlite:///wego.db"),
        ("postgres://a:b@db/c?sslmode=require", "postgresql+asyncpg://a:b@db/c?sslmode=require"),
    ],
)
def test_database_urls_get_their_drivers(given, url):
    assert settings.database_url(given) == url


@pytest.mark.parametrize(("processes", "shards"), [(1, 1), (1, 16), (8, 2)])
def test_a_day_of_crashing_leaves_logins_over(processes, shards):
    remaining, seconds_left = 1000, 86_400
    while (
        seconds_left := seconds_left - 2 - login_delay(1000, remaining, seconds_left, shards)
    ) > 0:
        remaining -= processes * shards
    assert remaining >= 50


def test_ordinary_restarts_do_not_wait():
    assert login_delay(1000, 950, 86_400, shards=1) == 0


@pytest.mark.parametrize(
    ("logger", "message"),
    [
        ("discord.ui.view", "Ignoring exception in dynamic item callback for %r"),
        ("asyncio", "Task exception was never retrieved\nfuture: %r"),
    ],
)
def test_an_error_is_logged_without_what_members_typed(logger, message):
    order = "stab the duke"
    try:
        raise RuntimeError(order) from KeyError(order)
    except RuntimeError:
        record = logging.LogRecord(logger, logging.ERROR, "", 0, message, (order,), sys.exc_info())
    text = DiscreetFormatter([]).format(record)
    assert order not in text
    assert re.search(r"KeyError\nwhich caused:\n.*test_settings\.py.*RuntimeError$", text, re.S)


def test_the_token_is_hidden_wherever_it_appears():
    record = logging.makeLogRecord({"name": "bot", "msg": "sent %s", "args": ("Bot abc.def",)})
    assert DiscreetFormatter(["abc.def"]).format(record).endswith("sent Bot [hidden]")
