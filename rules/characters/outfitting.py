"""A character and its inventory together: numbers that were given with the gear already on."""

from collections.abc import Iterable
from dataclasses import replace

from rules.characters.build import Build
from rules.characters.editing import Options
from rules.characters.hero import hero_of
from rules.characters.own import MAX_OWN_CHARACTERS, check_own
from rules.characters.sheet import sheet_of
from rules.characters.weapons import kept_up
from rules.content.items import identify, known
from rules.model import Coins, HouseRules, Inventory, Possession
from rules.model.inventory import EMPTY, MAX_ATTUNED
from rules.names import clean, fold
from rules.packs import Ruleset
from rules.refusals import Refusal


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


def checked_inventory(inventory: Inventory, ruleset: Ruleset) -> Inventory:
    """One from a file, within the limits that the commands keep to."""
    for layer in inventory.layers:
        check_own(layer)
    if sum(map(len, inventory.layers)) > MAX_OWN_CHARACTERS:
        raise Refusal(
            f"A character's items hold at most {MAX_OWN_CHARACTERS:,} characters of rules."
        )
    ruleset, held = ruleset.with_own(*inventory.layers), dict[str, Possession]()
    worn = []
    for each in inventory.items:
        name = gear.name if (gear := known(each.name, ruleset)) else clean(each.name, "item's name")
        if held.setdefault(fold(name), tidy := replace(each, name=name)) is not tidy:
            raise Refusal(f"The file lists {name} twice. List it once, with a count.")
        if gear and gear.is_secret:
            raise Refusal(f"Only the GM can hand out {name}. Take it out of the file.")
        worn += [gear] if gear and each.equipped else []
    if sum(gear.needs_attunement for gear in worn) > MAX_ATTUNED:
        raise Refusal(f"A character is attuned to at most {MAX_ATTUNED} items. Unequip some.")
    if sum(bool(gear.armour) for gear in worn) > 1 or sum(gear.shield for gear in worn) > 1:
        raise Refusal("A character wears one suit of armour and one shield. Unequip the others.")
    return replace(inventory, items=tuple(held.values()))


def refitted(
    before: Build, after: Build, options: Options, inventory: Inventory, rules: HouseRules
) -> Build:
    """After an edit or a new level. A number that was typed is meant with the gear on."""
    heroes = (hero_of(each, rules, inventory) for each in (before, after))
    after = replace(after, attacks=kept_up(*heroes))
    if inventory == EMPTY:
        return after
    dressed = hero_of(after, rules, inventory)
    redressed = options.armor is not None or options.shield is not None
    if redressed and any(each.armour or each.shield for each in dressed.gear):
        raise Refusal(f"{after.name} wears armour from their inventory. Use /item equip.")
    named = hero_of(after, rules).kit
    asked = (g.name for g in named if (options.weapons is not None if g.weapon else redressed))
    if gone := [name for name in asked if name in inventory.unpacked]:
        raise Refusal(f"{gone[0]} has left {after.name}'s kit. Use /item add or /item equip.")
    ac = options.ac or None
    if ac is None and after.ac is not None and not redressed:  # one that was given stays as it is
        ac = sheet_of(before, rules, inventory).ac
    return less_gear(after, inventory, rules, hp=options.hp or None, ac=ac, speed=options.speed)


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
        speed=build.speed if speed is None else max(0, speed - dressed.walk + bare.walk),
    )
