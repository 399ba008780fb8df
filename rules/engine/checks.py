"""Checks and saves that a member asks for."""

from rules.mechanics import rolls
from rules.mechanics.records import INITIATIVE
from rules.mechanics.scene import Scene
from rules.model import SKILLS, Ability, Actor
from rules.model.commands import Roll
from rules.names import fold, pick
from rules.refusals import Refusal
from rules.rounds import naming

_MOST_DC = 1000


def roll(scene: Scene, actor: Actor, command: Roll) -> None:
    if command.dc is not None and not -_MOST_DC <= command.dc <= _MOST_DC:
        raise Refusal(f"The DC must be from {-_MOST_DC:,} to {_MOST_DC:,}.")
    abilities = {name: ability for ability in Ability for name in (ability.value, ability.name)}
    for creature in naming.controlled(scene, actor, command.who):
        if command.kind == "save":
            ability = pick(command.what, abilities, "ability")
            test = rolls.save(scene, creature, ability, command.dc)
        else:
            choices = {**abilities, **{skill: skill for skill in SKILLS}, "Initiative": Ability.DEX}
            what = pick(command.what, choices, "skill or ability")
            test = rolls.check(scene, creature, what, command.dc)
            if fold(command.what) == "initiative":
                test.label = INITIATIVE
        if command.advantage:
            (test.advantages if command.advantage > 0 else test.disadvantages).append("as asked")
        rolls.succeeds(scene, test)
