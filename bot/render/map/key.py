"""The key under the map: whom each token stands for, and what the lines mean."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from string import digits
from typing import NamedTuple

from PIL import Image

from bot.render.map import intention, marks, palette
from bot.render.map.frame import Frame
from bot.render.map.pen import Pen
from bot.render.map.swatch import flat_on
from bot.render.map.text import drawable, shortened, width_of, write
from bot.render.map.tokens import Cast, Look, conditions_of, sprite
from rules.grid import Blocked
from rules.model import AttackMark, PathMark
from rules.views.types import CreatureView, Health, MapView

_MOST_ENTRIES = 12
_COVERS = {"clear": Blocked.NO, "creature": Blocked.BY_CREATURE, "wall": Blocked.BY_WALL}


class Entry(NamedTuple):
    look: Look
    name: str
    state: str


class Key:
    """Its lettering scales with the picture, so that it is the same size on a phone."""

    def __init__(self, view: MapView, frame: Frame, cast: Cast, width: int) -> None:
        self._width = width
        self._size = width // 32
        self._small = round(0.85 * self._size)
        self._row = round(2.3 * self._size)
        self._strokes = list(_strokes(view))
        shown = [c for c in cast.creatures if c.space and frame.shows(c.space)]
        if view.cover:
            involved = (view.cover.attacker, view.cover.target, view.cover.partner)
            shown = [creature for creature in shown if creature.space in involved]
        # A round's report names everyone, and has no room to do it twice.
        entries = [] if view.marks else _entries_for(shown, cast)
        self._entries, self._left_out = entries[:_MOST_ENTRIES], len(entries) > _MOST_ENTRIES
        self._columns = 3 if all(self._fits(entry, 3) for entry in self._entries) else 2
        self._rows = -(-len(self._entries) // self._columns)
        rows = self._rows + 0.8 * bool(self._strokes) + 0.6 * self._left_out
        self.height = round(rows * self._row + self._size / 2) if rows else 0

    def _room(self, columns: int) -> int:
        """For an entry's words, beside its token."""
        return (self._width - self._size) // columns - round(2.5 * self._size)

    def _fits(self, entry: Entry, columns: int) -> bool:
        name, state = width_of(entry.name, self._size), width_of(entry.state, self._small)
        return max(name, state) <= self._room(columns)

    def draw(self, image: Image.Image, top: int) -> None:
        size, row = self._size, self._row
        if self._strokes:
            self._draw_strokes(image, top + size // 4)
            top += round(0.8 * row)
        column = (self._width - size) // self._columns
        for index, entry in enumerate(self._entries):
            down, across = divmod(index, self._columns)
            self._draw_entry(image, entry, size // 2 + across * column, top + down * row)
        if self._left_out:
            at = (size, top + (self._rows + 0.35) * row)
            write(image, at, "…and others", self._small, palette.QUIET_TEXT)

    def _draw_entry(self, image: Image.Image, entry: Entry, left: int, top: int) -> None:
        size, small, icon = self._size, self._small, 2 * self._size
        image.paste(_icon(entry.look, icon), (left, top + (self._row - icon) // 2))
        left, room = left + icon + size // 3, self._room(self._columns)
        name, state = shortened(entry.name, size, room), shortened(entry.state, small, room)
        write(image, (left, top + 0.3 * self._row), name, size, palette.TEXT)
        write(image, (left, top + 0.73 * self._row), state, small, palette.QUIET_TEXT)

    def _draw_strokes(self, image: Image.Image, top: int) -> None:
        size, left = self._size, round(0.65 * self._size)
        for words in self._strokes:
            sample = _sample(words, size)
            image.paste(sample, (left, top))
            left += sample.width + size // 3
            write(image, (left, top + sample.height / 2), words, self._small, palette.TEXT)
            left += round(width_of(words, self._small)) + size


def _entries_for(creatures: Sequence[CreatureView], cast: Cast) -> list[Entry]:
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
    return [_entry(group, cast) for group in ordered]


def _entry(group: Sequence[CreatureView], cast: Cast) -> Entry:
    first, look = group[0], cast.look(group[0])
    if len(group) > 1:
        wounded = sum(creature.health is not Health.HEALTHY for creature in group)
        state = f"{wounded} wounded" if wounded else "healthy"
        common = look._replace(
            label=look.label.rstrip(digits) or look.label, health=Health.HEALTHY, height=0
        )
        return Entry(common, drawable(f"{len(group)} {first.group}"), state)
    health = str(first.health) if first.hp is None else f"{first.hp}/{first.max_hp} HP"
    where = [f"{first.height} ft up"] * bool(first.height) + ["riding"] * bool(first.mount)
    state = ", ".join((health, *where, *conditions_of(first)))
    return Entry(look._replace(height=0), drawable(first.name), drawable(state))


@lru_cache(maxsize=1024)
def _icon(look: Look, size: int) -> Image.Image:
    return flat_on(palette.PAGE, sprite(look, size))


def _strokes(view: MapView) -> Iterator[str]:
    """Each kind of line that the picture can hold."""
    if view.cover:
        yield from (*_COVERS, *["flanking"] * bool(view.cover.partner))
        return
    if view.intention and view.intention.path:
        yield "your path"
    if view.intention and view.intention.aims:
        yield "your aim"
    if any(isinstance(mark, PathMark) for mark in view.marks):
        yield "moved"
    if any(isinstance(mark, AttackMark) for mark in view.marks):
        yield from ("hit", "missed")


@lru_cache(maxsize=128)
def _sample(stroke: str, size: int) -> Image.Image:
    width, height, cell = round(2.8 * size), round(1.2 * size), 2 * size
    pen, start, end = Pen(width, height), (size / 2, height / 2), (width - size / 2, height / 2)
    match stroke:
        case "flanking":
            marks.flanking_line(pen, start, end, cell)
        case "your path":
            intention.path_line(pen, [start, end], cell)
        case "moved":
            marks.trail(pen, [start, end], palette.MISS, cell)
        case "your aim" | "hit" | "missed":
            marks.shaft(pen, start, end, stroke != "missed", cell)
            marks.arrowhead(pen, start, end, stroke != "missed", cell)
        case _:
            marks.cover_line(pen, start, end, _COVERS[stroke], cell)
    return flat_on(palette.FLOOR, pen.finished())
