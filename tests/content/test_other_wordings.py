"""Wordings that no SRD has, as other publishers and abridged files put them."""

import pytest

from rules.content import StatBlock, read_action, sheet_from
from rules.model import Ability, Circumstance, Cost, Damage, Effect, Save, Trait, Until
from tests.support.fight import Skirmish
from tests.support.monsters import it_uses

HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 3 (1d6) piercing damage"
CON = Save(Ability.CON, 12)
OR = f"{HIT}, and the target must succeed on a DC 12 CON save or"


def newt(**sections):
    return sheet_from(StatBlock("Newt", (10,) * 6, 20, 10, **sections))


@pytest.mark.parametrize(
    ("words", "effects"),
    [
        ("its speed is reduced by 10 feet for 1 minute", [Effect("hobbled", lasts=10, amount=10)]),
        ("suffer two levels of exhaustion", [Effect("tiring", amount=2)]),
        (
            "be vulnerable to cold damage until the end of its next turn",
            [Effect("made vulnerable", lasts=Until.ITS_TURN_ENDS, detail="cold")],
        ),
        (
            "be soggy for 1 minute. A soggy creature has disadvantage on attack rolls",
            [Effect("afflicted", lasts=10), Effect("unsteady", tied_to="afflicted")],
        ),
        (
            "have disadvantage on attack rolls and saving throws for 1 minute. It can repeat the "
            "saving throw at the end of its turn, ending the effect on itself on a success",
            [
                Effect("unsteady", lasts=10, repeat_save=CON),
                Effect("susceptible", None, 10, tied_to="unsteady"),
            ],
        ),
        ("be restrained by reeds for 1 minute as they tighten", [Effect("restrained", lasts=10)]),
    ],
)
def test_what_a_failure_brings(words, effects):
    action = read_action("Bite", f"{OR} {words}.")
    assert (action.needs_ruling, list(action.payloads[1].effects)) == (False, effects)


@pytest.mark.parametrize(
    "words",
    [
        "have disadvantage on attack rolls",  # for how long?
        "be poisoned for 1 minute. A dwarf has disadvantage on this saving throw",
        "fall prone. If the saving throw fails by 5 or more, it is pushed 10 feet",
    ],
)
def test_what_cannot_be_played_as_written_still_waits_for_the_gm(words):
    assert read_action("Bite", f"{OR} {words}.").needs_ruling


def test_a_disease_lands_and_the_gm_is_told_its_name():
    payload = read_action("Bite", f"{OR} contract pond fever (see the sidebar).").payloads[1]
    assert (payload.effects, "pond fever" in payload.note) == ((Effect("diseased"),), True)


def test_an_abridged_save_is_read_like_a_whole_one():
    short = "Spits in a 15 ft. cone. Each creature in area: 7 (2d6) acid (DC 12 Con half)."
    (payload,) = read_action("Spit", short).payloads
    assert (payload.damage, payload.save) == ((Damage("2d6", "acid"),), Save(Ability.CON, 12, True))


def test_an_abridged_attack_keeps_its_reach():
    short = (
        "Melee or Ranged Weapon Attack: +5 to hit 10 ft. or range 20/60 ft. one target 3 "
        "(1d6) damage."
    )
    action = read_action("Spear", short)
    assert (action.reach, action.range) == (10, 20)


def test_a_critical_hits_rider_waits_for_one():
    action = read_action("Bite", f"{HIT}. If the newt scores a critical hit, the target is prone.")
    assert [rider.given for rider in action.riders] == [Circumstance(critical=True)]


def test_breaths_that_follow_their_heading_share_its_recharge():
    cone = (
        "It exhales a 15-foot cone. Each creature in it must succeed on a DC 12 Constitution "
        "saving throw or fall prone."
    )
    heading = Trait("Breaths (Recharge 5-6)", "The newt uses one of the following breath weapons.")
    sheet = newt(actions=(heading, Trait("Mud Breath", cone), Trait("Fog Breath", cone)))
    assert [action.uses for action in sheet.actions] == ["Breaths"] * 2


def test_an_action_that_says_it_is_a_bonus_action_is_one():
    leap = Trait("Hop", "As a bonus action, the newt moves up to half its speed.")
    assert newt(actions=(leap,)).actions[0].cost is Cost.BONUS


def played(text):
    sheet = newt(actions=(Trait("Bite", text),))
    fight = Skirmish("....\n....", reload=True)
    fight.add(
        "commoner", name="It", at="A1", sheet={"actions": sheet.actions, "features": sheet.features}
    )
    fight.dummy(side="party", at="B1")
    fight.dummy("Other", side="party", at="C1")
    return fight


def test_a_splash_catches_those_beside_the_target():
    splash = (
        "The target and each creature within 5 feet of it must succeed on a DC 30 Dexterity "
        "saving throw or take 4 acid damage."
    )
    fight = played(f"{HIT}. {splash}")
    it_uses(fight, "bite", 15)
    assert fight.wounds("Other") == 4


def test_a_duration_in_dice_is_rolled():
    fight = played(f"{HIT}, and the target is poisoned for 1d4 minutes.")
    fight.faces(4, 3)
    it_uses(fight, "bite", 15)
    assert fight["Dummy"].effect("poisoned").rounds == 30 - 1
