"""Shield, Hellish Rebuke, Counterspell and Dispel Magic."""

import pytest

from tests.support.fight import Skirmish, open_ground
from tests.support.spells import cast, caster, duel, lowest_dice, points_spent


def attacked(spell, face):
    fight = duel(spell)
    lowest_dice(fight)
    fight.d20(face)
    fight.declare("Dummy", "Slam", "Ana")
    fight.round()
    return fight


def against_a_mage(spells, ground=None, mage_knows="Fireball, Cone of Cold, Magic Missile"):
    fight = Skirmish(ground, reload=True)
    caster(fight, spells, at="A4" if ground else "")
    magic = caster_sheet(mage_knows).spellcasting
    fight.dummy("Mage", at="K4" if ground else "", sheet={"spellcasting": magic})
    lowest_dice(fight)
    return fight


def caster_sheet(spells):
    return duel(spells)["Ana"].sheet


@pytest.mark.parametrize(("answer", "wounds", "points"), [("Yes", 0, 2), ("No", 5, 0)])
def test_shield_asks_its_caster(answer, wounds, points):
    fight = attacked("Shield", 14)
    assert fight.prompt.member == fight["Ana"].owner
    fight.answer(answer, actor=fight.player("Ana"))
    assert (fight.wounds("Ana"), points_spent(fight)) == (wounds, points)


@pytest.mark.parametrize("face", [9, 15, 20])
def test_shield_is_not_offered_where_it_would_change_nothing(face):
    assert attacked("Shield", face).prompt is None


def test_shield_stops_magic_missile_and_ends_with_the_round():
    fight = against_a_mage("Shield")
    fight.react("Ana", "shield", "always")
    cast(fight, "Magic Missile", "Ana", who="Mage")
    assert (fight.wounds("Ana"), points_spent(fight), fight["Ana"].effects) == (0, 2, ())


def test_hellish_rebuke_answers_damage():
    fight = attacked("Hellish Rebuke", 12)
    fight.answer("Yes")
    assert (fight.wounds("Dummy"), points_spent(fight)) == (2, 2)


@pytest.mark.parametrize("spell", ["Counterspell", "Hellish Rebuke"])
def test_a_spell_that_needs_its_moment_is_not_declared(spell):
    fight = duel(spell)
    assert "/reactions" in fight.refused(fight.declare, "Ana", spell, "Dummy")


@pytest.mark.parametrize("ground", [None, open_ground()], ids=["no map", "map"])
@pytest.mark.parametrize(
    ("level", "answer", "face", "stopped", "points"),
    [
        (3, "Yes", 2, True, 5),
        (5, "Yes", 11, True, 5),
        (5, "Yes", 10, False, 5),
        (9, "Yes, at level 9", 2, True, 13),
        (3, "No", 2, False, 0),
    ],
)
def test_counterspell(ground, level, answer, face, stopped, points):
    fight = against_a_mage("Counterspell", ground)
    fight.d20(face)
    cast(fight, "Fireball", "Ana", who="Mage", level=level)
    fight.answer(answer)
    assert (fight.wounds("Ana") == 0, points_spent(fight)) == (stopped, points)
    assert points_spent(fight, "Mage") > 0


def test_counterspell_can_be_countered():
    fight = against_a_mage("Counterspell", mage_knows="Fireball, Counterspell")
    for who in ("Ana", "Mage"):
        fight.react(who, "counterspell", "always")
    assert "Ana's Counterspell is countered" in cast(fight, "Fireball", "Ana", who="Mage")
    assert fight.wounds("Ana") > 0


@pytest.mark.parametrize(("level", "face", "ends"), [(3, 2, True), (6, 11, False), (6, 12, True)])
def test_dispel_magic_needs_a_check_only_against_a_higher_spell(level, face, ends):
    fight = against_a_mage("Dispel Magic", mage_knows="Blur")
    cast(fight, "Blur", "", who="Mage", level=level)
    fight.d20(face)
    cast(fight, "Dispel Magic", "Mage")
    assert (not fight["Mage"].effects) == ends


def test_dispel_magic_frees_one_creature_and_spares_a_friends_spell():
    fight = against_a_mage("Dispel Magic, Mage Armor", mage_knows="Bane")
    fight.hero("Bo")
    fight.d20(2)
    cast(fight, "Mage Armor", "")
    cast(fight, "Bane", "Ana, Bo", who="Mage")
    cast(fight, "Dispel Magic", "Ana")
    assert [effect.name for effect in fight["Ana"].effects] == ["mage armor"]
    assert fight["Bo"].effect("baned")


def test_dispel_magic_ends_an_area_by_its_square():
    fight = against_a_mage("Dispel Magic", open_ground(), "Web")
    cast(fight, "Web", "F4", who="Mage")
    assert "Mage's Web ends" in cast(fight, "Dispel Magic", "F4")
