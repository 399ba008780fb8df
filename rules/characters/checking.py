"""What every stored build satisfies, whether it was typed or imported."""

from collections.abc import Callable, Iterable, Sized
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from rules.characters.build import Attack, Build, SavedRoll, SpellGrant
from rules.characters.hero import MULTICLASS_MINIMUM, scores_of
from rules.characters.other_edition import kept_spell
from rules.characters.own import check_own
from rules.characters.progression import record_of
from rules.characters.reading import check_level, feat_name, subclass_name
from rules.characters.species import species_name
from rules.characters.spell_points import HIGHEST_SPELL
from rules.characters.spellcasting import has_spell_points
from rules.content import armour
from rules.content.equipment import kept_weapon
from rules.content.scores import checked_scores
from rules.content.tools import tool_name, tools
from rules.dice import check_expression
from rules.dice.parser import MAX_LENGTH
from rules.model import DAMAGE_TYPES, FOES, MAX_HP, PARTY, SKILLS, Ability, ClassLevel, Resource
from rules.names import clean, fold, listed, pick, quoted, require_fits
from rules.packs import Ruleset
from rules.refusals import Refusal

T = TypeVar("T")

MAX_CONCURRENT = 3
MAX_ENTRIES = 50  # of each kind: attacks, weapons, feats, counters, tools, saved rolls
MAX_GRANTS = 700
MAX_AC = 100
MAX_BONUS = 100
MAX_FEET = 10_000
MAX_COUNT = 10_000

_GROUP_NAMES = (
    *(PARTY, FOES, "all", "everyone", "monsters", "enemies", "me", "myself", "self"),
    *("any", "anyone", "nearest", "closest", "whichever", "whoever"),
)


def checked(build: Build, ruleset: Ruleset) -> Build:
    """The build with every name in its proper form. Refused if anything is out of bounds."""
    _check_sizes(build)
    check_own(build.own)
    ruleset = ruleset.with_own(build.own)

    def kind(name: str) -> str:
        return kept_weapon(name, ruleset.edition).name

    build = replace(
        build,
        name=_checked_name(build.name),
        classes=tuple(_checked_class(held, ruleset) for held in build.classes),
        species=species_name(build.species, ruleset),
        scores=build.scores and checked_scores(list(build.scores)),
        armor=build.armor and armour(build.armor).name,
        weapons=build.weapons and tuple(map(kind, build.weapons)),
        masteries=build.masteries and _each(kind, build.masteries),
        attacks=tuple({fold(each.name): _checked_attack(each) for each in build.attacks}.values()),
        feats=_each(lambda name: feat_name(name, ruleset), build.feats),
        skills=build.skills and _each(_skill, build.skills),
        tools=build.tools and _each(tool_name, build.tools),
        expertise=build.expertise and _each(lambda name: _craft(name, build), build.expertise),
        rolls=tuple({fold(each.name): _checked_roll(each) for each in build.rolls}.values()),
        spells=_each(lambda name: kept_spell(name, ruleset).name, build.spells),
        resistances=_each(_damage_type, build.resistances),
        immunities=_each(_damage_type, build.immunities),
    )
    _check_classes(build)
    counters = {fold(each.name): _checked_counter(each, build) for each in build.counters}
    points = build.points or ("dmg" if has_spell_points(build, ruleset) else None)
    grants = dict.fromkeys(_checked_grant(grant, ruleset) for grant in build.grants)
    held = tuple(grant for grant in grants if grant.spell in build.spells)
    return replace(build, counters=tuple(counters.values()), points=points, grants=held)


def check_prerequisites(build: Build, ruleset: Ruleset) -> None:
    """Ordinary multiclassing needs 13 in the key abilities of every class."""
    if build.concurrent or len(build.classes) == 1:
        return
    scores = dict(zip(Ability, scores_of(build, ruleset), strict=True))
    for held in build.classes:
        for group in record_of(held.name).prerequisites:
            if all(scores[ability] < MULTICLASS_MINIMUM for ability in group):
                raise Refusal(
                    f"Multiclassing as a {held.name} needs {listed(group, 'or')} "
                    f"{MULTICLASS_MINIMUM}, and {build.name} has "
                    f"{listed(str(scores[ability]) for ability in group)}. "
                    "Raise the score, or choose another class."
                )


def _check_sizes(build: Build) -> None:
    _check_range("HP", build.hp, 1, MAX_HP)
    _check_range("AC", build.ac, 0, MAX_AC)
    for feet in (build.speed, *build.speeds):
        _check_range("The speed", feet, 0, MAX_FEET)
    for bonus in (build.save_bonus, build.spell_attack_bonus, build.spell_dc_bonus):
        _check_range("A bonus", bonus, -MAX_BONUS, MAX_BONUS)
    lists: dict[str, Sized] = {
        "attacks": build.attacks,
        "weapons": build.weapons or (),
        "masteries": build.masteries or (),
        "feats": build.feats,
        "counters": build.counters,
        "tools": build.tools or (),
        "saved rolls": build.rolls,
    }
    if len(build.grants) > MAX_GRANTS:
        raise Refusal(f"A character has at most {MAX_GRANTS} ways to cast spells. Remove some.")
    for what, entries in lists.items():
        if len(entries) > MAX_ENTRIES:
            raise Refusal(f"A character has at most {MAX_ENTRIES} {what}. Remove some first.")


def _check_classes(build: Build) -> None:
    names = [held.name for held in build.classes]
    if not names:
        raise Refusal("The character has no class. Give it one, such as fighter.")
    if len(set(names)) < len(names):
        raise Refusal(f"The {max(names, key=names.count)} is listed twice. Name each class once.")
    check_level(build.level)
    if build.concurrent and not 2 <= len(names) <= MAX_CONCURRENT:
        raise Refusal(
            f"Concurrent multiclassing takes two or three classes, not {len(names)}. "
            "Write them as fighter+wizard."
        )
    if build.concurrent and len({held.level for held in build.classes}) > 1:
        raise Refusal("Concurrent classes advance together. Give them all the same level.")


def _checked_name(name: str) -> str:
    if fold(name) in _GROUP_NAMES:
        raise Refusal(
            f"{quoted(name)} names a group or a kind of target in a fight. Choose another name."
        )
    return clean(name)


def _checked_class(held: ClassLevel, ruleset: Ruleset) -> ClassLevel:
    check_level(held.level)
    subclass = held.subclass.strip() and subclass_name(held.subclass, ruleset)
    return ClassLevel(clean(held.name, "class").lower(), held.level, subclass)


def _checked_attack(attack: Attack) -> Attack:
    _check_range("The attack bonus", attack.bonus, -MAX_BONUS, MAX_BONUS)
    for feet in (attack.range, attack.long_range, attack.reach):
        _check_range("The range", feet, 0, MAX_FEET)
    damage = check_expression(attack.damage)
    # In `1d8+3 slashing`, the roll's comment is the type.
    commented = (word for word in attack.damage.lower().split() if word in DAMAGE_TYPES)
    kind = _damage_type(attack.type) if attack.type else next(commented, "")
    return replace(attack, name=clean(attack.name), damage=damage, type=kind)


def _checked_counter(counter: Resource, build: Build) -> Resource:
    _check_range("The counter's maximum", counter.most, 1, MAX_COUNT)
    spells = {fold(name): name for name in build.spells}
    return replace(counter, name=spells.get(fold(counter.name)) or clean(counter.name))


def _checked_roll(roll: SavedRoll) -> SavedRoll:
    require_fits(roll.dice, MAX_LENGTH, "A saved roll")
    return SavedRoll(clean(roll.name, "roll's name"), " ".join(roll.dice.split()))


def _checked_grant(grant: SpellGrant, ruleset: Ruleset) -> SpellGrant:
    _check_range("The spell's level", grant.level, 0, HIGHEST_SPELL)
    spell = kept_spell(grant.spell, ruleset)
    raised = grant.free and 0 < spell.lowest < grant.level
    return replace(grant, spell=spell.name, level=grant.level if raised else 0)


def _check_range(what: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise Refusal(f"{what} is {value:,}. Give a number from {least:,} to {most:,}.")


def _each(proper: Callable[[str], T], names: Iterable[str]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(proper(name) for name in names))


def _skill(typed: str) -> str:
    return pick(typed, {name: name for name in SKILLS}, "skill")


def _craft(typed: str, build: Build) -> str:
    """A skill or a tool."""
    with suppress(Refusal):
        return _skill(typed)
    names = (*SKILLS, *map(tool_name, build.tools or ()), *tools())
    return pick(typed, {name: name for name in names}, "skill or tool")


def _damage_type(typed: str) -> str:
    return pick(typed, {name: name for name in DAMAGE_TYPES}, "damage type")
