"""Nothing limited is spent where it could make no difference."""

import pytest

from rules.model import HIT_DICE
from rules.model import commands as c
from tests.support.fight import Skirmish
from tests.support.spells import cast, caster


def legendary_resistances_spent(monster, spell):
    fight = Skirmish(off=("C5",))
    caster(fight, spell)
    fight.add(monster, name="Ash")
    fight.d20(2)
    cast(fight, spell, "Ash")
    return fight["Ash"].spent.get("Legendary Resistance", 0)


@pytest.mark.parametrize(
    ("monster", "spell", "spent"),
    [
        ("adult red dragon", "fireball", 0),
        ("adult red dragon", "lightning bolt", 1),
        ("adult red dragon", "hypnotic pattern", 1),
        ("lich", "hypnotic pattern", 0),
        ("lich", "fear", 0),
        ("tarrasque", "hold monster", 0),
    ],
)
def test_legendary_resistance_is_kept_where_failing_does_nothing(monster, spell, spent):
    assert legendary_resistances_spent(monster, spell) == spent


@pytest.mark.parametrize(("spell", "spent"), [("poison spray", 0), ("sacred flame", 1)])
def test_a_monk_keeps_its_ki_against_poison(spell, spent):
    fight = Skirmish()
    caster(fight, spell)
    fight.hero("Mo", "monk", 14)
    fight.d20(2)
    cast(fight, spell, "Mo")
    assert fight["Mo"].spent.get("Ki points", 0) == spent


@pytest.mark.parametrize(
    ("kind", "off", "wound", "spent"),
    [
        ("short", ("S13",), 0, 0),
        ("short", ("S13",), 1, 1),
        ("short", ("S13",), 12, 2),
        ("short", ("S13",), 30, 3),
        ("long", ("S13",), 30, 0),
        ("long", (), 1, 1),
    ],
)
def test_hit_dice_are_spent_only_until_healed(kind, off, wound, spent):
    fight = Skirmish(off=off)
    fight.hero("Ana", "fighter", 4)
    fight.hp("Ana", f"-{wound}")
    fight.faces(10, 5)
    fight.do(c.Rest(kind=kind, spend=3, who="Ana"))
    assert fight["Ana"].spent.get(HIT_DICE, 0) == spent
