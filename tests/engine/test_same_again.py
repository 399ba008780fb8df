"""Repeating an order does not repeat what it set up, or stumble on what it spent."""

import pytest

from rules.model import commands as c
from rules.refusals import Refusal
from tests.support.fight import Skirmish


def repeated(classes, first, **options):
    s = Skirmish()
    s.hero("Ana", classes, 5, **options)
    s.dummy("Post", hp=900)
    s.say("Ana", first) if isinstance(first, str) else s.declare("Ana", **first)
    s.round()
    return s.do(c.Repeat(), s.player("Ana")).splitlines()[0].partition("Ana: ")[2]


@pytest.mark.parametrize(
    ("classes", "first", "second"),
    [
        ("barbarian", "rage and attack the post", "Greataxe ×2 → Post"),
        ("warlock", "hex the post and blast it", "Eldritch Blast → Post"),
        ("ranger", "mark the post and shoot it", "Longbow ×2 → Post"),
        ("fighter", "second wind, attack the post, action surge", "Longsword ×2 → Post"),
        ("fighter", "attack post, action surge, shoot post", "Longsword ×2 → Post"),
        ("cleric", "shield of faith and attack the post", "Mace → Post"),
        (
            "fighter",
            {"action": "longsword", "target": "Post", "bonus": "second", "using": "action surge"},
            "Longsword ×2 → Post",
        ),
    ],
)
def test_what_is_spent_or_still_at_work_is_left_out(classes, first, second):
    assert repeated(classes, first) == second


def test_a_quickened_spell_that_is_at_work_leaves_the_cantrip():
    second = repeated("sorcerer", "quickened haste on me and fire bolt the post", spells="haste")
    assert second.startswith("Fire Bolt → Post")
    assert "Haste" not in second


@pytest.mark.parametrize("spell", ["Spirit Guardians", "Shield of Faith"])
def test_an_order_that_only_set_something_up_is_not_repeated(spell):
    with pytest.raises(Refusal, match=f"{spell} needs no repeating"):
        repeated("cleric", spell)


def test_a_druid_keeps_the_shape_and_attacks_in_it():
    second = repeated("druid", "turn into a dire wolf and bite the post", subclass="moon")
    assert second == "Bite → Post"


@pytest.mark.parametrize(
    ("classes", "first", "second"),
    [
        (
            "cleric",
            "spiritual weapon on the post and sacred flame it",
            "Sacred Flame → Post; Spiritual Weapon → Post (bonus)",
        ),
        (
            "cleric",
            "healing word on me and attack the post",
            "level 1 Healing Word (bonus); Mace → Post",
        ),
        ("paladin", "attack the post and smite", "Longsword ×2 → Post (Divine Smite)"),
        ("cleric", "healing word on me", "level 1 Healing Word (bonus)"),
    ],
)
def test_what_can_be_done_again_is_kept(classes, first, second):
    assert repeated(classes, first) == second


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"target": "Post"}, "Shortsword → Stump"),
        ({"target": "Post", "move": "toward Post"}, "move toward Stump; Shortsword → Stump"),
        ({"target": "Stump", "bonus": "dagger on Post"}, "Dagger → Stump (bonus)"),
        ({"target": "Post", "using": "only"}, "Post is dead"),
    ],
)
def test_a_dead_target_gives_way_to_the_nearest_enemy(first, second):
    s = Skirmish()
    s.hero("Ana", "rogue", 5)
    s.dummy("Post")
    s.dummy("Stump")
    s.add("spy", hidden=True)
    s.declare("Ana", "shortsword", **first)
    s.round()
    s.do(c.ChangeHp("Post", "-900"))
    again = (s.do, c.Repeat(), s.player("Ana"))
    assert second in (s.refused(*again) if "using" in first else s.do(*again[1:]))
