"""The names of rolls, and the words that narrow them: "Wisdom saves against being charmed"."""

import re
from collections.abc import Callable, Iterator

from rules.content.prose.homebrew.aim_phrases import types_in
from rules.content.prose.homebrew.draft import Draft, Table, merged, need
from rules.content.prose.homebrew.grammar import ABILITY, AND, ANYONE, TYPE, several
from rules.content.prose.words import CONDITION, DAMAGE_TYPE
from rules.terms import SKILLS, Tag

_SKILL = f"(?:{'|'.join(SKILLS).lower()})"
_STYLE = r"(?:(?:melee|ranged|weapon|spell|unarmed|opportunity) ){0,2}"
ATTACKS = rf"{_STYLE}attack(?: rolls?|s)?"
_ROLL = (
    r"(?:(?:all (?:your|its)|all|any|an?|your|its|their|the|every) )?(?:"
    rf"{_STYLE}attack and damage rolls|{_STYLE}damage(?: rolls?)?|{ATTACKS}|hit\b"
    r"|death saves?|concentration (?:saves?|checks?)|initiative(?: rolls?| checks?)?|d20 tests?"
    rf"|{several(ABILITY)} (?:ability )?checks and saves|(?:{several(ABILITY)} )?saves?"
    rf"|{several(rf'{ABILITY} [(]{several(_SKILL)}[)]')} checks?|{several(_SKILL)}(?: checks?)?"
    rf"|(?:{several(ABILITY)} )?(?:ability )?checks?|ac\b|spell save dc|save dcs? of your spells)"
)
WEAPON = (
    r"(?:it|(?:this|the) (?:magic(?:al)? )?(?:weapon|(?:great|long|short)?(?:sword|bow)|blade"
    r"|(?:battle|great|hand)?axe|(?:war)?hammer|dagger|mace|spear|(?:quarter)?staff|crossbow|whip"
    r"|flail|glaive|halberd|javelin|lance|maul|morningstar|pike|rapier|scimitar|sickle|trident"
    r"|club))"
)
FOES = several(rf"(?:an? |any )?{TYPE}s?(?: creatures?)?")
_ILLS = {"fear": "frightened", "charm": "charmed", "paralysis": "paralyzed"}
_ILL = (
    rf"(?:(?:being |becoming |the )?(?:knocked )?{CONDITION}(?: conditions?)?"
    rf"|{DAMAGE_TYPE}(?: damage)?|{'|'.join(_ILLS)})"
)

#: Each gives the alternatives, of which one must hold.
Narrowing = Callable[[Draft, str], list[Table]]


def _this_weapon(draft: Draft, words: str) -> list[Table]:
    if draft.casting and draft.lasts:
        draft.assume("It is cast on the weapon's wielder, and counts for any of their weapons.")
        return [{"weapon": True}]
    need(draft.kind == "item")
    if "weapon" not in draft.entry.fields:
        draft.assume("It does not say which weapon it is, so it counts for any of its bearer's.")
        return [{"weapon": True}]
    return [{"this_item": True}]


def _ills(draft: Draft, words: str) -> list[Table]:
    named = re.findall(rf"\b(?:{CONDITION}|{DAMAGE_TYPE}|{'|'.join(_ILLS)})\b", words)
    ills = [_ILLS.get(name, name) for name in named]
    if re.search(r"poison\b(?! damage)", words):
        ills.append("poisoned")
    return [{"against": list(dict.fromkeys(ills))}]


def style_in(words: str) -> Table:
    facts: dict[str, Table] = {
        "melee": {"melee": True},
        "ranged": {"melee": False},
        "weapon": {"weapon": True},
        "spell": {"spell": True},
        "unarmed": {"tags": Tag.UNARMED},
        "opportunity": {"opportunity": True},
        "finesse": {"tags": Tag.FINESSE},
        "heavy": {"tags": Tag.HEAVY},
        "two-handed": {"tags": Tag.TWO_HANDED},
    }
    style: Table = {}
    for word, fact in facts.items():
        if re.search(rf"\b{word}s?\b", words):
            style = merged(style, fact)
    return style


_NARROWINGS: dict[str, Narrowing] = {
    rf"(?:that )?{ANYONE} makes?|made": lambda draft, words: [{}],
    rf"(?:with|using) {WEAPON}": _this_weapon,
    r"(?:with|using|of|for) (?:an? |your )?(?:(?:melee|ranged|finesse|heavy|two-handed) ){0,2}"
    r"(?:weapons?(?: attacks?)?|unarmed strikes?|spells?(?: attacks?)?)": lambda draft, words: [
        style_in(words)
    ],
    r"(?:using|that use) str": lambda draft, words: [{"tags": Tag.STRENGTH}],
    r"against (?:spells (?:and|or) (?:other )?magical effects|magic(?:al effects)?)": lambda *_: [
        {"magical": True}
    ],
    r"against (?:melee|ranged)(?: weapon)? attacks": lambda draft, words: [style_in(words)],
    r"against spells": lambda draft, words: [{"spell": True}],
    rf"(?:against|vs\.?|to (?:avoid|resist)(?: or end)?) {several(_ILL)}": _ills,
    rf"(?:against|vs\.?) {FOES}": lambda draft, words: [{"other": {"type": types_in(words)}}],
    rf"against (?:an? |any )?{several(CONDITION)} (?:creature|target)s?"
    rf"|against (?:an? |any )?(?:creature|target)s? that (?:is|are) {several(CONDITION)}": (
        lambda draft, words: [{"other": {"has": re.findall(CONDITION, words)}}]
    ),
    r"against (?:an? |any )?(?:creature|target)s? within \d{1,3} feet(?: of you)?": (
        lambda draft, words: [{"other": {"within": int(re.findall(r"\d+", words)[0])}}]
    ),
    r"against (?:any (?:creature|target)|creatures|targets|anyone) other than you": lambda *_: [
        {"other": {"source": False}}
    ],
    r"against you": lambda draft, words: [{"other": {"source": True}}],
    r"to maintain (?:your |its )?concentration(?: on (?:a )?spells?)?(?: when you take damage)?": (
        lambda draft, words: [{"roll": "concentration"}]
    ),
}
NARROWED = rf"(?: (?:{'|'.join(_NARROWINGS)})){{0,3}}"
_ROLLS = rf"{_ROLL}(?:{AND}(?:on |to )?{_ROLL}){{0,4}}"
ROLLS = rf"{_ROLLS}{NARROWED}(?:(?:,? and |, )(?:on |to )?{_ROLLS}{NARROWED}){{0,2}}"
_COMPILED = [(re.compile(rf" (?:{words})\b"), meaning) for words, meaning in _NARROWINGS.items()]
_A_ROLL = re.compile(rf"{AND}?(?:on |to )?({_ROLL})\b")


def narrowing_in(draft: Draft, words: str, start: int = 0) -> tuple[list[Table], int]:
    """The alternatives for `when`, and where their words end."""
    whens: list[Table] = [{}]
    while found := [(m, meaning) for p, meaning in _COMPILED if (m := p.match(words, start))]:
        said, meaning = max(found, key=lambda each: each[0].end())
        whens = [merged(first, then) for first in whens for then in meaning(draft, said[0])]
        start = said.end()
    return whens, start


def rolls_in(draft: Draft, words: str) -> Iterator[Table]:
    """A modifier's `on` and `when` for each group of rolls."""
    position = 0
    group: list[str] = []
    while position < len(words):
        roll = _A_ROLL.match(words, position)
        need(roll)
        assert roll
        group.append(roll[1])
        whens, position = narrowing_in(draft, words, roll.end())
        if position > roll.end() or position == len(words):
            yield from _modifiers(draft, group, whens)
            group = []


def _modifiers(draft: Draft, group: list[str], whens: list[Table]) -> Iterator[Table]:
    for roll in group:
        for target in _targets(roll):
            mine = [merged(when, style_in(roll)) for when in whens]
            if any(when.pop("roll", None) for when in mine):
                need(target in ("save", "save.con") and len(group) == 1)
                target = "concentration"
            mine = [when | {"spell": True} for when in mine] if target == "dc" else mine
            saves = target.startswith(("save", "concentration"))
            for when in mine:
                need(saves or not when.keys() & {"against", "magical"})
                need(
                    target in ("attack", "damage", "ac")
                    or not when.keys() & {"this_item", "weapon"}
                )
                need("source" not in when.get("other", ()) or draft.moment)
            yield {"on": [target]} | ({"when": mine} if any(mine) else {})


def _targets(roll: str) -> list[str]:
    abilities = re.findall(rf"\b{ABILITY}\b", roll)
    if skills := re.findall(_SKILL, roll):
        return [f"check.{skill}" for skill in skills]
    for name in ("death save", "concentration", "initiative"):
        if name in roll:
            return [name]
    if " dc" in roll:
        return ["dc"]
    if "d20" in roll:
        return ["attack", "check", "save"]
    kinds = [kind for kind in ("attack", "damage", "check", "save") if kind in roll]
    if abilities:
        return [f"{kind}.{ability}" for kind in kinds for ability in abilities]
    return kinds or ["attack" if roll.endswith("hit") else "ac"]
