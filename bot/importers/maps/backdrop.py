"""Checks the GM's own picture, and reduces it to something that is cheap to store and draw."""

import io
import warnings

from PIL import Image, ImageOps

from bot.importers.files import check_size
from rules.refusals import Refusal, Unreadable

MAX_PIXELS = 25_000_000
STORED_SIDE = 2048
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_TOO_MANY = f"The picture has over {MAX_PIXELS // 10**6} million pixels. Scale it down."


def read_backdrop(data: bytes, share: tuple[float, float] = (1, 1)) -> bytes:
    """An upright JPEG of bounded size, without the original's metadata.

    `share` is how much of its width and height the map covers. Any more than all of it is black.
    """
    check_size(len(data))
    try:
        picture = _flattened(_opened(data))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(_TOO_MANY) from None
    except (OSError, ValueError, SyntaxError, EOFError):  # Pillow's ways of saying "broken"
        raise Unreadable(
            "The picture is damaged, or is not a PNG, JPEG, WebP, GIF or BMP. Save it again as one."
        ) from None
    stored = io.BytesIO()
    right, bottom = (max(1, round(picture.size[axis] * share[axis])) for axis in (0, 1))
    picture.crop((0, 0, right, bottom)).save(stored, "JPEG", quality=85)
    return stored.getvalue()


def _opened(data: bytes) -> Image.Image:
    with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
        picture = Image.open(io.BytesIO(data), formats=_FORMATS)
    if picture.width * picture.height > MAX_PIXELS:
        raise Refusal(_TOO_MANY)
    return picture


def _flattened(picture: Image.Image) -> Image.Image:
    picture.draft(None, (STORED_SIDE, STORED_SIDE))
    if picture.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        picture = picture.point(lambda level: level / 257)
    if picture.mode not in ("RGB", "RGBA"):
        picture = picture.convert("RGBA")
    picture.thumbnail((STORED_SIDE, STORED_SIDE))
    picture = ImageOps.exif_transpose(picture).convert("RGBA")
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture)
    return flat
