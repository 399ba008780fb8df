"""Printing what is said at the table: as JSON lines for programs, or in colour for people."""

import json
import re
from collections.abc import Iterator

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from bot.console.transcript import EVERYONE, Exported, Seen

_MARKDOWN = re.compile(
    r"\\(?P<plain>[^\w\s]|_)"
    r"|```(?:\w*\n)?(?P<block>(?s:.+?))\n?```"
    r"|`(?P<code>[^`]+)`"
    r"|^#{1,3} (?P<heading>.+)"
    r"|^-# (?P<dim>.+)"
    r"|\*\*(?P<bold>(?:\\.|[^\\\n])+?)\*\*"
    r"|__(?P<underline>(?:\\.|[^\\\n])+?)__"
    r"|~~(?P<strike>(?:\\.|[^\\\n])+?)~~"
    r"|(?<!\w)(?P<mark>[*_])(?=\S)(?P<italic>(?:\\.|[^\\\n])+?)(?P=mark)(?!\w)",
    re.MULTILINE,
)
_VERBATIM = {"plain": "", "block": "", "code": "cyan"}
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def print_json(said: Seen | Exported) -> None:
    record: dict[str, object] = {"line": said.line}
    if isinstance(said, Exported):
        record["export"] = said.store
    else:
        record |= {"to": said.to, "text": said.text, "files": [str(path) for path in said.files]}
    print(json.dumps(record), flush=True)


class Screen:
    """Each message under the name of who can read it. An edit shows only what has changed."""

    def __init__(self) -> None:
        self.console = Console(highlight=False, markup=False, emoji=False)

    def echo(self, line: str) -> None:
        """Show a script's line before it is played."""
        if words := _UNPRINTABLE.sub("", line).strip():
            style = "italic yellow" if words.startswith("#") else "bold green"
            self.console.print()
            self.console.print(Text(words, style))

    def __call__(self, said: Seen | Exported) -> None:
        if isinstance(said, Exported):
            self.console.print_json(data=said.store)
            return
        parts = list(_changes(said))
        files = [path for path in said.files if not (said.before and path in said.before.files)]
        if parts or files:
            self.console.print(Padding.indent(_heading(said), 2))
        if parts:
            self.console.print(Padding.indent(Text("\n").join(parts), 4))
        for path in files:
            self.console.print(Text(f"    📎 {path}", "dim"), soft_wrap=True)


def styled(markdown: str) -> Text:
    """Discord's Markdown, which keeps every line break, as a terminal shows it."""
    text, done = Text(), 0
    for found in _MARKDOWN.finditer(markdown):
        kind = found.lastgroup or ""
        inner = Text(found[kind]) if kind in _VERBATIM else styled(found[kind])
        inner.stylize(_VERBATIM.get(kind, "bold" if kind == "heading" else kind))
        text.append(markdown[done : found.start()]).append(inner)
        done = found.end()
    return text.append(markdown[done:])


def _heading(seen: Seen) -> Text:
    edited = ", edited" * (seen.before is not None)
    if seen.to == EVERYONE:
        return Text(f"{seen.place}{edited}", "blue")
    where = f"DM to {seen.to}" if seen.place == "DM" else f"only {seen.to} sees this"
    return Text(f"{where}{edited}", "magenta")


def _changes(seen: Seen) -> Iterator[Text]:
    lines = styled(_UNPRINTABLE.sub("", seen.body)).split() if seen.body else []
    before = seen.before
    old = set(styled(before.body).plain.splitlines()) if before else set()
    yield from (line for line in lines if line.plain not in old)
    if seen.controls and not (before and before.controls == seen.controls):
        yield Text(_UNPRINTABLE.sub("", seen.controls), "dim")
