"""Events told as a story."""

from collections.abc import Iterable, Sequence

import discord

from bot.ui.messages import CONTENT_LIMIT, DESCRIPTION_LIMIT, Message, Row, Upload
from bot.ui.text import bold, escape, length, split
from rules.model.events import FALLS, Event, Kind
from rules.views import condensed

_COLOUR = discord.Colour.dark_red()
_SIGNS = {
    Kind.WARNING: "❗",
    Kind.NOTICE: "🔔",
    Kind.ORDER: "📜",
    Kind.FLAVOUR: "💬",
    Kind.MOVE: "👣",
    Kind.HIT: "⚔️",
    Kind.CRIT: "💥",
    Kind.MISS: "💨",
    Kind.ROLL: "🎲",
    Kind.DICE: "🎲",
    Kind.CONTEST: "⏱️",
    Kind.SPELL: "✨",
    Kind.AREA: "✨",
    Kind.REACTION: "⚡",
    Kind.RULING: "⚖️",
    Kind.DAMAGE: "🩸",
    Kind.HEALING: "💚",
    Kind.CONDITION: "🌀",
    Kind.DOWN: "🔻",
    Kind.DEATH: "💀",
    Kind.FIND: "🔎",
    Kind.CONTACT: "⚔️",
    Kind.XP: "⭐",
    Kind.RECAP: "🏅",
    Kind.NEW_ROUND: "⏳",
    Kind.PAUSED: "⏸️",
}
_TURNING_POINTS = (Kind.HEADING, Kind.LAST_CALL, Kind.NEW_ROUND)
_CAUSES = (Kind.HIT, Kind.CRIT, Kind.DAMAGE, Kind.SPELL, Kind.CONDITION)
_OUTCOMES = (*FALLS, Kind.CONDITION)


def lines(events: Iterable[Event]) -> list[str]:
    return [_line(event) for event in condensed(events) if event.text]


def report_lines(events: Iterable[Event]) -> list[str]:
    """What a blow or a spell led to follows on its line."""
    told: list[str] = []
    first = last = Event(Kind.NOTE, "")  # of the line in hand
    for event in events:
        if event.kind in _OUTCOMES and event.kind is last.kind:
            told[-1] += f" {_words(event)}"
        elif event.kind in _OUTCOMES and first.kind in _CAUSES and {*event.about} & {*first.about}:
            told[-1] += f" {_line(event)}"
        elif (first.kind, event.kind) == (Kind.HEADING, Kind.NEW_ROUND):
            told[-1] += f". {_words(event)}"
        else:
            told.append(_line(event))
            first = event
        last = event
    return told


def tell(
    events: Sequence[Event], picture: Upload | None = None, rows: Sequence[Row] = ()
) -> list[Message]:
    """A round as embeds with its picture last, and anything smaller as plain lines."""
    told = lines(events)
    text = "\n".join(told).strip()
    if not text:
        return []
    is_round = picture or any(event.kind in _TURNING_POINTS for event in events)
    if not is_round and length(text) <= CONTENT_LIMIT:
        return [Message(text, rows=rows)]
    return paged(told, picture, rows)


def paged(told: Sequence[str], picture: Upload | None, rows: Sequence[Row]) -> list[Message]:
    *first, last = (
        discord.Embed(description=page, colour=_COLOUR) for page in split(told, DESCRIPTION_LIMIT)
    )
    if picture:
        last.set_image(url=f"attachment://{picture.name}")
    return [
        *(Message(embeds=[embed]) for embed in first),
        Message(embeds=[last], rows=rows, uploads=[picture] if picture else []),
    ]


def log(
    events: Sequence[Event], title: str = "The fight so far", file: str = "fight-log.txt"
) -> Message:
    """The latest events, and all of them in a file if they are too many for one message."""
    events = [event for event in events if event.kind not in (Kind.PAUSED, Kind.NEW_ROUND)]
    told = lines(events)
    if not told:
        return Message("Nothing has happened yet.")
    if len(split(told, DESCRIPTION_LIMIT)) == 1:
        return Message(embeds=[_log_embed(title, told)])
    latest = split(reversed(told), DESCRIPTION_LIMIT)[0].split("\n")[::-1]
    everything = "".join(f"{event.text}\n" for event in events if event.text)
    return Message(
        embeds=[_log_embed(f"{title}: the latest (the file has all of it)", latest)],
        uploads=[Upload.of_text(file, everything)],
    )


def _log_embed(title: str, told: Sequence[str]) -> discord.Embed:
    return discord.Embed(title=title, description="\n".join(told).strip(), colour=_COLOUR)


def _line(event: Event) -> str:
    if event.kind in (Kind.HEADING, Kind.LAST_CALL):
        return f"\n{bold(event.text)}"
    return f"{_SIGNS[event.kind]} {_words(event)}" if event.kind in _SIGNS else _words(event)


def _words(event: Event) -> str:
    return bold(event.text) if event.kind in FALLS else escape(event.text)
