"""Reading the actions of an order: which they are, what each costs, and at whom."""

import re
from dataclasses import dataclass, field

from rules.content.items import known
from rules.grid import Point, square
from rules.mechanics import belongings, repertoire
from rules.mechanics.catalogue import has, hooked
from rules.mechanics.scene import Scene
from rules.mechanics.shapeshifting import foreseen
from rules.mechanics.states import is_hidden
from rules.mechanics.status import attack_count
from rules.model import Action, Actor, Cost, Creature, Draft, RollModifier, Source, Tag
from rules.names import MAX_NAME, comma_list, fold, pick, quoted
from rules.refusals import Ambiguous, Refusal, Unknown
from rules.rounds import naming
from rules.rounds.budget import extra_action
from rules.rounds.orders.moves import enemies_known
from rules.rounds.orders.options import (
    BONUS_FIRST,
    BONUS_LAST,
    MANNERS,
    allowed,
    claimed,
    is_stray_choice,
    options_of,
    pick_option,
)
from rules.rounds.orders.weapons import ANY_ATTACK, best_attack

DELAY, WAIT = "Delay", "Wait"
ANYONE = frozenset({"any", "anyone", "nearest", "closest", "whichever", "whoever", "enemies"})
_MOST_ITEMS = 20
_LONGEST_NAME = 5  # words
_SYNONYMS = {
    "stabilise": "Stabilize",
    "medicine": "Stabilize",
    "kit": "Healer's Kit",
    "shoveprone": "Shove",
    "trip": "Shove",
    "shoveaway": "Push",
    "opendoor": "Door",
    "closedoor": "Door",
    "open": "Door",
    "punch": "Unarmed Strike",
    "breakfree": "Escape",
    "utilize": "Improvise",
    "utilise": "Improvise",
    "yield": "Surrender",
    "giveup": "Surrender",
    "nothing": WAIT,
    "pass": WAIT,
}
_AIMED = re.compile(r"\s+(?:on|at|to|against)\s+", re.IGNORECASE)


@dataclass(frozen=True)
class Targets:
    ids: tuple[int, ...] = ()
    square: Point | None = None
    listed: bool = False  # named one by one, so attacks are split among them


@dataclass
class Request:
    """One action that an order asks for."""

    action: Action
    cost: Cost
    targets: Targets | None  # None: the order's
    part_of: str = ""  # the Multiattack that it is a step of
    last: bool | None = None  # whether a bonus action follows the action. None: as is usual
    using: tuple[str, ...] = ()  # of an extra action: it may name what pays for it


@dataclass
class Requests:
    wanted: list[Request] = field(default_factory=list)
    using: list[str] = field(default_factory=list)
    word: str = ""  # Delay or Wait
    manners: set[str] = field(default_factory=set)  # keys of MANNERS
    modifiers: tuple[RollModifier, ...] = ()
    bonus_last: bool | None = None  # if the order says when its bonus action comes
    again: bool = False  # the action a second time, as with Action Surge


def is_aimed(item: str) -> bool:
    """Whether one item of an order names a target of its own."""
    return _AIMED.search(item) is not None


def read_targets(scene: Scene, actor: Actor, typed: str) -> Targets:
    if not typed.strip():
        return Targets()
    if naming.is_square(scene, actor, typed):
        return Targets(square=naming.find_square(scene, typed))
    found = naming.find(scene, actor, typed)
    return Targets(tuple(creature.id for creature in found), listed="," in typed)


def read_aim(scene: Scene, actor: Actor, creature: Creature, typed: str) -> Targets:
    """As `read_targets`, and "any" is every enemy in sight."""
    if fold(typed) not in ANYONE:
        return read_targets(scene, actor, typed)
    enemies = enemies_known(scene, actor, creature)
    return Targets(tuple(c.id for c in enemies if not (is_hidden(c) or has(c, "surrendered"))))


def surges_of(scene: Scene, creature: Creature) -> list[str]:
    """The names of what pays for an extra action, such as Action Surge."""
    first = repertoire.actions(creature, scene.rules)[:1]
    return [name for action in first for name, _ in extra_action(creature, action) if name]


def riders_of(scene: Scene, creature: Creature) -> list[str]:
    """All of its own that an order can name in `using`."""
    return [*surges_of(scene, creature), *options_of(creature)]


class Reader:
    """Sorts the words of `action`, `bonus`, `extra`, `legendary` and `using` into requests."""

    def __init__(self, scene: Scene, actor: Actor, creature: Creature, draft: Draft) -> None:
        self.scene, self.actor, self.draft = scene, actor, draft
        self._read_for(creature)
        self.options = options_of(creature)
        self.surges = surges_of(scene, creature)
        self.found = Requests()
        self._level = draft.level
        self._shifts_last = ""  # the name of the action that does so
        self._owner = creature  # of the options, whatever shape it is about to take
        self._unread: list[str] = []  # in `using`, until the actions are known

    def read(self) -> Requests:
        draft = self.draft
        for cost, typed in (
            (Cost.FREE, draft.using),
            (Cost.ACTION, draft.action),
            (Cost.BONUS, draft.bonus),
            (Cost.EXTRA, draft.extra),
            (Cost.LEGENDARY, draft.legendary),
        ):
            items = comma_list(typed)
            if len(items) > _MOST_ITEMS:
                raise Refusal(f"That lists {len(items)} things. Use at most {_MOST_ITEMS}.")
            for item in [typed.strip()] if len(items) > 1 and self._is_whole(typed) else items:
                self._item(item, cost)
            if cost is Cost.FREE:
                self._take_shape()
        self._make_room()
        return self.found

    def match_options(self) -> None:
        """Once the requests are complete, hold `using` against their actions."""
        found, owner = self.found, self._owner
        actions = [request.action for request in found.wanted]
        strays = [word for word in found.using if is_stray_choice(owner, word, actions)]
        found.using = [word for word in found.using if word not in strays]
        for typed in (*self._unread, *strays):
            word = pick_option(self.scene, self.actor, owner, typed, actions)
            if not self._take_option(word):
                found.using.append(word.lower())
        found.modifiers = allowed(self.scene, self.actor, found.modifiers, actions)

    def _read_for(self, creature: Creature) -> None:
        self.creature = creature
        self.actions = repertoire.actions(creature, self.scene.rules)
        self.spells = repertoire.castable(creature)

    def _take_shape(self) -> None:
        """A bonus action that changes its shape comes first, unless the action needs the old."""
        typed = [fold(item) for item in f"{self.draft.action},{self.draft.bonus}".split(",")]
        for action in self.actions:
            named = any(item and fold(action.name).startswith(item) for item in typed)
            if action.cost is Cost.BONUS and named:
                before, had = self.creature, self._has_the_action(action)
                self._read_for(foreseen(before, action, tuple(self.found.using)))
                if had and not self._has_the_action(action):
                    self._read_for(before)
                    self._shifts_last = action.name

    def _has_the_action(self, besides: Action) -> bool:
        typed = [fold(item) for item in self.draft.action.split(",") if fold(item)]
        names = [fold(name) for name in self._names() if name != besides.name]
        return any(a.startswith(b) or b.startswith(a) for a in typed for b in names)

    def _make_room(self) -> None:
        """Of two things that want the action, one that can be a bonus action becomes that."""
        wanted = self.found.wanted
        main = [request for request in wanted if request.cost is Cost.ACTION]
        if len(main) < 2 or any(request.cost is Cost.BONUS for request in wanted):
            return
        quick = {action.name: action for action in self.actions if action.cost is Cost.BONUS}
        if all(r.action.is_strike for r in main) and len(main) <= attack_count(self.creature):
            # A shove that can follow the attacks need not take the place of one.
            last = quick.get(main[-1].action.name)
            quick = {last.name: last} if last and Tag.STRIKE in last.tags else {}
        if spare := next((r for r in reversed(main) if r.action.name in quick), None):
            spare.action, spare.cost = quick[spare.action.name], Cost.BONUS

    def _names(self) -> list[str]:
        actions = (action.name for action in self.actions)
        return list(dict.fromkeys([*actions, *self.spells, *self.options, *self.surges]))

    def _is_whole(self, typed: str) -> bool:
        return any(fold(name) == fold(typed) for name in self._names())

    def _take_option(self, typed: str) -> bool:
        """One that is on no list of the creature's: anyone's, a modifier, or a beast's name."""
        if manner := next((key for key, word in MANNERS.items() if fold(word) == fold(typed)), ""):
            self.found.manners.add(manner)
            return True
        if fold(typed) in (fold(BONUS_FIRST), fold(BONUS_LAST)):
            self.found.bonus_last = fold(typed) == fold(BONUS_LAST)
            return True
        named = (
            f.option_named(self.creature, typed) for f in hooked(self.creature, "option_named")
        )
        if option := next(filter(None, named), None):
            self.found.using.append(option.lower())
            return True
        modifiers = claimed(typed)
        self.found.modifiers += modifiers
        return bool(modifiers)

    def _item(self, typed: str, slot: Cost) -> None:
        if slot is Cost.FREE and not self._is_whole(typed) and self._take_option(typed):
            return
        targets = None
        if not self._is_whole(typed) and (cuts := list(_AIMED.finditer(typed))):
            cut = next((c for c in cuts if self._is_whole(typed[: c.start()])), cuts[0])
            targets = read_targets(self.scene, self.actor, typed[cut.end() :])
            typed = typed[: cut.start()]
        elif not self._is_whole(typed) and (halves := self._unjoined(typed)):
            typed, targets = halves[0], read_targets(self.scene, self.actor, halves[1])
        try:
            name = self._name(typed, slot, targets)
        except (Ambiguous, Unknown):
            if slot is not Cost.FREE:
                raise
            self._unread.append(typed)
            return
        is_action = name in self.spells or any(action.name == name for action in self.actions)
        if name in (DELAY, WAIT):
            self.found.word = name
        elif name in self.surges:
            self.found.again = True
            self.found.using.append(name.lower())
        elif name in self.options and (slot is Cost.FREE or not is_action or self._smites(name)):
            self.found.using.append(name.lower())
        else:
            action = repertoire.shaped(
                self.creature, self._action(name, slot), tuple(self.found.using)
            )
            last = name == self._shifts_last or self.found.bonus_last
            self.found.wanted.append(Request(action, self._cost(action, slot), targets, last=last))

    def _smites(self, name: str) -> bool:
        """A spell that is cast as a blow lands is an option, wherever the order names it."""
        spell = self.scene.ruleset.find_spell(name)
        return spell is not None and any(trigger.casts for trigger in spell.triggers)

    def _unjoined(self, typed: str) -> tuple[str, str] | None:
        """An action and its target with no word between: "misty step M5", "hex goblin 1"."""
        words = typed.split()
        cuts = ((" ".join(words[:n]), " ".join(words[n:])) for n in range(_LONGEST_NAME, 0, -1))
        for name, rest in cuts:
            aimed = rest and (square(rest) or naming.find_if_any(self.scene, self.actor, rest))
            if aimed and self._is_whole(name):
                return name, rest
        return None

    def _name(self, typed: str, slot: Cost, targets: Targets | None) -> str:
        wanted, names = fold(typed), self._names()
        if slot is Cost.FREE and self.options and not self._is_whole(typed):
            return pick(typed, {name: name for name in self.options}, "option")
        if not self._is_whole(typed):
            if wanted == "disengage":
                raise Refusal(
                    'There is no Disengage. To leave safely, use move:"back from …", '
                    "with action:dash to cover a full move."
                )
            if wanted == "magic" and self.scene.rules.policies.skill_actions:
                raise Refusal("For the Magic action, name the spell, the feature or the item.")
            if wanted == "ready":
                raise Refusal("To ready an action, name it in action: and its trigger in when:.")
            if wanted in ANY_ATTACK:
                aimed = targets or read_aim(
                    self.scene, self.actor, self.creature, self.draft.target
                )
                subdues = wanted == "attack" and "nonlethal" in self.draft.using.lower()
                kind = "melee" if subdues else wanted
                return best_attack(self.scene, self.creature, aimed.ids, kind).name
            gear = known(typed[: 2 * MAX_NAME], belongings.ruleset_of(self.creature))
            if gear and gear.name in names:  # by another of its names
                return gear.name
            if gear and gear.entry and (why := belongings.why_idle(self.creature, gear)):
                raise Unknown(why)
            if gear and gear.shines and not any(fold(n).startswith(wanted) for n in names):
                # or a spent torch would be taken for the action that puts it out
                raise Unknown(
                    f"{self.creature.name} has no {gear.name} to light with an order. "
                    "/item add gives one, and /item equip lights it."
                )
            if _SYNONYMS.get(wanted) in (*names, WAIT):
                return _SYNONYMS[wanted]
        choices = {name: name for name in (*names, DELAY, WAIT)}
        try:
            return pick(typed, choices, f"action of {self.creature.name}'s")
        except Unknown as unknown:
            raise Unknown(f"{unknown} For anything else, describe it in note:.") from None

    def _action(self, name: str, slot: Cost) -> Action:
        named = [a for a in self.actions if a.name == name]
        named = [a for a in named if a.cost is slot or a.source is not Source.SPELL]
        exact = [action for action in named if action.cost is slot]
        if named:  # a spell in force gives a follow-up action of its own name, and that wins
            return min(exact or named, key=lambda action: action.cost is not Cost.ACTION)
        rules, name = self.scene.rules, repertoire.grant_for(self.creature, name, slot) or name
        spell = repertoire.spell(self.creature, name, None, rules)[0]
        if self._level is None or not spell.level:
            return spell
        level, self._level = self._level, None  # it belongs to the first spell that can take one
        if not spell.ordered_as and not spell.level <= level <= 9:
            raise Refusal(f"{name} can be cast at level {spell.level} to 9, and not at {level}.")
        return repertoire.spell(self.creature, name, level, rules)[0]

    def _cost(self, action: Action, slot: Cost) -> Cost:
        if action.cost is not Cost.ACTION or slot is Cost.ACTION:
            return action.cost
        if slot in (Cost.EXTRA, Cost.LEGENDARY):
            return slot
        steps = (step for a in self.actions for routine in a.routines for step in routine)
        if slot is Cost.FREE and self.draft.action and action.name in steps:
            return action.cost  # it chooses among the forms of a Multiattack
        raise Refusal(
            f"{quoted(action.name)} takes {self.creature.name}'s action. Put it in action:."
        )
