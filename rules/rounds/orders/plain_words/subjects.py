"""Whom the words are for, where they begin by saying so: "my wolves bite it", "gob 2 flees"."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import Actor
from rules.names import fold
from rules.rounds import naming
from rules.rounds.orders.plain_words.heard import Part
from rules.rounds.orders.plain_words.voices import set_apart

_LONGEST_SUBJECT = 5  # words
_BEFORE_A_SUBJECT = frozenset(
    {"all", "and", "my", "the", "both", "have", "ok", "then", "while"}
) | {"other", "remaining", "rest", "of"}
_NOT_A_VERB = frozenset(
    {"and", "or", "too", "instead", "with", "if", "first", "please", "is", "not"}
)
_WORD = re.compile(r"[^\s,*_]+,?")
_BREAK = re.compile(r"[.;!\n,]+\s*|\s(?=(?:and|while|then)\s)")
_MOST_PARTS = 12


def parts_of(scene: Scene, actor: Actor, message: str) -> list[Part]:
    """One for each creature or group that the message gives an order to."""
    names = _own_names(scene, actor)
    name, colon, rest = message.partition(":")
    labelled = colon and name.strip() and "\n" not in rest.strip()
    if labelled and any(map(actor.controls, naming.find_if_any(scene, actor, name))):
        return [Part(name, rest)]
    deeds = set_apart(message, lambda _: False).deeds
    found = [(0, *_subject(names, deeds, 0))]
    for gap in _BREAK.finditer(deeds) if len(set(names.values())) > 1 else ():
        who, span = (
            _subject(names, deeds, gap.end()) if gap.end() > found[-1][2][1] else ("", (0, 0))
        )
        if not who or who == found[-1][1] or not _is_own_subject(scene, actor, who):
            continue
        if found[-1][1] and len(found) < _MOST_PARTS:
            found.append((gap.end(), who, span))
        elif actor.gm and not found[-1][1]:  # "With a roar, the ogre charges"
            found[-1] = (0, who, span)
    ends = [*(start for start, _, _ in found[1:]), len(message)]
    return [
        Part(who, message[start:end], (span[0] - start, span[1] - start) if who else (0, 0))
        for (start, who, span), end in zip(found, ends, strict=True)
    ]


def _is_own_subject(scene: Scene, actor: Actor, who: str) -> bool:
    """In a GM's sentence, a character is a target or a bystander, and never given an order."""
    owners = {creature.owner for creature in naming.find_if_any(scene, actor, who)}
    return owners <= {None, actor.member}


def _subject(names: dict[str, str], text: str, at: int) -> tuple[str, tuple[int, int]]:
    words = list(takewhile(lambda w: not w[0].endswith("."), _WORD.finditer(text, at, at + 400)))
    words += list(_WORD.finditer(text, words[-1].end() if words else at))[:1]
    subjects: list[str] = []
    span = (0, 0)
    while True:
        start = len(list(takewhile(lambda word: fold(word[0]) in _BEFORE_A_SUBJECT, words)))
        ends = range(min(start + _LONGEST_SUBJECT, len(words) - 1), start, -1)
        keys = {end: fold("".join(word[0] for word in words[start:end])) for end in ends}
        if subjects:  # "goblins 1 and 2"
            keys |= {
                e: kind + k
                for e, k in keys.items()
                if k.isdigit()
                for kind in [fold(naming.stem(subjects[-1]))]
            }
        end = next((end for end in ends if keys[end] in names), 0)
        if not end or re.search(r"['’]s$", words[end - 1][0]):
            break
        subjects.append(names[keys[end]])
        span = (span[0] if len(subjects) > 1 else words[0].start(), words[end - 1].end())
        more, words = words[end - 1][0].endswith(",") or fold(words[end][0]) == "and", words[end:]
        if not more:
            break
    if at and words and fold(words[0][0]) in _NOT_A_VERB:
        return "", (0, 0)
    return ", ".join(subjects), span


def _own_names(scene: Scene, actor: Actor) -> dict[str, str]:
    """The names, kinds and groups of the member's own creatures, and their short forms."""
    own = [c for c in naming.known(scene, actor) if actor.controls(c) and not is_dead(c)]
    groups = {name: them for name, them in naming.groups(own).items() if them[0].side != name}
    pairs = {(short, c.name) for c in own for short in _short_names(c.name)}
    for name, them in groups.items():  # "wolves" for Dire Wolves, "bugbears" for Bugbear Warriors
        words = naming.stem(them[0].name).split()
        pairs |= {(fold(naming.plural(word)), name) for word in words}
        pairs |= {(f"{fold(word)[:cut]}s", name) for word in words for cut in (3, 4)}
    counts = Counter(key for key, _ in pairs)
    short = {key: name for key, name in pairs if counts[key] == 1}
    monsters = dict.fromkeys(("everyone", "monsters"), "monsters") if actor.gm else {}
    return short | monsters | {fold(name): name for name in (*groups, *(c.name for c in own))}


def _short_names(name: str) -> Iterator[str]:
    kind = naming.stem(name)
    number = name.removeprefix(kind).strip()
    for word in (fold(word) for word in kind.split() if fold(word) not in _BEFORE_A_SUBJECT):
        yield word
        if number:
            forms = (word, word[0], word[:3], word[:4], fold(naming.plural(word)))
            yield from (form + number for form in (*forms, fold(naming.plural(kind))))
