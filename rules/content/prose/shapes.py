"""Change Shape: which forms it allows, and what the creature keeps in them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.content.prose.words import CREATURE_TYPES, find, named_in, sentences, size_named
from rules.model import Action, Aim, Forms, Guise, Payload

CHANGE_SHAPE = "change shape"

_WALKING = 30  # feet, for a flier in a form that cannot fly
_SIZES = ("tiny", "small", "medium", "large", "huge")
_INTO = (
    r"^[^.]{1,40}? (?:polymorphs|shape-shifts|transforms) into ([^.]{1,200}?),? or back (?:in)?to "
)
_UP_TO_ITS_OWN = r"challenge rating (?:no higher than|equal to or less than) (?:its|his|her) own"
_SAME = r"statistics(?:, other than \w{1,4} size,)? are the same in (?:each|both|all) forms?$"
_BUT_FOR_SPEED = (
    r"statistics(?:, other than \w{1,4} (?:size and )?speed,)? are the same in each form$"
)
_MIND_ONLY = r"^in a new form, .{1,200}intelligence, wisdom, and charisma scores"
_BODY_ONLY = r"^in a new form, .{1,40} retains its game statistics.{1,60} but its AC, movement"
_KEPT_ATTACK = r"^if the new form has a (\w{1,20}) attack, .{1,30} can use its \1 in that form$"
_SHIFTS = (
    r"^(?P<when>if [^,]{1,60}, )?[\w ]{1,30} shape-shifts (?:into|to resemble) (?P<into>.{1,260}?)"
    r"(?: while retaining its game statistics)?, or it returns to its [\w ]{1,20} "
    r"form\.(?P<rest>.*)"
)
_UNCHANGED = (
    r"game statistics.{0,50} (?:the same|unchanged)|^any(?:thing| equipment)|can't speak\.?$"
)
_TAKES_A_FORM = (
    r"^[^.]{1,40} (?:polymorphs?|transforms?|changes? (?:its )?(?:form|shape)|takes the "
    r"(?:shape|form))\b[^.]{1,250} back (?:in)?to "
)
_KEEPS_ITS_NUMBERS = r"(?:statistics|stats)[^.]{0,50} (?:are|remain) (?:the same|unchanged)"
_MIST = r"in mist form, .{1,30} can't take any actions|resistance to all damage"
_PLAYED = (
    r"reverts to \w{1,4} \w{1,12} form|^its statistics and capabilities are otherwise replaced"
    r"|\bequipment\b|purely cosmetic|transform only part of its body"
)


def read_change_of_shape(action: Action, text: str) -> Action | None:
    return _guised(action, text) or _polymorphed(action, text) or _disguised(action, text)


def _disguised(action: Action, text: str) -> Action | None:
    """A form with the same statistics changes its looks, and at most its size and speed."""
    slight = find(_TAKES_A_FORM, text) and find(_KEEPS_ITS_NUMBERS, text)
    if not slight or find(r"\bDC \d|\dd\d|\bAC\b|advantage|resist|immun|gains", text):
        return None
    return replace(action, aim=Aim.SELF, payloads=(Payload(note=text),))


def _polymorphed(action: Action, text: str) -> Action | None:
    into = find(_INTO, text)
    if into is None:
        return None
    rest = sentences(text)[1:]
    forms = _borrowed(into[1], rest) if find(_UP_TO_ITS_OWN, into[1]) else _resized(into[1], rest)
    if forms is None:
        # Such a form changes only its looks and its speed, which is for the GM to keep in mind.
        slight = any(find(_BUT_FOR_SPEED, sentence) for sentence in rest) and "DC" not in text
        return replace(action, aim=Aim.SELF, payloads=(Payload(note=text),)) if slight else None
    understood = "|".join((_SAME, _MIND_ONLY, _BODY_ONLY, _KEPT_ATTACK, _PLAYED))
    unread = " ".join(f"{sentence}." for sentence in rest if not find(understood, sentence))
    payloads = (Payload(ruling=unread),) if unread else ()
    return replace(action, aim=Aim.SELF, forms=forms, payloads=payloads, script=CHANGE_SHAPE)


def _guised(action: Action, text: str) -> Action | None:
    """2024's Shape-Shift, which changes no more than size and speed."""
    said = find(_SHIFTS, text)
    if said is None:
        return None
    rest = sentences(said["rest"].strip())
    if not find("retaining|the same|unchanged", text):
        return None
    grounded = find("fly speed is available only in its true form", text) is not None
    items = re.split(r"(?:,? or|,) (?=an? )", said["into"])
    guises = tuple(guise for item in items for guise in _guises(item, text, grounded))
    told = [said["when"] and f"It can do so only {said['when'].lower().strip(', ')}"]
    told += (sentence for sentence in rest if not find(f"{_UNCHANGED}|{_MIST}", sentence))
    note = " ".join(f"{sentence}." for sentence in told if sentence)
    payloads = (Payload(note=note),) if note else ()
    forms = Forms(guises=guises)
    return replace(action, aim=Aim.SELF, forms=forms, payloads=payloads, script=CHANGE_SHAPE)


def _guises(item: str, text: str, grounded: bool) -> Iterator[Guise]:
    """From words such as `a Tiny bat (Speed 5 feet, Fly Speed 30 feet)`."""
    what, _, speeds = item.lower().partition(" (")
    name = re.sub(r" form$", "", what).split()[-1]
    feet = max(map(int, re.findall(r"\d{1,3}", speeds)), default=_WALKING if grounded else None)
    sizes = named_in(what, _SIZES)
    misty = name == "mist" and find(_MIST, text) is not None
    for size in sizes or (None,):
        label = f"{size} {name}" if len(sizes) > 1 else name
        yield Guise(label, size_named(size) if size else None, feet, "fly" in speeds, misty=misty)


def _borrowed(into: str, rest: list[str]) -> Forms | None:
    types = named_in(into, CREATURE_TYPES)
    body = next((sentence for sentence in rest if find(_BODY_ONLY, sentence)), "")
    if not types or not (body or any(find(_MIND_ONLY, sentence) for sentence in rest)):
        return None
    attack = next(filter(None, (find(_KEPT_ATTACK, sentence) for sentence in rest)), None)
    return Forms(
        types=types,
        keeps_statistics=bool(body),
        keeps_actions=bool(body) and "other actions" not in body,
        keeps_attack=attack[1].lower() if attack else "",
    )


def _resized(into: str, rest: list[str]) -> Forms | None:
    sizes = tuple(map(size_named, named_in(into, _SIZES)))
    same = any(find(_SAME, sentence) for sentence in rest)
    return Forms(sizes=sizes) if sizes and same else None
