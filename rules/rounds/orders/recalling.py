"""Free text that the GM has ruled on before, and had remembered as an action."""

import re
from collections.abc import Iterator

from rules.mechanics import geometry, precedents, repertoire
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import Action, Actor, Aim, Cost, Creature, Draft, Sheet, evolve
from rules.names import fold
from rules.packs import Precedent, Ruleset
from rules.rounds import naming

_WORD = re.compile(r"\w[\w'’-]*")
_LONGEST_NAME = 5  # words
# Rulings are stored without these words, so none may be added or taken away.
_LITTLE_WORDS = (
    "i ill im id will would want wanna like try gonna lets please ok okay so well just now also "
    "first instead actually thanks the my his her its their our that this those them it him both "
    "all each action bonus as twice x2 2x with use cast take put keep draw do make enter activate "
    "at on onto to against from in into for of up over while centred centered comes is a an "
    "another and uses"
)
_LITTLE = frozenset(_LITTLE_WORDS.split())


def gist(words: str) -> list[str]:
    """The words that say what is done."""
    every = _WORD.findall(words)
    return [word for word in every if fold(word) not in _LITTLE] or every


def without_names(scene: Scene, creature: Creature, words: str) -> tuple[str, str]:
    """The words less the creatures that they name, and those as a comma list."""
    known = [other for other in naming.known(scene, _voice(creature)) if other.id != creature.id]
    names = {
        fold(naming.stem(other.name)): naming.plural(naming.stem(other.name)) for other in known
    }
    names |= {fold(name): name for name in (*naming.groups(known), *(c.name for c in known))}
    parts = list(_cut(_WORD.findall(words), names))
    rest = " ".join(word for word, is_name in parts if not is_name)
    return rest, ", ".join(dict.fromkeys(word for word, is_name in parts if is_name))


def remembered(ruleset: Ruleset, sheet: Sheet, words: str) -> Precedent | None:
    for each in precedents.giving_actions(ruleset, sheet):
        if _folded(words) in map(_folded, (each.about, *each.words)):
            return each
    return None


def recalled(scene: Scene, creature: Creature, draft: Draft) -> Draft | None:
    """The draft with that action in place of its note."""
    action, named = _meant(scene, creature, draft.note)
    if action is None:
        return None
    others = [draft.action] if fold(draft.action) not in ("", "improvise") else []
    target = draft.target or named or "any" * (action.aim is Aim.ENEMY and not draft.when)
    return evolve(draft, action=", ".join([*others, action.name]), target=target, note="")


def recall_late(scene: Scene, use: Use, draft: Draft) -> None:
    """For an order that was given before the remembering. It stays free text if it does not fit."""
    creature = scene[use.actor]
    action, _ = _meant(scene, creature, draft.note)
    if action is None or (action.uses and not repertoire.left(scene, creature, action.uses)):
        return
    targets = [creature] if action.aim is Aim.SELF else aimed_at(scene, creature, draft)
    fits = action.area is None and 0 < len(targets) <= action.targets
    if fits and all(
        each.id == creature.id or geometry.can_reach(scene, creature, action, each)
        for each in targets
    ):
        use.action, use.targets = action, tuple(each.id for each in targets)


def aimed_at(scene: Scene, creature: Creature, draft: Draft) -> list[Creature]:
    """Those whom an order gives as its targets, or else names in its note."""
    typed = draft.target or without_names(scene, creature, draft.note)[1]
    found = naming.find_if_any(scene, _voice(creature), typed) if typed else []
    return [each for each in found if not is_dead(each)]


def _voice(creature: Creature) -> Actor:
    return Actor(0, gm=True) if creature.owner is None else Actor(creature.owner)


def _meant(scene: Scene, creature: Creature, note: str) -> tuple[Action | None, str]:
    if not (note.strip() and precedents.giving_actions(scene.ruleset, creature.sheet)):
        return None, ""
    rest, named = without_names(scene, creature, note)
    found = remembered(scene.ruleset, creature.sheet, rest)
    if found is None:
        return None, ""
    return repertoire.find(creature, found.about, Cost.ACTION, scene.rules), named


def _folded(words: str) -> str:
    return fold(" ".join(gist(words)))


def _cut(words: list[str], names: dict[str, str]) -> Iterator[tuple[str, bool]]:
    """Each word or name, and whether it is a name. The longest name wins."""
    while words:
        sizes = range(min(_LONGEST_NAME, len(words)), 0, -1)
        size = next((n for n in sizes if fold(" ".join(words[:n])) in names), 0)
        yield (names[fold(" ".join(words[:size]))], True) if size else (words[0], False)
        words = words[size or 1 :]
