"""A slip in `.env` is read as it was meant, or refused by name. None selects another store."""

from pathlib import Path

import pytest

from bot import settings
from rules.refusals import Refusal

SERVER = "postgresql://wego:secret@localhost/wego"
ON_THE_SERVER = "postgresql+asyncpg://wego:secret@localhost/wego"
AT_HOME = "sqlite+aiosqlite:////home/ana/games/wego.db"


@pytest.fixture(autouse=True)
def _home(monkeypatch):
    monkeypatch.setenv("HOME", "/home/ana")
    monkeypatch.setenv("USERPROFILE", "/home/ana")


@pytest.mark.parametrize(
    ("text", "url"),
    [
        (f"DATABASE_URL=“{SERVER}”", ON_THE_SERVER),
        (f"DATABASE_URL=‘{SERVER}’ # ours", ON_THE_SERVER),
        (f"DATABASE_URL=<{SERVER}>", ON_THE_SERVER),
        (f"DATABASE_URL=`{SERVER}`", ON_THE_SERVER),
        (f"DATABASE_URL=\u200b{SERVER}\u00a0", ON_THE_SERVER),
        (f"DATABASE_URL=\nDATABASE_URL={SERVER}", ON_THE_SERVER),
        (f"OURS={SERVER}\nDATABASE_URL=$OURS", ON_THE_SERVER),
        (f"PW=secret\nDATABASE_URL={SERVER.replace('secret', '${PW}')}", ON_THE_SERVER),
        (f"DATABASE_URI=theirs\nDATABASE_URL={SERVER}", ON_THE_SERVER),
        (f'KEY="another\nprogram\'s"\nDATABASE_URL={SERVER}', ON_THE_SERVER),
        (f"My settings\nDATABASE_URL={SERVER}", ON_THE_SERVER),
        ("DATABASE_URL=postgres://a:pa$HOME@db/c", "postgresql+asyncpg://a:pa$HOME@db/c"),
        ("DATABASE_URL=$HOME/games/wego.db", AT_HOME),
        ('DATABASE_URL="${HOME}/games/wego.db"', AT_HOME),
        ("DATABASE_URL=%USERPROFILE%/games/wego.db", AT_HOME),
        ("DATABASE_URL=“~/games/wego.db”", AT_HOME),
        ("DATABASE_URL=sqlite:///~/games/wego.db", AT_HOME),
        ("DATABASE_URL=sqlite:///$HOME/games/wego.db", AT_HOME),
        ("DATA_DIR=$HOME/games", AT_HOME),
        ("DATA_DIR=“/home/ana/games/”", AT_HOME),
        ("DATABASE_URL=/srv/ana@home/a=1.db", "sqlite+aiosqlite:////srv/ana@home/a=1.db"),
    ],
)
def test_what_can_only_mean_one_store_selects_it(load, text, url):
    assert load(text).database == url


@pytest.mark.parametrize("name", ["wego", "my.campaign.db", "postgres/wego.db", "./localhost/a"])
def test_any_plain_path_is_still_a_path(load, name):
    assert load(f"DATABASE_URL={name}").database == settings.database_url(Path(name))


@pytest.mark.parametrize(
    "value",
    [
        "postgresql:/wego:secret@localhost/wego",
        "postgresql//wego:secret@localhost/wego",
        "postgresql;//wego:secret@localhost/wego",
        r"postgresql:\\wego:secret@localhost\wego",
        "postgersql://wego:secret@localhost/wego",
        "wego:secret@localhost/wego",
        "localhost:5432/wego",
        "localhost/wego",
        "127.0.0.1/wego",
        "db.example.com",
        "postgres",
        "None",
        "host=localhost dbname=wego password=secret",
        "Host=localhost;Database=wego;Password=secret",
        f"jdbc:{SERVER}",
        f"psql '{SERVER}'",
        f"DATABASE_URL={SERVER}",
        "=wego.db",
        "postgresql://wego:secret@localhost:54322222/wego",
        "postgresql://wego:secret@${NO_SUCH_HOST}/wego",
        "${{Postgres.DATABASE_URL}}",
        "$NO_SUCH_FOLDER/wego.db",
        "$(pwd)/wego.db",
        "~nobody-at-all/wego.db",
        "sqlite:wego.db",
        "sqlite://data/wego.db",
        "file:./wego.db",
        ":memory:",
        r"C:\wego\wego.db",
        r'"data\new\wego.db"',
        "/srv/wego.db;",
        "“/srv/wego.db",
        '/srv/wego.db"',
        '"/srv/wego.db',
        '"/srv/wego.db”',
        f"'{SERVER}",
        f'"{SERVER}\nLOG_LEVEL="INFO"',
        f'"{SERVER}\nOTHER=a"',
        f"\n{SERVER}",
        f"\n{SERVER}?sslmode=require",
    ],
)
def test_a_mistyped_database_is_refused_and_not_repeated(load, value):
    with pytest.raises(Refusal, match=r"DATABASE_URL|Line 1 of \.env") as refusal:
        load(f"DATABASE_URL={value}\n")
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"# Ours\n\nDATABASE_URL: {SERVER}", "Line 3 of .env cannot be read"),
        (f"DATABASE_URL {SERVER}", "Write it as DATABASE_URL=value"),
        (f"DATABASE URL={SERVER}", "Write it as DATABASE_URL=value"),
        (f"DATABASE-URL={SERVER}", "Write it as DATABASE_URL=value"),
        (f"set DATABASE_URL={SERVER}", "Write it as DATABASE_URL=value"),
        (f'$env:DATABASE_URL="{SERVER}"', "Write it as DATABASE_URL=value"),
        (f"- DATABASE_URL={SERVER}", "Write it as DATABASE_URL=value"),
        (f'OTHER="a\nDATABASE_URL={SERVER}\nMORE="b"', "Line 1 of .env opens a quote"),
        (f"DATABASE_URL={SERVER}\nDATABASE_URL=", "Line 2 of .env empties DATABASE_URL"),
        (f"DATABSE_URL={SERVER}", "Rename it to DATABASE_URL"),
        (f"DATABASE_URI={SERVER}", "Rename it to DATABASE_URL"),
        (f"DB_URL={SERVER}", "Rename it to DATABASE_URL"),
        (f"WEGO_DATABASE_URL={SERVER}", "Rename it to DATABASE_URL"),
        ("DATADIR=/srv", "Rename it to DATA_DIR"),
        ('DATA_DIR="/srv', "Write it as DATA_DIR=value"),
        ("DATA_DIR=$NO_SUCH_FOLDER", "DATA_DIR is wrong: it names a variable that is not set"),
        (f"DATA_DIR={SERVER}", "DATA_DIR is wrong: give a folder's path"),
        ('DISCORD_TOKEN="secret', "Write it as DISCORD_TOKEN=value"),
    ],
)
def test_a_line_that_would_be_lost_is_refused_and_not_repeated(load, text, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        load(text)
    assert "secret" not in str(refusal.value)


def test_three_slashes_before_a_store_that_is_there_from_the_root_are_refused(load, tmp_path):
    (tmp_path / "wego.db").touch()
    with pytest.raises(Refusal, match="four slashes"):
        load(f"DATABASE_URL=sqlite://{tmp_path}/wego.db")


def test_what_docker_passes_on_untouched_is_read_the_same_way(load, monkeypatch):
    for name, value in {"DATABASE_URL": SERVER, "SHARD_COUNT": 2, "LOG_LEVEL": "warn"}.items():
        monkeypatch.setenv(name, f'"{value}"')
    chosen = load("")
    assert (chosen.database, chosen.shard_count, chosen.log_level) == (ON_THE_SERVER, 2, "WARNING")
    monkeypatch.delenv("DATABASE_URL")
    monkeypatch.setenv("DATABSE_URL", SERVER)
    with pytest.raises(Refusal, match="DATABSE_URL in the environment"):
        load("")


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ("DATABASE_URL=$HOME/wego.db", "$HOME/wego.db"),
        ("DATABASE_URL=postgres:/db", "postgres:/db"),
        ("DATA_DIR=“data”", "“data”/wego.db"),
    ],
)
def test_games_that_release_1_0_kept_in_a_mistyped_place_are_still_found(load, text, file, caplog):
    Path(file).parent.mkdir()
    Path(file).touch()
    assert load(text).database == settings.database_url(Path(file))
    assert "looks mistyped" in caplog.text


def test_a_slip_that_loses_no_store_is_only_warned_of(load, caplog):
    assert load("LOGLEVEL=DEBUG\nMy settings").log_level == "INFO"
    Path(".env").rename(".env.txt")
    settings.load()
    assert caplog.messages == [
        "Line 2 of .env is not NAME=value, and was passed over.",
        "LOGLEVEL in .env is not a setting. Rename it to LOG_LEVEL if that was meant.",
        ".env.txt is not read. If it holds the settings, rename it to .env.",
    ]
