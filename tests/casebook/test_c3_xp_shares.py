"""C3: XP in proportion to level."""

from fractions import Fraction

from rules.model import commands as c
from tests.support.fight import Skirmish


def veterans(**settings):
    s = Skirmish(**settings)
    for name, level in (("Ana", 9), ("Bo", 9), ("Cy", 9), ("Di", 5)):
        s.hero(name, level=level)
    return s


def shares(s, xp=None):
    s.do(c.End(xp))
    return [award.xp for award in s.fight.awards]


def test_c3_three_of_level_9_and_one_of_level_5_share_2000():
    s = veterans()
    assert shares(s, 2000) == [562.5, 562.5, 562.5, 312.5]
    assert "Di earns 312.5 XP" in s.text


def test_c3_ten_helpers_below_cr_1_make_42_shares_and_theirs_are_lost():
    s = veterans()
    s.add("flying sword", 10, side="party")
    assert shares(s, 2000) == [*[Fraction(18000, 42)] * 3, Fraction(10000, 42)]
    assert "Ana earns 428.6 XP" in s.text
    assert "Di earns 238.1 XP" in s.text


def test_c3_a_hireling_counts_as_its_cr():
    s = Skirmish()
    s.hero(level=2)
    s.add("veteran", side="party")
    assert shares(s, 500) == [200]


def test_c3_everyone_who_was_ever_on_the_side_counts():
    s = Skirmish()
    s.hero(level=2)
    s.hero("Bo", level=2)
    s.add("guard", side="party")
    s.do(c.Remove("Bo"))
    s.do(c.SetCreature("Guard", side="foes"))
    assert shares(s, 500) == [200, 200]


def test_c3_the_pool_is_the_xp_of_defeated_enemies():
    s = Skirmish()
    s.hero()
    s.add("goblin", 3)
    s.add("ogre")
    s.hp("Goblin 1, Goblin 2, Ogre", "-99")
    s.do(c.Remove("Goblin 1"))
    assert shares(s) == [50 + 50 + 450]


def test_c3_switched_off_the_characters_share_equally():
    s = veterans(off={"C3"})
    s.add("guard", side="party")
    assert shares(s, 2000) == [500] * 4


def test_c3_those_who_have_left_are_counted_without_being_kept():
    s = Skirmish()
    s.hero()
    for _ in range(3):
        s.add("goblin", 2)
        s.add("guard", side="party")
        s.hp("goblins", "-99")
        s.do(c.Remove("monsters"))
    assert (s.fight.departed, shares(s)) == ((), [150])
