"""Reading a modifier from its words: advantage, +2 to hit, +1d8 fire."""

import re

from rules.model import DAMAGE_TYPES, Edge, Rolled, RollModifier
from rules.names import fold, pick, quoted, signed
from rules.refusals import Refusal, Unknown, Unreadable

MOST_DICE = 20
MOST_SIDES = 100
MOST_FLAT = 100

_EDGES = {
    f"{lead}{word}": edge
    for edge, words in {
        Edge.ADVANTAGE: ("advantage", "adv"),
        Edge.DISADVANTAGE: ("disadvantage", "disadv"),
    }.items()
    for word in words
    for lead in ("", "with", "at")
}
_TERM = r"(?:[0-9]*d)?[0-9]+"
_MODIFIER = re.compile(rf"(?P<dice>[+-]? ?{_TERM}(?: ?[+-] ?{_TERM})*) ?(?P<rest>.*)")
_MENTION = re.compile(rf"[+-] ?{_TERM} (?:to hit|damage|dmg|{'|'.join(DAMAGE_TYPES)})\b")
_TO_HIT = re.compile(r"hit|attacks?|attack rolls?")
_DAMAGE = re.compile(r"(?P<type>[a-z]+?)??(?: ?(?:damage|dmg)(?: rolls?)?)?")


def read_modifiers(typed: str, source: str) -> tuple[RollModifier, ...]:
    """Empty if the words are not meant as a modifier. "+1 to hit and damage" is two."""
    if edge := _EDGES.get(fold(typed)):
        return (RollModifier(Rolled.ATTACK, source, edge),)
    words = " ".join(signed(typed).lower().split())
    found = _MODIFIER.fullmatch(words)
    if found is None:
        if words.startswith(("+", "-")) or mentions_modifier(words):
            raise _unreadable(typed)
        return ()
    dice = _within_limits(found["dice"], typed)
    if not found["rest"]:
        raise Unreadable(f"Say what {dice} is added to: “{dice} to hit” or “{dice} damage”.")
    parts = dict.fromkeys(part.removeprefix("to ") for part in found["rest"].split(" and "))
    return tuple(_added_to(part, dice, source, typed) for part in parts)


def mentions_modifier(words: str) -> bool:
    """Among other words, where its number could be taken for part of a name."""
    return _MENTION.search(signed(words).lower()) is not None


def _added_to(what: str, dice: str, source: str, typed: str) -> RollModifier:
    if _TO_HIT.fullmatch(what):
        return RollModifier(Rolled.ATTACK, source, dice=dice)
    damage = _DAMAGE.fullmatch(what)
    if damage is None:
        raise _unreadable(typed)
    kind = damage["type"] or ""
    try:
        # Two letters are no abbreviation: "+2 AC" must not be acid.
        kind = kind and pick(kind, {t: t for t in DAMAGE_TYPES if len(kind) > 2}, "type")
    except Unknown:
        raise _unreadable(typed) from None
    return RollModifier(Rolled.DAMAGE, source, dice=dice, damage_type=kind)


def _within_limits(dice: str, typed: str) -> str:
    """The dice, tidied and signed."""
    tidy, count, flat = "", 0, 0
    for sign, term in re.findall(rf"([+-]?)({_TERM})", dice.replace(" ", "")):
        many, is_dice, last = term.rpartition("d")
        number, times = int(last), int(many or 1)
        if not number or not times:
            raise Refusal(f"{quoted(typed)} has a 0 in it, which adds nothing. Leave that out.")
        if is_dice and number > MOST_SIDES:
            raise Refusal(f"{quoted(typed)} has too large a die. The largest is a d{MOST_SIDES}.")
        count, flat = (count + times, flat) if is_dice else (count, flat + number)
        tidy += f"{sign or '+'}{f'{times}d' * bool(is_dice)}{number}"
    if count > MOST_DICE or flat > MOST_FLAT:
        raise Refusal(
            f"{quoted(typed)} is too large. A modifier can have {MOST_DICE} dice, "
            f"and {MOST_FLAT} besides."
        )
    return tidy


def _unreadable(typed: str) -> Unreadable:
    return Unreadable(
        f"{quoted(typed)} is not a modifier to hit or to damage. Write it like +2 to hit, "
        "-1d4 to hit, +3 damage or +1d8 fire, with commas between."
    )
