"""Concentration, as the SRD has it."""

import pytest

from tests.support.spells import cast, duel


def blessed():
    fight = duel("Shield of Faith, Blur, Hold Person")
    cast(fight, "Shield of Faith", "")
    return fight


@pytest.mark.parametrize(("damage", "dc"), [(1, 10), (21, 10), (22, 11), (45, 22)])
def test_concentration_takes_a_save_against_10_or_half_the_damage(damage, dc):
    fight = blessed()
    fight.d20(9)
    assert f"against DC {dc}, failure" in fight.hp("Ana", f"-{damage}")
    assert not fight["Ana"].effects


def test_concentration_is_tested_by_damage_that_temporary_hp_absorb():
    fight = blessed()
    fight.hp("Ana", "temp 10")
    fight.d20(9)
    fight.hp("Ana", "-4")
    assert (fight.wounds("Ana"), fight.fight.castings) == (0, ())


def test_concentration_holds_one_spell_at_a_time():
    fight = blessed()
    cast(fight, "Blur", "")
    assert [effect.name for effect in fight["Ana"].effects] == ["blur"]


def test_concentration_ends_with_incapacity():
    fight = blessed()
    fight.condition("Ana", "stunned")
    assert not fight.fight.castings


def test_concentration_is_not_needed_for_a_spell_that_took_no_hold():
    fight = duel("Hold Person")
    fight.d20(15)
    fight.declare("Ana", "Hold Person", "Dummy")
    fight.resolve()
    assert "concentrating" not in fight.conditions("Ana")


def test_concentration_runs_out_with_the_spells_duration():
    fight = duel("Blur")
    cast(fight, "Blur", "")
    for _ in range(8):
        fight.round()
    assert fight["Ana"].effect("blur")
    fight.round()
    assert not fight["Ana"].effects
