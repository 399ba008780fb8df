"""W3: initiative settles close calls, and only those."""

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground


def duel(hp=5, scores="10 10 10 10 10 10"):
    """Either blow kills. Initiative is rolled in order of name: Ana, then Dummy."""
    s = Skirmish(open_ground())
    s.hero(at="B2", hp=hp, ac=10, scores=scores, attack=("Club", 10, "20"))
    s.dummy(at="C2", hp=hp, attack="Slam +10 20")
    s.declare("Ana", "club", "Dummy")
    s.declare("Dummy", "slam", "Ana")
    return s


@pytest.mark.parametrize(("faces", "dead"), [((15, 5, 10), "Dummy"), ((5, 15, 10), "Ana")])
def test_w3_two_blows_of_which_either_could_kill(faces, dead):
    s = duel()
    s.d20(*faces)
    s.resolve()
    assert [x.name for x in s.fight.creatures if "dead" in s.conditions(x.name)] == [dead]


def test_w3_on_a_tie_both_happen_even_if_each_kills_the_other():
    s = duel()
    s.d20(10)
    assert "A tie" in s.resolve()
    assert s.conditions("Ana") == s.conditions("Dummy") == ("dead",)


def test_w3_there_is_no_contest_where_the_order_cannot_matter():
    s = duel(hp=200)
    s.d20(10)
    assert "Initiative" not in s.resolve()
    assert s.wounds("Ana") == s.wounds("Dummy") == 20


def test_w3_it_is_a_dexterity_check_so_s1_and_c1_apply():
    s = duel(scores="10 15 10 10 10 10")
    s.d20(20, 15, 10)
    assert "Ana: 25 + 2 + 1 odd score = 28" in s.resolve()


def test_w3_it_is_rolled_once_a_round():
    s = duel()
    s.d20(15, 5, 10)
    s.resolve(step=True)
    s.do(c.CallContest("Ana, Dummy"))
    assert s.do(c.CallContest("Ana, Dummy")).startswith("Initiative contest. Ana: 15; Dummy: 5")


def test_w3_the_gm_may_call_for_one_at_any_time():
    s = duel(hp=200)
    s.d20(5, 15, 10)
    s.resolve(step=True)
    s.do(c.CallContest("Ana, Dummy"))
    story = s.resolve()
    assert story.index("Dummy → Ana") < story.index("Ana → Dummy")


def test_w3_a_creature_dropped_before_it_acts_spends_nothing():
    s = Skirmish(open_ground())
    s.hero("Mira", "wizard", at="A1", spells="magic missile")
    s.dummy(at="F1", attack="Bow +10 20 range 150")
    s.d20(15, 5, 10)
    s.declare("Mira", "magic missile", "Dummy")
    s.declare("Dummy", "bow", "Mira")
    assert "Mira never gets to act" in s.resolve()
    assert (s["Mira"].spent, s.wounds("Dummy")) == ({}, 0)


@pytest.mark.parametrize(
    ("faces", "hit"), [((15, 5, 10), True), ((5, 15, 10), False), ((8, 10), True)]
)
def test_w3_a_shot_against_someone_ducking_out_of_sight(faces, hit):
    s = Skirmish(".......\n#####..\n.......\n.......")
    s.hero(at="A1", attack=("Bow", 10, "3", 150))
    s.dummy(at="F1")
    s.d20(*faces)
    s.declare("Ana", "bow", "Dummy")
    s.declare("Dummy", "wait", move="D3")
    assert "Initiative contest" in s.resolve()
    assert (s.wounds("Dummy") > 0, s.square("Dummy")) == (hit, "D3")


@pytest.mark.parametrize(("faces", "burnt"), [((5, 15, 10), True), ((15, 5, 10), False)])
def test_w3_a_blast_against_a_creature_leaving_it(faces, burnt):
    s = Skirmish(open_ground(20, 10))
    s.hero("Mira", "wizard", 5, at="A5", spells="fireball")
    s.dummy(at="K5")
    s.d20(*faces)
    s.declare("Mira", "fireball", "K5")
    s.declare("Dummy", "wait", move="Q5")
    s.resolve()
    assert (s.wounds("Dummy") > 0) is burnt


@pytest.mark.parametrize("ground", [None, open_ground(20, 3)])
@pytest.mark.parametrize(("faces", "hit"), [((15, 5, 10), True), ((5, 15, 10), False)])
def test_w3_a_blow_against_someone_leaving_reach(ground, faces, hit):
    s = Skirmish(ground)
    s.hero(at="A2" if ground else "", speed=10, attack=("Club", 10, "3"))
    s.dummy(at="B2" if ground else "")
    if not ground:
        s.do(c.SetCreature("Ana", engaged="Dummy"))
    s.d20(*faces)
    s.declare("Ana", "club", "Dummy")
    s.declare("Dummy", "dash", move="back from Ana")
    s.resolve()
    assert (s.wounds("Dummy") > 0) is hit


@pytest.mark.parametrize(("faces", "first"), [((15, 5, 10), "Ana"), ((5, 15, 10), "Bo")])
def test_w3_two_readies_on_one_trigger(faces, first):
    s = Skirmish(open_ground())
    for name, at in (("Ana", "A1"), ("Bo", "A3")):
        s.hero(name, at=at, attack=("Club", 10, "200"))
    s.dummy(at="F2")
    for name in ("Ana", "Bo"):
        s.declare(name, "club", when="an enemy comes within reach")
    s.declare("Dummy", "wait", move="B2")
    s.d20(*faces)
    s.resolve()
    assert [e.text.split()[0] for e in s.events if "→ Dummy:" in e.text] == [first]
