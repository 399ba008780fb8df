"""S7: pay, attack, save, effect."""

from tests.support.fight import Skirmish, open_ground
from tests.support.spells import cast, caster, points_spent


def cornered(spells, **settings):
    fight = Skirmish(open_ground(), reload=True, **settings)
    caster(fight, spells, at="C4")
    fight.dummy(at="D4")
    return fight


def test_s7_a_spell_draws_an_attack_from_each_enemy_in_reach():
    fight = cornered("Mage Armor")
    fight.dummy("Second", at="B4")
    fight.dummy("Far", at="F4")
    fight.d20(15)
    story = cast(fight, "Mage Armor", "")
    assert story.count("opportunity attack") == 2
    assert fight.wounds("Ana") == 10


def test_s7_the_attack_falls_after_the_casting_and_before_the_effect():
    fight = cornered("Dimension Door")
    fight.d20(15)
    story = cast(fight, "Dimension Door", "K8")
    assert story.index("casts Dimension Door") < story.index("hit") < story.index("vanishes")
    assert (fight.wounds("Ana"), fight.square("Ana")) == (5, "K8")


def test_s7_a_broken_concentration_spell_does_nothing_and_stays_paid_for():
    fight = cornered("Hold Person")
    fight.d20(15, 9)
    story = cast(fight, "Hold Person")
    assert "9 + 0 = 9 against DC 10, failure" in story
    assert "Wisdom save" not in story
    assert points_spent(fight) == 3
    assert not fight.fight.castings


def test_s7_a_hit_does_not_threaten_an_instant_spell():
    fight = cornered("Magic Missile")
    fight.d20(15, 2)
    fight.faces(4, 1)
    assert "concentration" not in cast(fight, "Magic Missile")
    assert fight.wounds("Dummy") == 6


def test_s7_a_caster_who_is_dropped_loses_the_spell():
    fight = cornered("Magic Missile")
    fight.hp("Ana", "=3")
    fight.d20(15, 2)
    cast(fight, "Magic Missile")
    assert (fight.wounds("Dummy"), points_spent(fight)) == (0, 2)


def test_s7_a_bonus_action_spell_does_not_provoke():
    fight = cornered("Misty Step")
    fight.d20(15)
    cast(fight, "Misty Step", "C8")
    assert (fight.wounds("Ana"), fight.square("Ana")) == (0, "C8")


def test_s7_a_reaction_spell_does_not_provoke():
    fight = cornered("Shield")
    fight.react("Ana", "shield", "always")
    fight.d20(12)
    fight.declare("Dummy", "Slam", "Ana")
    assert "opportunity" not in fight.round()
    assert points_spent(fight) == 2


def test_s7_switched_off_casting_draws_no_attack():
    fight = cornered("Mage Armor", off=["S7"])
    fight.d20(15)
    cast(fight, "Mage Armor", "")
    assert fight.wounds("Ana") == 0
