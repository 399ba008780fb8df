"""Lettering, in any script."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from bot.render.map.palette import PAGE, Colour
from bot.render.map.swatch import FLAT, flat

_FONT = str(files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.ttf")
_NO_SUCH_LETTER = "\uffff"
_SMALLEST = 7
_LONGEST = 120


@lru_cache(maxsize=64)
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so every machine draws the same picture.
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _glyph(letter: str) -> bytes:
    return bytes(font(16).getmask(letter))


@lru_cache(maxsize=4096)
def drawable(text: str) -> str:
    """One line that the font can draw: other scripts are spelt in Latin letters, emoji dropped."""
    letters = []
    for letter in unicodedata.normalize("NFC", " ".join(text[:_LONGEST].split())):
        kind = unicodedata.category(letter)
        if kind[0] != "C" and _glyph(letter) != _glyph(_NO_SUCH_LETTER):
            letters.append(letter)
        elif kind[0] in "LMNP":
            letters.append(anyascii(letter))
    return " ".join("".join(letters).split()) or anyascii(text[:1]).strip(": \n") or "?"


@lru_cache(maxsize=4096)
def width_of(text: str, size: int) -> float:
    return sum(_advances(text, size))


def _advances(text: str, size: int) -> Iterator[float]:
    return (_advance(text[n : n + 2], size) for n in range(len(text)))


@lru_cache(maxsize=8192)
def _advance(pair: str, size: int) -> float:
    """From the first letter to the next, with their kerning."""
    return font(size).getlength(pair) - font(size).getlength(pair[1:])


def fitting_size(text: str, size: int, width: float) -> int:
    """The size, or less if the text would be too wide."""
    return max(_SMALLEST, min(size, int(size * width / max(1, width_of(text, size)))))


def shortened(text: str, size: int, width: float) -> str:
    while len(text) > 1 and width_of(text, size) > width:
        keep = min(len(text) - 2, int(len(text) * width / width_of(text, size)))
        text = text[: max(0, keep)].rstrip(" ,") + "…"
    return text


@lru_cache(maxsize=2048)
def _letter(letter: str, size: int) -> tuple[Image.Image, int, int]:
    """Its shape, and where that lies from its place on the baseline."""
    left, top, right, bottom = map(int, font(size).getbbox(letter, anchor="ls"))
    shape = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(shape).text((-left, -top), letter, 255, font(size), "ls")
    return shape, left, top


def _stencil(text: str, size: int) -> Image.Image:
    """Centred on the middle of its capitals. FreeType would draw each letter afresh."""
    stencil, across = Image.new("L", (int(width_of(text, size)) + 2, 2 * size)), 1.0
    for letter, advance in zip(text, _advances(text, size), strict=True):
        shape, left, top = _letter(letter, size)
        stencil.paste(255, (round(across) + left, round(1.33 * size) + top), shape)
        across += advance
    return stencil


@lru_cache(maxsize=2048)
def _plate(text: str, size: int, colour: Colour) -> tuple[Image.Image, int, int]:
    """The words on the page's colour, and how far into their stencil they start."""
    stencil = _stencil(text, size)
    box = stencil.getbbox() or (0, 0, 1, 1)
    stencil = stencil.crop(box)
    plate = Image.new("RGB", stencil.size, PAGE)
    plate.paste(colour, (0, 0), stencil)
    return flat(plate), box[0], box[1]


def write(
    image: Image.Image, at: tuple[float, float], text: str, size: int, colour: Colour
) -> None:
    """From a point rightward, centred on its height. On a flat picture, only in the margins."""
    left, top = round(at[0]) - 1, round(at[1]) - size
    if image.mode == FLAT:
        plate, across, down = _plate(text, size, colour)
        image.paste(plate, (left + across, top + down))
    else:
        image.paste(colour, (left, top), _stencil(text, size))


def write_centred(
    image: Image.Image, at: tuple[float, float], text: str, size: int, colour: Colour
) -> None:
    write(image, (at[0] - width_of(text, size) / 2, at[1]), text, size, colour)
