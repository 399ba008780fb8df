"""Spells that keep others' attacks and spells off."""

import pytest

from rules.model import commands as c
from tests.support.fight import open_ground
from tests.support.spells import cast, caster, duel

FIELD = open_ground(24, 9)


def against_a_rival(spell, ground, **draft):
    """Ana has cast it, and Bo, at M4, is her enemy."""
    fight = duel(f"{spell},Fire Bolt", ground, off=["S7", "S8"])
    caster(fight, "Fire Bolt,Fireball,Disintegrate,Magic Missile", "Bo", at="M4" if ground else "")
    fight.do(c.SetCreature("Bo", side="rivals"))
    cast(fight, spell, "", **draft)
    return fight


@pytest.mark.parametrize("ground", [FIELD, None])
@pytest.mark.parametrize(
    ("globe", "spell", "level", "hurts"),
    [
        (6, "Fire Bolt", None, False),
        (6, "Magic Missile", None, False),
        (6, "Fireball", 9, False),
        (6, "Disintegrate", None, True),
        (7, "Disintegrate", None, False),
    ],
)
def test_a_globe_stops_spells_by_their_own_level(ground, globe, spell, level, hurts):
    fight = against_a_rival("Globe of Invulnerability", ground, level=globe)
    fight.d20(12)
    cast(fight, spell, "Ana", who="Bo", level=level)
    assert bool(fight.wounds("Ana")) is hurts


def test_a_globe_stays_where_it_was_cast_and_is_no_bar_from_inside():
    fight = against_a_rival("Globe of Invulnerability", FIELD)
    fight.do(c.Place("Bo", "C4"))
    fight.d20(19)
    cast(fight, "Magic Missile", "Ana", who="Bo")
    assert fight.wounds("Ana")
    fight.do(c.Place("Ana", "A9"))
    assert not fight["Ana"].effect("globed")


@pytest.mark.parametrize("ground", [FIELD, None])
def test_an_antimagic_field_goes_with_its_caster_and_stops_every_spell(ground):
    fight = against_a_rival("Antimagic Field", ground)
    fight.declare("Ana", move="A9" if ground else "away")
    fight.round()
    assert "Antimagic" in fight.refused(fight.declare, "Ana", "Fire Bolt", "Bo")
    assert "no effect" in cast(fight, "Disintegrate", "Ana", who="Bo")


@pytest.mark.parametrize(("face", "wounds"), [(11, 0), (10, 5)])
def test_blink_is_rolled_for_each_round_and_leaves_its_caster_free_to_act(face, wounds):
    fight = duel("Blink,Magic Missile", off=["S7", "S8"])
    fight.d20(2, face)
    cast(fight, "Blink", "")
    fight.d20(15)
    fight.declare("Dummy", "Slam", "Ana")
    cast(fight, "Magic Missile")
    assert fight.wounds("Ana") == wounds
    assert fight.wounds("Dummy")


@pytest.mark.parametrize("ground", [FIELD, None])
def test_holy_aura_needs_no_target(ground):
    fight = duel("Holy Aura", ground)
    fight.dummy("Friend", side="party", at="C4" if ground else "")
    cast(fight, "Holy Aura", "")
    assert [each.name for each in fight.scene if each.effect("holy aura")] == ["Ana", "Friend"]


def test_a_cloud_of_mist_resists_blows_and_casts_nothing():
    fight = duel("Gaseous Form,Fire Bolt", off=["S7", "S8"])
    cast(fight, "Gaseous Form", "")
    fight.d20(15)
    cast(fight, "Slam", "Ana", who="Dummy")
    assert fight.wounds("Ana") == 2
    assert "mist" in fight.refused(fight.declare, "Ana", "Fire Bolt", "Dummy")


def test_a_dismissal_sends_a_fiend_home_and_ends_its_spell():
    fight = duel("Dispel Evil and Good", off=["S7", "S8"], dummy={"sheet": {"type": "fiend"}})
    cast(fight, "Dispel Evil and Good", "")
    fight.d20(15, 2)
    cast(fight, "Dismissal")
    assert fight["Dummy"].effect("banished")
    assert fight["Ana"].effects == ()


@pytest.mark.parametrize("spell", ["Banishment", "Maze", "Resilient Sphere"])
def test_no_spell_reaches_one_that_is_shut_away(spell):
    fight = duel(f"{spell},Thunderwave", FIELD, off=["S7", "S8"])
    fight.d20(2)
    cast(fight, spell)
    fight.do(c.Place("Ana", "F4"))
    cast(fight, "Thunderwave")
    assert fight.square("Dummy") == "G4"


def test_a_reaction_catches_one_that_has_blinked_out():
    fight = duel("Blink", FIELD, off=["S7", "S8"])
    fight.d20(15)
    cast(fight, "Blink", "")
    fight.do(c.Place("Dummy", "B4"))
    fight.declare("Ana", move="A9")
    fight.round()
    assert fight.wounds("Ana") == 5
