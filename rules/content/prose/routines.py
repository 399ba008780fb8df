"""Multiattack, and legendary actions that use other actions, as lists of the actions used."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, product

from rules.content.prose.attack_lists import (
    MAX_STEPS,
    Routine,
    capped,
    named_by,
    read_list,
    shape_of,
    words_of,
)
from rules.content.prose.words import COUNT, count_of, find, sentences
from rules.model import Action

_MOST_SENTENCES = 5

_VERB = r"(?:(?:then|also) )?(?:can|may|makes?|takes|uses?|attacks|throws)\b"
_NOT_THE_USER = (
    r"\b(?:if|when|while|who|that|and|or|then|each|every|its|as|at|on|for|after|until|can't|cannot"
    r"|ally|allies|creatures?|targets?)\b"
)
_ALTERNATIVE = r"^(?:alternatively|alternately|or|in [\w ]{1,30} form),? |,? instead$"
_ADDITION = r"^(?:in addition|additionally|then),? "
# Words that no routine can depend on, or that one of the actions used already enforces.
_NOISE = (
    r"\((?:[a-c]|[\w ]{1,30} form(?: only)?|if available|see below)\) ?"
    r"|,? (?:if|when) (?:it can|able|possible|(?:it is |it's )?available)\b(?:,(?= uses| makes))?"
    r"| against a (?:target|creature) (?:it can (?:see|sense) )?within (?:5 feet of it|reach)$"
    r"|^if [^,]{1,40} drawn, |^(?:when|if) (?:its )?[^,]{1,30} is available, |^while flying, "
    r"| (?:per|each) (?:turn|round)$|,? provided it is in the appropriate form"
    r"|,? depending on (?:what|which) form it is in|(?<=makes )up to "
    r"|(?<=[a-z]) \(\d\)|attack like an? \w+(?: or an? \w+| or)?"
)
_IF_GRAPPLING = r"^if [^,]{1,40} is grappling a creature, "
_ON_WHOM = r",? (?:each )?against (?:the same|(?:a |two |three )?(?:different|separate)) \w+$"
_SPELL = r"(?:(?:a )?use of )?(?:its )?spellcasting(?: to cast [\w' ]{1,40}?(?: \([^()]{1,30}\))?)?"
_SPELL_OPTION = (
    rf",? or {_SPELL}$|{_SPELL},? or |(?:,? and (?:it )?can use |(?<=with )){_SPELL}$"
    r"|,? and (?:can )?casts? (?:one|a) (?:spell|cantrip)$|casts (?:one|a) (?:spell|cantrip) and "
)
_SWAPS = (
    r"^(?:can|may) (?:also )?(?P<new>.{1,80}?) (?:in place|instead) of (?P<old>.{1,60})",
    r"^(?:can|may) (?:also )?(?:replace|swap) (?P<old>.{1,60}?) (?:with|for) (?P<new>.{0,99})",
    r"^(?:can|may) (?:also )?substitute (?P<new>.{1,80}?) for (?P<old>.{1,60})",
    r"^(?P<old>.{1,60}?) (?:can|may) (?:be replaced|replace) (?:with|by) (?P<new>.{0,80})",
    r"^(?:in place|instead) of (?P<old>.{1,60}?),? (?:can|may) (?P<new>.{1,80})",
)
_LIMITS = (
    rf"^(?:(?:only|no more than|at most) (?P<most>{COUNT})|neither|none) "
    r"(?:of (?:which|them|these|those) )?(?:attacks? )?(?:can|may) be (?:made )?(?P<what>.{1,60})",
    rf"^can (?:use|make) (?P<what>.{{1,60}}) only (?P<most>{COUNT})$",
    rf"^(?P<what>.{{1,60}}) can be used only (?P<most>{COUNT})$",
    rf"^can only (?:use|make) (?P<what>.{{1,60}}) (?P<most>{COUNT})$",
    rf"^can (?:make only|only make) (?P<most>{COUNT}) (?P<what>.{{1,60}})",
)
# A limit if it could be chosen already, and otherwise a swap.
_ONE_OF_WHICH = r"^one of (?:which|them) (?:can|may) be (.{1,60})"
_EACH_OF_WHICH = r"^each of which (?:can|may) be (.{1,60} or .{1,60})"
_ALL_DIFFERENT = r"^each (?:one )?with a different weapon$"
# A proviso at the end of a sentence is read as a sentence of its own.
_PROVISO = (
    r"(?<!only)(?<!than)(?<!most)(?<!up to)(?<!replace)(?<!for)(?<! of),? (?:but )?"
    rf"(?=(?:(?:only |no more than |at most |up to )?{COUNT}|each|any|either|neither"
    r"|none) of (?:which|them)\b)|,? (?=each (?:one )?with a different)"
    r"|; (?=(?:it|s?he) can )|,? (?:and|but) (?=only one (?:attack )?can)"
    r"|,? but (?=(?:it |s?he )?can )|,? and (?=(?:it |s?he )?can (?:replace|substitute))"
)


def read_routines(text: str, known: Sequence[Action]) -> tuple[tuple[Routine, ...], list[str]]:
    """The choices that the text gives, and the sentences that could not be read."""
    routines: list[Routine] = []
    said, unread = sentences(text), []
    subject = _subject(text, known)
    for sentence in said[:_MOST_SENTENCES]:
        words = re.sub(_NOISE, "", sentence.lower())
        words, aimed = re.subn(_ON_WHOM, "", words)
        extended: list[Routine] = routines
        for clause in re.split(_PROVISO, re.sub(_SPELL_OPTION, "", words), maxsplit=2):
            extended = _with_clause(extended, re.sub(subject, "", clause), known)
            if not extended:
                break
        routines = capped(extended) or routines
        if aimed or not extended:
            unread.append(sentence)
    return tuple(routines), unread + said[_MOST_SENTENCES:]


def spell_options(text: str) -> list[str]:
    """The sentences that let a spell be part of a routine, as an extra action."""
    return [s for s in sentences(text) if find(_SPELL_OPTION, re.sub(_NOISE, "", s.lower()))]


def with_variant(action: Action, usual: str, variant: str) -> Action:
    """Lets its routines use a variant of an attack, such as a grapple, in place of the usual."""
    if not action.routines:
        return action
    # Both hands on one weapon leave none for another.
    fitting = (r for r in action.routines if "two hands" not in variant or set(r) == {usual})
    changed = (tuple(variant if step == usual else step for step in r) for r in fitting)
    return replace(action, routines=tuple(capped(chain(action.routines, changed))))


def _subject(text: str, known: Sequence[Action]) -> str:
    """A pattern for the user's name. A sentence about anyone else is then not understood."""
    start = re.sub(f"{_ALTERNATIVE}|{_NOISE}", "", text.lower())
    user = find(rf"^(the |an? )?((?:[^\W\d][\w'.-]* ){{1,7}}?){_VERB}", start)
    # With no article it may be a list's first words: "Two claws attacks".
    is_named = user and (user[1] or "?" in shape_of(words_of(user[2], known)))
    words = user[2].split() if user and is_named and not find(_NOT_THE_USER, user[2]) else []
    name = rf"(?:(?:{'|'.join(map(re.escape, sorted({*words, 'it'})))}) ){{1,7}}"
    return rf"(?:(?:^|(?<=, ))(?:an? )?{name}|\bthe {name}|\b(?:it|s?he|they) )(?={_VERB})"


def _with_clause(routines: list[Routine], words: str, known: Sequence[Action]) -> list[Routine]:
    """The routines as the clause leaves them, or none if it is not understood."""
    words, alternative = re.subn(_ALTERNATIVE, "", words)
    if words.strip() == "can":  # all the rest was noise
        return routines
    if swap := next(filter(None, (find(pattern, words) for pattern in _SWAPS)), None):
        return _swapped(routines, swap["old"], swap["new"], known) if swap["new"] else routines
    if limit := next(filter(None, (find(pattern, words) for pattern in _LIMITS)), None):
        return _limited(routines, limit["what"], count_of(limit["most"] or "0"), known)
    if one := find(_ONE_OF_WHICH, words):
        limited = _limited(routines, one[1], 1, known)
        return limited if limited != routines else _swapped(routines, "one", one[1], known)
    if each := find(_EACH_OF_WHICH, words):
        allowed = set(chain.from_iterable(read_list(each[1], known)))
        return [routine for routine in routines if allowed.issuperset(routine)]
    if find(_ALL_DIFFERENT, words):
        return [routine for routine in routines if len(set(routine)) == len(routine)]
    words, grappling = re.subn(_IF_GRAPPLING, "", words)
    found = read_list(re.sub(_ADDITION, "", words), known)
    if grappling and not _all_are(found, [a for a in known if a.only and a.only.held]):
        return []
    if not routines or not found:
        return found
    if alternative:
        return routines + found
    others = [action for action in known if action.attack_bonus is None]
    follows = find(rf"{_ADDITION}|^(?:can |may )?(?:then|also)\b", words)
    if not (follows or _all_are(routines, others) or _all_are(found, others)):
        return []  # as well, or instead?
    joined = [first + then for first, then in product(routines, found)]
    return joined + routines if find(r"\bcan also\b", words) else joined


def _all_are(routines: list[Routine], actions: list[Action]) -> bool:
    return set(chain.from_iterable(routines)) <= {action.name for action in actions}


def _limited(
    routines: list[Routine], what: str, most: int, known: Sequence[Action]
) -> list[Routine]:
    words = words_of(what, known)
    if not re.fullmatch(r"N?A?XA?|N?A", shape_of(words)):
        return []
    limited = named_by(words)
    return [routine for routine in routines if sum(step in limited for step in routine) <= most]


def _swapped(routines: list[Routine], old: str, new: str, known: Sequence[Action]) -> list[Routine]:
    """`two of its attacks` are given up together, and `any` or `up to two` one by one."""
    old, again = re.subn(r"\b(?:any(?: number)?(?! one)|each)\b", "", old)
    old, up_to = re.subn(r"\b(?:up to|one or)\b", "", old)
    old = re.sub(r"\b(?:which|them)\b(?: it)?", "attacks", old)
    old = re.sub(r"\ball\b", "", re.sub(r"\bboth\b", "two", old))
    words = words_of(re.sub(r"\b(?:any|either) (?:one )?", "one ", old), known)
    if not re.fullmatch(r"N?(?:A?XA?|A)?", shape_of(words)):
        return []
    leavers = named_by(words) or named_by(words_of("attacks", known))
    number = max((word.count for word in words), default=0)
    if not (number or again) and words and words[-1].plural:  # "its claw attacks" is all of them
        number = max((sum(step in leavers for step in r) for r in routines), default=0)
    # "With bite attacks", and no number, is one bite for each.
    new, one_each = re.subn(rf"^(?!.*\b{COUNT}\b)(.*) attacks$", r"\1 attack", new)
    singly = up_to or (one_each and number)
    times, given_up = (number, 1) if singly else (MAX_STEPS if again else 1, number or 1)
    # In "one with a bite and one with a sting", the second is a swap of its own.
    newcomers = [] if "&" in shape_of(words_of(new, known)) else read_list(new, known)
    found: list[Routine] = []
    newest = routines
    for _ in range(times):
        newest = capped(
            _replaced(routine, leaver, given_up, newcomer)
            for routine, leaver, newcomer in product(newest, leavers, newcomers)
            if (leaver,) != newcomer and routine.count(leaver) >= given_up
        )
        found += newest
        if not newest:
            break
    return routines + found if found else []


def _replaced(routine: Routine, old: str, count: int, new: Routine) -> Routine:
    steps = list(routine)
    place = steps.index(old)
    for _ in range(count):
        steps.remove(old)
    return (*steps[:place], *new, *steps[place:])
