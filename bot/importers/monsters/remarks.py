"""What a monster's traits and actions say that the bot will not play as written."""

import re
from collections.abc import Iterator

from rules.content import StatBlock
from rules.content.played_traits import is_played_whole
from rules.content.prose.headings import read_heading
from rules.content.prose.spell_lists import read_magic
from rules.content.prose.words import DICE, find
from rules.dice import mean
from rules.model import Sheet, Trait
from rules.names import listed, quoted

_REACH = r"reach(?::| of)? \d|to hit,? \d+ feet"


def remarks_on(block: StatBlock, sheet: Sheet) -> Iterator[str]:
    entries = (*block.traits, *block.actions)
    magic = {entry: found for entry in entries if (found := read_magic(entry, block))}
    if unknown := [spell for each in magic.values() for spell in each.unknown]:
        yield f"spells outside the SRD are only listed ({listed(unknown)})"
    yield from dict.fromkeys(doubt for each in magic.values() for doubt in each.doubts)
    for entry in (*block.actions, *block.bonus_actions, *block.legendary_actions):
        yield from _on_action(entry)
    if ruled := [action.name for action in sheet.actions if action.needs_ruling]:
        yield f"the GM will be asked about {listed(ruled)}"
    unplayed = (t for t in sheet.traits if t not in magic and not is_played_whole(t))
    if names := [_named(trait) for trait in unplayed if trait.name != "Other Spells"]:
        yield f"the GM must run {listed(names)}"


def _on_action(entry: Trait) -> Iterator[str]:
    heading = read_heading(entry.name)
    if heading.unread:
        yield f"{heading.name}'s limit of {quoted(heading.unread)} is not counted"
    if find(r"^melee [\w ]{0,20}attack", entry.text) and not find(_REACH, entry.text):
        yield f"{heading.name} has no reach, so 5 feet is used"
    for average, dice in re.findall(rf"(\d{{1,4}}) ?\(({DICE})\)", entry.text):
        # Books round either way, and that is no slip worth a note.
        if abs(int(average) - mean(dice)) > 1.5:
            yield f"{heading.name} rolls {dice}, whose average is not the {average} that it states"


def _named(trait: Trait) -> str:
    """A defence that depends on something has no name but its words."""
    if trait.name in ("Resistant", "Immune", "Vulnerable"):
        return quoted(f"{trait.name} {trait.text[0].lower()}{trait.text[1:]}".rstrip("."))
    return read_heading(trait.name).name
