"""`wego play` and `wego demo`, from outside."""

import asyncio
import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from bot.console.session import sit
from bot.services.fights import Fights
from tests.support import forking
from tests.support.loopback.stand_in import PATIENCE, environment

WEGO = (sys.executable, "-m", "bot")
FIRST_FIGHT = """\
gm: /fight start name:"Bridge ambush"
ana: /character create name:Ana class:fighter level:3
ana: /join
gm: /fight add monster:goblin count:2
ana (dm): /declare action:longsword target:"Goblin 1"
gm: /declare who:goblins action:scimitar target:Ana
"""


def wego(folder, *arguments, stdin=b"", **settings):
    how = {"cwd": folder, "env": environment(TMPDIR=folder, **settings), "timeout": PATIENCE}
    return subprocess.run([*WEGO, *arguments], input=stdin, capture_output=True, **how)


def records(finished):
    assert (finished.returncode, finished.stderr) == (0, b"")
    return [json.loads(line) for line in finished.stdout.splitlines()]


def test_a_game_goes_on_in_a_second_process_and_reaches_a_member_who_is_not_in_it(tmp_path):
    (tmp_path / "first.wego").write_text(FIRST_FIGHT, encoding="utf-16", newline="\r\n")
    records(wego(tmp_path, "play", "first.wego", "--db", "game.db", "--json"))
    rest = b"dice d20 2\ngm: /resolve\n\nexport"
    *messages, last = records(wego(tmp_path, "play", "-", "--db", "game.db", "--json", stdin=rest))
    assert {(each["line"], each["to"]) for each in messages} == {(2, "gm"), (2, "all"), (2, "ana")}
    assert (last["line"], last["export"]["encounters"][0]["round"]) == (4, 2)
    assert json.loads(forking.wego("export", "--db", tmp_path / "game.db").stdout) == last["export"]


async def test_each_answer_is_flushed_before_the_next_line_is_read(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    child = await asyncio.create_subprocess_exec(
        *WEGO, "play", "-", "--json", cwd=tmp_path, **pipes
    )
    child.stdin.write(b"dice d6 4\nana: /roll dice:3d6\n")
    assert "12" in json.loads(await asyncio.wait_for(child.stdout.readline(), PATIENCE))["text"]
    printed, complaint = await child.communicate(b"ana: /rol\nana: /roll dice:1d6\n")
    assert (child.returncode, printed) == (2, b"")
    assert complaint.decode().startswith("Line 3: There is no command “/rol”. Try /roll")


def test_a_reader_that_stops_reading_ends_the_table_quietly(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env = environment(TMPDIR=tmp_path)
    with subprocess.Popen([*WEGO, "play", "-", "--json"], env=env, **pipes) as child:
        child.stdout.close()
        assert child.communicate(b"ana: /roll dice:1d6\n", PATIENCE)[1] == b""


async def test_a_seed_repeats_the_rolls(tmp_path, capsys):
    script = tmp_path / "rolls.wego"
    script.write_text("ana: /roll dice:10d100")
    printed = []
    for seed in (1, 1, 2):
        assert await sit(script, None, seed, as_json=True) == 0
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1] != printed[2]


async def test_an_unexpected_error_gives_status_1_and_play_goes_on(tmp_path, monkeypatch, capsys):
    monkeypatch.delattr(Fights, "start")
    script = tmp_path / "broken.wego"
    script.write_text("gm: /fight start\nana: /roll dice:1d6")
    assert await sit(script, None, None, as_json=True) == 1
    assert [json.loads(line)["line"] for line in capsys.readouterr().out.splitlines()] == [1, 2]


def test_the_demo_plays_through_flanking_cover_a_death_save_and_xp(tmp_path):
    messages = records(wego(tmp_path, "demo", "--json"))
    public = [each for each in messages if each["to"] == "all"]
    shown = ("+ 2 flanking", "half cover", "Bram, death save", "Ana earns 150 XP")
    story = "\n".join(each["text"] for each in public)
    assert not [part for part in shown if part not in story]
    assert "⚠️" not in "".join(each["text"] for each in messages)
    pictures = [Path(path) for each in public for path in each["files"]]
    assert pictures[-1].read_bytes().startswith(b"\x89PNG")


def test_the_demo_is_readable_on_a_terminal_with_no_emoji(tmp_path):
    demo = wego(tmp_path, "demo", PYTHONIOENCODING="ascii")
    assert (demo.returncode, demo.stderr) == (0, b"")
    assert b"gm: /fight end" in demo.stdout
    assert b"**" not in demo.stdout


def test_the_version(tmp_path):
    assert wego(tmp_path, "--version").stdout.decode() == f"wego {version('wego-bot')}\n"
