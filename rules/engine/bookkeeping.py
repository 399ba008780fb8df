"""Hit points, conditions, counters, falls and rolls, outside the order of a round."""

import re

from rules.dice import check_expression
from rules.engine.editing import set_exact_hp
from rules.mechanics import health, repertoire, rolls
from rules.mechanics.dying import DOWN, exhaust, kill, set_hp, stabilise
from rules.mechanics.effects import add_effect, concentration, end_concentration, remove_effects
from rules.mechanics.reactions import choice_title, standing_choices
from rules.mechanics.records import Harm
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead, is_dying, is_shown, max_hp
from rules.model import DAMAGE_TYPES, SKILLS, Ability, Actor, Creature, Damage, Effect, Kind, Size
from rules.model.commands import ChangeCondition, ChangeCounter, ChangeHp, Fall, Roll, SetReaction
from rules.names import fold, listed, pick, quoted
from rules.refusals import Refusal, Unreadable
from rules.rounds import naming
from rules.rounds.resolution.rulings import MOST_ROUNDS, read_condition, read_damage

_MINUS = str.maketrans("−–—", "---")
_MOST_FALLING_DICE = 20
_MOST_FEET = 100_000
_MOST_DC = 1000


def change_hp(scene: Scene, actor: Actor, command: ChangeHp) -> None:
    typed = command.change.translate(_MINUS).strip()
    found = re.fullmatch(r"(temp\w*|[-+=])\s*(.+)", typed, re.IGNORECASE | re.DOTALL)
    if found is None:
        raise Unreadable(
            f"{quoted(typed)} could be damage or healing. Use -12, +2d4+2, =30 or temp 5."
        )
    sign, damage = found[1].lower(), read_damage(found[2])
    if command.type:
        damage = Damage(
            damage.dice, pick(command.type, {t: t for t in DAMAGE_TYPES}, "damage type")
        )
    creatures = naming.controlled(scene, actor, command.target)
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
        health.deal(scene, Harm(creature.id, amounts, notes=[told]), f"{creature.name} is hurt: ")
        return
    rolled = rolls.roll(scene, creature, check_expression(damage.dice), "hit points")
    if sign == "+":
        health.heal(scene, creature.id, rolled.value, rolled.text)
    elif sign == "=":
        if creature.owner is not None:
            scene.tell(Kind.NOTE, f"{creature.name} is set to {rolled.value} HP.", creature.id)
        set_exact_hp(scene, creature, rolled.value)
    elif rolled.value > 0:
        health.grant_temp_hp(scene, creature.id, rolled.value)
    else:
        scene.change(creature.id, temp_hp=0)


def change_condition(scene: Scene, actor: Actor, command: ChangeCondition) -> None:
    adding = [name for name in command.add.split(",") if name.strip()]
    removing = [name for name in command.remove.split(",") if name.strip()]
    if not adding and not removing:
        raise Refusal("Give a condition to add: or to remove:.")
    if command.rounds is not None and not 1 <= command.rounds <= MOST_ROUNDS:
        raise Refusal(f"The rounds must be from 1 to {MOST_ROUNDS:,}.")
    creatures = naming.find_each(scene, actor, command.target)
    for typed in removing:
        _remove_condition(scene, creatures, typed)
    if adding and all(is_dead(scene[creature.id]) for creature in creatures):
        raise Refusal(f"{creatures[0].name} is dead, and can take no condition.")
    for creature in creatures:
        for typed in adding:
            _add_condition(scene, scene[creature.id], typed, command.rounds)


def _add_condition(scene: Scene, creature: Creature, typed: str, rounds: int | None) -> None:
    level = re.fullmatch(r"exhaust\w*\s*([1-6])?", typed.strip(), re.IGNORECASE)
    if level is not None:
        tired = creature.effect("exhaustion")
        exhaust(
            scene, creature.id, int(level[1]) - (tired.amount if tired else 0) if level[1] else 1
        )
    elif fold(typed) == "dead":
        kill(scene, creature.id)
    elif fold(typed) == "stable":
        if not is_dying(creature):
            raise Refusal(f"{creature.name} is not dying.")
        stabilise(scene, creature.id)
    else:
        add_effect(scene, creature.id, Effect(read_condition(typed), rounds=rounds))


def _remove_condition(scene: Scene, creatures: list[Creature], typed: str) -> None:
    held = {e.name for c in creatures for e in scene[c.id].effects if is_shown(e.name)}
    if any(concentration(scene, creature.id) for creature in creatures):
        held.add("concentrating")
    if not held:
        raise Refusal(f"{listed((c.name for c in creatures), most=4)} has no condition to remove.")
    choices = {name: name for name in sorted(held)}
    name = pick(typed.lower().replace("paralysed", "paralyzed"), choices, "condition on it")
    for creature in (scene[creature.id] for creature in creatures):
        if name == "concentrating":
            end_concentration(scene, creature.id)
        elif name == "dead" and is_dead(creature):
            set_hp(scene, creature.id, 1)
        elif any(effect.name == name and effect.detail == DOWN for effect in creature.effects):
            raise Refusal(f"{creature.name} is {name} for want of hit points. Heal it with /hp.")
        else:
            remove_effects(scene, creature.id, name)


def change_counter(scene: Scene, actor: Actor, command: ChangeCounter) -> None:
    found = re.fullmatch(r"([-+=])\s*([0-9]{1,6})", command.change.translate(_MINUS).strip())
    if found is None:
        raise Unreadable(f"{quoted(command.change)} is not a change. Use -1, +2 or =3.")
    for creature in naming.controlled(scene, actor, command.who):
        resource = pick(command.name, repertoire.resources(creature, scene.rules), "counter")
        held, amount = repertoire.left(scene, creature, resource.name), int(found[2])
        wanted = {"-": held - amount, "+": min(resource.most, held + amount), "=": amount}[found[1]]
        if not 0 <= wanted <= resource.most:
            raise Refusal(f"{creature.name} has {held} of {resource.most} {resource.name}.")
        repertoire.spend(scene, creature.id, {resource.name: held - wanted})
        text = f"{creature.name}'s {resource.name}: {wanted}/{resource.most}."
        if creature.owner is None:
            scene.whisper(Kind.REPLY, text, actor.audience)
        else:
            scene.tell(Kind.NOTE, text, creature.id)


def fall(scene: Scene, actor: Actor, command: Fall) -> None:
    if not 1 <= command.feet <= _MOST_FEET:
        raise Refusal(f"A fall is from 1 to {_MOST_FEET:,} feet.")
    for creature in naming.find_each(scene, actor, command.target):
        count = min(_MOST_FALLING_DICE, command.feet // 10)
        size = creature.sheet.size
        if scene.rules.on("S10"):
            count = count * 2 ** max(0, size - Size.MEDIUM) // 2 ** max(0, Size.SMALL - size)
        lead = f"{creature.name} falls {command.feet} feet"
        if not count or is_dead(creature):
            scene.tell(Kind.NOTE, f"{lead}, and is none the worse.", creature.id)
            continue
        amounts, told = health.roll_damage(
            scene, creature, [(Damage(f"{count}d6", "bludgeoning"), "")]
        )
        if health.deal(scene, Harm(creature.id, amounts, notes=[told], falling=True), f"{lead}: "):
            add_effect(scene, creature.id, Effect("prone"))


def roll(scene: Scene, actor: Actor, command: Roll) -> None:
    if command.dc is not None and not -_MOST_DC <= command.dc <= _MOST_DC:
        raise Refusal(f"The DC must be from {-_MOST_DC:,} to {_MOST_DC:,}.")
    abilities = {name: ability for ability in Ability for name in (ability.value, ability.name)}
    for creature in naming.controlled(scene, actor, command.who):
        if command.kind == "save":
            ability = pick(command.what, abilities, "ability")
            trial = rolls.save(scene, creature, ability, command.dc)
        else:
            choices = {**abilities, **{skill: skill for skill in SKILLS}, "Initiative": Ability.DEX}
            what = pick(command.what, choices, "skill or ability")
            trial = rolls.check(scene, creature, what, command.dc)
            if fold(command.what) == "initiative":
                trial.label = "initiative"
        if command.advantage:
            (trial.advantages if command.advantage > 0 else trial.disadvantages).append("as asked")
        rolls.succeeds(scene, trial)


def set_reaction(scene: Scene, actor: Actor, command: SetReaction) -> None:
    creatures = naming.controlled(scene, actor, command.who)
    held = {name for creature in creatures for name in standing_choices(creature, scene.rules)}
    name = pick(command.reaction, {choice_title(name): name for name in sorted(held)}, "reaction")
    for creature in creatures:
        scene.change(creature.id, choices={**creature.choices, name: command.choice})
    names = listed((creature.name for creature in creatures), most=8)
    scene.whisper(Kind.REPLY, f"{names}, {choice_title(name)}: {command.choice}.", actor.audience)
