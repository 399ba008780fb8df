import pytest

from rules.model.commands import Fall
from tests.support.duel import Duel
from tests.support.fight import open_ground

KI = "Ki points"
SURE = {"attack": "Slam +20 11"}


def test_sneak_attack_needs_an_opening_and_a_deft_weapon():
    duel = Duel("rogue", 5, ground=open_ground(), weapons="rapier, mace")
    assert duel.dealt("rapier") == 5
    duel.hero("Bo", at="B2")
    assert duel.dealt("rapier") == 5 + 6
    assert duel.dealt("mace") == 5
    duel.condition("Ana", "poisoned")
    assert duel.dealt("rapier") == 5


def test_sneak_attack_is_once_a_round_and_once_more_on_a_reaction():
    duel = Duel("rogue", 1, ground=open_ground())
    duel.condition("Ana", "invisible")
    duel.declare("Ana", "shortsword", "Dummy", bonus="dagger")
    assert duel.resolve().count("Sneak Attack") == 1
    duel.declare("Dummy", move="away from Ana")
    assert duel.round().count("Sneak Attack") == 1


def test_an_unseen_shot_is_a_sneak_attack_without_advantage():
    duel = Duel("rogue", 1)
    duel.condition("Ana", "hidden")
    story = duel.act("shortbow")
    assert "Sneak Attack" in story
    assert "advantage" not in story


@pytest.mark.parametrize(
    ("classes", "bonus", "move", "square"),
    [
        ("rogue", "dash", "M1", "M1"),
        ("rogue", "cunning action", "M1", "M1"),
        ("monk", "step of the wind", "Q1", "Q1"),
    ],
)
def test_a_bonus_dash(classes, bonus, move, square):
    duel = Duel(classes, 2, ground=open_ground(20, 6), foe={"at": "A6"})
    duel.act("", "", bonus=bonus, move=move)
    assert duel.square("Ana") == square


@pytest.mark.parametrize(
    ("classes", "bonus", "off"),
    [
        ("rogue", "disengage", ()),
        ("rogue", "disengage", ["S9"]),
        ("monk", "step of the wind (disengage)", ["S9"]),
    ],
)
def test_a_bonus_disengage_covers_a_full_move_safely(classes, bonus, off):
    duel = Duel(classes, 2, ground=open_ground(20, 2), off=off, at="C1")
    assert "opportunity" not in duel.act("", "", bonus=bonus, move="I1")
    assert duel.square("Ana") == "I1"


def test_uncanny_dodge_halves_one_hit_for_the_reaction():
    duel = Duel("rogue", 5, foe=SURE)
    assert duel.taken() == 5
    duel.react("Ana", "uncanny dodge", "never")
    assert duel.taken() == 11


@pytest.mark.parametrize(("face", "damage"), [(19, 0), (2, 7)])
def test_evasion(face, damage):
    duel = Duel("rogue", 7)
    duel.add("red dragon wyrmling", name="Wyrm")
    duel.d20(face)
    duel.declare("Wyrm", "fire breath", "Ana")
    duel.round()
    assert duel.wounds("Ana") == damage


def test_reliable_talent_covers_only_trained_skills():
    duel = Duel("rogue", 11, skills="arcana", expertise="none")
    duel.d20(1, 2)
    assert "= 17" in duel.roll("check", "arcana")
    assert "= 5" in duel.roll("check", "history")


def test_no_attack_has_advantage_against_the_elusive():
    duel = Duel("rogue", 18)
    duel.condition("Ana", "restrained")
    duel.declare("Dummy", "Slam", "Ana")
    assert "advantage" not in duel.round()


def test_martial_arts_adds_a_strike_to_the_attack_action():
    duel = Duel("monk", 1)
    assert duel.dealt("shortsword", bonus="unarmed strike") == 10
    assert "follows the Attack action" in duel.refused(duel.act, "dodge", bonus="unarmed strike")


def test_flurry_of_blows_is_two_strikes_for_a_ki_point():
    duel = Duel("monk", 2)
    assert duel.dealt("shortsword", bonus="flurry") == 15
    assert duel.left(KI) == 1
    assert "follows the Attack action" in duel.refused(duel.act, "dodge", bonus="flurry")
    duel.spend(KI, 1)
    assert "Ki points" in duel.refused(duel.act, "shortsword", bonus="flurry")


def test_patient_defense():
    duel = Duel("monk", 2)
    duel.declare("Ana", "shortsword", "Dummy", bonus="patient defense")
    duel.declare("Dummy", "Slam", "Ana")
    assert "target dodging" in duel.round()
    assert duel.left(KI) == 1


def test_stunning_strike_is_tried_until_it_works():
    duel = Duel("monk", 5)
    duel.d20(10, 19, 10, 2, 10)
    assert "Dummy is stunned" in duel.act("shortsword", bonus="unarmed strike", using="stunning")
    assert duel.left(KI) == 3


def test_deflect_missiles():
    duel = Duel("monk", 3)
    duel.add("scout", name="Scout", attack="Longbow +20 11 piercing range 150")
    duel.declare("Scout", "longbow", "Ana")
    duel.round()
    assert duel.wounds("Ana") == 11 - (2 + 3 + 3)


def test_slow_fall():
    duel = Duel("monk", 4)
    duel.do(Fall("Ana", 120))
    assert duel.wounds("Ana") == 24 - 20


def test_stillness_of_mind_and_empty_body():
    duel = Duel("monk", 18)
    duel.condition("Ana", "charmed")
    duel.act("stillness of mind", "")
    assert duel.conditions("Ana") == ()
    duel.act("empty body", "")
    duel.hp("Ana", "-10", "fire")
    assert (duel.wounds("Ana"), duel.left(KI)) == (5, 14)


@pytest.mark.parametrize(("using", "result"), [("", "is prone"), ("open hand push", "is moved")])
def test_open_hand_technique_rides_on_a_flurry(using, result):
    duel = Duel("monk", 3, subclass="open hand", ground=open_ground())
    assert "Open Hand" not in duel.act("unarmed strike", bonus="unarmed strike")
    assert result in duel.act("shortsword", bonus="flurry", using=using)


def test_wholeness_of_body():
    duel = Duel("monk", 6, subclass="Way of the Open Hand")
    duel.hp("Ana", "-20")
    duel.act("wholeness of body", "")
    assert duel.wounds("Ana") == 2


def test_the_gm_is_told_when_a_missile_could_be_thrown_back():
    duel = Duel("monk", 3, foe={"attack": "Sling +10 5 range 30/120"})
    duel.declare("Dummy", "sling", "Ana")
    assert "throw the missile back" in duel.round()
