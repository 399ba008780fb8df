"""What an imported character's player reads, and how its spells are paid for."""

import json

from tests.support.character_files import beyond, beyond_class, carried, defined, grant


def free(name, **more):
    return defined(name) | {"usesSpellSlot": False, "limitedUse": {"maxUses": 1}, **more}


def sorcerer(tmp_path, *spells):
    raw = beyond(name="Sile", classes=[beyond_class("Sorcerer", 5)], spells={"race": spells})
    (tmp_path / "sile.json").write_text(json.dumps(raw))
    return """
        gm: /campaign new
        ana: /character import file:sile.json
        gm: /fight start name:F
        ana: /join
        gm: /fight add monster:ogre hp:200
    """


def casting(order):
    return f"""
        ana: /declare action:magic missile target:ogre {order}
        gm: /declare who:ogre action:wait
        gm: /resolve
    """


async def points(table):
    return (await table.export())["characters"][0]["spell_points"]


async def test_a_free_casting_goes_first_and_points_pay_for_the_rest(table, tmp_path):
    paid = defined("Magic Missile") | {"usesSpellSlot": True}
    await table.play(sorcerer(tmp_path, free("Magic Missile"), paid))
    for order, left in (("level:3", 22), ("", 22), ("", 20)):
        await table.play(casting(order))
        assert await points(table) == left


async def test_a_spell_that_is_only_free_goes_off_at_its_one_level(table, tmp_path):
    await table.play(sorcerer(tmp_path, free("Magic Missile", castAtLevel=2)))
    out = await table.play("ana: /declare action:magic missile target:ogre level:3", refusals=True)
    assert "only at level 2" in out.refusal
    assert "(level 2)" in (await table.play(casting(""))).line(3)
    assert await points(table) == 27


async def test_learning_a_free_spell_lets_points_pay_for_it(table, tmp_path):
    await table.play(sorcerer(tmp_path, free("Magic Missile")))
    await table.play("ana: /character spell name:magic missile")
    await table.play(casting("level:2"))
    assert await points(table) == 24


async def test_removing_a_free_spells_counter_does_not_make_it_endless(table, tmp_path):
    await table.play(sorcerer(tmp_path, free("Magic Missile")))
    await table.play("ana: /character remove name:magic missile")
    await table.play(casting(""))
    assert await points(table) == 25


async def test_long_lists_are_cut_before_a_number_is_and_a_file_has_the_whole(table, tmp_path):
    loot = [carried(f"Curious Trinket {n}", id_=n, magic=True) for n in range(90)]
    raw = beyond(inventory=loot, modifiers={"feat": [grant("bonus", "speed-flying", 5)]})
    (tmp_path / "zoe.json").write_text(json.dumps(raw))
    out = await table.play("ana: /character import file:zoe.json")
    caveats = out.text.partition("How it plays")[2]
    assert "+5 to speed flying" in caveats
    assert "Curious Trinket 89" not in caveats
    assert "Curious Trinket 89" in out.files[0].read_text()
    assert len(caveats) < 1700


def rime_caster(tmp_path, name="Sile", dice="20", **changes):
    text = f"One creature takes {dice} cold damage."
    rime = defined("Rime Grip", level=1, description=text, range={"rangeValue": 60})
    sorcery = {"classes": [beyond_class("Sorcerer", 5)], "classSpells": [{"spells": [rime]}]}
    (tmp_path / f"{name}.json").write_text(json.dumps(beyond(name=name, **sorcery, **changes)))
    return f"/character import file:{name}.json"


GRIPPING = """
    gm: /fight start name:F
    ana: /join
    gm: /fight add monster:ogre hp:200
    ana: /declare action:rime grip target:ogre
    gm: /declare who:ogre action:wait
    gm: /resolve
"""


async def test_a_files_own_spell_is_cast_and_the_gm_is_told_of_it(table, tmp_path):
    out = await table.play(f"gm: /campaign new\nana: {rime_caster(tmp_path)}")
    assert "Read from the file:** Rime Grip" in out
    assert "@gm: **Sile**'s file brought rules of its own" in out
    assert "20 cold" in await table.play(GRIPPING)


async def test_the_gm_can_read_an_own_entry_and_correct_it(table, tmp_path):
    await table.play(f"gm: /campaign new\nana: {rime_caster(tmp_path)}")
    assert "rime grip" in (await table.play("gm: /homebrew show name:Sile")).files[0].read_text()
    shown = await table.play("gm: /homebrew show name:rime grip")
    (tmp_path / "fixed.toml").write_text(shown.files[0].read_text().replace("20 cold", "7 cold"))
    await table.play("gm: /homebrew import file:fixed.toml")
    assert "7 cold" in await table.play(GRIPPING)


async def test_one_players_file_does_not_change_anothers_spell(table, tmp_path):
    await table.play(f"""
        gm: /campaign new
        ana: {rime_caster(tmp_path)}
        bo: {rime_caster(tmp_path, "Tam", "1")}
    """)
    both = GRIPPING.replace("ana: /join", "bo: /join\nana: /join")
    both = both.replace("gm: /declare", "bo: /declare action:rime grip target:ogre\ngm: /declare")
    out = await table.play(both)
    assert "20 cold" in out
    assert "1 cold" in out
