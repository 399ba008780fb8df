"""A character and its inventory together: numbers that were given with the gear already on."""

from collections.abc import Iterable
from dataclasses import replace

from rules.characters.build import Build
from rules.characters.hero import hero_of
from rules.characters.sheet import sheet_of
from rules.content.items import identify
from rules.model import Coins, HouseRules, Inventory, Possession


def outfitted(
    build: Build, items: Iterable[Possession], coins: Coins, rules: HouseRules
) -> tuple[Build, Inventory]:
    """For another tool's character, whose AC, HP and speed hold what it has on.

    The items take the place of whatever weapons and armour the build names.
    """
    held = tuple(items)
    hero = hero_of(build, rules, Inventory(held))
    gear = [identify(each.name, hero.rules.ruleset) for each in held]
    forms = {form.name for each in gear for form in (each.weapon, each.armour) if form}
    kit = {name: identify(name, hero.rules.ruleset) for name in sheet_of(build, rules).kit}
    replaced = (
        name
        for name, piece in kit.items()
        if (piece.shield and any(each.shield for each in gear))
        or ((form := piece.weapon or piece.armour) and form.name in forms)
    )
    inventory = Inventory(held, coins, tuple(replaced))
    return less_gear(
        build, inventory, rules, hp=build.hp, ac=build.ac, speed=build.speed
    ), inventory


def less_gear(
    build: Build,
    inventory: Inventory,
    rules: HouseRules,
    *,
    hp: int | None,
    ac: int | None,
    speed: int | None,
) -> Build:
    """The build whose sheet, with this inventory, has those of these numbers that are stated."""
    usual = replace(build, hp=None, ac=None, speed=None)
    bare, dressed = sheet_of(usual, rules), sheet_of(usual, rules, inventory)
    return replace(
        build,
        hp=build.hp if hp is None else max(1, hp - dressed.max_hp + bare.max_hp),
        ac=build.ac if ac is None else max(1, ac - dressed.ac + bare.ac),
        speed=build.speed if speed is None else max(0, speed - dressed.speed + bare.speed),
    )
