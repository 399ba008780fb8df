"""The features that take effect, and the level at which each class and subclass gains them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from rules.characters.build import Build
from rules.content import ClassRecord, class_record
from rules.model import KNOWS, Ability, ClassLevel
from rules.names import fold
from rules.packs import Passive, Ruleset

_Levels = Mapping[str, int]

_CLASSES: Mapping[str, _Levels] = {
    "barbarian": {
        "rage": 1,
        "reckless attack": 2,
        "danger sense": 2,
        "fast movement": 5,
        "feral instinct": 7,
        "brutal critical": 9,
        "relentless rage": 11,
        "persistent rage": 15,
    },
    "bard": {
        "bardic inspiration": 1,
        "jack of all trades": 2,
        "song of rest": 2,
        "superior inspiration": 20,
    },
    "cleric": {"channel divinity": 2, "turn undead": 2},
    "druid": {"wild shape": 2},
    "fighter": {"second wind": 1, "action surge": 2, "indomitable": 9},
    "monk": {
        "martial arts": 1,
        "ki": 2,
        "unarmored movement": 2,
        "deflect missiles": 3,
        "slow fall": 4,
        "stunning strike": 5,
        "ki-empowered strikes": 6,
        "evasion": 7,
        "stillness of mind": 7,
        "purity of body": 10,
        "diamond soul": 14,
        "empty body": 18,
        "perfect self": 20,
    },
    "paladin": {
        "lay on hands": 1,
        "divine smite": 2,
        "channel divinity": 3,
        "aura of protection": 6,
        "aura of courage": 10,
        "improved divine smite": 11,
    },
    "ranger": {"vanish": 14, "feral senses": 18},
    "rogue": {
        "sneak attack": 1,
        "cunning action": 2,
        "uncanny dodge": 5,
        "evasion": 7,
        "reliable talent": 11,
        "blindsense": 14,
        "slippery mind": 15,
        "elusive": 18,
    },
    "sorcerer": {"font of magic": 2, "metamagic": 3},
    "warlock": {"eldritch invocations": 2},
    "wizard": {"arcane recovery": 1},
}

SUBCLASSES: Mapping[str, Mapping[str, _Levels]] = {
    "barbarian": {"berserker": {"frenzy": 3, "mindless rage": 6}},
    "bard": {"lore": {"cutting words": 3}},
    "cleric": {
        "life": {"disciple of life": 1, "preserve life": 2, "divine strike": 8},
    },
    "druid": {"land": {"natural recovery": 2}, "moon": {"combat wild shape": 2}},
    "fighter": {
        "champion": {
            "improved critical": 3,
            "remarkable athlete": 7,
            "superior critical": 15,
            "survivor": 18,
        },
        "battle master": {"combat superiority": 3, "relentless": 15},
        "arcane archer": {"arcane shot": 3},
        "eldritch knight": {},
    },
    "monk": {"open hand": {"open hand technique": 3, "wholeness of body": 6}},
    "paladin": {"devotion": {"sacred weapon": 3, "turn the unholy": 3}},
    "ranger": {"hunter": {"hunter's prey": 3}},
    "rogue": {"arcane trickster": {}, "assassin": {"assassinate": 3}},
    "sorcerer": {"draconic": {"draconic resilience": 1}},
    "warlock": {"fiend": {"dark one's blessing": 1}},
    "wizard": {"evocation": {"sculpt spells": 2, "empowered evocation": 10}},
}

# A feature that is a set of options gives all of these, unless the player names some.
REPERTOIRES: Mapping[str, tuple[str, ...]] = {
    "combat superiority": (
        "trip attack",
        "menacing attack",
        "pushing attack",
        "goading attack",
        "disarming attack",
        "distracting strike",
        "precision attack",
        "feinting attack",
        "riposte",
        "parry maneuver",
        "rally",
    ),
    "arcane shot": (
        "banishing arrow",
        "bursting arrow",
        "enfeebling arrow",
        "grasping arrow",
        "shadow arrow",
    ),
    "metamagic": (
        "quickened spell",
        "twinned spell",
        "heightened spell",
        "careful spell",
        "distant spell",
    ),
    "eldritch invocations": ("agonizing blast",),
    "hunter's prey": ("colossus slayer",),
}
# Options that are kept by name only. To name one is still to have chosen.
_OTHER_OPTIONS: Mapping[str, tuple[str, ...]] = {
    "combat superiority": (
        *("ambush", "bait and switch", "brace", "commander's strike", "commanding presence"),
        *("evasive footwork", "grappling strike", "lunging attack", "maneuvering attack"),
        *("quick toss", "sweeping attack", "tactical assessment"),
    ),
    "arcane shot": ("beguiling arrow", "piercing arrow", "seeking arrow"),
    "metamagic": (
        *("empowered spell", "extended spell", "seeking spell", "subtle spell"),
        "transmuted spell",
    ),
    "hunter's prey": ("giant killer", "horde breaker"),
}

STYLES = (
    "archery",
    "defense",
    "dueling",
    "great weapon fighting",
    "protection",
    "two-weapon fighting",
)
FEATS = (
    "alert",
    "crossbow expert",
    "dual wielder",
    "great weapon master",
    "heavy armor master",
    "mage slayer",
    "mobile",
    "polearm master",
    *(f"resilient ({ability.lower()})" for ability in Ability),
    "savage attacker",
    "sentinel",
    "sharpshooter",
    "tough",
    "war caster",
)
CHOOSABLE = (
    *FEATS,
    *STYLES,
    "repelling blast",
    *(name for names in REPERTOIRES.values() for name in names),
)

CLASS_NAMES = tuple(_CLASSES)

_EXTRA_ATTACKS = {
    "barbarian": (5,),
    "fighter": (5, 11, 20),
    "monk": (5,),
    "paladin": (5,),
    "ranger": (5,),
}


def features_of(build: Build, ruleset: Ruleset) -> tuple[str, ...]:
    gained = [name for held in build.classes for name in _gained(held)]
    if build.usual_options:
        gained += [
            option for feature in unchosen(build, ruleset) for option in REPERTOIRES[feature]
        ]
    for name in build.feats:
        if entry := feat_called(name, ruleset):
            gained.append(entry.key)
        elif not _means_something(name, ruleset):
            gained.append(name)
    return tuple(dict.fromkeys(gained))


def feat_called(name: str, ruleset: Ruleset) -> Passive | None:
    """The entry that a character gains by listing this name among its feats."""
    entry = ruleset.find_passive(name)
    return None if entry is None or entry.kind == "condition" or entry.internal else entry


def _means_something(name: str, ruleset: Ruleset) -> bool:
    """Whether the engine would take it for a condition, or for a spell known or at work."""
    return name in ruleset.passives or name in ruleset.performers or name.startswith(KNOWS)


def unchosen(build: Build, ruleset: Ruleset) -> list[str]:
    """Its features that are a set of options, of which it names none that we know."""
    gained = {name for held in build.classes for name in _gained(held)}
    named = set(map(fold, build.feats))
    return [
        feature
        for feature, options in REPERTOIRES.items()
        if feature in gained
        and named.isdisjoint(map(fold, (*options, *_OTHER_OPTIONS.get(feature, ()))))
    ]


def attacks_of(build: Build) -> int:
    """Extra Attack does not stack, however the classes are combined."""
    return 1 + max(
        sum(held.level >= level for level in _EXTRA_ATTACKS.get(held.name, ()))
        for held in build.classes
    )


def ability_increases(build: Build) -> int:
    levels = [level for held in build.classes for level in _increase_levels(held)]
    return len(set(levels) if build.concurrent else levels)


@cache
def record_of(class_name: str) -> ClassRecord:
    """A class's record. One from outside the SRD borrows a cleric's Hit Die and training."""
    if class_name in _CLASSES:
        return class_record(class_name)
    ability = Ability.INT if class_name == "artificer" else None
    borrowed = class_record("cleric")
    return replace(borrowed, name=class_name, saves=(), prerequisites=(), casting_ability=ability)


def _gained(held: ClassLevel) -> Iterator[str]:
    subclass = SUBCLASSES.get(held.name, {}).get(held.subclass, {})
    for table in (_CLASSES.get(held.name, {}), subclass):
        yield from (name for name, level in table.items() if level <= held.level)


def _increase_levels(held: ClassLevel) -> list[int]:
    reached = record_of(held.name).levels[: held.level]
    return [level for level, record in enumerate(reached, 1) if record.ability_increase]
