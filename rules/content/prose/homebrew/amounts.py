"""Dice, numbers and damage, with the modifiers and levels that are added to them."""

import re

from rules.content.prose.homebrew.draft import Table, need
from rules.content.prose.homebrew.grammar import ABILITY
from rules.content.prose.homebrew.headers import CLASSES
from rules.content.prose.words import COUNT, DAMAGE_TYPE, count_of, damage_types_in
from rules.terms import OWN_DAMAGE_TYPE

_TIMES = rf"(?:half(?: of)?|twice|double|{COUNT} times|\d ?[x×])"
_NAME = (
    rf"(?:spellcasting modifier|{ABILITY} modifier|proficiency(?: bonus)?|prof\b|pb\b"
    rf"|(?:(?:{CLASSES}|character|total) )?level\b(?! of| \d))"
)
STAT = rf"(?:{_TIMES} )?(?:your )?{_NAME}"
_ROLLED = r"(?:[1-9]\d?)?d[1-9]\d{0,2}\b"
_TERM = rf"(?:{STAT}|{_ROLLED}|\d{{1,3}}\b)"
_ROUNDED = r"(?:,? \(?round(?:ed|ing)? (?:up|down)\)?)?"
_LEAST = (
    r"(?:,? \(?(?:with )?(?:a )?min(?:imum)?(?: bonus)?(?: of)? \+?(?:\d|once|one)"
    r"(?: [a-z]{2,8}){0,2}\))?"
)
AMOUNT = rf"{_TERM}(?:(?: ?[+-] ?| plus )(?:{_TERM}|{ABILITY}\b)){{0,4}}{_ROUNDED}{_LEAST}"
HURT = (
    rf"(?:{AMOUNT} (?:extra |additional |bonus )?(?:{DAMAGE_TYPE}(?: damage)?"
    rf"|(?:{OWN_DAMAGE_TYPE} )?damage)"
    rf"(?: (?:plus|\+) {STAT})?"
    rf"|(?:an amount of )?(?:{DAMAGE_TYPE} )?damage equal to {AMOUNT})"
)
EXTRA = r"(?:(?:an )?(?:extra|additional) |another |\+ ?)"
HURTS = rf"{HURT}(?:(?:,? and|,? plus| \+|,) {EXTRA}?{HURT}){{0,3}}"


def amount_in(words: str) -> Table:
    """As a pack has it: `{"dice": "1d8", "plus": ["spellcasting"]}`."""
    words, _, least = re.sub(r"\bmin(?:imum)?\b", "|", words).partition("|")
    amount: Table = {}
    dice, factors = "", set()
    for term in re.finditer(rf"(-)? ?(?:({STAT}|\b{ABILITY}\b)|({_ROLLED}|\d+))", words):
        if term[3]:
            dice += (term[1] or "+") + ("1" if term[3][0] == "d" else "") + term[3]
            continue
        need(not term[1])
        amount.setdefault("plus", []).append(_stat(term[2]))
        factors.add(_factor(term[2]))
    need(len(factors) <= 1)
    if dice:
        dice = dice.removeprefix("+")
        amount = {"dice": int(dice) if dice.isdigit() else dice} | amount
    if factors - {1}:
        amount["times"] = factors.pop()
    if re.search(r"round\w* up", words):
        amount["round_up"] = True
    if (found := re.search(r"\d|once|one", least)) and not ("d" in dice and found[0] == "1"):
        need("d" not in dice)
        amount["least"] = int(found[0]) if found[0].isdigit() else 1
    return amount


def _stat(words: str) -> str:
    if re.search(r"\bprof|\bpb", words):
        return "proficiency"
    named = re.search(rf"spellcasting|\b{ABILITY}\b|(?:(?:{CLASSES}) )?level", words)
    return named[0] if named else words


def _factor(words: str) -> float:
    times = re.match(_TIMES, words)
    if not times:
        return 1
    word = re.split(r"[ x×]" if times[0][0].isdigit() else " ", times[0])[0]
    return {"half": 0.5, "double": 2}.get(word) or count_of(word)


def hurts_in(words: str) -> list[Table]:
    hurts = [
        amount_in(hurt) | dict(zip(["type"], damage_types_in(hurt), strict=False))
        for hurt in re.findall(HURT, words)
    ]
    # One type twice is two moments, or two alternatives.
    need(len({hurt.get("type") for hurt in hurts}) == len(hurts))
    return hurts


def negated(amount: Table) -> Table:
    need("least" not in amount and not re.search("[+-]", str(amount.get("dice", ""))))
    less = dict(amount)
    if dice := amount.get("dice"):
        less["dice"] = -dice if isinstance(dice, int) else f"-{dice}"
    if "plus" in amount:
        less["times"] = -amount.get("times", 1)
    return less
