"""Suggested orders, good spots and drawn orders: sound, and made of what the player knows."""

import pytest

from rules import views
from rules.grid import Space
from rules.model import Draft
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


def labels(s):
    return [each.label for each in suggested(s)]


@pytest.mark.parametrize("kind", ["cleric", "paladin"])
def test_bless_is_suggested_for_the_best_fighters_until_it_is_cast(kind):
    s = field(kind)
    (bless,) = (each for each in suggested(s) if each.label.startswith("Bless on "))
    assert set(bless.draft.target.split(", ")) == {"Ana", "Bo"}
    assert bless.prices == ("Bless: 2 spell points",)
    s.do(c.Declare(bless.draft), s.player("Ana"))
    s.round()
    assert not any("Bless" in label for label in labels(s))


def test_no_boon_is_suggested_for_the_last_goblin():
    s = Skirmish()
    s.hero("Ana", "cleric", 5)
    s.hero("Bo", "fighter", 5)
    s.add("goblin")
    assert not any("Bless" in label for label in labels(s))


@pytest.mark.parametrize(("kind", "word"), [("barbarian", "Rage"), ("warlock", "Hex")])
def test_a_class_is_offered_its_opening_bonus_action(kind, word):
    assert any(word in label for label in labels(field(kind)))


def test_a_rogue_is_offered_its_bow_from_hiding_and_no_second_blade():
    s = Skirmish("\n".join([".........", "...#.....", "...#.....", "...#.....", "........."]))
    s.hero("Ana", "rogue", 5, at="C1")
    s.add("ogre", at="H1")
    offered = suggested(s)
    assert not any("Shortsword" in each.label for each in offered)
    (shot,) = (each for each in offered if "Shortbow" in each.label)
    assert shot.label.startswith("Hide at ")
    assert "plain view" not in s.do(c.Declare(shot.draft), s.player("Ana"))


@pytest.mark.parametrize(
    ("kind", "worded", "tapped"),
    [
        ("barbarian", {"action": "Rage, melee"}, {"action": "Greataxe", "bonus": "Rage"}),
        (
            "fighter",
            {"action": "melee, Action Surge"},
            {"action": "Longsword", "using": "Action Surge"},
        ),
        (
            "cleric",
            {"action": "sacred flame, healing word on bo"},
            {"action": "Sacred Flame", "bonus": "Healing Word on Bo"},
        ),
        (
            "rogue",
            {"action": "Hide, shortbow", "using": "bonus first"},
            {"action": "Shortbow", "bonus": "Hide", "using": "bonus first"},
        ),
        (
            "cleric",
            {"action": "Healing Word on party, Sacred Flame"},
            {"action": "Sacred Flame", "bonus": "Healing Word on party"},
        ),
        ("fighter", {"action": "shove, longsword"}, {"action": "shove, longsword"}),
    ],
)
def test_the_panel_has_an_order_as_its_menus_would_give_it(kind, worded, tapped):
    s = field(kind)
    s.do(c.Declare(Draft(target="Ogre", **worded)), s.player("Ana"))
    assert views.panel_view(s.fight, s.player("Ana"), "Ana").draft == Draft(target="Ogre", **tapped)


@pytest.mark.parametrize(
    ("kind", "edition", "order", "price"),
    [
        ("barbarian", "2014", {"bonus": "rage"}, "1 use of Rage"),
        ("fighter", "2014", {"using": "action surge"}, "1 use of Action Surge"),
        ("monk", "2014", {"bonus": "flurry of blows"}, "1 ki point"),
        ("monk", "2024", {"bonus": "flurry of blows"}, "1 focus point"),
    ],
)
def test_a_price_is_good_english_in_the_words_of_its_edition(kind, edition, order, price):
    s = Skirmish(edition=edition)
    s.hero("Ana", kind, 5)
    s.add("ogre")
    s.do(c.Declare(Draft(action="melee", target="Ogre", **order)), s.player("Ana"))
    assert views.panel_view(s.fight, s.player("Ana"), "Ana").price == price


def test_a_monk_of_2024_counts_focus_points_by_either_name():
    s = Skirmish(edition="2024")
    s.hero("Ana", "monk", 5)
    assert "Focus points: 4/5" in s.do(c.ChangeCounter("focus", "-1", "Ana"))
    assert "Focus points: 3/5" in s.do(c.ChangeCounter("ki", "-1", "Ana"))
    assert views.panel_view(s.fight, s.player("Ana"), "Ana").resources["Focus points"] == (3, 5)


def test_same_again_is_not_suggested_a_second_time():
    s = Skirmish()
    s.hero("Ana", "fighter", 5)
    s.add("ogre", hp=500)
    plain = next(each for each in suggested(s) if each.label == "Longsword on Ogre")
    s.do(c.Declare(plain.draft), s.player("Ana"))
    s.round()
    assert views.panel_view(s.fight, s.player("Ana"), "Ana").same_again
    assert plain.label not in labels(s)


def test_a_sorcerer_who_can_quicken_still_has_its_cantrips():
    s = Skirmish()
    s.hero("Ana", "sorcerer", 9)
    s.add("ogre")
    assert next(each for each in suggested(s) if not each.prices).label == "Fire Bolt on Ogre"


def test_a_bard_may_heal_itself_but_is_not_offered_its_own_inspiration():
    s = field("bard")

    def itself(action):
        targets = views.target_views(s.fight, s.player("Ana"), "Ana", action)
        return [each.name for each in targets if each.is_self]

    assert itself("Healing Word") == ["Ana"]
    assert itself("Bardic Inspiration") == []


def test_a_note_taken_twice_is_described_by_its_words_alone():
    s = field("fighter")
    order = Draft(note="I topple the statue", using="action surge")
    assert "Ana: “I topple the statue” (Action Surge)" in s.do(c.Declare(order), s.player("Ana"))


def blocked(kind, **options):
    """Her friends fill the passage to the goblin, and the way round has a door."""
    s = Skirmish("......\n.####.\n..+...")
    for name, at in (("Ana", "A1"), ("Bo", "B1"), ("Cy", "C1")):
        s.hero(name, kind, 3, at=at, **options)
    s.add("goblin", at="D1")
    s.declare("Ana", "dodge")
    s.round()
    return [each.label for each in suggested(s)]


def test_a_way_round_is_suggested_in_words_and_only_to_one_who_cannot_shoot():
    assert blocked("paladin", weapons="longsword")[0].startswith("Open the door at C3")
    assert not any("door" in label.lower() for label in blocked("ranger"))
