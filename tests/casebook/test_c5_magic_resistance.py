"""C5: a reaction and a check against 10 + the level cast, which ends the whole spell."""

import pytest

from rules.model import Trait
from rules.model.commands import Surprise
from tests.support.fight import Skirmish
from tests.support.monsters import with_traits
from tests.support.spells import cast, caster

CHECK = "Magic Resistance against"


def against(spells, kind="dummy", **settings):
    """The Dummy resists at +2, its proficiency."""
    fight = Skirmish(reload=True, **settings)
    caster(fight, spells)
    if kind == "dummy":
        fight.dummy(sheet={"features": ("magic resistance",)})
    else:
        fight.add(kind, name="Dummy")
    return fight


@pytest.mark.parametrize("kind", ["balor", "lich"])
def test_c5_a_balor_and_a_lich_resist_at_12(kind):
    fight = against("Magic Missile", kind)
    if kind == "lich":
        fight.react("Dummy", "counterspell", "never")
        fight.react("Dummy", "shield", "never")
    fight.d20(7)
    assert "= 19 against DC 19, success" in cast(fight, "Magic Missile", level=9)
    assert fight.wounds("Dummy") == 0


def test_c5_success_ends_the_spell_for_every_target():
    fight = against("Fireball")
    fight.dummy("Other")
    fight.d20(5, 5, 11)
    assert "11 + 0 + 2 proficiency = 13 against DC 13" in cast(fight, "Fireball", "Dummy, Other")
    assert fight.wounds("Dummy") == fight.wounds("Other") == 0


def test_c5_it_sees_its_save_first_and_is_not_spent_on_a_spell_that_had_no_effect():
    fight = against("Hold Person")
    fight.d20(15)
    assert CHECK not in cast(fight, "Hold Person")


@pytest.mark.parametrize(("face", "tries"), [(2, False), (3, True)])
def test_c5_it_sees_the_attack_roll_first(face, tries):
    fight = against("Fire Bolt")
    fight.d20(face)
    assert (CHECK in cast(fight, "Fire Bolt")) == tries


def test_c5_it_takes_the_reaction():
    fight = against("Magic Missile")
    caster(fight, "Magic Missile", "Bo")
    fight.d20(19)
    fight.declare("Bo", "Magic Missile", "Dummy")
    assert cast(fight, "Magic Missile").count(CHECK) == 1
    assert fight.wounds("Dummy") > 0


def test_c5_a_surprised_creature_cannot_try():
    fight = against("Magic Missile")
    fight.do(Surprise("Dummy", "unwary"))
    fight.d20(19)
    assert CHECK not in cast(fight, "Magic Missile")


def test_c5_a_summoned_creatures_blow_is_its_spells_doing():
    fight = against("Conjure Animals")
    cast(fight, "Conjure Animals", "", using="brown bear")
    fight.d20(15)
    fight.declare("Brown Bear 1", "Claws", "Dummy")
    assert f"{CHECK} Conjure Animals" in fight.round()
    assert fight.wounds("Dummy") == 0
    assert [creature.name for creature in fight.fight.creatures] == ["Ana", "Dummy"]


def test_c5_it_may_try_later_against_a_lasting_spell():
    fight = against("Bane")
    fight.react("Dummy", "magic resistance", "never")
    fight.d20(5)
    cast(fight, "Bane")
    fight.d20(9)
    fight.declare("Dummy", "Magic Resistance")
    assert "= 11 against DC 11, success" in fight.round()
    assert not fight["Dummy"].effects


def test_c5_a_retry_reuses_the_die_and_so_fails_again():
    fight = against("Bane")
    fight.d20(5, 8, 19)
    assert cast(fight, "Bane").count(CHECK) == 1
    fight.declare("Dummy", "Magic Resistance")
    assert "= 10 (its earlier die stands) against DC 11, failure" in fight.round()


def test_c5_a_retry_succeeds_once_hex_has_lifted():
    fight = against("Bane")
    caster(fight, "Hex, Bless", "Bo")
    fight.d20(2)
    cast(fight, "Hex", who="Bo", using="charisma")
    fight.d20(5, 15, 3, 2)
    assert "disadvantage: Hex" in cast(fight, "Bane")
    assert fight["Dummy"].effect("baned")
    story = cast(fight, "Bless", "", who="Bo")
    assert "= 17 (its earlier die stands) against DC 11, success" in story
    assert not fight["Dummy"].effect("baned")


def test_c5_advantage_gained_since_rolls_one_new_die_and_keeps_the_higher():
    fight = against("Bane")
    fight.d20(5, 4, 12)
    cast(fight, "Bane")
    fight.dummy("Friend")
    fight.declare("Friend", "Help", "Dummy")
    story = fight.round()
    assert "12 + 0 + 2 proficiency = 14" in story
    assert not fight["Dummy"].effect("baned")


def test_c5_the_check_takes_an_odd_scores_bonus_and_is_open_ended():
    fight = Skirmish()
    caster(fight, "Magic Missile")
    fight.dummy(scores="10 10 10 10 10 11", sheet={"features": ("magic resistance",)})
    fight.d20(20, 15)
    assert "25 + 0 + 2 proficiency + 1 odd score = 28" in cast(fight, "Magic Missile")


def test_c5_switched_off_it_is_advantage_on_saves_against_spells():
    fight = against("Hold Person", off=["C5"])
    fight.d20(3, 15)
    story = cast(fight, "Hold Person")
    assert "advantage: Magic Resistance" in story
    assert "paralyzed" not in fight.conditions("Dummy")


def test_c5_switched_off_legendary_resistance_passes_three_saves():
    fight = Skirmish(off=["C5"])
    caster(fight, "Sacred Flame")
    fight.dummy(sheet=with_traits(Trait("Legendary Resistance", "It can succeed.")))
    fight.d20(2)
    for _ in range(3):
        cast(fight, "Sacred Flame")
    assert fight.wounds("Dummy") == 0
    cast(fight, "Sacred Flame")
    assert fight.wounds("Dummy") > 0


def test_legendary_resistance_has_the_uses_that_its_name_states():
    fight = Skirmish(off=["C5"])
    caster(fight, "Sacred Flame")
    once = Trait("Legendary Resistance (1/Day)", "It can succeed.")
    fight.dummy(sheet=with_traits(once))
    fight.d20(2)
    cast(fight, "Sacred Flame")
    assert fight.wounds("Dummy") == 0
    cast(fight, "Sacred Flame")
    assert fight.wounds("Dummy") > 0
