"""Reads a file of monsters, and says what will be left to the GM."""

from bot.importers.files import decode, looks_like_json, parse_json
from bot.importers.monsters.pasted import read_pasted
from bot.importers.monsters.tools import read_5etools
from bot.importers.monsters.written import Written, block_from
from rules.content import sheet_from
from rules.model import Sheet
from rules.names import fold, listed, quoted
from rules.refusals import Refusal

# For all the monsters' traits and actions together.
_MOST_ENTRIES = 4_000
_MOST_CHARACTERS = 700_000


def read_monsters(data: bytes) -> tuple[list[Sheet], list[str]]:
    """Every monster, and notes on what did not arrive. A fault in one refuses them all."""
    text = decode(data)
    # Homebrewery's Markdown opens with two braces, as no JSON does.
    is_json = looks_like_json(text) and not text.lstrip().startswith("{{")
    found, notes = read_5etools(parse_json(text)) if is_json else (read_pasted(text), [])
    entries = [entry for each in found for part in each.sections.values() for entry in part]
    if len(entries) > _MOST_ENTRIES or sum(len(e.text) for e in entries) > _MOST_CHARACTERS:
        raise Refusal(
            f"The file has over {_MOST_ENTRIES:,} traits and actions, or they come to over "
            f"{_MOST_CHARACTERS:,} characters. Split it, and import each part."
        )
    sheets: dict[str, Sheet] = {}
    for written in found:
        sheet, remarks = _sheet(written)
        if fold(sheet.name) in sheets:
            remarks = ["the file has this name again, and only the first was read"]
        sheets.setdefault(fold(sheet.name), sheet)
        if remarks:
            notes.append(f"{sheet.name}: {'; '.join(remarks)}.")
    return list(sheets.values()), notes


def _sheet(written: Written) -> tuple[Sheet, list[str]]:
    try:
        sheet = sheet_from(block_from(written))
    except Refusal as fault:
        raise type(fault)(f"Nothing was imported. In {quoted(written.name)}: {fault}") from None
    remarks = [*written.notes]
    if ruled := [action.name for action in sheet.actions if action.needs_ruling]:
        remarks.append(f"the GM will be asked about {listed(ruled, most=8)}")
    return sheet, remarks
