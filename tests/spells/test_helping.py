"""Spells that heal, protect, carry and summon."""

import pytest

from rules.mechanics.status import armor_class, max_hp, speed
from rules.model.commands import Fall, Roll
from tests.support.fight import open_ground
from tests.support.spells import cast, duel, lowest_dice


def with_(spell, *others, **draft):
    fight = duel(", ".join([spell, *others]), off=["S7"])
    lowest_dice(fight)
    cast(fight, spell, "", **draft)
    return fight


def struck(fight, *faces):
    fight.d20(*faces)
    fight.declare("Dummy", "Slam", "Ana")
    return fight.round()


@pytest.mark.parametrize(
    ("spell", "ac"), [("Mage Armor", 13), ("Shield of Faith", 12), ("Barkskin", 16), ("Haste", 12)]
)
def test_armour_class(spell, ac):
    fight = with_(spell)
    assert armor_class(fight["Ana"], fight.rules) == ac


@pytest.mark.parametrize(("spell", "feet"), [("Haste", 60), ("Fly", 60), ("Longstrider", 40)])
def test_speed(spell, feet):
    assert speed(with_(spell)["Ana"]) == feet


@pytest.mark.parametrize(
    ("spell", "level", "healed"),
    [("Cure Wounds", 2, 6), ("Healing Word", 1, 5), ("Heal", 7, 80), ("Mass Heal", 9, 90)],
)
def test_healing(spell, level, healed):
    fight = duel(spell)
    lowest_dice(fight)
    fight.hp("Ana", "=10")
    cast(fight, spell, "", level=level)
    assert fight["Ana"].hp == 10 + healed


def test_beacon_of_hope_makes_healing_the_most_it_can_be():
    fight = with_("Beacon of Hope", "Cure Wounds")
    fight.d20(15)
    fight.hp("Ana", "=10")
    cast(fight, "Cure Wounds", "")
    assert fight["Ana"].hp == 22


def test_bless_adds_a_d4_to_attacks_and_saves_and_not_to_checks():
    fight = with_("Bless", "Fire Bolt")
    assert "+ 1 Bless" in cast(fight, "Fire Bolt")
    assert "+ 1 Bless" in fight.do(Roll("save", "wisdom", who="Ana"))
    assert "Bless" not in fight.do(Roll("check", "wisdom", who="Ana"))


def test_guidance_helps_one_check():
    fight = with_("Guidance")
    assert "+ 1 Guidance" in fight.do(Roll("check", "arcana", who="Ana"))
    assert not fight.fight.castings


def test_enhance_ability_gives_advantage_with_the_ability_chosen():
    fight = with_("Enhance Ability", using="dexterity")
    assert "advantage" in fight.do(Roll("check", "stealth", who="Ana"))
    assert "advantage" not in fight.do(Roll("check", "athletics", who="Ana"))


def test_haste_gives_one_more_attack_and_costs_a_turn_when_it_ends():
    fight = duel("Haste")
    fight.hero("Bo", "paladin", 5)
    cast(fight, "Haste", "Bo")
    assert cast(fight, "longsword", who="Bo", extra="longsword").count("Bo → Dummy") == 3
    assert "Bo is lethargic" in fight.condition("Ana", "stunned")


@pytest.mark.parametrize(
    ("spell", "lasts"), [("Invisibility", False), ("Greater Invisibility", True)]
)
def test_only_greater_invisibility_outlasts_an_attack(spell, lasts):
    fight = with_(spell, "Fire Bolt")
    assert fight["Ana"].effect("invisible")
    cast(fight, "Fire Bolt")
    assert bool(fight["Ana"].effects) == lasts


@pytest.mark.parametrize(
    ("spell", "faces", "wounds"),
    [("Blur", (15, 5), 0), ("Stoneskin", (15,), 2), ("Sanctuary", (14, 19), 0)],
)
def test_a_ward_against_a_blow_for_5(spell, faces, wounds):
    fight = with_(spell)
    struck(fight, *faces)
    assert fight.wounds("Ana") == wounds


def test_mirror_image_takes_three_hits():
    fight = with_("Mirror Image")
    for _ in range(3):
        assert "duplicate" in struck(fight, 15)
    assert (fight.wounds("Ana"), fight["Ana"].effects) == (0, ())


def test_fire_shield_burns_whoever_hits():
    fight = with_("Fire Shield", using="chill")
    assert "Dummy, Fire Shield: 2 cold" in struck(fight, 15)


def test_death_ward_leaves_1_hp_once():
    fight = with_("Death Ward")
    fight.hp("Ana", "-150")
    assert (fight["Ana"].hp, fight["Ana"].effects) == (1, ())


def test_feather_fall_stops_falling_damage():
    fight = with_("Feather Fall")
    fight.do(Fall("Ana", 100))
    assert fight.wounds("Ana") == 0


def test_aid_raises_hit_points_and_their_maximum():
    ana = with_("Aid", level=3)["Ana"]
    assert (ana.hp, max_hp(ana)) == (110, 110)


@pytest.mark.parametrize(("spell", "temp"), [("Heroism", 4), ("False Life", 5)])
def test_temporary_hit_points(spell, temp):
    assert with_(spell)["Ana"].temp_hp == temp


def test_lesser_restoration_ends_the_condition_chosen():
    fight = duel("Lesser Restoration")
    fight.condition("Ana", "blinded, poisoned")
    cast(fight, "Lesser Restoration", "", using="poisoned")
    assert fight.conditions("Ana") == ("blinded",)


def test_spare_the_dying_stabilises():
    fight = duel("Spare the Dying")
    fight.hero("Bo")
    fight.d20(2)
    fight.hp("Bo", "=-3")
    cast(fight, "Spare the Dying", "Bo")
    assert (fight["Bo"].hp, "stable" in fight.conditions("Bo")) == (-3, True)


@pytest.mark.parametrize("ground", [None, open_ground()], ids=["no map", "map"])
def test_revivify_brings_the_dead_back_at_1_hp(ground):
    fight = duel("Revivify", ground)
    fight.hero("Bo", at="A5" if ground else "")
    fight.hp("Bo", "-500")
    cast(fight, "Revivify", "Bo")
    assert (fight["Bo"].hp, fight.conditions("Bo")) == (1, ("prone",))


def test_misty_step_comes_before_the_action_and_needs_a_square():
    fight = duel("Misty Step, Fire Bolt", open_ground())
    assert "needs a square" in fight.refused(fight.declare, "Ana", "Misty Step")
    story = cast(fight, "Fire Bolt", bonus="misty step to C8")
    assert story.index("appears at C8") < story.index("casts Fire Bolt")


def test_dimension_door_carries_a_friend_through_walls():
    fight = duel("Dimension Door", "\n".join([".........#..."] * 8))
    fight.hero("Bo", at="A5")
    cast(fight, "Dimension Door", "L2", using="together")
    assert (fight.square("Ana"), fight["Bo"].space.x > 9) == ("L2", True)


def test_dimension_door_into_a_creature_fails_and_hurts():
    fight = duel("Dimension Door", open_ground())
    lowest_dice(fight)
    cast(fight, "Dimension Door", "G4")
    assert (fight.square("Ana"), fight.wounds("Ana")) == ("A4", 4)


@pytest.mark.parametrize(
    ("spell", "level", "using", "kind", "count"),
    [
        ("Conjure Animals", 3, "", "Wolf", 8),
        ("Conjure Animals", 5, "dire wolves", "Dire Wolf", 4),
        ("Conjure Animals", 3, "Polar Bear", "Polar Bear", 1),
        ("Conjure Woodland Beings", 4, "dryad", "Dryad", 2),
        ("Conjure Minor Elementals", 6, "", "Steam Mephit", 16),
        ("Conjure Elemental", 6, "invisible stalker", "Invisible Stalker", 1),
        ("Conjure Celestial", 9, "unicorn", "Unicorn", 1),
        ("Conjure Fey", 6, "", "Mammoth", 1),
        ("Animate Dead", 4, "zombie", "Zombie", 3),
        ("Animate Objects", 6, "large", "Object", 3),
    ],
)
def test_summons_are_their_casters_players_and_act_next_round(spell, level, using, kind, count):
    fight = with_(spell, level=level, using=using)
    called = [creature for creature in fight.fight.creatures if creature.summoned_by]
    assert [(c.sheet.name, c.owner) for c in called] == [(kind, fight["Ana"].owner)] * count
    assert "Dummy" in fight.declare(called[0].name, "attack", "Dummy")


def test_a_creature_too_strong_for_the_level_is_refused():
    fight = duel("Conjure Animals")
    refusal = fight.refused(fight.declare, "Ana", "Conjure Animals", using="mammoth")
    assert "challenge rating 2 at most" in refusal
