"""Lengths of time, as people type them."""

import re

from rules.names import quoted
from rules.refusals import Unreadable

MAX_DAYS = 400

_SPAN = re.compile(r"(\d{1,9}(?:\.\d+)?)\s*([a-z]+)\s*")
_SECONDS = {
    name: seconds
    for names, seconds in (
        ("s sec secs second seconds", 1),
        ("r round rounds", 6),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", 86_400),
        ("w week weeks", 604_800),
    )
    for name in names.split()
}


def read_duration(text: str) -> float:
    """Seconds, from `5m`, `1h 30m` or `2 days`."""
    words = text.lower().strip()
    spans = _SPAN.findall(words)
    if not spans or _SPAN.sub("", words) or any(unit not in _SECONDS for _, unit in spans):
        raise Unreadable(f"{quoted(text)} is no length of time. Write it like 30s, 5m, 8h or 2d.")
    seconds = sum(float(amount) * _SECONDS[unit] for amount, unit in spans)
    if seconds > MAX_DAYS * _SECONDS["day"]:
        raise Unreadable(f"That is too long. Give at most {MAX_DAYS} days at a time.")
    return seconds
