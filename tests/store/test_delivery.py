"""What reaches Discord, and when, as Discord and the store fail in their various ways."""

import discord
import pytest

from bot.delivery.sending import Sender, TryLater
from bot.store import outbox
from bot.store.troubles import Unavailable

AMBUSH = """
    gm: /fight start name:"Bridge ambush"
    ana: /character create name:Ana class:fighter level:3 hp:300
    ana: /join
    gm: /fight add monster:goblin count:2
"""
ROUND = """
    ana (dm): /declare action:dodge
    gm: /declare who:goblins action:scimitar target:Ana
    gm: /resolve
"""
REPORT = "Goblin 1 → Ana"


@pytest.fixture
async def fight(table):
    await table.play(AMBUSH)
    return table


def is_report(text):
    """Ana's DM tells of the attack too."""
    return REPORT in text and "Declare your orders" in text


def boards(table):
    return [
        m
        for m in table.server.channel.history()
        if "Bridge ambush" in str(m.embeds and m.embeds[0].title)
    ]


def fail(table, method, status, code, times=None):
    path = f"/channels/{table.server.channel.id}/messages" + ("/*" if method == "PATCH" else "")
    table.server.env.inject_error(method, path, status=status, code=code, times=times)


def mend(table):
    table.server.backend.faults.clear()


@pytest.fixture
def sends(monkeypatch):
    """Every attempt to send, as (text, nonce). `sends.fails` picks those that find no network."""

    class Attempts(list):
        fails = staticmethod(lambda text: False)

    attempts, send = Attempts(), discord.abc.Messageable.send

    async def watched(self, content=None, **options):
        text = "\n".join([content or "", *(e.description or "" for e in options.get("embeds", ()))])
        attempts.append((text, options.get("nonce")))
        if attempts.fails(text):
            raise ConnectionResetError
        return await send(self, content, **options)

    monkeypatch.setattr(discord.abc.Messageable, "send", watched)
    return attempts


async def test_there_is_one_board_and_it_is_edited_only_when_it_changes(fight):
    await fight.play(ROUND)
    await fight.play("ana: /declare action:dodge")
    assert len(boards(fight)) == 1
    assert not (await fight.play("ana: /declare action:wait")).public


async def test_a_deleted_board_is_posted_again(fight):
    (board,) = boards(fight)
    fight.server.backend.delete_message(fight.server.channel.id, board.id)
    await fight.play("ana: /declare action:dodge")
    assert [new.id != board.id for new in boards(fight)] == [True]


async def test_a_board_in_an_archived_thread_is_replaced(fight):
    (board,) = boards(fight)
    fail(fight, "PATCH", 400, 50083, times=1)
    await fight.play("ana (dm): /declare action:dodge")
    assert [new.id != board.id for new in boards(fight)] == [True]


async def test_reports_wait_out_an_outage_in_order_and_with_one_nonce(fight, sends):
    sends.fails = lambda text: is_report(text)
    held = await fight.play(ROUND + "    gm: /condition target:Ana add:poisoned\n    wait 20s")
    assert REPORT not in held.public
    assert held.dms("ana"), "her panel does not wait for the channel"
    tries = [nonce for text, nonce in sends if is_report(text)]
    assert (len(tries), len(set(tries))) == (5, 1)
    sends.fails = lambda text: False
    sent = (await fight.play("restart\nwait 20s")).public
    assert sent.count(REPORT) == 1
    assert sent.index(REPORT) < sent.lower().index("poisoned")


async def test_a_long_report_goes_on_from_the_part_that_failed(fight, sends):
    await fight.play(
        "gm: /fight add monster:bat count:150\ngm: /declare who:bats action:bite target:Ana"
    )
    sends.clear()
    sends.fails = lambda text: len(sends) == 2
    out = await fight.play(ROUND + "    wait 2s")
    assert [out.public.count(f"Bat {n} → Ana") for n in range(1, 151)] == [1] * 150
    assert [nonce for _, nonce in sends].count(sends[0][1]) == 1


async def test_a_missing_permission_is_not_tried_again_and_the_gm_is_told_once(fight, sends):
    fail(fight, "POST", 403, 50001)
    out = await fight.play(ROUND + "    wait 1h" + ROUND)
    assert len([text for text, _ in sends if is_report(text)]) == 2
    assert out.dms("gm").count("cannot post") == 1
    assert REPORT in await fight.play("gm: /fight log")
    mend(fight)
    assert REPORT in (await fight.play(ROUND)).public


async def test_without_embeds_or_files_the_board_still_comes_as_words(table):
    fail(table, "POST", 403, 50013, times=1)
    out = await table.play('gm: /fight start name:"Bridge ambush" preset:bridge')
    assert "Bridge ambush" in out.public
    assert not out.files


async def test_one_fights_trouble_holds_up_no_other(fight, sends):
    sends.fails = lambda text: is_report(text)
    await fight.play(ROUND)
    assert "Rats" in (await fight.play("channel cellar\ngm: /fight start name:Rats")).public


async def test_a_report_that_cannot_be_crossed_off_is_not_posted_twice(fight, sends, monkeypatch):
    remove, full = outbox.remove, False

    async def remove_unless_full(db, letters):
        if full:
            raise Unavailable("is on a disk that is full")
        await remove(db, letters)

    monkeypatch.setattr(outbox, "remove", remove_unless_full)
    await fight.play(ROUND.replace("gm: /resolve", ""))
    full = True
    await fight.play("gm: /resolve\nwait 1m")
    full = False
    assert (await fight.play("wait 1m")).dms("ana")
    assert len([text for text, _ in sends if is_report(text)]) == 1


@pytest.mark.parametrize("noticed", [True, False])
async def test_a_deleted_channel_ends_its_fight_and_frees_its_characters(fight, noticed):
    if noticed:
        fight.server.backend.delete_channel(fight.server.channel.id)
        out = await fight.play("channel cellar")
    else:
        fail(fight, "PATCH", 404, 10003)
        out = await fight.play("ana (dm): /declare action:dodge\nchannel cellar")
    assert "its channel was deleted" in out.dms("gm")
    await fight.play("gm: /fight start name:Rats\nana: /join")


@pytest.mark.parametrize("silence", ["close-dms ana", 'ana (dm): press "Turn DMs off"'])
async def test_without_dms_the_channel_points_to_what_is_private(fight, silence):
    await fight.play(silence)
    await fight.play(ROUND + "    ana: /declare action:longsword target:goblin1")
    out = await fight.play("gm: /undo")
    assert out.pings == ["ana"]
    assert not out.dms("ana")
    assert "withdrawn" not in out.public
    assert "someone else" in await fight.refused('bo: press "Open"')
    assert "withdrawn" in (await fight.play('restart\nana: press "Open"')).to("ana")


async def test_a_dm_that_fails_for_now_is_sent_later(fight, monkeypatch):
    async def too_fast(*_):
        raise TryLater

    with monkeypatch.context() as patch:
        patch.setattr(Sender, "send_dm", too_fast)
        await fight.play(ROUND + ROUND)
    later = await fight.play("wait 5s")
    new, old = [message for message in later.messages if message.place == "DM"]
    assert (new.before, old.controls) == (None, "")


async def test_a_deadline_reminds_then_resolves_across_a_restart(fight):
    await fight.play("gm: /fight deadline every:8h\nwait 5h\nrestart")
    assert (await fight.play("wait 90m")).pings == ["ana"]
    assert (await fight.fight())["round"] == 1
    out = await fight.play("wait 2h")
    assert "The deadline has passed" in out.public
    assert "Goblin 1" in out.public
    await fight.play("gm: /undo")
    assert (await fight.fight())["round"] == 1


async def test_resolving_in_time_starts_the_deadline_again(fight):
    await fight.play("gm: /fight deadline every:8h\nwait 5h" + ROUND)
    assert not (await fight.play("wait 5h")).messages


async def test_an_abandoned_fight_stops_resolving_itself(fight):
    out = await fight.play("gm: /fight deadline every:1h\nwait 24h")
    in_channel = "".join(
        str(e.description) for m in fight.server.channel.history() for e in m.embeds
    )
    assert in_channel.count("The deadline has passed") == 3
    assert "The deadline is off" in out.public
