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


def wizard():
    fight = Skirmish(open_ground(20, 8))
    fight.hero("Wiz", "wizard", 9, at="B4", spells="fly")
    fight.add("orc", at="P4")
    fight.d20(15)  # S8's save
    return fight


@pytest.mark.parametrize(
    "words", ["I cast fly on myself and fly up 30 feet", "cast fly, then go up 30 feet"]
)
def test_one_who_casts_fly_takes_off_in_the_same_order(words):
    fight = wizard()
    fight.say("Wiz", words)
    fight.round()
    assert fight["Wiz"].height == 30


@pytest.mark.parametrize(
    "move",
    [
        "fly up 20",
        "fly 20 feet up",
        "I fly toward the orc",
        "fly over to the orc",
        "fly away from Orc",
    ],
)
def test_to_fly_somewhere_is_not_to_cast_fly_again(move):
    fight = wizard()
    fight.declare("Wiz", "fly", move="up 30")
    fight.round()
    fight.say("Wiz", f"{move} and fire bolt the orc")
    order = fight["Wiz"].order
    assert [deed.action for deed in order.deeds] == ["Fire Bolt"]
    assert order.move.height == 50 or order.move.targets == (fight["Orc"].id,)
