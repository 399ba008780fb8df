"""Every built-in item is equipped, and all that it offers is used, in a real fight."""

import pytest

from rules.content.items import known
from rules.model import Aim
from rules.packs import Item, built_in
from rules.refusals import Refusal
from rules.terms import Edition
from tests.support.armoury import Armed
from tests.support.fight import open_ground

ITEMS = built_in().offered(Item)
HANDS = 8  # the items are dealt among so many tests
#: These are refused, or keep the action, for want of a fitting target or a spent slot.
PICKY = {
    "Dimensional Shackles", "Holy Water (flask)", "Pearl of Power", "Potion of Animal Friendship",
    "Animal Friendship (Ring of Animal Influence)", "Animal Friendship (Staff of the Woodlands)",
    "Dominate Beast (Trident of Fish Command)",
}  # fmt: skip


def armed(title, edition):
    duel = Armed(title, edition=edition, ground=open_ground(6, 4), reload=False)
    duel.d20(12)
    duel.declare("Dummy", "Slam", "Ana")
    return duel


def story_of(duel, name, action):
    try:
        return duel.act(name, "Dummy" * (action.aim in (Aim.ENEMY, Aim.SQUARE)))
    except Refusal as refusal:
        return f"Ana cannot: {refusal}"


@pytest.mark.parametrize("edition", Edition)
@pytest.mark.parametrize("share", range(HANDS))
def test_all_that_an_item_offers_can_be_used(share, edition):
    items = built_in(edition).offered(Item)
    titles = [t for t in items if edition is Edition.E2014 or items[t] is not ITEMS.get(t)]
    for title in titles[share::HANDS]:
        item, duel = items[title], armed(title, edition)
        uses = {name: each for name, each in duel.uses.items() if "(two hands)" not in name}
        offered = sum(not move.clauses for move in item.actions) + len(item.casts)
        assert len(uses) >= offered, title
        if not uses:
            assert "Dummy → Ana" in duel.act("Dodge", ""), title
        for name, action in uses.items():
            duel = armed(title, edition)
            before = action.uses and duel.left(action.uses)
            story = story_of(duel, name, action)
            assert ("Ana cannot" in story) == (name in PICKY), (name, story)
            if name not in PICKY:
                assert action.name in story, (name, story)
                assert not before or duel.left(action.uses) == before - action.price, name


@pytest.mark.parametrize("edition", Edition)
def test_each_name_and_alias_finds_its_item(edition):
    for title, item in built_in(edition).offered(Item).items():
        for name in (title, *item.aliases):
            assert known(name, built_in(edition)).entry is item, name


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Vorpal Scimitar", "Vorpal Sword (Scimitar)"),
        ("Rapier of Wounding", "Sword of Wounding (Rapier)"),
        ("Berserker Greataxe", "Berserker Axe (Greataxe)"),
        ("Vicious Light Crossbow", "Vicious Weapon (Light Crossbow)"),
        ("Adamantine Plate Armor", "Adamantine Armor"),
        ("Mithral Half Plate", "Mithral Armor (Half Plate Armor)"),
        ("Armor of Fire Resistance, Breastplate", "Armor of Fire Resistance (Breastplate)"),
        ("Wand of the War Mage, +2", "Wand of the War Mage +2"),
        ("acid", "Acid (vial)"),
    ],
)
def test_an_item_is_found_as_other_tools_name_it(typed, stored):
    gear = known(typed, built_in())
    assert gear.name == stored
    assert gear.entry
    assert known(stored, built_in()) == gear


@pytest.mark.parametrize("typed", ["Vorpal Club", "Adamantine Hide", "Mithral Longsword"])
def test_a_form_in_which_it_is_not_made_is_unknown(typed):
    assert known(typed, built_in()) is None
