"""The actions that every creature has."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.features.wits import INFLUENCE, STUDY
from rules.features.wrestling import is_a_hold
from rules.grid import Space, doors
from rules.mechanics import placement, rolls
from rules.mechanics.catalogue import has, script
from rules.mechanics.dying import KNOCKED_OUT, stabilise
from rules.mechanics.effects import (
    add_effect,
    concentration,
    end_concentration,
    impose,
    remove_effects,
)
from rules.mechanics.hooks import Feature
from rules.mechanics.ordinary_actions import (
    DASH,
    DISENGAGE,
    DISMOUNT,
    DODGE,
    HELP,
    HIDE,
    MOUNT,
    SEARCH,
    SHOVE,
    basic,
)
from rules.mechanics.payloads import refer
from rules.mechanics.records import Use
from rules.mechanics.repertoire import ANYONE
from rules.mechanics.roll_modifiers import modified
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dying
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
    Rule,
    Tag,
    Until,
)
from rules.refusals import Refusal

_MEDICINE_DC = 10
_FLAT = re.compile(r"(.+?)\s*\+\s*(\d+)((?:\s*\[.*)?)")  # dice, their bonus, and any labels


_ALWAYS = (
    DASH,
    DODGE,
    HIDE,
    HELP,
    basic("Grapple", "grapple", Aim.ENEMY, Tag.STRIKE),
    SHOVE,
    basic("Push", "shove", Aim.ENEMY, Tag.STRIKE),
    basic("Stabilize", "stabilize", Aim.ALLY),
    basic("Healer's Kit", "stabilize", Aim.ALLY),
    SEARCH,
    basic("Surrender", "surrendered", Aim.SELF, Tag.STANCE),
    basic("Door", "door", Aim.SQUARE, cost=Cost.FREE),
    MOUNT,
    DISMOUNT,
    basic("Improvise", "improvise", Aim.SELF),
)
_ESCAPE = basic("Escape", "escape", Aim.SELF)
_LET_GO = basic("End Concentration", "end concentration", Aim.SELF, Tag.STANCE, cost=Cost.FREE)


@script(ANYONE)
class Anyone(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        yield from _ALWAYS
        if rules.policies.skill_actions:
            yield from (INFLUENCE, STUDY)
        if not rules.on(Rule.NO_DISENGAGE):
            yield DISENGAGE
        if any(is_a_hold(effect) for effect in me.effects):
            yield _ESCAPE
        if (me.true_form or me.sheet).spellcasting:
            yield _LET_GO
        for weapon in me.sheet.actions:
            if Tag.LIGHT in weapon.tags and weapon.reach and weapon.cost is Cost.ACTION:
                yield off_hand(me, weapon)


def off_hand(me: Creature, weapon: Action) -> Action:
    """Two-weapon fighting: the same attack as a bonus action, without the ability's damage."""
    abilities = (Ability.STR, Ability.DEX) if Tag.FINESSE in weapon.tags else (Ability.STR,)
    bonus = max(me.sheet.modifier(ability) for ability in abilities)
    bare = weapon if has(me, "two-weapon fighting") else less_modifier(weapon, bonus)
    return replace(bare, cost=Cost.BONUS, tags=weapon.tags | {Tag.OFF_HAND})


def less_modifier(weapon: Action, bonus: int) -> Action:
    """Without an ability's modifier on its damage, unless that is a penalty."""
    first, *others = weapon.payloads
    flat = _FLAT.fullmatch(first.damage[0].dice) if first.damage else None
    if flat is None or bonus <= 0:
        return weapon
    rest = int(flat[2]) - bonus
    bare = Damage(f"{flat[1]}{f'+{rest}' * (rest > 0)}{flat[3]}", first.damage[0].type)
    return replace(weapon, payloads=(replace(first, damage=(bare, *first.damage[1:])), *others))


@script("dash")
class Dash(Feature):
    """The movement comes from the action's tags."""

    def perform(self, scene: Scene, use: Use) -> None:
        verb = "dashes"
        if Tag.DISENGAGE in use.action.tags:
            verb = "dashes backward" if scene.rules.on(Rule.NO_DISENGAGE) else "disengages"
        scene.tell(Kind.MOVE, f"{scene[use.actor].name} {verb}.", use.actor, means=use.action.name)


@script("end concentration")
class EndConcentration(Feature):
    def vet(self, scene: Scene, use: Use) -> None:
        if concentration(scene, use.actor) is None:
            raise Refusal(f"{scene[use.actor].name} is not concentrating on a spell.")

    def perform(self, scene: Scene, use: Use) -> None:
        end_concentration(scene, use.actor)


@script("dodging")
class Dodging(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        add_effect(scene, use.actor, Effect(self.name, lasts=Until.ITS_TURN_STARTS))


@script("help")
class Help(Feature):
    """On an enemy, it helps the next ally to attack it. On an ally, that ally's next roll."""

    def vet(self, scene: Scene, use: Use) -> None:
        if use.targets == (use.actor,):
            raise Refusal("Help needs a target: the ally to help, or the enemy to distract.")

    def doubt(self, scene: Scene, use: Use) -> str:
        friendly = any(scene[key].side == scene[use.actor].side for key in use.targets)
        if friendly and not aids_attacks(scene):
            return "Help gives an ally advantage only on a check. For an attack, name the enemy."
        return ""

    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        return ["helped" if scene[key].side == me.side else "distracted" for key in use.targets]

    def perform(self, scene: Scene, use: Use) -> None:
        helper, target = scene[use.actor], scene[use.targets[0]]
        friendly = helper.side == target.side
        text = f"{helper.name} {'helps' if friendly else 'distracts'} {target.name}."
        scene.tell(Kind.NOTE, text, helper.id, target.id)
        name = "helped" if friendly else "distracted"
        add_effect(
            scene, target.id, Effect(name, helper.id, lasts=Until.YOUR_TURN_STARTS), quietly=True
        )


def aids_attacks(scene: Scene) -> bool:
    """Whether Help on an ally does, as it did in 2014."""
    return any("attack" in modifier.on for modifier in scene.ruleset.passives["helped"].modifiers)


@script("surrendered")
class Surrendered(Feature):
    """W8: it gives no more orders, and is defeated."""

    def perform(self, scene: Scene, use: Use) -> None:
        scene.tell(Kind.CONDITION, f"{scene[use.actor].name} surrenders.", use.actor)
        remove_effects(scene, use.actor, "fleeing", quietly=True)
        impose(scene, use.actor, Effect(self.name))


@script("stabilize")
class Stabilize(Feature):
    """By a Medicine check or, with a healer's kit, without one."""

    def makes_check(self, action: Action) -> bool:
        return action.name == "Stabilize"

    def vet(self, scene: Scene, use: Use) -> None:
        if use.targets == (use.actor,):
            raise Refusal(f"{use.action.name} needs a target: name who is dying.")

    def perform(self, scene: Scene, use: Use) -> None:
        me, patient = scene[use.actor], scene[use.targets[0]]
        if patient.hp > 0 and has(patient, KNOCKED_OUT):
            test = modified(scene, rolls.check(scene, me, "Medicine", _MEDICINE_DC), use)
            if rolls.succeeds(scene, test, "for first aid"):
                remove_effects(scene, patient.id, KNOCKED_OUT)
        elif not is_dying(patient):
            scene.tell(Kind.NOTE, f"{patient.name} needs no stabilising.", patient.id)
        elif not self.makes_check(use.action):
            scene.tell(Kind.NOTE, f"{me.name} uses a healer's kit.", me.id)
            stabilise(scene, patient.id)
        elif rolls.succeeds(
            scene, modified(scene, rolls.check(scene, me, "Medicine", _MEDICINE_DC), use)
        ):
            stabilise(scene, patient.id)


@script("door")
class Door(Feature):
    """Opens a door, or closes it. With no square named, one next to the creature."""

    def perform(self, scene: Scene, use: Use) -> None:
        me, grid = scene[use.actor], scene.fight.grid
        if grid is None or me.space is None:
            refer(scene, use, "It opens or closes a door.")
            return
        crowd = placement.known_crowd(scene, me, me.space[:2])
        for door in doors.at_hand(grid, me.space, use.square):
            # Two who were told to move one door both saw it as it was, and so meant the same.
            moved = f"door {sorted(set(doors.span(grid, door)))} in wave {scene.fight.wave}"
            if any(moved in other.turn.once for other in scene if other.id != me.id):
                return
            swung = doors.swung(grid, door)
            there = (scene[key] for square in doors.span(grid, door) for key in crowd.at(square))
            if all(swung.fits(c.space) for c in (me, *there) if c.space and grid.fits(c.space)):
                scene.set(grid=swung)
                if scene.fight.agenda is not None:
                    scene.first_time(me.id, moved)
                _clear_doorway(scene, me, doors.span(grid, door))
                verb = "opens" if door.closed else "closes"
                scene.tell(Kind.NOTE, f"{me.name} {verb} the door {door.where}.", me.id)
                return
        scene.tell(Kind.MISS, f"{me.name} finds no door that will move.", me.id)


def _clear_doorway(scene: Scene, closer: Creature, squares: list[Space]) -> None:
    """Of those who were unseen in it."""
    for square in squares:
        there = (scene[key].space for key in scene.crowd.at(square))
        if not all(scene.crowd.grid.fits(space) for space in there if space):
            placement.make_way(scene, closer, square)


@script("improvise")
class Improvise(Feature):
    """Free text, which the GM rules on. It arrives as the action's text."""

    def perform(self, scene: Scene, use: Use) -> None:
        order = scene[use.actor].turn.order
        aimed = {key for deed in order.deeds for key in deed.targets} if order else set()
        aimed.discard(use.actor)
        text = use.action.text or "It does something that its player will describe."
        costs = (
            (deed.cost for deed in order.deeds if deed.action == use.action.name) if order else ()
        )
        cost = next(iter(costs), Cost.ACTION)
        refer(scene, use, text, list(aimed) if len(aimed) == 1 else (), improvised=cost)
