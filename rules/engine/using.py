"""/cast and /use: in a fight they go into the order, and between fights they happen at once."""

import re
from typing import Any

from rules.content.items import known
from rules.engine import at_leisure
from rules.mechanics import belongings, repertoire
from rules.mechanics.scene import Scene
from rules.model import RITUAL, Action, Actor, Aim, Cost, Creature, Draft, Kind, Order, evolve
from rules.model.commands import Cast, Declare, UseFeature
from rules.names import MAX_NAME, comma_list, fold, listed, pick
from rules.refusals import Refusal, Unknown
from rules.rounds import naming
from rules.rounds.orders import declaring
from rules.rounds.orders.deeds import is_aimed, riders_of
from rules.rounds.orders.reading import IMPROVISE

_LEVEL = re.compile(r"(?i)level ?([1-9])")  # of an item's spell, after a comma
_CHARGES = re.compile(r"(?i)(\d{1,3}) ?charges?")
_AMOUNT = re.compile(r"(?i)(?<=[a-z]) (?=(?:(?:for|only|level) )?\d+(?: ?hp| charges?)?$)")
_SLOTS = {Cost.BONUS: "bonus", Cost.LEGENDARY: "legendary", Cost.FREE: "using"}


def cast(scene: Scene, actor: Actor, command: Cast) -> None:
    words = comma_list(command.using)
    ritual, exploration = at_leisure.is_ritual(command.using), scene.fight.exploration
    using = ", ".join(word for word in words if fold(word) != RITUAL)
    if ritual and scene.fight.round and (exploration is None or exploration.is_halted):
        raise Refusal("A ritual takes ten minutes, so it must wait until the fight is over.")
    for creature in naming.controlled(scene, actor, command.who):
        options = tuple(_option(scene, creature, word).lower() for word in comma_list(using))
        spell = repertoire.shaped(creature, _spell(creature, command.spell), options)
        draft = Draft(spell.called, command.target, using=using, level=command.level)
        _do(scene, actor, creature, spell, draft, ritual)


def use(scene: Scene, actor: Actor, command: UseFeature) -> None:
    for creature in naming.controlled(scene, actor, command.who):
        actions = repertoire.actions(creature, scene.rules)
        whole = any(fold(action.name) == fold(command.what) for action in actions)
        what, using = (command.what, "") if whole else _with_option(creature, command.what)
        if option := _rider(scene, creature, what):
            _add_option(scene, actor, creature, option, command.target)
            continue
        action = _feature(scene, creature, what)
        level = _level(creature, action, using)
        draft = Draft(action.called, command.target, using="" if level else using, level=level)
        _do(scene, actor, creature, action, draft)


def _with_option(creature: Creature, typed: str) -> tuple[str, str]:
    """An option follows a comma, which an amount can do without: "lay on hands 5"."""
    if "," not in typed and not any(fold(n) == fold(typed) for n in repertoire.castable(creature)):
        typed = _AMOUNT.sub(",", typed, count=1)
    what, _, using = typed.partition(",")
    return what, using.strip()


def _level(creature: Creature, action: Action, typed: str) -> int | None:
    if (level := _LEVEL.fullmatch(typed)) and action.level:
        return int(level[1])
    source, charges = belongings.sources(creature).get(action.ordered_as), _CHARGES.fullmatch(typed)
    return source.level_for(int(charges[1])) if source and charges else None


def _option(scene: Scene, creature: Creature, typed: str) -> str:
    """The word for `using` that is meant, if it is plainly one."""
    try:
        return pick(typed, {word: word for word in riders_of(scene, creature)}, "option")
    except Refusal:
        return ""


def _rider(scene: Scene, creature: Creature, typed: str) -> str:
    """What is no action but goes with one, as Action Surge and Divine Smite do."""
    actions = repertoire.actions(creature, scene.rules)
    names = [*(action.name for action in actions), *repertoire.castable(creature)]
    is_action = any(fold(name).startswith(fold(typed)) for name in names)
    return "" if is_action else _option(scene, creature, typed)


def _add_option(scene: Scene, actor: Actor, creature: Creature, option: str, target: str) -> None:
    if not scene.fight.round:
        raise Refusal(f"{option} goes with an action in a fight, and does nothing outside one.")
    draft = creature.order.draft if creature.order else Draft()
    if not (creature.order or target):
        raise Refusal(f"{option} goes with an action. Declare that first, or give target:.")
    using = ", ".join(dict.fromkeys([*comma_list(draft.using), option]))
    draft = evolve(draft, using=using, target=target or draft.target)
    declaring.declare(scene, actor, Declare(draft, creature.name))


def _spell(creature: Creature, typed: str) -> Action:
    if not (names := repertoire.castable(creature)):
        raise Refusal(f"{creature.name} knows no spells. For a feature or an item, try /use.")
    try:
        name = pick(typed, {name: name for name in names}, f"spell of {creature.name}'s")
    except Unknown as unknown:
        raise Unknown(f"{unknown} /character spell adds one to the sheet.") from None
    return repertoire.usual_spell(creature, name)


def _feature(scene: Scene, creature: Creature, typed: str) -> Action:
    every = {a.name: a for a in reversed(repertoire.actions(creature, scene.rules))}
    if gear := known(typed[: 2 * MAX_NAME], belongings.ruleset_of(creature)):
        typed = typed if fold(typed) in map(fold, every) or not gear.entry else gear.name
        if gear.entry and not gear.weapon and (why := belongings.why_idle(creature, gear)):
            raise Refusal(why)
    if exact := next((a for name, a in every.items() if fold(name) == fold(typed)), None):
        return exact
    if any(fold(name) == fold(typed) for name in repertoire.castable(creature)):
        return _spell(creature, typed)
    for name in repertoire.resources(creature, scene.rules):
        if fold(name) == fold(typed):
            paid = listed((a.name for a in every.values() if a.uses == name), "or", most=8)
            way = f"Use {paid}" if paid else "Spend from it with /character spend"
            raise Refusal(f"{name} is a counter, and does nothing by itself. {way}.")
    offered = {action.name: action for action in repertoire.features(creature, scene.rules)}
    offered |= {n: repertoire.usual_spell(creature, n) for n in belongings.sources(creature)}
    return pick(typed, offered, f"feature or item of {creature.name}'s")


def _do(
    scene: Scene,
    actor: Actor,
    creature: Creature,
    action: Action,
    draft: Draft,
    ritual: bool = False,
) -> None:
    if not scene.fight.round:
        at_leisure.perform(scene, actor, creature, action, draft, ritual)
        return
    if ritual:
        at_leisure.check_ritual(scene, creature, action, draft)
    if (standing := creature.order) is None:
        declaring.declare(scene, actor, Declare(draft, creature.name))
        return
    try:
        merged = _merged(scene, creature, standing, action, draft)
        declaring.declare(scene, actor, Declare(merged, creature.name))
    except Refusal as clash:
        declaring.declare(scene.rehearsal(), actor, Declare(draft, creature.name))
        raise Refusal(
            f"{action.name} does not fit with the rest of {creature.name}'s order, which stands. "
            f"{clash} /declare gives a whole new one."
        ) from None
    _tell_what_went(scene, actor, standing, scene[creature.id].order or standing, action)


def _merged(scene: Scene, creature: Creature, standing: Order, action: Action, new: Draft) -> Draft:
    """The standing order, with the new action in place of whatever had the same cost."""
    old, slot = standing.draft, _SLOTS.get(action.cost, "action")
    # A bonus action may have been typed as the action, or an attack only implied by a target.
    parts = {"action": comma_list(old.action), "bonus": comma_list(old.bonus)}
    named = {
        cost: [d.part_of or d.action for d in standing.deeds if d.cost is cost] for cost in Cost
    }
    if not (old.parry or named[Cost.ACTION]):
        parts["action"] = []
    elif not parts["action"] or (named[Cost.BONUS] and not parts["bonus"]):
        parts["action"] = [name for name in named[Cost.ACTION][:1] if name != IMPROVISE]
    parts["bonus"] = parts["bonus"] or named[Cost.BONUS][:1]
    parts |= {"legendary": comma_list(old.legendary), "using": comma_list(old.using)}
    parts["extra"] = comma_list(old.extra)
    if slot == "action":  # and all that was about the old one
        old = evolve(old, fallback="", parry=0, vital=False, when="", level=None)
        parts["using"] = [n for n in named[Cost.FREE] if n != IMPROVISE]
    target = new.target or (creature.name if action.aim is Aim.ALLY else "")
    mine = f"{action.called} on {target}" if target else action.called
    if target and (slot == "action" or "," in target):
        mine, old = action.called, evolve(old, target=target)
        for cost, other in ((Cost.ACTION, "action"), (Cost.BONUS, "bonus"), (Cost.EXTRA, "extra")):
            parts[other] = [_pinned(scene, standing, cost, item) for item in parts[other]]
    parts[slot] = [*parts[slot], mine] if slot == "using" else [mine]
    parts["using"] = list(dict.fromkeys([*parts["using"], *comma_list(new.using)]))
    lists: dict[str, Any] = {name: ", ".join(items) for name, items in parts.items()}
    return evolve(old, level=new.level if action.level else old.level, **lists)


def _pinned(scene: Scene, standing: Order, cost: Cost, item: str) -> str:
    """With its target spelt out, as the order's own is about to change."""
    aimed = [d for d in standing.deeds if d.cost is cost and (d.targets or d.square)]
    whole = any(fold(deed.action).startswith(fold(item)) for deed in aimed)  # as "Lay on Hands" is
    if not aimed or (is_aimed(item) and not whole):
        return item
    one = len(aimed[0].targets) == 1 and aimed[0].targets[0] in scene.creatures
    return f"{item} on {scene[aimed[0].targets[0]].name if one else standing.draft.target}"


def _tell_what_went(scene: Scene, actor: Actor, old: Order, new: Order, action: Action) -> None:
    kept = {IMPROVISE, *(deed.part_of or deed.action for deed in new.deeds)}
    gone = [name for deed in old.deeds if (name := deed.part_of or deed.action) not in kept]
    gone += (f"“{word}”" for word in comma_list(old.draft.using) if word not in new.draft.using)
    gone += (
        f"its {option}:"
        for option in ("when", "fallback", "parry", "vital")
        if getattr(old.draft, option) and not getattr(new.draft, option)
    )
    if gone:
        text = f"{action.name} takes the place of {listed(dict.fromkeys(gone))} in the order."
        scene.whisper(Kind.WARNING, text, actor.audience)
