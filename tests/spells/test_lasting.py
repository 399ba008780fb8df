"""Spells that fill an area, or that their caster goes on wielding."""

import pytest

from tests.support.fight import open_ground
from tests.support.spells import cast, duel, lowest_dice, points_spent

EITHER_WAY = pytest.mark.parametrize("ground", [None, open_ground(20)], ids=["no map", "map"])


def lasting(spells, ground, face=2, **settings):
    fight = duel(spells, ground, **settings)
    lowest_dice(fight)
    fight.d20(face)
    return fight


@EITHER_WAY
def test_an_area_strikes_once_a_round_until_its_victim_leaves(ground):
    fight = lasting("Moonbeam", ground)
    cast(fight, "Moonbeam")
    assert fight.wounds("Dummy") == 2
    fight.round()
    assert fight.wounds("Dummy") == 4
    fight.declare("Dummy", move="M4" if ground else "toward Ana")
    fight.round()
    assert fight.wounds("Dummy") == 4


def test_moonbeam_is_moved_for_nothing_and_no_farther_than_60_feet():
    fight = lasting("Moonbeam", open_ground(30))
    fight.dummy("Far", at="X4")
    cast(fight, "Moonbeam")
    cast(fight, "Moonbeam", "Far")
    assert fight.wounds("Far") == 0
    cast(fight, "Moonbeam", "Far")
    assert (fight.wounds("Far"), points_spent(fight)) == (2, 3)


def test_spirit_guardians_follow_their_caster_slow_enemies_and_spare_friends():
    fight = lasting("Spirit Guardians", open_ground())
    fight.dummy("Friend", side="party", at="B5")
    cast(fight, "Spirit Guardians", "")
    assert fight.wounds("Dummy") == 0
    fight.declare("Ana", move="D4")
    assert "3 radiant" in fight.round()
    assert (fight.wounds("Dummy"), fight.wounds("Friend")) == (3, 0)
    assert fight["Dummy"].effect("harried")


def test_without_a_map_spirit_guardians_strike_whoever_engages():
    fight = lasting("Spirit Guardians", None)
    cast(fight, "Spirit Guardians", using="necrotic")
    fight.dummy("Late")
    fight.declare("Late", "Slam", "Ana")
    assert "Late, Spirit Guardians: 3 necrotic" in fight.round()


@EITHER_WAY
def test_web_restrains_until_a_strength_check(ground):
    fight = lasting("Web", ground)
    cast(fight, "Web")
    assert "restrained" in fight.conditions("Dummy")
    fight.d20(15)
    fight.declare("Dummy", "Escape")
    fight.round()
    assert "restrained" not in fight.conditions("Dummy")


def test_grease_trips_one_who_walks_into_it():
    fight = lasting("Grease", open_ground())
    cast(fight, "Grease", "E4")
    fight.declare("Dummy", move="E4")
    fight.round()
    assert "prone" in fight.conditions("Dummy")


def test_spike_growth_hurts_with_each_step():
    fight = lasting("Spike Growth", open_ground(20))
    cast(fight, "Spike Growth")
    fight.declare("Dummy", move="I4")
    fight.round()
    assert fight.wounds("Dummy") == 4


def test_a_wall_of_fire_stands_across_the_casters_view_with_its_hot_side_away():
    fight = lasting("Wall of Fire", open_ground())
    fight.dummy("Behind", at="I1")
    fight.dummy("Before", at="F4")
    cast(fight, "Wall of Fire")
    assert [fight.wounds(name) for name in ("Dummy", "Behind", "Before")] == [5, 5, 0]


@pytest.mark.parametrize(
    ("spell", "told"), [("Fog Cloud", "unseen target"), ("Blade Barrier", "three-quarters cover")]
)
def test_an_area_screens_those_behind_it(spell, told):
    fight = lasting(f"{spell}, Fire Bolt", open_ground(24))
    fight.dummy("Far", at="W4")
    cast(fight, spell, "N4")
    assert told in cast(fight, "Fire Bolt", "Far")


def test_silence_stops_spoken_spells():
    fight = lasting("Silence, Fire Bolt", open_ground())
    cast(fight, "Silence", "A4")
    assert "silenced" in fight.refused(fight.declare, "Ana", "Fire Bolt", "Dummy")


def test_without_a_map_the_guardian_strikes_one_named_as_it_moves():
    fight = lasting("Guardian of Faith", None)
    cast(fight, "Guardian of Faith")
    assert fight.wounds("Dummy") == 0
    fight.declare("Dummy", move="toward Ana")
    fight.round()
    assert fight.wounds("Dummy") == 20


@EITHER_WAY
def test_spiritual_weapon_strikes_again_as_a_bonus_action_beside_a_levelled_spell(ground):
    fight = lasting("Spiritual Weapon, Magic Missile", ground, face=10)
    cast(fight, "Spiritual Weapon", level=4)
    assert fight.wounds("Dummy") == 6
    cast(fight, "Magic Missile", bonus="spiritual weapon")
    assert (fight.wounds("Dummy"), points_spent(fight)) == (18, 8)


def test_spiritual_weapon_moves_20_feet():
    fight = lasting("Spiritual Weapon", open_ground(20), face=10)
    fight.dummy("Far", at="M4")
    cast(fight, "Spiritual Weapon")
    assert "moves to K4" in cast(fight, "Spiritual Weapon", "Far")
    cast(fight, "Spiritual Weapon", "Far")
    assert fight.wounds("Far") == 5


def test_vampiric_touch_heals_half_of_what_it_deals():
    fight = lasting("Vampiric Touch", None, face=10, off=["S7"])
    fight.hp("Ana", "-10")
    cast(fight, "Vampiric Touch", level=4)
    cast(fight, "Vampiric Touch")
    assert (fight.wounds("Dummy"), fight.wounds("Ana"), points_spent(fight)) == (8, 6, 6)


def test_hex_adds_to_every_beam_and_moves_on_for_nothing_when_its_victim_drops():
    fight = lasting("Hex, Eldritch Blast", None, face=10, dummy={"hp": 8})
    fight.dummy("Next")
    cast(fight, "Eldritch Blast", bonus="hex")
    assert "dead" in fight.conditions("Dummy")
    cast(fight, "Eldritch Blast", "Next", bonus="hex")
    assert (fight.wounds("Next"), points_spent(fight)) == (8, 2)


def test_hunters_mark_adds_to_weapon_hits():
    fight = lasting("Fire Bolt", None, face=15)
    fight.hero("Bo", "ranger", 3, spells="Hunter's Mark", attack=("Sling", 5, "4", 30))
    assert "Hunter's Mark" in cast(fight, "Sling", who="Bo", bonus="hunter's mark")
    assert fight.wounds("Dummy") >= 5


@pytest.mark.parametrize(("spell", "damage"), [("Glyph of Warding", 5), ("Symbol", 10)])
def test_a_glyph_waits_for_an_enemy_and_bursts_once(spell, damage):
    fight = lasting(spell, open_ground())
    cast(fight, spell, "B4", move="stay")
    assert fight.wounds("Ana") == 0
    fight.declare("Dummy", move="B4")
    fight.round()
    assert (fight.wounds("Dummy"), fight.fight.castings) == (damage, ())


def test_crossing_a_prismatic_wall_meets_every_layer():
    fight = lasting("Prismatic Wall", open_ground())
    cast(fight, "Prismatic Wall", "E4")
    fight.declare("Dummy", move="C4")
    assert "hardening" in fight.round()
    assert fight.wounds("Dummy") == 50


def test_a_storm_of_vengeance_changes_from_round_to_round():
    fight = lasting("Storm of Vengeance", None)
    story = cast(fight, "Storm of Vengeance") + "".join(fight.round() for _ in range(3))
    kinds = ("2 thunder", "1 acid", "10 lightning", "2 bludgeoning", "1 cold")
    assert [story.index(kind) for kind in kinds] == sorted(story.index(kind) for kind in kinds)
