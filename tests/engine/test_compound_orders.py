"""Orders whose parts depend on one another: a change of shape, and the forms of a Multiattack."""

import pytest

from tests.support.fight import Skirmish, open_ground


def deeds(fight, name):
    return [deed.action for deed in fight[name].order.deeds]


def druid():
    fight = Skirmish(off=["S7"])
    fight.hero("Dru", "druid", 6, subclass="moon", spells="moonbeam")
    fight.dummy()
    return fight


@pytest.mark.parametrize("action", ["moonbeam", "scimitar"])
def test_a_druid_does_what_only_its_own_shape_can_and_then_changes(action):
    fight = druid()
    fight.d20(12)
    fight.declare("Dru", action, "Dummy", bonus="wild shape", using="polar bear")
    assert deeds(fight, "Dru") == [action.title(), "Wild Shape"]
    fight.round()
    assert fight.wounds("Dummy") > 0
    assert fight["Dru"].true_form is not None


def test_a_druid_changes_first_for_a_beasts_attack_and_last_to_leave_it():
    fight = druid()
    fight.d20(12)
    fight.declare("Dru", "bite", "Dummy", bonus="wild shape", using="polar bear")
    assert deeds(fight, "Dru") == ["Wild Shape", "Bite"]
    fight.round()
    wounds = fight.wounds("Dummy")
    fight.declare("Dru", "claws", "Dummy", bonus="revert")
    fight.round()
    assert fight.wounds("Dummy") > wounds
    assert fight["Dru"].true_form is None


def against(monster):
    fight = Skirmish()
    fight.dummy(side="party")
    fight.add(monster, name="It")
    return fight


@pytest.mark.parametrize(
    ("monster", "action", "using", "steps"),
    [
        ("chimera", "fire breath, horns, claws", "", ["Fire Breath", "Horns", "Claws"]),
        ("chimera", "multiattack", "fire breath", ["Bite", "Fire Breath", "Claws"]),
        ("chimera", "multiattack, fire breath, horns", "", ["Fire Breath", "Horns", "Claws"]),
        ("lamia", "claws, intoxicating touch", "", ["Claws", "Intoxicating Touch"]),
        ("adult red dragon", "frightful presence, bite", "", ["Frightful Presence", "Bite"]),
    ],
)
def test_an_order_chooses_the_form_of_a_multiattack(monster, action, using, steps):
    fight = against(monster)
    fight.declare("It", action, "Dummy", using=using)
    assert deeds(fight, "It") == steps
    story = fight.round()
    assert all(step in story for step in steps)


def test_a_plain_multiattack_breathes_while_it_can():
    fight = against("chimera")
    fight.faces(6, 1)
    fight.declare("It", "multiattack", "Dummy")
    assert "Fire Breath" in deeds(fight, "It")
    fight.round()
    fight.declare("It", "multiattack", "Dummy")
    assert deeds(fight, "It") == ["Bite", "Horns", "Claws"]


def test_a_plain_multiattack_does_not_breathe_on_a_friend():
    fight = Skirmish(open_ground())
    fight.add("chimera", name="It", at="A4")
    fight.dummy(side="party", at="C4")
    fight.add("ogre", at="D4")
    fight.declare("It", "multiattack", "Dummy")
    assert deeds(fight, "It") == ["Bite", "Horns", "Claws"]


def test_what_no_form_holds_is_refused():
    fight = against("chimera")
    refusal = fight.refused(fight.declare, "It", "fire breath, bite, horns, claws", "Dummy")
    assert "would each take" in refusal


def test_a_spent_breath_is_refused_by_name():
    fight = against("chimera")
    fight.faces(6, 1)
    fight.declare("It", "multiattack", "Dummy", using="fire breath")
    fight.round()
    assert "recharge" in fight.refused(fight.declare, "It", "fire breath, claws", "Dummy")
