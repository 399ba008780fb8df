"""A format that is not read is refused by name, and never arrives with made-up numbers."""

import json

import pytest

from bot.importers.maps import read_map
from bot.importers.monsters import read_monsters
from rules.refusals import Refusal

CRITTER = {"name": "Tick", "stats": {"numHitDie": 2, "abilityScores": {}}}
INITIATIVE = {"Name": "Tick", "HP": {"Value": 4}, "AC": {"Value": 9}, "Abilities": {"Str": 3}}
FILES = [
    ("Tetra-cube", {"name": "Tick", "strPoints": 8, "cr": "1/4"}),
    ("5e API", {"index": "tick", "name": "Tick", "armor_class": []}),
    ("CritterDB", CRITTER),
    ("CritterDB", {"name": "Bugs", "creatures": [CRITTER]}),
    ("Improved Initiative", INITIATIVE),
    ("Improved Initiative", {"Creatures.a1": INITIATIVE}),
    ("Foundry NPC", {"name": "Tick", "type": "npc", "system": {}}),
    ("Foundry NPC", {"actor": {"name": "Tick", "type": "npc", "data": {}}}),
    ("Foundry character.*/character import", {"name": "Ana", "type": "character", "system": {}}),
    ("Beyond character.*/character import", {"data": {"name": "Ana", "baseHitPoints": 8}}),
    ("WEGO character.*/character import", {"format": "wego-character", "build": {}}),
    ("Beyond monster", {"data": [{"name": "Tick", "averageHitPoints": 4}]}),
    ("Roll20", {"character": {"name": "Tick", "attribs": []}}),
    ("Foundry scene", {"name": "Cave", "walls": [], "grid": {}}),
    ("Dungeondraft", {"header": {}, "world": {}}),
    ("Tiled", {"layers": [], "tilewidth": 16}),
    ("that the bot can read", {"name": "Tick", "cr": 1, "ac": 12, "hp": 5, "strength": 3}),
    ("that the bot can read", []),
]


@pytest.mark.parametrize("reader", [read_monsters, read_map])
@pytest.mark.parametrize(("name", "document"), FILES)
def test_json_that_is_not_read_is_refused_by_name(reader, name, document):
    with pytest.raises(Refusal, match=name):
        reader(json.dumps(document).encode())


@pytest.mark.parametrize(
    ("reader", "text", "cause"),
    [
        (read_monsters, '{"line_of_sight": []}', "Universal VTT map.*/fight start"),
        (read_monsters, '{"rects": []}', "Watabou map.*/fight start"),
        (read_monsters, '{"cells": [], "cell_bit": {}}', "donjon map.*/fight start"),
        (read_monsters, "<compendium><monster><name>Tick</name>", "Fight Club"),
        (read_monsters, "```statblock\nname: Tick\nac: 9\nstats: [3, 9, 9, 1, 9, 1]\n```", "YAML"),
        (read_map, '{"slug": "tick", "armor_class": 9}', "Open5e.*/homebrew import"),
        (read_map, '{"monster": []}', "5etools.*/fight import"),
    ],
)
def test_a_file_in_the_wrong_place_is_refused_by_name(reader, text, cause):
    with pytest.raises(Refusal, match=cause):
        reader(text.encode())
