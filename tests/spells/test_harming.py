"""Spells that deal damage at once."""

import pytest

from tests.support.fight import Skirmish, open_ground
from tests.support.spells import cast, caster, duel, lowest_dice, points_spent


@pytest.mark.parametrize(
    ("spell", "level", "face", "damage"),
    [
        ("Fire Bolt", None, 10, 4),
        ("Fire Bolt", None, 20, 8),
        ("Eldritch Blast", None, 10, 4),
        ("Fireball", 3, 14, 8),
        ("Fireball", 3, 15, 4),
        ("Fireball", 5, 14, 10),
        ("Sacred Flame", None, 15, 0),
        ("Magic Missile", 2, 10, 8),
        ("Scorching Ray", 2, 10, 6),
        ("Acid Arrow", 2, 10, 6),
        ("Acid Arrow", 2, 2, 2),
        ("Disintegrate", 6, 10, 50),
        ("Feeblemind", 8, 19, 4),
        ("Phantasmal Killer", 4, 10, 4),
        ("Flame Strike", 5, 10, 8),
    ],
)
def test_damage_with_every_die_at_1(spell, level, face, damage):
    fight = duel(spell)
    lowest_dice(fight)
    fight.d20(face)
    cast(fight, spell, level=level)
    assert fight.wounds("Dummy") == damage


def test_an_area_catches_whoever_is_there_and_walls_give_cover_from_its_origin():
    fight = duel("Fireball", open_ground(20))
    fight.dummy("Friend", side="party", at="H5")
    fight.dummy("Far", at="T4")
    cast(fight, "Fireball", "H4")
    assert [fight.wounds(name) > 0 for name in ("Dummy", "Friend", "Far")] == [True, True, False]


def test_darts_are_shared_among_the_targets_listed():
    fight = duel("Magic Missile")
    fight.dummy("Other")
    lowest_dice(fight)
    cast(fight, "Magic Missile", "Dummy, Other")
    assert (fight.wounds("Dummy"), fight.wounds("Other")) == (4, 2)


def test_thunderwave_pushes_on_a_failed_save():
    fight = Skirmish(open_ground(), off=["S7"])
    caster(fight, "Thunderwave", at="C4")
    fight.dummy(at="D4")
    fight.d20(5)
    cast(fight, "Thunderwave")
    assert fight.square("Dummy") == "F4"


def test_guiding_bolt_gives_the_next_attack_advantage():
    fight = duel("Guiding Bolt, Fire Bolt")
    fight.d20(10)
    cast(fight, "Guiding Bolt")
    assert "advantage: Guiding Bolt" in cast(fight, "Fire Bolt")
    assert "advantage" not in cast(fight, "Fire Bolt")


@pytest.mark.parametrize(
    ("spell", "hp", "condition"),
    [
        ("Power Word Kill", 100, "dead"),
        ("Power Word Kill", 101, None),
        ("Power Word Stun", 150, "stunned"),
        ("Power Word Stun", 151, None),
        ("Divine Word", 20, "dead"),
        ("Divine Word", 50, "deafened"),
    ],
)
def test_the_words_go_by_hit_points(spell, hp, condition):
    fight = duel(spell, dummy={"hp": hp})
    fight.d20(2)
    cast(fight, spell)
    assert fight.conditions("Dummy") == ((condition,) if condition else ())


def test_harm_leaves_1_hp_and_lowers_the_maximum():
    fight = duel("Harm")
    fight.hp("Dummy", "=5")
    lowest_dice(fight)
    fight.d20(2)
    cast(fight, "Harm")
    assert fight["Dummy"].hp == 1
    fight.hp("Dummy", "+500")
    assert fight["Dummy"].hp == 186


def test_blight_withers_a_plant_with_the_most_damage_and_spares_the_undead():
    fight = duel("Blight", dummy={"sheet": {"type": "plant"}})
    fight.d20(19, 2)
    cast(fight, "Blight")
    assert fight.wounds("Dummy") == 64
    fight.add("zombie")
    fight.declare("Ana", "Blight", "Zombie")
    assert "cannot affect" in fight.warnings


@pytest.mark.parametrize(("ray", "outcome"), [(1, "10 fire"), (6, "hardening"), (7, "banished")])
def test_prismatic_spray_rolls_for_its_ray(ray, outcome):
    fight = duel("Prismatic Spray")
    fight.faces(8, ray)
    fight.faces(6, 1)
    fight.d20(2)
    assert outcome in cast(fight, "Prismatic Spray")


def test_a_monster_casts_from_its_own_list_and_pool():
    fight = Skirmish()
    fight.hero("Bo", level=10)
    fight.add("mage")
    lowest_dice(fight)
    fight.d20(2)
    cast(fight, "Cone of Cold", "Bo", who="Mage")
    assert (fight.wounds("Bo"), points_spent(fight, "Mage")) == (8, 7)


def test_a_spell_with_no_recipe_is_paid_for_and_put_to_the_gm_with_its_text():
    fight = duel("Major Image")
    cast(fight, "Major Image")
    assert "create the image of an object" in fight.prompt.text
    fight.answer("Condition", "Dummy", "restrained", "")
    fight.answer("Done")
    assert (points_spent(fight), fight.conditions("Dummy")) == (5, ("restrained",))
    fight.condition("Ana", "stunned")
    assert fight.conditions("Dummy") == ()


def test_a_detail_that_is_not_played_out_is_told_to_the_gm_alone():
    fight = duel("Finger of Death")
    fight.declare("Ana", "Finger of Death", "Dummy")
    assert "zombie" in fight.resolve()
    assert "zombie" not in fight.heard_by("Ana")


def test_a_long_casting_time_is_told():
    assert "would take 10 minutes" in cast(duel("Prayer of Healing"), "Prayer of Healing", "")
