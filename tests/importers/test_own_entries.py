"""A file's own spells, features and items: read, counted once, and kept to their character."""

import json
from fractions import Fraction

import pytest

from bot.importers.characters import Fate, export_character, read_character
from rules.characters import checked, sheet_of
from rules.characters.own import MAX_OWN, kept_apart
from rules.model import Coins, HouseRules, Inventory, Recharge, Vitals
from rules.packs.own import entries_in
from rules.refusals import Refusal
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
)
from tests.support.content import taught

RIME = (
    "<p>One creature must succeed on a Constitution saving throw or take 2d6 cold damage, and its "
    "speed is reduced by 10 feet until the start of your next turn.</p>"
)


def spell(name, text, **fields):
    reach = {"origin": "Ranged", "rangeValue": 60}
    return defined(name, **{"level": 1, "description": text, "range": reach, **fields})


def wizard(*spells, **changes):
    return beyond(classes=[beyond_class("Wizard", 5)], classSpells=[{"spells": spells}], **changes)


def with_feat(text, *granted, **changes):
    modifiers = {"feat": [each | {"componentId": 5} for each in granted]}
    feats = [defined("Knack", id=5, description=text)]
    return beyond(feats=feats, modifiers=modifiers, options={}, inventory=[], **changes)


def own(raw, name):
    came = arrival(raw)
    layers = (came.build.own, *came.vitals.inventory.layers)
    return next(e for layer in layers for e in entries_in(layer) if e.name == name)


def fate(raw, name):
    return next(each.fate for each in arrival(raw).settled if each.name == name)


def test_a_spell_is_read_from_its_words_and_its_header_from_its_fields():
    raw = wizard(spell("Rime Grip", RIME, level=2, activation={"activationType": 3}))
    rime = own(raw, "Rime Grip")
    assert (rime.level, rime.time, rime.range, rime.save) == (2, "bonus action", 60, "con")
    assert (rime.damage[0].dice, len(rime.effects), fate(raw, "Rime Grip")) == ("2d6", 1, Fate.READ)


def test_fields_give_the_dice_that_its_words_do_not():
    more = {"higherLevelDefinitions": [{"level": 1, "typeId": 15, "dice": {"diceString": "1d8"}}]}
    dice = grant("damage", "fire", die={"diceString": "3d8"}, atHigherLevels=more)
    text = "Whoever fluffs a Dexterity saving throw is in for 3d8 fire damage, or half as much."
    raw = wizard(spell("Scald", text, saveDcAbilityId=2, modifiers=[dice], scaleType="spellscale"))
    scald = own(raw, "Scald")
    assert (scald.save, scald.half, scald.ruling) == ("dex", True, "")
    assert (scald.damage[0].dice, scald.damage[0].per_level) == ("3d8", "1d8")


def test_what_the_fields_cannot_say_goes_to_the_gm():
    dice = grant("damage", "fire", die={"diceString": "3d8"})
    text = "Fluffing a Dexterity saving throw costs 3d8 fire damage. Victims then act all blinded."
    raw = wizard(spell("Scald", text, saveDcAbilityId=2, modifiers=[dice]))
    assert own(raw, "Scald").ruling == "Victims then act all blinded."
    assert fate(raw, "Scald") is Fate.PARTLY


def test_a_spell_with_no_bearing_on_a_fight_stops_nothing():
    assert own(wizard(spell("Tidy", "You fold a pile of laundry.")), "Tidy").narrated


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [("Evard’s Black Tentacles", "Black Tentacles"), ("Bigby's Hand", "Arcane Hand")],
)
def test_a_built_in_spell_wins_under_any_of_its_names(theirs, ours):
    build = arrival(wizard(spell(theirs, RIME), feats=[], options={})).build
    assert build.spells == (ours,)
    assert not [each for each in entries_in(build.own) if each.kind == "spell"]


def test_the_campaigns_entry_takes_the_place_of_an_own_one():
    build = arrival(wizard(spell("Rime Grip", RIME))).build
    ruleset = taught('[spell."rime grip"]\nlevel = 3\ndamage = "1d4 cold"')
    assert ruleset.with_own(build.own).spell("Rime Grip").level == 3
    assert "Rime Grip" in sheet_of(build, HouseRules(ruleset=ruleset)).spellcasting[0].spells


@pytest.mark.parametrize(
    ("granted", "expected"),
    [
        (grant("advantage", "initiative"), {"on": ["initiative"], "grant": ["advantage"]}),
        (grant("bonus", "stealth", -2), {"on": ["check.stealth"], "add": {"dice": -2, "plus": []}}),
        (
            grant("bonus", "initiative", statId=5),
            {"on": ["initiative"], "add": {"dice": 0, "plus": ["wis"]}},
        ),
        (
            grant("advantage", "saving-throws", restriction="Against being Frightened"),
            {"on": ["save"], "grant": ["advantage"], "when": [{"against": ["frightened"]}]},
        ),
        (
            grant("vulnerability", "cold"),
            {"on": ["damage taken"], "grant": ["vulnerability"], "of": ["cold"]},
        ),
    ],
)
def test_a_modifier_that_no_total_holds_is_played(granted, expected):
    (modifier,) = own(with_feat("A gift.", granted), "Knack").modifiers
    assert modifier.model_dump(mode="json", exclude_unset=True) == expected


def test_a_modifier_that_holds_only_at_times_is_left_to_the_gm():
    text = "On Tuesdays, luck lends advantage to saving throws."
    knack = own(
        with_feat(text, grant("advantage", "saving-throws", restriction="Tuesdays")), "Knack"
    )
    assert (knack.modifiers, knack.note) == ((), text)


@pytest.mark.parametrize(
    ("text", "granted"),
    [
        ("You gain a +1 bonus to AC.", grant("bonus", "armor-class", 1)),
        ("Your speed increases by 10 feet.", grant("bonus", "speed", 10)),
        ("You gain a +1 bonus to saving throws.", grant("bonus", "saving-throws", 1)),
        ("You gain a +1 bonus to attack rolls.", grant("bonus", "weapon-attacks", 1)),
    ],
)
def test_what_a_total_holds_is_not_a_modifier_too(text, granted):
    raw = with_feat(text, granted)
    assert (own(raw, "Knack").modifiers, own(raw, "Knack").note) == ((), "")


def test_a_bonus_in_both_its_words_and_its_modifiers_counts_once():
    raw = with_feat("You gain a +2 bonus to initiative.", grant("bonus", "initiative", 2))
    assert len(own(raw, "Knack").modifiers) == 1


def test_an_action_has_the_files_uses_and_one_counter():
    uses = {"useProficiencyBonus": True, "resetType": 1}
    action = {"name": "Mend", "componentId": 5, "limitedUse": uses}
    raw = with_feat("As a bonus action, you regain 1d8 hit points.", actions={"feat": [action]})
    knack = own(raw, "Knack")
    assert (knack.uses[0].count.dice, knack.uses[0].recharge) == (3, Recharge.SHORT_REST)
    assert (knack.actions[0].healing.dice, arrival(raw).build.counters) == ("1d8", ())


def test_what_follows_an_unread_action_is_not_had_for_good():
    text = (
        "<p>As a bonus action, you can turn to granite for 1 minute. While in this state:</p>"
        "<p>You have resistance to slashing damage.</p>"
    )
    assert own(with_feat(text), "Knack").modifiers == ()


def test_an_unread_choice_on_a_hit_waits_until_an_order_names_it():
    text = "When you hit a creature with a weapon attack, you can make it doubt its own damage."
    assert own(with_feat(text), "Knack").option


def test_items_and_coins_arrive_and_their_bonuses_go_with_them():
    powers = [grant("bonus", "armor-class", 1), grant("bonus", "saving-throws", 1)]
    torc = carried("Oak Torc", attuned=True, magic=True, canAttune=True, grantedModifiers=powers)
    potions = carried("Potion of Healing (Greater)", magic=True) | {"quantity": 3}
    raw = beyond(inventory=[torc, potions], currencies={"gp": 12, "cp": 3})
    came = arrival(raw)
    held = came.vitals.inventory
    assert [(each.name, each.count) for each in held.items] == [
        ("Oak Torc", 1),
        ("Potion of Greater Healing", 3),
    ]
    assert (held.coins, came.build.save_bonus) == (Coins(gp=12, cp=3), 0)
    assert (sheet(raw).ac, sheet_of(came.build, HouseRules()).ac) == (13, 12)
    assert own(raw, "Oak Torc").modifiers[0].on == ("save",)


def test_a_weapon_with_a_bonus_is_the_inventorys_and_so_keeps_up():
    plus = [grant("bonus", "magic", 1)]
    sword = beyond_weapon("Longsword, +1", "Longsword", "1d8", magic=True, grantedModifiers=plus)
    raw = beyond(inventory=[sword])
    assert (arrival(raw).build.attacks, attack(raw, "Longsword +1")) == ((), (7, "1d8+4 slashing"))


def test_own_entries_are_exported_and_read_back():
    build = arrival(wizard(spell("Rime Grip", RIME))).build
    assert read_character(export_character(build, Fraction(0), Vitals())).build == build


@pytest.mark.parametrize(
    ("layer", "why"),
    [
        ({"feature": {"mine": {"replaces": True, "script": True}}}, "only built-in"),
        ({"feature": {"legendary resistance": {}}}, "replaces"),
        ({"condition": {"dazed": {"replaces": True}}}, "must end in a mark"),
        ({"spell": {"a": {"replaces": True, "level": 1, "title": "Rime Grip"}}}, "its name"),
        ({"ruling": {"a": {"replaces": True, "about": "Bite"}}}, "only a GM"),
        ({"feature": {f"f{n}": {"replaces": True} for n in range(MAX_OWN + 1)}}, "at most 300"),
        ([1], "not a pack"),
    ],
)
def test_an_edited_layer_can_name_no_code_and_reach_no_one_else(layer, why):
    file = json.loads(export_character(arrival(beyond()).build, Fraction(0), Vitals()))
    file["build"]["own"] = json.dumps(layer)
    with pytest.raises(Refusal, match=why):
        arrival(file)


def test_another_tools_file_cannot_bring_a_secret_species():
    raw = beyond()
    raw["race"] |= {"fullName": "Voidborn"}
    ruleset = taught('[feature.voidborn]\nsecret = true\nchosen = "species"')
    with pytest.raises(Refusal, match="Only the GM can hand out Voidborn"):
        read_character(json.dumps(raw).encode(), ruleset)


def test_two_versions_of_a_spell_are_kept_apart_and_the_same_one_is_shared():
    first = arrival(wizard(spell("Rime Grip", RIME), name="Ana")).build
    twin = arrival(wizard(spell("Rime Grip", RIME), name="Bo")).build
    rival = arrival(wizard(spell("Rime Grip", RIME.replace("2d6", "9d6")), name="Cy")).build
    assert kept_apart(twin, Inventory(), [first.own]) == twin
    apart = checked(kept_apart(rival, Inventory(), [first.own]), HouseRules().ruleset)
    together = HouseRules().ruleset.with_own(apart.own, first.own)
    assert [together.spell(*b.spells).damage[0].dice for b in (first, apart)] == ["2d6", "9d6"]


def test_an_action_pays_from_the_pool_that_its_words_name():
    text = "As a bonus action, you can spend 2 ki points to regain 1d8 hit points."
    (action,) = own(with_feat(text, classes=[beyond_class("Monk", 5)]), "Knack").actions
    assert (action.pool, action.price.dice) == ("Ki points", 2)


@pytest.mark.parametrize(("level", "had"), [(5, 1), (14, 2)])
def test_what_a_later_level_gives_waits_for_it(level, had):
    text = (
        "<p>You have advantage on initiative rolls.</p>"
        "<p>Starting at 14th level, you have resistance to cold damage.</p>"
    )
    raw = with_feat(text, classes=[beyond_class("Fighter", level)])
    assert len(own(raw, "Knack").modifiers) == had


def test_a_subclass_and_its_features_are_known_by_their_2024_names():
    features = [(1, "Draconic Resilience", 3), (2, "Sorcery Points", 2)]
    raw = beyond(classes=[beyond_class("Sorcerer", 3, "Draconic Sorcery", features=features)])
    assert arrival(raw).build.classes[0].subclass == "draconic"
    assert {fate(raw, name) for _, name, _ in features} == {Fate.KNOWN}
