"""/item and /coins, and items in orders."""

import json

import pytest

ROUND = "gm: /declare who:Ogre action:dodge\ngm: /resolve"
PACK = """
[item."staff of embers"]
attunement = true
weapon = "quarterstaff"
uses = { count = 5, regains = 2 }
casts = [{ spell = "Burning Hands", dc = 17 }, { spell = "Shield", price = 2 }]

[item."belt of might"]
worn = true
sheet = { least_scores = { str = 21 } }

[item.salve]
consumed = true
uses = { count = 2, recharge = "never" }
actions = { range = "touch", healing = 3 }

[item."cursed idol"]
secret = true
"""


@pytest.fixture
async def camp(table, tmp_path):
    (tmp_path / "pack.toml").write_text(PACK)
    await table.play("""
        gm: /campaign new
        ana: /character create name:Ana class:fighter level:4 scores:"18 14 14 10 12 8" hp:40
        bo: /character create name:Bo class:wizard level:3 scores:"8 14 14 16 12 10" hp:30
    """)
    return table


@pytest.fixture
async def fight(camp):
    await camp.play("""
        gm: /fight start
        ana: /join
        bo: /join
        gm: /fight add monster:ogre hp:300
    """)
    return camp


async def items(table, name):
    return {each["name"]: each["count"] for each in (await table.character(name))["items"]}


async def number(table, name, field):
    return (await table.character(name))[field]


async def play_round(table, ana="dodge", bo="dodge", dice=""):
    return await table.play(f"ana (dm): {ana}\nbo (dm): {bo}\n{dice}\n{ROUND}")


async def test_items_are_added_given_and_removed_in_sight_of_the_table(camp):
    out = await camp.play("""
        ana: /item add name:healing potion count:3
        ana: /item give name:potion to:Bo count:2
        gm: /item remove name:potion of healing character:Bo
    """)
    assert all("Potion of Healing" in out.line(n).public for n in (1, 2, 3))
    assert await items(camp, "Ana") == await items(camp, "Bo") == {"Potion of Healing": 1}


async def test_an_unknown_name_is_kept_and_gets_the_nearest(camp):
    out = await camp.play(
        "ana: /item add name:ring of protecton\nana: /item add name:@everyone **x"
    )
    assert "Ring of Protection" in out.to("ana")
    assert not out.pings
    assert await items(camp, "Ana") == {"ring of protecton": 1, "@everyone **x": 1}


async def test_what_cannot_be_done_is_refused_and_changes_nothing(camp):
    await camp.play("""
        gm: /homebrew import file:pack.toml
        ana: /item add name:torch count:9999
        ana: /coins change:+1 gp
    """)
    for line, why in {
        "bo: /item remove name:torch character:Ana": "not yours",
        "bo: /item list character:Ana": "not yours",
        "bo: /coins change:+5 gp who:party": "not yours",
        "bo: /coins who:party": "Only the GM",
        "bo: /item add name:cursed idol": "Only the GM",
        "bo (dm): /item add name:torch": "in the channel",
        "bo (dm): /coins change:+1 gp": "in the channel",
        "ana: /item add name:torch": "at most 9,999",
        "ana: /item add name:rope count:0": "from 1 to",
        "ana: /item give name:longbow to:Bo count:2": "only 1",
        "ana: /item give name:torch to:Ana": "someone else",
        "ana: /item give name:-1 gp to:Bo": "more than none",
        "ana: /item give name:2 gp to:Bo": "cannot pay",
        "ana: /coins change:-101 cp": "cannot pay",
        "ana: /coins change:+999999999 gp": "at most",
        "gm: /coins change:-1 gp who:party": "Bo has no coins",
    }.items():
        assert why in await camp.refused(line), line


async def test_a_split_reaches_those_in_the_fight_and_out_of_it_and_is_one_undo(fight):
    await fight.play("cy: /character create name:Cy class:rogue level:1")
    await fight.play('gm: /coins change:"+100 gp" who:party split:true')
    names = ("Ana", "Bo", "Cy")
    assert [await number(fight, name, "coins") for name in names] == [33.34, 33.33, 33.33]
    assert "33 gp 3 sp 3 cp" in (await fight.play("cy: /coins")).to("cy")
    assert "not together" in await fight.refused("ana: /item give name:1 gp to:Cy")
    await fight.play("gm: /undo")
    assert [await number(fight, name, "coins") for name in names] == [0, 0, 0]


@pytest.mark.parametrize(("given", "ac"), [("", 18), ("ac:19", 19)])
async def test_armour_moves_ac_whether_or_not_it_was_given(camp, given, ac):
    await camp.play(f"cy: /character create name:Cy class:fighter level:1 {given}")
    out = await camp.play("cy: /item add name:+1 plate\ncy: /item equip name:plate")
    assert f"AC is now {ac + 3}" in out.public
    await camp.play("cy: /item give name:shield to:Bo")
    assert await number(camp, "Cy", "ac") == ac + 1
    await camp.play("gm: /undo\ncy: /item equip name:chain mail")
    assert await number(camp, "Cy", "ac") == ac


async def test_an_ac_that_is_typed_holds_the_gear_that_is_on(camp):
    await camp.play("""
        bo: /item add name:plate
        bo: /item equip name:plate
        bo: /character edit ac:19
        bo: /character edit scores:"8 18 14 16 12 10"
    """)
    assert await number(camp, "Bo", "ac") == 19
    assert "/item equip" in await camp.refused("bo: /character edit armor:leather")


async def test_three_attunements_are_the_most(camp, tmp_path):
    (tmp_path / "rings.toml").write_text("".join(f"[item.{n}]\nattunement = true\n" for n in "xyz"))
    await camp.play("gm: /homebrew import file:rings.toml\nana: /item add name:ring of protection")
    for name in "xyz":
        await camp.play(f"ana: /item add name:{name}\nana: /item equip name:{name}")
    assert "X, Y and Z" in await camp.refused("ana: /item equip name:ring of protection")
    save = "dice d20 10\nana: /save what:int"
    assert "= 10" in await camp.play(save)
    await camp.play("ana: /item equip name:x off:true\nana: /item equip name:ring of protection")
    assert "= 11" in await camp.play(save)
    assert await number(camp, "Ana", "ac") == 19


async def test_a_magic_weapon_keeps_up_with_its_owner(camp):
    await camp.play("""
        gm: /homebrew import file:pack.toml
        ana: /item add name:longsword +2
        ana: /character edit level:5
        ana: /item add name:belt of might
        ana: /item equip name:belt
    """)
    assert "+10, 1d8+7" in await camp.play("ana: /character show")


async def test_my_axe_is_the_better_axe_and_a_typed_one_does_not_go_stale(fight):
    out = await fight.play("""
        cy: /character create name:Grukk class:barbarian level:4 scores:18 14 16 8 10 10
        cy: /character attack name:"Greataxe +1" bonus:7 damage:1d12+5 [slashing]
        cy: /character attack name:Horns bonus:3 damage:1d6
        cy: /join
        cy (dm): hit the ogre with my axe
        gm: /xp award amount:4000
        cy: /character level
        cy: /character show
    """)
    assert "Grukk: Greataxe +1 → Ogre" in out.line(5)
    assert "were given: Horns" in out.line(7)
    assert "+8, 1d12+5" in out.line(8)


async def test_a_weapons_rider_is_its_own_and_waits_for_attunement(fight):
    await fight.play("ana: /item add name:flame tongue\nana: /item add name:longsword +1")
    hit = "dice d20 15 15"
    assert "fire" not in (await play_round(fight, "flame tongue the ogre", dice=hit)).public
    await fight.play("gm: /item equip name:flame tongue character:Ana")
    assert "fire" in (await play_round(fight, "flame tongue the ogre", dice=hit)).public
    out = await play_round(fight, "hit the ogre with my longsword +1", dice=hit)
    assert "15 + 7" in out.public
    assert "fire" not in out.public


async def test_magic_ammunition_is_shot_only_by_name_and_is_used_up(fight):
    await fight.play("ana: /item add name:arrows +1")
    await play_round(fight, "shoot the ogre")
    assert await items(fight, "Ana") == {"Arrow +1": 1}
    out = await play_round(fight, "longbow (arrow +1) at the ogre", dice="dice d20 15 15")
    assert "15 + 5" in out.public
    assert await items(fight, "Ana") == {}


async def test_potions_are_drunk_and_fed_in_plain_words_and_undo_returns_them(fight):
    await fight.play("""
        gm: /hp target:party change:-20
        ana: /item add name:potion of healing
        bo: /item add name:potion of greater healing
        bo: /item add name:potion of healing
    """)
    await play_round(fight, "give Bo a healing potion", "drink a potion", "dice d4 1 1 1 1")
    assert await number(fight, "Bo", "hp") == 18
    assert await items(fight, "Ana") == {}
    assert await items(fight, "Bo") == {"Potion of Greater Healing": 1}
    assert "no action" in await fight.refused("ana: /declare action:potion of healing")
    await fight.play("gm: /undo")
    assert await items(fight, "Ana") == {"Potion of Healing": 1}


async def test_to_give_a_weapon_or_a_wand_is_never_to_use_it(fight):
    await fight.play("ana: /item add name:wand of magic missiles")
    for thing in ("javelin", "wand"):
        assert "“give Bo" in await fight.play(f"ana (dm): give Bo my {thing}")


async def test_a_wands_higher_level_costs_charges_and_no_spell_points(fight):
    await fight.play("bo: /item add name:wand of magic missiles")
    order = "wand of magic missiles level 3 at the ogre"
    await play_round(fight, bo=order, dice="dice d4 1")
    assert (await fight.creature("Ogre"))["hp"] == 290
    assert await number(fight, "Bo", "spent") == {"Wand of Magic Missiles": 3}
    declare = "bo: /declare action:wand of magic missiles target:Ogre level:"
    assert "has 4 left" in await fight.refused(f"{declare}5")
    assert "1 to 7" in await fight.refused(f"{declare}8")
    await play_round(fight, bo="cast magic missile at the ogre")
    assert await number(fight, "Bo", "spent") == {"Wand of Magic Missiles": 3, "Spell points": 2}


async def test_a_counter_named_for_a_spell_casts_it_at_its_own_level_only(fight):
    await fight.play("""
        ana: /character spell name:magic missile
        ana: /character counter name:Magic Missile uses:7
    """)
    assert "only at level 1" in await fight.refused(
        "ana: /declare action:magic missile target:Ogre level:3"
    )


async def test_charges_go_with_the_item_and_return_by_dice(fight):
    await fight.play("bo: /item add name:wand of magic missiles")
    await play_round(fight, bo="wand level 6 at the ogre")
    out = await fight.play("gm: /fight end\nbo: /item give name:wand to:Ana\nana: /item list")
    assert "1/7 charges" in out
    assert await number(fight, "Bo", "spent") == {}
    assert "4/7 charges" in await fight.play("dice d6 2\nana: /rest kind:long\nana: /item list")


@pytest.mark.parametrize(("face", "left"), [(1, {}), (2, {"Wand of Magic Missiles": 1})])
async def test_the_last_charge_can_destroy_a_wand(fight, face, left):
    await fight.play("ana: /item add name:wand of magic missiles")
    await play_round(fight, "wand level 7 at the ogre", dice=f"dice d20 {face}")
    assert await items(fight, "Ana") == left


@pytest.mark.parametrize(("face", "is_cast"), [(9, False), (10, True)])
async def test_a_scroll_above_its_readers_level_takes_a_check_and_is_gone(fight, face, is_cast):
    await fight.play("bo: /item add name:Spell Scroll (Fireball)")
    out = await play_round(
        fight, bo="read the fireball scroll at the ogre", dice=f"dice d20 {face}"
    )
    assert ("DC 15" in out.public) is is_cast
    assert await items(fight, "Bo") == await number(fight, "Bo", "spent") == {}


async def test_a_scroll_is_only_for_its_classes_and_at_its_own_level(fight):
    await fight.play("gm: /item add name:scroll of sleep character:party")
    order = "/declare action:scroll of sleep target:Ogre"
    assert "cannot read" in await fight.refused(f"ana: {order}")
    assert "at level 1," in await fight.refused(f"bo: {order} level:2")


async def test_a_staff_is_a_weapon_and_casts_each_of_its_spells_once_attuned(fight):
    await fight.play("gm: /homebrew import file:pack.toml\nana: /item add name:staff of embers")
    assert "Burning" not in str(await fight.complete("ana: /declare action:"))
    await fight.play("ana: /item equip name:staff\nana: /reactions reaction:shield choice:always")
    offered = await fight.complete("ana: /declare action:ember")
    assert set(offered) == {"Staff of Embers", "Burning Hands (Staff of Embers)"}
    out = await fight.play("""
        ana (dm): cast burning hands at the ogre
        bo (dm): dodge
        gm: /declare who:Ogre action:javelin target:Ana
        dice d20 14 14 14 14 14 14
        gm: /resolve
    """)
    assert "DC 17" in out.public
    assert "casts Shield (level 1) from the Staff of Embers" in out.public
    assert await number(fight, "Ana", "spent") == {"Staff of Embers": 3}


async def test_an_item_of_several_doses_is_gone_with_the_last(camp):
    await camp.play("gm: /homebrew import file:pack.toml\nana: /item add name:salve count:2")
    for left in (2, 1, 1):
        await camp.play("gm: /hp target:Ana change:-1\nana: /use what:salve")
        assert await items(camp, "Ana") == {"Salve": left}


async def test_gear_cannot_be_swapped_for_free_once_a_fight_has_begun(fight):
    await fight.play("ana: /item add name:plate\nana: /item add name:ring of protection")
    await play_round(fight)
    assert "minutes" in await fight.refused("ana: /item equip name:plate")
    assert "minutes" in await fight.refused("ana: /item give name:chain mail to:Bo")
    assert "short rest" in await fight.refused("ana: /item equip name:ring")
    await fight.play("ana: /item equip name:shield off:true")
    assert "action" in await fight.refused("ana: /declare action:longsword target:Ogre")
    assert "has none" in await fight.refused("ana: /item equip name:shield")
    await fight.play("gm: /item equip name:plate character:Ana\ngm: /undo")
    assert await number(fight, "Ana", "ac") == 16


async def test_a_player_changes_no_item_while_a_round_is_being_resolved(fight):
    await fight.play(f"ana (dm): I juggle three torches\nbo (dm): dodge\n{ROUND}")
    assert "being resolved" in await fight.refused("bo: /item give name:dagger to:Ana")


async def test_automatic_orders_drink_a_monsters_potion_and_keep_it_secret(fight):
    out = await fight.play("gm: /item add name:potion of supreme healing character:Ogre")
    assert not out.public
    await fight.play("gm: /hp target:Ogre change:-200\nana (dm): dodge\nbo (dm): dodge")
    out = await fight.play('gm: press "GM panel"\ngm: press "Fill in"\ngm: /resolve')
    assert "Ogre uses Potion of Supreme Healing" in out.public


async def test_a_character_file_brings_items_coins_and_charges(camp, tmp_path):
    out = await camp.play("""
        ana: /item add name:plate +1
        ana: /item equip name:plate
        ana: /item add name:wand of magic missiles
        ana: /character spend name:wand amount:2
        ana: /coins change:3 pp 4 ep
        ana: /character export
    """)
    data = out.files[0].read_bytes()
    (tmp_path / "ana.json").write_bytes(data)
    before = await camp.character("Ana")
    await camp.play("ana: /character delete name:Ana\nana: /character import file:ana.json")
    after = await camp.character("Ana")
    assert all(after[field] == before[field] for field in ("items", "coins", "spent", "ac"))

    await camp.play("ana: /coins change:-1 pp\nana: /item remove name:plate")
    assert "Plate" in (await camp.play("ana: /character import file:ana.json")).public
    assert (await number(camp, "Ana", "coins"), await number(camp, "Ana", "ac")) == (22, 21)

    file = json.loads(data)
    file["items"][0]["equipped"] = True
    (tmp_path / "ana.json").write_text(json.dumps(file))
    assert "one suit" in await camp.refused("ana: /character import file:ana.json")


async def test_importing_again_in_a_fight_keeps_both_the_sheet_and_the_items(fight, tmp_path):
    out = await fight.play("ana: /item add name:dagger +1\nana: /character export")
    (tmp_path / "ana.json").write_bytes(out.files[0].read_bytes())
    await fight.play("""
        ana: /item remove name:dagger
        ana: /character edit hp:12
        ana: /character import file:ana.json
        ana: /declare action:dagger +1 target:Ogre
    """)
    assert (await fight.creature("Ana"))["max_hp"] == 40


async def test_an_item_is_used_from_the_panel(fight):
    await fight.play("""
        bo: /item add name:wand of magic missiles
        bo: press Declare
        bo: pick "Wand of Magic Missiles"
    """)
    out = await fight.play("bo: pick Ogre")
    assert "Wand of Magic Missiles → Ogre" in out


async def test_a_counter_never_swallows_a_gain(camp):
    await camp.play("ana: /character counter name:gp uses:600 recharge:never")
    assert "625 would not fit" in await camp.refused("ana: /character spend name:gp amount:-25")


async def test_names_are_suggested(camp):
    assert "Scroll of Fireball" in await camp.complete("ana: /item add name:scroll of fire")
    assert "Longsword +2" in await camp.complete("ana: /item add name:longsword +")
    assert await camp.complete("ana: /item equip name:") == ["Chain Mail", "Shield"]


@pytest.mark.parametrize(
    ("words", "order", "spent"),
    [
        (
            "expend 1 or more of its charges to cast the burning hands spell from it. "
            "You can increase the spell slot level by one for each additional charge you expend",
            "rod of sparks level 2 at the ogre",
            2,
        ),
        (
            "expend 1 or more charges to cast one of the following spells from it, using your "
            "spell save DC: burning hands (1 charge), sleep (2 charges), or fireball (3 charges)",
            "cast fireball at the ogre",
            3,
        ),
    ],
)
async def test_a_wand_can_be_taught_in_words(fight, words, order, spent):
    text = (
        f"This rod has 5 charges. While holding it, you can use an action to {words}. "
        "The rod regains 1d4 + 1 expended charges daily at dawn."
    )
    out = await fight.play(f'gm: /homebrew add kind:item name:Rod of Sparks text:"{text}"')
    assert "Left to you" not in out
    assert "1d4+1 of them" in out
    await fight.play("ana: /item add name:rod of sparks")
    await play_round(fight, order)
    assert await number(fight, "Ana", "spent") == {"Rod of Sparks": spent}


async def test_gear_is_out_of_reach_in_another_shape(fight):
    await fight.play("""
        cy: /character create name:Cy class:druid level:2
        cy: /item add name:potion of healing
        cy: /join
        cy (dm): turn into a wolf
    """)
    await play_round(fight)
    assert "own shape" in await fight.refused("cy: /declare action:potion of healing")
    assert "own shape" in await fight.refused("cy: /item give name:potion to:Bo")


@pytest.mark.parametrize("subclass", ["life", "light"])
async def test_a_lasting_spell_keeps_the_attack_bonus_of_its_scroll(fight, subclass):
    """One of them knows the spell, and the other does not."""
    await fight.play(f"""
        cy: /character create name:Cy class:cleric level:9 scores:"9 9 9 9 20 9" subclass:{subclass}
        cy: /item add name:scroll of spiritual weapon
        cy: /join
    """)
    for spell in ("scroll of spiritual weapon", "spiritual weapon"):
        await fight.play(f"cy: /declare action:dodge bonus:{spell} target:Ogre")
        out = await play_round(fight, dice="dice d20 12 12 12 12 12 12")
        assert "12 + 5" in await fight.play("gm: /fight log")
        assert "12 + 9" not in await fight.play("gm: /fight log")
        assert "Spiritual Weapon" in out.public
    assert await items(fight, "Cy") == {}


async def test_healing_the_unhurt_is_refused_between_fights(camp):
    await camp.play("""
        cy: /character create name:Cy class:cleric level:1 subclass:life
        cy: /item add name:potion of healing
    """)
    for line in ("/use what:potion of healing", "/cast spell:cure wounds target:Bo"):
        assert "is unhurt" in await camp.refused(f"cy: {line}")
    assert await items(camp, "Cy") == {"Potion of Healing": 1}
    assert await number(camp, "Cy", "spent") == {}


async def test_an_order_to_heal_the_unhurt_is_taken_with_a_warning(fight):
    await fight.play("ana: /item add name:potion of healing")
    assert "Ana is unhurt" in await fight.play("ana (dm): drink a potion")
    assert "unhurt" not in await fight.play("ana: /declare action:potion of healing target:Ogre")
    await fight.play("gm: /hp target:Ana change:-1")
    assert "unhurt" not in await fight.play("ana (dm): drink a potion")


async def test_charges_return_for_each_day_that_passes(camp):
    await camp.play("""
        gm: /homebrew import file:pack.toml
        ana: /item add name:staff of embers
        ana: /character spend name:staff amount:5
        ana: /character spend name:second wind amount:1
    """)
    for time, spent in (("23 hours", 5), ("2 days", 1)):
        await camp.play(f"gm: /time advance:{time}")
        assert await number(camp, "Ana", "spent") == {"Staff of Embers": spent, "Second Wind": 1}


async def test_a_gm_is_told_the_option_that_says_whose_item_it_is(table):
    await table.play("gm: /fight start\ngm: /fight add monster:goblin")
    assert "character:" in await table.refused("gm: /item add name:rope")
