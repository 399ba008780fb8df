"""Every message that the bot sends or edits, as its readers see it."""

import logging
import re
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import discord
from simcord.backend.models import Message
from simcord.components import walk_components

from bot.console.identities import Kind, is_kind
from bot.console.payloads import breaches
from bot.console.server import Server

log = logging.getLogger(__name__)

EVERYONE = "all"
_MARKUP = re.compile(
    r"(?<!\\)<(?:(?P<sign>[@#])!?(?P<id>\d+)"
    r"|(?P<command>/[\w -]+):\d+|t:(?P<time>\d{1,11})(?::\w)?)>"
)


@dataclass(frozen=True)
class Seen:
    """One message, as sent or as edited."""

    line: int
    to: str
    #: `#channel`, or `DM`.
    place: str
    body: str
    #: Buttons and menus, a row to a line.
    controls: str = ""
    files: tuple[Path, ...] = ()
    pings: tuple[str, ...] = ()
    #: What an edit replaced.
    before: "Seen | None" = None

    @property
    def text(self) -> str:
        return "\n".join(part for part in (self.body, self.controls) if part)


@dataclass(frozen=True)
class Exported:
    line: int
    store: Mapping[str, Any]


Listener = Callable[[Seen | Exported], None]


class Transcript:
    """Watches the simulator's backend, because its gateway leaves out ephemeral messages."""

    def __init__(self, server: Server, listener: Listener, files: Path | None) -> None:
        self.line = 1
        self._server = server
        self._listener = listener
        self._folder = files
        self._saved: dict[str, Path] = {}
        self._shown: dict[int, tuple[Message, Seen]] = {}
        for name in ("commit_message", "edit_message"):
            setattr(server.backend, name, self._recording(getattr(server.backend, name)))

    def visible_to(self, member: str) -> Iterator[Message]:
        """The bot's messages that a member can read, the latest sent or edited first."""
        for message, seen in reversed(self._shown.values()):
            still_there = message.id in self._server.backend.messages.get(message.channel_id, ())
            if still_there and seen.to in (EVERYONE, member):
                yield message

    def tell(self, member: str, channel_id: int, text: str) -> None:
        """Show a member what their own Discord app would show: a form, or its own refusal."""
        self._listener(Seen(self.line, member, self._place(channel_id), text))

    def _recording(self, change: Callable[..., Message]) -> Callable[..., Message]:
        def recorded(*args: Any, **kwargs: Any) -> Message:
            message = change(*args, **kwargs)
            placeholder = message.flags & discord.MessageFlags.loading.flag
            if message.author_id == self._server.backend.bot_user.id and not placeholder:
                self._record(message)
            return message

        return recorded

    def _record(self, message: Message) -> None:
        if message.system_metadata is not None:
            return
        for breach in breaches(message):
            log.error("The bot %s.", breach)
        _, before = self._shown.get(message.id, (None, None))
        if before and (before.to == EVERYONE or self._is_in_hand(message)):
            del self._shown[message.id]
        parts = [message.content, *(part for embed in message.embeds for part in _embed(embed))]
        parts += [each.get("content", "") for each in walk_components(message.components)]
        seen = Seen(
            line=self.line,
            to=self._reader(message),
            place=self._place(message.channel_id),
            body=_MARKUP.sub(self._in_words, "\n".join(part for part in parts if part)),
            controls="\n".join(filter(None, map(_row, message.components))),
            files=tuple(self._save(attachment) for attachment in message.attachments),
            pings=tuple(map(self._server.name, message.ping_user_ids))
            + ("everyone",) * message.mention_everyone,
        )
        self._shown[message.id] = message, seen
        self._listener(replace(seen, before=before))

    def _is_in_hand(self, message: Message) -> bool:
        """A panel that is kept up to date unasked does not push aside the one in use."""
        latest = next(reversed(self._server.backend.interactions.values()), None)
        return latest is not None and message.id in (latest.source_message_id, latest.message_id)

    def _reader(self, message: Message) -> str:
        channel = self._server.backend.channels[message.channel_id]
        if channel.guild_id is None:
            return self._server.name(channel.recipient_ids[0])
        if message.is_ephemeral and message.interaction_metadata:
            return self._server.name(int(message.interaction_metadata["user"]["id"]))
        return EVERYONE

    def _place(self, channel_id: int) -> str:
        return "DM" if is_kind(Kind.DM, channel_id) else f"#{self._server.name(channel_id)}"

    def _in_words(self, markup: re.Match[str]) -> str:
        if markup["time"]:
            return f"{datetime.fromtimestamp(int(markup['time']), UTC):%Y-%m-%d %H:%M} UTC"
        if markup["command"]:
            return markup["command"]
        identity = int(markup["id"])
        if is_kind(Kind.MEMBER if markup["sign"] == "@" else Kind.CHANNEL, identity):
            return markup["sign"] + self._server.name(identity)
        return markup[0]

    def _save(self, attachment: Mapping[str, Any]) -> Path:
        url = attachment["url"]
        if url not in self._saved:
            self._folder = self._folder or Path(tempfile.mkdtemp(prefix="wego-files-"))
            name = re.sub(r"[^\w.-]", "_", attachment["filename"])[-100:]
            self._saved[url] = path = self._folder / f"{len(self._saved) + 1:03}-{name}"
            path.write_bytes(self._server.backend.cdn.get(url) or b"")
        return self._saved[url]


def label(control: Mapping[str, Any]) -> str:
    """A button's or an option's words, after its emoji."""
    emoji = (control.get("emoji") or {}).get("name")
    return " ".join(part for part in (emoji, control.get("label")) if part)


def options_in_words(options: Sequence[Mapping[str, Any]]) -> str:
    return " | ".join(
        "✓ " * bool(option.get("default"))
        + label(option)
        + (f" ({option['description']})" if option.get("description") else "")
        for option in options
    )


def _row(row: dict[str, Any]) -> str:
    shown = []
    for control in walk_components([row]):
        if control["type"] == discord.ComponentType.button.value:
            words = f"[{label(control)}]"
        elif "custom_id" in control:
            menu = options_in_words(control.get("options", ()))
            words = f"▾ {control.get('placeholder') or 'Choose'}: {menu}"
        else:
            continue
        shown.append(words + " (off)" * bool(control.get("disabled")))
    return " ".join(shown)


def _embed(embed: Mapping[str, Any]) -> Iterator[str]:
    yield embed.get("author", {}).get("name", "")
    yield embed.get("title", "")
    yield embed.get("description", "")
    for field in embed.get("fields", ()):
        yield field["name"].strip("\u200b")
        yield field["value"]
    yield embed.get("footer", {}).get("text", "")
