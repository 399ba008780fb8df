"""Flying and riding, as people say them."""

import pytest

from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground


def field(riding=False):
    fight = Skirmish(open_ground(20, 8))
    fight.hero("Ana", at="B4", species="owlin", armor="none")
    fight.add("warhorse", name="Bess", side="party", at="C4")
    fight.add("orc", at="P4")
    fight.do(c.SetCreature("Ana", riding=riding))
    return fight


@pytest.mark.parametrize(
    ("words", "riding", "deeds"),
    [
        ("I mount the horse", False, ["Mount"]),
        ("I get on my horse", False, ["Mount"]),
        ("mount my steed and charge the orc", False, ["Mount", "Longsword (two hands)"]),
        ("get off my horse", True, ["Dismount"]),
        ("I ride toward the orc and attack it with my longsword", True, ["Longsword"]),
    ],
)
def test_riding(words, riding, deeds):
    fight = field(riding)
    fight.say("Ana", words)
    assert [deed.action for deed in fight["Ana"].order.deeds] == deeds


@pytest.mark.parametrize(
    ("words", "height"),
    [("I fly up 30 feet", 50), ("fly down 10 feet and dodge", 10), ("I land", 0)],
)
def test_flying(words, height):
    fight = field()
    fight.do(c.SetCreature("Ana", height=20))
    fight.say("Ana", words)
    assert fight["Ana"].order.move.height == height
