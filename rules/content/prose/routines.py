"""Multiattack, and legendary actions that use other actions, as lists of the actions used."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, combinations_with_replacement, islice, product

from rules.content.prose.headings import bare
from rules.content.prose.words import COUNT, count_of, find, sentences
from rules.model import Action

Routine = tuple[str, ...]

MAX_ROUTINES = 24
MAX_STEPS = 16
_MOST_SENTENCES = 5

_ANY_ATTACK = (
    rf"^(?:.{{0,60}}\bmakes? )?(?:either )?{COUNT} (?:(melee|ranged) )?(?:weapon )?attacks?$"
)
_LEAD_IN = r"^[^:—]{0,80}attacks ?(?::|--|—) ?|^(?:in \w+ form|alternatively), "
_ALTERNATIVE = rf",? or (?=(?:it |makes |uses )|{COUNT})"
_SWAPS = (
    r"(?:use|make) (?P<new>.{1,60}?) (?:in place|instead) of (?P<old>.{1,60})",
    r"replace (?P<old>.{1,60}?) with (?P<new>.{1,80})",
)
_SAME_FOR_EACH = r",? (each) of which it can replace with (.{1,60})$"
_ONLY_ONE = r",? only one of which can be (.{1,60})$"
_ALL_DIFFERENT = r",? each (?:one )?with a different weapon$"
# Words that no routine can depend on, or that one of the actions used already enforces.
_NOISE = (
    r"\([^()]{0,40}\)|,? if it can,?|,? in any combination|^if [^,]{1,40} (?:drawn|a creature), "
    r"|^when its [^,]{1,30} is available, |^while flying, "
)


def read_routines(text: str, known: Sequence[Action]) -> tuple[tuple[Routine, ...], list[str]]:
    """The choices that the text gives, and the sentences that could not be read."""
    routines: list[Routine] = []
    said, unread = sentences(text), []
    for sentence in said[:_MOST_SENTENCES]:
        extended = _with_sentence(routines, re.sub(_NOISE, "", sentence, flags=re.I), known)
        if extended:
            routines = _capped(extended)
        elif not find(r"^in \w+ form,", sentence):  # another form's attacks are on its own sheet
            unread.append(sentence)
    return tuple(routines), unread + said[_MOST_SENTENCES:]


def with_variant(action: Action, usual: str, variant: str) -> Action:
    """Lets its routines use a variant of an attack, such as a grapple, in place of the usual."""
    if not action.routines:
        return action
    # Both hands on one weapon leave none for another.
    fitting = (r for r in action.routines if "two hands" not in variant or set(r) == {usual})
    changed = (tuple(variant if step == usual else step for step in r) for r in fitting)
    return replace(action, routines=tuple(_capped(chain(action.routines, changed))))


def _with_sentence(routines: list[Routine], words: str, known: Sequence[Action]) -> list[Routine]:
    for pattern in _SWAPS:
        if routines and (swap := find(pattern, words)):
            return _swapped(routines, swap["old"], swap["new"], known)
    if find(r"^(?:if|when|while)\b|can't|\bcasts?\b|\dd\d", words):
        return []
    found = _choices(words, known)
    if not routines or not found:
        return found
    if find(r"^(?:alternatively|or|in \w+ form)\b", words):
        return routines + found
    joined = [first + then for first, then in product(routines, found)]
    return joined + routines if find(r"\bcan also\b", words) else joined


def _choices(words: str, known: Sequence[Action]) -> list[Routine]:
    if each := find(_SAME_FOR_EACH, words):
        return _swapped(_choices(words[: each.start()], known), each[1], each[2], known)
    if only_one := find(_ONLY_ONE, words):
        limited = _mentioned(only_one[1], known)
        found = _choices(words[: only_one.start()], known)
        return [routine for routine in found if sum(step in limited for step in routine) <= 1]
    if different := find(_ALL_DIFFERENT, words):
        found = _choices(words[: different.start()], known)
        return [routine for routine in found if len(set(routine)) == len(routine)]
    details = re.sub(_LEAD_IN, "", words, flags=re.IGNORECASE)
    details = re.sub(r"--|—|,(?= (?:either|using|with)\b)", " ", details)
    options = re.split(_ALTERNATIVE, details, flags=re.IGNORECASE)
    return _capped(chain.from_iterable(_sequence(option.strip(), known) for option in options))


def _sequence(words: str, known: Sequence[Action]) -> list[Routine]:
    items = re.split(r",? (?:and(?: then)?|then) ?|, ", words)[: MAX_STEPS + 1]
    return _capped(sum(parts, ()) for parts in product(*(_item(item, known) for item in items)))


def _item(words: str, known: Sequence[Action]) -> list[Routine]:
    names = _mentioned(words, known)
    if not names and (generic := find(_ANY_ATTACK, words)):
        kind = (generic[1] or "").lower()
        names = [action.name for action in known if _is_attack(action, kind)]
    number = find(COUNT, words)
    count = count_of(number[0]) if number else 1
    mixed = combinations_with_replacement(names, count)
    return _capped(chain(((name,) * count for name in names), mixed))


def _is_attack(action: Action, kind: str) -> bool:
    distance = {"melee": action.reach, "ranged": action.range}.get(kind, True)
    return action.attack_bonus is not None and bool(distance)


def _swapped(routines: list[Routine], old: str, new: str, known: Sequence[Action]) -> list[Routine]:
    newcomers = _mentioned(new, known)
    if not newcomers:
        return []
    melee = [action.name for action in known if action.reach and find(r"\bmelee\b", old)]
    leavers = _mentioned(old, known) or melee or [action.name for action in known]
    given_up = 2 if find(r"\b(?:two|both)\b", old) else 1
    found, newest = [*routines], routines
    for _ in range(MAX_STEPS if find(r"\b(?:any|each)\b", old) else 1):
        newest = _capped(
            _replaced(routine, leaver, given_up, newcomer)
            for routine, leaver, newcomer in product(newest, leavers, newcomers)
            if leaver != newcomer and routine.count(leaver) >= given_up
        )
        found += newest
    return found


def _replaced(routine: Routine, old: str, count: int, new: str) -> Routine:
    steps = list(routine)
    place = steps.index(old)
    for _ in range(count):
        steps.remove(old)
    return (*steps[:place], new, *steps[place:])


def _mentioned(words: str, known: Sequence[Action]) -> list[str]:
    """The actions that the words name in full or, failing that, by the last word of their name."""
    said = _stems(words)
    stems = {action.name: _stems(bare(action.name)) for action in reversed(known)}
    whole = {stem: name for name, stem in stems.items() if stem.strip() and stem in said}
    # "Tail Spike" must not also be taken for "Tail".
    named = [
        stem
        for stem in whole
        if said.count(stem) > sum(said.count(o) for o in whole if o != stem and stem in o)
    ]
    if named:
        return [whole[stem] for stem in sorted(named, key=said.index)]
    ends = {name: stem.split()[-1] for name, stem in stems.items() if stem.strip()}
    return [name for name, end in ends.items() if end != "attack" and f" {end} " in said][::-1]


def _stems(words: str) -> str:
    singular = (
        re.sub(r"ves$", "f", w).removesuffix("s") for w in re.findall(r"\w+", words.lower())
    )
    return f" {' '.join(word.removesuffix('e') for word in singular)} "


def _capped(routines: Iterable[Routine]) -> list[Routine]:
    """Without those that only reorder an earlier one, and no more than a menu can hold."""
    distinct: dict[Routine, Routine] = {}
    for routine in islice(routines, MAX_ROUTINES * 8):
        if 0 < len(routine) <= MAX_STEPS:
            distinct.setdefault(tuple(sorted(routine)), routine)
    return list(distinct.values())[:MAX_ROUTINES]
