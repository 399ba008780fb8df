"""Changing a campaign's edition, and all that follows it."""

import json

import pytest

from bot.importers.characters import read_character
from bot.manual import rulebook
from bot.ui import house_rules, lookups
from bot.ui.messages import DESCRIPTION_LIMIT
from rules.content import REVISED_SRD_CREDIT
from tests.support import character_files as files
from tests.support.heroes import REVISED

TO_2024, TO_2014 = (f"gm: /campaign settings edition:{year}" for year in (2024, 2014))


@pytest.fixture
async def table(table):
    await table.play("gm: /campaign new name:East")
    return table


async def edition(table):
    return (await table.export())["campaigns"][0]["rules"]["edition"]


async def test_the_edition_is_set_together_with_other_settings(table):
    await table.play("gm: /campaign settings edition:2024 pace:quick")
    rules = (await table.export())["campaigns"][0]["rules"]
    assert (rules["edition"], rules["quick_pace"]) == ("2024", True)


async def test_only_the_gm_changes_it_and_never_during_a_fight(table):
    assert await edition(table) == "2014"
    assert "Only a GM" in await table.refused("ana: /campaign settings edition:2024")
    await table.play("gm: /fight start\ngm: /fight add monster:ogre")
    assert "/fight end" in await table.refused(f"{TO_2024} pace:quick")
    await table.play("gm: /fight end")
    assert "**2024 rules**" in (await table.play(TO_2024)).public
    assert "set already" in await table.play(TO_2024)
    await table.play("gm: /campaign settings off:S1")
    assert "edition is **2024**" in await table.play("ana: /campaign settings")


async def test_the_table_is_told_what_changes_and_changing_back_restores_it_all(table):
    await table.play("""
        ana: /character create name:Ana class:fighter level:5 species:"hill dwarf"
        bob: /character create name:Bo class:paladin level:1
        ana: /item add name:"potion of healing"
        gm: /hp target:Ana change:-7
    """)
    before = (await table.export())["characters"]
    told = (await table.play(TO_2024)).public
    assert "Second Wind 1 → 3" in told
    assert "Tactical Mind" in told
    assert "Spell points 4" in told.partition("**Bo**")[2]
    assert "Second Wind 3 → 1" in (await table.play(TO_2014)).public
    assert (await table.export())["characters"] == before


async def test_what_only_2024_has_is_kept_through_a_spell_under_2014(table):
    await table.play(f"""
        {TO_2024}
        ana: /character create name:Ana class:sorcerer level:5 species:goliath feats:"boon of fate"
        ana: /character spell name:"Sorcerous Burst, Dragon's Breath"
        ana: /item add name:"sentinel shield"
        ana: /cast spell:"Dragon's Breath" target:Ana
        gm: /condition target:Ana add:inspiration
    """)
    assert "Sorcerous Burst" in (await table.play(TO_2014)).public.partition("Loses")[2]
    await table.play("""
        ana: /character show
        gm: /fight start
        gm: /fight add monster:goblin
        ana: /join
        ana: /declare action:"fire bolt" target:goblin
        gm: /resolve anyway:true
        gm: /fight end
        ana: /character edit hp:30
    """)
    assert "Sorcerous Burst" in (await table.play(TO_2024)).public.partition("Gains")[2]


async def test_fights_play_by_it_after_a_restart_and_an_ended_one_keeps_its_own(table):
    await table.play(f"""
        {TO_2024}
        ana: /character create name:Ana class:fighter level:1
        gm: /fight start
        gm: /fight add monster:ogre
        ana: /join
        restart
        ana: /declare action:shove target:ogre
    """)
    assert "save against Ana's Shove" in await table.play("gm: /resolve anyway:true")
    assert "Ana" in await table.play("gm: /fight forecast")
    await table.play(f"gm: /fight end\n{TO_2014}")
    assert "edition:2024" in await table.refused("gm: /undo")
    await table.play(f"{TO_2024}\ngm: /undo")
    assert not (await table.fight())["ended"]


async def homebrew(table, tmp_path, text):
    (tmp_path / "pack.toml").write_text(text)
    await table.play("gm: /homebrew import file:pack.toml")
    return (await table.export())["campaigns"][0]["homebrew"]


async def test_homebrew_with_a_name_that_2024_uses_is_not_mixed_with_its_entry(table, tmp_path):
    await homebrew(table, tmp_path, '[item."sentinel shield"]\nsheet = { speed = 5 }')
    out = await table.play(TO_2024)
    assert "its own **Sentinel Shield**" in out.to("gm")
    assert "Sentinel" not in out.public
    page = (await table.play('ana: /lookup name:"sentinel shield"')).text.lower()
    assert "speed" in page
    assert "initiative" not in page
    await table.play('gm: /homebrew remove name:"sentinel shield"')
    assert "initiative" in (await table.play('ana: /lookup name:"sentinel shield"')).text.lower()


async def test_homebrew_that_does_not_fit_is_set_aside_and_comes_back(table, tmp_path):
    pack = '[condition."energy bow"]\nmodifiers = { on = "ac", add = 3 }'
    kept = await homebrew(table, tmp_path, pack)
    assert "**Energy Bow** does not fit" in (await table.play(TO_2024)).to("gm")
    assert "set aside under the 2024 rules" in await table.play("gm: /homebrew list")
    more = await homebrew(table, tmp_path, "[condition.soaked]")
    assert more["condition"]["energy bow"] == kept["condition"]["energy bow"]
    await table.play(TO_2014)
    assert "+3" in await table.play('gm: /lookup name:"energy bow"')


def foundry_2024():
    raw = files.foundry()
    raw["items"][0]["system"]["source"] = {"rules": "2024"}
    return raw


def beyond_2024():
    raw = files.beyond()
    core = {"definition": {"id": 9, "name": "Core Fighter Traits", "requiredLevel": 1}}
    raw["classes"][0]["classFeatures"] = [core]
    return raw


@pytest.mark.parametrize("made", [foundry_2024, beyond_2024])
async def test_a_file_of_the_other_edition_says_so_and_offers_the_switch(table, tmp_path, made):
    (tmp_path / "hero.json").write_text(json.dumps(made()))
    out = await table.play("ana: /character import file:hero.json")
    assert "made under the 2024 rules" in out.public
    assert "Only a GM" in await table.refused('ana: press "Switch to 2024"')
    assert "now plays by the **2024 rules**" in await table.play('gm: press "Switch to 2024"')
    assert "made under" not in await table.play("ana: /character import file:hero.json")


async def test_our_own_file_knows_its_edition(table, tmp_path):
    await table.play("ana: /character create name:Ana class:fighter level:1")
    await table.play(f"ana: /character export\n{TO_2024}")
    older = next(tmp_path.rglob("*ana*.json"))
    assert "edition" not in json.loads(older.read_text())
    (tmp_path / "old.json").write_text(older.read_text())
    assert "made under the 2014 rules" in await table.play("ana: /character import file:old.json")


async def test_our_own_2024_file_arrives_under_2014_with_its_spells_kept(table, tmp_path):
    await table.play(f"""
        {TO_2024}
        ana: /character create name:Ana class:sorcerer level:1
        ana: /character spell name:"Sorcerous Burst"
        ana: /character export
        {TO_2014}
    """)
    (tmp_path / "new.json").write_text(next(tmp_path.rglob("*ana*.json")).read_text())
    assert "made under the 2024 rules" in await table.play("ana: /character import file:new.json")
    assert "Sorcerous Burst" in await table.play('gm: press "Switch to 2024"')


@pytest.mark.parametrize(
    ("race", "trait", "species"),
    [
        ("Goliath", "Cloud's Jaunt", "cloud goliath"),
        ("Tiefling, Abyssal", "Fiendish Legacy, Abyssal", "abyssal tiefling"),
    ],
)
def test_a_2024_lineage_is_read_as_its_species(race, trait, species):
    raw = foundry_2024()
    raw["items"][2] = files.item("race", race, source={"rules": "2024"})
    raw["items"].append(files.item("feat", trait, type={"value": "race"}))
    arrival = read_character(json.dumps(raw).encode(), REVISED.ruleset)
    assert (arrival.build.species, arrival.build.own) == (species, "")


async def test_lookup_rules_and_autocomplete_follow_it(table):
    asked = {
        "/lookup name:exhaustion": "takes 2 from every d20",
        "/lookup name:goblin": "Goblin Warrior",
        '/lookup name:"cure wounds"': "2d8",
        '/lookup name:"potion of healing"': "bonus action",
        "/lookup name:longsword": "Sap",
        "/rules topic:S6": "under the 2024 rules",
        "/rules topic:editions": "plays by the **2024** rules",
    }
    for revised in (False, True):
        for line, words in asked.items():
            assert (words.lower() in (await table.play(f"ana: {line}")).text.lower()) == revised, (
                line
            )
        assert ("Energy Bow" in await table.complete("ana: /lookup name:energy")) == revised
        assert ("Energy Bow" in await table.complete("ana: /item add name:energy")) == revised
        await table.play(TO_2024)


async def test_srd_5_2_is_credited(table):
    assert REVISED_SRD_CREDIT in await table.play("ana: /help topic:about")


def test_every_2024_page_fits():
    pages = [page(REVISED) for page in lookups.srd_pages(REVISED.edition).values()]
    pages += ([house_rules.page(rule, REVISED, 0)] for rule in rulebook.all_rules().values())
    sizes = [len(message.embeds[0].description) for page in pages for message in page]
    assert 0 < min(sizes) <= max(sizes) <= DESCRIPTION_LIMIT


async def test_a_fight_with_no_monster_yet_changes_edition_from_the_panel(table):
    out = await table.play("""
        gm: /fight start preset:bridge
        ana: /character create name:Ana class:monk level:5
        ana: /join
        gm: press "Use 2024 rules"
        restart
        gm: /fight add monster:"goblin boss"
        ana: /declare action:shortsword bonus:"unarmed strike" target:"goblin boss"
        ana: /character show
        gm: press "GM panel"
    """)
    assert "[Use 2014 rules]" in out.to("gm")
    assert "now plays by the **2024 rules**" in out.public
    assert "Joined: Ana. Press **Add monsters**." in out.to("gm")
    assert "\n\n**Ana**\n- " in out.public
    assert out.public.count("Uncanny Metabolism") == 1
    assert "Focus points 5/5" in out.dms("ana")
    assert "**Focus points** 5/5" in out.to("ana")
    assert "rules]" not in (await table.play('gm: press "Refresh"')).to("gm")
