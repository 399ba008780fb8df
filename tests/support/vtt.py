"""Universal VTT files for tests."""

import base64
import io
import json

from PIL import Image


def points(*places):
    return [{"x": x, "y": y} for x, y in places]


def portal(start, end, closed=True):
    return {"bounds": points(start, end), "closed": closed, "freestanding": False}


def light(x, y, squares=4):
    return {"position": {"x": x, "y": y}, "range": squares, "color": "ffffad58"}


def encoded(picture, kind="PNG"):
    saved = io.BytesIO()
    picture.save(saved, kind)
    return base64.b64encode(saved.getvalue()).decode()


def vtt(*walls, size=(4, 3), origin=(0, 0), **more):
    resolution = dict(zip(("map_origin", "map_size"), points(origin, size), strict=True))
    lines = [points(*wall) for wall in walls]
    document = {"format": 0.3, "resolution": resolution, "line_of_sight": lines, "image": ""}
    return json.dumps(document | more).encode()


def two_rooms(**more):
    """Six squares by three, olive green, with a door between C2 and D2."""
    return vtt(
        [(3, 0), (3, 1)],
        [(3, 2), (3, 3)],
        size=(6, 3),
        portals=[portal((3, 1), (3, 2))],
        image=encoded(Image.new("RGB", (60, 30), "olive")),
        **more,
    )
