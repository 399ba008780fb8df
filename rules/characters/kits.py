"""What each class starts with when its player chooses nothing."""

from rules.packs import Feat, built_in
from rules.packs.benefits import Kit


def kit_of(class_name: str) -> Kit:
    return _kit(class_name) or kit_of("plain")


def usual_spells(class_name: str, subclass: str) -> tuple[str, ...]:
    kits = filter(None, map(_kit, (class_name, subclass)))
    return next(((*kit.cantrips, *kit.spells) for kit in kits if kit.spells), ())


def _kit(name: str) -> Kit | None:
    entry = built_in().passives.get(f"{name} kit")
    return entry.kit if isinstance(entry, Feat) and entry.internal else None
