"""Entries that cast a spell by name, such as `The mage casts Misty Step`."""

import re
from dataclasses import dataclass, replace

from rules.content.blocks import StatBlock
from rules.content.prose.headings import read_heading
from rules.content.prose.spell_lists import casting_in, read_magic, srd_name
from rules.content.prose.words import NAME, find, sentences, tidy
from rules.model import Cost, Grant, Resource, Spellcasting, Trait

_SPELL = r"[\w'/ ]{2,40}?(?: \((?:level \d version|\d\w\w[- ]level(?: version)?)\))?"
_CASTS = (
    rf"^(?:(?P<lead>while [^,]{{1,60}}), )?{NAME} (?:touches another creature [^.]{{0,30}}and )?"
    r"(?:(?:can )?(?:innately |magically )?casts?|(?P<own>uses Spellcasting to cast)) "
    rf"(?P<spells>{_SPELL}(?:, {_SPELL})*?(?:,? or {_SPELL})?)(?: spell)?"
    r"(?P<how> on itself| on that creature| twice| in response to (?:the|that) spell's trigger)?"
    r"(?:,? (?:requiring no [\w ]{1,30}components|(?:and )?using [^.,]{1,90}))*"
    r"(?:,? and (?P<rest>.{1,200}))?$"
)


@dataclass(frozen=True)
class Granted:
    castings: tuple[Spellcasting, ...]
    resource: Resource | None
    told: str  # what the GM must see to


def read_grant(entry: Trait, cost: Cost, block: StatBlock) -> Granted | None:
    if "cast" not in entry.text or "Etherealness spell" in entry.text:
        return None
    first, *others = sentences(tidy(entry.text)) or [""]
    said = find(_CASTS, first)
    listing = re.split(r",? or |, ", said["spells"]) if said else []
    swap = find(r"^it can replace one [\w ]{1,30} with (.{1,100})$", others[0]) if others else None
    listing += re.split(r",? or |, ", swap[1]) if swap else []
    spells = {srd_name(re.sub(r"^the | \(.*", "", each), block): each for each in listing}
    if not said or not all(spells):
        return None
    heading, how = read_heading(entry.name), (said["how"] or "").strip()
    lists = (read_magic(each, block) for each in (*block.actions, *block.traits))
    own = next(filter(None, lists), None)
    shared = own if said["own"] or find("same spellcasting", first) else None
    casting = shared.castings[0] if shared else casting_in(first, block)
    resource = heading.resource
    if resource and how == "twice":
        resource = replace(resource, most=2 * resource.most)
    counted = {each.name for each in own.resources if each.name in spells} if own else set()
    uses = resource.name if resource else min(counted, default="") if said["own"] else ""
    grant = Grant(heading.name, cost, uses, heading.legendary_price, how == "on itself")
    castings = (
        replace(casting, spells=(name,), pool="", cast_at=_level(written), grant=grant)
        for name, written in spells.items()
    )
    left = [said["lead"], said["rest"], *others[bool(swap) :]]
    left += ["It casts twice: give the second spell in extra:"] * (how == "twice")
    told = " ".join(f"{words[0].upper()}{words[1:]}." for words in left if words)
    return Granted(tuple(castings), resource, told)


def _level(written: str) -> int:
    level = find(r"\(\D{0,6}(\d)", written)
    return int(level[1]) if level else 0
