"""Foundry's spells, features and items, from their activities, their effects and their words."""

import json
import random
from contextlib import suppress

import pytest

from bot.importers import homebrew
from bot.importers.characters import Fate
from rules.mechanics.status import armor_class
from rules.model import Actor, Coins, HouseRules
from rules.model import commands as c
from rules.packs import built_in, plain, read_pack, write_pack
from rules.refusals import Refusal
from rules.views.counters import counters_of
from tests.support.character_files import arrival, attack, effect, foundry, item, sheet, told
from tests.support.fight import Skirmish, open_ground


def dice(number, sides, kind, **more):
    return {"number": number, "denomination": sides, "types": [kind], **more}


def formula(written, kind, **more):
    return {"custom": {"enabled": True, "formula": written}, "types": [kind], **more}


def save(*parts, ability="dex", on_save="half", dc=None, **more):
    test = {"ability": [ability], "dc": dc or {"calculation": "spellcasting"}}
    return {"type": "save", "save": test, "damage": {"parts": parts, "onSave": on_save}, **more}


def keyed(activities):
    return {f"a{n}": {"_id": f"a{n}", **each} for n, each in enumerate(activities)}


def spell(*activities, text="", effects=(), name="Zap", **system):
    usual = {
        "level": 1,
        "activation": {"type": "action"},
        "duration": {"units": "inst"},
        "range": {"value": "60", "units": "ft"},
        "description": {"value": text},
        "activities": keyed(activities),
    }
    return item("spell", name, *effects, **usual | system)


def thing(*activities, kind="feat", name="Knack", text="", effects=(), **system):
    usual = {"activation": {"type": "action"}, "range": {"value": "30", "units": "ft"}}
    activities = keyed(usual | each for each in activities)
    return item(kind, name, *effects, description={"value": text}, activities=activities, **system)


def applied(*changes, **more):
    changes = [{"key": key, "value": value, "mode": 2} for key, value in changes]
    return {"_id": "e", "name": "Hold", "transfer": False, "changes": changes, **more}


def imported(*raws):
    return homebrew.read(json.dumps(raws).encode(), "items.json", built_in())


def entry(raw):
    tables = plain(imported(raw).pack)
    (table,) = next(held for kind, held in tables.items() if kind != "condition").values()
    return table


def fight_with(raw):
    came, fight = arrival(raw), Skirmish(reload=True)
    fight.do(c.Join(1, 7, sheet(raw), came.vitals), Actor(7))
    fight.dummy()
    return fight


def fate(raw):
    return {each.name: each.fate for each in arrival(foundry(raw)).settled}[raw["name"]]


APPLIES = {"effects": [{"_id": "e"}]}
SPENDS = {"consumption": {"targets": [{"type": "itemUses", "value": "1"}]}}
WHOLE = {"scaling": {"mode": "whole", "number": 1}}
DAILY = {"max": "2", "recovery": [{"period": "lr"}]}


@pytest.mark.parametrize(
    ("level", "part", "amount"),
    [
        (1, dice(2, 6, "fire"), "2d6 fire"),
        (1, dice(2, 6, "fire", **WHOLE), {"dice": "2d6", "per_level": "1d6"}),
        (0, dice(1, 8, "fire", **WHOLE), {"dice": "1d8", "cantrip": True}),
        (1, dice(1, 4, "fire", bonus="@mod"), {"dice": "1d4", "plus": "spellcasting"}),
        (2, formula("(@item.level)d4 + 1", "fire"), {"dice": "2d4+1", "per_level": "1d4"}),
        (
            1,
            formula("1d6[fire] + @prof + @abilities.con.mod", "cold"),
            {"dice": "1d6", "plus": ["proficiency", "con"]},
        ),
        (
            5,
            dice(3, 8, "fire", scaling={"mode": "half", "number": 1}),
            {"dice": "3d8", "by": "spell level", "table": {"7": "4d8", "9": "5d8"}},
        ),
    ],
)
def test_a_spells_dice_grow_as_its_fields_say(level, part, amount):
    damage = json.loads(json.dumps(entry(spell(save(part), level=level))["damage"]))
    assert damage == (amount if isinstance(amount, str) else [amount | {"type": "fire"}])


def test_a_spell_in_another_language_is_cast_from_its_fields():
    area = {"template": {"type": "cone", "size": "4", "units": "m"}}
    zap = spell(
        save(dice(2, 6, "cold")), text="<p>Un souffle glacé.</p>", method="atwill", target=area
    )
    assert entry(zap)["area"] == {"shape": "cone", "size": 13}
    fight = fight_with(foundry(zap))
    fight.d20(20)
    fight.faces(6, 5)
    fight.declare("Pip", "Zap", "Dummy")
    fight.round()
    assert fight.wounds("Dummy") == 5


def test_an_old_file_gives_the_same_spell():
    new = spell(
        save(dice(2, 6, "cold", **WHOLE)), target={"template": {"type": "sphere", "size": 10}}
    )
    old = spell(
        actionType="save",
        damage={"parts": [["2d6", "cold"]]},
        save={"ability": "dex", "dc": None, "scaling": "spell"},
        scaling={"mode": "level", "formula": "1d6"},
        target={"value": 10, "units": "ft", "type": "sphere"},
    )
    new, old = entry(new), entry(old)
    assert new.pop("half")
    assert "does not say whether a successful save halves" in old.pop("note")
    assert old == new


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("[[/save con 13 format=long]]", "DC 13 Constitution saving throw"),
        ("[[/save ability=wis dc=@attributes.spell.dc]] saving throw", "Wisdom saving throw"),
        ("[[/save]]", "Dexterity saving throw"),
        ("[[/check ability=wis skill=prc]]", "Wisdom (Perception) check"),
        ("[[/damage 1d6 type=acid average=true]] damage", "1d6 acid damage"),
        ("[[/damage]] damage", "2d6 cold damage"),
        ("[[/healing 2d4 + 2]] hit points", "2d4 + 2 hit points"),
        ("[[/r 1d4 # luck]]", "1d4"),
        ("&amp;Reference[prone apply=false]", "prone"),
        ("@UUID[Compendium.a.b.Item.c]{Fog Cloud}", "Fog Cloud"),
        ('Hum.<section class="secret"><p><b>Foundry Note</b></p><p>Drag it.</p></section>', "Hum."),
    ],
)
def test_links_and_inline_rolls_are_written_out(markup, words):
    assert entry(spell(save(dice(2, 6, "cold")), text=markup))["text"] == words


def test_foundrys_default_of_half_yields_to_the_words():
    text = "Sleet pelts one foe, who tests its Dexterity against 2d6 cold damage."
    assert not entry(spell(save(dice(2, 6, "cold")), text=text)).get("half")


def test_dice_that_were_edited_outrank_the_words():
    text = "One creature must succeed on a Dexterity saving throw or take 2d6 cold damage."
    assert entry(spell(save(dice(3, 8, "cold")), text=text))["damage"] == "3d8 cold"


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("A bell hangs there. Whenever it is rung, its ringer suffers 2d6 of cold.", None),
        ("It scours one elemental for 2d6 of cold.", None),
        ("", formula("0", "cold")),
        ("", formula("@flags.world.chill", "cold")),
        ("", formula("1d6[cold] + 1d6[fire]", "cold")),
        ("", dice(2, 6, "vitality")),
    ],
)
def test_a_roll_that_the_fields_do_not_fully_explain_is_the_gms(text, part):
    assert fate(spell(save(part or dice(2, 6, "cold")), text=text)) is Fate.GM


def test_a_second_roll_is_put_to_the_gm_as_the_spell_is_cast():
    more = {"type": "damage", "name": "Thaw", "damage": {"parts": [dice(1, 4, "acid")]}}
    assert "Thaw (1d4 acid)" in entry(spell(save(dice(2, 6, "cold")), more))["ruling"]


def test_a_renamed_spell_is_the_built_in_one_unless_its_dice_differ():
    def spells(sides):
        part = dice(1, sides, "fire")
        raw = spell(save(part), name="Trait de feu", identifier="fire-bolt", level=0)
        return arrival(foundry(raw)).build.spells

    assert (spells(10), spells(4)) == (("Fire Bolt",), ("Trait de feu",))


def test_a_feature_spends_its_uses_and_gives_its_effect():
    hold = applied(("system.attributes.ac.bonus", "-2"), statuses=["poisoned"])
    use = save(formula("@scale.rogue.sting", "acid"), dc={"calculation": "dex"}, **APPLIES | SPENDS)
    raw = foundry(thing(use, effects=[hold | {"duration": {"seconds": 60}}], uses=DAILY))
    scale = {"identifier": "sting", "scale": {"1": {"number": 1, "faces": 4}, "3": {"number": 3}}}
    raw["items"][0]["system"]["advancement"].append({"type": "ScaleValue", "configuration": scale})
    fight = fight_with(raw)
    fight.d20(12)
    fight.faces(4, 2)
    fight.declare("Pip", "Knack", "Dummy")
    assert "13" in fight.round()
    assert (fight.wounds("Dummy"), armor_class(fight["Dummy"], fight.rules)) == (6, 8)
    assert "poisoned" in " ".join(fight.conditions("Dummy")).lower()
    assert dict(fight["Pip"].spent) == {"Knack": 1}


def test_a_feature_may_be_paid_for_by_another():
    pool = item("feat", "Grit", uses=DAILY)
    price = {"consumption": {"targets": [{"type": "itemUses", "target": "Grit", "value": "2"}]}}
    fight = fight_with(foundry(pool, thing(save(dice(1, 6, "acid"), **price))))
    fight.declare("Pip", "Knack", "Dummy")
    fight.round()
    assert dict(fight["Pip"].spent) == {"Grit": 2}


def test_what_the_words_play_is_paid_for_as_the_fields_say():
    price = {"consumption": {"targets": [{"type": "itemUses", "target": "Grit"}]}}
    text = "As a bonus action, you teleport up to 30 feet to an unoccupied space you can see."
    raw = foundry(item("feat", "Grit", uses=DAILY), thing({"type": "utility"} | price, text=text))
    fight = Skirmish(open_ground())
    fight.do(c.Join(1, 7, sheet(raw), at="A1"), Actor(7))
    fight.dummy(at="B1")
    fight.declare("Pip", bonus="Knack at F4")
    fight.round()
    assert (fight.square("Pip"), dict(fight["Pip"].spent)) == ("F4", {"Grit": 1})


def test_only_the_chosen_option_of_a_feature_is_read():
    text = (
        "<p>Take one gift.</p><p><strong>Moss.</strong> You have advantage on Strength checks.</p>"
        "<p><strong>Reed.</strong> You have advantage on Dexterity checks.</p>"
    )
    assert entry(thing(name="Gift: Reed", text=text))["modifiers"] == [
        {"on": "check.dex", "grant": "advantage"}
    ]


def test_dice_grow_with_the_class_that_is_named():
    text = (
        "When you hit with a weapon attack, you deal an extra 1d4 cold damage. "
        "The extra damage increases to 1d6 when you reach Ranger level 11."
    )
    assert entry(thing(text=text))["modifiers"][0]["add"]["by"] == "ranger level"


def test_the_gm_is_told_a_proviso_as_the_action_is_taken():
    wings = applied(("system.attributes.movement.fly", "@attributes.movement.walk"))
    text = "As an action when you are in the rain, you gain a flying speed."
    use = {"type": "utility", "range": {"units": "self"}, **APPLIES}
    (action,) = entry(thing(use, text=text, effects=[wings | {"duration": {"rounds": 3}}]))[
        "actions"
    ]
    assert (action["effects"], action["note"]) == ([{"id": "flying", "lasts": "3 rounds"}], text)


def test_an_item_gives_its_senses():
    eye = effect("attributes.senses.blindsight", "10", 4)
    raw = foundry(item("equipment", "Whiskers", eye, equipped=True, rarity="rare"))
    assert (sheet(raw).blindsight, told(raw)) == (10, "")


def test_a_choice_is_not_played_beside_its_outcome_nor_what_anyone_can_do():
    names = ("Gift", "Gift: Reed", "Dash", "Study: Zap")
    came = arrival(foundry(*(thing(name=name) for name in names), spell()))
    assert [each.name for each in came.settled] == ["Gift: Reed", "Zap"]


def test_what_is_paid_for_in_an_unknown_way_is_not_had_for_free():
    price = {"consumption": {"targets": [{"type": "hitDice", "value": "1"}]}}
    assert fate(thing(save(dice(1, 6, "acid"), **price))) is Fate.GM


@pytest.mark.parametrize(
    ("key", "value", "modifier"),
    [
        ("system.skills.ste.roll.mode", "1", {"on": "check.stealth", "grant": "advantage"}),
        ("system.attributes.init.bonus", "2", {"on": "initiative", "add": 2}),
        ("system.abilities.wis.bonuses.save", "-1d4", {"on": "save.wis", "add": "-1d4"}),
        (
            "system.traits.ci.value",
            "prone",
            {"on": "condition", "grant": "immunity", "of": "prone"},
        ),
        (
            "flags.midi-qol.grants.advantage.attack.all",
            "1",
            {"on": "attacked", "grant": "advantage"},
        ),
    ],
)
def test_an_effect_that_is_always_on_is_a_modifier(key, value, modifier):
    raw = thing(effects=[applied((key, value), transfer=True)])
    assert entry(raw)["modifiers"] == [modifier]
    assert (fate(raw), told(foundry(raw))) == (Fate.READ, "")


def test_a_features_bonus_to_a_total_counts_once():
    text = "You gain a +1 bonus to AC and saving throws."
    effects = [effect("attributes.ac.bonus", "1"), effect("bonuses.abilities.save", "1")]
    fight = fight_with(foundry(thing(text=text, effects=effects)))
    assert armor_class(fight["Pip"], HouseRules()) == 15
    assert "modifiers" not in fight["Pip"].sheet.own


@pytest.mark.parametrize(("attuned", "ac"), [(True, 15), (False, 14)])
def test_an_items_bonus_counts_once_and_only_while_it_is_attuned(attuned, ac):
    worn = {"equipped": True, "attunement": "required", "attuned": attuned, "rarity": "rare"}
    raw = foundry(item("equipment", "Sash", effect("attributes.ac.bonus", "1"), **worn))
    assert armor_class(fight_with(raw)["Pip"], HouseRules()) == ac
    (sash,) = (each for each in arrival(raw).vitals.inventory.items if each.name == "Sash")
    assert (sash.equipped, '"ac"' in sash.own) == (attuned, True)


def test_a_weapons_extra_damage_counts_once():
    swing = {"type": "attack", "damage": {"parts": [dice(1, 6, "cold")]}}
    blade = thing(
        swing,
        kind="weapon",
        name="Rime",
        text="When you hit with this weapon, the target takes an extra 1d6 cold damage.",
        type={"value": "simpleM", "baseItem": "dagger"},
        properties=["fin", "mgc"],
        damage={"base": dice(1, 4, "piercing")},
        magicalBonus=1,
        equipped=True,
    )
    assert attack(foundry(blade), "Rime") == (6, "1d4+4[piercing]+1d6[cold] piercing")
    fight = fight_with(foundry(blade))
    fight.d20(15)
    fight.faces(4, 1)
    fight.faces(6, 1)
    fight.declare("Pip", "Rime", "Dummy")
    fight.round()
    assert fight.wounds("Dummy") == 6


def test_a_wand_casts_for_its_charges():
    cast = {"type": "cast", "spell": {"uuid": "Compendium.a.Item.b", "level": 1}}
    cast["consumption"] = SPENDS["consumption"] | {"scaling": {"allowed": True, "max": "3"}}
    charges = {"max": "5", "recovery": [{"period": "dawn", "type": "formula", "formula": "1d4"}]}
    text = "It casts @UUID[Compendium.a.Item.b]{Magic Missile}."
    twig = thing(cast, kind="equipment", name="Twig", text=text, uses=charges, rarity="rare")
    twig["system"]["type"] = {"value": "wand"}
    assert entry(twig)["uses"] == [{"count": 5, "recharge": "long rest", "regains": "1d4"}]
    fight = fight_with(foundry(twig))
    fight.declare("Pip", "Twig", "Dummy", level=2)
    fight.round()
    assert fight.wounds("Dummy") >= 8
    assert dict(fight["Pip"].spent) == {"Twig": 2}


def test_a_potion_is_used_up():
    drink = {"type": "heal", "healing": dice(1, 4, "healing"), "range": {"units": "self"}}
    uses = {"max": "1", "autoDestroy": True}
    tonic = thing(drink | SPENDS, kind="consumable", name="Tonic", uses=uses, quantity=2)
    tonic["system"]["type"] = {"value": "potion"}
    fight = fight_with(foundry(tonic))
    fight.hp("Pip", "-10")
    fight.faces(4, 3)
    fight.declare("Pip", "Tonic")
    fight.round()
    assert fight.wounds("Pip") == 7
    assert {each.name: each.count for each in fight["Pip"].inventory.items}["Tonic"] == 1


def test_coins_tools_and_plain_gear_arrive():
    raw = foundry(item("loot", "Glass Bead", quantity=12), item("loot", "Crumb", quantity=0))
    raw["system"]["currency"] = {"gp": 15, "cp": "3"}
    raw["system"]["tools"] = {"thief": {"value": 2}, "herb": {"value": 1}, "vehicle": {"value": 1}}
    came = arrival(raw)
    assert came.vitals.inventory.coins == Coins(gp=15, cp=3)
    assert [(each.name, each.count) for each in came.vitals.inventory.items][1:] == [
        ("Glass Bead", 12)
    ]
    assert came.build.tools == ("Thieves' Tools", "Herbalism Kit")
    assert "Thieves' Tools" in came.build.expertise


def test_a_halflings_lucky_is_not_the_feat_even_with_no_species():
    raw = foundry(item("feat", "Lucky", type={"value": "race"}))
    raw["items"] = [each for each in raw["items"] if each["type"] != "race"]
    raw["flags"] = {"dnd5e": {"halflingLucky": True}}
    fight = fight_with(raw)
    assert "lucky" not in fight["Pip"].sheet.features
    fight.d20(1, 15)
    fight.declare("Pip", "unarmed strike", "Dummy")
    assert "first roll 1" in fight.round()


def test_a_dragonborns_colour_is_in_its_breath():
    raw = foundry(thing(save(dice(2, 6, "cold")), name="Breath Weapon - White"))
    raw["items"][2]["name"] = "Dragonborn"
    raw["items"][-1]["system"]["type"] = {"value": "race"}
    assert arrival(raw).build.species == "white dragonborn"
    assert [each.fate for each in arrival(raw).settled] == [Fate.KNOWN]


@pytest.mark.parametrize("name", ["Breath Weapon - White", "Odemwaffe - White"])
def test_a_played_feature_under_another_name_has_one_counter(name):
    raw = foundry(thing(save(dice(2, 6, "cold")), name=name))
    raw["items"][2]["name"] = "Dragonborn"
    raw["items"][-1]["system"] |= {
        "type": {"value": "race"},
        "identifier": "breath-weapon" if name.startswith("Odem") else "breath-weapon-white",
        "uses": {"max": "1", "recovery": [{"period": "sr", "type": "recoverAll"}]},
    }
    counters = [each.name for each in counters_of(sheet(raw), HouseRules())]
    assert "Breath Weapon" in counters
    assert name not in counters


def test_unsound_details_cost_only_the_fields():
    text = "One creature must succeed on a Dexterity saving throw or take 2d6 cold damage."
    zap = spell(text=text, target={"template": {"size": ["wide"]}})
    assert fate(zap) is Fate.READ
    assert "only the words of Zap" in told(foundry(zap))


@pytest.mark.parametrize("wrap", [lambda raw: raw, lambda raw: [raw], lambda raw: {"items": [raw]}])
def test_homebrew_takes_one_item_or_many(wrap):
    data = json.dumps(wrap(spell(save(dice(2, 6, "cold"))))).encode()
    assert homebrew.read(data, "fvtt-Item-zap.json", built_in()).pack.spell.keys() == {"zap"}


def test_homebrew_says_what_became_of_each_and_can_be_exported():
    hold = applied(("system.attributes.ac.bonus", "-2"), duration={"rounds": 2})
    odd = thing(effects=[applied(("flags.module.glow", "1"), transfer=True)])
    came = imported(
        spell(save(**APPLIES), effects=[hold]),
        spell(name="Fireball"),
        item("class", "Cook"),
        odd,
        7,
    )
    said = " ".join(came.remarks)
    assert "rename it): Fireball" in said
    assert "no spell, feature or item): Cook and item 5" in said
    assert "all of the effects of these: Knack" in said
    assert plain(read_pack(write_pack(came.pack))) == plain(came.pack)


def test_a_campaigns_item_has_the_bonus_that_only_its_words_give():
    sash = thing(kind="equipment", name="Sash", text="You gain a +1 bonus to AC while you wear it.")
    assert entry(sash)["modifiers"] == [{"on": "ac", "add": 1}]


def test_any_field_can_hold_anything():
    hold = applied(("system.attributes.ac.min", "12"), statuses=["prone"], duration={"rounds": 2})
    area = {"template": {"type": "line", "size": "30", "width": "10"}, "affects": {"count": "2"}}
    use = save(dice(2, 6, "cold", **WHOLE), target=area, **APPLIES | SPENDS)
    wand = {
        "kind": "equipment",
        "rarity": "rare",
        "effects": [hold, effect("traits.dr.value", "x")],
    }
    sound = json.dumps([spell(use, effects=[hold], target=area), thing(use, uses=DAILY, **wand)])
    odd = [None, -3, 10**30, "9d99999", "@mod", "[[/damage", [], [[]], {}, True, 1.5, "\0"]
    rng, arrived = random.Random(1), 0
    for _ in range(60):
        node = raws = json.loads(sound)
        while True:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (node[key] and isinstance(node[key], dict | list)) or rng.random() < 0.1:
                break
            node = node[key]
        node[key] = rng.choice(odd)
        with suppress(Refusal):
            arrived += bool(any(imported(*raws).pack.entries) and arrival(foundry(*raws)))
    assert arrived > 20


def test_a_features_sense_is_played_or_else_named():
    def giving(sense):
        return thing(effects=[effect(f"attributes.senses.{sense}", "60", 4)])

    assert imported(giving("darkvision")).pack.feature["knack"].sheet[0].darkvision == 60
    assert not imported(giving("darkvision")).remarks
    assert "Knack" in " ".join(imported(giving("truesight")).remarks)
