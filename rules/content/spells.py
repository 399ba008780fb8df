"""The SRD's spells, as they are written."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial

from rules.content.records import index, record, revised_records
from rules.content.spell_corrections import mended
from rules.names import fold, pick
from rules.packs import Spell
from rules.terms import Edition

# The records are on one line. A paragraph starts at a bullet, or at a heading: "Set the Trigger."
_HEADING = r"[A-Z][\w’-]+(?: (?:a|of|the|into|or|[A-Z][\w’-]+)){0,4}\. [A-Z]"
_PARAGRAPH = re.compile(rf" (?=•)|(?<=[.:]) (?={_HEADING})")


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
    somatic: bool = True


def spell_names(edition: Edition = Edition.E2014) -> list[str]:
    """With those of SRD 5.1 that a later SRD lacks."""
    return sorted(_readers(edition))


def spell_record(name: str, edition: Edition = Edition.E2014) -> SpellRecord:
    readers = _readers(edition)
    return (readers.get(name) or pick(name, readers, "spell"))()


def spell_text(spell: Spell, edition: Edition = Edition.E2014) -> str:
    """Its pack's words for it, or else the SRD's."""
    read = next(filter(None, map(_readers(edition).get, (spell.name, *spell.aliases))), None)
    return spell.text or (read().text if read and not spell.replaces else "")


def is_somatic(name: str, edition: Edition) -> bool:
    """One that is in no SRD is taken to need gestures, as most do."""
    read = _readers(edition).get(name)
    return read is None or read().somatic


@cache
def _readers(edition: Edition) -> Mapping[str, Callable[[], SpellRecord]]:
    """By title."""
    found = {name: partial(_spell, key) for name, key in index("spells").items()}
    if edition is Edition.E2024:
        titles = {fold(title): title for title in found}
        for name in revised_records("spells"):
            title = titles.get(fold(name), name.replace("’", "'"))
            found[title] = partial(_revised, name, title)
    return found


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
        somatic="S" in raw["components"],
    )


@cache
def _revised(name: str, title: str) -> SpellRecord:
    raw = revised_records("spells")[name]
    components, duration = raw["components"].partition("(")[0], raw["duration"]
    return SpellRecord(
        name=title,
        level=raw["level"],
        school=raw["school"],
        classes=tuple(each.lower() for each in raw["classes"]),
        casting_time=raw["casting_time"],
        range=raw["range"],
        duration=duration.removeprefix("Concentration").lstrip(", ").capitalize(),
        concentration=duration.startswith("Concentration"),
        text=_PARAGRAPH.sub("\n", mended(name)),
        verbal="V" in components,
        somatic="S" in components,
    )
