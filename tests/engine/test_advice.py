"""Suggested orders, good spots and drawn orders: sound, and made of what the player knows."""

import pytest

from rules import views
from rules.grid import Space
from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground

CLASSES = (
    *("barbarian", "bard", "cleric", "druid", "fighter", "monk"),
    *("paladin", "ranger", "rogue", "sorcerer", "warlock", "wizard"),
)


def field(kind="wizard", ground=True, **goblins):
    s = Skirmish(open_ground(20, 12) if ground else None)
    s.hero("Ana", kind, 5, at="B6" * ground)
    s.hero("Bo", "fighter", 3, at="E6" * ground)
    s.add("ogre", at="F6" * ground)
    s.add("goblin", 4, at="M7" * ground, **goblins)
    return s


def suggested(s, who="Ana"):
    return views.suggestions(s.fight, s.player(who), who)


def drawn(s, who="Ana"):
    return views.order_map(s.fight, s.player(who), who).intention


@pytest.mark.parametrize("ground", [True, False], ids=["map", "no map"])
@pytest.mark.parametrize("kind", CLASSES)
def test_every_class_has_two_or_three_whole_orders_and_one_is_free(kind, ground):
    s = field(kind, ground)
    offered = suggested(s)
    assert 2 <= len({each.label for each in offered}) == len(offered) <= 3
    assert any(not each.prices for each in offered)
    for each in offered:
        assert "Round 1, Ana: " in s.do(c.Declare(each.draft), s.player("Ana"))


def test_a_suggested_fireball_catches_whom_it_says():
    s = field()
    best = suggested(s)[0]
    assert best.label == "Fireball: 4 foes, no friends"
    assert best.prices == ("Fireball: 5 spell points",)
    s.do(c.Declare(best.draft), s.player("Ana"))
    s.round()
    assert [each.name for each in s.fight.creatures if each.hp < each.sheet.max_hp] == [
        f"Goblin {number}" for number in (1, 2, 3, 4)
    ]


def test_a_fallen_friend_is_healed_first():
    s = field("cleric")
    s.do(c.ChangeHp("Bo", "=-2"))
    assert suggested(s)[0].label.startswith("Healing Word on Bo, ")


@pytest.mark.parametrize("kind", ["wizard", "rogue", "paladin"])
def test_no_secret_changes_any_advice(kind):
    def advice(s):
        about = s.fight, s.player("Ana"), "Ana"
        spots = views.aim_spots(*about, "Fireball") if kind == "wizard" else ()
        found = [suggested(s), spots, views.flanking_spots(*about), views.hiding_spot(*about, "")]
        s.declare("Ana", "dash", move="K6")
        return [*found, drawn(s)]

    fireproof = Skirmish()
    fireproof.add("fire elemental")
    immunities = fireproof["Fire Elemental"].sheet.immunities
    secret = field(kind, hp=400, ac=25, sheet={"immunities": immunities, "speed": 5})
    for square in ("C6", "H7", "L6"):
        secret.add("assassin", at=square, hidden=True)
    secret.declare("goblins", "dash", move="A1")
    secret.declare("Bo", "dash", move="M6")
    assert advice(secret) == advice(field(kind))


def test_a_good_spot_beside_a_friend_spares_them():
    s = field()
    spots = views.aim_spots(s.fight, s.player("Ana"), "Ana", "Fireball")
    (spot,) = [each for each in spots if "Ogre" in each.detail]
    assert "would catch" not in s.declare("Ana", "fireball", spot.typed)
    s.round()
    assert s.wounds("Ogre") > 0 == s.wounds("Bo")


def test_a_flanking_square_flanks():
    s = field("fighter")
    s.do(c.Place("Ana", "E4"))
    (spot,) = views.flanking_spots(s.fight, s.player("Ana"), "Ana")
    s.declare("Ana", "longsword", "Ogre", move=spot.typed)
    assert "flanking" in s.round()


def test_a_way_to_a_flank_that_provokes_says_so():
    s = Skirmish("......\n......\n......\n......\n.##...")
    s.hero("Ana", "fighter", 5, at="A2")
    s.hero("Bo", "fighter", 5, at="C2")
    s.add("ogre", at="C3", hp=200)
    (spot,) = views.flanking_spots(s.fight, s.player("Ana"), "Ana")
    s.declare("Ana", "longsword", "Ogre", move=spot.typed)
    assert "opportunity attack" in s.round()
    assert "provokes" in spot.detail


def test_a_rogue_in_plain_view_slips_behind_a_wall_hides_and_shoots_unseen():
    s = Skirmish("..........\n...#......\n..........\n..........")
    s.hero("Ana", "rogue", 5, at="A4")
    s.dummy(at="J2")
    spot = views.hiding_spot(s.fight, s.player("Ana"), "Ana", "Dummy")
    s.declare("Ana", "shortbow", "Dummy", bonus="hide", using="bonus first", move=spot)
    s.d20(15)
    story = s.round()
    assert story.index("hidden") < story.index("Sneak Attack")


@pytest.mark.parametrize("order", [{"move": "take cover"}, {"move": "C2"}, {"move": "flee"}, {}])
def test_the_path_that_is_drawn_is_the_one_that_is_walked(order):
    s = Skirmish("..........\n...#......\n..........\n..........")
    s.hero("Ana", "fighter", 5, at="C4")
    s.dummy(at="I2")
    s.declare("Ana", *(["dodge"] if order else ["longsword", "Dummy"]), **order)
    path = drawn(s).path
    s.round()
    assert (path[0], path[-1]) == (Space(2, 3), s["Ana"].space)


def test_the_area_that_is_drawn_is_the_one_that_goes_off():
    s = field()
    s.declare("Ana", "fireball", "goblins")
    (area,) = drawn(s).areas
    s.round()
    assert area in [event.mark for event in s.history]


def test_the_gm_is_not_shown_a_players_path():
    s = field()
    s.declare("Ana", "dash", move="K6")
    assert views.order_map(s.fight, s.player("Ogre"), "Ana").intention is None
