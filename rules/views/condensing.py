"""Telling a horde's deeds in one line, where each of them does the same."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from rules.model import Event, evolve
from rules.names import listed

_SHORTEST_RUN = 4
_PLURAL_VERBS = {"dies": "die", "dashes": "dash", "engages": "engage", "is": "are"}
_LINE = re.compile(r"(?P<kind>.+?) (?P<number>\d+) (?P<verb>[a-z]+)(?P<rest>.*)")
_MOVES = "moves"


def condensed(events: Iterable[Event]) -> Iterator[Event]:
    for shape, same in groupby(events, _shape):
        run = list(same)
        if shape is None or len(run) < _SHORTEST_RUN:
            yield from run
        else:
            lines = [line for event in run if (line := _LINE.fullmatch(event.text))]
            yield evolve(run[0], text=_merged(lines))


def _shape(event: Event) -> tuple[object, ...] | None:
    line = _LINE.fullmatch(event.text)
    if line is None or line["verb"] not in (*_PLURAL_VERBS, "cannot", _MOVES):
        return None
    rest = line["rest"][:4] if line["verb"] == _MOVES else line["rest"]
    return event.kind, event.audience, line["kind"], line["verb"], rest


def _merged(lines: list[re.Match[str]]) -> str:
    first = lines[0]
    if first["verb"] == _MOVES and first["rest"].startswith(" to "):
        others = (f"{line['number']}{line['rest'].rstrip('.')}" for line in lines[1:])
        return f"{listed([first[0].rstrip('.'), *others])}."
    verb = {**_PLURAL_VERBS, _MOVES: "move"}.get(first["verb"], first["verb"])
    return f"{first['kind']} {listed(line['number'] for line in lines)} {verb}{first['rest']}"
