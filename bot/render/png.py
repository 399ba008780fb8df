"""Writing a PNG. ISA-L packs a picture several times as quickly as Pillow does, and as small."""

import struct

import numpy as np
from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS = 8
_COLOUR_TYPES = {"RGB": 2, "P": 3}
_UP = 2  # the filter that stores each row as its difference from the one above


def png_of(image: Image.Image) -> bytes:
    chunks = {
        b"IHDR": struct.pack(">2I5B", *image.size, _BITS, _COLOUR_TYPES[image.mode], 0, 0, 0),
        b"PLTE": bytes(image.getpalette() or ()),
        b"IDAT": isal_zlib.compress(_rows(image)),
    }
    bodies = [kind + data for kind, data in chunks.items() if data]
    return _SIGNATURE + b"".join(map(_chunk, [*bodies, b"IEND"]))


def _rows(image: Image.Image) -> bytes:
    """Each starts with the number of its filter."""
    if image.mode == "P":  # a drawing needs none, which is 0
        return image.crop((-1, 0, *image.size)).tobytes()
    pixels = np.asarray(image).reshape(image.height, -1)
    rows = np.full((image.height, 1 + pixels.shape[1]), _UP, np.uint8)
    rows[:, 1:] = pixels
    rows[1:, 1:] -= pixels[:-1]
    return rows.tobytes()


def _chunk(body: bytes) -> bytes:
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", isal_zlib.crc32(body))
