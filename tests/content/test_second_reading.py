"""What third-party books say in words, and with effects, that neither SRD has."""

import pytest

from rules.content import StatBlock, read_action, sheet_from
from rules.grid import Shape
from rules.model import Ability, Area, Damage, Effect, Save, Trait
from tests.support.fight import Skirmish
from tests.support.monsters import it_uses

HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 3 (1d6) piercing damage"
OR = f"{HIT}, and the target must succeed on a DC 12 Constitution saving throw or"
BURST = (
    "Each creature within 10 feet of the newt must make a DC 12 Constitution saving throw, taking "
    "8 necrotic damage on a failed save, or half as much damage on a successful one."
)
HELD = (
    f"{HIT}. If the target is Medium or smaller, it is grappled (escape DC 12). Until this grapple "
    "ends, the target is restrained, and the newt can't bite another target."
)
CON = Save(Ability.CON, 12)


def newt(**actions):
    entries = tuple(Trait(name, text) for name, text in actions.items())
    return sheet_from(StatBlock("Newt", (10,) * 6, 20, 10, actions=entries))


def played(text, **dummy):
    sheet = newt(Bite=text)
    fight = Skirmish("....\n....", reload=True)
    own = {"actions": sheet.actions, "features": sheet.features}
    fight.add("commoner", name="It", at="A1", hp=40, sheet=own)
    fight.dummy(side="party", at="B1", **dummy)
    fight.dummy("Other", side="party", at="B2")
    return fight


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (
            f"{HIT}. If target is a Med or smaller creature it is grappled (escape DC 12). Until "
            "grapple ends target is restrained and newt can't bite another target.",
            HELD,
        ),
        (
            f"{HIT} plus 7 (2d6) poison damage, or half as much poison damage with a successful DC "
            "12 Constitution saving throw.",
            f"{HIT}, and the target must make a DC 12 Constitution saving throw, taking 7 (2d6) "
            "poison damage on a failed save, or half as much damage on a successful one.",
        ),
        (f"{OR} be racked with cramp and fall prone.", f"{OR} be knocked prone."),
        (
            f"{OR} be stunned for 1 minute repeating the save at the end of each of its turns.",
            f"{OR} be stunned for 1 minute. It can repeat the saving throw at the end of each of "
            "its turns.",
        ),
        (
            f"{OR} have its hp max reduced by the same amount.",
            f"{OR} its hit point maximum is reduced by an amount equal to the damage taken.",
        ),
    ],
)
def test_it_is_played_like_the_srds_wording(theirs, ours):
    read = read_action("Bite", theirs)
    assert (read.needs_ruling, read.payloads) == (False, read_action("Bite", ours).payloads)


@pytest.mark.parametrize(
    "text",
    [
        f"{OR} be disarmed and fall prone.",
        f"{OR} succumb to the newt's venom (see its trait).",
        f"{OR} be poisoned for 1 minute. On a success, it takes 3 (1d6) acid damage.",
        f"{OR} be diseased. After 1 hour, or at the end of its next turn, it is blinded.",
        f"{BURST} A creature in metal armor has disadvantage on this saving throw.",
        BURST.replace("the newt", "the newt and each creature in a 30-foot line"),
        BURST.replace("the newt", "the newt that doesn't have all its hit points"),
    ],
)
def test_what_changes_this_round_and_is_not_played_still_waits_for_the_gm(text):
    assert read_action("Bite", text).needs_ruling


def test_a_diseases_later_save_is_told_and_not_taken_for_the_bites():
    course = "After each long rest, it must repeat the saving throw. On a failure, it is blinded."
    _, bite, told = read_action("Bite", f"{OR} be diseased. {course}").payloads
    assert (bite.effects, told.note) == ((Effect("diseased"),), course)


def test_a_limit_on_how_many_it_charms_is_no_second_charm():
    limit = "The newt can have only one creature at a time charmed with this ability."
    bite = read_action("Bite", f"{OR} be charmed for 1 minute. {limit}").payloads[1]
    assert bite.effects == (Effect("charmed", lasts=10),)


def test_a_line_whose_width_comes_first_keeps_its_length():
    spit = BURST.replace("within 10 feet of the newt", "in a 5-foot-wide, 60-foot-long line")
    assert read_action("Spit", spit).area == Area(Shape.LINE, 60)


def test_named_choices_share_their_recharge():
    text = f"The newt uses one of the following songs: * Low Dirge. {BURST} * Reel. {BURST}"
    actions = newt(**{"Songs (Recharge 6)": text}).actions
    assert [(a.name, a.uses) for a in actions] == [("Low Dirge", "Songs"), ("Reel", "Songs")]


@pytest.mark.parametrize(
    ("routine", "bite"),
    [
        ("The newt makes two Bite or Spit attacks. {}", f"{HIT}."),
        ("The newt makes two Bite attacks.", f"{HIT}. {{}}"),
    ],
)
def test_what_follows_two_hits_is_the_multiattacks_wherever_it_is_printed(routine, bite):
    both = "If both Bite attacks hit one creature, the target takes an extra 4 acid damage."
    sheet = newt(Multiattack=routine.format(both), Bite=bite.format(both), Spit=f"{HIT}.")
    combo = sheet.actions[0].combo
    assert not any(action.needs_ruling for action in sheet.actions)
    assert (combo.hits, combo.payloads[0].damage) == (2, (Damage("4", "acid"),))


def test_a_multiattacks_other_choice_is_told_but_a_further_attack_waits():
    two = "The newt makes two Bite attacks."
    instead = newt(Multiattack=f"{two} It can replace one with its Hex.", Bite=f"{HIT}.").actions[0]
    more = newt(Multiattack=f"{two} If wet, it also uses its Hex.", Bite=f"{HIT}.").actions[0]
    assert ("Hex" in instead.payloads[0].note, more.needs_ruling) == (True, True)


@pytest.mark.parametrize(("kind", "wounds"), [("fiend", 8), ("humanoid", 4)])
def test_a_save_is_harder_for_the_type_named(kind, wounds):
    fight = played(f"{BURST} Fiends have disadvantage on this saving throw.", sheet={"type": kind})
    it_uses(fight, "bite", 15, 2)
    assert fight.wounds("Dummy") == wounds


def test_a_type_that_is_unaffected_is_passed_over():
    fight = played(f"{BURST} Constructs and undead are unaffected.", sheet={"type": "undead"})
    it_uses(fight, "bite", 2)
    assert (fight.wounds("Dummy"), fight.wounds("Other")) == (0, 8)


@pytest.mark.parametrize("faces", [(2, 15), (15, 2)])
def test_it_regains_only_the_most_that_one_victim_took(faces):
    feeds = "The newt regains hp equal to the single highest amount of necrotic damage dealt."
    fight = played(f"{BURST} {feeds}")
    fight.hp("It", "-20")
    it_uses(fight, "bite", *faces)
    assert fight.wounds("It") == 12


@pytest.mark.parametrize(("face", "most"), [(2, 195), (15, 200)])
def test_a_maximum_falls_by_dice_only_on_a_failure(face, most):
    fight = played(f"{OR} its hit point maximum is reduced by 4 (1d8).")
    fight.faces(8, 5)
    it_uses(fight, "bite", 15, face)
    assert fight.view("Dummy").max_hp == most


def test_an_action_wipes_off_what_clings_with_no_check():
    fight = played(
        f"{HIT}, and the target takes 2 acid damage at the start of each of its turns. A creature "
        "can use an action to wipe off the acid."
    )
    it_uses(fight, "bite", 15)
    assert "afflicted" in fight.conditions("Dummy")
    fight.d20(2)
    fight.declare("Dummy", "escape")
    fight.round()
    assert not fight.conditions("Dummy")


@pytest.mark.parametrize(("lost", "wounds"), [(19, 12), (20, 6)])
def test_a_creature_that_is_no_swarm_can_hit_less_hard_when_half_gone(lost, wounds):
    fight = played(
        "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 8 acid damage plus 4 cold damage, or 4 "
        "acid damage plus 2 cold damage if the newt has half its hp or fewer."
    )
    fight.hp("It", f"-{lost}")
    it_uses(fight, "bite", 15)
    assert fight.wounds("Dummy") == wounds


def test_a_side_note_names_the_target_and_not_the_attacker():
    fight = played(f"{HIT}. A humanoid killed by this bite rises as a newt a week later.")
    it_uses(fight, "bite", 15)
    assert "Bite, on Dummy: A humanoid killed" in "\n".join(e.text for e in fight.history)
