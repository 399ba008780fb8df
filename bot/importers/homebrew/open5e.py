"""Open5e's spells, magic items and feats, set out as a book prints them and read as that."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from bot.importers.homebrew.gathering import FOR_THE_GM, Gathering, assumptions, check_count
from bot.importers.open5e import Book, Record, rows, text
from rules.content.prose.homebrew import read_entry
from rules.content.prose.homebrew.headers import CLASSES, SCHOOLS
from rules.packs import Entry, Pack, Ruleset
from rules.packs.values import MAX_TEXT
from rules.refusals import Refusal, Unreadable
from rules.terms import MAX_SPELL_LEVEL

_ITEM_KINDS = ("weapon", "armor", "ring", "rod", "staff", "wand", "potion", "scroll")


def read_entries(book: Book, ruleset: Ruleset) -> tuple[Pack, list[str]]:
    check_count(sum(len(book.records[kind]) for kind in _PRINTERS))
    gathering = Gathering(ruleset)
    for kind, printer in _PRINTERS.items():
        for number, raw in enumerate(book.records[kind], 1):
            name = text(raw.get("name"))
            try:
                if gathering.is_new(kind, name):
                    printed = "\n".join(filter(None, printer(raw)))
                    gathering.add(kind, name, printed, partial(_read, kind, printed, ruleset))
            except Refusal as fault:
                gathering.leave_out(name or f"{kind} {number}", str(fault))
    return gathering.sound_pack(), list(gathering.remarks())


def _read(kind: str, printed: str, ruleset: Ruleset, title: str) -> tuple[list[Entry], list[str]]:
    read = read_entry(kind, title, printed[:MAX_TEXT], ruleset)
    return list(read.pack.entries), [FOR_THE_GM] * bool(read.unread) + assumptions(read.assumed)


def _is_so(raw: Record, *keys: str) -> bool:
    return any(raw.get(key) not in (None, False, "", "no") for key in keys)


def _rule(raw: Record) -> str:
    if not text(raw.get("desc")):
        raise Unreadable("It has no text.")
    return text(raw["desc"])


def _spell(raw: Record) -> Iterator[str]:
    level = text(raw.get("spell_level", raw.get("level_int", raw.get("level"))))
    if level not in map(str, range(MAX_SPELL_LEVEL + 1)):
        raise Unreadable(f"It needs a level from 0 to {MAX_SPELL_LEVEL}.")
    school = re.search(SCHOOLS, text(raw.get("school")).lower())
    ritual = " (ritual)" * _is_so(raw, "ritual", "can_be_cast_as_ritual")
    yield f"Level {level}{f' {school[0]}' if school else ''}{ritual}"
    users = " ".join([*map(text, rows(raw.get("classes"))), text(raw.get("dnd_class"))])
    classes = ", ".join(dict.fromkeys(re.findall(CLASSES, users.lower())))
    lasting = text(raw.get("duration"))
    if _is_so(raw, "concentration", "requires_concentration") and "oncentration" not in lasting:
        lasting = f"Concentration, {lasting}"
    spoken = "verbal" in raw or "requires_verbal_components" in raw
    lines = {
        "Classes": classes,
        "Casting Time": _casting_time(raw),
        "Range": text(raw.get("range_text") or raw.get("range")),
        "Components": "S" * (spoken and not _is_so(raw, "verbal", "requires_verbal_components")),
        "Duration": lasting,
    }
    yield from (f"{label}: {words}" for label, words in lines.items() if words)
    yield _rule(raw)
    if higher := text(raw.get("higher_level")):
        yield f"At Higher Levels. {higher}"


def _casting_time(raw: Record) -> str:
    """The second version has `bonus-action` and `10minutes`."""
    time = re.sub(r"^(\d+)(?=[a-z])", r"\1 ", text(raw.get("casting_time")).replace("-a", " a"))
    time = "1 round" if time in ("round", "turn") else time
    cue = text(raw.get("reaction_condition"))
    return f"{time}, {cue}" if cue else time


def _item(raw: Record) -> Iterator[str]:
    kind = text(raw.get("category") or raw.get("type")).lower()
    if base := text(raw.get("weapon") or raw.get("armor")):
        kind += f" ({base.rpartition('_')[2].replace('-', ' ').lower()})"
    kind = kind if kind.startswith(_ITEM_KINDS) else "wondrous item"
    yield kind.capitalize() + " (requires attunement)" * _is_so(raw, "requires_attunement")
    yield _rule(raw)


def _feat(raw: Record) -> Iterator[str]:
    benefits = [*rows(raw.get("effects_desc")), *rows(raw.get("benefits"))]
    yield text(raw.get("desc")) if benefits else _rule(raw)
    yield from (text(each.get("desc") if isinstance(each, dict) else each) for each in benefits)


_PRINTERS: dict[str, Callable[[Record], Iterator[str]]] = {
    "spell": _spell,
    "feature": _feat,
    "item": _item,
}
