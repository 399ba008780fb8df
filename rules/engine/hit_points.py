"""Damage, healing and falls, outside the order of a round."""

import re
from functools import partial

from rules.dice import check_expression
from rules.engine.editing import set_exact_hp
from rules.mechanics import falling, health, rolls
from rules.mechanics.records import IncomingDamage
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import max_hp
from rules.model import DAMAGE_TYPES, Actor, Creature, Damage, Kind
from rules.model.commands import ChangeHp, Fall
from rules.names import fold, pick, quoted, signed
from rules.refusals import Refusal, Unreadable
from rules.rounds import naming

_MOST_FEET = 100_000


def change_hp(scene: Scene, actor: Actor, command: ChangeHp) -> None:
    typed = signed(command.change)
    found = re.fullmatch(r"(temp\w*|[-+=])\s*(.+)", typed, re.IGNORECASE | re.DOTALL)
    if found is None:
        raise Unreadable(
            f"{quoted(typed)} could be damage or healing. Use -12, +2d4+2, =30 or temp 5."
        )
    sign, damage = found[1].lower(), _read_damage(found[2])
    creatures = naming.controlled(scene, actor, command.target)
    if command.type:
        sheets = (creature.sheet for creature in creatures)
        own = (d.type for s in sheets for d in (*s.resistances, *s.immunities, *s.vulnerabilities))
        types = {kind: kind for kind in (*DAMAGE_TYPES, *own)}
        damage = Damage(damage.dice, pick(command.type, types, "damage type"))
    if sign != "=" and all(map(is_dead, creatures)):
        raise Refusal(f"{creatures[0].name} is dead. To bring it back, set its hit points, as =1.")
    for creature in creatures:
        if sign == "=" or not is_dead(creature):
            _change_one(scene, scene[creature.id], sign, damage)
    for creature in (scene[creature.id] for creature in creatures):
        temp = f", and {creature.temp_hp} temporary" if creature.temp_hp else ""
        text = f"{creature.name} has {creature.hp}/{max_hp(creature)} HP{temp}."
        scene.whisper(Kind.REPLY, text, actor.audience)


def _change_one(scene: Scene, creature: Creature, sign: str, damage: Damage) -> None:
    if sign == "-":
        amounts, told = health.roll_damage(scene, creature, [(damage, "")])
        tell = partial(health.tell_harm, lead=f"{creature.name} is hurt")
        health.deal(scene, IncomingDamage(creature.id, amounts, dice=told), tell)
        return
    rolled = rolls.roll(scene, creature, check_expression(damage.dice), "hit points")
    if sign == "+":
        health.heal(scene, creature.id, rolled.value, dice=rolled.text)
    elif sign == "=":
        if creature.player is not None:
            scene.tell(Kind.NOTE, f"{creature.name} is set to {rolled.value} HP.", creature.id)
        set_exact_hp(scene, creature, rolled.value)
    elif rolled.value > 0:
        health.grant_temp_hp(scene, creature.id, rolled.value)
    else:
        scene.change(creature.id, temp_hp=0)


def fall(scene: Scene, actor: Actor, command: Fall) -> None:
    if not 1 <= command.feet <= _MOST_FEET:
        raise Refusal(f"A fall is from 1 to {_MOST_FEET:,} feet.")
    for creature in naming.find_each(scene, actor, command.target):
        falling.fall(scene, scene[creature.id], command.feet)


def _read_damage(typed: str) -> Damage:
    """Dice, and a type after them if there is one."""
    dice, _, last = typed.strip().rpartition(" ")
    if fold(last) in DAMAGE_TYPES and dice:
        return Damage(check_expression(dice), fold(last))
    return Damage(check_expression(typed))
