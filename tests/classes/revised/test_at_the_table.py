"""Masteries and the features of 2024, through the bot's commands and its importers."""

import json

from bot.importers.characters import export_character, read_character
from rules.characters import sheet_of
from rules.model import Vitals
from tests.support.character_files import beyond, foundry, grant
from tests.support.heroes import ALL_ON, REVISED, build


def arrival(raw, rules=REVISED):
    return read_character(json.dumps(raw).encode(), rules.ruleset)


async def test_masteries_are_chosen_shown_and_looked_up(table):
    await table.play("gm: /campaign new name:East")
    await table.play("gm: /campaign settings edition:2024")
    made = await table.play("ana: /character create name:Ana class:rogue level:1")
    assert "1d6+3 piercing, Vex" in made
    assert "Heavy Weapons" not in made
    assert "20/60 ft, Nick" in await table.play("ana: /character edit masteries:dagger")
    assert "masters 2" in await table.refused('ana: /character edit masteries:"dart, sling, club"')
    assert "Vex" in await table.play("ana: /lookup name:pistol")
    page = await table.play('ana: /lookup name:"steady aim"')
    assert "As a Bonus Action" in page
    assert "unsaid" not in await table.play('ana: /lookup name:"cunning strike"')


def test_a_files_masteries_arrive():
    raw = beyond()
    raw["modifiers"]["feat"] = [grant("weapon-mastery", "slow-crossbow-light")]
    assert arrival(raw).build.masteries == ("Light Crossbow",)
    assert "mastery of the Light Crossbow" in str(arrival(raw, ALL_ON))
    raw = foundry()
    raw["system"]["traits"]["weaponProf"] = {"mastery": {"value": ["dagger"]}}
    made = arrival(raw).build
    assert made.masteries == ("Dagger",)
    assert "weapon mastery" in sheet_of(made, REVISED).features


def test_an_export_keeps_them():
    made = build("fighter", 1, rules=REVISED, masteries="musket")
    data = export_character(made, 0, Vitals(), REVISED.ruleset)
    assert read_character(data, REVISED.ruleset).build.masteries == ("Musket",)
