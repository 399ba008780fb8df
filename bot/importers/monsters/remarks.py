"""What a monster's traits and actions say that the bot will not play as written."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from rules.content import StatBlock, monster_block, monster_names
from rules.content.played_traits import has_bearing, is_automated, is_played, is_played_whole
from rules.content.prose.headings import read_heading
from rules.content.prose.spell_lists import read_magic
from rules.content.prose.words import DICE, find
from rules.dice import mean
from rules.model import DAMAGE_TYPES, Sheet, Trait
from rules.names import listed, quoted
from rules.packs.own import entries_in

_NO_PROVISO = (
    f"{' '.join(DAMAGE_TYPES)} they their each that this with condition trigger response attack "
    "roll takes makes points included incapacitated doesn have holding weapon possibly causing miss"
)
_REACH = r"reach(?::| of)? \d|to hit,? \d+ feet"


def remarks_on(block: StatBlock, sheet: Sheet) -> Iterator[str]:
    entries = (*block.traits, *block.actions)
    magic = {entry: found for entry in entries if (found := read_magic(entry, block))}
    if unknown := [spell for each in magic.values() for spell in each.unknown]:
        yield f"spells outside the SRD are only listed ({listed(unknown)})"
    yield from dict.fromkeys(doubt for each in magic.values() for doubt in each.doubts)
    for entry in (
        *block.actions,
        *block.bonus_actions,
        *block.legendary_actions,
        *block.lair_actions,
    ):
        yield from _on_action(entry)
    if own_types := sorted(_damage_types(sheet) - {*DAMAGE_TYPES, ""}):
        yield f"{listed(map(quoted, own_types))} is kept as a damage type of its own"
    if ruled := [action.name for action in sheet.actions if action.needs_ruling]:
        yield f"the GM will be asked about {listed(ruled)}"
    traits = [t for t in sheet.traits if t not in magic and t.name != "Other Spells"]
    own = {entry.key for entry in entries_in(sheet.own)}
    if unplayed := [_named(t) for t in traits if has_bearing(t) and not is_automated(sheet, t)]:
        yield f"the GM must run {listed(unplayed)}"
    if novel := [_named(t) for t in traits if t.key in own and not is_played(t)]:
        yield f"see /lookup for how {listed(novel)} will be played"
    known = (t for t in traits if is_played(t) and is_automated(sheet, t))
    changed = (t for t in known if not _is_as_in_the_srd(t, sheet))
    if names := list(map(_named, changed)):
        yield f"of {listed(names)}, only what the SRD's version does is played"


def _damage_types(sheet: Sheet) -> set[str]:
    defences = (*sheet.resistances, *sheet.immunities, *sheet.vulnerabilities)
    dealt = (part for action in sheet.actions for each in action.payloads for part in each.damage)
    return {each.type for each in defences} | {each.type for each in dealt}


def _is_as_in_the_srd(trait: Trait, sheet: Sheet) -> bool:
    """One strange word may be a name or a turn of phrase. More are likely to be a proviso."""
    usual = _srd_words().get(trait.key, set()) | _words(f"{sheet.name} {_NO_PROVISO}")
    return is_played_whole(trait, sheet) and len(_words(trait.text) - usual) <= 1


@cache
def _srd_words() -> dict[str, set[str]]:
    words = defaultdict[str, set[str]](set)
    for block in map(monster_block, monster_names()):
        reactions = (Trait(f"{each.name} Reaction", each.text) for each in block.reactions)
        for trait in (*block.traits, *reactions):
            words[trait.key] |= _words(trait.text)
    return dict(words)


def _words(text: str) -> set[str]:
    """By their first letters, so that `turns` is `turn`."""
    return {word[:4] for word in re.findall(r"[a-z]{4,}", text.lower())}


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
