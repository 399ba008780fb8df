"""Entries as a book would word them, flourishes and all, played in real fights."""

import pytest

from rules.characters import Options, create, sheet_of
from rules.content.prose.homebrew import read_entry
from rules.mechanics.status import armor_class
from rules.model import Ability, Actor, Inventory, Kind, Possession, Vitals
from rules.model import commands as c
from rules.packs import built_in
from tests.content.test_homebrew_in_play import act, bonus, club, slam, taught
from tests.support.fight import Skirmish, open_ground
from tests.support.spells import cast

HIGHER = (
    " When you cast this spell using a spell slot of 2nd level or higher, the {} increases by {} "
    "for each slot level above 1st."
)
FAILS, SAVES = 2, 19

#: Its words, how many parts are unread, and the wounds for each face of the d20. Dice roll highest.
BLOWS = {
    "an orb of a chosen type": (
        "1st-level, 90 feet. You hurl a 3-inch-diameter ball of energy at a creature that you can "
        "see within range. You choose acid, cold, or fire for the type of ball you create, and "
        "then make a ranged spell attack against the target. If the attack hits, the creature "
        "takes 3d8 damage of the type you chose.",
        0,
        {2: 0, 12: 24, 20: 48},
    ),
    "an area that is named for what fills it": (
        "2nd-level, 60 feet. Sharp leaves whirl up in a 5-foot-radius sphere centered on a point "
        "within range. Each creature in the area of the swirling leaves must make a Dexterity "
        "saving throw. A creature takes 3d8 slashing damage from the leaves on a failed save, or "
        "half as much on a successful one.",
        0,
        {FAILS: 24, SAVES: 12},
    ),
    "scenery with numbers in it": (
        "3rd-level, 60 feet. Two pale herons dive toward a point within range, where they burst "
        "in a 5-foot-radius sphere. Each creature in the area must succeed on a Constitution "
        "saving throw or take 4d6 cold damage.",
        1,
        {FAILS: 24, SAVES: 0},
    ),
    "an area that cannot be drawn": (
        "4th-level, 60 feet. Embers settle on a patch of ground in the shape of any two letters. "
        "Each creature in the area must make a Dexterity saving throw, taking 5d6 fire damage on "
        "a failed save or half as much on a successful one.",
        1,
        {FAILS: 30, SAVES: 15},
    ),
    "a save that is told last": (
        "2nd-level, 30 feet. You show a creature within range its oldest shame. The memory bites "
        "so deep that the creature takes 5d6 psychic damage on a failed Charisma saving throw, or "
        "half the damage on a successful save.",
        0,
        {FAILS: 30, SAVES: 15},
    ),
    "an if between the roll and its result": (
        "1st-level, 60 feet. Make a ranged spell attack. If the target is wet, it hisses for a "
        "minute. On a hit, the target takes 2d10 fire damage.",
        1,
        {2: 0, 12: 20},
    ),
    "damage that is dealt to everyone near": (
        "3rd-level, self. Grit blows out from you, dealing 3d6 slashing damage to all enemies "
        "within 10 feet of you.",
        0,
        {SAVES: 18},
    ),
    "the wording of 2024": (
        "Level 1 Evocation (Wizard) Casting Time: Action Range: 60 feet Components: V, S Duration: "
        "Instantaneous A gong sounds at a point within range. Each creature in a 5-foot-radius "
        "Sphere centered there makes a Constitution saving throw, taking 2d8 Thunder damage on a "
        "failed save or half as much damage on a successful one.",
        0,
        {FAILS: 16, SAVES: 8},
    ),
    "a cantrip with no header": (
        "You drive a needle of doubt into one creature you can see within range. The target must "
        "succeed on an Intelligence saving throw or take 1d6 psychic damage. This cantrip's damage "
        "increases by 1d6 when you reach 5th level (2d6), 11th level (3d6), and 17th level (4d6).",
        0,
        {FAILS: 6, SAVES: 0},
    ),
}


@pytest.mark.parametrize(
    ("case", "face"), [(case, face) for case, (*_, faces) in BLOWS.items() for face in faces]
)
def test_a_spell_wounds_as_its_words_say_and_stops_nothing(case, face):
    text, unread, wounds = BLOWS[case]
    fight = taught("spell", text, unread=unread, at="B4" if "self" in text else "F4")
    fight.d20(face)
    cast(fight, "Zing", "" if "self" in text else "Dummy")
    assert (fight.wounds("Dummy"), fight.prompt) == (wounds[face], None)


TUNE = (
    "1st-level, 60 feet. You hum a jarring tune that only one creature of your choice within range "
    "can hear. The target must make a Wisdom saving throw. On a failed save, it takes 3d6 psychic "
    "damage and must at once use its reaction, if it has one, to caper away from you. On a "
    "successful save, the target takes half as much damage and doesn't have to caper."
) + HIGHER.format("damage", "1d6")


def test_only_the_odd_clause_is_put_to_the_gm_and_only_on_a_failure():
    fight = taught("spell", TUNE, unread=1)
    fight.d20(SAVES)
    cast(fight, "Zing", level=2)
    assert (fight.wounds("Dummy"), fight.prompt) == (12, None)
    fight.d20(FAILS)
    cast(fight, "Zing")
    assert fight.wounds("Dummy") == 12 + 18
    assert "to caper away from you" in fight.prompt.text
    assert "3d6" not in fight.prompt.text


@pytest.mark.parametrize(("face", "level", "first", "near"), [(12, 1, 22, 12), (2, 3, 24, 24)])
def test_a_shard_bursts_whether_or_not_it_hits(face, level, first, near):
    fight = taught(
        "spell",
        "1st-level conjuration, 60 feet. You shape an icicle and fling it at one creature within "
        "range. Make a ranged spell attack against the target. On a hit, the target takes 1d10 "
        "piercing damage. Hit or miss, the icicle then shatters. The target and each creature "
        "within 5 feet of it must succeed on a Dexterity saving throw or take 2d6 cold damage."
        + HIGHER.format("cold damage", "1d6"),
        at="H4",
    )
    fight.dummy("Near", at="I4")
    fight.dummy("Far", at="K4")
    fight.d20(face)
    cast(fight, "Zing", level=level)
    assert [fight.wounds(name) for name in ("Dummy", "Near", "Far")] == [first, near, 0]


def test_an_arc_hurts_again_with_no_roll_and_no_slot():
    fight = taught(
        "spell",
        "1st-level, 30 feet, Concentration, up to 1 minute. A violet cord whips toward a creature "
        "within range. Make a ranged spell attack against that creature. On a hit, the target "
        "takes 1d12 lightning damage, and on each of your turns for the duration, you can use "
        "your action to deal 1d12 lightning damage to the target automatically. The spell ends if "
        "the cord is cut." + HIGHER.format("initial damage", "1d12"),
        unread=1,
        at="E4",
    )
    cast(fight, "Zing", level=2)
    spent = dict(fight["Ana"].spent)
    fight.d20(1)
    cast(fight, "Zing")
    assert (fight.wounds("Dummy"), dict(fight["Ana"].spent)) == (24 + 12, spent)


def test_a_smite_sets_alight_until_a_save():
    fight = taught(
        "spell",
        "1st-level, bonus action, self, concentration, up to 1 minute. The next time during the "
        "spell's duration that you hit a creature with a melee weapon attack, your weapon glows "
        "like a forge, and the attack deals an extra 1d6 fire damage to the target and causes the "
        "target to ignite. At the start of each of its turns until the spell ends, the target must "
        "make a Constitution saving throw. On a failed save, it takes 1d4 fire damage. On a "
        "successful save, the spell ends. If someone uses an action to douse it, the spell ends.",
        unread=1,
    )
    bonus(fight)
    club(fight)
    assert (fight.wounds("Dummy"), fight.prompt) == (5 + 6 + 4, None)
    fight.d20(SAVES)
    fight.round(), fight.round()
    assert fight.wounds("Dummy") == 15


def test_a_cantrip_heals_more_at_higher_levels():
    fight = taught(
        "spell",
        "Cantrip, touch. Warm light flows from your hand into a creature you touch. The target "
        "regains 1d4 hit points. The healing increases by 1d4 when you reach 5th level (2d4), "
        "11th level (3d4), and 17th level (4d4).",
        level=5,
    )
    fight.hp("Ana", "-20")
    cast(fight, "Zing", "Ana")
    assert fight.wounds("Ana") == 12


def test_a_wall_hurts_those_in_its_line():
    fight = taught(
        "spell",
        "3rd-level, 60 feet, concentration 1 minute. You raise a wall up to 30 feet long, 10 feet "
        "high, and 1 foot thick. When the wall appears, each creature within its area must make a "
        "Dexterity saving throw, taking 3d8 acid damage on a failed save.",
        at="H4",
    )
    fight.dummy("Between", at="D4")
    cast(fight, "Zing", "H4")
    assert (fight.wounds("Dummy"), fight.wounds("Between")) == (24, 0)


def test_a_spell_teleports_its_caster():
    fight = taught(
        "spell",
        "2nd-level, self. Wrapped in soot, you teleport up to 30 feet to an unoccupied space that "
        "you can see.",
    )
    cast(fight, "Zing", "F6")
    assert (fight.square("Ana"), fight.prompt) == ("F6", None)


def told_as_it_is_cast(fight, target):
    fight.declare("Ana", "Zing", target)
    fight.resolve()
    return " ".join(event.text for event in fight.events if event.kind is Kind.NOTE)


def test_what_else_a_teleport_does_is_told_to_the_gm():
    fight = taught(
        "spell",
        "3rd-level, 90 feet. You teleport to an unoccupied space you can see within range. Each "
        "creature within 10 feet of the space you left takes 3d10 thunder damage.",
        unread=1,
    )
    assert "3d10 thunder" in told_as_it_is_cast(fight, "F6")
    assert (fight.square("Ana"), fight.wounds("Dummy")) == ("F6", 0)


def test_a_spell_summons_creatures_of_the_srd():
    fight = taught(
        "spell",
        "2nd-level, 30 feet, concentration 1 hour. You summon two wolves in unoccupied spaces you "
        "can see within range. They obey your spoken commands.",
        unread=1,
    )
    assert "obey your spoken commands" in told_as_it_is_cast(fight, "D6")
    assert ([fight.wounds(f"Wolf {n}") for n in (1, 2)], fight.prompt) == ([0, 0], None)


def test_a_rolled_duration_lasts_its_average():
    fight = taught(
        "spell",
        "2nd-level, 30 feet. The target must succeed on a Wisdom saving throw or be stunned by the "
        "glare for 1d4 rounds.",
    )
    cast(fight, "Zing")
    assert "stunned" in fight.conditions("Dummy")
    fight.round(), fight.round()
    assert "stunned" not in fight.conditions("Dummy")


# Features and conditions.


def test_a_breath_is_read_past_its_asides():
    fight = taught(
        "feature",
        "You can use your action to exhale a gout of flame in a 15-foot cone. When you use this "
        "breath, each creature in the area of the exhalation must make a Dexterity saving throw. "
        "A creature takes 2d6 fire damage on a failed save, and half as much damage on a "
        "successful one. After you use your breath, you can't use it again until you complete a "
        "short or long rest.",
    )
    cast(fight, "Zing")
    assert (fight.wounds("Dummy"), fight["Ana"].spent) == (12, {"Zing": 1})


def test_spite_adds_to_one_blow_on_a_larger_creature():
    fight = taught(
        "feature",
        "When you damage a creature with an attack or a spell and the creature's size is larger "
        "than yours, you can cause the attack or spell to deal extra damage to the creature. The "
        "extra damage equals your proficiency bonus. You can do so once per short rest.",
    )
    fight.react("Ana", "Zing", "always")
    club(fight), club(fight)
    assert fight.wounds("Dummy") == 5 + 3 + 5


def test_a_flare_spoils_an_attack():
    fight = taught(
        "feature",
        "When you are attacked by a creature within 30 feet of you that you can see, you can use "
        "your reaction to impose disadvantage on the attack roll.",
    )
    fight.d20(18, 2)
    slam(fight)
    assert fight.wounds("Ana") == 0


def test_an_aura_serves_allies():
    fight = taught(
        "feature",
        "You and friendly creatures within 10 feet of you gain a +9 bonus to saving throws while "
        "you are conscious.",
    )
    for name, at in (("Pal", "A5"), ("Far", "A9")):
        fight.dummy(name, at=at, side="party")
    fight.add("Mage", at="K7")
    fight.d20(7)
    act(fight, "Mage", "Fireball", "A7")
    assert (fight.wounds("Pal"), fight.wounds("Far")) == (24, 48)


def test_a_bonus_is_played_beside_a_clause_that_is_not():
    fight = taught("feature", "You gain a +2 bonus to AC, and cats distrust you.", unread=1)
    assert armor_class(fight["Ana"], fight.rules) == 12


def test_bleeding_does_not_ask_at_every_turn_whether_it_has_ended():
    fight = taught(
        "condition",
        "The creature takes 1d4 necrotic damage at the start of each of its turns. The condition "
        "ends if someone uses an action to make a DC 10 Wisdom (Medicine) check.",
        unread=1,
    )
    cast(fight, "Lay")
    fight.round()
    assert (fight.wounds("Dummy"), fight.prompt) == (8, None)


def test_a_save_after_each_wound_ends_the_bleeding():
    fight = taught(
        "condition",
        "At the start of each of its turns, the creature takes 1d6 slashing damage. It can then "
        "make a DC 12 Constitution saving throw, ending the effect on a success.",
    )
    cast(fight, "Lay")
    fight.round()
    assert (fight.wounds("Dummy"), fight.conditions("Dummy")) == (6, ())


def test_a_monks_feature_is_paid_for_in_ki():
    text = "As a bonus action, you can spend 2 ki points to gain a +3 bonus to AC for 1 minute."
    pack = read_entry("feature", "Zing", text, built_in()).pack
    fight = Skirmish(open_ground(24, 12), off=["S7", "S8"], ruleset=built_in().layered(pack))
    fight.dummy(at="B4")
    fight.hero("Ana", "monk", 5, at="A4", feats="Zing")
    before = armor_class(fight["Ana"], fight.rules)
    bonus(fight)
    assert (armor_class(fight["Ana"], fight.rules) - before, fight["Ana"].spent) == (
        3,
        {"Ki points": 2},
    )


# Items.


def armed(text, unread=0):
    """Ana has Strength +0, proficiency +2 and the item Zing, which she has equipped."""
    read = read_entry("item", "Zing", text, built_in())
    assert len(read.unread) == unread, read.unread
    fight = Skirmish(open_ground(24, 12), off=["S7", "S8"], ruleset=built_in().layered(read.pack))
    fight.dummy(at="B4")
    build = create(Options(name="Ana", classes="fighter", level=1, scores="10 " * 6), fight.rules)
    pack = Inventory((Possession("Zing", equipped=True), Possession("Club")))
    sheet = sheet_of(build, fight.rules, pack)
    fight.do(c.Join(7, 7, sheet, at="A4", vitals=Vitals(inventory=pack)), Actor(7))
    for sides in (4, 6, 8, 10, 12):
        fight.faces(sides, sides)
    fight.d20(12)
    return fight


def test_a_weapon_burns_from_one_word_to_the_next():
    fight = armed(
        "Weapon (any sword), rare (requires attunement) You can use a bonus action to whisper to "
        "this magic sword, waking its embers. These embers shed bright light in a 40-foot radius. "
        "While the sword is ablaze, it deals an extra 2d6 fire damage to any target it hits. The "
        "embers last until you use a bonus action to speak the command word again.",
        unread=1,
    )
    act(fight, "Ana", "Zing", "Dummy")
    fight.declare("Ana", bonus="Zing")
    fight.round()
    act(fight, "Ana", "Zing", "Dummy")
    club(fight)
    fight.declare("Ana", bonus="End Zing")
    fight.round()
    act(fight, "Ana", "Zing", "Dummy")
    assert fight.wounds("Dummy") == 8 + 20 + 4 + 8


@pytest.mark.parametrize(
    "text",
    [
        "Weapon (battleaxe), rare. You gain a +2 bonus to attack and damage rolls made with this "
        "magic weapon. When you hit with it, the target takes an extra 1d6 cold damage.",
        "This +2 battleaxe deals an extra 1d6 cold damage to humanoids.",
    ],
)
def test_a_magic_weapon_is_an_attack_of_its_own(text):
    fight = armed(text)
    fight.d20(6)
    act(fight, "Ana", "Zing", "Dummy")
    assert fight.wounds("Dummy") == 8 + 2 + 6
    fight.d20(12)
    club(fight)
    assert fight.wounds("Dummy") == 16 + 4


def test_a_cloak_guards_its_wearer():
    fight = armed(
        "Wondrous item, uncommon (requires attunement) You gain a +1 bonus to AC and saving throws "
        "while you wear this cloak."
    )
    bare = armed("A dull cloak.", unread=1)
    assert armor_class(fight["Ana"], fight.rules) == armor_class(bare["Ana"], bare.rules) + 1


def test_mitts_set_a_score():
    fight = armed("Your Strength score is 19 while you wear these mitts.")
    assert fight["Ana"].sheet.score(Ability.STR) == 19


def test_a_wand_casts_at_its_own_dc_for_a_charge_a_level():
    fight = armed(
        "Wand, rare. This wand has 7 charges. While holding it, you can use an action to expend 1 "
        "or more of its charges to cast the burning hands spell (save DC 17) from it. For 1 "
        "charge, you cast the 1st-level version of the spell. You can increase the spell slot "
        "level by one for each additional charge you expend. The wand regains 1d6 + 1 expended "
        "charges daily at dawn. If you expend the wand's last charge, roll a d20. On a 1, the wand "
        "splinters and is destroyed."
    )
    fight.d20(16)
    act(fight, "Ana", "Zing", "Dummy", level=2)
    assert (fight.wounds("Dummy"), fight["Ana"].spent) == (24, {"Zing": 2})


def test_a_staff_has_a_price_for_each_spell():
    fight = armed(
        "The staff has 10 charges. While holding it, you can use an action to expend 1 or more of "
        "its charges to cast one of the following spells from it, using your spell save DC: "
        "cure wounds (1 charge) or shatter (3 charges)."
    )
    act(fight, "Ana", "Shatter (Zing)", "D4")
    assert fight["Ana"].spent == {"Zing": 3}
