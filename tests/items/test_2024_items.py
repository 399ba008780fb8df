"""The items whose numbers or rules SRD 5.2 changes."""

import pytest

from rules.mechanics.catalogue import has
from rules.packs import Item, built_in
from rules.terms import Edition
from tests.support.armoury import Armed


def armed(*items, **options):
    return Armed(*items, edition="2024", masteries="none", **options)


def test_every_potion_is_a_bonus_action_and_no_oil_is():
    items = built_in(Edition.E2024).offered(Item)
    potions = [item for title, item in items.items() if title.startswith("Potion")]
    assert len(potions) > 30
    assert {use.cost for item in potions for use in item.actions} == {"bonus action"}
    assert {use.time for item in potions for use in item.casts} == {"bonus action"}
    assert items["Oil of Etherealness"].actions[0].cost == "action"
    assert built_in().offered(Item)["Potion of Healing"].actions[0].cost == "action"


@pytest.mark.parametrize(
    ("item", "face", "more"),
    [
        ("Vicious Weapon", 10, 4),
        ("Sword of Wounding", 10, 4),
        ("Sword of Life Stealing", 20, 2 + 15),
        ("Sword of Sharpness", 20, 2 + 14),
    ],
)
def test_a_sword_adds_its_2024_damage(item, face, more):
    duel = armed(item, classes="barbarian", subclass="berserker")
    duel.d20(face)
    assert duel.dealt(item) == 2 + 3 + more


def test_a_flask_is_a_save_in_place_of_one_attack():
    duel = armed("Acid (vial)", level=5)
    story = duel.act("Acid (vial), punch")
    assert "against DC 14" in story
    assert duel.wounds("Dummy") == 4 + 4


def test_the_burning_put_themselves_out_by_going_prone():
    duel = armed("Alchemist's Fire (flask)")
    duel.act("Alchemist's Fire")
    duel.declare("Dummy", "Beat Out the Flames")
    duel.round()
    assert has(duel["Dummy"], "prone")
    assert not has(duel["Dummy"], "clinging fire")


def test_a_potion_of_speed_gives_an_extra_attack_and_no_lethargy():
    duel = armed("Potion of Speed")
    duel.act("Dodge", "", bonus="Potion of Speed")
    assert duel.dealt("punch", extra="punch") == 8
    assert "lethargic" not in duel.wait(60)


def test_a_wand_takes_three_charges_at_most():
    duel = armed("Wand of Fireballs")
    assert "level 3 to 5" in duel.refused(duel.act, "Fireball", level=6)


def test_a_ring_of_warmth_takes_2d8_from_cold():
    duel = armed("Ring of Warmth")
    duel.hp("Ana", "-20", "cold")
    assert duel.wounds("Ana") == 16


def test_a_periapt_of_wound_closure_fails_no_death_save():
    duel = armed("Periapt of Wound Closure", hp=20)
    duel.hp("Ana", "-25")
    duel.d20(3)
    duel.wait(6)
    assert (duel["Ana"].hp, has(duel["Ana"], "stable")) == (-5, True)


def test_a_ring_of_invisibility_outlasts_an_attack():
    duel = armed("Ring of Invisibility")
    duel.act("Ring of Invisibility", "")
    duel.act("punch")
    assert has(duel["Ana"], "invisible")
