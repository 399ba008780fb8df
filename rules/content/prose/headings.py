"""What an entry's name says about its use, as in `Fire Breath (Recharge 5-6)`."""

import re
from dataclasses import dataclass

from rules.content.prose.words import find, tidy
from rules.model import Recharge, Resource
from rules.names import MAX_NAME

_ALSO_CLASS_FEATURES = ("relentless", "sneak attack")  # which work differently
_USAGE = r"\((?:[^()]{0,40}(?:recharge|costs? \d|\d ?/ ?\w)|\d actions|legendary)[^()]{0,60}\)"


@dataclass(frozen=True)
class Heading:
    name: str
    resource: Resource | None
    legendary_price: int


def read_heading(title: str) -> Heading:
    title = re.sub(r"\([^()]{0,20}(\([^()]{0,20}\))\)", r"\1", tidy(title))  # doubled brackets
    name = " ".join(re.sub(_USAGE, "", title, flags=re.IGNORECASE).split()).strip(".: ")
    # A comma would make a list of the name, wherever it is typed.
    name = name.replace(",", "")[:MAX_NAME].strip() or "Unnamed"
    price = find(r"([1-9]) actions\b", title)
    return Heading(name, _resource(name, title), int(price[1]) if price else 1)


def bare(name: str) -> str:
    """A name in lower case, without anything in brackets."""
    return name.partition("(")[0].strip().lower()


def feature_name(trait: str) -> str:
    """A trait's name in the catalogue."""
    name = bare(trait)
    return f"monster {name}" if name in _ALSO_CLASS_FEATURES else name


def _resource(name: str, title: str) -> Resource | None:
    if roll := find(r"\brecharges? (?:on (?:a )?)?([1-6])", title):
        return Resource(name, 1, Recharge.ROLL, int(roll[1]))
    uses = find(r"\b([1-9]\d?) ?/ ?(?:day|short|long|rest)", title)
    if not uses and not find(r"\brecharges after", title):
        return None
    rest = Recharge.SHORT_REST if find(r"\(.*short|/ ?rest", title) else Recharge.LONG_REST
    return Resource(name, int(uses[1]) if uses else 1, rest)
