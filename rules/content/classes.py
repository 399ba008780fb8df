"""The SRD's twelve classes, level by level."""

from dataclasses import dataclass
from functools import cache

from rules.content.equipment import Weapon, weapons
from rules.content.records import Record, index, record
from rules.content.scores import ability_named
from rules.model import Ability, Armor, Trait
from rules.names import fold, pick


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


def class_record(name: str) -> ClassRecord:
    return _class(pick(name, index("classes"), "class"))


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
