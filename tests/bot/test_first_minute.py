"""From the invitation to the end of a fight with no option typed, counting the taps."""

import json
import re

import pytest
from PIL import Image

from bot.console import script
from tests.support.openings import DUEL

TAPS = {"press": 1, "pick": 2, "fill": 1}
JARGON = re.compile(r"(?<![\w/])/[a-z]+|\b[CGSW]\d{1,2}\b(?=[):])")
ANA = 'ana: press "Join"\nana: pick "Fighter"\nana: press "Enter the fight"'


async def tapped(table, lines):
    """What the lines showed, and how many taps they took. A typed command fails the test."""
    steps = [script.read_line(line) for line in lines.strip().split("\n")]
    out = await table.play(lines)
    assert not JARGON.search(out.text)
    return out, sum(TAPS[step.verb] for step in steps)


async def names(table):
    return [creature["name"] for creature in (await table.fight())["creatures"]]


def forbid(table, channel, who):
    guild = table.client.guilds[0]
    target = guild.me if who == "the bot" else guild.default_role
    return guild.get_channel(channel.id).set_permissions(target, send_messages=False)


async def test_from_the_invitation_to_the_end_of_a_fight(table):
    assert "Start a fight" in (await table.play("invite")).public
    _, taps = await tapped(table, 'gm: press "Start a fight"\ngm: pick "Crypt"')
    assert taps == 3
    joined, taps = await tapped(table, ANA)
    assert taps == 4
    assert "ana joins the fight at D8" in joined.public
    _, taps = await tapped(table, 'gm: press "Add monsters"\ngm: pick "2"')
    assert taps == 3
    assert len(await names(table)) == 3
    _, taps = await tapped(table, 'gm: press "End fight"\ngm: press "End it anyway"')
    assert taps == 2
    assert "The fight is over" in table.history.public


async def test_hello_is_said_once_in_a_channel_and_not_again_at_a_restart(table):
    out = await table.play("channel other\ninvite\nrestart")
    assert [(message.to, message.place) for message in out.messages] == [("all", "#table")]
    assert "A first fight" in (await table.play('ana: press "How it works"')).to("ana")


@pytest.mark.parametrize("silenced", ["the bot", "everyone"])
async def test_hello_goes_where_the_bot_and_the_members_may_post(table, silenced):
    await table.play("channel general")
    await forbid(table, table.server.channel_named("table"), silenced)
    assert [message.place for message in (await table.play("invite")).messages] == ["#general"]


async def test_with_nowhere_to_post_there_is_no_hello(table):
    await forbid(table, table.server.channel, "the bot")
    assert (await table.play("invite")).messages == []


async def test_a_hello_that_discord_refuses_is_no_error(table):
    path = f"/channels/{table.server.channel.id}/messages"
    table.server.env.inject_error("POST", path, status=403, code=50013)
    assert (await table.play("invite")).messages == []


async def test_the_hello_does_not_make_a_second_gm(table):
    await table.play('invite\ngm: press "Start a fight"\ngm: /fight end')
    assert "Only a GM" in await table.refused('ana: press "Start a fight"')


async def test_a_bare_start_still_has_no_map_and_offers_them(table):
    out = await table.play("gm: /fight start")
    assert "My map" not in out.public
    assert not JARGON.search(out.text)
    assert "Pick a map…: Bridge" in out.to("gm")


async def test_a_map_picked_late_places_everyone_as_if_it_had_come_first(table):
    arrive = "ana: /join\ngm: /fight add monster:goblin count:2"
    await table.play("ana: /character create name:Ana class:fighter level:3")
    await table.play(f"gm: /fight start preset:cave\n{arrive}")
    first = (await table.fight())["creatures"]
    await table.play(f"gm: /fight end\ngm: /fight start preset:arena\n{arrive}")
    out = await table.play('ana: /declare action:dodge move:E5\ngm: pick "Cave"')
    assert "The map has changed, so Ana's order is withdrawn." in out.dms("ana")
    assert [c["square"] for c in (await table.fight())["creatures"]] == [c["square"] for c in first]


async def test_undoing_a_map_takes_off_it_those_who_joined_since(table):
    await table.play(
        f'gm: /fight start\ngm: pick "Cave"\n{ANA}\nana: /declare action:dodge move:E7'
    )
    out, taps = await tapped(table, 'gm: press "Undo"')
    assert taps == 1
    assert "Undid the last choice of map." in out.to("gm")
    assert "withdrawn" in out.dms("ana")
    assert (await table.creature("ana"))["square"] is None
    await table.play("gm: /resolve anyway:true")


async def test_a_map_is_uploaded_in_a_form_and_then_is_not_offered_for_replacing(table, tmp_path):
    (tmp_path / "room.txt").write_text("....\n....\n")
    await table.play('gm: /fight start\ngm: press "GM panel"\ngm: pick "Upload a map"')
    assert "Pick a map" not in await table.play('gm: fill "Map file" "room.txt"')
    assert "map of your own" in await table.refused('gm: pick "Cave"')  # on the older panel


async def test_a_picture_does_not_stay_under_another_map(table, tmp_path):
    Image.new("RGB", (160, 120), "red").save(tmp_path / "art.png")
    await table.play("gm: /fight start preset:arena picture:art.png")
    assert "picture has been taken away" in await table.play('gm: pick "Cave"')
    assert await table.client.services.fights.backdrop((await table.fight())["id"]) is None


async def test_a_fight_that_has_begun_keeps_its_map(table):
    await table.play(DUEL + "    gm: /resolve anyway:true")
    assert "has begun" in await table.refused('gm: pick "Cave"')


async def test_any_monster_by_rating_and_type_in_eight_taps(table):
    await table.play("gm: /fight start")
    out, taps = await tapped(
        table,
        """gm: press "Add monsters"
        gm: pick "CR 1/4"
        gm: pick "Undead"
        gm: pick "Zombie"
        gm: press "Add 3" """,
    )
    assert taps == 8
    assert "Skeleton (CR 1/4 undead) | Zombie (CR 1/4 undead)\n" in out.line(3).text
    assert await names(table) == ["Zombie 1", "Zombie 2", "Zombie 3"]
    await tapped(table, 'gm: press "Undo"')
    assert await names(table) == []


async def test_a_long_list_of_monsters_has_pages(table):
    await table.play('gm: /fight start\ngm: press "Add monsters"\ngm: pick "CR 1/4"')
    await table.play('gm: pick "More"\ngm: pick "Wolf"\ngm: press "Add 1"')
    assert await names(table) == ["Wolf"]


async def test_a_search_and_monsters_in_hiding(table):
    await table.play(f'gm: /fight start preset:field\n{ANA}\ngm: press "Add monsters"')
    search = 'gm: press "Search"\ngm: fill "Name, CR or type" "{}"'.format
    assert "No monster fits" in await table.play(search("qqqq"))
    assert "Mummy (CR 3 undead) | Wight (CR 3 undead) | Ghost" in await table.play(
        search("undead 3-4")
    )
    await table.play(search("owlbear") + '\ngm: press "More, or hidden"')
    out = await table.play('gm: fill "How many" "5" "They come as" "Foes in hiding" "Square" "S2"')
    assert len(await names(table)) == 6
    assert "Owlbear" not in out.seen_by("ana")


async def test_ending_takes_one_tap_once_the_foes_are_down_and_can_be_taken_back(table):
    await table.play(DUEL + '    gm: /hp target:goblins change:-20\n    gm: press "GM panel"')
    before = (await table.character("Ana"))["xp"]
    _, taps = await tapped(table, 'gm: press "End fight"')
    assert (taps, (await table.character("Ana"))["xp"]) == (1, before + 100)
    await tapped(table, 'gm: press "Reopen"')
    assert (await table.character("Ana"))["xp"] == before
    await tapped(table, 'gm: press "End fight"')
    await table.play("gm: /undo")
    assert "open again already" in await table.refused('gm: press "Reopen"')


async def test_resolving_too_soon_is_explained_without_an_option(table):
    await table.play(DUEL + '    gm: press "GM panel"')
    refusal = await table.refused('gm: press "Resolve"')
    assert "If you go on, they Delay.\n[Remind]" in refusal
    assert "anyway" not in refusal


async def test_a_gm_who_has_stepped_down_cannot_use_the_panel(table):
    await table.play("gm: /fight start\ngm: /campaign gm replace:bo")
    for tap in ('press "Add monsters"', 'pick "Cave"', 'press "Undo"', 'press "End fight"'):
        assert "Only the GM" in await table.refused(f"gm: {tap}")


async def test_join_makes_a_character_from_three_menus_across_a_restart(table):
    await table.play("gm: /fight start")
    _, taps = await tapped(table, 'ana: press "Join"\nana: pick "Cleric"\nana: pick "Level 5"')
    await table.play('restart\nana: press "Rename"\nana: fill "Name" "*Bo*"')
    _, more = await tapped(table, 'ana: pick "Hill Dwarf"\nana: press "Enter the fight"')
    assert taps + more == 8
    made = await table.character("*Bo*")
    assert (made["level"], made["species"].lower()) == (5, "hill dwarf")
    assert await names(table) == ["*Bo*"]


async def test_a_newcomer_starts_at_the_partys_level_and_a_taken_name_loses_nothing(table):
    await table.play(DUEL + "    bo: /character create name:Cy class:bard level:3")
    await table.play('cy: press "Join"\ncy: pick "Rogue"')
    assert "Use another name" in await table.refused('cy: press "Enter the fight"')
    await table.play('cy: press "Rename"\ncy: fill "Name" "Di"\ncy: press "Enter the fight"')
    assert (await table.character("Di"))["level"] == 3


async def test_join_imports_a_character_from_a_form(table, tmp_path):
    await table.play("bo: /character create name:Bo class:monk level:4")
    (file,) = (await table.play("bo: /character delete name:Bo")).files
    (tmp_path / "wrong.json").write_text(json.dumps({"a": 1}))
    await table.play('gm: /fight start\nana: press "Join"\nana: press "Import a file"')
    assert await table.refused('ana: fill "Character file" "wrong.json"')
    await table.play(f'ana: press "Import a file"\nana: fill "Character file" "{file.name}"')
    assert await names(table) == ["Bo"]


async def test_the_join_command_is_still_refused_with_no_character_and_shows_the_way(table):
    await table.play("gm: /fight start")
    assert "no character" in await table.refused("ana: /join")
    assert "Who is ana?" in await table.play('ana: press "Make or import one"')


async def test_the_edition_decides_what_is_offered(table):
    await table.play("gm: /campaign new name:New\ngm: /campaign settings edition:2024")
    await table.play('gm: /fight start\ngm: press "Add monsters"\ngm: pick "Fey"')
    await table.play('gm: pick "Goblin Warrior"\ngm: press "Add 1"')
    await table.play('ana: press "Join"\nana: pick "Paladin"\nana: pick "Goliath"')
    sheet = await table.play('ana: press "Enter the fight"')
    assert "Spell points" in sheet  # which a paladin of 2014 lacks at level 1
    assert await names(table) == ["ana", "Goblin Warrior"]


async def test_a_species_on_a_later_page_outlasts_the_other_choices(table):
    await table.play('gm: /fight start\nana: press "Join"\nana: pick "More"\nana: pick "Firbolg"')
    await table.play('ana: press "Rename"\nana: fill "Name" "Ana"\nana: pick "Druid"')
    await table.play('ana: press "Enter the fight"')
    assert (await table.character("Ana"))["species"].lower() == "firbolg"
