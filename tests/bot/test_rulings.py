"""The buttons and forms of a ruling."""

import pytest

SCENE = """
    gm: /fight start
    bo: /character create name:Grukk class:barbarian level:4
    ana: /character create name:Vex class:wizard level:5
    ana: /character spell name:shield
    bo: /join
    ana: /join
    gm: /fight add monster:ogre count:2 hp:100
    gm: /declare who:ogres action:wait
    ana: /declare action:wait
"""


async def stop(table, order="", who="bo"):
    await table.play(SCENE)
    return await table.play(f'{who}: /declare note:"I swing the lamp" {order}\ngm: /resolve')


async def rule(table, button, fields):
    return await table.play(f'gm: press "{button}"\ngm: fill {fields}')


async def wounds(table, name="Ogre 1"):
    creature = await table.creature(name)
    return creature["max_hp"] - creature["hp"]


async def test_an_attack_meets_cover_and_carries_its_riders(table):
    await stop(table, "cover:half bonus:rage")
    await table.play("dice d20 7 8\ndice d6 3")
    fields = '"Who" "Ogre 1, Ogre 2" "To hit" "+5" "Damage" "1d6 fire" "Condition" "prone"'
    await rule(table, "Attack", fields)
    out = await table.play('gm: press "Done"')
    assert "Grukk → Ogre 1: 7 + 5 = 12 (half cover +2 AC), miss" in out.public
    assert "Grukk → Ogre 2: 8 + 5 = 13 (half cover +2 AC), hit: 5 fire" in out.public
    assert (await wounds(table), await wounds(table, "Ogre 2")) == (0, 5)
    assert "prone" in (await table.creature("Ogre 2"))["conditions"]
    assert "prone" not in (await table.creature("Ogre 1"))["conditions"]


async def test_a_critical_hit_doubles_every_kind_of_dice(table):
    await stop(table)
    await table.play("dice d20 20\ndice d6 3\ndice d8 1")
    await rule(table, "Attack", '"Who" "Ogre 1" "Damage" "1d8+3 slashing and 1d6 fire damage"')
    assert "5 slashing + 6 fire" in (await table.play('gm: press "Done"')).public


@pytest.mark.parametrize("kind", ["Melee weapon", "Ranged spell"])
async def test_an_attack_stops_for_a_reaction_and_comes_back_to_the_ruling(table, kind):
    await stop(table)
    await table.play("dice d20 10")
    out = await rule(table, "Attack", f'"Who" "Vex" "To hit" "4" "Damage" "9" "Kind" "{kind}"')
    assert "Shield" in out.dms("ana")
    out = await table.play('restart\nana: press "Yes"')
    assert "I swing the lamp" in out.to("gm")
    assert "casts Shield" in (await table.play('gm: press "Done"')).public
    assert await wounds(table, "Vex") == 0
    assert (await table.fight())["round"] == 2


async def test_an_attack_sets_off_a_ready(table):
    await table.play(SCENE)
    await table.play("""
        ana: /declare action:"fire bolt" target:"Ogre 2" when:"Grukk attacks"
        bo: /declare note:"I swing the lamp"
        gm: /resolve
    """)
    await rule(table, "Attack", '"Who" "Ogre 1" "Damage" "1"')
    assert "Vex → Ogre 2" in (await table.play('gm: press "Done"')).public


@pytest.mark.parametrize("button", ["Attack", "Damage"])
async def test_a_ruled_blow_keeps_a_rage(table, button):
    await stop(table, "bonus:rage")
    await table.play("""
        gm: press "Done"
        gm: /declare who:ogres action:wait
        ana: /declare action:wait
        bo: /declare note:"I throw the table"
        gm: /resolve
    """)
    await rule(table, button, '"Who" "Ogre 1" "Damage" "4"')
    await table.play('gm: press "Done"')
    assert (await table.fight())["round"] == 3
    assert "raging" in (await table.play("bo: /fight status")).text.lower()


@pytest.mark.parametrize(
    ("button", "damage", "die", "dealt"),
    [
        ("Save", "10 necrotic", 19, 5),
        ("Save for none", "10 necrotic", 19, 0),
        ("Save for none", "10 necrotic", 2, 10),
        ("Save", "10 necrotic, none on a success", 19, 0),
        ("Save for none", "10 necrotic (half on a save)", 19, 5),
    ],
)
async def test_a_success_halves_or_stops_the_damage(table, button, damage, die, dealt):
    await stop(table)
    await table.play(f"dice d20 {die}")
    await rule(table, button, f'"Who" "Ogre 1" "Ability" "Wisdom" "DC" "14" "Damage" "{damage}"')
    assert await wounds(table) == dealt


async def test_names_are_menus_with_the_target_chosen(table):
    await stop(table, 'target:"Ogre 2"')
    form = (await table.play('gm: press "Save"')).to("gm")
    assert "Who: Grukk | Ogre 1 | ✓ Ogre 2 | Vex | party | foes | Ogres" in form
    assert "Ability: Strength | Dexterity" in form
    assert "Condition on a failure: blinded | charmed" in form


async def test_a_crowd_is_typed(table):
    await stop(table)
    await table.play("gm: /fight add monster:rat count:30")
    assert "Rat 1 |" not in await table.play('gm: press "Damage"')
    await table.play('gm: fill "Who" "Ogre 1" "Damage" "2"')
    assert await wounds(table) == 2


async def test_a_script_may_type_in_a_forms_menu(table):
    await stop(table)
    await table.play("dice d20 2")
    fields = '"Who" "monsters" "Ability" "wis" "DC" "14" "Condition" "label cursed"'
    await rule(table, "Save", fields)
    assert "cursed" in (await table.play('gm: press "Done"')).public


async def test_a_label_has_a_field_of_its_own(table):
    await stop(table)
    await rule(table, "Condition", '"Who" "Ogres" "Or a label" "Oiled"')
    assert "oiled" in (await table.play('gm: press "Done"')).public


async def test_what_cannot_be_read_is_refused_and_the_ruling_stays(table):
    await stop(table)
    for button, fields, cause in [
        ("Attack", '"To hit" "lots"', "such as +5"),
        ("Attack", '"To hit" "+500"', "from -100 to +100"),
        ("Attack", '"Kind" "psionic"', "no kind of attack"),
        ("Damage", '"Damage" "2d6 fier"', "not all dice and types"),
        ("Damage", '"Damage" "2d6 fire, and prone"', "not all dice and types"),
        ("Damage", '"Damage" "fire"', "not all dice and types"),
        ("Save", '"Ability" "luck" "DC" "12"', "no ability called"),
        ("Condition", '"Rounds" "2"', "Choose a condition"),
    ]:
        await table.play(f'gm: press "{button}"')
        assert cause in await table.refused(f'gm: fill "Who" "Ogre 1" {fields}')
    await table.play('gm: press "Done"')
