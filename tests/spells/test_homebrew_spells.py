"""What built-in spells do as data, a GM's spell can do."""

import pytest

from rules.model import Ability, Actor, Sheet, Spellcasting
from rules.model import commands as c
from rules.packs import BadPack
from tests.support.content import taught
from tests.support.fight import Skirmish, open_ground
from tests.support.spells import cast


def knowing(fields):
    """Ana at A4, who knows Knack, against a Dummy at G4."""
    ruleset = taught(f"[spell.knack]\nlevel = 1\nrange = 60\n{fields}")
    fight = Skirmish(open_ground(24, 9), off=["S7", "S8"], ruleset=ruleset)
    magic = Spellcasting(Ability.INT, 15, 7, 20, 9, ("Knack",))
    fight.do(
        c.Join(1, 1, Sheet("Ana", (10,) * 6, 100, 10, spellcasting=(magic,)), at="A4"), Actor(1)
    )
    fight.dummy(at="G4")
    return fight


@pytest.mark.parametrize(("using", "level", "count"), [("", 1, 2), ("", 3, 4), ("bat", 3, 5)])
def test_it_summons(using, level, count):
    fight = knowing("summons.creatures = { imp = { dice = 2, per_level = 1 }, bat = 5 }")
    cast(fight, "Knack", "C4", using=using, level=level)
    kinds = [each.sheet.name.lower() for each in fight.scene if each.summoned_by]
    assert kinds == [using or "imp"] * count


def test_an_unknown_creature_is_named_before_anything_is_spent():
    fight = knowing("summons.creatures.snark = 1")
    assert "snark" in fight.refused(fight.declare, "Ana", "Knack", "C4")


def test_it_teleports_and_then_lands_the_rest():
    fight = knowing('teleports = true\nto = "self"\ntemp_hp = 5')
    cast(fight, "Knack", "E7")
    assert (fight.square("Ana"), fight["Ana"].temp_hp) == ("E7", 5)


def test_it_drives_off():
    fight = knowing('save = "wis"\nflees = true')
    fight.d20(2)
    assert "is driven to M" in cast(fight, "Knack")


@pytest.mark.parametrize(("hp", "dies"), [(200, True), (199, False)])
def test_it_slays_by_hit_points(hp, dies):
    fight = knowing(f"slays = true\nonly.most_hp = {hp}")
    cast(fight, "Knack")
    assert bool(fight["Dummy"].effect("dead")) is dies


def test_a_sole_spell_ends_its_earlier_casting():
    fight = knowing('duration = "1 hour"\nsole = true\neffects = "foresight"')
    cast(fight, "Knack")
    cast(fight, "Knack", "")
    assert [each.name for each in fight.scene if each.effects] == ["Ana"]


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ("hovers = 20", "needs `again`"),
        ("teleports = true\nsummons.creatures.imp = 1", "not go with"),
    ],
)
def test_fields_that_could_not_be_played_together_are_refused(fields, fault):
    with pytest.raises(BadPack, match=fault):
        knowing(fields)
