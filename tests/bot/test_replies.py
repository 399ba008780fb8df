"""Slow answers keep their privacy, and a fault is never shown."""

import asyncio
from dataclasses import replace

import pytest

from bot.client import Wego
from bot.ui import replies
from bot.ui.completion import completer
from bot.ui.controls import address, handles
from bot.ui.messages import Button, Message
from rules.refusals import Refusal


async def _fault(interaction):
    raise RuntimeError("the secret order")


handles("fault")(_fault)


class Slow(Wego):
    """The real bot, with Discord's deadline on, and a command that outlasts its patience."""

    def __init__(self, host, **how):
        super().__init__(replace(host, throttled=True), **how)

        @self.tree.command()
        async def slow(interaction: replies.Interaction, outcome: str):
            while not interaction.response.is_done():  # noqa: ASYNC110
                await asyncio.sleep(0)
            if outcome == "refusal":
                raise Refusal("Not *that*.")
            if outcome == "fault":
                await _fault(interaction)
            buttons = [Button("Break", address("fault")), Button("Old", address("gone"))]
            answer = Message("word " * 500, rows=[buttons])
            await replies.reply(interaction, answer, public=outcome == "public")

        slow.autocomplete("outcome")(completer(_fault))


@pytest.fixture
async def slow(new_table, monkeypatch):
    monkeypatch.setattr(replies, "PATIENCE", 0)
    async with new_table(client=Slow) as table:
        yield table


async def test_a_slow_answer_is_whole_and_has_its_own_privacy(slow):
    public = await slow.play("ana: /slow outcome:public")
    assert public.public.count("word") == 500
    private = await slow.play("ana: /slow outcome:private")
    assert private.to("ana").count("word") == 500
    assert not private.public


async def test_a_slow_refusal_is_private(slow):
    assert await slow.refused("ana: /slow outcome:refusal") == r"⚠️ Not \*that\*."


@pytest.mark.parametrize("line", ["ana: /slow outcome:fault", 'ana: press "Break"'])
async def test_a_fault_is_logged_and_not_shown(slow, line):
    await slow.play("ana: /slow outcome:public")
    with pytest.raises(AssertionError, match="the secret order"):
        await slow.play(line)
    last = slow.history.messages[-1]
    assert (last.to, last.text[:23]) == ("ana", "⚠️ Something went wrong")
    assert "secret" not in slow.history


async def test_a_fault_in_autocomplete_is_logged(slow):
    with pytest.raises(AssertionError, match="Autocomplete failed"):
        await slow.complete("ana: /slow outcome:x")


async def test_a_button_from_another_version_is_refused(slow):
    await slow.play("ana: /slow outcome:public")
    assert "another version" in await slow.refused('ana: press "Old"')


async def test_a_reply_that_discord_will_not_take_is_no_fault_of_the_bots(slow, caplog):
    slow.server.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015)
    await slow.play("ana: /slow outcome:private")
    assert "code 10015" in caplog.text
