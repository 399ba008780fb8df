"""Change Shape: which forms it allows, and what the creature keeps in them."""

from dataclasses import replace

from rules.content.prose.words import CREATURE_TYPES, find, named_in, sentences, size_named
from rules.model import Action, Aim, Forms, Payload

CHANGE_SHAPE = "change shape"

_SIZES = ("tiny", "small", "medium", "large", "huge")
_INTO = r"^[^.]{1,40}? (?:polymorphs|shape-shifts|transforms) into ([^.]{1,200}?),? or back into "
_UP_TO_ITS_OWN = r"challenge rating (?:no higher than|equal to or less than) (?:its|his|her) own"
_SAME = r"statistics(?:, other than \w{1,4} size,)? are the same in each form$"
_MIND_ONLY = r"^in a new form, .{1,200}intelligence, wisdom, and charisma scores"
_BODY_ONLY = r"^in a new form, .{1,40} retains its game statistics.{1,60} but its AC, movement"
_KEPT_ATTACK = r"^if the new form has a (\w{1,20}) attack, .{1,30} can use its \1 in that form$"
_PLAYED = (
    r"reverts to \w{1,4} true form|^its statistics and capabilities are otherwise replaced"
    r"|\bequipment\b"
)


def read_change_of_shape(action: Action, text: str) -> Action | None:
    into = find(_INTO, text)
    if into is None:
        return None
    rest = sentences(text)[1:]
    forms = _borrowed(into[1], rest) if find(_UP_TO_ITS_OWN, into[1]) else _resized(into[1], rest)
    if forms is None:
        return None
    understood = "|".join((_SAME, _MIND_ONLY, _BODY_ONLY, _KEPT_ATTACK, _PLAYED))
    unread = " ".join(f"{sentence}." for sentence in rest if not find(understood, sentence))
    payloads = (Payload(ruling=unread),) if unread else ()
    return replace(action, aim=Aim.SELF, forms=forms, payloads=payloads, script=CHANGE_SHAPE)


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
