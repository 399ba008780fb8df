"""An imported monster's trait that no SRD monster has is played only if it is read whole."""

import json

import pytest

from bot.importers.monsters import read_monsters
from bot.ui import lookups
from rules.model import HouseRules
from rules.model import commands as c
from tests.support.fight import Skirmish
from tests.support.monsters import it_is_struck, it_uses

HARDY = "The newt has advantage on saving throws against being poisoned."


def imported(text, name="Knack"):
    newt = {
        "name": "Bog Newt",
        "_copy": {"name": "Ogre"},
        "trait": [{"name": name, "entries": [text]}],
    }
    (sheet,), _, notes = read_monsters(json.dumps({"monster": [newt]}).encode())
    return sheet, " ".join(notes)


def fight_with(text):
    fight = Skirmish(reload=True)
    assert "Left to you" not in fight.do(c.AddMonsters(imported(text)[0], 1, "foes", ""))
    fight.do(c.SetCreature("Bog Newt", name="It"))
    fight.dummy(side="party", hp=1)
    return fight


def test_a_trigger_is_played():
    fight = fight_with(
        "When the newt reduces a creature to 0 hit points, the newt gains 5 temporary hit points."
    )
    it_uses(fight, "greatclub")
    assert fight["It"].temp_hp == 5


def test_a_modifier_is_played():
    fight = fight_with("The bog newt has resistance to bludgeoning, piercing, and slashing damage.")
    assert "resisted" in it_is_struck(fight)


def test_the_gm_is_shown_how_it_was_read():
    sheet, notes = imported(HARDY)
    assert "see /lookup for how Knack will be played" in notes
    (page,) = lookups.homebrew(sheet, HouseRules())
    assert "only if it is against Poisoned" in page.embeds[0].description


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Knack", f"{HARDY} While in a bog, the newt can't be tracked by attack or spell."),
        ("Knack", "When the newt hits a creature, it gains 5 temporary hit points."),
        ("Knack (1/Day)", HARDY),
        ("Rage", HARDY),
    ],
)
def test_what_is_in_doubt_is_the_gms(name, text):
    sheet, notes = imported(text, name)
    assert (sheet.features, sheet.own) == ((), "")
    assert "the GM must run" in notes
