"""A round as an animation: everyone moves at once, and the picture holds while blows land."""

import io
import math
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.render.map import marks, palette
from bot.render.map.areas import areas_of, draw_area, label_areas
from bot.render.map.frame import Frame, Pixel, frame_of
from bot.render.map.picture import ONE_AT_A_TIME, draw_coordinates
from bot.render.map.shade import draw_shade
from bot.render.map.terrain import draw_terrain, stretched
from bot.render.map.text import width_of, write_centred
from bot.render.map.tokens import Cast, stamp
from rules.grid import Grid, Space
from rules.model import AttackMark
from rules.views.types import CreatureView, Figures, Health, MapView, Shot

MOST_BYTES = 2_000_000
_WIDTH = 640
_RIM = 24
_MOST_FRAMES = 90
_MOST_PIXELS = 24_000_000  # in all the frames together, which bounds the time
_SAMPLES = 10
_FRAMES_A_STEP = 4
# In milliseconds.
_STEP, _OPENING, _BLOWS, _CLOSING = 240, 600, 1100, 2000


@dataclass(frozen=True)
class _Cel:
    """One frame, before it is drawn."""

    view: MapView
    lasts: int
    places: Mapping[int, Pixel] = field(default_factory=dict)  # in squares, for those under way
    figures: Mapping[int, Figures] = field(default_factory=dict)


def draw_replay(shots: Sequence[Shot], backdrop: bytes | None = None) -> bytes:
    """A looping GIF of at most `MOST_BYTES`. It blocks: call it in a thread."""
    shots = _remembering(shots)
    with ONE_AT_A_TIME:
        studio = _Studio(shots, backdrop)
        most = min(_MOST_FRAMES, _MOST_PIXELS // math.prod(studio.size))
        cels = _thinned(list(_cels(shots)), most)
        frames = [studio.draw(cel) for cel in cels]
    held = [frame for frame, cel in zip(frames, cels, strict=True) if not cel.places]
    colours = _colours([*_some(held), *_some(frames)], painted=bool(backdrop))
    while len(gif := _gif(frames, [cel.lasts for cel in cels], colours)) > MOST_BYTES:
        frames = [frame.resize((frame.width * 2 // 3, frame.height * 2 // 3)) for frame in frames]
    return gif


def _remembering(shots: Sequence[Shot]) -> list[Shot]:
    """Ground that was glimpsed on the way does not go black again."""
    kept, seen, grid = [], 0, shots[0].map.grid
    for shot in shots:
        view = shot.map
        if seen & ~view.explored:
            view = replace(view, grid=_patched(view, grid), explored=view.explored | seen)
        seen, grid = view.explored, view.grid
        kept.append(replace(shot, map=view))
    return kept


def _patched(view: MapView, earlier: Grid) -> Grid:
    rows = []
    for y, pair in enumerate(zip(view.grid.rows, earlier.rows, strict=True)):
        known = view.explored >> y * earlier.width
        tiles = enumerate(zip(*pair, strict=True))
        rows.append("".join(now if known >> x & 1 else then for x, (now, then) in tiles))
    gone = earlier.edges_beside(view.explored)
    edges = {edge: mark for edge, mark in earlier.partitions.items() if edge not in gone}
    return replace(view.grid, rows=tuple(rows)).with_edges(edges)


def _cels(shots: Sequence[Shot]) -> Iterator[_Cel]:
    yield _Cel(shots[0].map, _OPENING)
    moving: list[MapView] = []
    for shot, following in pairwise(shots):
        moving.append(shot.map)
        if shot.marks or shot.figures:
            yield from _movement(moving)
            struck = _as_struck(shot, following.map)
            yield _Cel(replace(struck, marks=shot.marks), _BLOWS, figures=shot.figures)
            moving = [struck]
    yield from _movement(moving)
    yield _Cel(shots[-1].map, _CLOSING)


def _as_struck(shot: Shot, following: MapView) -> MapView:
    """Everyone where they stood, with their new wounds, and whoever struck from hiding."""
    later = {token.id: token for token in following.tokens}
    tokens = [replace(later.pop(token.id, token), space=token.space) for token in shot.map.tokens]
    strikers = {mark.attacker for mark in shot.marks if isinstance(mark, AttackMark)}
    tokens += [token for token in later.values() if token.space in strikers]
    return replace(shot.map, tokens=tuple(tokens))


def _movement(views: Sequence[MapView]) -> Iterator[_Cel]:
    """Each step is spread over the time since the one before, so that nobody stops and starts."""
    tracks: dict[int, list[tuple[int, Space]]] = {}
    for number, view in enumerate(views):
        for token in view.tokens:
            track = tracks.setdefault(token.id, [])
            if token.space and (not track or track[-1][1] != token.space):
                track.append((number, token.space))
    seen = [{token.id for token in view.tokens} for view in views]
    steps = max((len(track) - 1 for track in tracks.values()), default=0)
    count = _FRAMES_A_STEP * max(1, steps) if len(views) > 1 else 0
    for frame in range(1, count + 1):
        time = (len(views) - 1) * frame / count
        view = views[round(time)]
        places = {token.id: _place(tracks[token.id], time, token, seen) for token in view.tokens}
        yield _Cel(view, _STEP // _FRAMES_A_STEP, places)


def _place(
    track: Sequence[tuple[int, Space]], time: float, token: CreatureView, seen: Sequence[Set[int]]
) -> Pixel:
    """One that was lost from sight on the way is not drawn crossing the gap."""
    assert token.space is not None
    for (left, here), (arrived, there) in pairwise(track):
        if left <= time <= arrived and all(token.id in each for each in seen[left:arrived]):
            done = (time - left) / (arrived - left)
            return here.x + (there.x - here.x) * done, here.y + (there.y - here.y) * done
    return token.space.x, token.space.y


def _thinned(cels: list[_Cel], most: int) -> list[_Cel]:
    """Fewer frames of movement, each lasting longer. Blows go only if they alone are too many."""
    moving = [number for number, cel in enumerate(cels) if cel.places]
    every = math.ceil(len(moving) / max(most // 3, most - len(cels) + len(moving))) or 1
    dropped = set(moving) - set(moving[every - 1 :: every])
    cels = [
        replace(cel, lasts=cel.lasts * every) if cel.places else cel
        for number, cel in enumerate(cels)
        if number not in dropped
    ]
    return [*cels[: -1 : math.ceil(len(cels) / most)], cels[-1]]


class _Studio:
    """The one framing and cast of a whole replay."""

    def __init__(self, shots: Sequence[Shot], backdrop: bytes | None) -> None:
        views = [shot.map for shot in shots]
        everywhere = {(token.id, token.space): token for view in views for token in view.tokens}
        whole = replace(
            views[-1],
            tokens=tuple(replace(token, health=Health.HEALTHY) for token in everywhere.values()),
            marks=tuple(mark for shot in shots for mark in shot.marks),
        )
        self._frame = frame = replace(frame_of(whole, whole=False), width=_WIDTH - 2 * _RIM)
        self._cast = Cast({token.id: token for token in everywhere.values()}.values())
        self._picture = stretched(backdrop, whole.grid, frame) if backdrop else None
        self.size = frame.size[0] + 2 * _RIM, frame.size[1] + 2 * _RIM
        self._page = Image.new("RGB", self.size, palette.PAGE)
        draw_coordinates(self._page, frame, _RIM, _RIM)
        self._ground = lru_cache(maxsize=4)(self._draw_ground)

    def draw(self, cel: _Cel) -> Image.Image:
        frame, view = self._frame, cel.view
        board = self._ground(replace(view, tokens=(), marks=())).copy()
        areas = areas_of(view, frame) if view.marks else []
        for area, lasting in areas:
            if not lasting:
                draw_area(board, frame, area, lasting)
        self._draw_tokens(board, cel, dead=True)
        marks.draw_round(board, frame, view, self._cast)
        label_areas(board, frame, view, areas)
        self._draw_tokens(board, cel, dead=False)
        marks.draw_arrowheads(board, frame, view)
        for token in view.tokens:
            if token.space and token.id in cel.figures:
                _draw_figures(board, frame, token.space, cel.figures[token.id])
        page = self._page.copy()
        page.paste(board, (_RIM, _RIM))
        return page

    def _draw_ground(self, view: MapView) -> Image.Image:
        ground = draw_terrain(view, self._frame, self._picture)
        draw_shade(ground, self._frame, view)
        for area, lasting in areas_of(view, self._frame):
            draw_area(ground, self._frame, area, lasting)
        return ground

    def _draw_tokens(self, board: Image.Image, cel: _Cel, dead: bool) -> None:
        frame = self._frame
        for token, look in self._cast.stacked(cel.view.tokens):
            if token.space and (token.health is Health.DEAD) == dead:
                x, y = cel.places.get(token.id, token.space[:2])
                left, top = frame.corner(0, 0)
                corner = left + round(x * frame.cell), top + round(y * frame.cell)
                stamp(look, token.space.side * frame.cell).press(board, corner)


def _draw_figures(board: Image.Image, frame: Frame, space: Space, figures: Figures) -> None:
    """On a plate above the token: the sign tells harm from healing, as the colour does."""
    size = max(14, round(0.42 * frame.cell))
    across, down = frame.centre(space)[0], max(frame.corner(space.x, space.y)[1], 0.6 * size)
    plates = [(f"−{figures.harm}", palette.HARM)] * bool(figures.harm or not figures.healing)
    for text, colour in plates + [(f"+{figures.healing}", palette.HEALING)] * bool(figures.healing):
        half = width_of(text, size) / 2 + 0.25 * size
        plate = (across - half, down - 0.55 * size, across + half, down + 0.55 * size)
        ImageDraw.Draw(board).rounded_rectangle(plate, size // 3, colour, palette.WHITE, 1)
        write_centred(board, (across, down), text, size, palette.WHITE)
        down += 1.2 * size


def _some(frames: Sequence[Image.Image]) -> Sequence[Image.Image]:
    return frames[:: math.ceil(len(frames) / _SAMPLES)]


def _colours(samples: Sequence[Image.Image], *, painted: bool) -> Image.Image:
    """One palette for every frame, so that only what moves has to be stored again."""
    size = (samples[0].width // 5, samples[0].height // 5)
    sheet = Image.new("RGB", (size[0], size[1] * len(samples)))
    for number, frame in enumerate(samples):
        sheet.paste(frame.resize(size, Image.Resampling.NEAREST), (0, number * size[1]))
    # These may be in few frames, or in none of the samples.
    signals = (palette.HIT, palette.HARM, palette.HEALING, palette.BLAST, *palette.HEALTH)
    room = (128 if painted else 255) - len(signals)
    swatch = sheet.quantize(room, Image.Quantize.FASTOCTREE if painted else None)
    swatch.putpalette(bytes(swatch.getpalette() or ())[: 3 * room] + b"".join(map(bytes, signals)))
    return swatch


def _gif(frames: Sequence[Image.Image], durations: list[int], colours: Image.Image) -> bytes:
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    gif = io.BytesIO()
    first.save(gif, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return gif.getvalue()
