"""Reads a file of monsters, and says what did not arrive and what will be left to the GM."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from bot.importers.files import decode, looks_like_json, parse_json
from bot.importers.monsters.pasted import read_pasted
from bot.importers.monsters.remarks import remarks_on
from bot.importers.monsters.tools import read_5etools
from bot.importers.monsters.written import Written, block_from
from rules.content import sheet_from
from rules.content.prose.novel_traits import novel_traits, with_novel_trait
from rules.model import Sheet
from rules.names import fold, quoted
from rules.refusals import Refusal, Unreadable

# For all the monsters' traits and actions together.
_MOST_ENTRIES = 4_000
_MOST_CHARACTERS = 700_000
_MOST_NOVEL_TRAITS = 100  # the reader of homebrew is slow
_MOST_FAULTS_IN_A_REFUSAL = 5


class Imported(NamedTuple):
    sheets: list[Sheet]
    left_out: list[str]  # each monster that could not be read, with the cause
    notes: list[str]  # on each that arrived with something assumed, unapplied or for the GM


def read_monsters(data: bytes) -> Imported:
    """A fault in one monster leaves only that one out."""
    text = decode(data)
    found = read_5etools(parse_json(text)) if looks_like_json(text) else read_pasted(text)
    entries = [entry for each in found for part in each.sections.values() for entry in part]
    if len(entries) > _MOST_ENTRIES or sum(len(e.text) for e in entries) > _MOST_CHARACTERS:
        raise Refusal(
            f"The file has over {_MOST_ENTRIES:,} traits and actions, or they come to over "
            f"{_MOST_CHARACTERS:,} characters. Split it, and import each part."
        )
    sheets: dict[str, Sheet] = {}
    left_out, notes = [], []
    tries = count()
    for written in found:
        try:
            sheet, remarks = _sheet(written, tries)
            if fold(sheet.name) in sheets:
                raise Refusal("The file has this name again, and only the first was read.")
        except Refusal as fault:
            left_out.append(f"{quoted(written.name)} was left out. {fault}")
            continue
        sheets[fold(sheet.name)] = sheet
        if remarks:
            notes.append(f"{sheet.name}: {'; '.join(remarks)}.")
    if not sheets:
        raise Unreadable(f"Nothing was imported. {' '.join(left_out[:_MOST_FAULTS_IN_A_REFUSAL])}")
    return Imported(list(sheets.values()), left_out, notes)


def _sheet(written: Written, tries: Iterator[int]) -> tuple[Sheet, list[str]]:
    block, notes = block_from(written), [*written.notes]
    sheet = sheet_from(block)
    for trait in novel_traits(sheet):
        if (number := next(tries)) < _MOST_NOVEL_TRAITS:
            sheet = with_novel_trait(sheet, trait)
        elif number == _MOST_NOVEL_TRAITS:
            notes.append(f"only the file's first {number} traits that the SRD lacks are tried")
    return sheet, [*notes, *remarks_on(block, sheet)]
