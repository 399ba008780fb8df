import json
import shutil

import pytest

from tests.support.character_files import beyond, beyond_class, foundry

ANA = "ana: /character create name:Ana class:fighter level:3"
FIGHT = f"gm: /fight start\n{ANA}\nana: /join\n"


async def test_a_class_and_a_level_make_a_whole_sheet(table):
    out = await table.play("ana: /character create name:Ana class:cleric level:5")
    assert not out.public
    for part in ("Cleric 5", "**XP** 6,500 of 14,000", "Cure Wounds", "**Spell points** 27/27"):
        assert part in out.to("ana")


async def test_options_are_final_values(table):
    await table.play(
        'ana: /character create name:Ana class:"fighter 5/wizard 9" level:14 subclass:champion '
        'scores:"16 14 14 16 12 8" hp:90 ac:21 armor:plate speed:35 feats:alert points:formula'
    )
    ana = await table.character("Ana")
    assert (ana["max_hp"], ana["ac"], ana["spell_points"]) == (90, 21, 44)
    assert ana["scores"] == [16, 14, 14, 16, 12, 8]


async def test_what_is_not_automated_is_said(table):
    assert "**Left to the GM** Chef" in await table.play(f"{ANA} feats:chef")


async def test_a_species_is_on_the_sheet_and_in_the_export(table):
    assert "Hill Dwarf" in await table.complete("ana: /character create species:hill")
    out = await table.play(f"{ANA} species:dwarf\nana: /character edit species:stout halfling")
    assert "**Senses** darkvision 60 ft" in out.line(1)
    assert "Small Stout Halfling" in out.line(2)
    assert (await table.character("Ana"))["species"] == "stout halfling"
    assert "kept as a note" in await table.play("ana: /character edit species:plasmoid")


async def test_each_change_is_told_and_can_be_taken_off(table):
    out = await table.play(f"""
        {ANA}
        ana: /character attack name:Sling bonus:+4 damage:"1d4+2 bludgeoning" range:30
        ana: /character spell name:"fire bolt, light"
        ana: /character edit ac:15 rename:Anya
        ana: /character remove name:sling
        ana: /character remove name:light
        ana (dm): /character show
    """)
    assert "**Sling** +4, 1d4+2 bludgeoning, 30" in out.line(2)
    assert "**Cantrips** Fire Bolt, Light" in out.line(3)
    assert "**AC** 15" in out.line(4)
    assert "**Removed** Sling" in out.line(5)
    assert "**Removed** Light" in out.line(6)
    assert "Anya" in out.dms("ana")
    assert "Sling" not in out.dms("ana")


async def test_a_change_reaches_a_running_fight(table):
    await table.play(f"{FIGHT}ana: /character edit hp:50")
    assert (await table.creature("Ana"))["max_hp"] == 50


async def test_a_counter_is_spent_and_recharges(table):
    await table.play(f"""
        {ANA}
        ana: /character counter name:Luck uses:3 recharge:"short rest"
        ana: /character spend name:luck amount:2
    """)
    assert "**Luck** 1/3 (short rest)" in await table.play("ana: /character show")
    assert "Luck" in await table.refused("ana: /character spend name:luck amount:2")
    assert "**Luck** 3/3" in await table.play("ana: /rest kind:short\nana: /character show")


async def test_a_level_waits_for_the_xp_and_is_announced(table):
    await table.play(FIGHT)
    assert "2,700 XP" in await table.refused("ana: /character level")
    out = await table.play("gm: /xp award amount:1800\nana: /character level feats:tough")
    assert "**Ana** reaches level 4" in out.public
    assert (await table.character("Ana"))["level"] == 4


async def test_use_chooses_between_characters(table):
    out = await table.play(f"""
        {ANA}
        ana: /character create name:Bo class:rogue level:1
        ana: /character use name:ana
        ana: /character show share:true
    """)
    assert "Fighter 3 · in use" in out.line(3)
    assert "Fighter 3" in out.public


async def test_a_sheet_belongs_to_its_player_and_the_gm(table):
    await table.play(FIGHT)
    for line in ("edit name:Ana hp:1", "show name:Ana", "export name:Ana", "delete name:Ana"):
        assert "another member's" in await table.refused(f"bob: /character {line}")
    assert await table.complete("bob: /character show name:a") == []
    assert await table.complete("gm: /character show name:a") == ["Ana"]
    await table.play("gm: /character edit name:Ana ac:12")
    assert (await table.character("Ana"))["ac"] == 12


async def test_bad_input_is_refused_with_the_cause(table):
    await table.play(ANA)
    for line, cause in {
        "create name:ana class:bard level:1": "already has",
        "create name:Bo class:figther level:1": "fighter",
        "create name:Bo class:bard level:21": "1 to 20",
        "edit": "Say what to change",
        "attack name:Axe bonus:1 damage:lots": "lots",
        "spell name:firebal1": "Fireball",
        "counter name:Luck uses:0": "from 1",
    }.items():
        assert cause in await table.refused(f"ana: /character {line}")


async def test_autocomplete(table):
    await table.play(ANA)
    assert await table.complete("ana: /character create class:wiz") == ["wizard"]
    assert "Berserker" in await table.complete("ana: /character create class:barbarian subclass:b")
    assert "web, Fireball" in await table.complete('ana: /character spell name:"web, fireb"')
    assert "Longsword" in await table.complete("ana: /character remove name:long")
    assert "Second Wind" in await table.complete("ana: /character spend name:sec")


async def test_the_fullest_sheet_fits_and_its_name_stays_text(table):
    await table.play(
        'ana: /character create name:"@everyone *x*" class:wizard+cleric+bard level:20'
    )
    for number in range(50):
        await table.play(f'ana: /character attack name:"{"_" * 55}a{number}" bonus:1 damage:1d4')
    out = await table.play("ana: /character show share:true")
    assert len(out.messages) > 1
    assert "a49" in out.public
    assert "@everyone" not in out


@pytest.mark.parametrize(("make", "hp", "ac"), [(beyond, 44, 19), (foundry, 26, 14)])
async def test_a_file_is_imported(table, tmp_path, make, hp, ac):
    (tmp_path / "sheet.txt").write_text(json.dumps(make()))
    await table.play("ana: /character import file:sheet.txt")
    character = await table.character(make()["name"])
    assert (character["hp"], character["ac"]) == (hp, ac)


async def test_importing_again_after_a_level_keeps_xp_wounds_and_the_pool(table, tmp_path):
    for level, hp in ((5, 34), (6, 40)):
        zoe = beyond(name="Zoë", classes=[beyond_class("Wizard", level)], baseHitPoints=hp)
        (tmp_path / f"{level}.json").write_text(json.dumps(zoe))
    out = await table.play("""
        gm: /campaign new
        ana: /character import file:5.json points:formula
        gm: /xp award amount:8000.5
        ana: /hp target:zoe change:-9
        ana: /character import file:6.json
    """)
    assert "How it plays" in out.line(2)
    assert "Darkvision" in out.line(2)
    (zoe,) = (await table.export())["characters"]
    assert (zoe["level"], zoe["hp"], zoe["max_hp"], zoe["xp"]) == (6, 43, 52, 14_500.5)
    assert zoe["spell_points"] == 27


async def test_importing_again_names_what_it_drops_and_hands_back_the_old_sheet(table, tmp_path):
    (tmp_path / "zoe.json").write_text(json.dumps(beyond(name="Zoë")))
    out = await table.play("""
        ana: /character import file:zoe.json
        ana: /character import file:zoe.json
        ana: /character attack name:Rime bonus:7 damage:1d8+4
        ana: /character import file:zoe.json
    """)
    assert "No longer" not in out.line(2)
    assert "No longer on the sheet:** Rime" in out.line(4)
    shutil.copy(out.files[-1], tmp_path / "old.json")
    assert "Rime" in (await table.play("ana: /character import file:old.json")).text


@pytest.mark.parametrize("way", ["export", "delete name:Ana"])
async def test_a_saved_character_comes_back_in_another_campaign(table, tmp_path, way):
    await table.play(
        f"gm: /campaign new\n{ANA}\ngm: /xp award amount:62.5\nana: /hp target:Ana change:-5"
    )
    sheet = (await table.play("ana: /character show")).text
    shutil.copy((await table.play(f"ana: /character {way}")).files[0], tmp_path / "saved.json")
    out = await table.play(
        "channel other\nana: /character import file:saved.json\nana: /character show"
    )
    assert out.line(3).text == sheet


async def test_a_bad_file_imports_nothing(table, tmp_path):
    (tmp_path / "half.json").write_text(json.dumps(beyond(stats=7)))
    assert "stats" in await table.refused("ana: /character import file:half.json")


async def test_a_milestone_level_raises_overridden_hp_and_speed(table):
    await table.play("ana: /character create name:Ana class:barbarian level:4 hp:50 speed:25")
    out = await table.play("ana: /character edit level:5")
    assert "/59" in out.to("ana")
    assert "**Speed** 35 ft" in out.to("ana")


async def test_a_level_tells_of_the_scores_and_spells_that_it_brought(table):
    await table.play(
        """
        gm: /fight start
        gm: /fight end
        bo: /character create name:Bo class:wizard level:3
        gm: /xp award amount:7000
        """
    )
    assert "Now Intelligence 18." in (await table.play("bo: /character level")).public
    assert "Fireball" in (await table.play("bo: /character level")).public
