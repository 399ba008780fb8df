"""Printing what is said at the table: as JSON lines for programs, or in colour for people."""

import json
import re
from dataclasses import replace

from rich.console import Console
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
_INDENT = 4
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
        self._scripted = False

    def echo(self, line: str) -> None:
        """Show a script's line before it is played. Nobody is choosing, so menus are cut short."""
        self._scripted = True
        if words := _UNPRINTABLE.sub("", line).strip():
            self.console.print()
            self._print(Text(words, "italic yellow" if words.startswith("#") else "bold green"), 0)

    def __call__(self, said: Seen | Exported) -> None:
        if isinstance(said, Exported):
            self.console.print_json(data=said.store)
            return
        before = said.before or replace(said, body="", controls="", files=())
        old = {line.plain for line in _lines(before)}
        lines = [line for line in _lines(said) if line.plain not in old]
        if said.controls != before.controls:
            lines += map(self._row, _UNPRINTABLE.sub("", said.controls).splitlines())
        files = [path for path in said.files if path not in before.files]
        if lines or files:
            self._print(_heading(said), 2)
        for line in lines:
            self._print(line, _INDENT)
        for path in files:
            self.console.print(Text(f"{' ' * _INDENT}📎 {path}", "dim"), soft_wrap=True)

    def _row(self, controls: str) -> Text:
        row = Text(controls, "dim")
        if self._scripted and not controls.startswith("["):
            row.truncate(self.console.width - _INDENT, overflow="ellipsis")
        return row

    def _print(self, text: Text, indent: int) -> None:
        for line in text.wrap(self.console, max(self.console.width - indent, 1)):
            whole = Text(" " * indent).append(line)
            whole.rstrip()
            self.console.print(whole)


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


def _lines(seen: Seen) -> list[Text]:
    return [*styled(_UNPRINTABLE.sub("", seen.body)).split()] if seen.body else []
