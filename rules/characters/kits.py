"""What each class starts with when its player chooses nothing."""

from functools import lru_cache

from rules.packs import Feat, Ruleset, built_in
from rules.packs.benefits import Kit


def kit_of(class_name: str, ruleset: Ruleset) -> Kit:
    return _kit(class_name, ruleset) or kit_of("plain", ruleset)


def usual_spells(class_name: str, subclass: str, ruleset: Ruleset) -> tuple[str, ...]:
    kits = filter(None, (_kit(name, ruleset) for name in (class_name, subclass)))
    return next(((*kit.cantrips, *kit.spells) for kit in kits if kit.spells), ())


def _kit(name: str, ruleset: Ruleset) -> Kit | None:
    return _laid_over(name, ruleset.base)


@lru_cache(maxsize=256)
def _laid_over(name: str, base: Ruleset) -> Kit | None:
    """An edition's kit states only what differs."""
    entries = (each.passives.get(f"{name} kit") for each in (built_in(), base))
    kits = [e.kit for e in entries if isinstance(e, Feat) and e.internal and e.kit]
    return kits[0].model_copy(update=kits[-1].stated) if kits else None
