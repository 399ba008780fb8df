"""What an entry's name says about its use, as in `Fire Breath (Recharge 5-6)`."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.content.prose.words import find, tidy
from rules.model import Recharge, Resource
from rules.names import MAX_NAME

_USAGE = r"\((?:[^()]{0,40}(?:recharge|costs? \d|\d ?/ ?\w)|\d actions|legendary)[^()]{0,60}\)"
ONCE_A_ROUND = "(1/Round)"


@dataclass(frozen=True)
class Heading:
    name: str
    resource: Resource | None
    legendary_price: int
    unread: str  # a limit that is neither of those, such as "1/Week"


@lru_cache(maxsize=256)
def read_heading(title: str) -> Heading:
    title = re.sub(r"\([^()]{0,20}(\([^()]{0,20}\))\)", r"\1", tidy(title))  # doubled brackets
    name = " ".join(re.sub(_USAGE, "", title, flags=re.IGNORECASE).split()).strip(".: ")
    # A comma would make a list of the name, wherever it is typed.
    name = name.replace(",", "")[:MAX_NAME].strip() or "Unnamed"
    price = find(r"([1-9]) (?:legendary )?actions\b", title)
    resource, usage = _resource(name, title), find(_USAGE, title)
    is_read = resource or price or not usage or find(r"costs? 1\b|legendary", usage[0])
    unread = usage[0].strip("()") if usage and not is_read else ""
    return Heading(name, resource, int(price[1]) if price else 1, unread)


def is_multiattack(name: str) -> bool:
    return find(r"^multi[ -]?attack", name) is not None


def _resource(name: str, title: str) -> Resource | None:
    if ONCE_A_ROUND in title:
        return Resource(name, 1, Recharge.ROUND)
    if roll := find(
        r"\brecharges?:? (?:on (?:a )?)?([1-6])\b(?! ?/| (?:min|hour|round|day))", title
    ):
        return Resource(name, 1, Recharge.ROLL, int(roll[1]))
    uses = find(r"\b([1-9]\d?) ?/ ?(?:day|short|long|rest)", title)
    if not uses and not find(r"\brecharges? (?:after|on) .{0,20}rest", title):
        return None
    rest = Recharge.SHORT_REST if find(r"\(.*short|/ ?rest", title) else Recharge.LONG_REST
    return Resource(name, int(uses[1]) if uses else 1, rest)
