"""Reads a trap from a GM's words. What it does is read as a homebrew spell is."""

import re
from typing import NamedTuple

from rules.content.activities import spell_action
from rules.content.prose.homebrew import read_entry
from rules.model import Ability, Payload, Sheet, Spellcasting, Trap, evolve
from rules.names import clean, require_fits
from rules.packs import Ruleset

MAX_TEXT = 600
_USUAL_DC = 13
_KEY = "The trap in hand"
_NOBODY = Sheet("", (10, 10, 10, 10, 10, 10), 1, 10)
_MAGIC = Spellcasting(Ability.INT, _USUAL_DC, attack_bonus=5, caster_level=1, highest_level=1)
_NAME = re.compile(
    r"(?![^:.]*\b(?:takes?|must|is|are|falls?|find|spot|disarm|resets)\b)"
    r"(?P<name>[^\W\d][^\d:.;,]{0,39})(?::|\.(?= ))\s*",
    re.I,
)
_DC = re.compile(r"\bDC ?(\d{1,2})\b", re.I)
_PURPOSES = {
    "disarm_dc": re.compile(r"disarm|disabl|thieves|\bjam|\bwedg", re.I),
    "find_dc": re.compile(r"\bfind|\bfound|\bspot|notic|detect|perception|investigation", re.I),
}
_RESETS = re.compile(r"(?:it |the trap )?(?:resets|rearms)(?: itself)?\.?", re.I)
_TO_HIT = re.compile(
    r"(?:(?:it )?(?:makes? )?(?:an? )?(?:ranged |melee )?attacks? (?:at |with )?)?"
    r"\+(\d{1,2})(?: to hit)?[,:.]? (?:for |on a hit,? )?",
    re.I,
)
_DEPTH = re.compile(r"(\d{1,3})[ -](?:foot|feet|ft\.?)(?:[ -]deep)? (?=(?:\w+ )?pit\b)", re.I)
_DEEP = re.compile(  # other ways to begin with "10-foot pit"
    r"^(?:an? )?(?:(?:hidden|concealed|covered) )?(?:(?P<pit>(?:\w+ )?pit)(?: trap)?[,:]? "
    r"(?:that is )?(?P<feet>\d{1,3}) (?:feet|ft) deep"
    r"|(?=\d{1,3}[ -](?:foot|ft)\b\S* (?:\w+ )?pit))",
    re.I,
)
_FALL = re.compile(r"\b(?:falls?|drops?) (\d{1,3}) (?:feet|ft\b)", re.I)
_VICTIM = re.compile(
    r"\b(?:(?:an?|any|the first|the) (?:creature|character)|anyone|whoever)(?: that| who)? "
    r"(?:steps|enters|walks|triggers|springs|touches|opens|crosses)\b.{0,40}?"
    r"(?= must| takes| makes| is | falls)",
    re.I,
)
_FAILS = re.compile(
    r"\ba creature that fails (an? DC \d+ \w+ sav\w+(?: throw)?) (is|takes)\b", re.I
)


class ReadTrap(NamedTuple):
    trap: Trap
    assumed: tuple[str, ...]


def read_trap(text: str, ruleset: Ruleset) -> ReadTrap:
    require_fits(text, MAX_TEXT, "A trap's text")
    text = " ".join(text.split())
    trap = Trap("Trap")
    text = _DEEP.sub(lambda it: f"{it['feet']}-foot {it['pit']}" if it["pit"] else "", text)
    if depth := _DEPTH.match(text):
        trap, text = evolve(trap, fall=int(depth[1])), text[depth.end() :]
    if named := _NAME.match(f"{text}: " if depth and text.replace(" ", "").isalpha() else text):
        name = clean(named["name"])
        trap, text = evolve(trap, name=name[0].upper() + name[1:]), text[named.end() :]
    stated, rule = _checks_in(text)
    if "bludgeoning" in rule.lower():  # a pit's stated damage is that of its fall
        trap = evolve(trap, fall=0)
    trap = evolve(
        trap,
        resets="resets" in stated,
        find_dc=stated.get("find_dc", trap.find_dc),
        disarm_dc=stated.get("disarm_dc", trap.disarm_dc),
    )
    assumed = [
        f"It takes DC {getattr(trap, field)} to {field.removesuffix('_dc')}."
        for field in reversed(_PURPOSES)
        if field not in stated
    ]
    trap = _with_effect(trap, rule, ruleset) if rule else trap
    if any(payload.save for payload in trap.payloads) and not _DC.search(rule):
        assumed.append(f"Its save is DC {_USUAL_DC}.")
    return ReadTrap(trap, tuple(assumed))


def _checks_in(text: str) -> tuple[dict[str, int], str]:
    """The DCs to find it and to disarm it, and the words that are left."""
    stated: dict[str, int] = {}
    kept: list[str] = []
    for sentence in re.split(r"(?<=[.;!]) ", text):
        if _RESETS.fullmatch(sentence):
            stated["resets"] = True
            continue
        several = len(_DC.findall(sentence)) > 1 or re.search(r"\dd\d", sentence)
        rest = []
        for clause in re.split(r", | and (?=(?:a )?DC)", sentence) if several else [sentence]:
            dc = None if re.search(r"\bsav", clause, re.I) else _DC.search(clause)
            purposes = [field for field, words in _PURPOSES.items() if words.search(clause)]
            if dc and purposes:
                stated |= dict.fromkeys(purposes, int(dc[1]))
            else:
                rest.append(clause)
        kept += [", ".join(rest).rstrip(".;!") + "."] if rest and any(rest) else []
    return stated, " ".join(kept)


def _with_effect(trap: Trap, rule: str, ruleset: Ruleset) -> Trap:
    plain = _FAILS.sub(_as_a_save, _VICTIM.sub("The target", rule))
    if to_hit := _TO_HIT.match(plain):
        trap, plain = evolve(trap, attack_bonus=int(to_hit[1])), plain[to_hit.end() :]
        plain = re.sub(r",? and (?:the target|it) must", ". The target must", plain)
        plain = re.sub(r",? (?:and|plus) (?:an? )?DC", ". DC", plain)
        plain = re.sub(r"^(?=\d)", "The target takes ", plain)
    if fall := _FALL.search(plain):  # the spell reader knows no falls, but a faller ends prone
        trap = evolve(trap, fall=int(fall[1]))
        subject = "" if fall.start() else "The target "
        verb = "is" if fall[0].split()[0].endswith("s") or subject else "be"
        plain = f"{plain[: fall.start()]}{subject}{verb} knocked prone{plain[fall.end() :]}"
    elif trap.fall and re.fullmatch(r"DC ?\d+ \w+(?: sav\w+(?: throw)?)?(?: to avoid)?\.", plain):
        plain = re.sub(r"(DC ?\d+ \w+).*", r"\1 save or be knocked prone.", plain)
    read = read_entry("spell", _KEY, plain, ruleset, {"level": 1})
    action = spell_action(ruleset.layered(read.pack), _KEY, _MAGIC, _NOBODY)
    payloads = tuple(filter(None, (_playable(each, ruleset) for each in action.payloads)))
    whole = len([*read.pack.entries]) == 1 and all(map(_is_plain, action.payloads))
    notes = [each.note or each.ruling for each in action.payloads]
    unread = " ".join(dict.fromkeys(filter(None, (*read.unread, *notes))))
    if not (payloads and whole):
        unread = rule
    return evolve(
        trap,
        payloads=payloads,
        attack_bonus=action.attack_bonus if trap.attack_bonus is None else trap.attack_bonus,
        radius=action.area.size if action.area else 0,
        fall=0 if fall and not payloads else trap.fall,
        unread=unread,
    )


def _as_a_save(found: re.Match[str]) -> str:
    return f"The target must succeed on {found[1]} or {'be' if found[2] == 'is' else 'take'}"


def _playable(payload: Payload, ruleset: Ruleset) -> Payload | None:
    """With no caster behind it, a trap can only hurt, and give the campaign's conditions."""
    effects = tuple(effect for effect in payload.effects if effect.name in ruleset.passives)
    kept = Payload(damage=payload.damage, effects=effects, save=payload.save, only=payload.only)
    return kept if kept.damage or kept.effects else None


def _is_plain(payload: Payload) -> bool:
    rest = evolve(payload, damage=(), effects=(), save=None, only=None, note="", ruling="")
    return rest == Payload()
