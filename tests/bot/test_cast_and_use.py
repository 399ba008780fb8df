"""/cast and /use, between fights and in one."""

import pytest


@pytest.fixture
async def party(table):
    await table.play("""
        gm: /campaign new
        ana: /character create name:Ana class:paladin level:4 hp:36
        bo: /character create name:Bo class:cleric level:5 scores:"10 10 10 10 18 10"
        bo: /character spell name:guidance, aid, detect magic, prayer of healing, invisibility
        cy: /character create name:Cy class:wizard level:5 hp:30 scores:"8 14 14 18 12 10"
        cy: /character spell name:mage armor, find familiar, charm person, silence
    """)
    return table


async def points(table, name):
    return (await table.character(name))["spell_points"]


async def clock(table):
    return (await table.export())["campaigns"][0]["seconds"]


async def test_healing_a_dying_friend_is_paid_for_told_and_undone(party):
    await party.play("dice d20 2\ngm: /hp target:Cy change:-33")
    before = await party.export()
    out = await party.play("dice d8 5\nbo: /cast spell:cure wounds target:Cy level:2")
    assert "Bo casts Cure Wounds (level 2) on Cy" in out.public
    assert "Spell points: 24 of 27 left" in out.public
    cy = await party.character("Cy")
    assert (cy["hp"], "dying" in cy["conditions"]) == (-3 + 14, False)
    await party.play("gm: /undo")
    assert await party.export() == before


async def test_a_feature_spends_its_uses_and_takes_an_option_after_a_comma(party):
    await party.play(
        "gm: /hp target:Cy change:-28\nana: /use what:lay on hands, only 5 hp target:Cy"
    )
    assert (await party.character("Cy"))["hp"] == 7
    await party.play("ana: /use what:lay on hands target:Cy")
    assert (await party.character("Cy"))["hp"] == 22
    assert "spent" in await party.refused("ana: /use what:lay on hands target:Cy")


async def test_a_spell_lasts_through_time_rests_and_a_fight_until_its_duration_is_up(party):
    await party.play("cy: /cast spell:mage armor\nbo: /cast spell:aid target:Ana, Cy")
    await party.play("gm: /time advance:6h\ngm: /rest kind:short\ngm: /fight start\ncy: /join")
    cy = await party.creature("Cy")
    assert (cy["ac"], cy["hp"], cy["max_hp"]) == (15, 35, 35)
    sheet = await party.play("gm: /fight end\ncy: /character show")
    assert "35/35" in sheet
    assert "Mage Armor (1 hour left)" in sheet
    await party.play("gm: /time advance:1h")
    cy = await party.character("Cy")
    assert (cy["ac"], cy["hp"], cy["max_hp"]) == (12, 30, 30)


@pytest.mark.parametrize("joins", ["ana: /join\nbo: /join", "bo: /join\nana: /join"])
async def test_bless_enters_a_fight_and_ends_with_its_casters_concentration(party, joins):
    await party.play(f"bo: /cast spell:bless target:Ana, Cy\ngm: /fight start\n{joins}")
    assert "Bless" in await party.play("ana: /save what:wis")
    await party.play("dice d20 2\ngm: /hp target:Bo change:-4")
    assert "Bless" not in await party.play("ana: /save what:wis\ncy: /save what:wis")
    assert "blessed" not in await party.play("cy: /join")


async def test_concentration_is_held_to_one_spell_even_across_a_fights_edge(party):
    out = await party.play(
        "bo: /cast spell:bless target:Ana\nbo: /cast spell:invisibility target:Ana"
    )
    assert "Bo's Bless ends" in out.public
    await party.play("gm: /fight start\nana: /join")
    assert "who is in a fight" in await party.refused("bo: /cast spell:guidance")
    await party.play("bo: /join\ngm: /fight end")
    assert (await party.character("Ana"))["conditions"] == ["invisible"]
    await party.play("bo: /use what:end concentration")
    assert (await party.character("Ana"))["conditions"] == []


async def test_what_was_cast_before_a_fight_can_be_dispelled_in_it(party):
    await party.play("""
        cy: /cast spell:mage armor
        gm: /fight start
        cy: /join
        cy: /reactions reaction:counterspell choice:never
        gm: /fight add monster:priest
        gm: /cast who:priest spell:dispel magic target:Cy
        cy: /declare action:dodge
        gm: /resolve
        gm: /fight end
    """)
    assert (await party.character("Cy"))["ac"] == 12


async def test_leaving_and_coming_back_keeps_a_spell_once(party):
    await party.play("""
        bo: /cast spell:aid target:Ana
        gm: /fight start
        ana: /join
        ana: /fight remove who:Ana
        ana: /join
        gm: /fight end
    """)
    assert (await party.character("Ana"))["max_hp"] == 41
    await party.play("gm: /time advance:8h")
    assert (await party.character("Ana"))["max_hp"] == 36


async def test_guidance_is_used_by_one_check_and_undo_goes_back_past_it(party):
    before = await party.export()
    out = await party.play("bo: /cast spell:guidance target:Cy\ncy: /check what:arcana")
    assert "Guidance" in out.line(2).public
    assert "Guidance" not in await party.play("cy: /check what:arcana\nbo: /check what:wis")
    await party.play("gm: /undo\ngm: /undo")
    assert await party.export() == before


async def test_a_ritual_takes_ten_minutes_more_and_no_points(party):
    await party.play("bo: /character spend name:spell points amount:27\nbo: /cast spell:guidance")
    assert "points" in await party.refused("bo: /cast spell:detect magic")
    out = await party.play("bo: /cast spell:detect magic using:ritual")
    assert "Guidance ends" in out.public
    assert "For the GM: Detect Magic" in out.public
    assert out.pings
    assert (await points(party, "Bo"), await clock(party)) == (0, 600)
    await party.play("gm: /undo")
    assert await clock(party) == 0


async def test_a_casting_time_passes_but_not_while_a_friend_is_dying(party):
    await party.play("gm: /hp target:Cy change:-1\nbo: /cast spell:prayer of healing target:party")
    assert await clock(party) == 600
    await party.play("dice d20 2\ngm: /hp target:Cy change:-33")
    assert "Cy is dying" in await party.refused("bo: /cast spell:prayer of healing target:Cy")


async def test_a_familiar_comes_to_the_fight_and_is_not_waited_for(party):
    await party.play("cy: /cast spell:find familiar using:ritual, cat\n" * 2)
    await party.play("gm: /fight start\ncy: /join\ncy: /declare action:dodge")
    assert [each["name"] for each in (await party.fight())["creatures"]] == ["Cat", "Cy"]
    assert "Round 2" in await party.play("gm: /resolve")
    await party.play("gm: /fight end\ngm: /fight start\ncy: /join")
    assert (await party.creature("Cat"))["hp"] == 2


async def test_what_needs_a_ruling_is_paid_for_and_put_to_the_gm(party):
    out = await party.play("cy: /cast spell:charm person target:the guard\ncy: /cast spell:silence")
    assert "For the GM: Charm Person on “the guard”. Wisdom save, DC 15" in out.public
    assert "For the GM: Silence" in out.public
    assert await points(party, "Cy") == 27 - 2 - 3
    out = await party.play("cy: /cast spell:magic missile target:the door")
    assert "on “the door”. 1d4+1 force damage; 3 times." in out.public


async def test_only_the_gm_harms_another_players_character(party):
    assert "only the GM" in await party.refused("cy: /cast spell:magic missile target:Ana")
    await party.play("cy: /item add name:staff of thunder and lightning")
    await party.play("cy: /item equip name:staff of thunder and lightning")
    assert "only the GM" in await party.refused("cy: /use what:thunder and lightning target:Ana")
    await party.play("dice d4 1\ngm: /cast spell:magic missile target:Ana who:Cy")
    assert (await party.character("Ana"))["hp"] == 30


async def test_refusals_name_the_cause_and_spend_nothing(party):
    await party.play("ana: /character spell name:detect magic")
    for line, cause in {
        "bo: /cast spell:cure wonds": "Cure Wounds",
        "bo: /cast spell:cure wounds target:Anna": "Did you mean Ana",
        "bo: /cast spell:cure wounds target:the farmer": "someone else",
        "bo: /cast spell:cure wounds target:party": "one target",
        "bo: /cast spell:cure wounds level:5": "level",
        "bo: /cast spell:cure wounds using:ritual": "not a ritual",
        "bo: /cast spell:detect magic using:ritual level:2": "own level",
        "bo: /cast spell:detect magic target:Cy": "only on its user",
        "bo: /cast spell:spirit guardians": "in the fight",
        "bo (dm): /cast spell:guidance": "in the channel",
        "bo: /cast spell:mage armor who:Cy": "not yours",
        "ana: /cast spell:detect magic using:ritual": "cannot cast rituals",
        "ana: /use what:longsword target:Cy": "for a fight",
        "ana: /use what:channel divinity": "is a counter",
    }.items():
        assert cause in await party.refused(line), line


async def test_in_a_fight_each_changes_only_its_own_part_of_the_order(party):
    await party.play("""
        gm: /fight start
        ana: /join
        bo: /join
        gm: /fight add monster:goblin count:2
        bo: /declare action:mace target:Goblin 1 move:toward Goblin 1
    """)
    out = await party.play("bo: /cast spell:healing word target:Ana")
    for part in ("Round 1, Bo: move toward Goblin 1", "Healing Word → Ana", "Mace → Goblin 1"):
        assert part in out.to("bo")
    assert "Healing Word" not in out.public
    assert "which stands" in await party.refused("bo: /cast spell:bless target:Ana")
    out = await party.play("bo: /cast spell:sacred flame target:Goblin 2")
    for part in ("Healing Word → Ana", "Sacred Flame → Goblin 2", "takes the place of Mace"):
        assert part in out.to("bo")
    out = await party.play("bo: /cast spell:mass healing word target:Ana, Bo")
    assert "Sacred Flame → Goblin 2" in out.to("bo")
    assert await points(party, "Bo") == 27
    assert "ten minutes" in await party.refused("bo: /cast spell:detect magic using:ritual")


async def test_autocomplete_offers_what_the_character_has(party):
    assert await party.complete("cy: /cast spell:mage a") == ["Mage Armor"]
    assert "ritual" in await party.complete('cy: /cast spell:silence using:""')
    assert "someone else" in await party.complete('cy: /cast spell:silence target:""')
    offered = await party.complete('ana: /use what:""')
    assert {"Lay on Hands", "Lay on Hands, Only 5 HP", "Stabilize"} <= {*offered}
    assert not {"Longsword", "Dash"} & {*offered}


async def test_an_option_is_added_to_the_order_and_a_quickened_spell_leaves_the_action(party):
    await party.play("""
        di: /character create name:Di class:fighter 2/sorcerer 5 level:7
        di: /character spell name:haste, fire bolt
    """)
    assert "in a fight" in await party.refused("di: /use what:action surge")
    await party.play("gm: /fight start\ndi: /join\ngm: /fight add monster:orc")
    out = await party.play("di: /declare target:Orc\ndi: /use what:action surge")
    assert "(extra action)" in out.line(2).to("di")
    await party.play("di: /cast spell:fire bolt target:Orc")
    out = await party.play("di: /cast spell:haste using:quickened")
    assert "Haste (bonus)" in out.to("di")
    assert "Fire Bolt → Orc" in out.to("di")


async def test_a_potion_and_a_scroll_are_used_up_and_undo_returns_them(party):
    await party.play("""
        ana: /item add name:potion of healing
        cy: /item add name:scroll of mage armor
        dice d20 2
        gm: /hp target:Bo change:-30
    """)
    before = await party.export()
    await party.play("dice d4 3\nana: /use what:potion of healing target:Bo")
    assert (await party.character("Bo"))["hp"] == -2 + 8
    assert await party.refused("ana: /use what:potion of healing")
    await party.play("cy: /use what:scroll of mage armor")
    cy = await party.character("Cy")
    assert (cy["ac"], cy["items"], cy["spell_points"]) == (15, [], 27)
    await party.play("gm: /undo\ngm: /undo")
    assert await party.export() == before
