"""Menus, embeds and uploads that Discord refuses, though the simulator would take them."""

import os
from dataclasses import replace

import discord
import pytest
from discord import SelectOption, ui

from bot.client import Wego
from bot.ui import replies
from bot.ui.controls import Field, address, handles, open_form
from bot.ui.fight import tactics
from bot.ui.messages import MOST_OPTIONS, Button, Item, Menu, Message, Upload
from rules.model import Draft, HouseRules
from tests.support.openings import DUEL, ON_A_MAP

MAP = Message("A map", uploads=[Upload("map.png", os.urandom(2**20))])
ANSWER, DEFERRAL, SILENT_DEFERRAL = 4, 5, 6


@pytest.fixture
async def answering(new_table):
    """A table whose `/try` and whose button "Try" run `table.answer(interaction)`."""

    class Trying(Wego):
        def __init__(self, host, **how):
            super().__init__(host, **how)

            @self.tree.command(name="try")
            async def attempt(interaction: replies.Interaction, button: bool = False):
                offer = Message("Before", rows=[[Button("Try", address("try"))]])
                await (replies.reply(interaction, offer) if button else table.answer(interaction))

    handles("try")(lambda interaction: table.answer(interaction))
    async with new_table(client=Trying) as table:
        yield table


def first_response(table):
    *_, interaction = table.server.backend.interactions.values()
    (request,) = [
        request
        for request in table.server.backend.http_requests
        if request.path.endswith(f"/{interaction.token}/callback")
    ]
    return request.json["type"]


def menus(table):
    shown = next(table.transcript.visible_to("ana"))
    return [part for row in shown.components for part in row["components"] if "options" in part]


def view_of(item):
    return {"view": ui.View(timeout=None).add_item(item)}


def options(*labels, **how):
    return [SelectOption(label=label, value=str(n), **how) for n, label in enumerate(labels)]


@pytest.mark.parametrize(
    ("parts", "breach"),
    [
        (lambda: view_of(ui.Select(options=options("a"), min_values=0)), "is required"),
        (lambda: view_of(ui.Select(options=options("a"), max_values=2)), "than it offers"),
        (lambda: view_of(ui.Select(options=options("a", "b", default=True))), "already chosen"),
        (lambda: view_of(ui.Select(options=options(" "))), "blank"),
        (lambda: view_of(ui.Button(label=" ")), "blank"),
        (lambda: {"embed": discord.Embed(colour=1)}, "empty embed"),
        (lambda: {"embed": discord.Embed().set_image(url="attachment://a.png")}, "not attached"),
    ],
)
async def test_every_test_at_the_table_would_notice(answering, parts, breach):
    answering.answer = lambda interaction: interaction.response.send_message("Hi", **parts())
    with pytest.raises(AssertionError, match=breach):
        await answering.play("ana: /try")


async def test_the_tactics_menu_may_be_left_empty_and_so_is_not_required(table):
    await table.play(DUEL + '    ana: /declare\n    ana: press "Options"')
    (menu,) = [menu for menu in menus(table) if menu["placeholder"] == "Tactics"]
    assert (menu["min_values"], menu["required"]) == (0, False)


async def test_a_menu_never_asks_for_or_marks_more_than_it_can_take(answering):
    twins = [Item("Ana", "ana"), Item("Ana", "ana")]
    marked = [Item(name, name, chosen=True) for name in "abc"]
    rows = [Menu("Two", address("a"), twins, most=5, fewest=2), Menu("One", address("b"), marked)]
    answering.answer = lambda interaction: replies.reply(interaction, Message("Hi", rows=rows))
    await answering.play("ana: /try")
    two, one = menus(answering)
    assert (two["min_values"], two["max_values"]) == (1, 1)
    assert [option["default"] for option in one["options"]] == [True, False, False]


async def test_a_forms_long_hint_is_cut_to_fit(answering):
    fields = [Field("Note", hint="word " * 30)]
    answering.answer = lambda interaction: open_form(interaction, "Form", address("a"), fields)
    assert "Note" in await answering.play("ana: /try")


def test_a_tactic_in_use_is_never_cut_off_the_end_of_the_menu(monkeypatch):
    class Panel:
        actions = surges = ()
        using = tuple(f"power {letter}" for letter in "abcdefghijklmnopqrstuvwxyz")

    monkeypatch.setattr(tactics, "aimed_action", lambda *_: None)
    draft = Draft(using="power z")
    shown = tactics.items(Panel, draft, HouseRules(), on_map=True)[:MOST_OPTIONS]
    picked = ["share", *(item.value for item in shown if item.chosen)]
    assert tactics.applied(Panel, draft, picked) == replace(draft, share=True)


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize("line", ["ana: /try", 'ana: press "Try"'])
async def test_a_large_upload_follows_a_deferral_of_its_own_privacy(answering, line, public):
    answering.answer = lambda interaction: replies.reply(interaction, MAP, public=public)
    await answering.play("ana: /try button:true")
    (seen,) = (await answering.play(line)).messages
    assert first_response(answering) == DEFERRAL
    assert (seen.to, seen.before, len(seen.files)) == ("all" if public else "ana", None, 1)


async def test_a_large_upload_replaces_a_clicked_message_after_a_silent_deferral(answering):
    answering.answer = lambda interaction: replies.update(interaction, MAP)
    (seen,) = (await answering.play('ana: /try button:true\nana: press "Try"')).line(2).messages
    assert first_response(answering) == SILENT_DEFERRAL
    assert (seen.before.body, seen.body, len(seen.files)) == ("Before", "A map", 1)


async def test_a_small_map_is_itself_the_first_response(table):
    assert (await table.play(ON_A_MAP + "    ana: /map show")).files
    assert first_response(table) == ANSWER


async def test_a_file_that_discord_finds_too_large_is_named_as_left_out(answering):
    answering.answer = lambda interaction: replies.reply(interaction, MAP)
    answering.server.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005)
    (seen,) = (await answering.play("ana: /try")).messages
    assert "left out" in seen.body
    assert (seen.to, seen.body.endswith("A map"), seen.files) == ("ana", True, ())
