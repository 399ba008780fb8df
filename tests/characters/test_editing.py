import pytest

from rules.characters import (
    Options,
    add_attack,
    add_counter,
    add_spell,
    class_line,
    edit,
    forget,
    level_news,
    level_up,
    next_level_xp,
    sheet_of,
    starting_xp,
    subclass_names,
    unautomated,
)
from rules.packs import built_in
from rules.refusals import Refusal
from rules.rounds.orders.deeds import ANYONE
from tests.support.heroes import ALL_ON, build, most


def edited(original, **options):
    return edit(original, Options(**options), ALL_ON)


def risen(original, xp=10**6, **options):
    return level_up(original, xp, ALL_ON, Options(**options))


@pytest.mark.parametrize(
    ("classes", "level", "subclass", "line"),
    [
        (" FIGHTER ", 3, "battlemaster", "Fighter 3 (Battle Master)"),
        ("fighter 5/wizard 6", 11, "School of Evocation", "Fighter 5 / Wizard 6 (Evocation)"),
        ("Fighter5, wiz 6", None, None, "Fighter 5 / Wizard 6"),
        (
            "Fighter 5 (Champion) / Rogue (thief) 3",
            None,
            None,
            "Fighter 5 (Champion) / Rogue 3 (Thief)",
        ),
        (
            "wizard + fighter",
            10,
            "battle master+necromancer",
            "Wizard 10 (Necromancer) + Fighter 10 (Battle Master)",
        ),
        ("rogue 3/fighter 3", 6, "samurai, thief", "Rogue 3 (Thief) / Fighter 3 (Samurai)"),
    ],
)
def test_classes_are_read_as_people_write_them(classes, level, subclass, line):
    assert class_line(build(classes, level, subclass=subclass)) == line


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"level": 21}, "1 to 20"),
        ({"level": 0}, "1 to 20"),
        ({"level": None}, "level is missing"),
        ({"classes": "figther"}, "Did you mean fighter"),
        ({"classes": ""}, "not a class"),
        ({"classes": "fighter 4"}, "3 and 4 disagree"),
        ({"classes": "fighter/wizard"}, "each class its level"),
        ({"classes": "fighter 5/wizard 6"}, "add up to level 11"),
        ({"classes": "fighter 15/wizard 6", "level": None}, "no level 21"),
        ({"classes": "fighter 1/fighter 2"}, "listed twice"),
        ({"classes": "fighter 1/wizard 2", "scores": "16 14 14 10 12 8"}, "Intelligence 13"),
        ({"classes": "fighter 1/wizard 2", "scores": "8 8 8 18 8 8"}, "Strength or Dexterity 13"),
        ({"subclass": "berserker"}, "subclass of the barbarian"),
        ({"subclass": "champoin"}, "Did you mean champion"),
        ({"subclass": "champion, samurai"}, "one too many"),
        ({"feats": "sharpshoter"}, "Did you mean sharpshooter"),
        ({"feats": "resilient"}, "needs its ability"),
        ({"scores": "16 14"}, "six ability scores"),
        ({"hp": 0}, "HP is 0"),
        ({"ac": -1}, "AC is -1"),
        ({"speed": 10**9}, "speed"),
        ({"armor": "cardboard"}, "no armour"),
        ({"armor": "plate, hide"}, "more than one"),
        ({"weapons": "bazooka"}, "no weapon"),
        ({"skills": "juggling"}, "no skill"),
        ({"points": "lots"}, "dmg or formula"),
        *(
            ({"name": name}, "names a group")
            for name in ("Party", "Me", "monsters", *sorted(ANYONE))
        ),
        ({"name": " "}, "name is empty"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(options, cause):
    with pytest.raises(Refusal, match=cause):
        build(**{"classes": "fighter", "level": 3} | options)


@pytest.mark.parametrize(
    ("bonus", "damage", "feet"), [(500, "1d6", 0), (5, "lots", 0), (5, "2#1d6", 0), (5, "1d6", -5)]
)
def test_a_bad_attack_is_refused(bonus, damage, feet):
    with pytest.raises(Refusal):
        add_attack(build("fighter", 1), "Slam", bonus, damage, feet, built_in())


def test_default_scores_allow_any_multiclass():
    assert build("paladin 1/monk 1/wizard 1").level == 3


def test_what_is_not_automated_is_kept_and_named():
    assert unautomated(build("fighter", 3, subclass="cavalier", feats="chef, GWM"), built_in()) == [
        "Cavalier",
        "Chef",
    ]


def test_subclasses_are_suggested_for_the_class():
    assert subclass_names("Barbarian", built_in()) == ["Berserker", "Totem Warrior", "Zealot"]


def test_an_edit_changes_only_what_it_names_and_what_a_level_brings():
    ana = build("fighter", 3, subclass="champion", hp=40, feats="alert")
    assert edited(ana, level=4) == build("fighter", 4, subclass="champion", hp=48, feats="alert")
    assert class_line(edited(ana, classes="fighter 3/rogue 1")) == "Fighter 3 (Champion) / Rogue 1"
    assert class_line(edited(ana, classes="rogue")) == "Rogue 3"


def test_an_override_can_be_dropped():
    ana = build("fighter", 3, hp=40, ac=9, armor="hide", scores="9 9 9 9 9 9", feats="alert")
    plain = edited(ana, hp=0, ac=0, armor="default", scores="default", feats="none")
    assert plain == build("fighter", 3)


def test_anything_added_can_be_forgotten():
    plain = build("wizard", 3, feats="alert")
    full = add_counter(
        add_spell(add_attack(plain, "Slam", 1, "1d4", 0, built_in()), "wish", built_in()),
        "Luck",
        3,
        "long rest",
        built_in(),
    )
    assert most(sheet_of(full, ALL_ON))["Luck"] == 3
    assert forget(forget(forget(full, "slam", ALL_ON), "wish", ALL_ON), "luck", ALL_ON) == plain
    bare = sheet_of(
        forget(forget(forget(plain, "sleep", ALL_ON), "dagger", ALL_ON), "alert", ALL_ON), ALL_ON
    )
    assert "Sleep" not in bare.spellcasting[0].spells
    assert "Web" in bare.spellcasting[0].spells
    assert "Dagger" not in [each.name for each in bare.actions]
    assert "alert" not in bare.features


def test_a_level_waits_for_its_xp():
    ana = build("fighter", 3)
    assert (starting_xp(ana), next_level_xp(ana)) == (900, 2700)
    with pytest.raises(Refusal, match="2,700 XP, and Ana has 2,699"):
        risen(ana, 2699)
    assert risen(ana, 2700) == build("fighter", 4)
    with pytest.raises(Refusal, match="already level 20"):
        risen(build("fighter", 20))


def test_overridden_hp_grows_with_a_level_and_feats_add_up():
    ana = risen(build("fighter", 3, hp=40, feats="alert"), feats="mobile")
    assert (ana.hp, ana.feats) == (48, ("alert", "mobile"))


def test_a_new_class_needs_the_scores_that_the_character_already_has():
    ana = build("fighter", 3)
    with pytest.raises(Refusal, match="Intelligence 13, and Ana has 10"):
        risen(ana, classes="wizard")
    both = risen(ana, classes="rogue")
    assert sheet_of(both, ALL_ON).scores == (16, 14, 14, 10, 12, 8)
    with pytest.raises(Refusal, match="fighter or rogue"):
        risen(both)


def test_a_level_says_what_it_brought():
    rogue = build("rogue", 1)
    assert level_news(rogue, risen(rogue), ALL_ON) == ["New: Cunning Action."]
    rolled = build("fighter", 3, scores="15 15 15 9 9 9")
    assert "ability increase" in level_news(rolled, risen(rolled), ALL_ON)[0]
