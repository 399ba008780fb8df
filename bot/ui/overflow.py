"""An answer that would flood a channel, as one message and a file."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.ui.messages import CONTENT_LIMIT, Message, Upload
from bot.ui.text import abridge

MOST_PAGES = 5
_NOTE = "-# This is only the start. The file has all of it."
_MARKUP = re.compile(r"\\(\W|_)|\*\*|\u200b")


def at_most(most: int, pages: list[Message]) -> list[Message]:
    """Pages with controls, files or mentions are never folded away, and do not count."""
    plain = [page for page in pages if not (any(page.rows) or page.uploads or page.pings)]
    if len(plain) <= most:
        return pages
    first, folded = plain[0], set(map(id, plain))
    whole = "".join(f"{text}\n" for page in pages for text in _texts(page))
    start = abridge(first.text, CONTENT_LIMIT - len(_NOTE) - 1)
    file = Upload.of_text("in-full.txt", _MARKUP.sub(r"\1", whole))
    opening = replace(first, text=f"{start}\n{_NOTE}".strip(), uploads=[file])
    return [opening if p is first else p for p in pages if p is first or id(p) not in folded]


def _texts(page: Message) -> Iterator[str]:
    parts = [page.text]
    for embed in page.embeds:
        fields = (f"{field.name}: {field.value}" for field in embed.fields)
        parts += [embed.title or "", embed.description or "", *fields, embed.footer.text or ""]
    return filter(None, parts)
