"""S3: the Champion, the Arcane Archer, the Battle Master and the Berserker."""

import pytest

from rules.model.commands import End, SetCreature
from tests.support.duel import Duel

DICE = "Superiority dice"


@pytest.mark.parametrize(("face", "damage"), [(18, 5), (19, 10), (20, 10)])
def test_s3_a_champion_crits_on_19_and_doubles_the_whole_total(face, damage):
    duel = Duel("fighter", 3, subclass="champion")
    duel.d20(face)
    assert duel.dealt("longsword") == damage


def test_s3_a_champions_crit_doubles_a_vital_strike_too():
    duel = Duel("fighter", 3, subclass="champion")
    duel.d20(19)
    assert duel.dealt("longsword", vital=True) == 2 * (2 + 3 + 5)


def test_s3_remarkable_athlete_adds_to_proficiency():
    duel = Duel("fighter", 9, subclass="champion", scores="18 10 10 10 10 10")
    assert "= 20" in duel.roll("check", "athletics")
    assert "= 12" in duel.roll("check", "acrobatics")
    assert "Remarkable" not in duel.roll("check", "arcana")


def test_s3_switched_off_a_champion_doubles_dice_and_does_not_stack():
    duel = Duel("fighter", 9, subclass="champion", scores="18 10 10 10 10 10", off=["S3"])
    assert "= 18" in duel.roll("check", "athletics")
    assert "= 12" in duel.roll("check", "acrobatics")
    duel.d20(19, 1)
    assert duel.dealt("longsword") == 2 + 2 + 4


@pytest.mark.parametrize(("off", "shots"), [((), 3), (["S3"], 2)])
def test_s3_an_arcane_archer_has_three_shots_per_short_rest(off, shots):
    duel = Duel("fighter", 3, subclass="arcane archer", off=off)
    assert [duel.dealt("longbow", using="bursting arrow") for _ in range(shots)] == [9] * shots
    assert "too few arcane shots" in duel.refused(duel.act, "longbow", using="bursting arrow")
    duel.rest("short")
    assert duel.left("Arcane shots") == shots


def drained_master(**options):
    duel = Duel("fighter", 5, subclass="battle master", **options)
    duel.spend(DICE, 4)
    return duel


def test_s3_each_attack_given_up_returns_a_superiority_die():
    duel = drained_master()
    assert duel.dealt("longsword, regain die") == 5
    assert duel.left(DICE) == 1
    duel.act("regain die, regain die", "")
    assert duel.left(DICE) == 3
    duel.act("regain die, regain die", "")
    assert duel.left(DICE) == 4


def test_s3_a_regained_die_works_only_against_those_then_in_sight():
    duel = drained_master()
    duel.dummy("Lurker", hidden=True)
    duel.act("regain die", "")
    duel.do(SetCreature("Lurker", hidden=False))
    assert "prone" not in duel.act("longsword", "Lurker", using="trip attack")
    assert "prone" in duel.act("longsword", using="trip attack")
    assert duel.left(DICE) == 0


def test_s3_a_regained_die_lapses_after_a_minute():
    duel = drained_master()
    duel.act("regain die", "")
    duel.wait(48)
    assert duel.left(DICE) == 1
    duel.wait(6)
    assert duel.left(DICE) == 0


def test_s3_a_rest_makes_every_die_an_ordinary_one():
    duel = drained_master()
    duel.act("regain die", "")
    duel.rest("short")
    duel.wait(60)
    assert duel.left(DICE) == 4


@pytest.mark.parametrize(("regained", "remaining"), [(True, 0), (False, 5)])
def test_s3_rally_from_a_regained_die_lapses_too(regained, remaining):
    duel = Duel("fighter", 5, subclass="battle master")
    duel.hero("Bo")
    if regained:
        duel.spend(DICE, 1)
        duel.act("regain die", "")
    duel.act("", "", bonus="rally on Bo")
    assert duel["Bo"].temp_hp == 5
    duel.wait(60)
    assert duel["Bo"].temp_hp == remaining


def test_s3_switched_off_no_die_is_regained():
    duel = drained_master(off=["S3"])
    assert "no action" in duel.refused(duel.act, "regain die", "")


@pytest.mark.parametrize(
    ("off", "face", "exhausted"), [((), 10, False), ((), 9, True), (["S3"], 19, True)]
)
def test_s3_a_dc_15_save_avoids_a_frenzys_exhaustion(off, face, exhausted):
    duel = Duel("barbarian", 3, subclass="berserker", off=off)
    duel.act("greataxe", bonus="frenzy")
    duel.d20(face)
    duel.wait(60)
    assert (duel["Ana"].effect("exhaustion") is not None) is exhausted


def test_s3_a_frenzy_ends_with_the_fight():
    duel = Duel("barbarian", 3, subclass="berserker")
    duel.act("greataxe", bonus="frenzy")
    duel.d20(2)
    assert "as the Frenzy ends" in duel.do(End())
    assert duel["Ana"].effect("exhaustion").amount == 1
