"""Every command of `wego`, given something that is no store, ends with one line that says so."""

import asyncio
import os
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.__main__ import main
from bot.cli import commands, serving
from bot.settings import database_url
from bot.store import admin

COMMANDS = {
    "run": [],
    "play": ["empty.wego", "--db", "{}"],
    "export": [],
    "backup": ["copy.db"],
    "doctor": [],
    "move": ["target.db"],
}
LONG_NAME = "x" * 300


@pytest.fixture
def wego(load, monkeypatch, capsys):
    """Runs the command line in this process, and gives its exit status and last words."""
    monkeypatch.setattr(serving, "start_logging", lambda *_: None)
    monkeypatch.setattr(commands.signal, "signal", lambda *_: None)
    Path("empty.wego").touch()

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["wego", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        code, printed = ended.value.code, capsys.readouterr().out
        return (1, code) if isinstance(code, str) else (code, printed)

    return run


@pytest.fixture
def wrong_stores(load):
    Path("notes.txt").write_text("Not a database at all.\n" * 9)
    Path("folder").mkdir()
    with closing(sqlite3.connect("theirs.db")) as theirs:
        theirs.execute("CREATE TABLE campaigns (name)")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield {"deaf": f"postgresql://wego:secret@127.0.0.1:{deaf.getsockname()[1]}/wego"}


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("store", "causes"),
    [
        ("notes.txt", ["is not a database"]),
        ("folder", ["is a folder"]),
        ("notes.txt/wego.db", ["its folder is a file", "set DATA_DIR", "There is no database"]),
        ("theirs.db", ["another program"]),
        (LONG_NAME, ["file name too long"]),
        ("sqlite:///a.db?timeout=soon", ["Give the file's path"]),
        ("{deaf}", ["cannot be reached"]),
        ("{deaf}?connect_timeout=3&channel_binding=prefer&sslmode=require", ["cannot be reached"]),
        ("{deaf}?sslmod=require", ["cannot use “sslmod”"]),
        ("postgresql://wego:se@cret@127.0.0.1/wego", ["write it as %40"]),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_wrong_store_is_named_as_such(wego, wrong_stores, monkeypatch, command, store, causes):
    if store.startswith(("{", "postgresql")):
        pytest.importorskip("asyncpg")
    store = store.format(**wrong_stores)
    monkeypatch.setenv("DATABASE_URL", store)
    if command == "run":
        monkeypatch.setenv("DISCORD_TOKEN", "never.sent.anywhere")
        monkeypatch.setattr("discord.http.HTTPClient.static_login", None)
    status, said = wego(command, *(part.format(store) for part in COMMANDS[command]))
    assert status == 1
    assert any(cause in said for cause in causes), said
    assert "cret" not in said


@pytest.fixture
def backup(wego):
    Path("game.wego").write_text("gm: /fight start name:Rats\n")
    assert wego("play", "game.wego", "--db", "game.db")[0] == 0
    assert wego("backup", "copy.db", "--db", "game.db")[0] == 0
    return Path("copy.db")


def test_a_backup_that_this_user_may_not_read_is_restored_from_standard_input(
    wego, backup, monkeypatch
):
    access = os.access  # Root, who may be testing, reads anything.
    monkeypatch.setattr(
        os, "access", lambda path, how: str(path) != "copy.db" and access(path, how)
    )
    status, said = wego("restore", "copy.db")
    assert (status, said.endswith("wego restore - < FILE")) == (1, True)
    with backup.open() as piped:
        monkeypatch.setattr("sys.stdin", piped)
        assert wego("restore", "-") == (0, "Restored the backup.\n")
    restored = asyncio.run(admin.export(database_url("data/wego.db")))
    assert [fight["name"] for fight in restored["encounters"]] == ["Rats"]


def test_restoring_from_an_empty_pipe_says_so(wego, monkeypatch):
    with Path("empty.wego").open() as piped:
        monkeypatch.setattr("sys.stdin", piped)
        assert wego("restore", "-")[1].startswith("Standard input is empty")


def test_doctor_goes_on_past_a_data_folder_that_it_cannot_look_at(wego, monkeypatch):
    monkeypatch.setenv("DATA_DIR", LONG_NAME)
    status, said = wego("doctor")
    assert (status, "FAIL data folder" in said, "ok   kernels" in said) == (1, True, True)
