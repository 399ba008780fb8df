"""Keeping people's words inert in Discord, and fitting text to its limits."""

import re
from collections.abc import Iterable, Sequence

_INVISIBLE = "\u200b"
_INLINE_MARKDOWN = re.compile(r"[\\*_~|`]|(?<=\])\(")
_BLOCK_MARKDOWN = re.compile(r"^([ \t]*\d*)((?<=\d)\.(?= )|(?<!\d)(?:[#>]|-(?=[ #])))", re.M)
# Just inside a mention, a <tag>, an address, an :emoji: code or an invite.
_LIVE = re.compile(
    r"(?<=@)|(?<=<)(?=[^\s\d=])|(?<=:)(?=//|[\w+\\-]+:)|(?<=discord)(?=(?:app)?\.\w)", re.I
)
# Control codes, halves of an emoji, and marks that would turn the rest of the line around.
_UNSHOWABLE = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def escape(text: str) -> str:
    """Text that shows as it was typed: no formatting, mention, emoji code or link."""
    inline = _INLINE_MARKDOWN.sub(r"\\\g<0>", _UNSHOWABLE.sub("", text))
    return _LIVE.sub(_INVISIBLE, _BLOCK_MARKDOWN.sub(r"\1\\\2", inline))


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def mention(member: int) -> str:
    """Shows the member's name. It pings only if the message lists them in `pings`."""
    return f"<@{member}>"


def length(text: str) -> int:
    """The stricter of the two ways in which Discord counts: an emoji can be two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def abridge(text: str, most: int) -> str:
    """The text, cut short with an ellipsis if it is longer than `most`."""
    return text if length(text) <= most else _head(text, most - 1) + "…"


def fit(lines: Sequence[str], most: int) -> str:
    """As many whole lines as fit, and a count of the rest."""
    whole = "\n".join(lines)
    if length(whole) <= most:
        return whole
    count = whole.count("\n") + 1
    room = most - len(f"\n…and {count} more")
    kept, *_ = split([abridge(line, room) for line in lines], room) or [""]
    left = count - 1 - kept.count("\n")
    return f"{kept}\n…and {left} more" if left > 0 else kept


def split(lines: Iterable[str], most: int) -> list[str]:
    """Pages that hold all of the text, broken between lines wherever that can be done."""
    pages: list[list[str]] = []
    room = -1
    for line in lines:
        for piece in _pieces(line, most):
            if length(piece) > room:
                pages.append([])
                room = most
            pages[-1].append(piece)
            room -= length(piece) + 1
    return [text for page in pages if (text := "\n".join(page).strip("\n"))]


def _pieces(line: str, most: int) -> Iterable[str]:
    while length(line) > most:
        head = _head(line, most)
        if (space := head.rfind(" ")) > most // 2:
            head = head[: space + 1]
        yield head
        line = line[len(head) :]
    yield line


def _head(text: str, most: int) -> str:
    """The start of the text, never ending between a backslash and what it escapes."""
    head = text.encode("utf-16-le", "replace")[: most * 2].decode("utf-16-le", "ignore")
    backslashes = len(head) - len(head.rstrip("\\"))
    return head[:-1] if backslashes % 2 else head
