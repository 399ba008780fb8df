"""Tactics that would win every time, and what answers each."""

import pytest

from rules.model import commands as c
from rules.rounds.orders.autopilot.kits import Armoury
from rules.rounds.orders.autopilot.piloting import Autopilot
from tests.support.fight import Skirmish, open_ground

CORNER = "\n".join(["....#........"] * 2 + ["." * 13] + ["....#........"] * 2)


def filled_in(s):
    s.do(c.FillIn())
    return s.round()


@pytest.mark.parametrize("spell", ["fireball", "hypnotic pattern"])
def test_w6_an_area_that_falls_on_monsters_unseen_ends_the_exploring(spell):
    s = Skirmish(CORNER)
    s.hero("Ana", "wizard", 9, at="A1", spells=spell)
    s.add("ogre", at="F1", hp=200)
    s.do(c.Explore())
    s.d20(2)
    assert "Contact. Orders now wait" in s.declare("Ana", spell, "H3")
    hp = s["Ogre"].hp
    s.declare("Ana", spell, "H3")
    assert s["Ogre"].hp == hp
    assert not s.fight.exploration.contact.surprised


def test_w6_one_that_falls_on_no_one_does_not():
    s = Skirmish(CORNER)
    s.hero("Ana", "wizard", 9, at="A1", spells="shatter")
    s.add("ogre", at="L1")
    s.do(c.Explore())
    s.declare("Ana", "shatter", "C5")
    assert s.fight.exploration.contact is None


def test_w7_a_dodge_or_a_help_from_exploring_does_not_last_into_the_round():
    s = Skirmish(CORNER)
    s.hero("Ana", at="A1")
    s.hero("Bo", at="A2")
    s.do(c.Explore())
    s.declare("Ana", "dodge")
    s.declare("Bo", "help", "Ana")
    assert len(s["Ana"].effects) == 2
    s.do(c.StartRound())
    assert s["Ana"].effects == ()


@pytest.mark.parametrize(("gap", "height"), [("=", 0), (".", 0), (".", 60)])
def test_a_monster_that_cannot_strike_back_gets_out_of_the_line_of_fire(gap, height):
    s = Skirmish("\n".join(["#####......."] * 4 + [f"....{gap}......."] + ["#####......."] * 4))
    s.hero("Ana", "fighter", 5, at="A5")
    s.condition("Ana", "flying")
    s.do(c.SetCreature("Ana", height=height))
    s.add("owlbear", at="I4")
    s.d20(15)
    s.faces(8, 2)
    stories = []
    for _ in range(5):
        s.declare("Ana", "longbow", "Owlbear", fallback="dodge")
        stories.append(filled_in(s))
    assert "Ana → Owlbear: " in stories[0]
    assert "Ana → Owlbear: " not in "".join(stories[3:])


def sniped(monster, count=1):
    s = Skirmish(open_ground(20, 8))
    s.do(c.SetLight("dark"))
    s.hero("Ana", "rogue", 5, at="A1", species="high elf")
    s.add(monster, count, at="K4")
    s.d20(18)
    return s


@pytest.mark.parametrize("slips_off", ["", "A7"])
def test_a_monster_searches_where_a_sniper_hid_and_not_where_it_has_crept_to(slips_off):
    s = sniped("thug")
    s.declare("Ana", "shortbow", "Thug", bonus="hide")
    filled_in(s)
    s.do(c.Place("Ana", slips_off or "A1"))
    s.do(c.FillIn())
    order = s["Thug"].order
    assert (order.draft.action, max(order.move.square)) == ("Dash", 1)
    s.declare("Ana", "wait")
    s.round()
    s.do(c.FillIn())
    assert s["Thug"].order.draft.action == "Search"


def test_one_that_is_struck_from_the_dark_wakes_its_friends_even_if_it_dies():
    s = sniped("bandit", 3)
    s.hp("Bandit 1", "=1")
    s.do(c.SetCreature("Bandit 1", awake=False))
    assert s["Bandit 2"].dormant
    s.declare("Ana", "shortbow", "Bandit 1", bonus="hide")
    s.round()
    assert (s["Bandit 1"].hp, s["Bandit 2"].dormant) == (0, False)


def test_a_monster_that_only_waits_for_room_keeps_its_place():
    s = Skirmish("#" * 8 + "\n" + "." * 8 + "\n" + "#" * 8)
    s.hero("Ana", "fighter", 9, at="A2")
    s.add("wolf", 2, at="B2, C2")
    s.hp("Wolf 2", "-1")
    for _ in range(2):
        s.declare("Ana", "dodge")
        filled_in(s)
    assert s["Wolf 2"].last_draft.move != "take cover"


def test_a_monster_strikes_through_the_door_that_it_opens():
    s = Skirmish("....#....\n....+....\n....#....")
    s.hero("Ana", at="D2")
    s.add("orc", at="F2")
    s.do(c.SetCreature("Orc", awake=True))
    s.declare("Ana", "dodge")
    story = filled_in(s)
    assert story.index("Orc opens the door") < story.index("Orc → Ana")


@pytest.mark.parametrize(("kind", "height"), [("sprite", 15), ("harpy", 0), ("scout", 0)])
def test_a_flyer_that_would_rather_shoot_takes_off(kind, height):
    s = Skirmish(open_ground())
    s.hero("Ana", at="A1")
    s.add(kind, at="G1")
    s.declare("Ana", "dodge")
    filled_in(s)
    assert s[kind.title()].height == height


@pytest.mark.parametrize("forecast", [True, False])
def test_a_forecast_casts_from_items_and_an_order_for_a_player_does_not(forecast):
    s = Skirmish(open_ground(16, 8))
    s.hero("Ana", "wizard", 1, at="A1")
    s.do(c.AddItem("wand of fireballs", who="Ana"))
    s.do(c.EquipItem("wand of fireballs", who="Ana"))
    s.add("orc", 4, at="M5")
    order = Autopilot(s.scene, Armoury(spends_items=forecast)).order(s["Ana"])
    assert ("Wand of Fireballs" in order.draft.action) == forecast
