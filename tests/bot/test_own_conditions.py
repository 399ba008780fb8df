"""/condition with an effect, and what a condition is called."""

import pytest

from rules.mechanics import condition_names
from rules.model import HouseRules
from rules.packs import built_in, pack_from

PARTY = """
    gm: /fight start
    ana: /character create name:Ana class:wizard level:5
    bo: /character create name:Bo class:wizard level:5
    ana: /join
    bo: /join
    gm: /fight add monster:ogre
"""
WARD = 'gm: /condition target:Ana add:Warded effect:"+2 to AC and resistance to fire damage"'


async def ac(table, name):
    return (await table.creature(name))["ac"]


async def test_it_has_its_numbers_at_once_and_across_a_restart_and_an_undo(table):
    await table.play(PARTY)
    out = await table.play(WARD)
    assert "AC: +2" in out.to("gm")
    assert "Ana is Warded" in out.public
    await table.play("restart\ngm: /hp target:Ana change:-10 type:fire")
    assert ((await table.creature("Ana"))["hp"], await ac(table, "Ana")) == (27, 14)
    await table.play("gm: /condition target:Ana remove:warded")
    assert await ac(table, "Ana") == 12
    await table.play("gm: /undo")
    assert await ac(table, "Ana") == 14
    await table.play("gm: /undo\ngm: /undo")
    assert await ac(table, "Ana") == 12


async def test_it_works_between_fights_and_comes_into_the_next(table):
    await table.play(f"{PARTY}\ngm: /fight end\n{WARD}\ngm: /hp target:Ana change:-10 type:fire")
    assert "Warded" in (await table.play("ana: /character show")).text
    await table.play("gm: /fight start\nana: /join")
    assert ((await table.creature("Ana"))["hp"], await ac(table, "Ana")) == (27, 14)


async def test_it_works_in_a_pause_and_a_rulings_menu_has_it(table):
    await table.play(PARTY)
    await table.play(f"""
        gm: /declare who:all action:wait
        bo: /declare note:"I share the ward"
        gm: /resolve
        {WARD}
    """)
    assert await ac(table, "Ana") == 14
    form = await table.play('gm: press "Condition"')
    assert "Warded" in form.text
    assert "blessed" in form.text
    out = await table.play('gm: fill "Who" "Bo" "Condition" "Warded" "Or one that" "stoneskin"')
    assert await ac(table, "Bo") == 14
    assert "stoneskin" in out.public


async def test_the_same_name_with_another_effect_leaves_the_first_as_it_is(table):
    await table.play(f"{PARTY}\n{WARD}\n{WARD}")
    out = await table.play('gm: /condition target:Bo add:warded effect:"+5 to AC"')
    assert "warded (2)" in out.to("gm")
    assert "Bo is warded." in out.public
    assert (await ac(table, "Ana"), await ac(table, "Bo")) == (14, 17)
    assert "2 conditions" in (await table.play("gm: /homebrew list")).text


async def test_a_built_in_name_is_never_changed(table):
    await table.play(f"""{PARTY}
        gm: /condition target:Ana add:poisoned effect:"-2 to AC"
        gm: /condition target:Bo add:poisoned
        gm: /condition target:Ogre add:hasted effect:"+1 to AC"
    """)
    assert [await ac(table, name) for name in ("Ana", "Bo", "Ogre")] == [10, 12, 12]
    assert (await table.creature("Ana"))["conditions"] == ["poisoned"]
    await table.play('gm: /condition target:"Ana, Bo" remove:poisoned')
    await table.play('gm: /condition target:Ogre remove:"hasted (2)"')
    assert [await ac(table, name) for name in ("Ana", "Bo", "Ogre")] == [12, 12, 11]


@pytest.mark.parametrize("name", ["dead", "stable", "hidden", "exhaustion", "Lucky", "label x"])
async def test_any_name_will_do(table, name):
    await table.play(f'{PARTY}\ngm: /condition target:Ana add:"{name}" effect:"+2 to AC"')
    assert ((await table.creature("Ana"))["hp"], await ac(table, "Ana")) == (32, 14)
    assert (await table.creature("Ana"))["conditions"] == []


async def test_what_is_not_played_is_named(table):
    await table.play(PARTY)
    effect = "+1 to AC. Birds attack its hat."
    out = await table.play(f'gm: /condition target:Ana add:odd effect:"{effect}"')
    assert "❗ Birds attack its hat" in out.to("gm")
    assert await ac(table, "Ana") == 13


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gm: /condition target:Nobody add:warded", "Nobody"),
        ("gm: /condition target:Ana", "one name"),
        ("ana: /condition target:Ana add:warded", "GM"),
    ],
)
async def test_a_refusal_keeps_nothing(table, line, cause):
    await table.play(PARTY)
    assert cause in await table.refused(f'{line} effect:"+2 to AC"')
    assert "no homebrew" in (await table.play("gm: /homebrew list")).text


async def test_a_hidden_creatures_condition_is_not_offered_to_players(table):
    await table.play(f"""{PARTY}
        gm: /fight add monster:ghoul hidden:true
        gm: /condition target:Ghoul add:Gravebound effect:"+2 to AC"
    """)
    assert "Gravebound" in await table.complete("gm: /condition add:Grave")
    for line in ("ana: /condition add:Grave", "ana: /lookup name:Grave"):
        assert "Gravebound" not in await table.complete(line)


async def test_a_label_never_gains_numbers(table):
    await table.play(f"""{PARTY}
        gm: /condition target:Ogre add:"label warded"
        {WARD}
        gm: /condition target:Bo add:"label warded, label hasted"
    """)
    assert (await ac(table, "Ogre"), await ac(table, "Bo")) == (11, 12)


async def test_a_spells_condition_can_be_given_and_says_what_it_lacks(table):
    await table.play(f"{PARTY}\ngm: /condition target:Ana add:hasted")
    assert await ac(table, "Ana") == 14
    out = await table.play('gm: /condition target:Bo add:"protection from energy"')
    assert "needs a caster, a level or a choice" in out.to("gm")
    assert "Bo is prone" in (await table.play("gm: /condition target:Bo add:pro")).public
    assert "no condition" in await table.refused("gm: /condition target:Bo add:idle")


@pytest.mark.parametrize(
    ("title", "told"),
    [
        ("Warded", "Ana is Warded."),
        ("Marked for Death", "Ana is Marked for Death."),
        ("On Fire", "Ana is On Fire."),
        ("Frozen", "Ana is Frozen."),
        ("Sacred Vow", "Ana gains Sacred Vow."),
        ("Blessing", "Ana gains Blessing."),
        ("Speed", "Ana gains Speed."),
        ("Frost Ring", "Ana gains Frost Ring."),
        ("Grave Chill", "Ana is under Grave Chill."),
    ],
)
def test_a_title_reads_well(title, told):
    tables = {"condition": {"c1": {"title": title}}, "spell": {"Grave Chill": {"level": 1}}}
    rules = HouseRules(ruleset=built_in().layered(pack_from(tables)))
    assert condition_names.gained(rules, "Ana", "c1") == told
