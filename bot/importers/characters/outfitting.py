"""A file's items as an inventory, with what they add taken off the numbers that already hold it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.importers.characters.found import Found
from bot.importers.characters.settling import Settlement, tidy_name
from rules.characters import Attack, Build, outfitted, sheet_of
from rules.characters.hero import Hero, hero_of
from rules.characters.progression import benefits_of
from rules.content.items import identify
from rules.model import Ability, Coins, HouseRules, Inventory, Possession
from rules.model.coins import MAX_COINS
from rules.model.inventory import MAX_ATTUNED, MAX_COUNT, MAX_ITEMS
from rules.names import fold
from rules.packs import Ruleset
from rules.packs.values import ABILITIES

_GRIP = re.compile(r" \(two hands\)$")


def outfit(
    build: Build, found: Found, settlement: Settlement, rules: HouseRules
) -> tuple[Build, Inventory]:
    items = _possessions(found, settlement, rules.ruleset)
    coins = Coins(*(max(0, min(each, MAX_COINS)) for each in found.coins))
    if coins != found.coins:
        found.doubt(f"a purse holds from 0 to {MAX_COINS:,} coins of a kind")
    build = _less_powers(build, hero_of(build, rules, Inventory(items)))
    build, inventory = outfitted(build, items, coins, rules)
    attacks = tuple(_still_given(build, inventory, settlement, rules))
    return replace(build, attacks=attacks), inventory


def _possessions(found: Found, settlement: Settlement, ruleset: Ruleset) -> tuple[Possession, ...]:
    held: dict[str, Possession] = {}
    attuned = 0
    for item in found.items:
        if item.count < 1 or not (name := tidy_name(item.name)):
            continue
        title, own = settlement.items.get(fold(name), (name, ""))
        gear = identify(title, ruleset.with_own(own))
        earlier = held.get(fold(gear.name), Possession(gear.name, 0, own=own))
        if not earlier.count and len(held) == MAX_ITEMS:
            found.note("Items", name)
            continue
        equips = item.equipped and gear.needs_equipping and not earlier.equipped
        attuned += equips and gear.needs_attunement
        if equips and gear.needs_attunement and attuned > MAX_ATTUNED:
            found.doubt(f"{name} is carried, as only {MAX_ATTUNED} items can be attuned")
            equips = False
        if (count := earlier.count + item.count) > MAX_COUNT:
            found.doubt(f"{name} is cut to {MAX_COUNT:,}")
        held[fold(gear.name)] = replace(
            earlier, count=min(count, MAX_COUNT), equipped=earlier.equipped or equips
        )
    return tuple(held.values())


def _less_powers(build: Build, hero: Hero) -> Build:
    entries = {gear.entry.key: gear.entry for gear in hero.gear if gear.entry}
    benefits = list(benefits_of(entries, build.classes, build.level, hero.rules.ruleset))
    on_saves = (
        m.add
        for entry in entries.values()
        for m in entry.modifiers
        if "save" in m.on and m.add and not (m.add.is_rolled or m.clauses)
    )
    scores = dict(zip(Ability, build.scores or (), strict=True))
    for name, more in (each for benefit in benefits for each in benefit.scores.items()):
        scores[ABILITIES[name]] = max(1, scores[ABILITIES[name]] - more)
    resisted = {kind for each in benefits for kind in each.resistances}
    ignored = {kind for each in benefits for kind in each.immunities}

    def less(total: int, parts: list[int]) -> int:
        """A file may have the item, and lack the effect that would have counted it."""
        return total - max(0, min(total, sum(parts)))

    return replace(
        build,
        scores=tuple(scores.values()),  # type: ignore[arg-type]
        save_bonus=less(build.save_bonus, hero.numbers(on_saves)),
        spell_attack_bonus=less(
            build.spell_attack_bonus, hero.numbers(each.spell_attack for each in benefits)
        ),
        spell_dc_bonus=less(build.spell_dc_bonus, hero.numbers(each.spell_dc for each in benefits)),
        resistances=tuple(kind for kind in build.resistances if kind not in resisted),
        immunities=tuple(kind for kind in build.immunities if kind not in ignored),
    )


def _still_given(
    build: Build, inventory: Inventory, settlement: Settlement, rules: HouseRules
) -> Iterator[Attack]:
    """A weapon that the inventory works out alike is left to it, and so keeps up with its owner."""
    given = {each.name: each for each in sheet_of(build, rules, inventory).actions}
    sheet = sheet_of(replace(build, attacks=()), rules, inventory)
    worked = {each.name: each for each in sheet.actions}
    ruleset = rules.ruleset.with_own(*inventory.layers)
    for attack in build.attacks:
        name = _GRIP.sub("", attack.name)
        title, own = settlement.items.get(fold(name), (name, ""))
        gear = identify(title, ruleset)
        title = gear.name + attack.name.removeprefix(name)
        if (ours := worked.get(title)) is None or gear.name not in (
            i.name for i in inventory.items
        ):
            yield attack
            continue
        damage, theirs = ours.payloads[0].damage, given[attack.name].payloads[0].damage
        # A known entry's riders stand for the extra damage that the file has in the attack.
        rides = gear.entry and not own and damage and attack.damage.startswith(damage[0].dice)
        if ours.attack_bonus != attack.bonus or not (damage == theirs or rides):
            yield replace(attack, name=title)
