"""Buttons, menus and forms. Each carries all that it needs in its ID, so it outlives a restart."""

import re
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import discord
from discord import ui

from bot import lengths
from bot.ui.replies import Interaction, open_modal, report_failure
from bot.ui.text import abridge
from rules.names import quoted, require_fits
from rules.refusals import Refusal

_PREFIX = "wego"
_FORM_LABEL_LIMIT = 45
_HINT_LIMIT = 100
_MOST_CHOICES = 25
MOST_FIELDS = 5

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
_handlers: dict[str, Callable[..., Awaitable[None]]] = {}


def address(route: str, *arguments: object) -> str:
    """A component's ID. The arguments are numbers and short words of ours, never a user's text."""
    return ":".join(map(str, (_PREFIX, route, *arguments)))


def handles(route: str) -> Callable[[Handler], Handler]:
    """Register `handler(interaction, *arguments)`, which gets the address's arguments as text."""

    def register(handler: Handler) -> Handler:
        _handlers[route] = handler
        return handler

    return register


async def dispatch(interaction: Interaction) -> None:
    """Run the handler of a click or of a submitted form."""
    _, route, *arguments = _data(interaction)["custom_id"].split(":")
    try:
        if route not in _handlers:
            raise Refusal("That control is from another version of the bot. Use the command again.")
        await _handlers[route](interaction, *arguments)
    except Exception as error:  # discord.py would only log it, and leave the member waiting
        await report_failure(interaction, error)


class Control(ui.DynamicItem[ui.Item[ui.View]], template=f"{_PREFIX}:.+"):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await dispatch(interaction)


def picked(interaction: Interaction) -> list[str]:
    """The values chosen in a menu."""
    return list(_data(interaction).get("values", ()))


def ticked(message: discord.Message | None) -> dict[tuple[str, ...], str]:
    """The value that each menu of a message stands at, by the parts of its address."""
    rows = message.components if message else ()
    parts = (part for row in rows if isinstance(row, discord.ActionRow) for part in row.children)
    return {
        tuple(menu.custom_id.split(":")): option.value
        for menu in parts
        if isinstance(menu, discord.SelectMenu)
        for option in menu.options
        if option.default
    }


@dataclass(frozen=True)
class Field:
    label: str
    default: str = ""
    required: bool = False
    hint: str = ""
    most: int = 200  # characters
    choices: Sequence[str] = ()  # it is a menu of these, if they fit in one
    lines: bool = False  # a box of several lines
    many: bool = False  # the menu takes several, which come back as a comma list
    file: bool = False  # an upload, which is read with `uploaded`


async def open_form(
    interaction: Interaction, title: str, form_address: str, fields: Sequence[Field]
) -> None:
    """Show a form, as the first answer. The address's handler reads it with `filled`."""
    modal = ui.Modal(title=abridge(title, _FORM_LABEL_LIMIT), custom_id=form_address)
    for number, field in enumerate(fields):
        fits = 0 < len(field.choices) <= _MOST_CHOICES
        box = (_file_box if field.file else _menu if fits else _text_box)(field, str(number))
        label, hint = abridge(field.label, _FORM_LABEL_LIMIT), field.hint if field.file else None
        modal.add_item(ui.Label(text=label, description=hint, component=box))
    modal.stop()  # so that discord.py keeps nothing: `dispatch` takes the answer
    await open_modal(interaction, modal)


def _file_box(field: Field, key: str) -> ui.Item[ui.Modal]:
    return ui.FileUpload(custom_id=key, required=field.required)


def _text_box(field: Field, key: str) -> ui.Item[ui.Modal]:
    return ui.TextInput(
        custom_id=key,
        style=discord.TextStyle.paragraph if field.lines else discord.TextStyle.short,
        default=field.default[: field.most] or None,
        placeholder=abridge(field.hint, _HINT_LIMIT) or None,
        required=field.required,
        max_length=min(field.most, lengths.FIELD),
    )


def _menu(field: Field, key: str) -> ui.Item[ui.Modal]:
    chosen = field.default.split(", ")
    return ui.Select(
        custom_id=key,
        options=[discord.SelectOption(label=c, default=c in chosen) for c in field.choices],
        required=field.required,
        min_values=int(field.required),
        max_values=len(field.choices) if field.many else 1,
    )


def filled(interaction: Interaction) -> list[str]:
    """What was typed or chosen in each field of a form, in order."""
    typed = dict(_boxes(_data(interaction)))
    for text in typed.values():
        require_fits(text, lengths.FIELD, "A field of that form")
    return [typed.get(str(number), "").strip() for number in range(MOST_FIELDS)]


def uploaded(interaction: Interaction) -> discord.Attachment:
    """The file that came with a form."""
    for payload in _data(interaction).get("resolved", {}).get("attachments", {}).values():
        return interaction.client.attachment(payload)
    raise Refusal("No file came with the form. Attach one.")


def whole_number(text: str, what: str) -> int:
    """A number that was typed in a form."""
    try:
        return int(text.replace("−", "-"))
    except ValueError:
        raise Refusal(f"The {what} must be a whole number, not {quoted(text)}.") from None


def _boxes(component: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if "value" in component:
        yield component["custom_id"], component["value"] or ""
    elif "values" in component:
        yield component["custom_id"], ", ".join(component["values"] or ())
    for child in (*component.get("components", ()), component.get("component")):
        if child:
            yield from _boxes(child)


def _data(interaction: Interaction) -> Mapping[str, Any]:
    return interaction.data or {}
