"""From an entry's data, and its script if it has one, to the Feature that plays it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

from rules.content.summons import creature_named
from rules.mechanics.catalogue import SCRIPTS, compiles
from rules.mechanics.hooks import HOOKS, Feature
from rules.mechanics.modifiers import combined
from rules.model import KNOWS, Choice, Cost
from rules.names import titled
from rules.packs import Entry, Passive, Ruleset, Spell
from rules.packs.modifiers import ATTACKED
from rules.primitives import marching, narrating  # noqa: F401 (they register their scripts)
from rules.primitives.actions import Choosing, Granting
from rules.primitives.areas import Lasting, Zone
from rules.primitives.branching import Branching
from rules.primitives.hovering import Hovering
from rules.primitives.marking import Marking
from rules.primitives.modifiers import Hooks, Modifying
from rules.primitives.smiting import Smiting, is_a_smite
from rules.primitives.summoning import Summoning
from rules.primitives.teleporting import Teleporting
from rules.primitives.triggers import Triggered
from rules.primitives.walls import Barrier
from rules.primitives.wielding import Wielding

Handler = Callable[..., Any]
_PERFORMERS: dict[str, type[Feature]] = {
    "summons": Summoning,
    "teleports": Teleporting,
    "hovers": Hovering,
    "marks": Marking,
    "wields": Wielding,
    "otherwise": Branching,
}


def _first(answers: Iterable[Any]) -> Any:
    return next(filter(None, answers), None)


#: How several answers to one hook make one. Any other hook is only called for each.
_JOINED: dict[str, Callable[[Iterable[Any]], Any]] = {
    **dict.fromkeys(("armor_class", "speed", "max_hp", "attack_count"), combined),
    **dict.fromkeys(("actions", "resources", "options", "inflicts"), chain.from_iterable),
    **dict.fromkeys(
        ("wards_off", "stops_spell", "slips_past", "endures", "goes_with", "needs_an_ally"), any
    ),
    "forbids": lambda reasons: _first(reasons) or "",
}


@compiles
def compiled(ruleset: Ruleset, name: str) -> Feature:
    """A name is that of a passive entry, of a spell at work, of knowing a spell, or of a script."""
    knows = name.startswith(KNOWS) and name not in ruleset.passives
    spell = ruleset.find_spell(name.removeprefix(KNOWS)) if knows else ruleset.performers.get(name)
    entry: Entry | None = spell if knows else ruleset.passives.get(name)
    key = _script_name(spell.key if spell and knows else name, entry, spell)
    feature = _script(KNOWS * knows + key, entry or spell, None if knows else spell)()
    feature.name = name
    feature.title = titled(name) if (named := entry or spell) is None else named.name
    adjective = (
        entry and entry.kind == "condition" and not (entry.title or ruleset.find_spell(name))
    )
    feature.label = feature.title.lower() if adjective else feature.title
    if spell is not None:
        feature.spell, feature.spell_name = spell, _as_on_the_sheet(spell, name)
    if isinstance(entry, Passive):
        _describe(feature, entry)
    handlers: dict[str, list[Handler]] = defaultdict(list)
    if entry is not None:
        feature.priority, feature.standing = entry.priority, entry.standing or _standing(entry)
        feature.takes_bonus = any(Cost(each.cost) is Cost.BONUS for each in entry.triggers)
        for hook, handler in _hooks(feature, entry):
            handlers[hook].append(handler)
    scripted = [h for h in HOOKS if getattr(type(feature), h) is not getattr(Feature, h)]
    for hook, found in handlers.items():
        own = [getattr(feature, hook)] if hook in scripted else []
        setattr(feature, hook, _as_one(hook, [*own, *found]))
    feature.hooks = frozenset((*scripted, *handlers))
    return feature


def _script_name(usual: str, *entries: Entry | None) -> str:
    """An edition can give an entry another script, or with `script = false` take its own away."""
    stated = [each.script for each in entries if each and "script" in each.model_fields_set]
    named = next((script for script in stated if isinstance(script, str)), usual)
    return named.removeprefix(KNOWS) if all(stated) else ""


def _script(name: str, entry: Entry | None, at_work: Spell | None) -> type[Feature]:
    found = None if entry and entry.replaces else SCRIPTS.get(name)
    # An edit can take the ground from under a spell that is already at work.
    if found and (at_work or not issubclass(found, Lasting)):
        return found
    if at_work is None:
        return Feature
    if at_work.zone:
        return Barrier if at_work.zone.wall else Zone
    return next((kind for field, kind in _PERFORMERS.items() if getattr(at_work, field)), Lasting)


def _as_on_the_sheet(spell: Spell, name: str) -> str:
    """A sheet that was made before the spell was retitled has the older title."""
    said = name.removeprefix(KNOWS)
    return next((each for each in (spell.name, *spell.aliases) if each.lower() == said), spell.name)


def _describe(feature: Feature, entry: Passive) -> None:
    feature.implies, feature.shown = entry.implies, entry.shown
    feature.fades, feature.spared = entry.fades, entry.spared
    lays_open = any(ATTACKED in each.on and "advantage" in each.grant for each in entry.modifiers)
    feature.exposes = lays_open if entry.exposes is None else entry.exposes


def _standing(entry: Entry) -> Choice | None:
    """W7: what takes a reaction or a bonus action is always a choice."""
    if any(trigger.casts for trigger in entry.triggers):
        return Choice.ASK
    if all(Cost(trigger.cost) is Cost.FREE for trigger in entry.triggers):
        return None
    return Choice.NEVER if isinstance(entry, Passive) and entry.option else Choice.ALWAYS


def _hooks(feature: Feature, entry: Entry) -> Hooks:
    for modifier in entry.modifiers:
        yield from Modifying(feature, entry, modifier).hooks()
    for trigger in entry.triggers:
        if isinstance(entry, Spell) and is_a_smite(trigger):
            yield from Smiting(feature, trigger).hooks()
        else:
            yield from Triggered(feature, entry, trigger).hooks()
    if isinstance(entry, Passive):
        yield from Granting(feature, entry).hooks()
    elif isinstance(entry, Spell):
        types = entry.summons.types if entry.summons else ()
        listed = tuple(entry.summons.creatures) if entry.summons and not types else ()
        yield from Choosing(feature.spell_name, entry.choices + listed).hooks()
        if types:
            yield "option_named", lambda me, typed: creature_named(typed, types, me.ruleset.edition)
    clauses = [clause for part in (*entry.modifiers, *entry.triggers) for clause in part.when]
    if helped := [clause for clause in clauses if clause.other and clause.other.beside_ally]:
        any_attack = not all(clause.weapon for clause in helped)
        yield "needs_an_ally", lambda me, use: any_attack or use.is_weapon


def _as_one(hook: str, handlers: Sequence[Handler]) -> Handler:
    if len(handlers) == 1:
        return handlers[0]
    if join := _JOINED.get(hook):
        return lambda *given: join(handler(*given) for handler in handlers)

    def each(*given: Any) -> None:
        for handler in handlers:
            handler(*given)

    return each
