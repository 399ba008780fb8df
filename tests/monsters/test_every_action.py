"""Every action of every SRD monster, through the engine."""

from dataclasses import replace

import pytest

from rules.content import monster, monster_names
from rules.content.played_traits import PLAYED_TRAITS
from rules.model import Aim, Cost, Effect, Payload, Size, evolve
from tests.support.content import IDS
from tests.support.fight import Skirmish, open_ground


def facing(name, action):
    """The monster, and next to it a target that the action can be used on."""
    fight = Skirmish(open_ground(14, 10))
    fight.add(name, name="Monster", at="C3")
    small = {"size": Size.SMALL, "scores": (1, 1, 1, 1, 1, 1)}
    fight.dummy(side="party", at="B3", hp=5000, ac=1, sheet=small)
    steps = {step for routine in action.routines for step in routine}
    limits = [a.only for a in monster(name).actions if a.only and a.name in {action.name, *steps}]
    states = tuple(Effect(only.having[0], fight["Monster"].id) for only in limits if only.having)
    creatures = [
        evolve(c, effects=states) if c.name == "Dummy" else c for c in fight.fight.creatures
    ]
    fight.fight = replace(fight.fight, creatures=tuple(creatures))
    fight.hp("Monster", f"={(fight['Monster'].hp + 1) // 2}")
    fight.d20(12)
    return fight


def declare(fight, action):
    target = {Aim.ENEMY: "Dummy", Aim.SQUARE: "J5"}.get(action.aim, "")
    if action.cost is not Cost.LEGENDARY:
        return fight.declare("Monster", action.name, target)
    name = action.name
    if action.script.startswith("cast"):
        known = fight["Monster"].sheet.spellcasting[0].spells
        name = next(
            spell for spell in ("Flame Strike", "Ray of Frost", "Banishment") if spell in known
        )
    return fight.declare("Monster", "wait", legendary=f"{name} on {target}" if target else name)


def marks(fight):
    return [(c.hp, c.space, c.sheet, [e.name for e in c.effects]) for c in fight.fight.creatures]


def may_ask(sheet, action):
    """Naming one part of a Multiattack brings the rest of it along."""
    own = {action.name, *(step for routine in action.routines for step in routine)}
    wholes = [a for a in sheet.actions if any(own & set(routine) for routine in a.routines)]
    along = {step for whole in wholes for routine in whole.routines for step in routine}
    return any(a.needs_ruling for a in sheet.actions if a.name in along or a in wholes)


@pytest.mark.parametrize("name", monster_names())
def test_each_action_does_something_or_asks_the_gm(name):
    sheet = monster(name)
    for action in sheet.actions:
        fight = facing(name, action)
        before = marks(fight)
        declare(fight, action)
        if fight["Dummy"].effect("dead") is None:
            fight.declare("Dummy", "wait")
        story = fight.resolve()
        assert "cannot do as ordered" not in story, action.name
        if fight.prompt:
            assert action.needs_ruling or may_ask(sheet, action), action.name
        else:
            assert not action.needs_ruling, action.name
            fleeting = any(
                sign in story for sign in ("Perception", "no longer", "loses", "Last call", "casts")
            )
            only_told = action.payloads == (Payload(note=action.text),) and action.text in story
            idle = action.name == "Reel" or (action.forms and "another shape" in story)
            assert marks(fight) != before or fleeting or only_told or idle, action.name
        while fight.prompt:
            fight.answer("Done")


def test_every_script_that_a_stat_block_names_is_in_the_catalogue():
    actions = [action for name in monster_names() for action in monster(name).actions]
    scripts = {part.script for action in actions for part in (action, *action.payloads)}
    assert scripts - {""} <= IDS


def test_every_played_trait_is_in_the_catalogue():
    assert {name for names in PLAYED_TRAITS.values() for name in names} <= IDS
