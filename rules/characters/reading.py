"""Classes, subclasses, feats and gear, from the words that a player types."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from rapidfuzz import fuzz, process

from rules.characters.build import MAX_LEVEL
from rules.characters.progression import (
    CLASS_NAMES,
    bare_subclass,
    choosable,
    feat_called,
    subclasses_of,
)
from rules.characters.species import nearest_species, species_called, species_name
from rules.content import armour
from rules.model import ClassLevel
from rules.names import clean, fold, listed, pick, quoted
from rules.packs import Entry, Ruleset
from rules.refusals import Refusal, Unknown, Unreadable

_ONE_CLASS = re.compile(
    r"(?P<name>[^\d(]+?)\s*(?P<level>[0-9]{1,9})?\s*(?:\((?P<subclass>[^()]*)\)\s*(?P<late>[0-9]{1,9})?)?"
)
_STYLE_OR_OPTION = re.compile(
    r"^(fighting style|metamagic|maneuvers?|(eldritch )?invocations?)\s*[:-]\s*"
)
_OTHER_NAMES = {
    "evoker": "evocation",
    "diviner": "divination",
    "abjurer": "abjuration",
    "necromancy": "necromancer",
}
# Not automated, but known well enough to be given to the right class.
_KEPT_BY_NAME = {
    "cleric": ("knowledge", "nature", "trickery"),
    "monk": ("four elements",),
    "paladin": ("ancients",),
    "ranger": ("beast master",),
    "sorcerer": ("wild magic",),
    "warlock": ("archfey", "great old one"),
    "wizard": ("conjuration", "enchantment", "illusion", "necromancer", "transmutation"),
}
_TYPO_LIKENESS, _SPECIES_LIKENESS = 86, 80
_QUOTES = "'\"‘’“”"


def read_list(text: str) -> list[str]:
    items = [item.strip() for item in re.split("[,;]", text) if item.strip()]
    return [] if [fold(item) for item in items] == ["none"] else items


def read_classes(
    text: str, level: int | None, ruleset: Ruleset
) -> tuple[tuple[ClassLevel, ...], bool]:
    """The classes in `fighter`, `fighter 5/wizard 6` or `fighter+wizard`, and if C2 joins them."""
    concurrent = "+" in text
    if concurrent and re.search("[/,]", text):
        raise Refusal(
            "Concurrent and ordinary multiclassing are never mixed. "
            "Write fighter+wizard, or fighter 5/wizard 6."
        )
    if level is not None:
        check_level(level)
    classes = [_read_class(part, ruleset) for part in re.split("[+/,]", text)]
    stated = {held.level for held in classes if held.level}
    if concurrent or len(classes) == 1:
        levels = stated | ({level} if level else set())
        if len(levels) != 1:
            cause = f"The levels {listed(map(str, sorted(levels)))} disagree" if levels else ""
            raise Refusal(f"{cause or 'The level is missing'}. Give one level, such as level:3.")
        return tuple(replace(held, level=min(levels)) for held in classes), concurrent
    if not all(held.level for held in classes):
        raise Refusal(
            "Give each class its level, such as fighter 5/wizard 6. "
            "To advance in both at once, write fighter+wizard."
        )
    total = sum(held.level for held in classes)
    if level not in (None, total):
        raise Refusal(f"The classes add up to level {total}, not {level}. Make the two agree.")
    return tuple(classes), False


def check_level(level: int) -> None:
    if not 1 <= level <= MAX_LEVEL:
        raise Refusal(f"There is no level {level}. Levels run from 1 to {MAX_LEVEL}.")


def read_class_name(typed: str) -> str:
    return pick(typed, {name: name for name in CLASS_NAMES}, "class")


def with_subclasses(
    classes: tuple[ClassLevel, ...], text: str, ruleset: Ruleset
) -> tuple[ClassLevel, ...]:
    """Each subclass goes to its own class; one that we do not know, to the first that is free."""
    typed = read_list(re.sub("[+/]", ",", text))
    if not typed:
        return tuple(replace(held, subclass="") for held in classes)
    owners = _owners(ruleset)
    offered = _owners(ruleset, offered=True)
    names = [subclass_name(each, ruleset) for each in typed]
    names = [n if n in owners else _refusing_typos(n, offered, "subclass") for n in names]
    chosen: dict[str, str] = {}
    for name in sorted(names, key=lambda name: name not in owners):
        free = [held for held in classes if held.name not in chosen]
        fitting = [held for held in free if held.name in owners.get(name, [held.name])]
        if not fitting:
            raise _no_place_for(name, owners.get(name, []), classes)
        chosen[min(fitting, key=lambda held: bool(held.subclass)).name] = name
    return tuple(replace(held, subclass=chosen.get(held.name, held.subclass)) for held in classes)


def subclass_name(typed: str, ruleset: Ruleset) -> str:
    name = bare_subclass(clean(typed, "subclass").lower())
    spellings = _OTHER_NAMES | {fold(each): each for each in _owners(ruleset)}
    return spellings.get(fold(name), name)


def subclass_names(classes_typed: str, ruleset: Ruleset) -> list[str]:
    """For autocomplete: the automated subclasses of the classes named, or else of all."""
    named = [name for name in CLASS_NAMES if name in classes_typed.lower()] or CLASS_NAMES
    return [
        subclass.title()
        for name in named
        for subclass in subclasses_of(name, ruleset, offered=True)
    ]


def feat_name(typed: str, ruleset: Ruleset) -> str:
    """The key of its entry, if it has one."""
    whole = clean(typed, "feat").lower()
    name = _STYLE_OR_OPTION.sub("", whole)
    entry = feat_called(whole, ruleset) or feat_called(name, ruleset)
    return entry.key if entry else name


def read_feats(text: str, held: Collection[str], ruleset: Ruleset) -> tuple[str, ...]:
    names = tuple(feat_name(typed, ruleset) for typed in read_list(text))
    if "resilient" in names:
        raise Refusal("Resilient needs its ability. Write it as resilient (con).")
    for name in (name for name in names if name not in held):
        if entry := feat_called(name, ruleset):
            _check_offered(entry, "feat")
        else:
            offered = (key for key, e in choosable(ruleset).items() if not (e.retired or e.secret))
            _refusing_typos(name, offered, "feat")
    return names


def read_species(typed: str, held: str, ruleset: Ruleset) -> str:
    """One that we lack is kept as a note. So is a likely slip, if it is typed in quotes."""
    name = "" if fold(typed) in ("none", "default") else species_name(typed.strip(_QUOTES), ruleset)
    if not name or name == held:
        return name
    if entry := species_called(name, ruleset):
        _check_offered(entry, "species")
    elif typed == typed.strip(_QUOTES):
        near = nearest_species(name, ruleset)
        if any(fuzz.ratio(fold(name), fold(each)) >= _SPECIES_LIKENESS for each in near):
            raise Unknown(
                f"There is no species called {quoted(typed)}. Did you mean {listed(near, 'or')}? "
                "To keep your own as a note, put it in single quotes."
            )
    return name


def read_spells(text: str, held: Collection[str], ruleset: Ruleset) -> list[str]:
    """Their titles. One of them may have a comma in it."""
    typed = [text] if ruleset.find_spell(text) else read_list(text) or [text]
    spells = [ruleset.spell(name) for name in typed]
    for spell in spells:
        if not any(map(spell.is_called, held)):
            _check_offered(spell, "spell")
    return [spell.name for spell in spells]


def _check_offered(entry: Entry, what: str) -> None:
    if entry.retired or entry.secret:
        raise Unknown(f"This campaign offers no {what} of that name. Ask the GM.")


def read_armour(text: str) -> tuple[str, bool]:
    """The suit, and whether there is a shield, in words such as `chain mail and shield`."""
    parts = read_list(re.sub(r"(?i)\b(and|with)\b|[+&]|(?=\bshield\b)", ",", text))
    suits = [part for part in parts if fold(part) not in ("shield", "a", "none", "unarmored")]
    if len(suits) > 1:
        raise Refusal(f"{quoted(text)} names more than one suit of armour. Choose one.")
    # Plain "plate" or "leather" is the suit of that name, not one of its relations.
    exact = {"plate": "plate armor", "leather": "leather armor"}
    suit = armour(exact.get(fold(suits[0]), suits[0])).name if suits else ""
    return suit, any(fold(part) == "shield" for part in parts)


def _read_class(text: str, ruleset: Ruleset) -> ClassLevel:
    found = _ONE_CLASS.fullmatch(" ".join(text.split())[:200])
    if not found:
        raise Unreadable(
            f"{quoted(text)} is not a class. Write fighter, fighter 5/wizard 6 or fighter+wizard."
        )
    level = found["level"] or found["late"]
    if level:
        check_level(int(level))
    held = ClassLevel(read_class_name(found["name"]), int(level or 0))
    return with_subclasses((held,), found["subclass"] or "", ruleset)[0]


def _owners(ruleset: Ruleset, *, offered: bool = False) -> dict[str, list[str]]:
    """The classes that have each subclass that we know of."""
    owners: dict[str, list[str]] = {}
    for name in CLASS_NAMES:
        for subclass in dict.fromkeys(
            (*subclasses_of(name, ruleset, offered=offered), *_KEPT_BY_NAME.get(name, ()))
        ):
            owners.setdefault(subclass, []).append(name)
    return owners


def _refusing_typos(name: str, known: Iterable[str], what: str) -> str:
    """Any name is welcome, unless it is so like one of ours that it must be a slip."""
    pool = list(known)
    close = process.extractOne(name, pool, scorer=fuzz.ratio, score_cutoff=_TYPO_LIKENESS)
    if close and name not in pool:
        raise Unknown(f"There is no {what} called {quoted(name)}. Did you mean {close[0]}?")
    return name


def _no_place_for(subclass: str, owners: list[str], classes: tuple[ClassLevel, ...]) -> Refusal:
    if owners and all(held.name not in owners for held in classes):
        return Refusal(
            f"{subclass.title()} is a subclass of the {listed(owners, 'or')}. "
            f"Choose one for the {listed((held.name for held in classes), 'or')}."
        )
    return Refusal(f"Each class has one subclass, so {quoted(subclass)} is one too many.")
