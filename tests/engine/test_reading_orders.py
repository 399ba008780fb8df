"""Plain words, the names in an order, and what is refused or doubted."""

import pytest

from rules.model import Draft
from rules.model import commands as c
from tests.support.fight import Skirmish

ROOM = "\n".join(
    ["." * 60, "." * 60, "...###" + "." * 54, "...#.#" + "." * 54, "...###" + "." * 54]
)


@pytest.fixture
def s():
    s = Skirmish(ROOM)
    s.hero(at="A1", level=5, weapons="longsword, longbow")
    s.hero("Zoë O’Neil", "cleric", at="A2", spells="healing word, guiding bolt, sacred flame")
    s.add("goblin", 2, at="C1, D1")
    s.add("wolf", 2, at="F1, G1")
    return s


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("attack goblin 2 with longsword", "Longsword ×2 → Goblin 2"),
        ("Longsword goblin1!", "Longsword ×2 → Goblin 1"),
        ("I shoot the wolves", "Longbow ×2 → Wolf 1 or Wolf 2"),
        ("hit goblin 1 and goblin 2 with my sword", "Longsword → Goblin 1, Longsword → Goblin 2"),
        ("dodge", "Dodge"),
        ("wait", "wait"),
        ("move to B2", "move to B2"),
        ("dash to H2", "move to H2; Dash"),
        ("move to b2 and shoot wolf 1", "move to B2; Longbow ×2 → Wolf 1"),
        ("shoot wolf 1 then move to b2", "Longbow ×2 → Wolf 1; move to B2"),
        ("back away from the goblins and dodge", "Dodge; back away from Goblin 1 and Goblin 2"),
        ("stab goblin 1, otherwise goblin 2", "Longsword ×2 → Goblin 1; failing that, Goblin 2"),
        ("vital strike on goblin 1 with longsword", "Longsword ×2 → Goblin 1 (vital strike)"),
        ("attack goblin 1 with longsword, parry 1", "Longsword → Goblin 1; keep 1 to parry"),
        ("shove goblin 1", "Shove → Goblin 1"),
        ("second wind and attack goblin 1", "Second Wind (bonus); Longsword ×2 → Goblin 1"),
        (
            "when a goblin comes within reach, hit it with my longsword",
            "Ready: when Goblin 1 or Goblin 2 comes within reach, "
            "Longsword ×2 → Goblin 1 or Goblin 2",
        ),
        ("don't attack goblin 1", "“don't attack goblin 1”"),
        ("throw sand in goblin 1's eyes", "“throw sand in goblin 1's eyes”"),
        ("attack goblin 9", "“attack goblin 9”"),
    ],
)
def test_plain_words_are_repeated_back_as_understood(s, words, order):
    assert s.say("Ana", words).splitlines()[0] == f"Round 1, Ana: {order}"


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("cast guiding bolt at wolf 2 at 2nd level", "level 2 Guiding Bolt → Wolf 2"),
        (
            "sacred flame on goblin 1 and healing word on ana",
            "level 1 Healing Word → Ana (bonus); Sacred Flame → Goblin 1",
        ),
    ],
)
def test_spells_in_plain_words(s, words, order):
    assert s.say("Zoë O’Neil", words).splitlines()[0].endswith(f": {order}")


@pytest.mark.parametrize("typed", ["zoe o'neil", "ZOË  O‘NEIL", "zoeoneil", "zoe"])
def test_names_match_whatever_their_case_accents_apostrophes_or_spacing(s, typed):
    assert "Help → Zoë O’Neil" in s.declare("Ana", "help", typed)


@pytest.mark.parametrize(
    ("draft", "cause"),
    [
        (Draft("longsword", "goblin"), "Goblin 1 or Goblin 2"),
        (Draft("longsword", "gobiln 1"), "Did you mean Goblin 1"),
        (Draft("longsword"), "needs a target"),
        (Draft("longsword", "Ana"), "cannot attack itself"),
        (Draft("ready"), "trigger in when:"),
        (Draft("longsword", "B2"), "not at a square"),
        (Draft("greataxe", "Goblin 1"), "no action of Ana's called “greataxe”"),
        (Draft("dodge, dash"), "would each take Ana's action"),
        (Draft("shove, shove, shove", "Goblin 1"), "has 2 attacks"),
        (Draft(bonus="dodge"), "takes Ana's action"),
        (Draft(move="ZZ9"), "off the map"),
        (Draft(move="D3"), "is a wall"),
        (Draft(move="sideways"), "is not a move"),
        (Draft("longbow", "Goblin 1", cover="total"), "total cover"),
        (Draft(note="x" * 501), "at most 500"),
        (Draft(when="it rains"), "nothing to ready"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(s, draft, cause):
    assert cause in s.refused(s.do, c.Declare(draft), s.player("Ana"))


def test_an_order_that_no_movement_could_make_possible_is_refused(s):
    s.add("ogre", at="BE1")
    s.add("orc", at="E4")
    assert "however either of them moves" in s.refused(s.declare, "Ana", "longsword", "Ogre")
    assert "no way round" in s.refused(s.declare, "Orc", "javelin", "Ana")


def test_a_doubtful_order_gets_a_warning_and_its_failure_is_told_in_the_story(s):
    s.add("orc", at="O2")
    s.declare("Ana", "longsword", "Orc")
    assert "unless it comes closer" in s.warnings
    assert "Ana cannot reach with Longsword" in s.resolve()


@pytest.mark.parametrize(
    "draft", [{"bonus": "misty step K5"}, {"bonus": "misty step", "move": "K5"}]
)
def test_a_teleport_takes_its_square_however_it_is_given(s, draft):
    s.hero("Mira", "wizard", 5, at="K2", spells="misty step")
    assert s.declare("Mira", **draft).endswith("Mira: level 2 Misty Step → K5 (bonus)")


@pytest.mark.parametrize(
    ("who", "action", "option", "warning"),
    [
        ("Ana", "longsword", {"level": 2}, "level: makes no difference"),
        ("Zoë O’Neil", "sacred flame", {"level": 2}, "level: makes no difference"),
        ("Zoë O’Neil", "guiding bolt", {"vital": True}, "needs a weapon attack"),
    ],
)
def test_an_option_that_makes_no_difference_gets_a_warning(s, who, action, option, warning):
    s.declare(who, action, "Goblin 1", **option)
    assert warning in s.warnings


def test_options_that_count_get_no_warning(s):
    s.declare("Ana", "longsword", "Goblin 1", vital=True)
    assert not s.warnings
    s.declare("Zoë O’Neil", "guiding bolt", "Goblin 1", level=1)
    assert not s.warnings


def test_an_area_that_would_catch_a_friend_gets_a_warning(s):
    s.hero("Mira", "wizard", 5, at="K2", spells="fireball")
    s.declare("Mira", "fireball", "Goblin 1")
    assert s.warnings == "As things stand, Fireball would catch Ana and Zoë O’Neil."


def test_a_refusal_is_judged_on_what_the_declarer_knows(s):
    s.declare("Ana", move="E4")
    assert "no way through" in s.refused(s.declare, "Goblin 1", move="E4")


def test_a_hidden_creature_is_refused_exactly_as_one_that_is_not_there(s):
    absent = s.refused(s.declare, "Ana", "longsword", "Orc")
    s.add("orc", at="B1", hidden=True)
    assert s.refused(s.declare, "Ana", "longsword", "Orc") == absent


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (c.ChangeHp("Ana", "12"), "could be damage or healing"),
        (c.ChangeHp("Ana", "=999"), "from -44 to 44"),
        (c.ChangeHp("Ana", "-3", "fier"), "Did you mean fire"),
        (c.ChangeCondition("Ana", "poisonned"), "Did you mean poisoned"),
        (c.ChangeCondition("Ana", remove="prone"), "no condition"),
        (c.Place("Ana", "C1"), "Goblin 1 is standing"),
        (c.EditMap("A1:B2"), "Ana is standing there"),
        (c.SetCreature("Ana"), "Say what to change"),
        (c.SetCreature("Ana", ac=-1), "from 0 to 100"),
        (c.End(-5), "from 0"),
        (c.Skip("Ana"), "not paused"),
    ],
)
def test_a_bad_change_is_refused_with_its_cause(s, command, cause):
    assert cause in s.refused(s.do, command)


def test_a_fight_holds_at_most_300_creatures(s):
    assert "at most 300" in s.refused(s.add, "rat", 295)


def test_the_part_of_a_multiattack_that_falls_short_is_told_once():
    s = Skirmish("." * 12 + "\n" + "." * 12)
    s.hero(at="A1", hp=200)
    s.add("young red dragon", at="C1")
    s.declare("Young Red Dragon", "multiattack", "Ana", move="stay")
    story = s.resolve()
    assert "Bite" in story
    assert story.count("cannot reach with Claw.") == 1
    assert "kept" not in story
