"""Any message is obeyed, answered or refused, and none finds out a hidden creature."""

import random

import pytest

from rules.model import Kind
from rules.model import commands as c
from rules.refusals import Refusal
from rules.rounds.orders.plain_words import vocabulary
from tests.support.fight import GM, Skirmish, open_ground

MESSAGES = 80
NAMES = (
    "Ana, Bo, me, orc, orcs, orc 1, orc 2, orc 3, the orc, the ogre, ogre's, assassin, it, C4, E2, "
    "ZZ99, longsword, bow, fireball, magic missile, hex, haste, smite, second wind, surge, dodge, "
    "dash, wild shape, bear, lay on hands, 0, 2, 3rd, 9999, x2, level, 10 ft, north, +2 to hit, ²"
)
JOINTS = "the, on, and, then, if, not, or, with, one, that, is, who, I, next to, actually, also"
MARKS = [*',.?!:;"*()[]\n🏹', "((", "~~", "@here", "<@1>"]
ENGLISH = sorted({*vocabulary.GENERAL, *vocabulary.GRAMMAR})
POOLS = [NAMES.split(", ")] * 4 + [JOINTS.split(", ")] * 3 + [ENGLISH] * 2 + [MARKS]


def message(chance):
    return " ".join(chance.choice(chance.choice(POOLS)) for _ in range(chance.randint(1, 12)))


def outcome(fight, actor, words):
    s = Skirmish()
    s.fight = fight
    try:
        s.do(c.Say(words), actor)
    except Refusal as refusal:
        return str(refusal)
    assert s.events, words
    said = [(event.kind, event.text) for event in s.events]
    for offer in [event for event in s.events if event.kind is Kind.READING][:1]:
        assert "Round 1" in s.do(c.Say(offer.brief, reading=offer.means), actor), words
    return said


@pytest.mark.parametrize("on_a_map", [True, False])
@pytest.mark.parametrize("standing", [True, False])
def test_a_message_gets_the_same_reply_whoever_is_hiding(on_a_map, standing):
    s = Skirmish(open_ground() if on_a_map else None)
    spells = "fireball, magic missile, haste"
    s.hero(classes="fighter 2/wizard 5", scores="16 14 14 14 10 10", spells=spells)
    s.hero("Bo", "paladin 2/druid 2", scores="16 14 14 14 14 14")
    s.add("orc", 2)
    s.add("ogre")
    if standing:
        s.declare("Ana", "magic missile", "Ogre", bonus="second wind")
        s.declare("Bo", "attack", "orcs", using="divine smite")
    plain = s.fight
    s.add("assassin", at="E2" * on_a_map, hidden=True)
    chance = random.Random(2 * on_a_map + standing)
    for _ in range(MESSAGES):
        words, actor = message(chance), s.player(chance.choice(("Ana", "Bo")))
        assert outcome(plain, actor, words) == outcome(s.fight, actor, words), words
        assert outcome(s.fight, GM, f"orcs {words}")
