"""Every field and effect of a Foundry actor is counted once, or else named."""

import pytest

from rules.model import Ability, Recharge, Resource, Size, Tag
from tests.support.character_files import arrival, attack, effect, foundry, item, sheet, told

AURA = effect("bonuses.abilities.save", "@abilities.cha.mod")
BOW = {"kind": "martialR", "base_item": "longbow"}


def hero(class_name, level, *items, scale=None, **system):
    """Strength 8, Dexterity 16, Charisma 18, and no armour."""
    raw = foundry()
    steps = [{"type": "ScaleValue"} | each for each in scale or ()]
    raw["items"] = [item("class", class_name, levels=level, advancement=steps), *items]
    raw["system"]["abilities"]["cha"]["value"] = 18
    raw["system"]["attributes"]["hp"] = {}
    raw["system"] |= system
    return raw


def feature(name, *effects, **system):
    return item("feat", name, *effects, type={"value": "class"}, **system)


def weapon(name, *effects, kind="simpleM", base_item="", activity=None, bonus="", **system):
    base = {"number": 1, "denomination": 8, "bonus": bonus, "types": ["piercing"]}
    return item(
        "weapon",
        name,
        *effects,
        type={"value": kind, "baseItem": base_item},
        damage={"base": base},
        activities={"a": {"type": "attack"} | (activity or {})},
        **system,
    )


def enchantment(name, key, value, mode, **more):
    origin = "Compendium.dnd5e.gear.Item.magic"
    return effect(key, value, mode, type="enchantment", origin=origin, name=name, **more)


@pytest.mark.parametrize(
    "raw",
    [
        hero("Paladin", 6, feature("Aura of Protection", AURA)),
        hero("Paladin", 6, feature("Aura de protection", AURA)),
        hero("Paladin", 6, bonuses={"abilities": {"save": "+@abilities.cha.mod"}}),
        hero("Paladin", 6, bonuses={"abilities": {"save": "+4"}}),
        hero("Paladin", 6) | {"effects": [AURA | {"name": "Aura of Protection"}]},
    ],
    ids=["effect", "translated", "typed formula", "typed number", "on the actor"],
)
def test_aura_of_protection_is_left_to_the_rules(raw):
    assert "aura of protection" in sheet(raw).features
    assert arrival(raw).build.save_bonus == 0


def test_an_items_bonus_counts_beside_the_aura_whatever_its_effect_is_called():
    ward = effect("bonuses.abilities.save", "4", name="Aura of Protection")
    ring = item("equipment", "Ring", ward, equipped=True)
    raw = hero("Paladin", 6, feature("Aura of Protection", AURA), ring)
    assert arrival(raw).build.save_bonus == 4


@pytest.mark.parametrize(
    ("effects", "activity", "bonuses"),
    [
        ([], {}, {}),
        ([effect("bonuses.rwak.attack", "+2")], {}, {}),
        ([], {"attack": {"bonus": "2"}}, {}),
        ([], {}, {"rwak": {"attack": "+2"}}),
    ],
)
def test_archery_counts_once_wherever_the_file_has_it(effects, activity, bonuses):
    style = feature("Fighting Style: Archery", *effects)
    raw = hero("Fighter", 1, style, weapon("Yew", activity=activity, **BOW), bonuses=bonuses)
    assert attack(raw, "Yew") == (3 + 2 + 2, "1d8+3 piercing")


@pytest.mark.parametrize(
    ("class_name", "name", "bonus", "damage"),
    [
        ("Fighter", "Dueling", "+2", "1d8+1 piercing"),
        ("Paladin", "Radiant Strikes", "1d8[radiant]", "1d8-1 piercing"),
        ("Barbarian", "Rage", "+2", "1d8-1 piercing"),
        ("Fighter", "Ember Soul", "1d4[fire]", "1d8-1[piercing]+1d4[fire] piercing"),
    ],
)
def test_a_features_damage_counts_once(class_name, name, bonus, damage):
    raw = hero(class_name, 11, feature(name, effect("bonuses.mwak.damage", bonus)), weapon("Tine"))
    assert attack(raw, "Tine")[1] == damage


def test_sneak_attack_typed_into_a_weapon_is_left_to_the_rules():
    raw = hero("Rogue", 3, weapon("Tine", bonus="@scale.rogue.sneak-attack", properties=["fin"]))
    assert attack(raw, "Tine") == (5, "1d8+3 piercing")
    assert "Sneak Attack is left out" in told(raw)


@pytest.mark.parametrize(
    "how",
    [
        {"statuses": ["prone"]},
        {"flags": {"core": {"statusId": "prone"}}},
        {"name": "Restrained"},
        {"name": "Haste"},
        {"duration": {"rounds": 10}},
        {"origin": "Actor.friend.Item.theirs"},
    ],
)
def test_a_passing_effect_is_named_and_not_applied(how):
    passing = effect("attributes.movement.walk", "2", mode=1, **how)
    raw = foundry(effects=[passing])
    assert sheet(raw).speed == 25
    assert arrival(raw).left_out == {"Running when the file was saved": [passing["name"]]}


@pytest.mark.parametrize(
    ("source", "effects"),
    [
        (item("spell", "Shield", effect("attributes.ac.bonus", 5)), []),
        (feature("Dance", effect("attributes.ac.bonus", 5), duration={"units": "minute"}), []),
        (
            feature("Dance", effect("attributes.ac.bonus", 5, transfer=False)),
            [effect("attributes.ac.bonus", 5, origin="Actor.me.Item.Dance.ActiveEffect.x")],
        ),
    ],
)
def test_what_a_spell_or_a_used_feature_gives_is_passing(source, effects):
    raw = foundry(source, effects=effects)
    assert sheet(raw).ac == 14
    assert "Running when the file was saved" in arrival(raw).left_out


@pytest.mark.parametrize(
    ("value", "mode", "speed"),
    [
        ("0.5", 1, 12),
        ("ceil(@details.level / 2) * 5", 2, 35),
        ("min(40, 20 + @prof * 20)", 4, 40),
        ("5", "subtract", 20),
        ("@nothing", 1, 25),
        ("@nothing", 5, 25),
        ("*2", 0, 25),
    ],
)
def test_an_effect_is_worked_out_exactly_or_named(value, mode, speed):
    raw = foundry(item("feat", "Gait", effect("attributes.movement.walk", value, mode)))
    assert sheet(raw).speed == speed
    assert ("Gait" in told(raw)) == (speed == 25)


@pytest.mark.parametrize("reference", ["unarmored-movement", "unarmored-movement.value"])
def test_a_scale_gives_its_value_at_the_classs_level(reference):
    steps = {"2": {"value": 10}, "6": {"value": 15}, "10": {"value": 20}}
    scale = [{"title": "Unarmored Movement", "configuration": {"scale": steps}}]
    quick = effect("attributes.movement.walk", f"@scale.monk.{reference}")
    assert sheet(hero("Monk", 7, feature("Unarmored Movement", quick), scale=scale)).speed == 45


def test_a_scale_gives_dice_and_uses():
    steps = {"1": {"number": 2, "faces": 4}, "3": {"faces": 6}}
    scale = [{"configuration": {"identifier": "fury", "scale": steps}}]
    fury = feature("Fury", uses={"max": "@scale.fighter.fury.number", "per": "day"})
    raw = hero("Fighter", 3, weapon("Tine", bonus="@scale.fighter.fury"), fury, scale=scale)
    assert attack(raw, "Tine")[1] == "1d8+2d6-1 piercing"
    assert arrival(raw).build.counters == (Resource("Fury", 2),)


@pytest.mark.parametrize(("included", "damage"), [(False, "2d6"), (True, "1d8+2d6-1")])
def test_base_damage_counts_only_if_the_attack_includes_it(included, damage):
    parts = [{"number": 2, "denomination": 6, "types": ["piercing"]}]
    tine = weapon("Tine", activity={"damage": {"includeBase": included, "parts": parts}})
    assert attack(foundry(tine), "Tine")[1] == f"{damage} piercing"


def test_a_lasting_enchantment_counts_and_a_spells_does_not():
    plus_one = enchantment("Weapon +1", "magicalBonus", "1", 4)
    plus_one["changes"].append({"key": "name", "mode": 5, "value": "{} +1"})
    cast = enchantment("Shillelagh", "damage.base.denomination", "12", 5)
    raw = foundry(weapon("Tine", plus_one, cast))
    raw["items"][3]["effects"] = [enchantment("Armor +2", "armor.magicalBonus", "2", 4)]
    assert (attack(raw, "Tine +1"), sheet(raw).ac) == ((2, "1d8 piercing"), 16)
    assert arrival(raw).left_out == {"Running when the file was saved": ["Shillelagh"]}


@pytest.mark.parametrize(
    ("training", "effects", "own", "bonus"),
    [
        ({}, [], {}, 3),
        ({"value": ["mar"]}, [], {}, 5),
        ({"value": ["longbow"]}, [], {}, 5),
        ({"custom": "Darts; Longbows"}, [], {}, 5),
        ({}, [effect("traits.weaponProf.value", '"mar"')], {}, 5),
        ({"value": ["mar"]}, [effect("traits.weaponProf.value", "-mar")], {}, 3),
        ({}, [], {"proficient": True}, 5),
        ({"value": ["mar"]}, [], {"proficient": 0}, 3),
    ],
)
def test_proficiency_in_each_form(training, effects, own, bonus):
    items = weapon("Longbow", **BOW, **own), feature("Lore", *effects)
    assert attack(hero("Wizard", 1, *items, traits={"weaponProf": training}), "Longbow")[0] == bonus


def test_a_weapon_with_a_plain_name_keeps_its_own_numbers():
    rapier = weapon("Rapier", base_item="rapier", bonus="1", properties=["fin", "sil"])
    assert attack(foundry(rapier), "Rapier") == (5, "1d8+4 piercing")
    assert Tag.SILVERED in sheet(foundry(rapier)).actions[0].tags


def test_a_versatile_magic_weapon_has_both_grips():
    sword = weapon("Dawn", base_item="longsword", properties=["ver"], magicalBonus=2, proficient=1)
    assert attack(foundry(sword), "Dawn (two hands)") == (3, "1d10+1 piercing")


def test_metres_and_a_large_size():
    raw = foundry(attributes={"movement": {"walk": 10.5, "units": "m"}})
    raw["system"]["traits"]["size"] = "huge"
    assert (sheet(raw).speed, sheet(raw).size) == (35, Size.HUGE)


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("skills.ste.bonuses.check", "2", "+2 to Stealth"),
        ("skills.ste.roll.mode", 1, "advantage on Stealth"),
        ("skills.per.value", 0.5, "half proficiency in Persuasion"),
        ("skills.itm.ability", "str", "Intimidation with Strength"),
        ("abilities.wis.bonuses.save", "1d4", "1d4 to Wisdom saves"),
        ("attributes.init.bonus", "@prof", "+2 to initiative"),
        ("bonuses.rsak.attack", "1", "+1 to ranged spell attacks"),
        ("bonuses.mwak.attack", "1d4", "1d4"),
        ("traits.ci.value", "charmed", "charmed"),
        ("traits.dm.amount.fire", "-3", "-3 to damage taken"),
        ("attributes.morale", 3, "orale"),
    ],
)
def test_what_is_not_applied_is_named_whether_a_field_or_an_effect(key, value, words):
    assert words in told(foundry(effects=[effect(key, value, 2, name="Morale")]))
    raw = foundry()
    node, (*parents, last) = raw["system"], key.split(".")
    for parent in parents:
        node = node.setdefault(parent, {})
    node[last] = value
    assert words in told(raw)


def test_what_is_harmless_or_played_is_not_named():
    lore = effect("traits.languages.value", "elvish")
    crits = effect("x", 19) | {"changes": [{"key": "flags.dnd5e.jackOfAllTrades", "value": "1"}]}
    raw = hero("Bard", 2, item("race", "Elf", lore, crits), currency={"gp": 9})
    assert told(raw) == ""


def test_a_weapons_other_uses_and_unknown_fields_are_named():
    tine = weapon("Tine", activity={"attack": {"critical": {"threshold": 19}}}, formula="1d4")
    tine["system"]["activities"]["b"] = {"type": "save", "name": "Burst"}
    assert arrival(foundry(tine)).left_out == {
        "Other fields": ["Tine (formula)", "Tine (attack critical threshold)"],
        "Attacks": ["Tine (Burst)"],
    }


def test_resistance_to_only_some_weapons_is_named_and_not_given_whole():
    raw = hero("Fighter", 1, traits={"dr": {"value": ["fire", "slashing"], "bypasses": ["mgc"]}})
    assert arrival(raw).build.resistances == ("fire",)
    assert "resistance to slashing from some weapons" in told(raw)


def test_only_the_options_that_were_chosen_arrive():
    assert "colossus slayer" not in sheet(hunter()).features
    assert "hunter's prey" in told(hunter())
    assert "colossus slayer" in sheet(hunter(feature("Colossus Slayer"))).features
    assert "agonizing blast" not in sheet(hero("Warlock", 5)).features


def hunter(*items):
    return hero("Ranger", 3, item("subclass", "Hunter", classIdentifier="ranger"), *items)


def daily(most=1):
    return {"max": most, "recovery": [{"period": "lr"}]}


def test_each_way_of_casting_arrives():
    feast = {"a": {"type": "utility", "consumption": {"spellSlot": True}}}
    raw = hero(
        "Sorcerer",
        5,
        item("spell", "Shield", method="spell", uses=daily()),
        item("spell", "Darkness", preparation={"mode": "innate"}, uses=daily()),
        item("spell", "Jump", method="atwill"),
        item("spell", "Bless", method="spell", ability="wis"),
        item("spell", "Goodberry", method="spell", uses=daily(10), activities=feast),
        item("equipment", "Wand"),
        item("spell", "Web") | {"flags": {"dnd5e": {"cachedFor": ".Item.Wand.Activity.a"}}},
    )
    assert [(each.ability, each.pool, each.spells) for each in sheet(raw).spellcasting] == [
        (Ability.CHA, "Spell points", ("Shield", "Goodberry")),
        (Ability.WIS, "Spell points", ("Bless",)),
        (Ability.CHA, "", ("Shield", "Jump", "Darkness")),
    ]
    assert arrival(raw).build.counters == (Resource("Shield", 1), Resource("Darkness", 1))
    assert arrival(raw).left_out == {"Spells cast from items": ["Web"]}


def test_counters_come_from_resources_and_one_that_differs_from_ours_is_named():
    wind = feature("Second Wind", uses={"max": 3, "per": "sr"})
    raw = hero("Fighter", 5, wind, resources={"primary": {"label": "Grit", "max": 2, "sr": True}})
    assert arrival(raw).build.counters == (Resource("Grit", 2, Recharge.SHORT_REST),)
    assert arrival(raw).doubts == ("Second Wind is 3 in the file, and 1 here",)


def test_what_is_past_a_limit_is_named():
    heap = [weapon(f"Tine {n}", bonus="+1" * 200) for n in range(201)]
    assert len(arrival(foundry(*heap)).left_out["Attacks"]) == 201
    busy = foundry(weapon("Tine"), effects=[effect("bonuses.mwak.damage", "1d4")] * 21)
    assert arrival(busy).left_out == {"Attacks": ["Tine"]}


def test_a_copy_of_the_base_damage_among_the_parts_counts_once():
    parts = [{"number": 1, "denomination": 8, "types": ["piercing"], "base": True}]
    tine = weapon("Tine", activity={"damage": {"parts": parts}})
    assert attack(foundry(tine), "Tine")[1] == "1d8-1 piercing"


def test_natural_armour_that_is_worn_as_an_item_counts():
    hide = item("equipment", "Hide", equipped=True, type={"value": "natural"}, armor={"value": 13})
    assert sheet(hero("Fighter", 1, hide)).ac == 16


@pytest.mark.parametrize(
    ("raw", "doubt"),
    [
        (foundry(feature("Defense")), "AC is the file's 14, though armour and features give 15"),
        (hero("Barbarian", 5), "speed is the file's 30 ft"),
        (foundry(attributes={"ac": {"calc": "default", "value": 17}}), "holds a total of 17"),
    ],
)
def test_a_total_that_its_parts_do_not_bear_out_is_doubted(raw, doubt):
    assert doubt in told(raw)


@pytest.mark.parametrize(
    ("of_species", "of_actor", "feet"),
    [
        ({"darkvision": 60}, {"darkvision": None}, 60),
        ({"ranges": {"darkvision": 18}, "units": "m"}, {}, 60),
        ({"darkvision": 60}, {"darkvision": 120}, 120),
        ({}, {}, 0),
    ],
)
def test_darkvision_arrives_though_its_species_is_unknown(of_species, of_actor, feet):
    raw = foundry(item("race", "Mothfolk", senses=of_species), attributes={"senses": of_actor})
    assert sheet(raw).senses.darkvision == feet


@pytest.mark.parametrize("key", ["senses.darkvision", "senses.ranges.darkvision"])
@pytest.mark.parametrize(("mode", "feet"), [(2, 150), (4, 90), (5, 90)])
def test_an_effect_on_the_actor_or_on_a_feature_changes_its_darkvision(key, mode, feet):
    gift, senses = effect(f"attributes.{key}", "90", mode), {"senses": {"darkvision": 60}}
    for raw in (
        foundry(effects=[gift], attributes=senses),
        foundry(feature("Moth Eyes", gift), attributes=senses),
    ):
        assert sheet(raw).senses.darkvision == feet
        assert "Moth Eyes" not in told(raw)


@pytest.mark.parametrize(("own", "feet"), [(0, 60), (60, 120)])
def test_an_items_darkvision_counts_once(own, feet):
    sight = effect("attributes.senses.darkvision", "60")
    lenses = item("equipment", "Lenses", sight, equipped=True, properties=["mgc"])
    raw = foundry(lenses, attributes={"senses": {"darkvision": own}})
    assert sheet(raw).senses.darkvision == feet


def test_a_bonus_to_a_passive_score_is_named():
    raw = hero("Fighter", 1, skills={"prc": {"value": 0, "bonuses": {"passive": "5"}}})
    assert "+5 to passive Perception" in told(raw)


def test_a_flying_speed_is_applied_and_so_is_not_named():
    raw = hero("Fighter", 1, attributes={"movement": {"fly": 40}})
    assert sheet(raw).speeds.fly == 40
    assert "fly" not in told(raw)
