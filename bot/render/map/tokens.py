"""Creatures: a shape for the side, a short name, a health bar and a badge for conditions."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import count
from typing import NamedTuple

from PIL import Image

from bot.render.map import palette
from bot.render.map.frame import Frame, Pixel
from bot.render.map.palette import INK, WHITE, Colour
from bot.render.map.pen import Pen
from bot.render.map.swatch import Stamp
from bot.render.map.text import drawable, fitting_size, write_centred
from rules.grid import Space, distance
from rules.views.types import CreatureView, Health


class Livery(NamedTuple):
    outline: tuple[Pixel, ...]  # within a unit square
    fill: Colour
    letters: Colour
    trail: Colour


def _regular(sides: int, radius: float, turn: float = 0) -> tuple[Pixel, ...]:
    angles = (math.tau * (corner + turn) / sides for corner in range(sides))
    return tuple((0.5 + radius * math.sin(a), 0.5 - radius * math.cos(a)) for a in angles)


def _rounded_square(half: float, radius: float) -> tuple[Pixel, ...]:
    straight = half - radius
    return tuple(
        (x + math.copysign(straight, x - 0.5), y + math.copysign(straight, y - 0.5))
        for x, y in _regular(24, radius, 0.5)
    )


_PARTY = Livery(_regular(36, 0.44), palette.PARTY, WHITE, palette.PARTY_TRAIL)
# Foes are pale, so that without colour a square token cannot be taken for a pillar.
_FOES = Livery(_rounded_square(0.42, 0.14), palette.FOES, INK, palette.FOES_TRAIL)
_OTHERS = (
    Livery(_regular(6, 0.48), palette.GOLD, INK, palette.GOLD_TRAIL),
    Livery(_regular(4, 0.5), palette.PINE, WHITE, palette.PINE),
    Livery(_regular(5, 0.49), palette.LILAC, INK, palette.LILAC_TRAIL),
    Livery(_regular(6, 0.48, 0.5), palette.INDIGO, WHITE, palette.INDIGO),
)
_ON_TOP = 0.58  # of its size
_BARS = {Health.HEALTHY: 4, Health.HURT: 3, Health.BLOODIED: 2, Health.NEAR_DEATH: 1}
_NUMBERED = re.compile(r"(.*\D)(\d{1,3})")


class Look(NamedTuple):
    """All that a token's picture depends on."""

    livery: Livery
    label: str
    health: Health
    badge: str
    hidden: bool
    height: int = 0
    on_top: bool = False  # of another token, which must still show
    ridden: bool = False  # so its name keeps clear of the rider's token


class Cast:
    """How each creature and side of one picture is drawn."""

    def __init__(self, creatures: Iterable[CreatureView]) -> None:
        self.creatures = sorted((c for c in creatures if c.space), key=lambda c: c.id)
        self._others = sorted({c.side for c in self.creatures} - {"party", "foes"})
        self._labels = _labels(self.creatures)

    @cached_property
    def on_the_map(self) -> list[tuple[CreatureView, Look]]:
        return list(self.stacked(self.creatures))

    def stacked(self, creatures: Iterable[CreatureView]) -> Iterator[tuple[CreatureView, Look]]:
        """Those on the map, from the ground up."""
        below: list[Space] = []
        ordered = sorted(creatures, key=lambda c: (c.height, bool(c.mount)))
        saddles = {(c.space, c.height) for c in ordered if c.mount}
        for creature in ordered:
            if (space := creature.space) is None:
                continue
            look, raised = self.look(creature), creature.height or creature.mount
            if not creature.mount and (space, creature.height) in saddles:
                look = look._replace(ridden=True)
            covers = raised and any(not distance(space, other) for other in below)
            yield creature, look._replace(on_top=True) if covers else look
            if creature.health is not Health.DEAD:
                below.append(space)

    def livery(self, side: str) -> Livery:
        if side in self._others:
            return _OTHERS[self._others.index(side) % len(_OTHERS)]
        return _PARTY if side == "party" else _FOES

    def look(self, creature: CreatureView) -> Look:
        shown = conditions_of(creature)
        badge = drawable(shown[0])[0].upper() if len(shown) == 1 else str(len(shown) or "")
        livery, label = self.livery(creature.side), self._labels[creature.id]
        return Look(livery, label, creature.health, badge, "hidden" in shown, creature.height)


def conditions_of(creature: CreatureView) -> Sequence[str]:
    return () if creature.health is Health.DEAD else creature.conditions


def _labels(creatures: Sequence[CreatureView]) -> dict[int, str]:
    """A different label for each creature. Those numbered alike share a stem."""
    kinds: dict[str, str] = {}
    ids: dict[str, int] = {}
    for creature in creatures:
        name = drawable(creature.name)
        numbered = _NUMBERED.fullmatch(name)
        kind, number = (numbered[1], numbered[2]) if numbered else (name, "")
        for stem in _stems(kind, creature, bool(number)):
            if stem + number not in ids and kinds.setdefault(stem, kind) == kind:
                ids[stem + number] = creature.id
                break
    return {creature: label for label, creature in ids.items()}


def _stems(name: str, creature: CreatureView, numbered: bool) -> Iterator[str]:
    """Short forms of a name, best first: G for Goblin 2, Wolf for Dire Wolf, Mir for Miranda."""
    words = re.findall(r"[^\W_]+", name) or ["?"]
    letters, initials = "".join(words), "".join(word[0] for word in words[:3]).upper()
    first, length = initials[0], 1 if numbered else 3
    if not numbered:
        room = 7 if creature.space and creature.space.side > 1 else 4
        # A character is known by its first name, and a monster by its last word.
        word = words[-1] if creature.owner is None else words[0]
        if len(word) <= room:
            yield word[0].upper() + word[1:]
        if len(words) > 1 and creature.owner is None:
            yield initials
    yield first + letters[1:length]
    if len(words) > 1:
        yield initials[:2]
    yield from (first + letters[1 : length - 1] + letter for letter in letters[max(1, length) :])
    yield from (f"{first}{n}{'.' if numbered else '′'}" for n in count(2))


def draw_tokens(image: Image.Image, frame: Frame, cast: Cast, dead: bool) -> None:
    """Either the dead, who lie under everything else, or the living."""
    for creature, look in cast.on_the_map:
        space = creature.space
        if space and (creature.health is Health.DEAD) == dead and frame.shows(space):
            stamp(look, space.side * frame.cell).press(image, frame.corner(space.x, space.y))


@lru_cache(maxsize=384)
def stamp(look: Look, size: int) -> Stamp:
    return Stamp(sprite(look, size))


def sprite(look: Look, size: int) -> Image.Image:
    if look.on_top:
        image = Image.new("RGBA", (size, size))
        image.paste(sprite(look._replace(on_top=False), round(_ON_TOP * size)), (0, 0))
        return image
    image = _body(look.livery, look.health, look.hidden, bool(look.badge), size).copy()
    if look.health is Health.DEAD:
        return image
    letters = INK if look.health is Health.DOWN or look.hidden else look.livery.letters
    tallest, widest, down = (0.24, 0.6, 0.69) if look.ridden else (0.48, 0.7, 0.47)
    height = fitting_size(look.label, round(tallest * size * _trim(size) ** 0.5), widest * size)
    write_centred(image, (size / 2, down * size), look.label, height, letters)
    if look.badge:
        radius = 0.16 * _trim(size) * size
        write_centred(image, (size - radius, radius), look.badge, round(1.6 * radius), INK)
    if look.height:
        _draw_height(image, look.height, size)
    return image


def _draw_height(image: Image.Image, feet: int, size: int) -> None:
    """A tab at the top left, with an arrowhead and the feet."""
    tall, text = 0.3 * _trim(size) * size, str(feet)
    wide = min(size, tall * (0.85 + 0.55 * len(text)))
    pen = Pen(size, size)
    pen.polygon([(0, 0), (wide, 0), (wide, tall), (0, tall)], INK)
    pen.polygon(
        [(0.1 * tall, 0.75 * tall), (0.7 * tall, 0.75 * tall), (0.4 * tall, 0.2 * tall)], WHITE
    )
    image.alpha_composite(pen.finished())
    letters = fitting_size(text, round(0.95 * tall), wide - 0.8 * tall)
    write_centred(image, ((wide + 0.7 * tall) / 2, tall / 2), text, letters, WHITE)


def _trim(size: int) -> float:
    """Rims, bars and badges grow more slowly than the token."""
    return min(1.0, math.sqrt(64 / size))


@lru_cache(maxsize=128)
def _body(livery: Livery, health: Health, hidden: bool, badged: bool, size: int) -> Image.Image:
    pen, trim = Pen(size, size, unit=size, zoom=3 if size < 200 else 2), _trim(size)
    if health is Health.DEAD:
        shrunk = [(0.1 + 0.8 * x, 0.1 + 0.8 * y) for x, y in livery.outline]
        pen.polygon(shrunk, palette.CORPSE, palette.FALLEN, 0.04 * trim)
        for cross in ([(0.35, 0.35), (0.65, 0.65)], [(0.65, 0.35), (0.35, 0.65)]):
            pen.line(cross, palette.MISS, 0.08 * trim)
        return pen.finished()
    if hidden:
        pen.polygon(livery.outline, WHITE)
        rim = [*livery.outline, livery.outline[0]]
        pen.dashes(rim, livery.trail, 0.07 * trim, 0.06 * trim, 0.14 * trim)
    else:
        fill = palette.FALLEN if health is Health.DOWN else livery.fill
        pen.polygon(livery.outline, fill, INK, 0.045 * trim)
    _health_bar(pen, _BARS.get(health, 0), 0.17 * trim)
    if badged:
        radius = 0.16 * trim
        pen.disc((1 - radius, radius), radius, INK)
        pen.disc((1 - radius, radius), 0.85 * radius, palette.BADGE)
    return pen.finished()


def _health_bar(pen: Pen, filled: int, height: float) -> None:
    """Four lights on black, so that their number tells what their colour does."""

    def box(left: float, right: float, inset: float, colour: Colour) -> None:
        top, bottom = 0.97 - height + inset, 0.97 - inset
        pen.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], colour)

    box(0.13, 0.87, 0, INK)
    for light in range(4):
        left = 0.165 + 0.176 * light
        colour = palette.HEALTH[filled - 1] if light < filled else palette.WALL
        box(left, left + 0.138, 0.2 * height, colour)
