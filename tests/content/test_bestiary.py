"""The monsters read from prose, against their records' structured fields and against the book."""

import re

import pytest

from rules.content import monster, monster_block, monster_names
from rules.content.corrections import CORRECTIONS, TINY_II
from rules.content.prose.headings import read_heading
from rules.content.records import index, records
from rules.dice import check_expression
from rules.model import Ability, Armor, Damage, Defence, Recharge, Resource, Size, Tag
from rules.names import fold
from rules.refusals import Refusal


def action(monster_name, name):
    return next(each for each in monster(monster_name).actions if each.name == name)


@pytest.fixture(scope="module")
def pairs():
    """Each action's record, with the action read from its prose."""
    found = []
    for raw in records("monsters"):
        actions = {each.name: each for each in monster(raw["name"]).actions}
        for entry in raw.get("actions", ()):
            if read := actions.get(read_heading(entry["name"]).name):
                found.append((f"{raw['name']}: {entry['name']}", entry, read))
    assert len(found) > 800
    return found


def test_there_are_334_and_each_answers_to_its_name():
    assert [monster(name).name for name in monster_names()] == monster_names()
    assert len(monster_names()) == 334


def test_a_shapechanger_answers_to_its_plain_name():
    assert monster("werewolf").name == "Werewolf (Hybrid Form)"
    assert monster("vampire").name == "Vampire (Vampire Form)"


def test_an_unknown_name_gets_candidates():
    with pytest.raises(Refusal, match="Did you mean Goblin"):
        monster("goblim")


def test_attack_bonuses_agree_with_the_records(pairs):
    for label, entry, read in pairs:
        if entry.get("attack_bonus"):
            assert read.attack_bonus == entry["attack_bonus"], label


def test_damage_agrees_with_the_records_but_for_their_slips(pairs):
    other_dice, other_type = set(), set()
    for label, entry, read in pairs:
        dealt = [d for payload in read.payloads for d in payload.damage]
        dealt += [e.ongoing for payload in read.payloads for e in payload.effects if e.ongoing]
        for part in entry.get("damage", ()) if not read.needs_ruling else ():
            dice = part.get("damage_dice", "").replace(" ", "")
            if dice and dice not in [damage.dice for damage in dealt]:
                other_dice.add(label)
            elif dice and Damage(dice, part["damage_type"]["index"]) not in dealt:
                other_type.add((label, part["damage_type"]["index"]))
    assert other_dice == {"Ettercap: Bite", "Aboleth: Tentacle"}  # the aboleth's is in a note
    # The records fall back on bludgeoning, even for a rapier and a lightning breath.
    assert len(other_type) == 17
    assert {label for label, kind in other_type if kind != "bludgeoning"} == {
        "Dragon Turtle: Claw",
        "Solar: Greatsword",
    }


def test_saves_agree_with_the_records_but_for_their_slips(pairs):
    differing = {}
    for label, entry, read in pairs:
        saves = [(p.save.ability.name, p.save.dc, p.save.half) for p in read.payloads if p.save]
        dc = entry.get("dc") if not read.needs_ruling else None
        if (
            dc
            and (dc["dc_type"]["name"], dc["dc_value"], dc["success_type"] == "half") not in saves
        ):
            differing[label] = saves
    assert differing == {
        "Adult Red Dragon: Fire Breath": [("DEX", 21, True)],
        "Ancient White Dragon: Cold Breath": [("CON", 22, True)],
        "Green Dragon Wyrmling: Poison Breath": [("CON", 11, True)],
        "Ice Mephit: Frost Breath": [("DEX", 10, True)],
        "Sprite: Heart Sight": [],  # it is only told
        "Winter Wolf: Cold Breath": [("DEX", 12, True)],
    }


def test_multiattacks_agree_with_the_records_but_for_their_slips(pairs):
    differing = set()
    for label, entry, read in pairs:
        counts = [str(step["count"]) for step in entry.get("actions", ())]
        counted = counts and all(map(str.isdigit, counts)) and not read.needs_ruling
        counted = counted and not read.combo
        if counted and sum(map(int, counts)) not in map(len, read.routines):
            differing.add(label)
    assert differing == {"Veteran: Multiattack"}


def test_no_damage_or_dc_in_the_prose_is_lost():
    """Each is in the action, in a variant of it, or in what the GM is shown."""
    lost = set()
    for name in monster_names():
        actions = monster(name).actions
        for each in filter(lambda a: a.is_automatic, actions):
            kept = "".join(
                repr((a.payloads, a.combo, a.throw)) for a in actions if a.text == each.text
            )
            kept = kept.replace(" ", "")
            numbers = re.findall(
                r"\((\d+d[^)]+)\)(?![^.,]*(?:enlarged|or fewer|shillelagh|two hands))|DC (\d+)",
                each.text,
            )
            if any((dice or dc).replace(" ", "") not in kept for dice, dc in numbers):
                lost.add(f"{name}: {each.name}")
    assert lost == set()


def test_every_sheet_holds_together():
    for sheet in map(monster, monster_names()):
        names = {each.name for each in sheet.actions}
        assert len(set(map(fold, names))) == len(sheet.actions)
        for each in sheet.actions:
            assert {step for routine in each.routines for step in routine} <= names
            assert each.uses in {"", *(resource.name for resource in sheet.resources)}
            assert all(check_expression(d.dice) for p in each.payloads for d in p.damage)


def test_spells_agree_with_the_records():
    for raw in records("monsters"):
        entries = [
            e["spellcasting"] for e in raw.get("special_abilities", ()) if "spellcasting" in e
        ]
        stated = {spell["url"].rpartition("/")[2] for e in entries for spell in e["spells"]}
        read = {index("spells")[s] for m in monster(raw["name"]).spellcasting for s in m.spells}
        assert stated <= read, raw["name"]


def test_a_spellcaster_has_its_level_and_innate_spells_their_uses():
    (lich,), (drow,) = monster("lich").spellcasting, monster("drow").spellcasting
    assert (lich.ability, lich.dc, lich.attack_bonus) == (Ability.INT, 20, 12)
    assert (lich.caster_level, lich.highest_level, lich.pool) == (18, 9, "Spell points")
    assert (drow.pool, drow.spells) == ("", ("Dancing Lights", "Darkness", "Faerie Fire"))
    assert monster("drow").resources == (Resource("Darkness", 1), Resource("Faerie Fire", 1))


@pytest.mark.parametrize(("name", "dice"), [("giant spider", "2d8"), ("wyvern", "7d6")])
def test_poison_that_the_records_lack(name, dice):
    payloads = [payload for each in monster(name).actions for payload in each.payloads]
    assert any(p.damage == (Damage(dice, "poison"),) and p.save.half for p in payloads)


def test_a_dragons_breaths_share_one_recharge():
    name = "adult gold dragon"
    assert action(name, "Fire Breath").uses == action(name, "Weakening Breath").uses
    assert monster(name).resources == (Resource("Breath Weapons", 1, Recharge.ROLL, 5),)


def test_a_legendary_actions_price_comes_from_its_name():
    assert action("lich", "Disrupt Life").legendary_price == 3
    assert action("lich", "Paralyzing Touch (legendary)").routines == (("Paralyzing Touch",),)


def test_a_multiattack_can_use_two_hands():
    assert ("Longsword (two hands)",) * 2 in action("wight", "Multiattack").routines


def test_defences_keep_their_exceptions():
    bypassed = frozenset({Tag.MAGICAL, Tag.SILVERED})
    assert Defence("slashing", bypassed) in monster("werewolf").immunities
    assert Defence("cold") in monster("wraith").resistances
    assert "wielded by good creatures" in monster("rakshasa").traits[-1].text


@pytest.mark.parametrize(
    ("name", "ac", "kind"),
    [
        ("mage", 12, Armor.NONE),
        ("lizardfolk", 15, Armor.NONE),
        ("ankheg", 14, Armor.NONE),
        ("knight", 18, Armor.HEAVY),
    ],
)
def test_the_usual_ac_is_chosen(name, ac, kind):
    assert (monster(name).ac, monster(name).armor) == (ac, kind)


def test_bonuses_are_kept_apart_from_the_ability():
    assert monster("goblin").skills == {"Stealth": 4}
    assert monster("lich").saves[Ability.CON] == 7


def test_speed_is_the_better_of_walking_and_flying():
    speeds = [(monster(n).speed, monster(n).flies) for n in ("griffon", "crocodile", "reef shark")]
    assert speeds == [(80, True), (20, False), (40, False)]


def test_s9_the_formless_have_no_back():
    names = ("black pudding", "air elemental", "swarm of rats", "earth elemental", "goblin")
    assert [monster(name).backless for name in names] == [True, True, True, False, False]


def test_s10_a_rat_is_smaller_than_a_cat():
    assert set(index("monsters").values()) >= TINY_II
    assert (monster("rat").size, monster("cat").size) == (Size.TINY_II, Size.TINY)


@pytest.mark.parametrize("correction", CORRECTIONS, ids=lambda correction: correction.monster)
def test_each_correction_is_made_and_still_needed(correction):
    raws = [raw for raw in records("monsters") if raw["index"].endswith(correction.monster)]
    assert raws
    for raw in raws:
        block = str(monster_block(raw["name"]))
        if correction.right:
            assert correction.right not in str(raw)
            assert correction.right in block
        else:
            assert correction.wrong in str(raw)
            assert correction.wrong not in block


def test_a_mephit_casts_its_spell_once_a_day():
    assert Resource("Sleep", 1) in monster("dust mephit").resources
