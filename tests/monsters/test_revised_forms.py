"""In a 2024 campaign, a borrowed form and a pasted block both fight by 2024's lines."""

import pytest

from bot.importers.monsters import read_monsters
from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground

BLOCK = b"""Bog Newt
Large Beast, Unaligned
AC 12 Initiative +4 (14)
HP 30
Speed 30 ft.
STR 14 DEX 10 CON 12 INT 2 WIS 10 CHA 4
CR 1
Actions
Bite. Melee Attack Roll: +4, reach 5 ft. Hit: 5 Piercing damage. If the target is a Medium or smaller creature, it has the Prone condition.
Bonus Actions
Spit (Recharge 6). Dexterity Saving Throw: DC 12, one creature within 30 feet. Failure: 6 Acid damage. Success: Half damage.
"""  # noqa: E501


def arena(edition):
    fight = Skirmish(open_ground(), edition=edition, reload=True)
    fight.dummy(at="C3")
    return fight


# 2024's wolf knocks its prey down with no save, and 2014's allows one.
@pytest.mark.parametrize(("edition", "falls"), [("2024", True), ("2014", False)])
def test_wild_shape_takes_the_editions_beast(edition, falls):
    fight = arena(edition)
    fight.hero("Ana", "druid", 2, at="B3")
    fight.declare("Ana", "wild shape" if edition == "2014" else "wait", **_shaping(edition))
    fight.round()
    fight.d20(15)
    fight.declare("Ana", "bite", "Dummy")
    fight.round()
    assert (fight.wounds("Dummy") > 0, "prone" in fight.conditions("Dummy")) == (True, falls)


def _shaping(edition):
    return {"using": "wolf"} | ({"bonus": "wild shape"} if edition == "2024" else {})


@pytest.mark.parametrize(("edition", "falls"), [("2024", True), ("2014", False)])
def test_polymorph_gives_the_editions_beast(edition, falls):
    fight = arena(edition)
    fight.hero("Ana", "wizard", 7, at="A3", spells="polymorph")
    fight.hero("Bo", "fighter", 3, at="B3")
    fight.declare("Ana", "polymorph", "Bo", using="wolf")
    fight.round()
    fight.d20(15)
    fight.declare("Bo", "bite", "Dummy")
    fight.round()
    assert (fight["Bo"].sheet.name, "prone" in fight.conditions("Dummy")) == ("Wolf", falls)


def test_a_pasted_block_uses_its_action_and_bonus_action_with_no_ruling():
    fight, (newt,) = arena("2024"), read_monsters(BLOCK).sheets
    fight.do(c.AddMonsters(newt, 1, "party", "D3"))
    fight.d20(15)
    fight.declare("Bog Newt", "bite", "Dummy", bonus="spit")
    fight.round()
    assert (fight.wounds("Dummy"), fight.prompt, newt.initiative) == (5 + 3, None, 4)
    assert "prone" in fight.conditions("Dummy")
