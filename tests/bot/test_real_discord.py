"""What the real Discord does or forbids, and the simulator by itself does not."""

import asyncio
import json
import threading
from zipfile import ZipFile

import discord
import pytest

from bot.client import PERMISSIONS, Wego
from bot.host import Host
from bot.render.map import recent
from bot.services import advances
from bot.store import codec
from bot.ui import messages, rolls
from tests.support.services import ANA, BO

AMBUSH = """
    gm: /fight start name:"Bridge ambush" preset:bridge
    ana: /character create name:Ana class:fighter level:3 hp:300
    ana: /join
    gm: /fight add monster:goblin count:2
"""
ROUND = """
    ana: /declare action:dodge
    gm: /declare who:goblins action:shortbow target:Ana
    gm: /resolve
"""
REPORT = "Goblin 1 → Ana"
LONGEST_NONCE = 25


def fail(table, method, path, status, code, times=None):
    where = f"/channels/{table.server.channel.id}/{path}"
    table.server.env.inject_error(method, where, status=status, code=code, times=times)


@pytest.fixture
def posts(table, monkeypatch):
    """The body of every message that the bot tries to post."""
    bodies, send = [], table.client.http.send_message

    def watched(channel, *, params):
        bodies.append(params.payload or json.loads(params.multipart[0]["value"]))
        return send(channel, params=params)

    monkeypatch.setattr(table.client.http, "send_message", watched)
    return bodies


async def test_embeds_that_are_dropped_in_silence_come_as_words(table, monkeypatch):
    def without_embeds(send):
        return lambda self, **parts: send(self, **{**parts, "embeds": []})

    for owner, name in ((discord.PartialMessageable, "send"), (discord.PartialMessage, "edit")):
        monkeypatch.setattr(owner, name, without_embeds(getattr(owner, name)))
    await table.play(AMBUSH + ROUND)
    shown = table.server.channel.history()
    (board,) = [message for message in shown if "Bridge ambush" in message.content]
    (report,) = [message for message in shown if REPORT in message.content]
    assert "Round 2" in board.content
    assert board.components
    assert board.attachments
    assert report.attachments


async def test_a_message_left_empty_without_its_embed_comes_as_words(table):
    fail(table, "POST", "messages", 400, 50006, times=1)
    assert "Bridge ambush" in (await table.play("gm: /fight start name:'Bridge ambush'")).public


async def test_the_gm_is_told_at_the_start_what_the_channel_forbids(table):
    guild = table.server.guild
    denied = discord.PermissionOverwrite(embed_links=False, attach_files=False)
    assert "I lack" not in await table.play("gm: /fight start\nthread cellar\ngm: /fight start")
    table.server.channel = guild.create_text_channel("bare", overwrites={guild.me: denied})
    assert "I lack Embed Links and Attach Files" in (await table.play("gm: /fight start")).to("gm")


@pytest.mark.parametrize("line", ["ana: /fight log", "ana: /privacy action:export"])
async def test_a_record_too_large_to_upload_is_zipped(table, monkeypatch, line):
    await table.play(AMBUSH + "gm: /fight add monster:bat count:150\ngm: /save what:dex who:bats")
    (plain,) = (await table.play(line)).files
    monkeypatch.setattr(messages, "UPLOAD_LIMIT", plain.stat().st_size - 1)
    (zipped,) = (await table.play(line)).files
    with ZipFile(zipped) as archive:
        assert [archive.read(name) for name in archive.namelist()] == [plain.read_bytes()]


async def test_a_download_that_breaks_off_is_refused(table, tmp_path, monkeypatch):
    async def broken(attachment):
        raise ConnectionResetError

    (tmp_path / "map.txt").write_text("...")
    monkeypatch.setattr(discord.Attachment, "read", broken)
    assert "Attach it again" in await table.refused("gm: /fight start map:map.txt")


async def test_every_nonce_is_enforced_distinct_and_short_enough(table, posts):
    await table.play(AMBUSH + "close-dms ana" + ROUND)
    fail(table, "POST", "messages", 403, 50001)
    assert "cannot post" in (await table.play(ROUND)).dms("gm")
    nonces = [body["nonce"] for body in posts]
    assert len(set(nonces)) == len(nonces) > 5
    assert max(map(len, nonces)) <= LONGEST_NONCE
    assert all(body["enforce_nonce"] for body in posts)


async def test_a_locked_thread_is_not_tried_again_and_play_goes_on_once_it_is_open(table, posts):
    await table.play("thread cellar" + AMBUSH)
    fail(table, "POST", "messages", 403, 160005)
    fail(table, "PATCH", "messages/*", 400, 50083)
    assert "unlocked" in (await table.play(ROUND)).dms("gm")
    tried = len(posts)
    await table.play("wait 1d")
    assert len(posts) == tried
    table.server.backend.faults.clear()
    assert REPORT in (await table.play(ROUND)).public


def test_the_invite_asks_to_pin_and_to_post_in_threads_but_not_to_manage_messages():
    assert PERMISSIONS.value == 117_760 | 1 << 38 | 1 << 51


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 30003)])
async def test_a_board_that_cannot_be_pinned_is_still_the_only_board(table, status, code):
    fail(table, "PUT", "*", status, code)
    await table.play(AMBUSH + ROUND)
    titles = [embed.title for m in table.server.channel.history() for embed in m.embeds]
    assert list(filter(None, titles)) == ["Bridge ambush · Round 2"]
    assert not table.server.channel.pinned_messages()


async def test_nothing_slow_runs_where_it_would_delay_an_acknowledgement(table, monkeypatch):
    threads = {}

    def watch(module, name):
        work = getattr(module, name)

        def watched(*arguments, **options):
            threads.setdefault(name, set()).add(threading.current_thread())
            return work(*arguments, **options)

        monkeypatch.setattr(module, name, watched)

    slow = {"apply": advances, "pack_fight": codec, "draw_map": recent, "odds": rolls}
    for name, module in slow.items():
        watch(module, name)
    monkeypatch.setattr(advances, "_FEW_CREATURES", 0)  # a small fight is packed on the spot
    recent.recent_map.cache_clear()
    await table.play(
        f"{AMBUSH}{ROUND}ana: /declare\nana: /map show\ngm: /undo\nana: /odds dice:2d6"
    )
    assert threads.keys() == slow.keys()
    assert not [name for name, used in threads.items() if threading.current_thread() in used]


async def test_one_members_slow_jobs_leave_threads_for_everyone_else(new_table):
    async with new_table() as table:
        limits = table.client.services.limits
    finish = threading.Event()
    burst = asyncio.gather(*(limits.in_turn(ANA, finish.wait) for _ in range(40)))
    try:
        await asyncio.sleep(0)
        assert await asyncio.wait_for(limits.in_turn(BO, lambda: "done"), 10) == "done"
    finally:
        finish.set()
        await burst


async def test_a_message_to_a_new_channel_does_not_walk_every_other_channels_limits(monkeypatch):
    walked = []
    monkeypatch.setattr(discord.http.Ratelimit, "is_inactive", lambda limit: walked.append(limit))
    http = Wego(Host("unused")).http
    for channel in range(1000):
        http.get_ratelimit(str(channel))
    assert len(walked) < 1000


async def test_in_a_private_thread_the_gm_is_told_to_mention_the_bot_and_the_board_follows(table):
    server, backend = table.server, table.server.backend
    await table.play("thread cellar")
    thread = backend.channels[server.channel.id]
    thread.type = discord.ChannelType.private_thread.value
    backend.add_thread_member(thread.id, server.member("gm").id)
    denied = discord.Permissions(administrator=True, manage_threads=True).value
    for role in backend.guilds[server.guild.id].roles.values():
        role.permissions &= ~denied
    backend.announce_thread_create(thread)
    fail(table, "POST", "messages", 403, 50001)
    out = await table.play("gm: /fight start name:Rats")
    assert "This thread is private" in out.to("gm")
    again = await table.play("gm: /fight status repost:true")
    assert f"Mention <@{backend.bot_user.id}>" in again.to("gm")
    assert "Round 1" not in out.public

    backend.faults.clear()
    backend.add_thread_member(thread.id, backend.bot_user.id)
    assert "Rats · Round 1" in (await table.play("wait 1s")).public
    assert "is private" not in await table.play("gm: /fight status repost:true")
