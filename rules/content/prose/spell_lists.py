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
from rules.terms import Edition

_LIST = re.compile(
    r"(?:cantrips ?(?:\(at will\))?|at[ -]will|(?P<uses>[1-9])e? ?/ ?"
    r"(?P<period>day|week|month|year|(?:short or long |short |long )?rest)(?P<each> ea(?:ch)?\.?)?"
    r"|(?:\d\w\w ?- ?)?(?P<level>[1-9])(?:st|nd|rd|th)[ -]level ?(?:\([^()]{0,40}\))?) ?:",
    re.IGNORECASE,
)
_VERSION = r"(?<=[:,] )([\w' /]{1,40}) \(level (\d) version\)"
_PROVISO = (
    r"(?<=[:,] )([\w' /]{1,40}) \((?!level \d version|included in AC|spell save)([^()]{1,300})\)"
)
_ABILITY = (
    rf"(?:ability is|using|uses|ability:) ({ABILITY}|(?-i:{'|'.join(a.name for a in Ability)}))"
)
_DC = r"\bDC:? (\d\d?)"
_RAISED = r"(?<=[:,] )([\w' /]{1,40})\((?!level \d version)[^()]{0,30}\blevel\b[^()]{0,30}\)(?! ?:)"
_ATTACK_BONUS = r"(?:\+|(?<=attack bonus ))(\d\d?)(?= to hit| (?:to|with|for) spell|\))"


@dataclass(frozen=True)
class Magic:
    castings: tuple[Spellcasting, ...]
    resources: tuple[Resource, ...]  # for spells that it has so many times a day
    unknown: tuple[str, ...]  # spells that are not in the SRD
    doubts: tuple[str, ...]  # what had to be assumed, or is not played as written
    told: str = ""  # the provisos on its spells, which are the GM's


def read_magic(entry: Trait, block: StatBlock) -> Magic | None:
    """The entry's spells, or None if it is not a list of spells."""
    if not find(r"spell ?casting", entry.name):
        return None
    text = tidy(entry.text)
    marks = list(_LIST.finditer(text))
    uses = _uses_by_spell(text, marks) or _single_spell(entry.name, text)
    if not uses:
        return None
    known = {name: srd_name(name, block) for name in uses}
    slot_level = max((int(mark["level"] or 0) for mark in marks), default=0)
    stated = find(r"\b(1?[1-9]|[12]0)\w\w[ -]level spellcaster", text)
    level = int(stated[1]) if stated else 2 * slot_level - 1 if slot_level else int(block.cr)
    casting = replace(
        casting_in(text, block),
        caster_level=min(20, max(1, level)),
        highest_level=min(MAX_SPELL_LEVEL, (level + 1) // 2) if slot_level else MAX_SPELL_LEVEL,
        spells=tuple(dict.fromkeys(filter(None, known.values()))),
        pool=SPELL_POINTS if slot_level else "",
    )
    resources = tuple(Resource(known[name], n) for name, n in uses.items() if n and known[name])
    unknown = tuple(name for name in uses if not known[name])
    doubts = [*_doubts(text, marks)]
    if not find(_DC, text):
        doubts.append(f"it has no spell save DC, so {casting.dc} is used")
    if not find(_ABILITY, text):
        doubts.append(f"it has no spellcasting ability, so {casting.ability} is used")
    castings = (*_by_level(casting, text, block), *_at_will(casting, text, block))
    provisos = re.findall(_PROVISO, text) if "one of the following spells" in text else []
    told = " ".join(f"{spell}: {proviso}." for spell, proviso in provisos)
    return Magic(castings, resources, unknown, tuple(doubts), told)


def casting_in(text: str, block: StatBlock) -> Spellcasting:
    """The numbers that some words give, or else imply, with no spells yet."""
    named = find(_ABILITY, text)
    ability = ability_named(named[1]) if named else Ability.CHA
    bonus = proficiency_for(block.cr) + modifier(block.scores[list(Ability).index(ability)])
    dc, attack = find(_DC, text), find(_ATTACK_BONUS, text)
    return Spellcasting(
        ability,
        dc=int(dc[1]) if dc else 8 + bonus,
        attack_bonus=int(attack[1]) if attack else int(dc[1]) - 8 if dc else bonus,
        caster_level=min(20, max(1, int(block.cr))),
        highest_level=MAX_SPELL_LEVEL,
        pool="",
    )


def _by_level(casting: Spellcasting, text: str, block: StatBlock) -> Iterator[Spellcasting]:
    """A spell that is listed as its `level 5 version` has a casting of its own."""
    raised = {srd_name(name, block): int(level) for name, level in re.findall(_VERSION, text)}
    yield replace(casting, spells=tuple(name for name in casting.spells if name not in raised))
    for name in (name for name in casting.spells if name in raised):
        yield replace(casting, spells=(name,), cast_at=raised[name])


def _doubts(text: str, marks: list[re.Match[str]]) -> Iterator[str]:
    if raised := re.findall(_RAISED, text[marks[0].end() - 1 :] if marks else "", re.IGNORECASE):
        yield f"{listed(name.strip() for name in raised)} must be given a level when cast"
    for mark, listing in _listings(text, marks):
        if mark["uses"] and not mark["each"] and len(listing) > 1:
            yield f"each spell under {mark[0].rstrip(' :')} has that many uses of its own"
        if (mark["period"] or "day").lower() not in ("day", "long rest"):
            yield f"its spells under {mark[0].rstrip(' :')} come back after a long rest"


def _at_will(casting: Spellcasting, text: str, block: StatBlock) -> tuple[Spellcasting, ...]:
    """The spells that an archmage casts for nothing, which are named ahead of its list."""
    free = find(r"can cast ([\w' ,]{1,100}) at will", text)
    names = re.split(",? and |, ", free[1]) if free else []
    spells = tuple(filter(None, (srd_name(name, block) for name in names)))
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


def srd_name(written: str, block: StatBlock) -> str:
    # The SRD drops the wizards' names from such spells as Melf's Acid Arrow.
    unowned = re.sub(r"^\w+'s ", "", written)
    spells = _spells(block.edition)
    return spells.get(fold(written)) or spells.get(fold(unowned), "")


@cache
def _spells(edition: Edition) -> dict[str, str]:
    return {fold(name): name for name in built_in(edition).offered(Spell)}
