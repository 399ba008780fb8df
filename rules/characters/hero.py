"""A build with its defaults filled in: the numbers that the rest of a sheet is worked out from."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.characters.build import Build
from rules.characters.kits import kit_of
from rules.characters.other_edition import playable
from rules.characters.progression import ability_increases, benefits_of, features_of, record_of
from rules.characters.species import traits_of
from rules.content import Armour, amounts, armour
from rules.content.amounts import Basis
from rules.content.equipment import kept_weapon
from rules.content.items import SHIELD, Gear, at_work, common
from rules.content.scores import checked_scores
from rules.model import Ability, Armor, HouseRules, Inventory, Scores, modifier
from rules.model.inventory import EMPTY
from rules.packs import Ruleset, Spell
from rules.packs.benefits import Benefit
from rules.packs.values import ABILITIES, Scaled

MULTICLASS_MINIMUM = 13

_STARTING_SCORES = (16, 14, 14, 12, 10, 8)
_NATURAL_LIMIT, _HIGHEST_SCORE = 20, 30
_SCHOLARS = ("arcane archer", "arcane trickster", "eldritch knight")


@dataclass(frozen=True)
class Hero:
    build: Build
    rules: HouseRules
    scores: dict[Ability, int]
    features: tuple[str, ...]
    armour: Armour | None
    shield: bool
    benefits: tuple[Benefit, ...]  # those that hold, at its level and in its armour
    gear: tuple[Gear, ...] = ()  # the items of its inventory that count now
    kit: tuple[Gear, ...] = ()  # the weapons and armour that it still has from its build

    @property
    def proficiency(self) -> int:
        return 2 + (self.build.level - 1) // 4

    def modifier(self, ability: Ability) -> int:
        return modifier(self.scores[ability])

    def level_in(self, class_name: str) -> int:
        return sum(held.level for held in self.build.classes if held.name == class_name)

    @property
    def basis(self) -> Basis:
        build, scores = self.build, checked_scores(list(self.scores.values()))
        return Basis(scores, self.proficiency, build.level, build.classes, 0, 0, 0, build.level)

    def numbers(self, given: Iterable[Scaled | None]) -> list[int]:
        return [amounts.number(amount, self.basis) for amount in given if amount]

    def spell(self, name: str) -> Spell:
        return self.rules.ruleset.spell(name)

    def dc(self, ability: Ability) -> int:
        return 8 + self.proficiency + self.modifier(ability)


def hero_of(build: Build, rules: HouseRules, inventory: Inventory = EMPTY) -> Hero:
    if build.own or inventory.layers:
        rules = replace(rules, ruleset=rules.ruleset.with_own(build.own, *inventory.layers))
    build = playable(build, rules.ruleset)
    scores = dict(zip(Ability, scores_of(build, rules.ruleset), strict=True))
    packed = _kit(build, scores[Ability.STR], rules.ruleset)
    kit = tuple(gear for gear in packed if gear.name not in inventory.unpacked)
    gear = tuple(at_work(inventory, rules.ruleset))
    worn = next((each.armour for each in (*gear, *kit) if each.armour), None)
    shield = any(each.shield for each in (*gear, *kit))
    features = features_of(build, rules.ruleset)
    reached = benefits_of(features, build.classes, build.level, rules.ruleset)
    benefits = holding(reached, worn.kind if worn else Armor.NONE, shield)
    items = dict.fromkeys(g.entry.key for g in gear if g.entry and g.entry.key not in features)
    reached = benefits_of(items, build.classes, build.level, rules.ruleset)
    magic = holding(reached, worn.kind if worn else Armor.NONE, shield)
    for benefit in magic:
        for name, more in benefit.scores.items():
            held = scores[ABILITIES[name]]
            scores[ABILITIES[name]] = max(held, min(held + more, _NATURAL_LIMIT))
    for benefit in (*benefits, *magic):
        for name, least in benefit.least_scores.items():
            scores[ABILITIES[name]] = max(scores[ABILITIES[name]], least)
    return Hero(build, rules, scores, features, worn, shield, (*benefits, *magic), gear, kit)


def carried(build: Build, ruleset: Ruleset) -> tuple[str, ...]:
    if build.weapons is not None:
        return build.weapons
    first, *others = (kit_of(held.name, ruleset).weapons for held in build.classes)
    return (*first, *dict.fromkeys(name for kit in others for name in kit if name not in first))


def _kit(build: Build, strength: int, ruleset: Ruleset) -> list[Gear]:
    kit = kit_of(build.classes[0].name, ruleset)
    if build.armor is None:
        suits = (armour(name) for name in kit.armor)
        worn = next((suit for suit in suits if suit.strength <= strength), None)
    else:
        worn = armour(build.armor) if build.armor else None
    # Whoever names their armour has named all of it.
    shield = kit.shield and build.armor is None if build.shield is None else build.shield
    names = [kept_weapon(name, ruleset.edition).name for name in carried(build, ruleset)]
    names += [*([worn.name] if worn else ()), *[SHIELD] * shield]
    return [common(name, ruleset.edition) for name in names]


def holding(benefits: Iterable[Benefit], armor: Armor, shield: bool) -> tuple[Benefit, ...]:
    return tuple(
        b for b in benefits if armor in (b.armor or [armor]) and b.shield in (None, shield)
    )


def scores_of(build: Build, ruleset: Ruleset) -> Scores:
    if build.scores:
        return build.scores
    ranked = _ranked_abilities(build, ruleset)
    scores = dict(zip(ranked, _STARTING_SCORES, strict=True))
    if len(build.classes) > 1:
        for ability in _needed_abilities(build):
            scores[ability] = max(scores[ability], MULTICLASS_MINIMUM)
    inborn = [trait.key for trait in traits_of(build.species, ruleset)]
    if ruleset.policies.species_scores:
        _raise(scores, benefits_of(inborn, build.classes, build.level, ruleset))
    for _ in range(2 * ability_increases(build)):
        scores[min(ranked, key=lambda ability: scores[ability] >= _NATURAL_LIMIT)] += 1
    earned = (name for name in features_of(build, ruleset) if name not in inborn)
    _raise(scores, benefits_of(earned, build.classes, build.level, ruleset))
    return checked_scores([min(scores[ability], _HIGHEST_SCORE) for ability in Ability])


def _raise(scores: dict[Ability, int], benefits: Iterable[Benefit]) -> None:
    for benefit in benefits:
        for name, more in benefit.scores.items():
            scores[ABILITIES[name]] += more


def _ranked_abilities(build: Build, ruleset: Ruleset) -> list[Ability]:
    kits = (kit_of(held.name, ruleset) for held in build.classes)
    favoured = [[ABILITIES[name] for name in kit.abilities] for kit in kits]
    leading = [abilities[0] for abilities in favoured]
    if any(held.subclass == "arcane archer" for held in build.classes):
        leading.insert(0, Ability.DEX)
    if any(held.subclass in _SCHOLARS for held in build.classes):
        leading += [Ability.CON, Ability.INT]
    needed = _needed_abilities(build) if len(build.classes) > 1 else []
    return list(dict.fromkeys([*leading, *needed, *favoured[0]]))


def _needed_abilities(build: Build) -> list[Ability]:
    return [group[0] for held in build.classes for group in record_of(held.name).prerequisites]
