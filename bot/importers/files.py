"""Turns an attachment's bytes into text or JSON, however it was saved."""

import codecs
import json
import math
import re
from typing import Any

from rules.refusals import Refusal, Unreadable

MAX_BYTES = 10 * 1024 * 1024
MAX_DEPTH = 100
MAX_VALUES = 1_500_000

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SIGNATURES = {
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive or an office document",
    b"\x1f\x8b": "a compressed archive",
    b"{\\rtf": "rich text",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")
# Homebrewery's Markdown opens with two braces, and other Markdown may open with a link. JSON with a
# comment above it counts, so that it is refused as bad JSON.
_JSON = re.compile(r"\s*+(?://.*+\s*+){0,20}(?:\{(?!\{)|\[(?![^\[\]\n]{1,100}\]\())")
_SAVE_AS_TEXT = "Save it as plain text (UTF-8) and attach it again."


def check_size(size: int) -> None:
    """Refuse an oversized file. Call it with an attachment's stated size before fetching it."""
    if size > MAX_BYTES:
        raise Refusal("The file is over the limit of 10 MB. Attach a smaller one.")


def decode(data: bytes) -> str:
    """The text, with no byte-order mark or code fence, and with \\n for every line end."""
    check_size(len(data))
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise Unreadable(f"The file is {kind}, not plain text. {_SAVE_AS_TEXT}")
    text = _text_of(data).lstrip("\ufeff").rstrip("\x1a")
    if _CONTROL.search(text):
        raise Unreadable(f"The file is not text. {_SAVE_AS_TEXT}")
    text = _without_fence(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))
    if not text or text.isspace():
        raise Unreadable("The file is empty. Check that it was saved, and attach it again.")
    return text


def _without_fence(text: str) -> str:
    """Whatever is copied from a chat or a wiki tends to keep its code fence."""
    first, _, rest = text.strip().partition("\n")
    return rest.removesuffix("```") if first.startswith("```") and rest.endswith("```") else text


def _text_of(data: bytes) -> str:
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    try:
        return data.decode(marked or _unmarked_utf16(data) or _utf8_or_windows(data))
    except UnicodeDecodeError:
        raise Unreadable(f"The file is damaged, cut short or not text. {_SAVE_AS_TEXT}") from None


def _utf8_or_windows(data: bytes) -> str:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        if data[: error.start].isascii():
            return "cp1252"
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable(
            f"The file is cut short or changes its encoding at line {line}. {_SAVE_AS_TEXT}"
        ) from None
    return "utf-8"


def _unmarked_utf16(data: bytes) -> str | None:
    """Latin letters in UTF-16 leave every other byte zero."""
    head = data[:4096]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(4 * min(even, odd), len(head) // 16):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def looks_like_json(text: str) -> bool:
    return _JSON.match(text) is not None


def parse_json(text: str) -> Any:
    """JSON of bounded depth, whose numbers are all finite and whose strings can all be stored."""
    if sum(map(text.count, "[{,")) > MAX_VALUES:
        raise Refusal(f"The file's JSON holds over {MAX_VALUES:,} values. Export a smaller part.")
    try:
        value = json.loads(text.strip(), strict=False, parse_constant=_finite, parse_float=_finite)
    except json.JSONDecodeError as error:
        blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
        raise Unreadable(
            f"The file is not valid JSON: it breaks at line {error.lineno + blank_lines}, "
            f"column {error.colno}. Export it again, and attach it unedited."
        ) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise Unreadable("The file holds an impossible number. Export it again.") from None
    return _cleaned(value, MAX_DEPTH)


def _finite(digits: str) -> float:
    number = float(digits)
    if not math.isfinite(number):
        raise ValueError(digits)
    return number


def _cleaned(value: Any, depth_left: int) -> Any:
    """Half of an escaped emoji is legal JSON, but no database or message can hold it."""
    if isinstance(value, str):
        return value if value.isascii() else _LONE_SURROGATE.sub("\ufffd", value)
    if not isinstance(value, dict | list):
        return value
    if depth_left == 0:
        raise _too_deep()
    if isinstance(value, list):
        return [_cleaned(item, depth_left - 1) for item in value]
    return {_cleaned(key, 0): _cleaned(item, depth_left - 1) for key, item in value.items()}


def _too_deep() -> Refusal:
    return Unreadable(f"The file's JSON is nested over {MAX_DEPTH} levels deep. Export it again.")
