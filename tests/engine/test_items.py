"""Items in the engine: whose potions automatic orders spend, and a file's own items as gifts."""

import pytest

from rules import engine
from rules.characters import sheet_of
from rules.content import monster
from rules.dice import Dice
from rules.mechanics import repertoire
from rules.mechanics.scene import Scene
from rules.model import Actor, HouseRules, Inventory, Possession, Vitals, evolve
from rules.model import commands as c
from rules.packs import Item, built_in, read_pack
from rules.packs.own import entries_in, layer_of
from rules.rounds.orders.autopilot.kits import Armoury
from rules.rounds.orders.autopilot.piloting import Autopilot
from rules.terms import Edition
from tests.support.heroes import build

GM, RULES = Actor(0, gm=True), HouseRules()
OWN = """
[item.tonic]
consumed = true
actions = { range = "touch", effects = "bold #123456" }

[condition."bold #123456"]
modifiers = { on = "ac", add = 2 }

[item.other]
"""


def played(*commands):
    fight = engine.start("", RULES)
    for command in commands:
        fight = engine.apply(fight, GM, command, Dice(1)).fight
    return fight


def joining(number, name, *items, wounds=0):
    inventory = Inventory(items)
    sheet = sheet_of(build("rogue", 5, name), RULES, inventory)
    return c.Join(number, number, sheet, Vitals(wounds, inventory=inventory))


@pytest.mark.parametrize("forecast", [False, True])
def test_a_players_potion_is_drunk_unbidden_only_in_a_forecast(forecast):
    ana = joining(1, "Ana", Possession("Potion of Supreme Healing"), wounds=30)
    scene = Scene(played(ana, c.AddMonsters(monster("ogre"), 1)))
    me = next(each for each in scene if each.name == "Ana")
    order = Autopilot(scene, Armoury(spends_items=forecast)).order(me)
    assert any("Potion" in deed.action for deed in order.deeds) is forecast


def test_an_item_from_a_file_takes_its_rules_along_when_it_is_given():
    layer = layer_of(read_pack(OWN).entries)
    ana = joining(1, "Ana", Possession("Other", own=layer), Possession("Tonic"))
    fight = played(ana, joining(2, "Bo"), c.GiveItem("tonic", "Bo", who="Ana"))
    (gift,) = fight.creatures[1].inventory.items
    assert {entry.key for entry in entries_in(gift.own)} == {"tonic", "bold #123456"}


@pytest.mark.parametrize("edition", Edition)
def test_what_is_left_of_one_counter_is_found_without_working_out_the_rest(edition, monkeypatch):
    rules = HouseRules(edition=edition, ruleset=built_in(edition))
    names = (*rules.ruleset.offered(Item), "Scroll of Fireball", "Arrow +1")
    hoard = Inventory(tuple(Possession(name, 2) for name in names))
    scene = Scene(engine.camp(rules, [joining(1, "Ana")]))
    ana = evolve(next(iter(scene)), inventory=hoard)
    expected = {name: each.most for name, each in repertoire.resources(ana, scene.rules).items()}
    assert len(expected) > 30
    asked, charges = [], repertoire.charges
    monkeypatch.setattr(repertoire, "charges", lambda *given: asked.append(1) or charges(*given))
    assert {name: repertoire.left(scene, ana, name) for name in expected} == expected
    assert len(asked) <= len(expected)
