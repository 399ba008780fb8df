"""The spells that are built in by name, with their numbers. Every die but the d20 shows 2."""

import pytest

from rules.model import commands as c
from tests.support.spells import cast, points_spent
from tests.support.yard import yard


def test_toll_the_dead_rolls_d12s_only_on_the_wounded():
    s = yard("cleric", 5, spells="toll the dead")
    s.faces(12, 11)
    cast(s, "toll the dead")
    assert s.wounds("Dummy") == 2 * 2
    cast(s, "toll the dead")
    assert s.wounds("Dummy") == 2 * 2 + 2 * 11


@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize(("level", "hit", "boom"), [(4, 0, 2), (5, 2, 4), (17, 6, 8)])
def test_booming_blade_adds_to_the_weapon_and_booms_on_walking(level, hit, boom, mapped):
    s = yard(
        "fighter", level, spells="booming blade", weapons="rapier", mapped=mapped, feats="archery"
    )
    s.react("Ana", "opportunity attack", "never")
    s.declare("Dummy", "dodge")
    cast(s, "booming blade")
    assert s.wounds("Dummy") == 5 + hit
    s.declare("Dummy", "wait", move="away from Ana")
    s.round()
    assert s.wounds("Dummy") == 5 + hit + boom


def test_booming_blade_takes_sneak_attack_and_a_push_does_not_set_it_off():
    s = yard("rogue", 3, spells="booming blade", weapons="rapier")
    s.hero("Bo", at="D2", scores="20 10 10 10 10 10")
    s.declare("Dummy", "slam", "Bo")
    s.declare("Ana", "delay")
    s.resolve()
    assert "Sneak Attack" in cast(s, "booming blade")
    assert s.conditions("Dummy") == ("booming",)
    s.d20(19, 2)
    assert "is moved" in cast(s, "push", who="Bo")
    assert s.wounds("Dummy") == 5 + 4


def test_a_blade_cantrip_needs_a_melee_weapon():
    s = yard("wizard", 3, spells="booming blade", weapons="light crossbow")
    assert "needs a melee weapon" in s.refused(s.declare, "Ana", "booming blade", "Dummy")


@pytest.mark.parametrize("mapped", [True, False])
def test_green_flame_blade_leaps_to_one_other_enemy(mapped):
    s = yard("wizard", 5, spells="green-flame blade", weapons="dagger", mapped=mapped)
    for name, square in (("Second", "D4"), ("Third", "D2")):
        s.dummy(name, at=square * mapped)
    if not mapped:
        s.do(c.SetCreature("Ana", engaged="Dummy, Second, Third"))
    cast(s, "green-flame blade")
    assert [s.wounds(name) for name in ("Dummy", "Second", "Third")] == [5 + 2, 2 + 3, 0]


def test_mind_sliver_takes_a_d4_off_one_save():
    s = yard("wizard", 5, spells="mind sliver, acid splash")
    cast(s, "mind sliver")
    assert s.wounds("Dummy") == 4
    assert "− 2 Mind Sliver" in cast(s, "acid splash")
    assert "Mind Sliver" not in cast(s, "acid splash")


def test_absorb_elements_asks_halves_and_charges_one_blow():
    s = yard("wizard", 3, spells="absorb elements", weapons="dagger", attack="Slam +9 20 fire")
    cast(s, "slam", "Ana", who="Dummy")
    s.answer("Yes")
    assert (s.wounds("Ana"), points_spent(s)) == (10, 2)
    cast(s, "dagger")
    assert s.wounds("Dummy") == 5 + 2
    cast(s, "dagger")
    assert s.wounds("Dummy") == 5 + 2 + 5


@pytest.mark.parametrize("blow", ["4 fire", "20 poison"])
def test_absorb_elements_does_not_ask_about_a_scratch_or_another_type(blow):
    s = yard("wizard", 3, spells="absorb elements", attack=f"Slam +9 {blow}")
    cast(s, "slam", "Ana", who="Dummy")
    assert not s.prompt
    assert s.wounds("Ana") == int(blow.split()[0])


def test_silvery_barbs_asks_about_a_critical_hit_but_not_a_plain_one():
    s = yard("wizard", 3, spells="silvery barbs", weapons="dagger")
    s.d20(19)
    cast(s, "slam", "Ana", who="Dummy")
    assert not s.prompt
    s.d20(20, 3, 10)
    cast(s, "slam", "Ana", who="Dummy")
    s.answer("Yes")
    assert (s.wounds("Ana"), points_spent(s)) == (5, 2)
    assert "advantage: Silvery Barbs" in cast(s, "dagger")


def test_a_save_that_silvery_barbs_spoils_can_still_be_saved():
    s = yard("wizard", 3, spells="silvery barbs, hold person")
    s.dummy("Gambler", at="H3", sheet={"features": ("lucky",)})
    s.react("Ana", "silvery barbs", "always")
    s.d20(19, 2, 18)
    story = cast(s, "hold person", "Gambler")
    assert "Silvery Barbs, first roll 19; Lucky, first roll 2" in story
    assert s.conditions("Gambler") == ()


def test_chromatic_orb_is_of_the_chosen_type():
    s = yard("wizard", 3, spells="chromatic orb")
    assert "8 thunder" in cast(s, "chromatic orb", level=2, using="thunder")


def test_armor_of_agathys_answers_until_its_hit_points_are_gone():
    s = yard("warlock", 3, spells="armor of agathys")
    cast(s, "armor of agathys", "", level=2)
    assert s["Ana"].temp_hp == 10
    s.d20(19)
    for _ in range(3):
        cast(s, "slam", "Ana", who="Dummy")
    assert (s.wounds("Dummy"), s.wounds("Ana")) == (20, 5)


def test_dissonant_whispers_takes_the_reaction_and_provokes():
    s = yard("bard", 3, spells="dissonant whispers")
    story = cast(s, "dissonant whispers")
    assert "6 psychic" in story
    assert "opportunity attack" in story
    assert s["Dummy"].space.x == 3 + 6


def test_one_with_no_reaction_does_not_run_from_dissonant_whispers():
    s = yard("bard", 3, spells="dissonant whispers")
    s.condition("Dummy", "stunned")
    cast(s, "dissonant whispers")
    assert (s.square("Dummy"), s.wounds("Dummy")) == ("D3", 6)


@pytest.mark.parametrize(
    ("name", "extra", "leaves"),
    [
        ("searing", "1d6", "ignited"),
        ("thunderous", "2d6", "prone"),
        ("wrathful", "1d6", "frightened"),
        ("branding", "2d6", "branded"),
        ("blinding", "3d8", "blinded"),
        ("staggering", "4d6", "staggered"),
        ("banishing", "5d10", "banished"),
    ],
)
def test_a_smite_rides_on_one_hit(name, extra, leaves):
    s = yard("paladin", 17, spells=f"{name} smite", weapons="mace")
    s.hp("Dummy", "=60")
    story = cast(s, "mace", bonus=f"{name} smite")
    assert story.count(f") {name.title()} Smite") == 1
    assert f"+ {extra} (" in story
    assert f"Dummy is {leaves}." in story


def test_searing_smite_burns_until_a_save_is_made():
    s = yard("paladin", 2, spells="searing smite", weapons="mace", feats="defense")
    cast(s, "mace", bonus="searing smite")
    assert s.wounds("Dummy") == 5 + 2 + 2
    s.d20(19)
    s.round()
    assert (s.wounds("Dummy"), s.conditions("Dummy"), s.fight.castings) == (9, (), ())


def test_ice_knife_bursts_on_a_miss_too():
    s = yard("wizard", 3, spells="ice knife")
    s.do(c.Place("Dummy", "H3"))
    s.dummy("Second", at="H4")
    s.d20(2)
    cast(s, "ice knife", level=2)
    assert (s.wounds("Dummy"), s.wounds("Second")) == (6, 6)


def test_witch_bolt_goes_on_with_no_roll_until_its_caster_does_something_else():
    s = yard("wizard", 3, spells="witch bolt")
    cast(s, "witch bolt", level=2)
    s.d20(1)
    cast(s, "witch bolt")
    assert (s.wounds("Dummy"), points_spent(s)) == (4 + 2, 3)
    assert "Witch Bolt ends" in cast(s, "dodge", "")


def test_witch_bolt_ends_on_a_miss():
    s = yard("wizard", 3, spells="witch bolt")
    s.d20(1)
    cast(s, "witch bolt")
    assert not s.fight.castings


def test_thunder_step_hurts_those_who_are_left_behind():
    s = yard("wizard", 5, spells="thunder step")
    s.dummy("Far", at="K4")
    cast(s, "thunder step", "K3")
    assert (s.square("Ana"), s.wounds("Dummy"), s.wounds("Far")) == ("K3", 6, 0)


@pytest.mark.parametrize(("name", "friend"), [("sword burst", 2), ("word of radiance", 0)])
def test_a_burst_catches_those_beside_its_caster(name, friend):
    s = yard("cleric", 3, spells=name)
    s.dummy("Corner", at="B2")
    s.dummy("Far", at="A3")
    s.dummy("Friend", at="C4", side="party")
    cast(s, name)
    assert [s.wounds(each) for each in ("Ana", "Corner", "Far", "Friend")] == [0, 2, 0, friend]


def test_thorn_whip_pulls_unless_told_not_to():
    s = yard("druid", 3, spells="thorn whip")
    s.do(c.Place("Dummy", "H3"))
    cast(s, "thorn whip", using="no pull")
    assert s.square("Dummy") == "H3"
    cast(s, "thorn whip")
    assert s.square("Dummy") == "F3"


def test_zephyr_strike_is_for_one_attack():
    s = yard("ranger", 5, spells="zephyr strike", weapons="mace")
    story = cast(s, "mace", bonus="zephyr strike")
    assert (story.count("advantage: "), story.count("2 force")) == (1, 1)
    assert s.conditions("Ana") == ("light-footed", "concentrating")
