"""The key under the map: whom each token stands for, and what the lines mean."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PIL import Image

from bot.render.map import marks, palette
from bot.render.map.frame import Frame, Pixel
from bot.render.map.pen import Pen
from bot.render.map.text import drawable, shortened, width_of, write
from bot.render.map.tokens import Cast, conditions_of, sprite
from rules.grid import Blocked
from rules.model import AttackMark, PathMark
from rules.views.types import CreatureView, Health, MapView

_MOST_ENTRIES = 12
_COLUMNS = 2
_COVER_WORDS = {Blocked.NO: "clear", Blocked.BY_CREATURE: "creature", Blocked.BY_WALL: "wall"}
_Stroke = Callable[[Pen, Pixel, Pixel], None]


class Entry(NamedTuple):
    creature: CreatureView
    name: str
    state: str


class Key:
    """Its lettering scales with the picture, so that it is the same size on a phone."""

    def __init__(self, view: MapView, frame: Frame, cast: Cast, width: int) -> None:
        self._cast, self._width = cast, width
        self._size = width // 32
        self._row = round(2.3 * self._size)
        self._strokes = list(_strokes(view, 2 * self._size))
        shown = [c for c in cast.creatures if c.space and frame.shows(c.space)]
        entries = entries_for(shown)
        self._entries, self._left_out = entries[:_MOST_ENTRIES], len(entries) > _MOST_ENTRIES
        self._rows = -(-len(self._entries) // _COLUMNS)
        rows = self._rows + 0.8 * bool(self._strokes) + 0.6 * self._left_out
        self.height = round(rows * self._row + self._size / 2) if rows else 0

    def draw(self, image: Image.Image, top: int) -> None:
        size, row = self._size, self._row
        if self._strokes:
            self._draw_strokes(image, top + size // 4)
            top += round(0.8 * row)
        column = (self._width - size) // _COLUMNS
        for index, entry in enumerate(self._entries):
            across, down = divmod(index, self._rows)
            self._draw_entry(image, entry, size // 2 + across * column, top + down * row, column)
        if self._left_out:
            at = (size, top + (self._rows + 0.35) * row)
            write(image, at, "…and others", round(0.85 * size), palette.QUIET_TEXT)

    def _draw_entry(
        self, image: Image.Image, entry: Entry, left: int, top: int, width: int
    ) -> None:
        size, small, icon = self._size, round(0.85 * self._size), 2 * self._size
        token = sprite(self._cast.look(entry.creature), icon)
        image.paste(token, (left, top + (self._row - icon) // 2), token)
        left, room = left + icon + size // 3, width - icon - size // 2
        name, state = shortened(entry.name, size, room), shortened(entry.state, small, room)
        write(image, (left, top + 0.3 * self._row), name, size, palette.TEXT)
        write(image, (left, top + 0.73 * self._row), state, small, palette.QUIET_TEXT)

    def _draw_strokes(self, image: Image.Image, top: int) -> None:
        size, left = self._size, round(0.65 * self._size)
        width, height = round(2.8 * size), round(1.2 * size)
        for words, stroke in self._strokes:
            image.paste(palette.FLOOR, (left, top, left + width, top + height))
            pen = Pen(width, height)
            stroke(pen, (0.5 * size, height / 2), (width - 0.5 * size, height / 2))
            sample = pen.finished()
            image.paste(sample, (left, top), sample)
            left += width + size // 3
            write(image, (left, top + height / 2), words, round(0.85 * size), palette.TEXT)
            left += round(width_of(words, round(0.85 * size))) + size


def entries_for(creatures: Sequence[CreatureView]) -> list[Entry]:
    """The living, characters first. If they are too many, fellows with no condition share one."""
    living = [c for c in creatures if c.health is not Health.DEAD]
    living.sort(key=lambda c: (c.owner is None, c.side != "party", c.side))
    groups: dict[object, list[CreatureView]] = {}
    for creature in living:
        alone = len(living) <= _MOST_ENTRIES or creature.conditions
        groups.setdefault(creature.id if alone else (creature.side, creature.group), []).append(
            creature
        )
    ordered = list(groups.values())
    if len(ordered) > _MOST_ENTRIES:
        ordered.sort(key=lambda group: (group[0].owner is None, len(group) == 1))
    return [_entry(group) for group in ordered]


def _entry(group: Sequence[CreatureView]) -> Entry:
    first = group[0]
    if len(group) > 1:
        wounded = sum(creature.health is not Health.HEALTHY for creature in group)
        state = f"{wounded} wounded" if wounded else "healthy"
        return Entry(first, drawable(f"{len(group)} {first.group}"), state)
    health = str(first.health) if first.hp is None else f"{first.hp}/{first.max_hp} HP"
    return Entry(first, drawable(first.name), drawable(", ".join((health, *conditions_of(first)))))


def _strokes(view: MapView, cell: int) -> Iterator[tuple[str, _Stroke]]:
    """Each kind of line that the picture can hold, and how to draw a sample."""
    if view.cover:
        for state, words in _COVER_WORDS.items():
            yield words, partial(marks.cover_line, state=state, cell=cell)
        if view.cover.partner:
            yield "flanking", partial(marks.flanking_line, cell=cell)
        return
    if any(isinstance(mark, PathMark) for mark in view.marks):
        yield "moved", lambda pen, start, end: marks.trail(pen, [start, end], palette.MISS, cell)
    if any(isinstance(mark, AttackMark) for mark in view.marks):
        yield "hit", partial(_attack, hit=True, cell=cell)
        yield "missed", partial(_attack, hit=False, cell=cell)


def _attack(pen: Pen, start: Pixel, end: Pixel, hit: bool, cell: int) -> None:
    marks.shaft(pen, start, end, hit, cell)
    marks.arrowhead(pen, start, end, hit, cell)
