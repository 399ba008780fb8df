"""Homebrew that was read from its words, played in real fights."""

from dataclasses import replace

import pytest

from rules.content.prose.homebrew import read_entry
from rules.mechanics.status import armor_class, speed
from rules.model import Ability, Actor, Sheet, Spellcasting
from rules.model import commands as c
from rules.packs import built_in
from tests.support.fight import Skirmish, open_ground
from tests.support.spells import cast


def taught(kind, text, *, at="B4", level=1, unread=0, hp=100, dummy=None):
    """Ana, at A4, has the entry Zing. She has DC 15, Intelligence +4, and Club +0 for 5."""
    read = read_entry(kind, "Zing", text, built_in())
    assert len(read.unread) == unread, read.unread
    ruleset, spells = built_in().layered(read.pack), ("Zing",) * (kind == "spell")
    if kind == "condition":
        giving = "Cantrip, 30 ft. A creature within range gains the zing condition."
        ruleset, spells = (
            ruleset.layered(read_entry("spell", "Lay", giving, ruleset).pack),
            ("Lay",),
        )
    fight = Skirmish(open_ground(24, 12), off=["S7", "S8"], reload=True, ruleset=ruleset)
    fight.dummy(at=at, **(dummy or {}))
    club = replace(fight["Dummy"].sheet.actions[0], name="Club")
    magic = Spellcasting(Ability.INT, 15, 7, level, 9, spells)
    features = ("zing",) * (kind in ("feature", "item"))
    sheet = Sheet("Ana", (10, 10, 14, 18, 10, 10), hp, 10, proficiency=3, actions=(club,))
    magic = magic if "antrip" in text else replace(magic, caster_level=20)
    fight.do(
        c.Join(7, 7, replace(sheet, spellcasting=(magic,), features=features), at="A4"), Actor(7)
    )
    for sides in (4, 6, 8, 10, 12):
        fight.faces(sides, sides)
    fight.d20(12)
    return fight


def act(fight, who, action, target="", **draft):
    fight.declare(who, action, target, **draft)
    return fight.round()


def slam(fight):
    return act(fight, "Dummy", "Slam", "Ana")


def club(fight):
    return act(fight, "Ana", "Club", "Dummy")


def bonus(fight, target=""):
    fight.declare("Ana", bonus=f"Zing {target}".strip())
    return fight.round()


def ac(fight, who="Ana"):
    return armor_class(fight[who], fight.rules)


BURST = (
    "2nd-level evocation Casting Time: 1 action Range: 90 feet Duration: Instantaneous "
    "Sparks burst from a point you choose within range. Each creature in a 10-foot-radius sphere "
    "centered on that point must make a Dexterity saving throw. A creature takes 3d6 fire damage "
    "on a failed save, or half as much damage on a successful one. When you cast this spell using "
    "a spell slot of 3rd level or higher, the damage increases by 1d6 per level above 2nd."
)


@pytest.mark.parametrize(("face", "level", "wounds"), [(2, 2, 18), (19, 2, 9), (2, 4, 30)])
def test_an_area_with_a_save_for_half_grows_with_its_level(face, level, wounds):
    fight = taught("spell", BURST, at="H4")
    fight.dummy("Near", at="I4")
    fight.dummy("Far", at="P4")
    fight.d20(face)
    cast(fight, "Zing", "H4", level=level)
    assert [fight.wounds(name) for name in ("Dummy", "Near", "Far")] == [wounds, wounds, 0]


KNELL = (
    "Necromancy cantrip. Range: 60 feet. A cracked chime sounds around one creature you can see "
    "within range. The target must succeed on a Wisdom saving throw or take 1d6 necrotic damage. "
    "If the target is missing any of its hit points, it instead takes 1d10 necrotic damage. The "
    "damage increases by one die when you reach 5th level (2d6 or 2d10), 11th level (3d6 or 3d10), "
    "and 17th level (4d6 or 4d10)."
)


@pytest.mark.parametrize(("level", "first", "second"), [(1, 6, 16), (11, 18, 48)])
def test_a_cantrip_has_a_larger_die_for_the_wounded(level, first, second):
    fight = taught("spell", KNELL, level=level)
    cast(fight, "Zing")
    assert fight.wounds("Dummy") == first
    cast(fight, "Zing")
    assert fight.wounds("Dummy") == second


def test_a_penalty_is_spent_on_the_next_save():
    fight = taught(
        "spell",
        "Cantrip, 60 ft. The target must succeed on an Intelligence saving throw or take 1d4 "
        "psychic damage and subtract 1d4 from the next saving throw it makes before the end of "
        "your next turn.",
    )
    cast(fight, "Zing")
    fight.d20(17)
    cast(fight, "Zing")
    assert fight.wounds("Dummy") == 8


def test_an_attack_slows_until_the_next_turn():
    fight = taught(
        "spell",
        "Cantrip, 60 ft. Make a ranged spell attack against one creature within range. On a hit, "
        "it takes 1d8 cold damage, and its speed is halved until the end of your next turn.",
        at="F4",
    )
    cast(fight, "Zing")
    assert (fight.wounds("Dummy"), speed(fight["Dummy"])) == (8, 15)
    fight.round(), fight.round()
    assert speed(fight["Dummy"]) == 30


def test_a_hold_ends_on_a_repeated_save():
    fight = taught(
        "spell", "Level 2, 60 ft, concentration 1 minute. Wis save or stunned (save ends)."
    )
    cast(fight, "Zing")
    fight.round()
    assert "stunned" in fight.conditions("Dummy")
    fight.d20(18)
    fight.round()
    assert "stunned" not in fight.conditions("Dummy")


def test_healing_adds_the_spellcasting_modifier():
    fight = taught(
        "spell",
        "1st-level. A creature you touch regains hit points equal to 1d6 + your spellcasting "
        "ability modifier. The healing increases by 1d6 for each spell slot level above 1.",
    )
    fight.hp("Ana", "-50")
    cast(fight, "Zing", "Ana", level=2)
    assert fight.wounds("Ana") == 50 - 16


def test_a_lasting_area_hurts_whoever_enters():
    fight = taught(
        "spell",
        "2nd-level, 60 feet, concentration up to 1 minute. Nettles whirl in a 5-foot-radius sphere "
        "centered on a point within range. A creature takes 2d4 piercing damage when it enters the "
        "area for the first time on a turn or starts its turn there.",
        at="L4",
    )
    cast(fight, "Zing", "H4")
    assert fight.wounds("Dummy") == 0
    fight.declare("Dummy", move="H4")
    fight.resolve()
    assert fight.wounds("Dummy") == 8


def test_a_mark_adds_to_its_casters_hits_alone():
    fight = taught(
        "spell",
        "1st-level, 90 ft, 1 hour. You point out a creature within range. Until the spell ends, "
        "you deal an extra 1d6 force damage to the target whenever you hit it with an attack.",
    )
    fight.dummy("Pal", at="B5", side="party")
    cast(fight, "Zing")
    club(fight)
    act(fight, "Pal", "Slam", "Dummy")
    assert fight.wounds("Dummy") == 11 + 5


SMITE = (
    "1st-level, bonus action, self, concentration up to 1 minute. The next time you hit a creature "
    "with a melee weapon attack before this spell ends, your weapon hums, and the attack deals an "
    "extra 2d4 thunder damage to the target. The target must succeed on a Constitution saving "
    "throw or be deafened until the spell ends. The extra damage increases by 1d4 for each slot "
    "level above 1st."
)


@pytest.mark.parametrize(("face", "wounds"), [(12, 5 + 8), (20, 5 + 16)])
def test_a_smite_joins_one_blow_and_its_condition_outlives_it(face, wounds):
    fight = taught("spell", SMITE)
    bonus(fight)
    fight.d20(face, 3)
    club(fight)
    assert fight.wounds("Dummy") == wounds
    fight.d20(12)
    club(fight)
    assert fight.wounds("Dummy") == wounds + 5
    assert "deafened" in fight.conditions("Dummy")


def test_a_smite_of_2024_lands_on_that_rounds_hit():
    fight = taught(
        "spell",
        "Level 1 Evocation (Paladin)\nCasting Time: Bonus Action, which you take immediately after "
        "hitting a creature with a Melee weapon\nRange: Self\nDuration: Instantaneous\nThe target "
        "takes an extra 2d4 Cold damage from the attack.",
    )
    act(fight, "Ana", "Club", "Dummy", bonus="Zing")
    assert fight.wounds("Dummy") == 13


def test_thorns_of_ice_last_as_long_as_their_temporary_hit_points():
    fight = taught(
        "spell",
        "1st-level, self, 1 hour. You gain 4 temporary hit points. If a creature hits you with a "
        "melee attack while you have these hit points, the creature takes 4 cold damage. Both the "
        "temporary hit points and the cold damage increase by 4 for each slot level above 1st.",
    )
    cast(fight, "Zing", "", level=2)
    assert fight["Ana"].temp_hp == 8
    for _ in range(3):
        slam(fight)
    assert (fight.wounds("Dummy"), fight.wounds("Ana")) == (16, 7)


def test_a_reaction_resists_the_damage_that_set_it_off_and_gives_it_back():
    fight = taught(
        "spell",
        "1st-level abjuration Casting Time: 1 reaction, which you take when you take cold or "
        "fire damage Range: Self Duration: 1 round You have resistance to the triggering damage "
        "type until the start of your next turn. The first time you hit with a melee attack on "
        "your next turn, the target takes an extra 1d4 damage of the triggering type.",
        dummy={"attack": "Slam +0 10 fire"},
    )
    fight.react("Ana", "Zing", "always")
    fight.declare("Dummy", "Slam", "Ana")
    fight.resolve()
    assert fight.wounds("Ana") == 5
    club(fight)
    assert fight.wounds("Dummy") == 10 + 4


def test_a_reaction_turns_a_hit():
    fight = taught(
        "spell",
        "1st-level Casting Time: 1 reaction, which you take when you are hit by an attack Range: "
        "Self Duration: 1 round Until the start of your next turn, you have a +3 bonus to AC, "
        "including against the triggering attack.",
    )
    fight.react("Ana", "Zing", "always")
    slam(fight)
    assert fight.wounds("Ana") == 0


def test_a_spell_gives_its_caster_an_action():
    fight = taught(
        "spell",
        "3rd-level, self, 1 minute. Until the spell ends, you have resistance to cold damage. You "
        "can use your action to breathe a 15-foot cone of sleet. Each creature in the cone must "
        "succeed on a Constitution saving throw or take 2d6 cold damage.",
    )
    cast(fight, "Zing", "")
    spent = dict(fight["Ana"].spent)
    cast(fight, "Zing")
    assert (fight.wounds("Dummy"), dict(fight["Ana"].spent)) == (12, spent)


def test_your_modifier_is_the_casters_on_whomever_it_lands():
    fight = taught(
        "spell",
        "1st-level, touch, 1 minute. For the duration, a willing creature you touch gains a bonus "
        "to AC equal to your Intelligence modifier.",
    )
    fight.dummy("Pal", at="A5", side="party")
    cast(fight, "Zing", "Pal")
    assert ac(fight, "Pal") == 14


def test_a_breath_has_its_own_dc_and_one_use():
    text = (
        "As an action, you exhale a 15-foot cone of grit. Each creature in the cone must make a "
        "Dexterity saving throw. The DC equals 8 + your Constitution modifier + your proficiency "
        "bonus. A creature takes 2d6 slashing damage on a failed save, and half as much on a "
        "successful one. Once you use this trait, you can't use it again until you finish a short "
        "or long rest."
    )
    for face, wounds in ((12, 12), (13, 6)):
        fight = taught("feature", text)
        fight.d20(face)
        cast(fight, "Zing")
        assert fight.wounds("Dummy") == wounds
    assert "Zing" in fight.refused(fight.declare, "Ana", "Zing", "Dummy")


def test_one_who_would_drop_stays_up_once():
    fight = taught(
        "feature",
        "When you are reduced to 0 hit points, you can drop to 1 hit point instead. You can do so "
        "once per long rest.",
        hp=4,
    )
    slam(fight)
    assert fight["Ana"].hp == 1
    slam(fight)
    assert fight["Ana"].hp <= 0


def test_a_reaction_softens_a_blow():
    fight = taught(
        "feature", "When you take damage, you can use your reaction to reduce the damage by 3."
    )
    slam(fight)
    assert fight.wounds("Ana") == 2


def test_extra_damage_against_one_type_of_creature():
    text = "When you hit a {} with a weapon attack, it takes an extra 1d8 radiant damage."
    for kind, wounds in (("fiend", 5), ("humanoid", 13)):
        fight = taught("feature", text.format(kind))
        club(fight)
        assert fight.wounds("Dummy") == wounds


def test_a_stance_lasts_its_time():
    fight = taught("feature", "As a bonus action, you gain a +2 bonus to AC for 2 rounds.")
    bonus(fight)
    assert ac(fight) == 12
    fight.round(), fight.round()
    assert ac(fight) == 10


def test_a_ring_raises_ac_and_saves():
    fight = taught(
        "item", "Ring, rare. While you wear it, you gain a +3 bonus to AC and saving throws."
    )
    slam(fight)
    assert (ac(fight), fight.wounds("Ana")) == (13, 0)


def test_a_potion_heals():
    fight = taught(
        "item", "Potion, common. When you drink this tonic, you regain 2d6 + 1 hit points."
    )
    fight.hp("Ana", "-20")
    cast(fight, "Zing", "")
    assert fight.wounds("Ana") == 7


def test_a_condition_in_shorthand():
    fight = taught("condition", "+2 to AC and resistance to fire damage")
    cast(fight, "Lay", "Ana")
    fight.hp("Ana", "-10", "fire")
    assert (ac(fight), fight.wounds("Ana")) == (12, 5)


def test_a_condition_hurts_until_a_save_ends_it():
    fight = taught(
        "condition",
        "The creature takes 1d4 acid damage at the start of each of its turns. At the end of each "
        "of its turns, it can make a DC 13 Constitution saving throw, ending the condition on a "
        "success.",
    )
    cast(fight, "Lay")
    fight.round(), fight.round()
    hurt = fight.wounds("Dummy")
    fight.d20(13)
    fight.round(), fight.round()
    assert (hurt, fight.wounds("Dummy"), fight.conditions("Dummy")) == (
        12,
        12,
        (),
    )  # three turns began


def test_an_unread_action_is_put_to_the_gm_and_counted():
    fight = taught(
        "feature",
        "As a bonus action, you can swap places with your shadow. You can do so twice per day.",
        unread=1,
    )
    bonus(fight)
    assert "swap places with your shadow" in fight.prompt.text
    assert fight["Ana"].spent == {"Zing": 1}


def test_an_unread_trigger_is_put_to_the_gm_on_a_hit_and_not_before():
    fight = taught(
        "feature", "When you hit with a weapon attack, the target drops 1 coin.", unread=1
    )
    fight.d20(2)
    club(fight)
    assert fight.prompt is None
    fight.d20(12)
    club(fight)
    assert "drops 1 coin" in fight.prompt.text


def test_what_follows_a_failed_save_is_put_to_the_gm_only_then():
    text = (
        "1st-level, 30 ft. The target must succeed on a Wisdom saving throw or take 1d6 psychic "
        "damage. On a failed save, it must also sing."
    )
    for face, asked in ((19, False), (2, True)):
        fight = taught("spell", text, unread=1)
        fight.d20(face)
        cast(fight, "Zing")
        assert (fight.prompt is not None) == asked


def test_a_spell_with_no_bearing_on_a_fight_stops_nothing():
    fight = taught("spell", "Cantrip, 30 ft. A kettle within range boils for 1 minute.", unread=1)
    cast(fight, "Zing", "")
    assert fight.prompt is None
