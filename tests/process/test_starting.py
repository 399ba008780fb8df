"""`wego run`, `doctor` and `health` as an admin meets them."""

import math
import re
import socket

import pytest

from bot.client import PERMISSIONS
from bot.settings import database_url
from bot.store.tenancy import occupied
from rules.refusals import Refusal
from tests.support.loopback.rest import TOKEN
from tests.support.loopback.stand_in import StandIn, until


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "an.expired.token"}, "Discord rejected DISCORD_TOKEN"),
        ({"SHARD_COUNT": "two"}, "SHARD_COUNT"),
        ({"DATA_DIR": "a-file/data"}, "a-file/data"),
        ({"DATABASE_URL": "a-file"}, "is not a database"),
    ],
)
async def test_a_start_that_fails_says_why_in_one_line(stand_in, tmp_path, settings, cause):
    (tmp_path / "a-file").write_text("Not a folder, and no database either.\n" * 9)
    wego = await stand_in.wego("run", **settings)
    assert await wego.exit_status() == 1
    (line,) = wego.output.splitlines()
    assert cause in line
    assert stand_in.gateway.identifies == 0


@pytest.mark.parametrize(
    ("request_line", "status", "cause"),
    [
        ("GET /users/@me$", 503, "trouble of its own"),
        ("GET /users/@me$", 403, "turning away this machine's address"),
        ("PUT /applications/", 503, "trouble of its own"),
    ],
)
async def test_a_start_that_discord_refuses_ends_in_one_line(stand_in, request_line, status, cause):
    stand_in.fail(request_line, status, times=math.inf)
    wego = await stand_in.wego("run", LOG_LEVEL="ERROR")
    assert await wego.exit_status() == 1
    (line,) = wego.output.splitlines()
    assert cause in line


async def test_without_a_count_of_logins_the_bot_starts_and_doctor_says_why(stand_in):
    stand_in.fail("GET /gateway/bot", 503, times=math.inf)
    bot = await stand_in.start_bot()
    assert "Connecting all the same" in bot.output
    doctor = await stand_in.wego("doctor")
    assert await doctor.exit_status() == 1
    assert doctor.output.splitlines()[-1].startswith(
        "FAIL Discord: Discord answered with status 503"
    )


async def test_a_rate_limit_on_sending_the_commands_does_not_hold_up_the_start(stand_in):
    stand_in.fail("PUT /applications/", 429, retry_after=3600)
    bot = await stand_in.start_bot()
    assert await bot.stop() == 0
    assert "Traceback" not in bot.output


async def test_a_gateway_that_is_down_is_tried_again_with_no_traceback(stand_in):
    stand_in.gateway.refusals = 1
    bot = await stand_in.start_bot()
    assert "Retrying... (WSServerHandshakeError)" in bot.output
    assert 'File "' not in bot.output


async def test_a_start_from_nothing_imports_no_tool_that_it_has_no_use_for(tmp_path):
    async with StandIn(tmp_path) as stand_in:
        bot = await stand_in.start_bot(PYTHONPROFILEIMPORTTIME=1)
        assert "Goblin" in await stand_in.do(1 << 50, stand_in.places[0], "lookup", name="goblin")
    imported = set(re.findall(r"^import time:.*\| +(\S+)$", bot.output, re.MULTILINE))
    assert {"numba", "sqlalchemy"} <= imported
    compiler = "numba.np.arraymath"
    assert not imported & {"alembic", compiler, "prompt_toolkit", "rich", "simcord"}


async def test_a_start_says_which_store_it_has_and_whether_that_is_new(stand_in, bot):
    file = stand_in.folder / "data" / "wego.db"
    assert f"There was no store at {file}" in bot.output
    await bot.kill()
    assert f"The store is {file}." in (await stand_in.start_bot()).output


@pytest.mark.parametrize("command", [("run",), ("play", "--db", "link.db")])
async def test_a_second_bot_on_the_same_file_is_turned_away(stand_in, bot, command):
    (stand_in.folder / "link.db").symlink_to("data/wego.db")
    second = await stand_in.wego(*command)
    assert await second.exit_status() == 1
    (line,) = second.output.splitlines()
    assert line.startswith("Another bot is already running on")
    assert stand_in.gateway.identifies == 1


def test_a_local_table_keeps_a_live_bot_out_and_warns_another_table(tmp_path, caplog):
    url = database_url(tmp_path / "wego.db")
    with occupied(url, live=False):
        with occupied(url, live=False):
            assert "Another bot is already using" in caplog.text
        with pytest.raises(Refusal, match="A local table"), occupied(url, live=True):
            pass
    assert not list(tmp_path.iterdir())


async def test_with_no_network_the_store_is_still_made_and_the_cause_is_one_line(stand_in):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        stand_in.port = deaf.getsockname()[1]
        wego = await stand_in.wego("run")
        assert await wego.exit_status() == 1
    (line,) = wego.output.splitlines()
    assert "Cannot reach Discord" in line
    assert (stand_in.folder / "data" / "wego.db").exists()


async def test_commands_are_sent_to_discord_only_when_they_have_changed(stand_in):
    async def syncs_after_a_start():
        assert await (await stand_in.start_bot()).stop() == 0
        return stand_in.rest.syncs

    assert [await syncs_after_a_start(), await syncs_after_a_start()] == [1, 1]
    roll = next(command for command in stand_in.rest.commands if command["name"] == "roll")
    roll["options"][0]["description"] = "As an older release had it"
    assert await syncs_after_a_start() == 2


async def test_a_start_waits_when_the_days_logins_are_running_out(stand_in):
    stand_in.rest.logins["remaining"] = 500
    bot = await stand_in.wego("run")
    await bot.says("this start waits 216 seconds")
    assert await bot.stop() == 0
    assert stand_in.gateway.identifies == 0


async def test_health_follows_the_bot_and_the_invite_link_is_printed(stand_in, bot):
    assert f"permissions={PERMISSIONS.value}" in bot.output
    await until((stand_in.folder / "data" / "pulse-0").exists)
    assert await (await stand_in.wego("health")).exit_status() == 0
    await bot.stop()
    assert await (await stand_in.wego("health")).exit_status() == 1


async def test_doctor_names_a_missing_permission_and_spends_no_login(stand_in):
    stand_in.rest.permissions = PERMISSIONS.value
    assert await (await stand_in.wego("doctor")).exit_status() == 0
    stand_in.rest.permissions &= ~(1 << 15)
    doctor = await stand_in.wego("doctor")
    assert await doctor.exit_status() == 1
    failures = [line for line in doctor.output.splitlines() if line.startswith("FAIL")]
    assert failures == ["FAIL Discord: in Server the bot's role needs: attach files."]
    assert TOKEN not in doctor.output
    assert stand_in.gateway.identifies == 0
    assert not (stand_in.folder / "data").exists()
