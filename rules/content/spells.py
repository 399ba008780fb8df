"""The SRD's spells, as they are written."""

from dataclasses import dataclass
from functools import cache

from rules.content.records import index, record
from rules.names import pick
from rules.packs import Spell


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
    verbal: bool = True


def spell_names() -> list[str]:
    return sorted(index("spells"))


def spell_record(name: str) -> SpellRecord:
    keys = index("spells")
    return _spell(keys.get(name) or pick(name, keys, "spell"))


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
        verbal="V" in raw["components"],
    )


def spell_text(spell: Spell) -> str:
    """Its pack's words for it, or else the SRD's."""
    key = next(filter(None, map(index("spells").get, (spell.name, *spell.aliases))), None)
    return spell.text or (_spell(key).text if key and not spell.replaces else "")
