import pytest

from bot.importers.characters import Fate
from rules.dice import Dice, roll
from rules.model import Ability, Armor, ClassLevel, Recharge, Resource, Tag
from rules.packs.own import entries_in
from tests.support.character_files import (
    arrival,
    attack,
    beyond,
    beyond_class,
    beyond_weapon,
    carried,
    defined,
    grant,
    sheet,
    stats,
)

SHIELD = carried("Shield", armorClass=2, armorTypeId=4)


def test_the_whole_character_arrives():
    zoe = sheet(beyond())
    assert (zoe.name, zoe.level, zoe.max_hp, zoe.ac) == ("Zoë O’Hara", 5, 44, 19)
    assert zoe.scores == (17, 14, 14, 10, 12, 8)
    assert zoe.classes == (ClassLevel("fighter", 5, "battle master"),)
    assert (zoe.armor, zoe.shield, zoe.attacks) == (Armor.HEAVY, True, 2)
    assert zoe.saves == {Ability.STR: 3, Ability.CON: 3}
    assert zoe.skills == {"Athletics": 3, "Sleight of Hand": 6}
    assert [defence.type for defence in zoe.resistances] == ["fire"]
    assert {"sentinel", "defense", "trip attack"} <= set(zoe.features)
    assert Resource("Ember Breath", 1, Recharge.SHORT_REST) in zoe.resources
    assert attack(beyond(), "Longsword") == (6, "1d8+3 slashing")


def test_it_may_come_inside_data():
    assert arrival({"success": True, "data": beyond()}) == arrival(beyond())


def test_scores_add_bonuses_unless_overridden_or_set_higher():
    gauntlets = carried("Gauntlets", grantedModifiers=[grant("set", "strength-score", 19)])
    circlet = carried("Circlet", grantedModifiers=[grant("set", "intelligence-score", 9)])
    raw = beyond(
        bonusStats=stats(None, 1, None, None, 3, None),
        overrideStats=stats(None, None, None, None, 7, None),
        inventory=[gauntlets, circlet],
    )
    assert sheet(raw).scores == (19, 15, 14, 10, 7, 8)


def test_hit_points_per_level_count_the_levels_of_the_class_that_gives_them():
    raw = beyond(
        classes=[
            beyond_class("Sorcerer", 2, first=False, features=[(9, "Draconic Resilience", 1)]),
            beyond_class("Fighter", 3),
        ],
        modifiers={
            "class": [grant("bonus", "hit-points-per-level", 1, componentId=9)],
            "feat": [grant("bonus", "hit-points-per-level", 2)],
        },
        inventory=[carried("Potion", grantedModifiers=[grant("bonus", "hit-points", 2)])],
    )
    assert sheet(raw).max_hp == 34 + 2 * 5 + 1 * 2 + 2 * 5
    assert [held.name for held in sheet(raw).classes] == ["fighter", "sorcerer"]
    assert sheet(raw | {"overrideHitPoints": 50}).max_hp == 50


def test_a_second_class_gives_no_saves_and_no_class_gives_features_early():
    wizard = beyond_class(
        "Wizard", 1, first=False, features=[(7, "Proficiencies", 1), (8, "ASI", 4)]
    )
    granted = [
        grant("proficiency", "wisdom-saving-throws", componentId=7, availableToMulticlass=False),
        grant("bonus", "intelligence-score", 2, componentId=8),
    ]
    zoe = sheet(beyond(classes=[beyond_class("Fighter", 4), wizard], modifiers={"class": granted}))
    assert (zoe.saves, zoe.score(Ability.INT)) == ({}, 10)


def ring(**how):
    powers = [grant("bonus", "armor-class", 1), grant("bonus", "saving-throws", 1)]
    return carried("Ring", canAttune=True, magic=True, grantedModifiers=powers, **how)


def small_shield(bonus):
    powers = [grant("bonus", "armor-class", bonus, restriction="as its text says")]
    return carried("Targe", armorClass=2, armorTypeId=4, grantedModifiers=powers)


@pytest.mark.parametrize(
    ("inventory", "ac"),
    [
        ([], 14),
        ([SHIELD], 16),
        ([SHIELD, SHIELD], 16),
        ([carried("Leather", armorClass=11, armorTypeId=1)], 16),
        ([carried("Half Plate", armorClass=15, armorTypeId=2)], 18),
        ([carried("Plate", armorClass=18, armorTypeId=3)], 19),
        ([carried("Plate", armorClass=18, armorTypeId=3, equipped=False)], 14),
        ([ring(attuned=True)], 15),
        ([ring(attuned=False)], 14),
        ([ring(attuned=True, equipped=False)], 14),
        ([small_shield(-1)], 15),
        ([small_shield(2)], 16),
    ],
)
def test_armour_class_comes_from_what_is_worn(inventory, ac):
    assert sheet(beyond(stats=stats(15, 18, 14, 10, 12, 8), inventory=inventory)).ac == ac


@pytest.mark.parametrize(
    ("name", "stat", "bare", "shielded"), [("Barbarian", 3, 14, 16), ("Monk", 5, 13, 14)]
)
def test_unarmoured_defence_uses_its_stat(name, stat, bare, shielded):
    raw = beyond(
        classes=[beyond_class(name, 1, features=[(4, "Unarmored Defense", 1)])],
        modifiers={"class": [grant("set", "unarmored-armor-class", statId=stat, componentId=4)]},
        options={},
    )
    assert sheet(raw | {"inventory": []}).ac == bare
    assert sheet(raw | {"inventory": [SHIELD]}).ac == shielded


def test_what_the_player_typed_over_the_sheet_counts():
    def typed(type_id, value, about=None):
        return beyond(characterValues=[{"typeId": type_id, "value": value, "valueId": about}])

    assert sheet(typed(1, 23)).ac == 23
    assert sheet(typed(3, 2)).ac == 21
    assert attack(typed(12, 2, "1"), "Longsword")[0] == 8
    assert attack(typed(29, True, 1), "Longsword") == (2, "1d8-1 slashing")
    assert sheet(typed(26, 4, "5")).skills["Stealth"] == 6


def test_defences_and_speeds_added_by_hand_arrive_or_are_listed():
    defences = [(2, 9), (2, 22), (2, 39), (2, 57), (1, 9)]
    raw = beyond(
        customDefenseAdjustments=[{"type": kind, "adjustmentId": key} for kind, key in defences],
        customSpeeds=[
            {"movementId": key, "distance": feet} for key, feet in ((1, 45), (4, 60), (5, None))
        ],
    )
    came = arrival(raw)
    assert (came.build.resistances, came.build.immunities) == (("fire",), ("poison",))
    assert sheet(raw).walk == 45
    assert (sheet(raw).speeds.fly, sheet(raw).flies) == (60, True)
    assert came.left_out["Vulnerabilities"] == ["cold"]
    assert came.left_out["Defences added by hand"] == ["1 against a special kind of damage"]
    assert came.left_out["Other immunities"] == ["paralyzed"]


def test_skill_and_save_numbers_typed_over_are_listed_and_training_in_a_save_arrives():
    typed = [(23, 5, 11), (24, 14, 2), (25, 14, 1), (27, 17, 1), (38, 5, 0), (39, 2, -1)]
    typed += [(41, 6, 3), (41, 1, 1)]
    keys = ("typeId", "valueId", "value")
    came = arrival(beyond(characterValues=[dict(zip(keys, row, strict=True)) for row in typed]))
    assert came.left_out["Bonuses"] == [
        *("Stealth set to +11", "Intimidation with Strength", "Wisdom saves set to +0"),
    ]
    (by_hand,) = (each for each in entries_in(came.build.own) if each.modifiers)
    added = {each.on: each.add.dice for each in by_hand.modifiers}
    assert added == {("check.perception",): 3, ("save.dex",): -1}
    assert set(came.build.saves) == {"Constitution", "Charisma"}


def test_a_magic_weapon_keeps_its_bonus_its_extra_damage_and_its_kind():
    powers = [grant("bonus", "magic", 1), grant("damage", "cold", dice={"diceString": "1d6"})]
    blade = beyond_weapon("Rime", "Rapier", "1d8", "Finesse", magic=True, grantedModifiers=powers)
    raw = beyond(inventory=[blade], options={"class": [defined("Dueling")]})
    assert attack(raw, "Rime") == (7, "1d8+6[slashing]+1d6[cold] slashing")
    assert {Tag.MAGICAL, Tag.FINESSE} <= sheet(raw).actions[0].tags


def test_flat_damage_of_another_type_leaves_the_weapons_own_alone():
    axe = beyond_weapon("Ember", "Battleaxe", "1d8", grantedModifiers=[grant("damage", "fire", 2)])
    damage = arrival(beyond(inventory=[axe])).build.attacks[0].damage
    assert roll(damage, Dice.scripted([5])).by_label() == {"slashing": 8, "fire": 2}


def test_a_weapon_that_only_its_race_teaches_is_still_proficient():
    bow = beyond_weapon("Longbow", "Longbow", "1d8", attackType=2, range=150, longRange=600)
    raw = beyond(
        classes=[beyond_class("Wizard", 1)],
        modifiers={"race": [grant("proficiency", "longbow")]},
        inventory=[bow],
    )
    assert attack(raw, "Longbow")[0] == 4
    assert attack(raw | {"modifiers": {}}, "Longbow")[0] == 2


def test_a_custom_action_with_an_attack_roll_is_an_attack():
    claw = {"name": "Claw", "statId": 1, "isProficient": True, "diceCount": 2, "diceType": 4}
    raw = beyond(customActions=[claw | {"damageTypeId": 3}, {"name": "Taunt"}])
    assert attack(raw, "Claw") == (6, "2d4+3 slashing")
    assert arrival(raw).left_out["Custom actions"] == ["Taunt"]


def test_spells_arrive_under_their_srd_names_and_the_rest_as_its_own():
    known = ["Fire Bolt", "Tasha’s Hideous Laughter", "Bigby's Hand", "Frost Waltz"]
    raw = beyond(
        classes=[beyond_class("Wizard", 9)],
        classSpells=[{"spells": [defined(name) for name in known]}],
        spells={
            "race": [defined("Hellish Rebuke") | {"limitedUse": {"maxUses": 1, "resetType": 2}}],
            "item": [defined("Web")],
        },
        inventory=[carried("Wand", grantedModifiers=[grant("bonus", "spell-attacks", 2)])],
    )
    wizardry, innate = sheet(raw).spellcasting
    assert wizardry.spells == ("Fire Bolt", "Hideous Laughter", "Frost Waltz", "Arcane Hand")
    assert (wizardry.attack_bonus, innate.spells, innate.pool) == (6, ("Hellish Rebuke",), "")
    assert arrival(raw).left_out["Spells cast from items"] == ["Web"]


def test_a_feature_that_the_rules_count_gets_no_second_counter():
    uses = {"maxUses": 1, "resetType": 1}
    raw = beyond(actions={"class": [{"name": "Second Wind", "limitedUse": uses}]})
    assert arrival(raw).build.counters == ()


def test_whatever_did_not_arrive_is_named():
    raw = beyond(
        removedHitPoints=5,
        classes=[
            beyond_class("Fighter", 3, "Echo Knight", features=[(1, "Echo", 3), (2, "Late", 7)])
        ],
        modifiers={"feat": [grant("bonus", "stealth", 2)]},
        inventory=[ring(attuned=True)],
    )
    came = arrival(raw)
    assert came.left_out == {"Damage taken before the import": ["5 HP"]}
    fates = {each.name: each.fate for each in came.settled}
    assert (fates["Echo"], fates["Other Bonuses"], fates.get("Late")) == (Fate.GM, Fate.READ, None)


def test_xp_is_the_files_or_the_levels_whichever_is_more():
    assert (arrival(beyond()).xp, arrival(beyond(currentXp=7000)).xp) == (6500, 7000)
