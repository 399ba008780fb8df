"""What a forecast leaves out."""

from collections.abc import Iterable

from rules.content.activities import NARRATE
from rules.mechanics import precedents, repertoire
from rules.mechanics.catalogue import unplayed_traits
from rules.mechanics.states import is_dead
from rules.model import Action, Cost, Creature, Fight, Source
from rules.refusals import Refusal
from rules.rounds.naming import stem
from rules.rounds.orders.options import options_of

Item = tuple[str, str]  # a creature or a kind of creature, and one of its actions or traits


def unautomated(fight: Fight) -> frozenset[Item]:
    """The traits and actions that the engine leaves to the GM."""
    found = set()
    for creature in _one_of_each(fight):
        names = [trait.name for trait in unplayed_traits(creature)]
        names += [action.name for action in _powers(fight, creature) if not action.is_automatic]
        found |= {(_label(creature), name) for name in names}
    return frozenset(found)


def options(fight: Fight) -> frozenset[Item]:
    """The spells, features and riders that an order could call on. Reactions need no order."""
    found = set()
    for creature in _one_of_each(fight):
        powers = [action for action in _powers(fight, creature) if action.script != NARRATE]
        routine = {name for action in powers for names in action.routines for name in names}
        names = [a.name for a in powers if a.is_automatic and a.cost is not Cost.REACTION]
        names += [word for word in options_of(creature) if word.lower() in creature.sheet.features]
        found |= {(_label(creature), name) for name in names if name not in routine}
    return frozenset(found)


def labelled(fight: Fight, used: Iterable[tuple[int, str]]) -> frozenset[Item]:
    labels = {creature.id: _label(creature) for creature in fight.creatures}
    return frozenset((labels[key], name) for key, name in used if key in labels)


def _label(creature: Creature) -> str:
    return creature.name if creature.character is not None else stem(creature.name)


def _one_of_each(fight: Fight) -> Iterable[Creature]:
    return {_label(c): c for c in fight.creatures if not is_dead(c)}.values()


def _powers(fight: Fight, creature: Creature) -> list[Action]:
    actions = repertoire.actions(creature, fight.rules)
    found = [action for action in actions if action.source in (Source.FEATURE, Source.SPELL)]
    for name in repertoire.spell_names(creature):
        try:
            found.append(repertoire.spell(creature, name, None, fight.rules)[0])
        except Refusal:
            continue  # it could not pay for it anyway
    return [precedents.foreseen(creature, action) for action in found]
