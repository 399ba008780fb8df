import pytest

from rules.model import Ability, ClassLevel, Recharge, Resource, Size
from tests.support.character_files import arrival, attack, effect, foundry, item, sheet


def test_the_whole_character_arrives():
    pip = sheet(foundry())
    assert (pip.level, pip.max_hp, pip.ac, pip.speed, pip.size) == (3, 26, 14, 25, Size.SMALL)
    assert pip.scores == (8, 16, 14, 12, 10, 13)
    assert pip.classes == (ClassLevel("rogue", 3, "thief"),)
    assert pip.saves == {Ability.DEX: 2, Ability.INT: 2}
    assert pip.skills == {"Stealth": 4, "Perception": 2}
    assert arrival(foundry()).xp == 1000


def test_advancement_may_be_a_mapping():
    raw = foundry()
    rogue = raw["items"][0]["system"]
    rogue |= {"advancement": {"x": rogue["advancement"][0]}, "hitDice": None}
    rogue["hd"] = {"denomination": "d8"}
    assert sheet(raw) == sheet(foundry())


def test_an_old_file_keeps_everything_under_data_and_has_totals():
    raw = foundry(attributes={"hp": {"value": 30, "max": "30"}, "ac": {"value": 16}})
    raw["data"] = raw.pop("system")
    dagger = {
        "weaponType": "simpleM",
        "attackBonus": 1,
        "properties": {"fin": True, "hvy": False},
        "damage": {"parts": [["1d4 + @mod + 1", "piercing"]]},
    }
    raw["items"] = [
        {"type": "class", "name": "Rogue", "data": {"levels": 3, "subclass": "Thief"}},
        {"type": "weapon", "name": "Needle", "data": dagger},
    ]
    pip = sheet(raw)
    assert (pip.max_hp, pip.ac, pip.classes) == (30, 16, (ClassLevel("rogue", 3, "thief"),))
    assert attack(raw, "Needle") == (6, "1d4+4 piercing")


def test_hit_point_bonuses_and_a_second_class():
    tough = item(
        "feat", "Hardy", effect("attributes.hp.bonuses.level", "+2"), type={"value": "feat"}
    )
    fighter = item("class", "Guerrier", identifier="fighter", levels=1, hitDice="d10")
    raw = foundry(tough, attributes={"hp": {"bonuses": {"overall": "@classes.rogue.levels"}}})
    raw["items"].insert(0, fighter)
    assert sheet(raw).max_hp == 26 + (6 + 2) + 2 * 4 + 3
    assert [held.name for held in sheet(raw).classes] == ["rogue", "fighter"]


def cloak(*, equipped=True, attuned=True, **how):
    bonus = effect("attributes.ac.bonus", "+1", **how)
    return item(
        "equipment", "Cloak", bonus, equipped=equipped, attuned=attuned, attunement="required"
    )


def way(name):
    return item("feat", "Way", effect("attributes.ac.calc", name, mode=5))


@pytest.mark.parametrize(
    ("extra", "ac"),
    [
        (cloak(), 15),
        (cloak(equipped=False), 14),
        (cloak(attuned=False), 14),
        (cloak(disabled=True), 14),
        (cloak(transfer=False), 14),
        (cloak(duration={"seconds": 60}), 14),
        (way("unarmoredBarb"), 15),
        (way("draconic"), 16),
        (item("feat", "Nimble", effect("abilities.dex.value", "19", mode=4)), 15),
        (item("feat", "Wise", effect("attributes.ac.bonus", "max(1, @abilities.con.mod)")), 16),
        (item("equipment", "Shield", equipped=True, type={"value": "shield"},
              armor={"value": 2, "magicalBonus": 1}), 17),
    ],
)  # fmt: skip
def test_armour_class_follows_the_effects_in_force(extra, ac):
    assert sheet(foundry(extra)).ac == ac


def test_an_effect_copied_to_the_actor_counts_once():
    copy = effect("attributes.ac.bonus", "+1", origin="Actor.abc.Item.Cloak")
    assert sheet(foundry(cloak(), effects=[copy])).ac == 15


def test_armour_limits_dexterity():
    raw = foundry()
    raw["items"][3]["system"] |= {"type": {"value": "medium"}, "armor": {"value": 14, "dex": 2}}
    assert sheet(raw).ac == 16


def test_a_custom_formula_is_worked_out_and_an_unreadable_one_is_named():
    custom = {"calc": "custom", "formula": "12 + floor(@abilities.dex.mod / 2) + @prof"}
    assert sheet(foundry(attributes={"ac": custom})).ac == 15
    odd = foundry(attributes={"ac": custom | {"formula": "10 + @scale.x.y"}})
    assert (sheet(odd).ac, arrival(odd).left_out) == (14, {"Formulas": ["AC (10 + @scale.x.y)"]})


def test_a_new_weapon_has_a_base_and_activities():
    fire = {"number": 2, "denomination": 6, "types": ["fire"]}
    blade = item(
        "weapon",
        "Cinder",
        type={"value": "martialM", "baseItem": "rapier"},
        properties=["fin", "mgc"],
        magicalBonus=1,
        damage={"base": {"number": 1, "denomination": 8, "bonus": "", "types": ["piercing"]}},
        activities={"a": {"type": "attack", "attack": {"bonus": ""}, "damage": {"parts": [fire]}}},
    )
    assert attack(foundry(blade), "Cinder") == (6, "1d8+4[piercing]+2d6[fire] piercing")


def dagger(name, formula="1d4 + @mod"):
    damage, reach = {"parts": [[formula, "piercing"]]}, {"value": 20, "long": 60}
    kind = {"value": "simpleM"}
    return item("weapon", name, type=kind, properties=["fin", "thr"], damage=damage, range=reach)


def test_a_weapon_listed_for_each_use_becomes_one():
    raw = foundry(
        dagger("Dagger (melee)"), dagger("Dagger (thrown)"), dagger("Dagger (offhand)", "1d4")
    )
    assert arrival(raw).build.weapons == ("Dagger",)
    assert attack(raw, "Dagger") == (5, "1d4+3 piercing")
    assert arrival(raw).build.attacks == ()


def test_a_weapon_whose_damage_cannot_be_read_is_named():
    raw = foundry(dagger("Moonblade", "@scale.rogue.moon + @mod"))
    assert arrival(raw).left_out == {"Attacks": ["Moonblade"]}


def test_feats_styles_spells_and_counters():
    raw = foundry(
        item("feat", "Fighting Style: Archery", type={"value": "class"}),
        item("feat", "Alert", type={"value": "feat"}),
        item("feat", "Knack", type={"value": "race"}, uses={"max": "@prof", "per": "lr"}),
        item(
            "feat",
            "Flair",
            type={"value": "class"},
            uses={"max": "1", "recovery": [{"period": "sr"}]},
        ),
        item("spell", "Mage Hand"),
        item("spell", "Frost Waltz"),
    )
    pip = arrival(raw)
    assert (pip.build.feats, pip.build.spells) == (
        ("archery", "alert"),
        ("Mage Hand", "Frost Waltz"),
    )
    assert pip.build.counters == (Resource("Knack", 2), Resource("Flair", 1, Recharge.SHORT_REST))
    assert pip.left_out == {}
