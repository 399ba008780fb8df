"""The actions that every creature has."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.grid import Cover, Space, Tile, distance
from rules.mechanics import geometry, rolls
from rules.mechanics.catalogue import entry, has
from rules.mechanics.dying import stabilise
from rules.mechanics.effects import add_effect, impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import refer
from rules.mechanics.placement import push
from rules.mechanics.records import Attack, Trial, Use
from rules.mechanics.repertoire import ANYONE
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_able, is_dying, is_hidden, speed
from rules.model import (
    Ability,
    Action,
    Aim,
    Cost,
    Creature,
    Damage,
    Effect,
    HouseRules,
    Kind,
    Source,
    Tag,
)
from rules.refusals import Refusal

_MEDICINE_DC = 10
_SEARCH_DC = 10  # of a creature that the GM hid, before its Stealth bonus


def _basic(name: str, script: str, aim: Aim, *tags: Tag, cost: Cost = Cost.ACTION) -> Action:
    reach = 0 if aim is Aim.SELF else 5
    return Action(name, Source.BASIC, cost, aim, reach=reach, tags=frozenset(tags), script=script)


# Features that grant one of these as a bonus action use `replace(DASH, cost=Cost.BONUS)`.
DASH = _basic("Dash", "dash", Aim.SELF, Tag.DASH, Tag.STANCE)
DISENGAGE = _basic("Disengage", "dash", Aim.SELF, Tag.DISENGAGE, Tag.STANCE)
DODGE = _basic("Dodge", "dodging", Aim.SELF, Tag.STANCE)
HIDE = _basic("Hide", "hide", Aim.SELF)
_ALWAYS = (
    DASH,
    DODGE,
    HIDE,
    _basic("Help", "help", Aim.ALLY),
    _basic("Grapple", "grapple", Aim.ENEMY, Tag.STRIKE),
    _basic("Shove", "shove", Aim.ENEMY, Tag.STRIKE),
    _basic("Push", "shove", Aim.ENEMY, Tag.STRIKE),
    _basic("Stabilize", "stabilize", Aim.ALLY),
    _basic("Healer's Kit", "stabilize", Aim.ALLY),
    _basic("Search", "search", Aim.SELF),
    _basic("Door", "door", Aim.SQUARE, cost=Cost.FREE),
    _basic("Improvise", "improvise", Aim.SELF),
)
_ESCAPE = _basic("Escape", "escape", Aim.SELF)


@entry(ANYONE)
class Anyone(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        yield from _ALWAYS
        if not rules.on("S9"):
            yield DISENGAGE
        if any(_is_a_hold(effect) for effect in me.effects):
            yield _ESCAPE
        for weapon in me.sheet.actions:
            if Tag.LIGHT in weapon.tags and weapon.reach and weapon.cost is Cost.ACTION:
                yield _off_hand(me, weapon)


def _off_hand(me: Creature, weapon: Action) -> Action:
    """Two-weapon fighting: the same attack as a bonus action, without the ability's damage."""
    abilities = (Ability.STR, Ability.DEX) if Tag.FINESSE in weapon.tags else (Ability.STR,)
    bonus = max(me.sheet.modifier(ability) for ability in abilities)
    first, *others = weapon.payloads
    flat = re.fullmatch(r"(.+?)\s*\+\s*(\d+)", first.damage[0].dice) if first.damage else None
    if flat and bonus > 0 and not has(me, "two-weapon fighting"):
        rest = int(flat[2]) - bonus
        bare = Damage(f"{flat[1]}+{rest}" if rest > 0 else flat[1], first.damage[0].type)
        first = replace(first, damage=(bare, *first.damage[1:]))
    tags = weapon.tags | {Tag.OFF_HAND}
    return replace(weapon, cost=Cost.BONUS, payloads=(first, *others), tags=tags)


@entry("dash")
class Dash(Feature):
    """The movement comes from the action's tags."""

    def perform(self, scene: Scene, use: Use) -> None:
        verb = "dashes"
        if Tag.DISENGAGE in use.action.tags:
            verb = "dashes backward" if scene.rules.on("S9") else "disengages"
        scene.tell(Kind.MOVE, f"{scene[use.actor].name} {verb}.", use.actor)


@entry("dodging")
class Dodging(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        add_effect(scene, use.actor, Effect(self.name, rounds=1))

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if is_able(me) and speed(me) and not attack.unseen:
            attack.disadvantages.append("target dodging")

    def before_roll(self, scene: Scene, me: Creature, trial: Trial) -> None:
        if trial.kind == "save" and trial.ability is Ability.DEX and is_able(me) and speed(me):
            trial.advantages.append(self.name)


@entry("help")
class Help(Feature):
    """On an enemy, it helps the next ally to attack it. On an ally, that ally's next roll."""

    def vet(self, scene: Scene, use: Use) -> None:
        if use.targets == (use.actor,):
            raise Refusal("Help needs a target: the ally to help, or the enemy to distract.")

    def perform(self, scene: Scene, use: Use) -> None:
        helper, target = scene[use.actor], scene[use.targets[0]]
        friendly = helper.side == target.side
        text = f"{helper.name} {'helps' if friendly else 'distracts'} {target.name}."
        scene.tell(Kind.NOTE, text, helper.id, target.id)
        name = "helped" if friendly else "distracted"
        # It must outlast the round if the one whom it would help has already acted.
        add_effect(scene, target.id, Effect(name, helper.id, rounds=2), quietly=True)


@entry("helped")
class Helped(Feature):
    def before_roll(self, scene: Scene, me: Creature, trial: Trial) -> None:
        if trial.kind != "save" and trial.label != "initiative":
            trial.advantages.append("Help")
            remove_effects(scene, me.id, self.name, quietly=True)


@entry("distracted")
class Distracted(Feature):
    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        effect = me.effect(self.name)
        if effect and effect.source != attack.creature and scene[attack.creature].side != me.side:
            attack.advantages.append("Help")
            remove_effects(scene, me.id, self.name, quietly=True)


@entry("hide")
class Hide(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        enemies = [c for c in scene if c.side != me.side and not has(c, "incapacitated")]
        enemies = [c for c in enemies if not has(c, "dead") and not is_hidden(c)]
        if any(in_plain_view(scene, enemy, me) for enemy in enemies):
            scene.tell(Kind.MISS, f"{me.name} cannot hide in plain view.", me.id)
            return
        stealth = rolls.attempt(scene, rolls.check(scene, me, "Stealth"))
        noticed = any(rolls.passive(scene, c, "Perception") >= stealth.total for c in enemies)
        outcome = "noticed" if noticed else "hidden"
        scene.tell(Kind.ROLL, f"{rolls.verdict(scene, stealth, 'to hide')}, {outcome}", me.id)
        if not noticed:
            impose(scene, me.id, Effect("hidden", amount=stealth.total))


def in_plain_view(scene: Scene, watcher: Creature, me: Creature) -> bool:
    """On a map, with no wall to hide behind. Without a map, the table judges that."""
    return (
        me.space is not None
        and scene.rules.on("G3")
        and geometry.sees(scene, watcher, me)
        and geometry.cover(scene, watcher, me, ranged=False) is Cover.NONE
    )


@entry("search")
class Search(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        perception = rolls.check(scene, me, "Perception")
        rolls.succeeds(scene, perception, "to search")
        for other in scene:
            hiding = other.effect("hidden")
            if hiding and other.side != me.side and geometry.has_line(scene, me, other):
                dc = hiding.amount or _SEARCH_DC + rolls.check(scene, other, "Stealth").total
                if perception.total >= dc:
                    remove_effects(scene, other.id, "hidden")


def outwrestles(scene: Scene, attacker: Creature, defender: Creature, purpose: str) -> bool:
    """Athletics against the better of Athletics and Acrobatics. A tie leaves things as they are."""
    attempt = rolls.check(scene, attacker, "Athletics")
    return _contest(scene, attempt, _nimblest(scene, defender), purpose)


def _nimblest(scene: Scene, creature: Creature) -> Trial:
    skills = (rolls.check(scene, creature, skill) for skill in ("Athletics", "Acrobatics"))
    return max(skills, key=lambda trial: trial.total)


def _contest(scene: Scene, attempt: Trial, defence: Trial, purpose: str) -> bool:
    if has(scene[defence.creature], "incapacitated"):
        return True
    rolls.attempt(scene, attempt)
    rolls.attempt(scene, defence)
    won = attempt.total > defence.total
    text = f"{rolls.verdict(scene, attempt, purpose)}, against {rolls.verdict(scene, defence)}"
    text += ", success" if won else ", failure"
    scene.tell(Kind.ROLL, text, attempt.creature, defence.creature)
    return won


class Wrestle(Feature):
    def vet(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if use.targets and all(scene[key].sheet.size > me.sheet.size + 1 for key in use.targets):
            raise Refusal(
                f"{scene[use.targets[0]].name} is too big for {me.name} to {self.name}: "
                "the target can be one size larger at most."
            )

    def wins(self, scene: Scene, use: Use) -> bool:
        remove_effects(scene, use.actor, "hidden")
        scene.doings.append((use.actor, False))
        return outwrestles(scene, scene[use.actor], scene[use.targets[0]], f"to {self.name}")


@entry("grapple")
class Grapple(Wrestle):
    def perform(self, scene: Scene, use: Use) -> None:
        if self.wins(scene, use):
            add_effect(scene, use.targets[0], Effect("grappled", use.actor))


@entry("shove")
class Shove(Wrestle):
    """Shove knocks down, and Push drives back."""

    def perform(self, scene: Scene, use: Use) -> None:
        if not self.wins(scene, use):
            return
        if use.action.name == "Push":
            push(scene, use.targets[0], scene[use.actor], 5)
        else:
            add_effect(scene, use.targets[0], Effect("prone"))


def _is_a_hold(effect: Effect) -> bool:
    return effect.name == "grappled" or effect.escape_dc is not None


@entry("escape")
class Escape(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        hold = next(filter(_is_a_hold, me.effects), None)
        if hold is None:
            return
        trial = _nimblest(scene, me) if hold.name == "grappled" else None
        trial = trial or rolls.check(scene, me, Ability.STR)
        if hold.escape_dc is None and hold.source in scene.creatures:
            grip = rolls.check(scene, scene[hold.source], "Athletics")
            free = _contest(scene, trial, grip, "to escape")
        else:
            trial.dc = hold.escape_dc or 10
            free = rolls.succeeds(scene, trial, "to escape")
        if free:
            remove_effects(scene, me.id, lambda e: _is_a_hold(e) and e.source == hold.source)


@entry("stabilize")
class Stabilize(Feature):
    """By a Medicine check or, with a healer's kit, without one."""

    def vet(self, scene: Scene, use: Use) -> None:
        if use.targets == (use.actor,):
            raise Refusal(f"{use.action.name} needs a target: name who is dying.")

    def perform(self, scene: Scene, use: Use) -> None:
        me, patient = scene[use.actor], scene[use.targets[0]]
        if not is_dying(patient):
            scene.tell(Kind.NOTE, f"{patient.name} needs no stabilising.", patient.id)
        elif use.action.name != "Stabilize":
            scene.tell(Kind.NOTE, f"{me.name} uses a healer's kit.", me.id)
            stabilise(scene, patient.id)
        elif rolls.succeeds(scene, rolls.check(scene, me, "Medicine", _MEDICINE_DC)):
            stabilise(scene, patient.id)


@entry("door")
class Door(Feature):
    """Opens a door, or closes it. With no square named, one next to the creature."""

    def perform(self, scene: Scene, use: Use) -> None:
        me, grid = scene[use.actor], scene.grid
        if grid is None or me.space is None:
            refer(scene, use, "It opens or closes a door.")
            return
        x, y, side = me.space
        around = [
            Space(i, j) for j in range(y - 1, y + side + 1) for i in range(x - 1, x + side + 1)
        ]
        doors = [
            space
            for space in ([Space(*use.square)] if use.square else around)
            if grid.contains(space)
            and grid.tile(space.x, space.y) in (Tile.DOOR, Tile.OPEN_DOOR)
            and distance(me.space, space) == geometry.ENGAGED
            and not scene.crowd.at(space)
        ]
        if not doors:
            scene.tell(Kind.MISS, f"{me.name} finds no door that will move.", me.id)
            return
        door = doors[0]
        opening = grid.tile(door.x, door.y) == Tile.DOOR
        scene.set(grid=grid.with_tiles({door[:2]: Tile.OPEN_DOOR if opening else Tile.DOOR}))
        verb = "opens" if opening else "closes"
        scene.tell(Kind.NOTE, f"{me.name} {verb} the door at {door.name}.", me.id)


@entry("improvise")
class Improvise(Feature):
    """Free text, which the GM rules on. It arrives as the action's text."""

    def perform(self, scene: Scene, use: Use) -> None:
        refer(scene, use, use.action.text or "It does something that its player will describe.")
