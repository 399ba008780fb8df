"""However a DM fails, the member whom the round waits for is mentioned in the channel."""

import discord
import pytest

from tests.support.openings import AT_A_PROMPT

UP_TO_A_PROMPT = AT_A_PROMPT.rpartition("gm: /resolve")[0]
KNOCK = "the round is waiting for you"
REFUSALS = {
    "closed": (403, 50007),
    "no shared server": (403, 50278),
    "opening too quickly": (400, 40003),
    "sending disabled": (400, 40004),
    "account deleted": (400, 50033),
    "unknown user": (404, 10013),
    "unknown channel": (404, 10003),
    "bot flagged as spam": (403, 20026),
    "explicit content": (400, 20009),
    "harmful link": (400, 240000),
    "rate limit": (429, 0),
    "outage": (503, 0),
}


def fail_dms(table, when, status, code):
    dm = table.server.member("bo").user.dm_channel.id
    path = "/users/@me/channels" if when == "opening" else f"/channels/{dm}/messages"
    table.server.env.inject_error("POST", path, status=status, code=code, times=None)


@pytest.mark.parametrize(
    ("when", "refusal"),
    [
        *(("sending", name) for name in REFUSALS),
        *(("opening", name) for name in ("opening too quickly", "account deleted", "outage")),
    ],
)
async def test_a_prompt_is_pointed_to_at_once_though_a_panel_is_still_unsent(table, when, refusal):
    fail_dms(table, when, *REFUSALS[refusal])
    await table.play(UP_TO_A_PROMPT)
    out = await table.play("gm: /resolve")
    assert (out.pings, out.public.count(KNOCK)) == (["bo"], 1)
    assert "Shield" not in out.public
    assert "Shield" in (await table.play('bo: press "Open"')).to("bo")
    assert KNOCK not in await table.play("wait 1m")


async def test_a_refusal_never_seen_before_is_logged_and_the_prompt_still_pointed_to(table):
    await table.play(UP_TO_A_PROMPT)
    fail_dms(table, "sending", 400, 99999)
    await table.play_line(1, "gm: /resolve")
    assert [record.getMessage() for record in table.errors] == ["Discord refused a DM."]
    table.errors.clear()
    assert KNOCK in table.history.public


async def test_when_dms_are_opened_too_quickly_the_bot_leaves_off_and_sends_panels_later(table):
    fail_dms(table, "opening", *REFUSALS["opening too quickly"])
    await table.play(AT_A_PROMPT.partition("dice")[0])
    table.server.backend.faults.clear()
    assert not (await table.play("wait 20s")).dms("bo")
    assert "Round 1" in (await table.play("wait 1m")).dms("bo")


async def test_an_order_in_plain_words_stands_though_its_answer_is_lost(table, monkeypatch, caplog):
    async def no_network(*_, **__):
        raise ConnectionResetError

    await table.play(AT_A_PROMPT.partition("dice")[0])
    monkeypatch.setattr(discord.DMChannel, "send", no_network)
    await table.play("bo (dm): dodge")
    assert (await table.creature("Bo"))["status"] == "declared"
    assert "did not reach Discord" in caplog.text
