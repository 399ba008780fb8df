"""Open5e's records, from a zip of a book's files or a reply of its API, all in one shape.

That shape is the API's: a creature holds its actions, which a book has in a file of their own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bot.importers.archives import json_files
from bot.importers.files import decode, parse_json
from rules.names import listed, quoted
from rules.refusals import Refusal, Unreadable

Record = dict[str, Any]

_KINDS = {
    "creature": "monster",
    "monster": "monster",
    "spell": "spell",
    "magicitem": "item",
    "feat": "feature",
}
#: The records that are parts of another: whose, and under which of its fields.
_PARTS = {
    "creatureaction": ("monster", "actions"),
    "creaturetrait": ("monster", "traits"),
    "featbenefit": ("feature", "benefits"),
}
#: These hold no rules, or only repeat the text, which is more often right.
_REDUNDANT = {"document", "creatureactionattack", "spellcastingoption", "monsterspell", "spelllist"}
#: Kinds that are left out, in a reader's words. Their parts are not worth a mention.
_CALLED = {"characterclass": "class", "classfeature": "class feature"}
_REDUNDANT |= {"backgroundbenefit", "classfeatureitem", "speciestrait"}
#: What gives away the kind of a record of the API's. The first that fits wins.
_MARKS = {
    "spell": {"casting_time", "level_int", "spell_level"},
    "item": {"rarity", "requires_attunement"},
    "monster": {"challenge_rating", "ability_scores", "armor_class"},
    "feature": {"benefits", "effects_desc", "prerequisite"},
}
_MOST_NAMED = 12


@dataclass
class Book:
    records: dict[str, list[Record]] = field(default_factory=lambda: defaultdict(list))
    remarks: list[str] = field(default_factory=list)


def text(value: Any) -> str:
    """A field as words. The API gives a size or a school as an object, and a book by its name."""
    if isinstance(value, dict):
        value = value.get("name")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() if type(value) in (str, int, float) else ""


def table(value: Any) -> Record:
    return value if isinstance(value, dict) else {}


def rows(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def book_in_zip(data: bytes) -> Book:
    found = []
    for path, content in sorted(json_files(data).items()):
        if path.stem.lower() in _REDUNDANT:
            continue
        try:
            document = parse_json(decode(content))
        except Refusal as fault:
            raise Unreadable(f"{quoted(path.name)} in the zip cannot be read. {fault}") from None
        if document and not _is_open5e(document):
            raise Unreadable(
                f"{quoted(path.name)} in the zip is not Open5e's. Unpack it, and attach it alone."
            )
        found += _records(document)
    if not found:
        raise Unreadable(
            "The file is a zip archive or an office document, with none of an Open5e book's "
            "files, such as Creature.json or Spell.json. Attach any other file unzipped."
        )
    return _book(found)


def book_in(document: Any) -> Book | None:
    """None if the JSON is not Open5e's."""
    if not _is_open5e(document):
        return None
    book = _book(records := _records(document))
    page = table(document)
    if page.get("next") or page.get("previous"):
        book.remarks.append(
            f"The file is one page of the API's reply, with {len(records):,} of its "
            f"{quoted(text(page.get('count')))} results. Import the other pages too."
        )
    return book


def _records(document: Any) -> list[Any]:
    inner = table(document).get("results", document)
    return inner if isinstance(inner, list) else [inner]


def _is_open5e(document: Any) -> bool:
    first = table(next(iter(_records(document)), None))
    if "fields" in first:
        return text(first.get("model")).startswith(("api.", "api_v2."))
    named = "name" in first and ("slug" in first or "key" in first)
    return named and ("desc" in first or "armor_class" in first)


def _book(records: list[Any]) -> Book:
    book, others = Book(), Counter[str]()
    by_key: dict[tuple[str, str], Record] = {}
    parts = []
    for model, key, record in map(_opened, records):
        if model in _PARTS:
            parts.append((*_PARTS[model], record))
        elif kind := _KINDS.get(model) or (model if model in _MARKS else None):
            book.records[kind].append(by_key.setdefault((kind, key), record) if key else record)
        elif model not in _REDUNDANT:
            others[_CALLED.get(model, model)] += 1
    strays = 0
    for kind, under, part in parts:
        if (whole := by_key.get((kind, text(part.get("parent"))))) is None:
            strays += 1
        else:
            whole[under] = rows(whole.get(under))
            whole[under].append(part)
    _require_actions(book.records["monster"])
    if others:
        counts = (f"{count:,} {quoted(model)}" for model, count in others.items())
        book.remarks.append(
            f"Left out, as the bot does not import their kind: {listed(counts, most=_MOST_NAMED)}."
        )
    if strays:
        book.remarks.append(
            f"Left out: {strays:,} actions, traits or benefits whose creature or feat is not in "
            "the file. Zip all of the book's files together."
        )
    return book


def _opened(raw: Any) -> tuple[str, str, Record]:
    """A record's kind, its key in a book, and its fields."""
    raw = table(raw)
    if "fields" in raw:
        fields = dict(_unpacked(table(raw["fields"])))
        return text(raw.get("model")).rpartition(".")[2], text(raw.get("pk")), fields
    kind = next((kind for kind, marks in _MARKS.items() if marks & raw.keys()), "other")
    return kind, "", raw | table(raw.get("resistances_and_immunities"))


def _unpacked(fields: Record) -> Iterator[tuple[str, Any]]:
    """The first version's files keep lists as JSON in a string. One that is broken stays so."""
    for name, value in fields.items():
        if name.endswith("_json") and isinstance(value, str):
            try:
                yield name.removesuffix("_json"), parse_json(value or "null")
            except Refusal:
                yield name.removesuffix("_json"), value
        else:
            yield name, value


def _require_actions(monsters: list[Record]) -> None:
    if monsters and all("walk" in each and "actions" not in each for each in monsters):
        raise Unreadable(
            "The creatures' actions are missing: Open5e keeps them in CreatureAction.json, and "
            "their traits in CreatureTrait.json. Zip all of the book's files together."
        )
