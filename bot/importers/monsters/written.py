"""A monster as its file words it, and the checks that make a stat block of that."""

from dataclasses import dataclass, field, replace
from typing import Any

from bot.importers.monsters.numbers import with_numbers
from rules.content import StatBlock
from rules.content.prose.actions import MAX_TEXT
from rules.content.prose.words import tidy
from rules.model import Trait
from rules.names import MAX_NAME, clean
from rules.refusals import Refusal, Unreadable

MAX_MONSTERS = 800
MAX_ENTRIES = 60  # traits and actions, for each monster

_MAX_LINE = 500


@dataclass
class Written:
    name: str
    # By the names of StatBlock's fields, with "kind" for the size and type.
    lines: dict[str, str] = field(default_factory=dict)
    sections: dict[str, list[Trait]] = field(default_factory=dict)
    base: StatBlock | None = None  # the monster that it is a changed copy of
    notes: list[str] = field(default_factory=list)
    fault: str = ""  # why it cannot be read at all


def check_count(monsters: int) -> None:
    if monsters > MAX_MONSTERS:
        raise Refusal(f"The file has over {MAX_MONSTERS} monsters. Split it, and import each part.")


def check_entries(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Refusal(f"It has over {MAX_ENTRIES} traits and actions. Leave some out.")


def block_from(written: Written) -> StatBlock:
    """The stat block. Whatever had to be assumed or left out is added to `written.notes`."""
    if written.fault:
        raise Unreadable(written.fault)
    check_entries(sum(map(len, written.sections.values())))
    lines = {key: text for key, line in written.lines.items() if (text := tidy(line[:_MAX_LINE]))}
    if any(len(line) > _MAX_LINE for line in written.lines.values()):
        written.notes.append(f"a line of its heading was cut to {_MAX_LINE} characters")
    block = with_numbers(written.base, lines, written.notes)
    sections: dict[str, Any] = {k: _entries(part, written) for k, part in written.sections.items()}
    if sections.get("legendary_actions") and "legendary_uses" not in lines:
        written.notes.append(f"it has no legendary count, so {block.legendary_uses} is used")
    return replace(block, name=_name(written), **sections)


def _name(written: Written) -> str:
    # A comma would make a list of the name, wherever it is typed.
    name = " ".join(written.name.replace(",", " ").split())
    if len(name) > MAX_NAME:
        written.notes.append(f"its name was cut to {MAX_NAME} characters")
    return clean(name[:MAX_NAME], "monster's name")


def _entries(entries: list[Trait], written: Written) -> tuple[Trait, ...]:
    kept = []
    for entry in entries:
        name = tidy(entry.name[: 2 * MAX_NAME]).strip(" .:_") or "Unnamed"
        if len(entry.text) > MAX_TEXT:
            written.notes.append(f"{name} was cut to {MAX_TEXT:,} characters")
        kept.append(Trait(name, tidy(entry.text[:MAX_TEXT])))
    return tuple(kept)
