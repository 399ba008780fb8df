"""W8: combinations that tables use in turn order, played in both editions and at both paces."""

from itertools import permutations

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground
from tests.support.turns import Bout, mage

ROOM = open_ground(16, 10)
GATED = "\n".join(["...#....."] * 5)


class Party(Skirmish):
    """Every d20 shows 10 and every other die 2, so the party hits and a dummy fails its saves."""

    def __init__(self, ground=ROOM, **settings):
        super().__init__(ground, reload=True, **settings)
        for sides in (4, 6, 8, 10, 12):
            self.faces(sides, 2)
        self.d20(10)

    def join(self, name, classes, at, spells="", level=5, **options):
        self.hero(name, classes, level, at=at, spells=spells, scores="16 " * 6, **options)


@pytest.fixture(params=[("2014", False), ("2024", True)], ids=["2014 careful", "2024 quick"])
def rules(request):
    return dict(zip(("edition", "quick_pace"), request.param, strict=True))


@pytest.fixture
def s(rules):
    return Party(**rules)


def is_before(story, first, second):
    return story.index(first) < story.index(second)


# Between friends. Ana would go first by name, so the one who should go second is always Ana.


def test_w8_an_area_is_laid_before_a_friend_pushes_an_enemy_into_it(s):
    s.join("Ana", "warlock", "A5", "eldritch blast", feats="repelling blast")
    s.join("Bo", "druid", "A9", "spike growth")
    s.dummy(at="E5")
    s.declare("Ana", "eldritch blast", "Dummy")
    s.declare("Bo", "spike growth", "J5")
    story = s.round()
    assert is_before(story, "Bo casts Spike Growth", "Ana casts")
    assert "Dummy, Spike Growth" in story


def test_w8_what_weakens_a_save_goes_before_the_spell_that_calls_for_it(s):
    s.join("Ana", "wizard", "A5", "hold person")
    s.join("Bo", "wizard", "A6", "mind sliver")
    s.dummy(at="F5")
    s.declare("Ana", "hold person", "Dummy")
    s.declare("Bo", "mind sliver", "Dummy")
    assert "against Hold Person: 10 + 0 − 2 Mind Sliver" in s.round()


@pytest.mark.parametrize(
    ("spell", "aim"),
    [
        ("hypnotic pattern", "Dummy"),
        ("banishment", "Dummy"),
        ("fog cloud", "G5"),
        ("wall of force", "E5"),
        ("sanctuary", "Bo"),
    ],
)
def test_w8_a_spell_lets_a_friend_strike_first_if_either_would_spoil_the_other(s, spell, aim):
    s.join("Ana", "wizard", "A5", spell, level=9)
    s.join("Bo", "fighter", "A6")
    s.dummy(at="G5")
    s.declare("Ana", spell, aim)
    s.declare("Bo", "longbow", "Dummy")
    story = s.round()
    assert story.rindex("Bo → Dummy") < story.index("Ana casts")
    assert s.wounds("Dummy") == 10
    assert len(s.fight.castings) == 1


def test_w8_a_wall_that_gives_way_to_a_friend_still_rises_before_an_enemy_shoots(s):
    s.join("Ana", "wizard", "A5", "wall of force", level=9)
    s.join("Zed", "fighter", "A6")
    s.add("scout", at="M5", hp=200)
    s.declare("Ana", "wall of force", "H5")
    s.declare("Zed", "longbow", "Scout")
    s.declare("Scout", "longbow", "Zed")
    story = s.round()
    assert "Zed → Scout: 10" in story
    assert "Scout → Zed" not in story


def test_w8_at_once_gives_way_to_no_one(s):
    s.join("Ana", "wizard", "A5", "fog cloud")
    s.join("Bo", "fighter", "A6")
    s.dummy(at="M5")
    s.declare("Ana", "fog cloud", "M5", using="at once")
    s.declare("Bo", "longbow", "Dummy")
    assert is_before(s.round(), "Ana casts", "Bo → Dummy")


def test_w8_an_area_waits_for_a_friend_who_is_leaving_it(s):
    s.join("Ana", "wizard", "A9", "fireball")
    s.join("Bo", "rogue", "F5")
    s.dummy(at="G5")
    s.do(c.SetCreature("Ana", initiative=30))
    s.declare("Ana", "fireball", "G5")
    s.declare("Bo", "attack", "Dummy", bonus="disengage", move="back to A5", first="act")
    assert "Fireball catches Dummy." in s.round()


def test_w8_one_who_is_dragged_along_the_edge_of_spikes_feels_them(s):
    s.join("Ana", "barbarian", "G2")
    s.join("Bo", "druid", "A9", "spike growth")
    s.dummy(at="G3", sheet={"saves": {}}, scores="1 1 10 10 10 10")
    s.declare("Bo", "spike growth", "H7")
    s.declare("Ana", "grapple", "Dummy")
    s.round()
    s.declare("Ana", "dodge", move="I2")
    s.round()
    assert (s.wounds("Ana"), s.square("Ana")) == (0, "I2")
    assert s.wounds("Dummy") > 0


def downed(quick_pace):
    s = Party(quick_pace=quick_pace)
    s.join("Ana", "fighter", "D5")
    s.join("Bo", "cleric", "A9", "healing word")
    s.dummy(at="E5")
    s.react("Ana", "stay conscious", "never")
    s.hp("Ana", f"-{s['Ana'].hp}")
    s.declare("Dummy", "wait")
    return s


def test_w9_one_who_is_down_can_give_an_order_in_case_it_is_healed():
    s = downed(quick_pace=True)
    assert "acts only if healed" in s.declare("Ana", "longsword", "Dummy")
    s.declare("Bo", "dodge", bonus="healing word on Ana")
    story = s.resolve(anyway=False)
    assert is_before(story, "Ana stands up", "Ana → Dummy")
    assert (s.wounds("Dummy"), s.fight.round) == (10, 2)


def test_w9_and_that_order_lapses_with_the_round_if_it_is_not():
    s = downed(quick_pace=True)
    s.declare("Ana", "longsword", "Dummy")
    s.declare("Bo", "dodge")
    s.resolve(anyway=False)
    assert (s.wounds("Dummy"), s.fight.round, s["Ana"].order) == (0, 2, None)


def test_w4_at_the_careful_pace_the_healed_have_the_last_call():
    s = downed(quick_pace=False)
    s.declare("Bo", "dodge", bonus="healing word on Ana")
    assert "Last call: Ana" in s.resolve(anyway=False)


# Within one order.


def test_w8_a_teleport_follows_the_attack_that_it_would_leave_out_of_reach(s):
    s.join("Ana", "paladin", "D5", "misty step")
    s.dummy(at="E5")
    s.declare("Ana", "longsword", "Dummy", bonus="misty step to J9")
    s.round()
    assert (s.wounds("Dummy"), s.square("Ana")) == (10, "J9")


def test_w8_sanctuary_follows_the_attack_that_would_end_it(s):
    s.join("Ana", "cleric", "A5", "sanctuary, sacred flame")
    s.dummy(at="G5")
    s.declare("Ana", "sacred flame", "Dummy", bonus="sanctuary")
    s.round()
    assert s.wounds("Dummy")
    assert s["Ana"].effect("sanctuary")


def test_w8_a_door_that_is_named_after_the_attack_is_shut_after_it(rules):
    s = Party("....#....\n..../....\n....#....", **rules)
    s.join("Ana", "fighter", "D2")
    s.dummy(at="I2")
    s.declare("Ana", "longbow on Dummy, door on E2")
    assert is_before(s.round(), "Ana → Dummy: 10", "Ana closes the door")


def hasted_fighter(s, **order):
    s.join("Ana", "fighter", "D5")
    s.join("Bo", "wizard", "A5", "haste")
    s.dummy(at="E5")
    s.declare("Bo", "haste", "Ana")
    s.declare("Ana", **order)
    return s.round()


def test_w8_haste_and_action_surge_go_into_one_order(s):
    hasted_fighter(s, action="dodge")
    s.declare("Ana", "longsword", "Dummy", extra="longsword", using="action surge")
    assert s.round().count("Ana → Dummy: ") == 5
    assert s["Ana"].spent == {"Action Surge": 1}


def test_w8_a_haste_that_lands_in_the_wave_does_not_pay_for_action_surge(s):
    story = hasted_fighter(s, action="longsword", target="Dummy", extra="longsword")
    assert story.count("Ana → Dummy: ") == 4
    assert s["Ana"].spent == {"Action Surge": 1}


def test_w8_one_who_hastes_itself_has_the_extra_action_at_once(s):
    s.join("Ana", "wizard", "D5", "haste")
    s.dummy(at="F5")
    s.declare("Ana", "haste", extra="dagger on Dummy")
    assert s.round().count("Ana → Dummy: ") == 1


@pytest.mark.parametrize("order", [*permutations(("Ana", "Bo", "Victim"))], ids="-".join)
def test_w8_initiative_that_changes_in_the_next_round_gives_no_second_round_of_advantage(order):
    s = Bout(mage("Sunbeam"), wins=False)
    blows = {name: {"action": "slam", "target": "Victim"} for name in ("Ana", "Bo")}
    blows["Victim"] = {"action": "slam", "target": "Ana"}
    s.play(**blows | {"Ana": {"action": "sunbeam", "target": "Victim"}})
    s.give(**blows)
    for name, roll in zip(order, (30, 20, 10), strict=True):
        s.do(c.SetCreature(name, initiative=roll))
    s.stories.append(s.round())
    assert s.rounds_with("Bo → Victim", "(advantage") == [1]
    assert s.rounds_with("Ana → Victim", "(advantage") == []
    assert s.rounds_with("Victim → ", "disadvantage") == [2]


# Sight and light.


@pytest.mark.parametrize(
    ("spell", "tile", "arrives"),
    [("misty step", "#", False), ("misty step", "=", True), ("dimension door", "#", True)],
)
def test_g2_misty_step_needs_a_line_and_dimension_door_does_not(rules, spell, tile, arrives):
    s = Party(GATED.replace("#", tile), **rules)
    s.join("Ana", "wizard", "B2", spell, level=7)
    s.declare("Ana", f"{spell} to F2")
    s.round()
    assert s.square("Ana") == ("F2" if arrives else "B2")


@pytest.mark.parametrize(("species", "square"), [("human", "A5"), ("high elf", "E5")])
def test_misty_step_in_the_dark_needs_darkvision(s, species, square):
    s.do(c.SetLight("dark"))
    s.join("Ana", "wizard", "A5", "misty step", species=species)
    warned = "out of sight" in s.declare("Ana", "misty step to E5")
    told = "cannot see the square" in s.round()
    assert (s.square("Ana"), warned, told) == (square, square == "A5", square == "A5")


@pytest.mark.parametrize(("using", "follows"), [("carried", True), ("", False)])
def test_darkness_that_is_carried_goes_with_its_caster(s, using, follows):
    s.join("Ana", "warlock", "D5", "darkness")
    s.declare("Ana", "darkness", "Ana", using=using)
    s.round()
    s.declare("Ana", "dodge", move="J5")
    s.round()
    (darkness,) = s.fight.castings
    assert (s["Ana"].space[:2] in darkness.squares) == follows


@pytest.mark.parametrize(
    ("light", "level", "square", "ends"),
    [
        ("daylight", 2, "J5", True),
        ("daylight", 4, "J5", False),
        ("daylight", 2, "B5", False),
        ("sunburst", 4, "Y5", True),
    ],
)
def test_daylight_and_sunburst_end_the_darkness_that_they_reach(rules, light, level, square, ends):
    s = Party(open_ground(30, 8), **rules)
    s.join("Ana", "druid", "A5", light, level=15)
    s.join("Bo", "wizard", "M1", "darkness", level=9, hp=200)
    s.declare("Bo", "darkness", "V5", level=level)
    s.round()
    s.declare("Ana", light, square)
    assert ("Bo's Darkness ends" in s.round()) == ends


@pytest.mark.parametrize("warded", [True, False])
def test_protection_from_evil_and_good_keeps_a_ghost_out(s, warded):
    s.join("Ana", "cleric", "A5", "protection from evil and good")
    s.declare("Ana", "protection from evil and good" if warded else "dodge")
    s.round()
    s.add("ghost", at="B5")
    s.d20(2)
    s.declare("Ghost", "possession", "Ana")
    s.round()
    assert bool({"possessed", "incapacitated"} & {e.name for e in s["Ana"].effects}) != warded
