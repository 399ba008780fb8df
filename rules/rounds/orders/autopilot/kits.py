"""What a creature can pay for at this moment, sorted by what it is good for."""

import math
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from rules.characters.spell_points import COSTS
from rules.dice import mean
from rules.features.masteries import nicking
from rules.mechanics import belongings, geometry, performing, precedents, repertoire
from rules.mechanics.catalogue import has
from rules.mechanics.scene import Scene
from rules.model import Action, Aim, Cost, Creature, Sheet, Source, Tag, evolve
from rules.primitives.occasions import Test
from rules.refusals import Refusal
from rules.rounds.orders.autopilot.appraisal import (
    Harm,
    harm,
    is_a_mark,
    is_a_tonic,
    raw_damage,
    riders,
)

# Scripts whose purpose the data does not show.
_TONICS = ("rage",)  # taken on joining a melee
_MARKS = ("hex", "hunter's mark")  # put on the target of an attack
_GUARDS = ("mirror image", "hastened")  # effects
_STRIDES = ("extra move", "extra half move")
_FIRST_AID = ("Spare the Dying", "Stabilize")
_PRICE_OF_A_USE = 1.0  # of anything counted, such as a breath or ki


@dataclass(eq=False)
class Tactic:
    """An action or, of a Multiattack, one of its routines."""

    action: Action
    parts: tuple[Action, ...]
    price: float  # the hit points that it must be worth, over and above what is free
    healing: float = 0
    _harms: dict[int, tuple[Sheet, Harm]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.damage = raw_damage(self.parts)
        self.lead = max(self.parts, key=lambda part: (part.area is None, raw_damage([part])))
        self.reach, self.range = self.lead.reach, self.lead.range
        self.farthest = geometry.farthest(self.lead)
        self.provokes = performing.is_slow_spell(self.action)
        effects = any(payload.effects for part in self.parts for payload in part.payloads)
        plain = not effects and not self.lead.area and self.lead.targets == 1
        self.ceiling = self.damage - self.price if plain else math.inf  # on its worth

    def harm(self, target: Creature) -> Harm:
        sheet = target.sheet
        if (known := self._harms.get(id(sheet))) is None:
            # The sheet is kept, so that its id is never reused.
            known = self._harms[id(sheet)] = sheet, harm(self.parts, target)
        return known[1]


@dataclass
class Kit:
    sheet: Sheet
    attacks: dict[Cost, list[Tactic]] = field(default_factory=lambda: {cost: [] for cost in Cost})
    cures: list[Tactic] = field(default_factory=list)
    tonics: list[Action] = field(default_factory=list)
    boosts: list[Action] = field(default_factory=list)
    openings: list[Action] = field(default_factory=list)  # for itself, and limited in use
    lights: list[Action] = field(default_factory=list)  # a torch, or the Light cantrip
    riders: list[tuple[str, Test]] = field(default_factory=list)  # for `using`
    marks: list[Action] = field(default_factory=list)
    sprints: list[Action] = field(default_factory=list)  # a Dash as a bonus action, for nothing
    named: dict[str, Action] = field(default_factory=dict)  # all that takes no bonus action
    brawler: bool = False  # of what costs it nothing, melee does most
    reach: int = geometry.ENGAGED


class Armoury:
    """Kits, each worked out once for all creatures that are in the same state."""

    def __init__(self, spends_items: bool = False) -> None:
        """A player's potions are the player's to spend, except in a forecast."""
        self._spends_items = spends_items
        self._kits: dict[Hashable, Kit] = {}

    def kit(self, scene: Scene, creature: Creature) -> Kit:
        effects = [(e.name, e.amount, e.detail, e.subjects, e.escape_dc) for e in creature.effects]
        thrifty = creature.player is not None and not self._spends_items
        gear = (thrifty, creature.inventory.loadout) if creature.inventory.items else thrifty
        key = (id(creature.sheet), gear, *effects, *creature.spent.items())
        if key not in self._kits:
            self._kits[key] = _kit(scene, creature, thrifty)
        return self._kits[key]


def _kit(scene: Scene, creature: Creature, thrifty: bool) -> Kit:
    kit = Kit(creature.sheet)
    nick = nicking(creature, scene.rules) if has(creature, "nick mastery") else None
    actions = [
        a for a in _affordable(scene, creature, thrifty) if not (thrifty and _spends(creature, a))
    ]
    for action in actions:
        if action.cost is not Cost.BONUS and (
            action.cost is Cost.ACTION or action.name not in kit.named
        ):
            kit.named[action.name] = action
    for action in actions:
        if healing := _healing(scene, creature, action):
            kit.cures.append(Tactic(action, (action,), _price(action), healing))
        elif action.name in _FIRST_AID:
            kit.cures.append(Tactic(action, (action,), 0))
        elif action.script in _TONICS or is_a_tonic(creature, action):
            kit.tonics.append(action)
        elif action.cost is Cost.BONUS and (action.script in _MARKS or is_a_mark(creature, action)):
            kit.marks.append(action)
        elif _is_a_sprint(action):
            kit.sprints.append(action)
        elif action.aim is Aim.ENEMY:
            kit.attacks[action.cost] += _tactics(creature, action, kit.named, nick)
    kit.riders = list(riders(creature))
    kit.lights = [action for action in actions if is_a_light(creature, action)]
    kit.boosts = [action for action in actions if Tag.BOOST in action.tags]
    kit.openings = list(filter(_is_an_opening, actions))
    for tactics in kit.attacks.values():  # so that fewest need to be weighed in full
        tactics.sort(key=lambda tactic: (tactic.lead.area is not None, -tactic.damage))
    free = [tactic for tactic in kit.attacks[Cost.ACTION] if not tactic.price]
    if best := max(free, key=lambda tactic: (tactic.damage, not tactic.reach), default=None):
        kit.brawler, kit.reach = best.reach > 0, best.reach or kit.reach
    return kit


def is_a_light(creature: Creature, action: Action) -> bool:
    if action.cost is not Cost.ACTION or action.aim is Aim.ENEMY or action.level:
        return False
    given = (effect.name for payload in action.payloads for effect in payload.effects)
    return any(entry and entry.light for entry in map(creature.ruleset.passives.get, given))


def _affordable(scene: Scene, creature: Creature, thrifty: bool) -> Iterator[Action]:
    actions = repertoire.actions(creature, scene.rules)
    for action in actions:
        if not action.uses or repertoire.left(scene, creature, action.uses) >= action.price:
            yield precedents.foreseen(creature, action)
    # What follows from a spell in force stands for it. A quickened cantrip does not.
    taken = {each.name for each in actions if not (each.cost is Cost.BONUS and each.uses)}
    own = (n for n in repertoire.spell_names(creature) if not repertoire.grant_for(creature, n))
    for name in (*own, *creature.sheet.granted, *(() if thrifty else belongings.sources(creature))):
        with suppress(Refusal):
            if name not in taken:
                spell = repertoire.spell(creature, name, None, scene.rules)[0]
                repertoire.require(scene, creature, spell)
                yield precedents.foreseen(creature, spell)


def _spends(creature: Creature, action: Action) -> bool:
    """Whether it uses up an item, or some of its charges."""
    shot = any(held.name == action.uses for held in creature.inventory.items)
    return bool(action.uses and (action.item or shot))


def _is_a_sprint(action: Action) -> bool:
    moves = Tag.DASH in action.tags or action.script in _STRIDES
    return moves and action.cost is Cost.BONUS and action.aim is Aim.SELF and not _price(action)


def _is_an_opening(action: Action) -> bool:
    guards = any(e.name in _GUARDS for payload in action.payloads for e in payload.effects)
    fits = bool(action.uses) and action.aim is Aim.SELF and action.cost is Cost.ACTION
    return fits and (guards or bool(action.summons))


def _tactics(
    creature: Creature, action: Action, named: dict[str, Action], nick: Action | None
) -> list[Tactic]:
    if action.routines:
        routines = (tuple(named[n] for n in routine if n in named) for routine in action.routines)
        return [Tactic(action, parts, _price(action)) for parts in routines if parts]
    if not action.payloads or (action.needs_ruling and not raw_damage([action])):
        return []
    if action.area and action.script and action.rounds != 0 and Tag.SELECTIVE not in action.tags:
        return []  # friends would walk into what it leaves behind
    if action.script == "escalating":  # only its next payload lands
        stage = creature.spent.get(action.uses, 0)
        return [
            Tactic(action, (evolve(action, payloads=action.payloads[stage:][:1]),), _price(action))
        ]
    whole = action.is_strike and action.cost is Cost.ACTION and not action.area
    parts = (action,) * (creature.sheet.attacks if whole else 1)
    if whole and Tag.LIGHT in action.tags and nick:
        parts += (nick,)
    return [Tactic(action, parts, _price(action))]


def _price(action: Action) -> float:
    if action.source is Source.SPELL:
        return COSTS[action.level]
    return _PRICE_OF_A_USE if action.uses else 0


def _healing(scene: Scene, creature: Creature, action: Action) -> float:
    if action.aim is Aim.ENEMY or action.cost not in (Cost.ACTION, Cost.BONUS) or action.area:
        return 0
    if action.script == "lay on hands":
        return repertoire.left(scene, creature, action.uses)
    return sum(mean(payload.healing) for payload in action.payloads if payload.healing)
