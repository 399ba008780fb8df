"""The lesser clauses of spells: each is played, or the GM is told of it."""

import pytest

from rules.mechanics.status import speed
from rules.model import Size
from rules.model import commands as c
from tests.support.content import SPELLS, as_action
from tests.support.fight import Skirmish, open_ground
from tests.support.spells import cast, caster, duel, lowest_dice

FIELD = open_ground(24, 12)


def with_a_friend(spells, ground=FIELD, **settings):
    """Ana at A4 and Bo at B4, against the Dummy at G4."""
    fight = duel(spells, ground, off=["S7", "S8"], **settings)
    caster(fight, spells, "Bo", at="B4" if ground else "")
    return fight


def slam(fight, target, *faces, who="Dummy", **draft):
    fight.d20(*faces)
    fight.declare(who, "Slam", target, **draft)
    return fight.round()


# Guardian of Faith.


def test_the_guardian_leaves_alone_one_who_stands_still():
    fight = duel("Guardian of Faith", FIELD)
    fight.d20(2)
    cast(fight, "Guardian of Faith", "F4")
    fight.round()
    assert fight.wounds("Dummy") == 0


def test_the_guardian_strikes_a_mover_once_a_round_and_vanishes_after_60_damage():
    fight = duel("Guardian of Faith", FIELD)
    fight.d20(2)
    cast(fight, "Guardian of Faith", "F4")
    for square, wounds in (("E4", 20), ("G4", 40), ("E4", 60), ("G4", 60)):
        fight.declare("Dummy", move=square)
        fight.round()
        assert fight.wounds("Dummy") == wounds
    assert fight.fight.castings == ()


# Sanctuary.


@pytest.mark.parametrize(
    ("save", "fallback", "wounds"), [(3, "Bo", (0, 5)), (3, "", (0, 0)), (18, "Bo", (5, 0))]
)
def test_one_turned_away_by_sanctuary_attacks_its_fallback(save, fallback, wounds):
    fight = with_a_friend("Sanctuary")
    fight.dummy("Brute", at="A5")
    fight.declare("Ana", bonus="sanctuary")
    fight.round()
    slam(fight, "Ana", save, 15, who="Brute", fallback=fallback)
    assert (fight.wounds("Ana"), fight.wounds("Bo")) == wounds


def test_a_fallback_out_of_reach_is_no_new_target():
    fight = with_a_friend("Sanctuary")
    fight.dummy("Brute", at="C4")
    fight.declare("Bo", bonus="sanctuary")
    fight.round()
    assert "turned away" in slam(fight, "Bo", 3, 15, who="Brute", fallback="Ana")
    assert (fight.wounds("Ana"), fight.wounds("Bo")) == (0, 0)


@pytest.mark.parametrize("spell", ["Sacred Flame", "Magic Missile", "Acid Arrow"])
@pytest.mark.parametrize("fallback", ["", "Other"])
def test_a_spell_turned_away_by_sanctuary_goes_to_its_fallback(spell, fallback):
    fight = with_a_friend(f"Sanctuary,{spell}")
    fight.dummy("Other", at="G6")
    fight.declare("Bo", bonus="sanctuary on Dummy")
    fight.round()
    fight.d20(3, 8)
    cast(fight, spell, fallback=fallback)
    assert (fight.wounds("Dummy"), fight.wounds("Other") > 0) == (0, bool(fallback))


# Warding Bond.


def bonded():
    fight = with_a_friend("Warding Bond")
    cast(fight, "Warding Bond", "Bo")
    return fight


def test_warding_bond_shares_a_fall_and_the_gms_damage():
    fight = bonded()
    fight.faces(6, 4)
    fight.hp("Bo", "-10")
    fight.do(c.Fall("Bo", 30))
    assert (fight.wounds("Bo"), fight.wounds("Ana")) == (11, 11)


def test_warding_bond_ends_when_its_caster_drops():
    fight = bonded()
    fight.hp("Ana", "-100")
    assert fight.view("Bo").ac == 10


def test_warding_bond_ends_beyond_60_feet():
    fight = bonded()
    fight.declare("Bo", "dash", move="N4")
    fight.round()
    assert fight.view("Bo").ac == 10


def test_a_second_bond_on_either_of_them_ends_the_first():
    fight = bonded()
    cast(fight, "Warding Bond", "Ana", who="Bo")
    assert (fight.view("Ana").ac, fight.view("Bo").ac) == (11, 10)


# Curses and diseases.


@pytest.mark.parametrize(
    ("monster", "attack", "spell", "ill"),
    [
        ("werewolf", "bite", "Remove Curse", "werewolf lycanthropy"),
        ("wererat", "bite", "Greater Restoration", "wererat lycanthropy"),
        ("mummy", "rotting fist", "Remove Curse", "cursed"),
        ("otyugh", "bite", "Heal", "poisoned"),
    ],
)
def test_a_monsters_curse_or_disease_is_cured(monster, attack, spell, ill):
    fight = Skirmish(off=["S7"])
    caster(fight, spell)
    fight.add(monster, name="It")
    fight.d20(18, 2)
    fight.declare("It", attack, "Ana")
    fight.round()
    assert fight["Ana"].effect(ill)
    cast(fight, spell, "")
    assert not fight["Ana"].effect(ill)


def test_remove_curse_ends_a_geas():
    fight = with_a_friend("Geas,Remove Curse")
    fight.d20(2)
    cast(fight, "Geas", "Bo")
    assert "charmed" in fight.conditions("Bo")
    cast(fight, "Remove Curse", "Bo")
    assert "charmed" not in fight.conditions("Bo")


@pytest.mark.parametrize(
    ("spell", "level", "rounds", "concentration"),
    [
        ("Bestow Curse", 3, 10, True),
        ("Bestow Curse", 4, 100, True),
        ("Bestow Curse", 5, 4800, False),
        ("Bestow Curse", 9, None, False),
        ("Hunter's Mark", 3, 4800, True),
        ("Hex", 5, 14_400, True),
        ("Geas", 9, None, False),
    ],
)
def test_a_spell_lasts_longer_at_a_higher_level(spell, level, rounds, concentration):
    action = as_action(spell, level)
    assert (action.rounds, action.concentration) == (rounds, concentration)


# Whom a spell can take.


@pytest.mark.parametrize(
    ("spell", "level", "near", "far"),
    [("Acid Splash", None, "G5", "G6"), ("Chain Lightning", 6, "G10", "G11")],
)
def test_targets_must_stand_together(spell, level, near, far):
    for square, hurt in ((near, True), (far, False)):
        fight = duel(spell, FIELD)
        fight.dummy("Other", at=square)
        fight.d20(2)
        story = cast(fight, spell, "Dummy, Other", level=level)
        assert (fight.wounds("Other") > 0, "too far" not in story) == (hurt, hurt)


@pytest.mark.parametrize(("intelligence", "charmed"), [(3, True), (4, False)])
def test_animal_friendship_fails_on_a_clever_beast(intelligence, charmed):
    beast = {"scores": f"10 10 10 {intelligence} 10 10", "sheet": {"type": "beast"}}
    fight = duel("Animal Friendship", dummy=beast)
    fight.d20(2)
    story = cast(fight, "Animal Friendship")
    assert ("charmed" in fight.conditions("Dummy"), "no effect" in story) == (charmed, not charmed)


def test_resilient_sphere_takes_a_friend_with_no_save():
    fight = with_a_friend("Resilient Sphere")
    fight.d20(19)
    cast(fight, "Resilient Sphere", "Bo")
    assert "enclosed" in fight.conditions("Bo")


def test_resilient_sphere_holds_nothing_huge():
    fight = duel("Resilient Sphere", dummy={"sheet": {"size": Size.HUGE}})
    fight.d20(2)
    cast(fight, "Resilient Sphere")
    assert "enclosed" not in fight.conditions("Dummy")


# The rest, by name.


def test_beacon_of_hope_maximises_each_bearers_healing_of_any_kind():
    fight = with_a_friend("Beacon of Hope,Mass Healing Word")
    fight.hero("Cy", at="A5")
    fight.hp("Ana, Bo, Cy", "-20")
    cast(fight, "Beacon of Hope", "Bo, Cy")
    lowest_dice(fight)
    fight.declare("Bo", "mass healing word", "Ana, Bo")
    fight.declare("Cy", bonus="second wind")
    fight.round()
    assert [fight.wounds(name) for name in ("Ana", "Bo", "Cy")] == [15, 12, 7]


def test_earthquake_breaks_concentration():
    fight = with_a_friend("Earthquake,Blur")
    cast(fight, "Blur", "", who="Bo")
    fight.d20(19, 19, 2)
    assert "to keep up Blur" in cast(fight, "Earthquake", "U4")


def test_expeditious_retreat_dashes_as_it_is_cast():
    fight = duel("Expeditious Retreat", FIELD)
    fight.declare("Ana", bonus="expeditious retreat", move="M10")
    fight.round()
    assert fight.square("Ana") == "M10"


def test_the_gm_can_lift_flesh_to_stone_as_its_note_says():
    fight = duel("Flesh to Stone")
    fight.d20(2)
    cast(fight, "Flesh to Stone")
    assert "restrained" in fight.conditions("Dummy")
    fight.condition("Dummy", remove="hardening")
    assert not fight.conditions("Dummy")


def test_foresight_is_never_surprised():
    fight = duel("Foresight")
    cast(fight, "Foresight", "")
    fight.do(c.Surprise("Ana", "unwary"))
    assert not fight["Ana"].effect("unwary")


@pytest.mark.parametrize("spell", ["Slow", "Spirit Guardians", "Ray of Frost"])
@pytest.mark.parametrize("free", [False, True])
def test_no_spell_slows_one_with_freedom_of_movement(spell, free):
    fight = duel(f"Freedom of Movement,{spell}", FIELD, off=["S7"])
    fight.dummy("Near", at="B4")
    if free:
        cast(fight, "Freedom of Movement", "Near")
    fight.d20(8)
    fight.declare("Ana", spell, "Near")
    fight.resolve()
    assert (speed(fight["Near"]) == 30) == free


def test_heated_armour_hampers_with_no_save():
    fight = duel("Heat Metal")
    fight.d20(19)
    cast(fight, "Heat Metal")
    assert any("is scorched" in event.text for event in fight.history)


def test_heroisms_temporary_hit_points_end_with_it():
    fight = duel("Heroism")
    cast(fight, "Heroism", "")
    assert fight["Ana"].temp_hp == 4
    cast(fight, "end concentration", "")
    assert fight["Ana"].temp_hp == 0


def test_hunters_mark_helps_to_find_its_quarry():
    fight = duel("Hunter's Mark")
    fight.declare("Ana", bonus="hunter's mark on Dummy")
    fight.round()
    fight.condition("Dummy", "hidden")
    assert "advantage: Hunter's Mark" in cast(fight, "search", "")


def test_magic_weapon_adds_nothing_to_a_weapon_that_is_magical():
    for monster, helped in (("orc", True), ("deva", False)):
        fight = duel("Magic Weapon")
        fight.add(monster, name="Pal", side="party")
        fight.declare("Ana", bonus="magic weapon on Pal")
        fight.round()
        assert ("Magic Weapon" in cast(fight, "melee", who="Pal")) == helped


def test_protection_from_evil_helps_against_a_fear_that_has_taken_hold():
    fight = Skirmish(off=["S7"])
    caster(fight, "Protection from Evil and Good")
    fight.add("quasit", name="It")
    fight.d20(2)
    cast(fight, "scare", "Ana", who="It")
    assert "advantage: protected" in cast(fight, "Protection from Evil and Good", "")


def test_a_reduced_weapon_deals_at_least_1():
    fight = duel("Enlarge/Reduce", dummy={"attack": "Slam +0 2"})
    fight.d20(2)
    cast(fight, "Enlarge/Reduce")
    fight.faces(4, 4)
    slam(fight, "Ana", 15)
    assert fight.wounds("Ana") == 1


def test_spikes_do_not_hurt_one_who_flies_by_a_spell():
    fight = with_a_friend("Fly,Spike Growth")
    fight.declare("Bo", "Fly")
    cast(fight, "Spike Growth", "E8")
    fight.declare("Bo", move="E8")
    fight.round()
    assert (fight.square("Bo"), fight.wounds("Bo")) == ("E8", 0)


@pytest.mark.parametrize(("sight", "fooled"), [("True Seeing", False), ("See Invisibility", True)])
@pytest.mark.parametrize("veil", ["Blur", "Darkness"])
def test_true_seeing_sees_through_illusion_and_darkness(sight, fooled, veil):
    fight = with_a_friend(f"{sight},{veil},Shocking Grasp")
    cast(fight, sight, "")
    cast(fight, veil, "" if veil == "Blur" else "B4", who="Bo")
    assert ("disadvantage" in cast(fight, "Shocking Grasp", "Bo")) == fooled


@pytest.mark.parametrize(("fog", "blind"), [("Darkness", False), ("Fog Cloud", True)])
def test_a_devil_sees_in_darkness_but_not_in_fog(fog, blind):
    fight = duel(fog, FIELD, off=["S7", "C5"])
    fight.add("imp", name="Imp", at="A5")
    cast(fight, fog, "A4")
    assert ("disadvantage" in cast(fight, "sting", "Ana", who="Imp")) == blind


def test_a_wall_of_thorns_pierces_as_it_appears_and_then_slashes():
    fight = duel("Wall of Thorns", FIELD)
    assert "piercing" in cast(fight, "Wall of Thorns")
    assert "slashing" in fight.round() + fight.round()


@pytest.mark.parametrize(
    ("spell", "word"),
    [
        ("Call Lightning", "storm"),
        ("Command", "understood"),
        ("Flesh to Stone", "permanent"),
        ("Meteor Swarm", "four"),
        ("Moonbeam", "shapechanger"),
        ("Sunbeam", "sunlight"),
        ("Web", "Fire"),
    ],
)
def test_the_gm_alone_is_told_of_a_clause_that_is_not_played(spell, word):
    fight = duel(spell, off=["S7"])
    fight.declare("Ana", spell, "Dummy")
    assert word in SPELLS[spell].note
    assert SPELLS[spell].note in fight.resolve()
    assert SPELLS[spell].note not in fight.heard_by("Ana")
