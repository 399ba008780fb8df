"""Orders as people write them in a DM."""

import pytest

from rules.model import commands as c
from tests.support.fight import GM, Skirmish, open_ground


@pytest.fixture(scope="module")
def opening():
    s = Skirmish(open_ground(20, 9))
    s.hero(at="C5", level=5, weapons="longsword, longbow, javelin")
    s.hero("Bo", "wizard", 7, at="A2", spells="conjure animals, polymorph, scorching ray")
    s.hero("Cy", "cleric", 5, at="A3")
    s.hero("Di", "barbarian", 5, at="A4")
    s.hero("Ed", "rogue+sorcerer", 4, at="B4")
    s.hero("Fi", "druid", 4, at="B6", subclass="moon")
    s.hero("Gus", "paladin", 5, at="B7")
    s.add("goblin", 3, at="E3, F4, H6")
    s.add("young red dragon", at="K2")
    s.add("wolf", 2, at="F1, G1")
    return s.fight


def heard(s, speaker, words):
    """The reply's first line, when the words come with nothing to say whom they are for."""
    return s.do(c.Say(words), s.player(speaker)).splitlines()[0].partition(", ")[2]


SWORD = "Longsword ×2 → Goblin 1"
SPLIT = "Longsword → Goblin 1, Longsword → Goblin 2"
TWO_WEAPONS = "Shortsword → Goblin 1; Dagger → Goblin 1 (bonus)"
UNDERSTOOD = {
    "Ana": {
        "attack": "Longsword ×2 → any enemy",
        "attack whatever is closest": "Longsword ×2 → any enemy",
        "I attack the nearest wolf": "Longsword ×2 → Wolf 1 or Wolf 2",
        "hit a wolf": "Longsword ×2 → Wolf 1 or Wolf 2",
        "goblin 1": SWORD,
        "Ana attacks goblin #1!": SWORD,
        "*swings at goblin one*": SWORD,
        "atack gobiln 1 with my longswrod": SWORD,
        "attack the goblin at E3": SWORD,
        "attack G3": "Longsword ×2 → Goblin 3",
        "no wait, 2 attacks on goblin 1 instead": SWORD,
        "draw my sword and attack goblin 1": SWORD,
        "charge goblin 1 and hit it with my sword": SWORD,
        "attack goblins 1 and 2": SPLIT,
        "hit goblin 1 with my sword and goblin 2 with a javelin": (
            "Longsword → Goblin 1, Javelin → Goblin 2"
        ),
        "shoot goblin 1": "Longbow ×2 → Goblin 1",
        "knock goblin 1 prone and stab him": "Shove, Longsword → Goblin 1",
        "shove goblin 1 away": "Push → Goblin 1",
        "attack goblin 1, action surge, attack goblin 2": (
            f"{SWORD}; Longsword ×2 → Goblin 2 (extra action) (Action Surge)"
        ),
        "Attack goblin 1. If he dies, hit goblin 2.": f"{SWORD}; failing that, Goblin 2",
        "attack goblin 1 or goblin 2": f"{SWORD}; failing that, Goblin 2",
        "attack goblin 1 but keep one attack to parry": "Longsword → Goblin 1; keep 1 to parry",
        "attack goblin 1 otherwise shoot the dragon": (
            f"{SWORD}; failing that, Longbow ×2 → Young Red Dragon"
        ),
        "parry": "keep 2 to parry",
        "heal myself and attack goblin 1": f"Second Wind (bonus); {SWORD}",
        "move to D4 to flank goblin 1 and attack": f"move to D4; {SWORD}",
        "run up to goblin 1 and hit it": f"move toward Goblin 1; {SWORD}",
        "dash towards the dragon": "move toward Young Red Dragon; Dash",
        "move 15 feet north": "move to C2",
        "step 2 squares left": "move to A5",
        "stand up and sneak to D5": "move to D5",
        "D5": "move to D5",
        "help Di against goblin 1": "Help → Di",
        "disengage": "back away from 3 Goblins, 2 Wolves and Young Red Dragon",
        "I guess I'll dodge and wait": "Dodge",
        "open the door": "open or close the door",
        "ready my bow": "Ready: when an enemy comes within reach, Longbow ×2",
        "when goblin 1 comes close I hit it": f"Ready: when Goblin 1 comes within reach, {SWORD}",
        "hold my action until goblin 1 attacks": f"Ready: when Goblin 1 attacks, {SWORD}",
    },
    "Bo": {
        "throw a firebal at the dragon": "level 3 Fireball → Young Red Dragon",
        "upcast magic missiles to 3rd on goblin 1": "level 3 Magic Missile → Goblin 1",
        "misty step to A8 and firebolt goblin 1": (
            "level 2 Misty Step → A8 (bonus); Fire Bolt → Goblin 1"
        ),
        "magic missile goblins 1 and 2": "level 1 Magic Missile → Goblin 1 ×2 and Goblin 2",
        "magic missile, 1 dart at goblin 1 and two at the dragon": (
            "level 1 Magic Missile → Goblin 1 and Young Red Dragon ×2"
        ),
        "scorching ray: 2 rays at goblin 2, 1 at goblin 1": (
            "level 2 Scorching Ray → Goblin 2 ×2 and Goblin 1"
        ),
        "magic missile 3 darts at goblin 1": "level 1 Magic Missile → Goblin 1",
        "summon eight wolves": "level 3 Conjure Animals (Wolf)",
        "polymorph wolf 1 into a frog": "level 4 Polymorph → Wolf 1 (Frog)",
    },
    "Cy": {
        "heal Bo": "level 1 Cure Wounds → Bo",
        "go to Ana and heal her": "move toward Ana; level 1 Cure Wounds → Ana",
        "heal Bo and attack goblin 1": "level 1 Healing Word → Bo (bonus); Mace → Goblin 1",
        "healing word ana and attack": "level 1 Healing Word → Ana (bonus); Mace → any enemy",
        "bless the party": "level 1 Bless → the nearest 3 of Ana, Bo, Cy, Di, Ed and 2 more",
        "bless Ana, Bo and me": "level 1 Bless → Ana, Bo and Cy",
    },
    "Di": {
        "rage and charge in": "Rage (bonus); Greataxe ×2 → any enemy",
        "I fly into a rage and recklessly attack goblin 2": (
            "Rage (bonus); Greataxe ×2 → Goblin 2 (Reckless Attack)"
        ),
    },
    "Fi": {
        "turn into a brown bear and maul goblin 1": (
            "Wild Shape (bonus); Multiattack: Bite, Claws → Goblin 1 (Brown Bear)"
        ),
        "wild shape into a dire wolf and bite goblin 1": (
            "Wild Shape (bonus); Bite → Goblin 1 (Dire Wolf)"
        ),
    },
    "Gus": {"attack goblin 1 and smite at level 2": f"{SWORD} (Divine Smite, level 2)"},
    "Ed": {
        "twin fire bolt at goblin 1 and 2": "Fire Bolt → Goblin 1 and Goblin 2 (Twinned Spell)",
        "attack goblin 1 with shortsword and offhand dagger": TWO_WEAPONS,
        "shortsword goblin 1, dagger in my off hand": TWO_WEAPONS,
        "stab goblin 1 with both daggers": "Dagger → Goblin 1; Dagger → Goblin 1 (bonus)",
        "shortsword goblin 1 and off-hand dagger on goblin 2": (
            "Shortsword → Goblin 1; Dagger → Goblin 2 (bonus)"
        ),
        "shortsword goblin 1 and again with my other hand": (
            "Shortsword → Goblin 1; Shortsword → Goblin 1 (bonus)"
        ),
        "stab goblin 1 and disengage": (
            "Disengage (bonus); Rapier → Goblin 1; "
            "back away from 3 Goblins, 2 Wolves and Young Red Dragon"
        ),
        "sneak attack goblin 1 then hide": "Rapier → Goblin 1; Hide (bonus)",
    },
}


@pytest.mark.parametrize(
    ("speaker", "words"), [(name, words) for name, orders in UNDERSTOOD.items() for words in orders]
)
def test_words_are_repeated_back_as_they_were_meant(s, speaker, words):
    assert heard(s, speaker, words) == f"{speaker}: {UNDERSTOOD[speaker][words]}"


@pytest.mark.parametrize(
    "words",
    [
        "move to B6, shoot goblin 1, then move to A1",
        "attack goblin 4",
        "tell Bo to attack goblin 1",
        "Bo",
        "drink a potion",
    ],
)
def test_what_cannot_be_read_goes_whole_to_the_gm(s, words):
    assert heard(s, "Ana", words) == f"Ana: “{words}”"


@pytest.mark.parametrize(
    "rest", ["otherwise climb the wall", "unless it runs", "kick the brazier over"]
)
def test_the_part_that_is_understood_is_played_and_the_rest_put_to_the_gm(s, rest):
    assert heard(s, "Ana", f"attack goblin 1, {rest}") == f"Ana: {SWORD}; “{rest}”"


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("the wolves bite Bo", "Wolf 1 and Wolf 2: Bite → Bo"),
        ("goblin 1 and goblin 3 attack Ana", "Goblin 1 and Goblin 3: Scimitar → Ana"),
        ("Goblin 2 shoots Cy and hides", "Goblin 2: Shortbow → Cy; Hide (bonus)"),
        ("dragon breathes fire on Ana", "Young Red Dragon: Fire Breath → Ana"),
    ],
)
def test_the_gm_begins_with_whom_the_order_is_for(s, words, reply):
    assert s.do(c.Say(words), GM).splitlines()[0] == f"Round 1, {reply}"


def test_the_gms_everyone_is_every_monster_and_no_character(s):
    s.do(c.Say("everyone attacks the nearest"), GM)
    assert all((creature.order is None) == bool(creature.owner) for creature in s.fight.creatures)


def test_a_weapon_that_follows_a_melee_blow_is_not_warned_of_as_a_long_throw(s):
    s.add("bandit captain", at="J5")
    s.declare("Bandit Captain", "multiattack", "Ana")
    assert "long range" not in s.warnings


def test_a_druid_in_a_shape_can_name_a_spell_of_her_own(s):
    s.say("Fi", "turn into a wolf")
    s.round()
    reply = heard(s, "Fi", "revert and produce flame on goblin 1")
    assert reply == "Fi: Revert (bonus); Produce Flame → Goblin 1"


def test_one_who_strikes_and_backs_away_is_not_said_to_back_up_to_the_enemy(s):
    s.say("Ed", "stab goblin 1 and disengage")
    story = s.round()
    assert story.index("Ed moves to") < story.index("Ed → Goblin 1") < story.index("Ed backs to")


def test_a_caster_is_warned_of_ending_a_spell_and_can_end_it_for_nothing(s):
    assert "not concentrating" in s.refused(s.say, "Cy", "drop concentration")
    s.say("Cy", "bless me")
    s.round()
    s.say("Cy", "shield of faith")
    assert s.warnings == "Casting Shield of Faith ends the Bless that is at work now."
    s.say("Cy", "drop concentration and dodge")
    story = s.round()
    assert "Cy's Bless ends" in story
    assert "Cy is dodging" in story


def test_to_move_a_spell_is_not_to_walk(s):
    s.say("Cy", "spiritual weapon on goblin 1")
    s.round()
    reply = heard(s, "Cy", "move the spiritual weapon to goblin 2")
    assert reply == "Cy: Spiritual Weapon → Goblin 2 (bonus)"


def test_a_summoner_orders_the_summoned_by_name(s):
    s.say("Bo", "conjure animals, 2 brown bears")
    s.round()
    reply = heard(s, "Bo", "my brown bears bite goblin 1")
    assert reply == "Brown Bear 1 and Brown Bear 2: Bite → Goblin 1"
    assert heard(s, "Bo", "bears bite goblin 1") == reply


def test_a_spell_that_is_not_on_the_sheet_is_named_with_the_way_to_add_it(s):
    s.say("Bo", "I cast mirror image")
    assert "the spell Mirror Image, first add it with /character spell" in s.warnings
    s.say("Bo", "fireball the chandelier")
    assert "/character spell" not in s.warnings


def test_a_lost_target_is_told_once_for_a_legendary_action_ordered_twice(s):
    s.add("adult white dragon", at="O5")
    s.declare("Adult White Dragon", "wait", "Goblin 1", legendary="tail attack, tail attack")
    s.hp("Goblin 1", "=0")
    assert s.round().count("target is gone") == 1


@pytest.mark.parametrize("words", ["thanks!", "👍", "ok", "help", "Why is goblin 1 so angry?"])
def test_small_talk_leaves_the_order_as_it_was(s, words):
    s.say("Ana", "dodge")
    assert "not an order" in s.refused(s.say, "Ana", words)
    assert s["Ana"].order.deeds[0].action == "Dodge"


def test_an_order_is_withdrawn_and_repeated_in_words(s):
    s.say("Ana", "dodge")
    assert s.say("Ana", "Never mind.") == "Ana's order is withdrawn."
    s.say("Ana", "shoot the dragon")
    s.round()
    assert heard(s, "Ana", "same again") == "Ana: Longbow ×2 → Young Red Dragon"
    assert heard(s, "Ana", "shoot it again") == "Ana: Longbow ×2 → Young Red Dragon"


def test_paces_that_leave_the_map_are_refused(s):
    assert "30 ft west is off the map" in s.refused(s.say, "Ana", "move 30 ft west")


@pytest.mark.parametrize("words", ["attack the bugbear", "attack the bugbaer", "attack D5"])
def test_words_find_no_more_of_a_hidden_creature_than_of_none(s, opening, words):
    def outcome():
        if "D5" in words:
            return s.refused(s.say, "Ana", words)
        return s.say("Ana", words)

    absent = outcome()
    s.fight = opening
    s.add("bugbear", at="D5", hidden=True)
    assert outcome() == absent


def test_an_attack_with_the_weapon_left_open_takes_any_enemy(s):
    assert s.declare("Ana", "attack", "any").startswith("Round 1, Ana: Longsword ×2 → any enemy")


def test_a_crowd_of_targets_is_counted(s):
    s.add("zombie", 12, at="M6")
    assert "Longbow ×2 → any of 12 Zombies" in s.declare("Ana", "longbow", "zombies")
    assert s.do(c.Say("zombies dodge")) == "Round 1, 12 Zombies: Dodge"
