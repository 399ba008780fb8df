"""What Discord refuses in a message, and the simulator lets through."""

from collections.abc import Iterator, Mapping
from typing import Any

from simcord.backend.models import Message
from simcord.components import walk_components

_ATTACHED = "attachment://"


def breaches(message: Message) -> Iterator[str]:
    for component in walk_components(message.components):
        if "options" in component:
            yield from _of_a_menu(component)
        labels = (
            part["label"] for part in (component, *component.get("options", ())) if "label" in part
        )
        if not all(str(label).strip() for label in labels):
            yield "sent a control whose label is blank"
    files = {attachment["filename"] for attachment in message.attachments}
    for embed in message.embeds:
        yield from _of_an_embed(embed, files)


def _of_a_menu(menu: Mapping[str, Any]) -> Iterator[str]:
    fewest, most = menu.get("min_values", 1), menu.get("max_values", 1)
    if fewest == 0 and menu.get("required", True):
        yield "sent a menu that is required, and takes no choice at all"
    if most > len(menu["options"]):
        yield "sent a menu that takes more choices than it offers"
    if sum(bool(option.get("default")) for option in menu["options"]) > most:
        yield "sent a menu with more already chosen than it takes"


def _of_an_embed(embed: Mapping[str, Any], files: set[str]) -> Iterator[str]:
    shown = ("title", "description", "fields", "image", "thumbnail", "footer", "author")
    if not any(embed.get(part) for part in shown):
        yield "sent an empty embed"
    for part in ("image", "thumbnail"):
        url = (embed.get(part) or {}).get("url", "")
        if url.startswith(_ATTACHED) and url.removeprefix(_ATTACHED) not in files:
            yield "sent an embed whose picture is not attached"
