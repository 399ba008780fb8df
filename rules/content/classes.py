"""The SRDs' twelve classes, level by level."""

import re
from dataclasses import dataclass, replace
from functools import cache

from rules.content.equipment import Weapon, weapons
from rules.content.records import Record, index, record, revised_records
from rules.content.scores import ability_named
from rules.model import Ability, Armor, Trait
from rules.names import fold, pick
from rules.terms import Edition

# The feats' records run on into the headings that follow them, and one into a whole feat.
_STRAY_HEADING = re.compile(r"(?:(?:General|Fighting Style|Epic Boon) Feats|System Reference .*)$")
_RUN_ON_FEAT = "Two-Weapon Fighting Fighting Style Feat (Prerequisite: Fighting Style Feature)"


@dataclass(frozen=True)
class Training:
    """The armour and weapons that a class can use."""

    armour: frozenset[Armor]
    weapons: frozenset[str]  # by Weapon.name


@dataclass(frozen=True)
class LevelRecord:
    features: tuple[Trait, ...]  # gained at this level; a subclass's are not in the records
    ability_increase: bool
    slots: tuple[int, ...]  # by spell level, from 1 to 9


@dataclass(frozen=True)
class ClassRecord:
    name: str  # lower case, as is the subclass
    subclass: str
    hit_die: int
    saves: tuple[Ability, ...]
    training: Training
    multiclass_training: Training
    prerequisites: tuple[tuple[Ability, ...], ...]  # to multiclass: 13 in one of each group
    casting_ability: Ability | None
    levels: tuple[LevelRecord, ...]  # level 1 first


def class_names() -> list[str]:
    return list(index("classes").values())


def class_record(name: str, edition: Edition = Edition.E2014) -> ClassRecord:
    key = pick(name, index("classes"), "class")
    return _revised_class(key) if edition is Edition.E2024 else _class(key)


@cache
def feat_prerequisites() -> dict[str, str]:
    """SRD 5.2's, by folded name."""
    feats = revised_records("feats").items()
    return {fold(name): raw["prerequisite"] for name, raw in feats if raw["prerequisite"]}


@cache
def feature_texts(edition: Edition) -> dict[str, str]:
    """The book's words for its features, feats and traits, by folded name. Only SRD 5.2's."""
    if edition is not Edition.E2024:
        return {}
    found: dict[str, dict[str, str]] = {}
    for kind, lists in (("classes", ("features", "subclass_features")), ("species", ("traits",))):
        for owner, raw in revised_records(kind).items():
            for each in (each for field in lists for each in raw[field]):
                found.setdefault(fold(each["name"]), {}).setdefault(each["description"], owner)
    texts = {
        name: "\n".join(
            f"{owner}: {text}" if len(said) > 1 else text for text, owner in said.items()
        )
        for name, said in found.items()
    }
    for name, raw in revised_records("feats").items():
        text, _, stray = raw["description"].partition(_RUN_ON_FEAT)
        texts[fold(name)] = _STRAY_HEADING.sub("", text).strip()
        if stray:
            texts[fold("Two-Weapon Fighting")] = _STRAY_HEADING.sub("", stray).strip()
    return texts


@cache
def _revised_class(key: str) -> ClassRecord:
    """Its Hit Die, saves and ability increases are as they were. An Epic Boon can be one too."""
    raw, old = revised_records("classes")[key.title()], _class(key)
    simple, _, martial = raw["weapon_proficiencies"].lower().partition(" that have ")
    trained = frozenset(
        name
        for name, item in weapons(Edition.E2024).items()
        if not item.martial
        or ("martial" in simple and (not martial or item.properties & set(martial.split())))
    )
    features = [
        (each["level"], Trait(each["name"], each["description"])) for each in raw["features"]
    ]
    teaches_all = "martial" in simple and not martial
    return replace(
        old,
        training=replace(old.training, weapons=trained),
        multiclass_training=replace(
            old.multiclass_training, weapons=trained if teaches_all else frozenset()
        ),
        levels=tuple(
            replace(each, features=tuple(trait for at, trait in features if at == level))
            for level, each in enumerate(old.levels, 1)
        ),
    )


@cache
def _class(key: str) -> ClassRecord:
    raw = record("classes", key)
    casting = raw.get("spellcasting")
    return ClassRecord(
        name=key,
        subclass=raw["subclasses"][0]["name"].lower(),
        hit_die=raw["hit_die"],
        saves=tuple(ability_named(save["index"]) for save in raw["saving_throws"]),
        training=_training(raw["proficiencies"]),
        multiclass_training=_training(raw["multi_classing"]["proficiencies"]),
        prerequisites=_prerequisites(raw["multi_classing"]),
        casting_ability=casting and ability_named(casting["spellcasting_ability"]["index"]),
        levels=tuple(_level(level) for level in record("classes", key, "levels")),
    )


def _training(proficiencies: list[Record]) -> Training:
    held = {fold(entry["index"]) for entry in proficiencies}
    worn = (Armor.LIGHT, Armor.MEDIUM, Armor.HEAVY)
    return Training(
        armour=frozenset(kind for kind in worn if held & {"allarmor", f"{kind}armor"}),
        weapons=frozenset(name for name, item in weapons().items() if held & _covering(item)),
    )


def _covering(item: Weapon) -> set[str]:
    """The proficiencies that cover a weapon, one of which is `crossbows-light`."""
    first, _, last = item.name.rpartition(" ")
    category = "martialweapons" if item.martial else "simpleweapons"
    return {category, fold(f"{first}{last}s"), fold(f"{last}s{first}")}


def _prerequisites(multiclassing: Record) -> tuple[tuple[Ability, ...], ...]:
    groups = [[needed] for needed in multiclassing.get("prerequisites", ())]
    if choice := multiclassing.get("prerequisite_options"):
        groups.append(choice["from"]["options"])
    return tuple(
        tuple(ability_named(needed["ability_score"]["index"]) for needed in group)
        for group in groups
    )


def _level(raw: Record) -> LevelRecord:
    casting = raw.get("spellcasting", {})
    features = (record("features", feature["index"]) for feature in raw["features"])
    return LevelRecord(
        features=tuple(Trait(each["name"], "\n".join(each["desc"])) for each in features),
        # The records' own running count is wrong for the rogue.
        ability_increase=any("ability-score" in each["index"] for each in raw["features"]),
        slots=tuple(casting.get(f"spell_slots_level_{level}", 0) for level in range(1, 10)),
    )
