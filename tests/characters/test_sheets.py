import pytest

from rules.characters import CLASS_NAMES, Attack, Build, add_attack, add_spell, checked, sheet_of
from rules.characters.progression import subclasses_of
from rules.content import spell_names
from rules.dice import check_expression
from rules.model import Ability, Armor, ClassLevel, Source, Tag
from rules.packs import built_in
from tests.support.heroes import ALL_ON, action, build, most, numbers, sheet, without


def test_a_level_3_fighter_needs_no_options():
    ana = sheet("fighter", 3)
    assert (ana.scores, ana.max_hp, ana.ac, ana.speed) == ((16, 14, 14, 10, 12, 8), 28, 18, 30)
    assert numbers(ana, "Longsword") == (5, "1d8+3")
    assert ana.saves == {Ability.STR: 2, Ability.CON: 2}


@pytest.mark.parametrize("rules", [ALL_ON, without("S3", "S4")])
@pytest.mark.parametrize("name", CLASS_NAMES)
def test_every_class_and_subclass_is_playable_at_every_level(name, rules):
    for subclass in ("none", *subclasses_of(name, built_in())):
        sheets = [sheet(name, level, rules, subclass=subclass) for level in range(1, 21)]
        assert [each.max_hp for each in sheets] == sorted({each.max_hp for each in sheets})
        for each in sheets:
            weapons = [one for one in each.actions if one.source is Source.WEAPON]
            assert any(one.reach for one in weapons)
            assert any(one.range for one in weapons)
            assert {one.uses for one in each.actions} <= {"", *most(each)}
            for payload in (payload for one in each.actions for payload in one.payloads):
                assert all(check_expression(damage.dice) for damage in payload.damage)


@pytest.mark.parametrize(
    ("classes", "level", "attacks"),
    [
        ("fighter", 4, 1),
        ("fighter", 5, 2),
        ("fighter", 11, 3),
        ("fighter", 20, 4),
        ("rogue", 20, 1),
    ],
)
def test_extra_attack(classes, level, attacks):
    assert sheet(classes, level).attacks == attacks


def test_extra_attack_does_not_stack():
    assert sheet("fighter 5/barbarian 5").attacks == 2


def test_ability_increases_stop_at_20():
    assert sheet("fighter", 8).scores == (20, 14, 16, 10, 12, 8)
    assert sheet("barbarian", 20).scores[0] == 24


@pytest.mark.parametrize(
    ("armor", "ac", "kind"),
    [
        ("studded leather", 17, Armor.LIGHT),
        ("Leather", 16, Armor.LIGHT),
        ("half plate", 17, Armor.MEDIUM),
        ("plate", 18, Armor.HEAVY),
        ("plate armour and shield", 20, Armor.HEAVY),
        ("chain mail + a shield", 18, Armor.HEAVY),
        ("shield", 17, Armor.NONE),
        ("none", 15, Armor.NONE),
    ],
)
def test_named_armour_is_all_that_is_worn(armor, ac, kind):
    worn = sheet("fighter", 1, armor=armor, scores="16 20 10 10 10 10")
    assert (worn.ac, worn.armor) == (ac, kind)


def test_only_chosen_armour_slows_the_weak():
    assert sheet("fighter", 1, scores="8 14 10 10 10 10").speed == 30
    assert sheet("fighter", 1, scores="8 14 10 10 10 10", armor="plate").speed == 20


def test_unarmoured_defence_and_movement():
    assert (sheet("barbarian", 5).ac, sheet("barbarian", 5).speed) == (14, 40)
    assert (sheet("monk", 6).ac, sheet("monk", 6).speed) == (16, 45)
    assert sheet("monk", 6, armor="leather").speed == 30
    assert sheet("sorcerer", 1, subclass="Draconic Bloodline").ac == 15


def test_overrides_are_final():
    ana = sheet("monk", 9, hp=40, ac=10, speed=25, feats="tough, mobile, defense", armor="plate")
    assert (ana.max_hp, ana.ac, ana.speed) == (40, 10, 25)


def test_feats_and_styles_change_what_is_worked_out():
    ana = sheet("fighter", 3, feats="Tough, mobile, defence, archery, dueling, resilient (wis)")
    assert (ana.max_hp, ana.speed, ana.ac, ana.saves[Ability.WIS]) == (34, 40, 19, 2)
    assert numbers(ana, "Longbow") == (6, "1d8+2")
    assert numbers(ana, "Longsword") == (5, "1d8+5")


def test_great_weapon_fighting_rerolls_low_dice_in_two_hands():
    ana = sheet(
        "fighter", 1, armor="plate", weapons="maul, longsword", feats="great weapon fighting"
    )
    assert numbers(ana, "Maul") == (5, "2d6ro<3+3")
    assert numbers(ana, "Longsword") == (5, "1d8+3")
    assert numbers(ana, "Longsword (two hands)") == (5, "1d10ro<3+3")


@pytest.mark.parametrize(("level", "die"), [(4, "1d4"), (5, "1d6"), (11, "1d8"), (17, "1d10")])
def test_the_martial_arts_die_grows(level, die):
    monk = sheet("monk", level, scores="10 10 10 10 10 10")
    assert numbers(monk, "Unarmed Strike")[1] == die


def test_an_unarmed_strike_deals_a_flat_amount():
    assert numbers(sheet("fighter", 3), "Unarmed Strike") == (5, "4")


def test_an_untrained_weapon_has_no_proficiency():
    assert numbers(sheet("wizard", 1, weapons="Crossbow, heavy"), "Heavy Crossbow") == (2, "1d10+2")


def test_an_added_attack_is_final_and_replaces_its_namesake():
    archer = add_attack(
        build("fighter", 3, feats="archery"), "longbow", 9, "1d8 + 7", 150, built_in()
    )
    bows = [each for each in sheet_of(archer, ALL_ON).actions if each.name.lower() == "longbow"]
    assert [(bow.attack_bonus, bow.range, bow.long_range, bow.reach) for bow in bows] == [
        (9, 150, 600, 0)
    ]
    assert bows[0].payloads[0].damage[0].type == "piercing"


@pytest.mark.parametrize(
    ("name", "tags", "reach"),
    [
        ("Flame Tongue Greatsword", {Tag.HEAVY, Tag.TWO_HANDED, Tag.STRENGTH}, 5),
        ("Silvered whip +1", {Tag.FINESSE, Tag.STRENGTH, Tag.MAGICAL, Tag.SILVERED}, 10),
        ("Bite", {Tag.FINESSE, Tag.STRENGTH, Tag.MONK, Tag.HEAVY}, 5),
    ],
)
def test_an_added_attack_is_like_the_weapon_in_its_name(name, tags, reach):
    added = action(
        sheet_of(add_attack(build("fighter", 1), name, 5, "2d6 fire", 0, built_in()), ALL_ON), name
    )
    assert (added.tags, added.reach, added.payloads[0].damage[0].type) == (tags, reach, "fire")


def test_expertise_doubles_proficiency():
    assert sheet("rogue", 1).skills["Stealth"] == 4
    assert sheet("rogue", 1, skills="arcana", expertise="history", tools="none").skills == {
        "Arcana": 2,
        "History": 4,
    }


def test_a_caster_learns_its_usual_spells_as_it_can_cast_them():
    assert "Fireball" not in sheet("wizard", 4).spellcasting[0].spells
    (casting,) = sheet("wizard", 5).spellcasting
    assert "Fireball" in casting.spells
    assert (casting.dc, casting.attack_bonus, casting.highest_level) == (15, 7, 3)


def test_any_spell_can_be_put_on_a_sheet():
    scholar = sheet_of(add_spell(build("cleric", 1), ", ".join(spell_names()), built_in()), ALL_ON)
    assert set(scholar.spellcasting[0].spells) == set(spell_names())


def test_an_added_spell_goes_to_the_class_that_has_it():
    both = sheet_of(add_spell(build("cleric 1/wizard 1"), "grease, command", built_in()), ALL_ON)
    holder = {name: each.ability for each in both.spellcasting for name in each.spells}
    assert (holder["Grease"], holder["Command"]) == (Ability.INT, Ability.WIS)


def test_an_import_keeps_what_is_not_automated():
    imported = Build(
        "Tink",
        (
            ClassLevel("Artificer", 5, "Battle Smith"),
            ClassLevel("Barbarian", 3, "Path of the Berserker"),
        ),
        attacks=(Attack("Returning axe", 7, "1d6+4", 20, 60, tags=frozenset({Tag.THROWN})),),
        feats=("Fighting Style: Archery", "Lucky"),
        spells=("cure wounds",),
        save_bonus=1,
        spell_dc_bonus=2,
    )
    tink = sheet_of(checked(imported, built_in()), ALL_ON)
    assert {"frenzy", "archery", "lucky"} <= set(tink.features)
    assert action(tink, "Returning axe").reach == 5
    assert tink.saves[Ability.CHA] == 1
    assert tink.spellcasting[0].dc == 8 + 3 + tink.modifier(Ability.INT) + 2


def test_naming_an_option_that_is_not_automated_is_still_a_choice():
    assert "twinned spell" in sheet("sorcerer", 3).features
    assert "twinned spell" not in sheet("sorcerer", 3, feats="subtle spell").features
