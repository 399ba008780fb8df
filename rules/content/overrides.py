"""The GM's changes to a monster as it is added to a fight."""

import re
from dataclasses import replace

from rules.content.challenge import proficiency_for, read_cr
from rules.content.prose.words import DAMAGE_TYPE, plain
from rules.content.scores import read_scores
from rules.dice import check_expression
from rules.model import DAMAGE_TYPES, MAX_HP, Action, Damage, Payload, Sheet
from rules.names import MAX_NAME, clean, listed, quoted
from rules.refusals import Refusal, Unreadable

MAX_AC = 50
_MAX_ATTACK_TEXT = 600

_ATTACK = re.compile(rf"(.{{1,{MAX_NAME}}}?)[ ,:]*([+-] ?\d\d?)(?: to hit)?[ ,:]+(\S.*)", re.I)
_REACH = re.compile(r",? ?\breach:? ?([1-9]\d{0,2})\b(?: ?(?:ft|feet)\b\.?)?,?", re.I)
_RANGE = re.compile(
    r",? ?\brange:? ?([1-9]\d{0,3})(?: ?/ ?([1-9]\d{0,3}))?\b(?: ?(?:ft|feet)\b\.?)?,?", re.I
)
_TYPED = re.compile(rf"(.*?)(?: ({DAMAGE_TYPE})\b(?: damage)?(?: ?(?:plus|and|\+|,) ?|$)|$)", re.I)


def customised(
    sheet: Sheet,
    *,
    name: str | None = None,
    hp: int | None = None,
    ac: int | None = None,
    scores: str | None = None,
    cr: str | None = None,
    attack: str | None = None,
) -> Sheet:
    """The sheet with some numbers replaced. Each is final: new scores change no attack or HP."""
    if name is not None:
        sheet = replace(sheet, name=clean(name), renamed_from=sheet.kind)
    if hp is not None:
        sheet = replace(sheet, max_hp=checked_hp(hp))
    if ac is not None:
        sheet = replace(sheet, ac=checked_ac(ac))
    if scores is not None:
        sheet = replace(sheet, scores=read_scores(scores))
    if cr is not None:
        rating = read_cr(cr)
        sheet = replace(sheet, cr=rating, proficiency=proficiency_for(rating))
    if attack is not None:
        sheet = _armed(sheet, _read_attack(attack))
    return sheet


def checked_hp(hp: int) -> int:
    if not 1 <= hp <= MAX_HP:
        raise Refusal(f"A monster's HP must be from 1 to {MAX_HP:,}.")
    return hp


def checked_ac(ac: int) -> int:
    if not 0 <= ac <= MAX_AC:
        raise Refusal(f"A monster's AC must be from 0 to {MAX_AC}.")
    return ac


def _armed(sheet: Sheet, attack: Action) -> Sheet:
    kept = (
        action
        for action in sheet.actions
        if action.attack_bonus is None
        and not action.routines
        and not action.name.startswith("Multiattack")
        and action.name.lower() != attack.name.lower()
    )
    return replace(sheet, actions=(attack, *kept))


def _whole_roll(dice: str) -> str:
    """A word after the dice would be taken for a comment, and a misspelt type lost with it."""
    if stray := re.search(r"(?<![\w\[])[^\W\d]{3,}\b(?![^\[]*\])", dice):
        raise Unreadable(
            f"{quoted(stray[0])} is not a damage type. Use {listed(DAMAGE_TYPES, 'or')}, or none."
        )
    return check_expression(dice)


def _read_attack(typed: str) -> Action:
    """`Slam +9 2d8+5`, which may go on: `bludgeoning plus 1d6 fire, reach 10, range 20/60`."""
    text = " ".join(plain(typed[: _MAX_ATTACK_TEXT + 1]).split())
    reach, distance = _REACH.search(text), _RANGE.search(text)
    parts = _ATTACK.fullmatch(_RANGE.sub("", _REACH.sub("", text)).rstrip(". "))
    if parts is None or len(typed) > _MAX_ATTACK_TEXT:
        raise Unreadable(
            f"{quoted(typed)} is not an attack. Give a name, a bonus and damage, such as "
            "Slam +9 2d8+5, and then if you like a damage type, reach 10 or range 30/120."
        )
    typed_parts = [(dice, kind) for dice, kind in _TYPED.findall(parts[3]) if dice or kind]
    damage = tuple(Damage(_whole_roll(dice), kind.lower()) for dice, kind in typed_parts)
    return Action(
        name=clean(parts[1].replace(",", ""), "attack's name"),
        attack_bonus=int(parts[2].replace(" ", "")),
        reach=max(5, int(reach[1])) if reach else 0 if distance else 5,
        range=max(5, int(distance[1])) if distance else 0,
        long_range=int(distance[2] or 0) if distance else 0,
        payloads=(Payload(damage=damage),),
        text=text,
    )
