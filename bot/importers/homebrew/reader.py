"""Tells what kind of homebrew a file holds, and hands it to the reader of that kind."""

import re
import textwrap
from collections.abc import Callable
from typing import Any, NamedTuple

from bot.importers.archives import is_zip
from bot.importers.files import check_size, decode, looks_like_json, parse_json
from bot.importers.formats import refuse_known_json, refuse_other_homebrew
from bot.importers.homebrew import foundry, open5e, own, tools
from bot.importers.monsters import Imported as Monsters
from bot.importers.monsters import read_monsters
from bot.importers.monsters.open5e import read_open5e
from bot.importers.monsters.reader import sheets_of
from bot.importers.open5e import Book, book_in, book_in_zip
from rules.model import Sheet
from rules.packs import Pack, Ruleset, pack_from
from rules.refusals import Unreadable

_MOST_FAULTS_IN_A_REFUSAL = 5
_EMPTY = "The file has no spells, feats, items, conditions or monsters."
_NOT_HOMEBREW = (
    "Attach a pack such as /homebrew export gives, an Open5e book, 5etools JSON, Foundry items, "
    "or a stat block as text. For one spell, feature, item or condition in a book's words, "
    "use /homebrew add."
)


class Imported(NamedTuple):
    pack: Pack  # sound, over the ruleset that it was read for
    monsters: list[Sheet]
    remarks: list[str]  # on whatever was left out, changed or left to the GM


def read(data: bytes, filename: str, ruleset: Ruleset) -> Imported:
    """Our own pack arrives whole, or not at all. In others' files, that holds for each entry."""
    check_size(len(data))
    if is_zip(data):
        return _from_book(book_in_zip(data), ruleset)
    refuse_other_homebrew(data)
    text = decode(data)
    if own.looks_like_toml(text, filename):
        pack, remarks = own.read_toml(text)
        return Imported(pack, [], [*remarks, *own.checked(pack, ruleset)])
    if looks_like_json(text):
        return _from_json(parse_json(text), data, ruleset)
    if not re.search(r"(?i)\b(?:armou?r class|ac|hit points|hp)\W{0,8}\d|^stats:|<\w+>", text):
        raise Unreadable(f"The file holds no pack and no stat block. {_NOT_HOMEBREW}")
    sheets, left_out, notes = read_monsters(data)
    return Imported(Pack(), sheets, [*left_out, *notes])


def _from_json(document: Any, data: bytes, ruleset: Ruleset) -> Imported:
    if own.is_a_pack(document):
        pack = pack_from(document)
        return Imported(pack, [], own.checked(pack, ruleset))
    if book := book_in(document):
        return _from_book(book, ruleset)
    lists = None
    if items := foundry.items_in(document):
        pack, remarks = foundry.read_entries(items, ruleset)
    elif (lists := tools.lists_in(document)) is not None:
        pack, remarks = tools.read_entries(lists, ruleset)
    else:
        refuse_known_json(document)
        raise Unreadable(f"The JSON is in no format that the bot can read. {_NOT_HOMEBREW}")
    more = (lambda: read_monsters(data)) if lists and "monster" in lists else None
    return _with_monsters(pack, remarks, more)


def _from_book(book: Book, ruleset: Ruleset) -> Imported:
    written = read_open5e(book.records["monster"])
    pack, remarks = open5e.read_entries(book, ruleset)
    more = (lambda: sheets_of(written)) if written else None
    return _with_monsters(pack, [*book.remarks, *remarks], more)


def _with_monsters(pack: Pack, remarks: list[str], read: Callable[[], Monsters] | None) -> Imported:
    monsters: list[Sheet] = []
    if read:
        try:
            monsters, left_out, notes = read()
        except Unreadable as fault:
            left_out, notes = [str(fault).removeprefix("Nothing was imported. ")], []
        remarks = [*remarks, *left_out, *notes]
    if not monsters and not any(pack.entries):
        why = " ".join(textwrap.shorten(each, 300) for each in remarks[:_MOST_FAULTS_IN_A_REFUSAL])
        raise Unreadable(f"Nothing was imported. {why or _EMPTY}")
    return Imported(pack, monsters, remarks)
