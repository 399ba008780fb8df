"""G1 to G3 as a fight applies them."""

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground

PILLAR = ".....\n.....\n..#..\n.....\n....."


def pincer(partner_at="D2", **settings):
    """Ana, the dummy and Bo in a row."""
    s = Skirmish(open_ground(), **settings)
    s.hero(at="B2")
    s.dummy(at="C2")
    s.hero("Bo", at=partner_at)
    s.d20(10)
    return s


def swing(s, **draft):
    s.declare("Ana", "longsword", "Dummy", **draft)
    return s.resolve()


def test_g1_flanking_adds_two_and_gives_no_advantage():
    story = swing(pincer())
    assert "Ana → Dummy: 10 + 5 + 2 flanking = 17, hit" in story


def test_g1_monsters_flank_too():
    s = pincer()
    s.dummy("Other", at="A2")
    s.declare("Dummy", "slam", "Ana")
    assert "Dummy → Ana: 10 + 0 + 2 flanking = 12" in s.resolve()


def test_g1_an_incapacitated_partner_does_not_flank():
    s = pincer()
    s.condition("Bo", "stunned")
    assert "flanking" not in swing(s)


def test_g1_the_partner_need_not_be_the_attackers_friend():
    s = pincer()
    s.do(c.SetCreature("Bo", side="rivals"))
    assert "+ 2 flanking" in swing(s)


@pytest.mark.parametrize("anywhere", [False, True])
def test_g1_the_partner_must_be_next_to_the_target_unless_set_otherwise(anywhere):
    assert ("flanking" in swing(pincer("G2", flank_from_anywhere=anywhere))) is anywhere


def test_g1_a_hidden_partner_gives_no_flanking():
    s = pincer()
    s.condition("Bo", "hidden")
    assert "flanking" not in swing(s)


def test_g1_switched_off():
    assert "flanking" not in swing(pincer(off={"G1"}))


def test_g1_without_a_map_flanking_is_stated_on_the_order():
    s = Skirmish()
    s.hero()
    s.dummy()
    s.d20(10)
    assert "10 + 5 + 2 flanking = 17" in swing(s, flanking=True)


def walled(**settings):
    s = Skirmish("..#..\n..#..\n..#..", **settings)
    s.hero(at="A2", attack=("Bow", 5, "1d8", 150))
    s.dummy(at="E2")
    return s


def test_g2_a_creature_with_total_cover_cannot_be_targeted():
    s = walled()
    assert "total cover" in s.refused(s.declare, "Dummy", "slam", "Ana")
    s.declare("Ana", "bow", "Dummy")
    s.resolve()
    assert s.wounds("Dummy") == 0


def test_g2_switched_off_leaves_sight_to_the_gm():
    s = walled(off={"G2", "G3"})
    s.d20(15)
    s.declare("Ana", "bow", "Dummy")
    assert "Ana → Dummy: 15 + 5 = 20, hit" in s.resolve()


def shot_past(screen_side, dead=False, hidden=False, **settings):
    s = Skirmish(".......", **settings)
    s.hero(at="A1", attack=("Bow", 0, "1", 150))
    s.dummy("Screen", at="D1", side=screen_side, hidden=hidden)
    s.dummy(at="G1")
    if dead:
        s.hp("Screen", "-999")
    s.d20(11)
    s.declare("Ana", "bow", "Dummy")
    return s.resolve()


def test_g3_an_enemy_in_the_way_gives_half_cover():
    assert "11 + 0 = 11 (half cover +2 AC), miss" in shot_past("foes")


def test_g3_the_attackers_allies_give_no_cover():
    assert "11 + 0 = 11, hit" in shot_past("party")


def test_g3_the_dead_give_no_cover():
    assert "11 + 0 = 11, hit" in shot_past("foes", dead=True)


def test_g3_a_hidden_creature_gives_no_cover():
    assert "11 + 0 = 11, hit" in shot_past("foes", hidden=True)


def test_g3_switched_off_leaves_cover_to_the_gm():
    assert "11 + 0 = 11, hit" in shot_past("foes", off={"G3"})


def test_g3_creatures_give_no_cover_in_melee():
    s = Skirmish(".....")
    s.hero(at="A1", weapons="glaive")
    s.dummy("Screen", at="B1")
    s.dummy(at="C1")
    s.declare("Ana", "glaive", "Dummy")
    assert "cover" not in s.resolve()


@pytest.mark.parametrize(
    ("cover", "face", "outcome"),
    [
        ("half", 11, "miss"),
        ("half", 12, "hit"),
        ("three-quarters", 14, "miss"),
        ("three-quarters", 15, "hit"),
    ],
)
def test_g3_cover_adds_two_or_five_to_ac(cover, face, outcome):
    s = Skirmish()
    s.hero(attack=("Bow", 0, "1", 150))
    s.dummy()
    s.d20(face)
    s.declare("Ana", "bow", "Dummy", cover=cover)
    assert f" AC), {outcome}" in s.resolve()


def test_g3_cover_adds_to_dexterity_saves():
    s = Skirmish()
    s.hero()
    s.add("red dragon wyrmling")
    s.d20(10)
    s.declare("Red Dragon Wyrmling", "fire breath", "Ana", cover="three-quarters")
    assert "10 + 2 + 5 three-quarters cover = 17" in s.resolve()


@pytest.mark.parametrize(("alternate", "reached"), [(False, "G7"), (True, "E5")])
def test_g_diagonals_cost_five_feet_or_five_and_ten_in_turn(alternate, reached):
    s = Skirmish(open_ground(10, 10), alternating_diagonals=alternate)
    s.hero(at="A1")
    s.declare("Ana", move="I9")
    s.resolve()
    assert s.square("Ana") == reached
