"""Lettering, in any script."""

import unicodedata
from functools import lru_cache
from importlib.resources import files

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from bot.render.map.palette import Colour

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
    return font(size).getlength(text)


def fitting_size(text: str, size: int, width: float) -> int:
    """The size, or less if the text would be too wide."""
    return max(_SMALLEST, min(size, int(size * width / max(1, width_of(text, size)))))


def shortened(text: str, size: int, width: float) -> str:
    while len(text) > 1 and width_of(text, size) > width:
        keep = min(len(text) - 2, int(len(text) * width / width_of(text, size)))
        text = text[: max(0, keep)].rstrip(" ,") + "…"
    return text


@lru_cache(maxsize=1024)
def _stencil(text: str, size: int) -> Image.Image:
    """Centred on the middle of its capitals."""
    stencil = Image.new("L", (int(width_of(text, size)) + 2, 2 * size))
    ImageDraw.Draw(stencil).text((1, round(1.33 * size)), text, 255, font(size), "ls")
    return stencil


def write(
    image: Image.Image, at: tuple[float, float], text: str, size: int, colour: Colour
) -> None:
    """Write from a point rightward, centred on its height."""
    image.paste(colour, (round(at[0]) - 1, round(at[1]) - size), _stencil(text, size))


def write_centred(
    image: Image.Image, at: tuple[float, float], text: str, size: int, colour: Colour
) -> None:
    write(image, (at[0] - width_of(text, size) / 2, at[1]), text, size, colour)
