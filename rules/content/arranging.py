"""Puts each entry of a stat block where it is read: as an action, a trait or a casting."""

import re
from dataclasses import replace
from typing import Any

from rules.content.blocks import StatBlock
from rules.content.played_traits import is_played
from rules.content.prose.headings import ONCE_A_ROUND, is_multiattack, read_heading
from rules.content.prose.spell_grants import read_grant
from rules.content.prose.trait_wordings import read_wording
from rules.content.prose.words import find, tidy
from rules.model import Cost, Grant, Sheet, Trait

_SECTIONS = {
    "actions": Cost.ACTION,
    "bonus_actions": Cost.BONUS,
    "reactions": Cost.REACTION,
    "legendary_actions": Cost.LEGENDARY,
}
_NOT_AGAIN = (
    r" (?:Failure or Success: )?[\w' -]{1,40} can't take this action again until the start of "
    r"its next turn\."
)
_GRAPPLE_INSTEAD = (
    r"^(.{1,80}Hit:) ([^.]{1,80}\.) If the target is ([^,]{1,40}), the \w{1,20} can give it "
    r"(the Grappled condition \([^()]{1,20}\)) instead of dealing damage\.(.*)"
)
_IF_BOTH_HIT = r"^(.{1,400}Hit:.{1,400}\.) (If (?:both|two) [\w ]{0,30}(?:hit|strike) .*)"
_MORE_IF_IT_USED = r"^([^.]{1,80}), or it (makes [^.]{1,60}) if it used (\w{1,20}) this turn\.$"


def arranged(block: StatBlock) -> StatBlock:
    """With each entry in the section and the form in which it is read."""
    quick = [Trait(e.name, f"{tidy(e.text)} It is a bonus action.") for e in block.bonus_actions]
    ordinary = {entry.name: entry for entry in quick if read_wording(entry) and is_played(entry)}
    others = (entry for entry in block.bonus_actions if entry.name not in ordinary)
    slow = [entry for entry in block.actions if not entry.text.startswith("As a bonus action")]
    return replace(
        block,
        traits=(*block.traits, *ordinary.values()),
        actions=tuple(part for entry in _with_combo(_with_breaths(slow)) for part in _apart(entry)),
        bonus_actions=(*others, *(entry for entry in block.actions if entry not in slow)),
        legendary_actions=tuple(
            _once_a_round(entry)
            for entry in block.legendary_actions
            if not find(r"can take \d legendary action", entry.name)
        ),
    )


def _with_breaths(entries: list[Trait]) -> list[Trait]:
    """A file may list a dragon's breaths after the entry whose recharge they share."""
    joined: list[Trait] = []
    for entry in entries:
        heads = joined and find(r"^[^.:]{1,60} one of the following breath", joined[-1].text)
        if heads and re.fullmatch(r"(?:[A-Z]\w{1,20} ){1,2}Breath", entry.name):
            joined[-1] = Trait(joined[-1].name, f"{joined[-1].text} {entry.name}. {entry.text}")
        else:
            joined.append(entry)
    return joined


def _with_combo(entries: list[Trait]) -> list[Trait]:
    """What follows when two of an attack hit is the Multiattack's, wherever it is printed."""
    whole = next((entry for entry in entries if is_multiattack(entry.name)), None)
    if whole is None or find(r"\bhits?\b", whole.text):
        return entries
    for entry in entries:
        if entry is not whole and (said := find(_IF_BOTH_HIT, tidy(entry.text))):
            moved = {
                whole: Trait(whole.name, f"{tidy(whole.text)} {said[2]}"),
                entry: Trait(entry.name, said[1]),
            }
            return [moved.get(each, each) for each in entries]
    return entries


def _apart(entry: Trait) -> list[Trait]:
    """An entry that offers a choice, as one for each."""
    if "instead of dealing" not in entry.text and "this turn" not in entry.text:
        return [entry]
    if said := find(_GRAPPLE_INSTEAD, tidy(entry.text)):
        line, damage, size, hold, rest = said.groups()
        grapple = f"{line} If the target is {size}, it has {hold}.{rest}"
        return [Trait(entry.name, f"{line} {damage}"), Trait(f"{entry.name} (grapple)", grapple)]
    if said := find(_MORE_IF_IT_USED, tidy(entry.text)):
        more = Trait(f"{entry.name} (with {said[3]})", f"It {said[2]}.")
        return [more, Trait(entry.name, f"{said[1]}.")]
    return [entry]


def _once_a_round(entry: Trait) -> Trait:
    text, limited = re.subn(_NOT_AGAIN, "", tidy(entry.text))
    return Trait(f"{entry.name} {ONCE_A_ROUND}", text) if limited else entry


def with_grants(block: StatBlock, sheet: Sheet) -> tuple[StatBlock, Sheet]:
    """Entries that cast a spell leave the block, and become castings of the sheet's."""
    left: dict[str, Any] = {}
    for section, cost in _SECTIONS.items():
        found = {entry: read_grant(entry, cost, block) for entry in getattr(block, section)}
        left[section] = tuple(entry for entry, granted in found.items() if not granted)
        for entry, granted in found.items():
            if granted:
                told = Trait(f"Limits of {read_heading(entry.name).name}", granted.told)
                sheet = replace(
                    sheet,
                    spellcasting=sheet.spellcasting + granted.castings,
                    resources=(*sheet.resources, *filter(None, [granted.resource])),
                    traits=(*sheet.traits, *[told] * bool(granted.told)),
                    features=(*sheet.features, *["spell in multiattack"] * ("extra:" in told.text)),
                )
    for grant in (magic.grant for magic in sheet.spellcasting if magic.grant):
        left["actions"] = tuple(_casting_for(grant, entry) for entry in left["actions"])
    return replace(block, **left), sheet


def _casting_for(grant: Grant, entry: Trait) -> Trait:
    """A Multiattack that can use a grant allows a spell, as one that can use Spellcasting does."""
    if grant.cost is not Cost.ACTION or not is_multiattack(entry.name):
        return entry
    return Trait(entry.name, re.sub(rf"\b{re.escape(grant.title)}\b", "Spellcasting", entry.text))
