"""A message as plain data, and its translation into what discord.py sends."""

import io
from collections.abc import Iterable, Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import discord
from discord import ButtonStyle, ComponentType, ui

from bot.ui.text import abridge, split
from rules.model import evolve, frozen

CONTENT_LIMIT = 2000
DESCRIPTION_LIMIT = 4096
TITLE_LIMIT = 256
UPLOAD_LIMIT = 10 * 2**20
MOST_OPTIONS = 25
MOST_IN_ROW = 5
MOST_ROWS = 5
OPTION_LIMIT = 100
_LABEL_LIMIT = 80
_PLACEHOLDER_LIMIT = 150

_Component = dict[str, Any]


@frozen
class Button:
    """Labels are never read as Markdown, so they are not escaped. They are cut to fit."""

    label: str
    address: str  # from `controls.address`
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


@frozen
class Item:
    label: str
    value: str
    description: str = ""
    chosen: bool = False


@frozen
class Menu:
    placeholder: str
    address: str
    items: Sequence[Item]
    most: int = 1
    fewest: int = 1


Row = Menu | Sequence[Button]


@frozen
class Upload:
    name: str  # an embed shows it as attachment://name
    data: bytes

    @classmethod
    def of_text(cls, name: str, text: str) -> "Upload":
        """Zipped if it is more than Discord takes, as the record of a long campaign can be."""
        data = text.encode()
        if len(data) <= UPLOAD_LIMIT:
            return cls(name, data)
        archive = io.BytesIO()
        with ZipFile(archive, "w", ZIP_DEFLATED) as files:
            files.writestr(name, data)
        return cls(f"{name}.zip", archive.getvalue())


@frozen
class Message:
    """`text` is Markdown: whatever came from a user or from the rules goes through `escape`."""

    text: str = ""
    embeds: Sequence[discord.Embed] = ()
    rows: Sequence[Row] = ()  # empty rows and menus are left out
    uploads: Sequence[Upload] = ()
    pings: frozenset[int] = frozenset()
    keeps_uploads: bool = False  # an edit leaves the files that are there
    keeps_text: bool = False

    def pages(self) -> list["Message"]:
        """Itself or, if its text is too long, several messages with everything else on the last."""
        *first, last = split(self.text.split("\n"), CONTENT_LIMIT) or [""]
        return [*(Message(text, pings=self.pings) for text in first), evolve(self, text=last)]

    def to_send(self) -> dict[str, Any]:
        """Keyword arguments for any `send`. Call it afresh for each attempt."""
        parts = {"embeds": list(self.embeds), "files": self._files(), "view": self._view()}
        return self._common() | {name: part for name, part in parts.items() if part}

    def to_edit(self) -> dict[str, Any]:
        """Keyword arguments for any `edit`, which replace all that was there."""
        files = {} if self.keeps_uploads else {"attachments": self._files()}
        parts = self._common() | files | {"embeds": list(self.embeds), "view": self._view()}
        if self.keeps_text:
            del parts["content"]
        return parts

    def _common(self) -> dict[str, Any]:
        allowed = discord.AllowedMentions.none()
        if self.pings:
            allowed.users = [discord.Object(member) for member in sorted(self.pings)]
        return {"content": abridge(self.text, CONTENT_LIMIT) or None, "allowed_mentions": allowed}

    def _files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(upload.data), upload.name) for upload in self.uploads]

    def _view(self) -> ui.View | None:
        rows = list(filter(None, map(_components, self.rows)))
        return _Layout(rows) if rows else None


class _Layout(ui.View):
    """Only a layout. Clicks go to `controls.Control`, so discord.py must keep and time nothing."""

    def __init__(self, rows: Sequence[Sequence[_Component]]) -> None:
        if len(rows) > MOST_ROWS or any(len(row) > MOST_IN_ROW for row in rows):
            raise ValueError("A message has more controls than Discord takes.")
        super().__init__(timeout=None)
        self._rows = rows

    def to_components(self) -> list[dict[str, Any]]:
        """As Discord takes them. discord.py's own items are many times dearer to make."""
        return [{"type": ComponentType.action_row.value, "components": row} for row in self._rows]

    def is_finished(self) -> bool:
        return True


def in_rows(buttons: Iterable[Button]) -> list[Row]:
    """Buttons, five to a row."""
    every = list(buttons)
    return [every[start : start + MOST_IN_ROW] for start in range(0, len(every), MOST_IN_ROW)]


def _components(row: Row) -> list[_Component]:
    if isinstance(row, Menu):
        return [_select(row)] if row.items else []
    return [
        {
            "type": ComponentType.button.value,
            "style": button.style.value,
            "disabled": button.disabled,
            "label": abridge(button.label, _LABEL_LIMIT),
            "custom_id": button.address,
        }
        for button in row
    ]


def _select(menu: Menu) -> _Component:
    distinct: dict[str, Item] = {}  # Discord rejects a menu that has one value twice.
    for item in menu.items:
        distinct.setdefault(item.value, item)
    items = list(distinct.values())[:MOST_OPTIONS]
    most = min(menu.most, len(items))
    chosen = [item.value for item in items if item.chosen][:most]
    placeholder = abridge(menu.placeholder, _PLACEHOLDER_LIMIT)
    return {
        "type": ComponentType.select.value,
        "custom_id": menu.address,
        "min_values": min(menu.fewest, most),
        "max_values": most,
        "disabled": False,
        "required": menu.fewest > 0,  # Discord rejects a required menu that may be left empty.
        **({"placeholder": placeholder} if placeholder else {}),
        "options": [_option(item, chosen=item.value in chosen) for item in items],
    }


def _option(item: Item, *, chosen: bool) -> _Component:
    option = {"label": abridge(item.label, OPTION_LIMIT), "value": item.value, "default": chosen}
    if item.description:
        option["description"] = abridge(item.description, OPTION_LIMIT)
    return option
