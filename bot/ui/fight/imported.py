"""The reply to an import of monsters."""

from bot.importers.monsters import Imported
from bot.ui.messages import CONTENT_LIMIT, Message, Upload
from bot.ui.text import escape, split
from rules.names import listed

_MOST_NAMED = 50
_MOST_PAGES = 3


def report(imported: Imported, replaced: list[str]) -> Message:
    """If it is too long to read in the channel, the whole of it is attached."""
    names, left_out = [sheet.name for sheet in imported.sheets], imported.left_out
    count = f"{len(names)} of {len(names) + len(left_out)}: " if left_out else ""
    lines = [
        f"Imported {count}{escape(listed(names, most=_MOST_NAMED))}. "
        "Bring one in with `/fight add`."
    ]
    if replaced:
        lines.append(f"This replaces the earlier {escape(listed(replaced, most=_MOST_NAMED))}.")
    lines += (f"⚠️ {escape(fault)}" for fault in left_out)
    notes = [f"❗ {escape(note)}" for note in imported.notes]
    if len(split([*lines, *notes], CONTENT_LIMIT)) <= _MOST_PAGES:
        return Message("\n".join([*lines, *notes]))
    shown = split(lines, CONTENT_LIMIT)[:_MOST_PAGES]
    whole = "\n".join([f"Imported {listed(names)}.", *left_out, *imported.notes, ""])
    pointer = f"❗ {len(notes)} have notes. Those, and all that was left out, are in the file."
    return Message("\n".join([*shown, pointer]), uploads=[Upload.of_text("import.txt", whole)])
