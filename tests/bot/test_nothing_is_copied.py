"""No undo, rejoining or import copies or loses an item or a coin."""

import pytest

NAMES = ("Ana", "Bo", "Cy")


@pytest.fixture
async def fight(table):
    """Ana is in it, and Bo and Cy are not."""
    await table.play("""
        gm: /campaign new
        ana: /character create name:Ana class:fighter level:1 hp:20
        bo: /character create name:Bo class:fighter level:1 hp:20
        cy: /character create name:Cy class:fighter level:1 hp:20
        gm: /item add name:potion of healing character:Ana
        gm: /coins change:"+9 gp" who:Ana
        gm: /fight start
        ana: /join
        gm: /fight add monster:ogre
    """)
    return table


async def potions(table, names=NAMES):
    return [sum(e["count"] for e in (await table.character(name))["items"]) for name in names]


async def coins(table):
    return [(await table.character(name))["coins"] for name in NAMES]


@pytest.mark.parametrize("gift", ["potion", "4 gp"])
async def test_no_undo_passes_a_leaving_during_which_something_was_given(fight, gift):
    await fight.play(f"""
        gm: /fight remove who:Ana
        thread tavern
        ana: /item give name:{gift} to:Bo
        channel table
        ana: /join
    """)
    assert "copied or lost" in await fight.refused("gm: /undo")
    assert (sum(await potions(fight)), sum(await coins(fight))) == (1, 9)


async def test_a_leaving_during_which_nothing_was_given_is_undone(fight):
    await fight.play("gm: /fight remove who:Ana\nana: /join\ngm: /undo\ngm: /undo")
    assert await potions(fight) == [1, 0, 0]


async def test_a_split_is_taken_back_from_one_who_has_joined_since(fight):
    await fight.play('gm: /coins change:"+30 gp" who:party split:true\nbo: /join\ngm: /undo')
    assert await coins(fight) == [9, 0, 0]


async def test_a_split_outside_the_fight_stands_whole_once_one_has_joined(fight):
    out = await fight.play('gm: /coins change:"+8 gp" who:Bo, Cy split:true\nbo: /join\ngm: /undo')
    assert "so it stands" in out.to("gm")
    assert await coins(fight) == [9, 4, 4]


async def test_a_potion_stays_drunk_if_its_healing_cannot_be_taken_back(fight):
    await fight.play("""
        bo: /item add name:potion of healing
        gm: /hp target:Cy change:-15
        bo: /use what:potion of healing target:Cy
        cy: /join
        gm: /undo
    """)
    assert await potions(fight) == [1, 0, 0]
    assert (await fight.character("Cy"))["hp"] > 5


async def test_a_gift_stands_once_its_giver_is_deleted(fight):
    await fight.play("""
        bo: /item add name:torch
        bo: /item give name:torch to:Cy
        bo: /character delete name:Bo
        gm: /undo
    """)
    assert await potions(fight, ["Cy"]) == [1]


@pytest.mark.parametrize(
    ("gain", "gift"), [("/item add name:torch", "torch"), ("/coins change:5 gp", "5 gp")]
)
async def test_importing_again_brings_back_nothing_that_was_given(fight, tmp_path, gain, gift):
    out = await fight.play(f"bo: {gain}\nbo: /character export")
    (tmp_path / "bo.json").write_bytes(out.files[0].read_bytes())
    await fight.play(f"bo: /item give name:{gift} to:Cy\nbo: /character import file:bo.json")
    assert ((await potions(fight))[1], (await coins(fight))[1]) == (0, 0)
