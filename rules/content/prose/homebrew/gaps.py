"""Words that no phrase reads, and whether the rest of their sentence can be played without them."""

import re
from collections.abc import Iterator

from rules.content.prose.homebrew.draft import Draft, Left, Person, need
from rules.content.prose.homebrew.flavour import HINGE, is_scenery
from rules.content.prose.homebrew.grammar import IT, Meaning, Phrase, Role, Said, Step
from rules.content.prose.words import CONDITION, DAMAGE_TYPE

#: Where a clause may end. Only at the first kind may one end that has a hinge in it.
_RESULT = r"$|;| on a failed |,? or (?:it )?(?:takes? )?half\b"
_ENDS_A_RULE, _ENDS_A_CLAUSE = (
    re.compile(_RESULT),
    re.compile(rf"{_RESULT}|,| and | for (?:\d|the )| until "),
)
_PREDICATE = re.compile(r",? (?:must|takes?|regains?|gains?) ")
_JOINS = re.compile(r"(?:^and|^then|[,;]|save,? or)$")
#: After a comma, these would narrow what came before.
_NARROWS = re.compile(
    r"(?:or|but|and|which|who|in|on|at|to|for|from|with\w*|under\w*|up|including|not|no|plus)\b"
)
_GOES_ON = re.compile(r"(?:or|but|and|which|who|to)\b")
_LOOKS_AHEAD = re.compile(r"(?:if|when|whenever|while|until)\b")
_A_NEW_CLAUSE = re.compile(
    r"(?:you|your|it|its|the|this|can|can't|must|is|are|has|have|gains?|becomes?|don't|doesn't"
    r"|ignores?|if|when|while)\b"
)
_AN_ITEM = re.compile(
    rf"\b(?:damage|saves?|checks?|rolls?|attacks?|ac|speed|from|made|{CONDITION}|{DAMAGE_TYPE})\b"
)
_REPEATS = re.compile(r"\b(?:start|end|beginning) of each\b|\b(?:each|every) (?:time|round|turn)\b")
_A_LENGTH = re.compile(
    r"\buntil\b|\bfor (?:[\w ]{1,12}(?:round|minute|hour|day)|the \S* ?duration)"
)
_A_STATE = re.compile(
    r"(?:(?:that|who|which) (?:is|are|isn't|aren't|can|can't|has|have|sees?|hears?|do\w*n't|you)"
    r"|whose|with|without|of|on|touching|standing|and|other than|except)\b"
)
_AN_EVENT = re.compile(r"\b(?:enters?|moves?|starts?|ends?|turns?|saves?|fails?|hit|damage)\b")
_A_CAUSE = re.compile(r"(?:from|by|as(?! long| an? (?:\w+ )?(?:re)?action| if| though| soon)) ")
_OFFERS = re.compile(r"\b(?:can|may|expend|spend|must make)\b|\dd\d")
_ANYTHING = re.compile(".+")


def _clause(draft: Draft, said: Said) -> None:
    """Something more that happens: "takes 2d6 cold damage and loses its voice"."""
    now, words, before = draft.now, said[0], said.string[: said.start()]
    read = now.landed or now.modifiers or now.counted
    if before.endswith(", ") and (read or not (now.branch or now.opened)):
        need(not HINGE.search(words) and (not now.modifiers or re.match("(?:you|it) ", words)))
        need(not (read and (now.when or now.only or now.timing)))  # which was said of this alone
    if HINGE.search(words) and not _LOOKS_AHEAD.match(words) and not before.endswith("; "):
        # It could be said of all that came before, unless that has its own "on a hit" or the like.
        need((now.branch or now.opened) and not (read and _REPEATS.search(words)))
    if now.modifiers:  # or it may be the rest of a list, with a limit on them all
        need(_A_NEW_CLAUSE.match(words) or not _AN_ITEM.search(words))
    if _A_LENGTH.search(words) and not (draft.lasts and re.search("duration$|spell ends$", words)):
        need(all(status.timed for status in now.given))
    if now.landed and not now.branch and re.search(r"\bsave\b", words):
        need(re.match(rf"(?:{IT} )?must ", words))
    if re.match(r"(?:you|your)\b", words):
        now.subject = Person.YOU
    elif re.match(rf"{IT} ", words):
        now.subject = Person.IT
    elif re.match(r"(?:the|an?|each|any|its|all) ", words):
        now.subject = Person.THING
    now.left.append(Left(said.span(), now.branch))


def _qualifier(draft: Draft, said: Said) -> None:
    """Which creatures it is for: "each creature in the cone that has a shadow must…"."""
    need(draft.here.kind in ("spell", "action") and not draft.here.has_landed)
    draft.now.left.append(Left((0, said.end()), aims=True))


def _cause(draft: Draft, said: Said) -> None:
    """How it comes about: "takes 2d6 piercing damage from the thorns"."""
    need((draft.now.landed or draft.casting or draft.here.saving) and not draft.now.modifiers)
    need(not _A_LENGTH.search(said[0]) and not re.search(r"\d", said[0]))
    if not is_scenery(said[0]):
        draft.now.left.append(Left(said.span(), draft.now.branch))


def _lead(draft: Draft, said: Said) -> None:
    """What leads up to the rule, and is more than a picture."""
    need(draft.here.kind in ("spell", "action") and not draft.here.has_landed)
    draft.now.left.append(Left(said.span(), aims=True))


def _gap(meaning: Meaning, text: str, start: int, end: int) -> Step:
    said = _ANYTHING.fullmatch(text, start, end)
    assert said
    return Step(Phrase("", meaning, Role.GAP), said)


def lead(text: str, end: int) -> Step:
    return _gap(_lead, text, 0, end)


def gaps_after(step: Step) -> Iterator[Step]:
    """Each run of words after a phrase that could be left out of its sentence."""
    text, start, role = step.said.string, step.said.end() + 1, step.phrase.role
    if start >= len(text) or text[start - 1] != " ":
        return
    if role is Role.AIM:
        bare = re.fullmatch(r"an? \w+", step.said[0])
        verb = _PREDICATE.search(text, start)
        if verb and not bare and _A_STATE.match(text, start):
            words = text[start : verb.start()]
            if not (HINGE.search(words.replace("except", "")) or _AN_EVENT.search(words)):
                yield _gap(_qualifier, text, start, verb.start())
    elif _JOINS.search(step.said[0]):
        if not (_NARROWS if step.said[0] == "," else _GOES_ON).match(text, start):
            yield from (_gap(_clause, text, start, end) for end in _ends(text, start))
    elif role is Role.DEED and _A_CAUSE.match(text, start):
        ends = (end for end in _ends(text, start) if not HINGE.search(text, start, end))
        yield from (_gap(_cause, text, start, end) for end in ends)


def _ends(text: str, start: int) -> Iterator[int]:
    """What follows an "if", a "can" or dice may hang on it, so such a clause runs on to its end."""
    hinge = HINGE.search(text, start)
    offer = _OFFERS.search(text, start)
    first = min((found.start() for found in (hinge, offer) if found), default=len(text))
    for end in (found.start() for found in _ENDS_A_CLAUSE.finditer(text, start + 1)):
        if end <= first or _ENDS_A_RULE.match(text, end):
            yield end
