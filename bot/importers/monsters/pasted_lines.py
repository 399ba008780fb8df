"""Pasted text as clean lines, without the markup of Markdown, Homebrewery or a web page."""

import html
import re
from dataclasses import dataclass

from rules.content.prose.words import plain
from rules.refusals import Refusal

MAX_LINES = 50_000
_MAX_LINE = 8_000  # a longer one is an embedded picture, or an entry that is cut in any case

_MARKUP = (
    (r"(?i)</t[dh]>|<br ?/?>", " "),
    (r"</?[A-Za-z][^<>]{0,200}>|!\[[^\[\]]{0,200}\]\([^()]{0,500}\)", ""),
    (r"\[([^\[\]]{1,100})\]\([^()]{0,500}\)", r"\1"),
    (r"\{\{[\w,:#.%\"-]{0,100}|\}\}|\\(?:page|column)\w{0,6}|^```.*", ""),
    (r"::|\|", " "),
    (r"\\(?=[*_.+-])", ""),
    (r"(?<![\w-])--(?=\d)", "-"),
)
_LEAD = re.compile(r"^(?:[>\s]|[-*•] )*")
_BOLD = re.compile(r"(?:\*\*|__|[*_]\*\*)[*_]?([^*_]{1,100})[*_]{2}")


@dataclass(frozen=True)
class Line:
    text: str
    after_gap: bool = False  # a blank line came before it
    bold: str = ""  # the bold words that it opens with
    heading: bool = False
    italic: bool = False  # from end to end
    framed: bool = False  # inside Homebrewery's braces, or quoted as its older blocks are
    bullet: bool = False


def read_lines(text: str) -> list[Line]:
    raw_lines = text.splitlines()
    if len(raw_lines) > MAX_LINES:
        raise Refusal(f"The file has over {MAX_LINES:,} lines. Keep only the stat blocks.")
    lines: list[Line] = []
    after_gap, is_quoted, depth = False, False, 0
    for raw in raw_lines:
        depth = 1 if "{{monster" in raw else depth and depth + raw.count("{{")
        # Markdown lets a quoted paragraph go on without its mark.
        is_quoted = raw.lstrip().startswith(">") or (is_quoted and bool(raw.strip()))
        line = _line(raw[:_MAX_LINE], after_gap, framed=depth > 0 or is_quoted)
        depth = max(0, depth - raw.count("}}"))
        after_gap = not any(letter.isalnum() for letter in line.text)
        if not after_gap:
            lines.append(line)
    return lines


def unwrapped(start: str, rest: str) -> str:
    """Two lines as one, mending a word that was broken between them."""
    broken = re.search(r"(\w{1,20})-$", start[-21:])
    if not broken:
        return f"{start} {rest}".strip()
    keeps_hyphen = not broken[1].isalpha() or broken[1] in ("non", "foot") or not rest[:1].islower()
    return start + rest if keeps_hyphen else start[:-1] + rest


def _line(raw: str, after_gap: bool, framed: bool) -> Line:
    # A soft hyphen shows only where it ends a line.
    text = plain(html.unescape(re.sub("\u00ad$", "-", raw.rstrip())))
    bullet = re.match(r"[>\s]*[-*•] ", text) is not None
    text = _LEAD.sub("", text)
    for pattern, replacement in _MARKUP:
        text = re.sub(pattern, replacement, text)
    bold = _BOLD.match(text.strip())
    words = " ".join(re.sub(r"[*_]|^#+", "", text.strip()).split())
    italic = re.fullmatch(r"[*_][^*_]+[*_]", text.strip()) is not None
    return Line(
        words,
        after_gap,
        bold[1].strip() if bold else "",
        text.startswith("#"),
        italic,
        framed,
        bullet,
    )
