"""The Spellcasting and Innate Spellcasting entries."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from rules.content.blocks import StatBlock
from rules.content.challenge import proficiency_for
from rules.content.prose.headings import read_heading
from rules.content.prose.words import ABILITY, find, tidy
from rules.content.scores import ability_named
from rules.model import (
    MAX_SPELL_LEVEL,
    SPELL_POINTS,
    Ability,
    Resource,
    Spellcasting,
    Trait,
    modifier,
)
from rules.names import fold, listed
from rules.packs import Spell, built_in

_LIST = re.compile(
    r"(?:cantrips ?(?:\(at will\))?|at[ -]will|(?P<uses>[1-9])e? ?/ ?"
    r"(?P<period>day|week|month|year|(?:short or long |short |long )?rest)(?P<each> ea(?:ch)?\.?)?"
    r"|(?:\d\w\w ?- ?)?(?P<level>[1-9])(?:st|nd|rd|th)[ -]level ?(?:\([^()]{0,40}\))?) ?:",
    re.IGNORECASE,
)
_RAISED = r"(?<=[:,] )([\w' /]{1,40})\([^()]{0,30}\blevel\b[^()]{0,30}\)(?! ?:)"
_ATTACK_BONUS = r"(?:\+|(?<=attack bonus ))(\d\d?)(?= to hit| (?:to|with|for) spell|\))"


@dataclass(frozen=True)
class Magic:
    castings: tuple[Spellcasting, ...]
    resources: tuple[Resource, ...]  # for spells that it has so many times a day
    unknown: tuple[str, ...]  # spells that are not in the SRD
    doubts: tuple[str, ...]  # what had to be assumed, or is not played as written


def read_magic(entry: Trait, block: StatBlock) -> Magic | None:
    """The entry's spells, or None if it is not a list of spells."""
    if not find(r"spell ?casting", entry.name):
        return None
    text = tidy(entry.text)
    marks = list(_LIST.finditer(text))
    uses = _uses_by_spell(text, marks) or _single_spell(entry.name, text)
    if not uses:
        return None
    known = {name: _srd_name(name) for name in uses}
    named = find(rf"(?:ability is|using|uses|ability:) ({ABILITY})", text)
    ability = ability_named(named[1]) if named else Ability.CHA
    bonus = proficiency_for(block.cr) + modifier(block.scores[list(Ability).index(ability)])
    dc, attack = find(r"\bDC:? (\d\d?)", text), find(_ATTACK_BONUS, text)
    slot_level = max((int(mark["level"] or 0) for mark in marks), default=0)
    stated = find(r"\b(1?[1-9]|[12]0)\w\w[ -]level spellcaster", text)
    level = int(stated[1]) if stated else 2 * slot_level - 1 if slot_level else int(block.cr)
    casting = Spellcasting(
        ability,
        dc=int(dc[1]) if dc else 8 + bonus,
        attack_bonus=int(attack[1]) if attack else int(dc[1]) - 8 if dc else bonus,
        caster_level=min(20, max(1, level)),
        highest_level=min(MAX_SPELL_LEVEL, (level + 1) // 2) if slot_level else MAX_SPELL_LEVEL,
        spells=tuple(dict.fromkeys(filter(None, known.values()))),
        pool=SPELL_POINTS if slot_level else "",
    )
    resources = tuple(Resource(known[name], n) for name, n in uses.items() if n and known[name])
    unknown = tuple(name for name in uses if not known[name])
    doubts = [*_doubts(text, marks)]
    if not dc:
        doubts.append(f"it has no spell save DC, so {casting.dc} is used")
    if not named:
        doubts.append(f"it has no spellcasting ability, so {ability} is used")
    return Magic((casting, *_at_will(casting, text)), resources, unknown, tuple(doubts))


def _doubts(text: str, marks: list[re.Match[str]]) -> Iterator[str]:
    if raised := re.findall(_RAISED, text[marks[0].end() - 1 :] if marks else "", re.IGNORECASE):
        yield f"{listed(name.strip() for name in raised)} must be given a level when cast"
    for mark, listing in _listings(text, marks):
        if mark["uses"] and not mark["each"] and len(listing) > 1:
            yield f"each spell under {mark[0].rstrip(' :')} has that many uses of its own"
        if (mark["period"] or "day").lower() not in ("day", "long rest"):
            yield f"its spells under {mark[0].rstrip(' :')} come back after a long rest"


def _at_will(casting: Spellcasting, text: str) -> tuple[Spellcasting, ...]:
    """The spells that an archmage casts for nothing, which are named ahead of its list."""
    free = find(r"can cast ([\w' ,]{1,100}) at will", text)
    spells = tuple(filter(None, map(_srd_name, re.split(",? and |, ", free[1])))) if free else ()
    return (replace(casting, spells=spells, pool=""),) if spells else ()


def _uses_by_spell(text: str, marks: list[re.Match[str]]) -> dict[str, int]:
    """Uses per day, which are 0 for a spell that has no limit of its own."""
    listings = _listings(text, marks)
    return {name: int(mark["uses"] or 0) for mark, names in listings for name in names}


def _listings(text: str, marks: list[re.Match[str]]) -> Iterator[tuple[re.Match[str], list[str]]]:
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        listing = text[mark.end() : following.start() if following else None]
        listing = re.split(r"\.| \*(?= ?[A-Z])| The ", re.sub(r"\([^()]*\)", "", listing))[0]
        yield mark, list(filter(None, (part.strip(" *•-") for part in listing.split(","))))


def _single_spell(title: str, text: str) -> dict[str, int]:
    spell = find(r"innately cast ([\w' /]{1,40}?) ?[,(]", text)
    resource = read_heading(title).resource
    return {spell[1]: resource.most if resource else 0} if spell else {}


def _srd_name(written: str) -> str:
    # The SRD drops the wizards' names from such spells as Melf's Acid Arrow.
    unowned = re.sub(r"^\w+'s ", "", written)
    return _spells().get(fold(written)) or _spells().get(fold(unowned), "")


@cache
def _spells() -> dict[str, str]:
    return {fold(name): name for name in built_in().offered(Spell)}
