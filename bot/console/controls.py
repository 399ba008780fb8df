"""Pressing buttons, picking from menus and filling in forms, by the words on them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from discord import ComponentType
from simcord.backend.models import Message
from simcord.components import walk_components

from bot.console import options
from bot.console.options import Rejected, Spec
from bot.console.transcript import label, options_in_words
from rules.names import fold, listed, pick, quoted
from rules.refusals import Refusal, Unreadable

MAX_INPUT = 4000
_NAMED_IN_A_REFUSAL = 30


@dataclass(frozen=True)
class Control:
    """A button, or one option of a menu."""

    message: Message
    component: Spec
    words: str
    value: str = ""


def buttons(messages: Iterable[Message]) -> list[Control]:
    return [
        Control(message, button, button.get("label") or label(button))
        for message, button in _usable(messages, ComponentType.button)
    ]


def menu_options(messages: Iterable[Message], wanted: int = 1) -> list[Control]:
    """Within a message, those of the menus that take so many come first."""
    return [
        Control(message, menu, option["label"], option["value"])
        for message in messages
        for _, menu in sorted(
            _usable([message], ComponentType.select),
            key=lambda found: found[1].get("max_values", 1) < wanted,
        )
        for option in menu["options"]
    ]


def find(wanted: str, controls: Sequence[Control], what: str, member: str) -> Control:
    """The first control with these words, or else the first whose words start with them."""
    start = _words(wanted)
    ways: tuple[Callable[[str], bool], ...] = (
        lambda words: words.casefold() == wanted.casefold(),
        lambda words: fold(words) == fold(wanted),
        lambda words: bool(start) and _words(words)[: len(start)] == start,
    )
    for fits in ways:
        if found := next((control for control in controls if fits(control.words)), None):
            return found
    there = dict.fromkeys(f"“{control.words}”" for control in controls)
    hint = f"There is {listed(there, 'and', _NAMED_IN_A_REFUSAL)}" if there else "There is none"
    raise Unreadable(f"{member} sees no {what} {quoted(wanted)}. {hint}.")


def picked(wanted: Sequence[str], first: Control, member: str) -> list[str]:
    """The values of all the options wanted, which are in the same menu as the first."""
    menu = [each for each in menu_options([first.message]) if each.component == first.component]
    values = list(dict.fromkeys(find(text, menu, "menu option", member).value for text in wanted))
    least, most = first.component.get("min_values", 1), first.component.get("max_values", 1)
    if not least <= len(values) <= most:
        raise Rejected(f"That menu takes from {least} to {most} options, not {len(values)}.")
    return values


def form_fields(form: Spec) -> dict[str, dict[str, Any]]:
    """A form's inputs by their labels, which may be on the input or around it."""
    fields = {}
    for part in form["components"]:
        for field in [part["component"]] if "component" in part else part.get("components", ()):
            fields[part.get("label") or field["label"]] = field
    return fields


def form_in_words(form: Spec) -> str:
    lines = [f"Form: {form['title']}"]
    for name, field in form_fields(form).items():
        hint = f"({field['placeholder']})" if field.get("placeholder") else ""
        shown = field.get("value") or options_in_words(field.get("options", ())) or hint
        lines.append(f"{name}: {shown}".rstrip())
    return "\n".join(lines)


def form_values(form: Spec, texts: Sequence[str], folders: Sequence[Path]) -> dict[str, Any]:
    """What submitting sends: the pairs of field and text given, and the rest as they stood.

    A menu that is given other words than its options' becomes a text box, in `form` itself.
    """
    fields = form_fields(form)
    try:
        names = {name: name for name in fields}
        given = {
            pick(name, names, "field"): text
            for name, text in zip(texts[::2], texts[1::2], strict=True)
        }
    except Refusal as refusal:
        raise Unreadable(str(refusal)) from None
    values = {}
    for name, field in fields.items():
        text = given.get(name, _standing(field))
        if text:
            values[field["custom_id"]] = _field_value(name, field, text, folders)
        elif field.get("required", field["type"] != ComponentType.checkbox.value):
            raise Rejected(f"{name} is required. Fill it in.")
    return values


def _standing(field: Mapping[str, Any]) -> str:
    ticked = (option["label"] for option in field.get("options", ()) if option.get("default"))
    return field.get("value") or ", ".join(ticked)


def _chosen(field: Spec, text: str) -> list[str] | None:
    """The values of the menu's options that the text lists, if that is all it does."""
    values = {fold(option["label"]): option["value"] for option in field["options"]}
    names = dict.fromkeys(map(fold, text.split(",")))
    fits = names.keys() <= values.keys() and len(names) <= field.get("max_values", 1)
    return [values[name] for name in names] if fits else None


def _as_text_box(field: dict[str, Any]) -> None:
    """Scripts type what they like in a field, and must not stop when it becomes a menu."""
    kept = {key: value for key, value in field.items() if key in ("custom_id", "id", "required")}
    field.clear()
    field.update(kept, type=ComponentType.text_input.value, style=1)


def _field_value(name: str, field: dict[str, Any], text: str, folders: Sequence[Path]) -> Any:
    kind = ComponentType(field["type"])
    if kind is ComponentType.select:
        if values := _chosen(field, text):
            return values
        typed = options.of_length(name, text, field, MAX_INPUT)
        _as_text_box(field)
        return typed
    if "options" in field:
        value = options.choice(name, text, {o["label"]: o["value"] for o in field["options"]})
        return value if kind is ComponentType.radio_group else [value]
    if kind is ComponentType.checkbox:
        return options.truth(name, text)
    if kind is ComponentType.file_upload:
        return options.upload(text, folders)
    return options.of_length(name, text, field, MAX_INPUT)


def _usable(messages: Iterable[Message], kind: ComponentType) -> Iterator[tuple[Message, Spec]]:
    for message in messages:
        for part in walk_components(message.components):
            if part["type"] == kind.value and part.get("custom_id") and not part.get("disabled"):
                yield message, part


def _words(text: str) -> list[str]:
    return [fold(word) for word in text.split() if any(c.isalnum() for c in word)]
