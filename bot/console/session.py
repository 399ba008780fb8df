"""One sitting at the local table, from its source of lines to its exit status."""

import codecs
import logging
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from rich.console import Console

import rules.kernels
from bot import textfiles
from bot.console.output import Screen, print_json
from bot.console.table import Table
from rules.refusals import Unreadable

DEMO = Path(__file__).with_name("demo.wego")
DUNGEON_DEMO = DEMO.with_name("dungeon.wego")
STANDARD_INPUT = Path("-")
OK, BOT_FAULT, UNREADABLE = 0, 1, 2


async def sit(script: Path | None, database: str | None, seed: int | None, as_json: bool) -> int:
    """Play a script, standard input, or what is typed at a prompt."""
    logging.basicConfig(level=logging.ERROR, format="%(message)s")
    screen = Screen()
    table = Table(
        print_json if as_json else screen,
        database=database,
        seed=seed,
        folder=script.parent if script else Path(),
    )
    status = OK
    try:
        saved = (
            _lines(textfiles.read_text(script)) if script not in (None, STANDARD_INPUT) else None
        )
        with Console(stderr=True).status("Loading the kernels. The first time compiles them."):
            rules.kernels.warm_up()
        async with table:
            table.expect(saved or ())
            if script is None and sys.stdin.isatty():
                from bot.console.prompt import converse  # Slow to import, and seldom needed.

                await converse(table, screen)
            else:
                lines = _piped_lines() if saved is None else saved
                await table.play(lines if as_json else _echoed(lines, screen))
    except Unreadable as unreadable:
        print(unreadable, file=sys.stderr)
        status = UNREADABLE
    # A button may be missing because of an earlier error, which is then the thing to report.
    return BOT_FAULT if table.errors else status


def _lines(text: str) -> list[str]:
    # Not splitlines, which also breaks at characters that no editor counts as a line's end.
    return text.removesuffix("\n").split("\n")


def _piped_lines() -> Iterator[str]:
    """Standard input a line at a time, so that a program can read each answer before it goes on."""
    for data in sys.stdin.buffer:
        if b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data += sys.stdin.buffer.read()
        yield from _lines(textfiles.decode(data, "Standard input"))


def _echoed(lines: Iterable[str], screen: Screen) -> Iterator[str]:
    for line in lines:
        screen.echo(line)
        yield line
