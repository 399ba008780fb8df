"""What the local table does with each line, shown on a small bot of the tests' own."""

import re

import pytest

from bot.console.identities import Kind, id_for, name_of
from bot.console.table import UnreadableLine


async def test_options_take_the_types_of_the_real_command(toy, tmp_path):
    (tmp_path / "a map.txt").write_text("..#")
    out = await toy.play(
        'ana: /try options text:7 count:7 flag:Yes kind:LONG member:@Bob file:"a map.txt"'
    )
    assert out.public == "'7' 7 True 'long' '@Bob' b'..#'"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ana: /try options count:21", "from 1 to 20"),
        ("ana: /try options count:" + "9" * 5000, "from 1 to 20"),
        ("ana: /try options count:many", "whole number"),
        ("ana: /try options flag:maybe", "true or false"),
        ("ana: /try options kind:nap", "short or long"),
        ("ana: /try options text:" + "x" * 6001, "at most 6,000"),
        ("ana: /try secret", "needs text"),
        ("ana (dm): /indoors", "server's channel"),
        ("ana (dm): " + "x" * 2001, "at most 2,000"),
    ],
    ids=lambda text: text[:30],
)
async def test_what_discord_would_not_send_is_refused_privately(toy, line, cause):
    assert cause in await toy.refused(line)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("ana: /indors", "Try /indoors"),
        ("ana: /try", "/try options"),
        ("ana: /try secret hush", "name:value"),
        ("ana: /try secret txt:a", "It takes text"),
        ("ana: /try options file:nowhere.txt", "no file “nowhere.txt”"),
        ('ana: press "Flee"', "“Ring twice”, “form” and “crash”"),
        ('ana: pick "Green"', "“Deep Red” and “Blue”"),
        ('ana: fill "Oath" "x"', "no form open"),
    ],
)
async def test_an_unreadable_line_is_named(toy, line, hint):
    with pytest.raises(UnreadableLine, match=f"^Line 2: .*{re.escape(hint)}"):
        await toy.play(f"ana: /try panel\n{line}")


async def test_each_message_goes_to_its_readers_and_no_placeholder_shows(toy):
    out = await toy.play("""
        ana: /try secret text:hush
        ANA (dm): good day
        bob: /indoors
    """)
    assert [(m.line, m.to, m.place, m.text) for m in out.messages] == [
        (1, "ana", "#table", "hush"),
        (2, "ana", "DM", "heard good day"),
        (3, "all", "#table", "indoors"),
    ]


async def test_the_text_holds_embeds_buttons_and_menus(toy):
    assert (await toy.play("ana: /try panel")).public.split("\n") == [
        *("Title", "Words", "HP", "7"),
        "[Ring twice] [form] [crash]",
        "▾ Colour: Deep Red | Blue",
    ]


async def test_a_press_finds_the_newest_button_that_the_member_can_see(toy):
    await toy.play("""
        ana: /try panel tag:old
        ana: /try panel tag:new
        ana (dm): /try panel tag:dm
        bob: /try panel tag:private hide:true
        channel cave
        cy: /try panel tag:far
        channel table
        restart
    """)
    out = await toy.play('ana: press "RING TWICE"\nbob: press "Ring"\ncy: press "Ring twice"')
    assert [message.text for message in out.messages] == ["rang dm", "rang private", "rang new"]


async def test_a_pick_of_several_options_edits_the_message(toy):
    out = await toy.play('ana: /try panel\nana: pick "blue" "Deep Red"')
    assert out.messages[1].text.startswith("picked ['blue', 'deep red']")
    assert out.messages[1].before == out.messages[0]


async def test_a_form_is_shown_and_stays_open_until_it_is_accepted(toy):
    out = await toy.play("ana: /try panel\nana: press form")
    assert out.to("ana") == "Form: Swear\nOath:\nWitness: nobody"
    assert "at most 10" in await toy.refused('ana: fill "Oath" "far too many words"')
    assert "Oath is required" in await toy.refused('ana: fill "Witness" "Bob"')
    assert (await toy.play('ana: fill "oath" "aye"')).public == "aye before nobody"


async def test_attachments_are_saved(toy):
    (picture,) = (await toy.play("ana: /try picture")).files
    assert (picture.suffix, picture.read_bytes()) == (".png", b"pixels")


async def test_background_work_is_done_before_the_next_line_and_timers_wait_for_wait(toy):
    bob = id_for(Kind.MEMBER, "bob")
    out = await toy.play(f"""
        ana: /try write to:{bob}
        ana: /try write to:{bob} minutes:5
        wait 4m
        wait 1m
    """)
    assert [message.line for message in out.messages if message.to == "bob"] == [1, 4]


async def test_closed_dms_fail_as_on_discord_until_opened(toy):
    write = f"ana: /try write to:{id_for(Kind.MEMBER, 'bob')}"
    assert (await toy.play(f"close-dms bob\n{write}")).public == "@bob 50007"
    assert (await toy.play(f"open-dms bob\n{write}")).dms("bob") == "a letter"


async def test_members_and_channels_keep_their_ids_and_interactions_never_repeat(new_toy):
    sittings = []
    for name in ("Zoë the Unreasonably Bold", "zoe the unreasonably bold"):
        async with new_toy() as table:
            sittings.append((await table.play(f"channel cave\n{name}: /try me")).public.split())
    assert sittings[0][:2] == sittings[1][:2]
    assert int(sittings[0][-1]) < int(sittings[1][-1])


def test_a_short_name_can_be_read_back_from_its_id():
    assert name_of(id_for(Kind.MEMBER, "Player 10")) == "player10"
    assert id_for(Kind.CHANNEL, "zzzzzzzzzzz") < 2**63


async def test_admin_grants_manage_server_and_a_thread_knows_its_channel(toy):
    out = await toy.play("ana: /try me\nadmin ana\nthread attic\nana: /try me")
    (_, channel, _, before, _), (_, _, parent, after, _) = (m.text.split() for m in out.messages)
    assert (before, after, parent) == ("False", "True", channel)


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("ana: /try panel\nana: press crash", "the bell cracked"),
        ("ana: /try silence", "never acknowledged"),
        ("ana: /try picture mib:10", "larger files"),
    ],
)
async def test_faults_that_the_simulator_lets_pass_are_caught(toy, lines, fault):
    with pytest.raises(AssertionError, match=fault):
        await toy.play(lines)


async def test_autocomplete_is_held_to_25_choices(toy):
    assert len(await toy.complete("ana (dm): /try options count:3 text:25")) == 25
    with pytest.raises(AssertionError, match="26 choices"):
        await toy.complete("ana: /try options text:26")
