"""Reads a file of monsters, and says what did not arrive and what will be left to the GM."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from bot.importers.archives import is_zip
from bot.importers.files import decode, looks_like_json, parse_json
from bot.importers.monsters.open5e import read_open5e
from bot.importers.monsters.pasted import read_pasted
from bot.importers.monsters.remarks import remarks_on
from bot.importers.monsters.tools import read_5etools
from bot.importers.monsters.written import Written, block_from
from bot.importers.open5e import Book, book_in, book_in_zip
from rules.content import sheet_from
from rules.content.prose.novel_traits import novel_traits, with_novel_trait
from rules.model import Sheet
from rules.names import fold, quoted
from rules.refusals import Refusal, Unreadable

# For all the monsters' traits and actions together.
_MOST_ENTRIES = 8_000
_MOST_CHARACTERS = 2_000_000
_MOST_NOVEL_TRAITS = 100  # the reader of homebrew is slow
_MOST_FAULTS_IN_A_REFUSAL = 5


class Imported(NamedTuple):
    sheets: list[Sheet]
    left_out: list[str]  # each monster that could not be read, with the cause
    notes: list[str]  # on each that arrived with something assumed, unapplied or for the GM


def read_monsters(data: bytes) -> Imported:
    """A fault in one monster leaves only that one out."""
    written, remarks = written_in(data)
    found = sheets_of(written)
    return found._replace(left_out=[*remarks, *found.left_out])


def written_in(data: bytes) -> tuple[list[Written], list[str]]:
    """The monsters of a file in any format, and what else of it is left out."""
    if is_zip(data):
        return _only_monsters(book_in_zip(data))
    text = decode(data)
    if not looks_like_json(text):
        return read_pasted(text), []
    document = parse_json(text)
    book = book_in(document)
    return _only_monsters(book) if book else (read_5etools(document), [])


def _only_monsters(book: Book) -> tuple[list[Written], list[str]]:
    others = sum(len(records) for kind, records in book.records.items() if kind != "monster")
    elsewhere = "Bring its spells, items and feats in with /homebrew import."
    if not book.records["monster"]:
        raise Unreadable(f"The file is Open5e's, and has no monsters. {elsewhere}")
    return read_open5e(book.records["monster"]), [*book.remarks, *[elsewhere] * bool(others)]


def sheets_of(found: list[Written]) -> Imported:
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
