"""Who becomes a GM, what a GM has set, and the XP that a GM pays."""

import pytest

ANA = """
    gm: /fight start
    ana: /character create name:Ana class:{hero} level:5
    ana: /join
"""
ERASED = 'gm: /privacy action:delete\ngm: press "Delete"'


async def numbers(table):
    ana = await table.creature("Ana")
    return ana["ac"], ana["max_hp"]


@pytest.mark.parametrize(
    "then",
    [
        "ana: /character counter name:Luck uses:1",
        "ana: /character edit ac:19 hp:60",
        "gm: /xp award amount:9000\nana: /character level",
        "ana: /character export\nana: /character edit speed:40\nana: /character import file:FILE",
        "ana: /fight remove who:Ana\nana: /character edit speed:40\nana: /join",
        "gm: /fight end\ngm: /undo",
        "gm: /fight end\nana: /character edit speed:40\ngm: /undo",
        "gm: /hp target:Ana change:-1\nana: /character edit speed:40\ngm: /undo",
        "gm: /campaign settings off:all",
    ],
)
async def test_the_gms_numbers_last_until_the_fight_ends(table, then):
    await table.play(ANA.format(hero="fighter") + "    gm: /fight set who:Ana ac:10 max_hp:20")
    for line in then.split("\n"):
        await table.play(line.replace("FILE", f'"{(table.history.files or [""])[-1]}"'))
    assert await numbers(table) == (10, 20)
    await table.play("gm: /fight end\ngm: /fight start\nana: /join")
    assert await numbers(table) > (17, 43)


async def test_a_player_is_told_when_the_gms_number_outranks_an_edit(table):
    await table.play(ANA.format(hero="fighter") + "    gm: /fight set who:Ana ac:10")
    out = await table.play("ana: /character edit ac:19 hp:60")
    assert "keeps what the GM set: AC 10." in out.to("ana")
    assert await numbers(table) == (10, 60)


@pytest.mark.parametrize("back", ["gm: /undo", "gm: /fight set who:Ana ac:18"])
async def test_the_gm_can_hand_a_number_back_without_losing_an_edit(table, back):
    await table.play(ANA.format(hero="fighter") + "    gm: /fight set who:Ana ac:10")
    await table.play(f"ana: /character edit hp:60\n{back}")
    assert await numbers(table) == (18, 60)
    await table.play("ana: /character edit ac:19")
    assert await numbers(table) == (19, 60)


async def test_the_gms_numbers_reach_a_shape_and_outlast_it(table):
    await table.play(ANA.format(hero="druid") + "    gm: /fight set who:Ana max_hp:20")
    await table.play('ana: /declare action:"wild shape" using:wolf\ngm: /resolve')
    await table.play("gm: /fight set who:Ana ac:5\nana: /character edit speed:40")
    assert await numbers(table) == (5, 11)
    await table.play("gm: /hp target:Ana change:=0")
    assert await numbers(table) == (5, 20)


@pytest.mark.parametrize(
    "before",
    [
        "gm: /fight start\ngm: /fight add monster:assassin hidden:true name:Vex",
        "gm: /campaign new",
        "mo: /campaign gm replace:gm",
    ],
)
async def test_once_the_only_gm_is_erased_only_manage_server_appoints_the_next(table, before):
    await table.play("admin mo")
    await table.play(f"{before}\nana: /character create name:Ana class:fighter level:5\n{ERASED}")
    if "Vex" in before:
        await table.play("channel other")
    for grab in ("/fight start", "/campaign gm add:ana", "/campaign gm replace:ana"):
        assert "Manage Server" in await table.refused(f"ana: {grab}")
    await table.play("mo: /campaign gm add:bo\nbo: /fight start")
    assert "Vex" not in table.history.seen_by("ana")


async def test_a_player_cannot_take_a_channel_from_the_campaign_that_plays_there(table):
    await table.play("gm: /fight start\ngm: /fight end")
    assert "plays in this channel" in await table.refused("ana: /campaign new")
    await table.play("gm: /campaign new\nchannel other\nana: /campaign new")


FOUR_OGRES = """
    gm: /fight start
    ana: /character create name:Ana class:fighter level:5
    bo: /character create name:Bo class:fighter level:5
    ana: /join
    bo: /join
    gm: /fight add monster:ogre count:4
    gm: /hp target:ogres change:-200
    ana: /fight remove who:Ana
"""


async def earned(table):
    return {each["name"]: each["xp"] - 6500 for each in (await table.export())["characters"]}


@pytest.mark.parametrize("heir", ["Ana", "Cy"])
async def test_a_deleted_characters_successor_takes_its_place_in_the_shares(table, heir):
    out = await table.play(f"""{FOUR_OGRES}
    ana: /character delete name:Ana
    ana: /character create name:{heir} class:fighter level:5
    ana: /join
    gm: /fight end
    """)
    assert await earned(table) == {heir: 900, "Bo": 900}
    assert out.public.count(" earns ") == 2


async def test_the_share_of_a_deleted_character_with_no_successor_is_lost(table):
    out = await table.play(f"{FOUR_OGRES}    ana: /character delete name:Ana\n    gm: /fight end")
    assert await earned(table) == {"Bo": 900}
    assert "Ana has been deleted, so that share is lost" in out.public


async def test_xp_is_paid_once_however_often_one_rejoins_or_the_fight_is_reopened(table):
    await table.play(f"""{FOUR_OGRES}
    ana: /join
    ana: /fight remove who:Ana
    gm: /fight end
    gm: /undo
    ana: /join
    gm: /fight remove who:"Ogre 1"
    gm: /fight end
    gm: /undo
    gm: /fight end
    """)
    assert await earned(table) == {"Ana": 900, "Bo": 900}
