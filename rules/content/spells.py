"""The SRD's spells, as they are written."""

from dataclasses import dataclass
from functools import cache

from rules.content.records import index, record
from rules.names import pick


@dataclass(frozen=True)
class SpellRecord:
    name: str
    level: int
    school: str
    classes: tuple[str, ...]  # lower case
    casting_time: str
    range: str
    duration: str
    concentration: bool
    text: str


def spell_names() -> list[str]:
    return list(index("spells"))


def spell_record(name: str) -> SpellRecord:
    return _spell(pick(name, index("spells"), "spell"))


@cache
def _spell(key: str) -> SpellRecord:
    raw = record("spells", key)
    return SpellRecord(
        name=raw["name"],
        level=raw["level"],
        school=raw["school"]["name"],
        classes=tuple(entry["index"] for entry in raw["classes"]),
        casting_time=raw["casting_time"],
        range=raw["range"],
        duration=raw["duration"],
        concentration=raw["concentration"],
        text="\n".join([*raw["desc"], *raw.get("higher_level", ())]),
    )
