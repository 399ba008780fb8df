"""A D&D Beyond character's inventory and coins, and what its magic items do."""

from collections.abc import Iterator

from bot.importers.characters.beyond_file import Character, Item, ItemKind, Spell
from bot.importers.characters.beyond_gear import is_weapons_own
from bot.importers.characters.beyond_modifiers import Modifiers
from bot.importers.characters.beyond_powers import power_of, words_for
from bot.importers.characters.found import ITEM_SPELLS, Found, FoundEntry, Table
from bot.importers.characters.matching import spell_title, srd_weapon
from rules.model import Coins, Possession
from rules.packs import built_in
from rules.packs.gear import ARMORS, MAX_BONUS

_SHIELD = 4
_ON_THE_SHEET = {"armor-class": "ac", "spell-attacks": "spell_attack", "spell-save-dc": "spell_dc"}


def read_items(file: Character, modifiers: Modifiers, found: Found) -> None:
    found.coins = Coins(**dict(file.currencies))
    for item in file.inventory:
        kind = item.definition
        in_use = item.is_attuned and item.equipped if kind.can_attune else item.equipped
        found.items.append(Possession(kind.name, item.quantity, in_use))
        if kind.magic:
            spells = [s for s in file.spells.get("item", ()) if s.component_id == kind.id]
            found.entries.append(_entry(item, list(_casts(spells, found)), modifiers))
    found.items += [Possession(each.name, each.quantity) for each in file.custom_items]
    carried = {item.definition.id for item in file.inventory if item.definition.magic}
    strays = (s.name for s in file.spells.get("item", ()) if s.component_id not in carried - {None})
    found.note(ITEM_SPELLS, *strays)
    for held in modifiers.all:
        if held.from_item and held.from_item.definition.magic:
            held.used |= bool(held.from_item.definition.description or power_of(held.modifier))


def _entry(item: Item, casts: list[Table], modifiers: Modifiers) -> FoundEntry:
    kind = item.definition
    known: Table = {"attunement": kind.can_attune, "consumed": kind.is_consumable, **_form(kind)}
    known["worn"] = kind.can_equip and not (kind.is_consumable or "weapon" in known)
    standing = [] if kind.is_consumable else kind.granted_modifiers
    always = [each for each in standing if not (each.restriction.strip() or each.lasts)]
    bonuses = {each.sub_type: each.value for each in always if each.type == "bonus" and each.value}
    sheet = {
        field: bonuses[subject] for subject, field in _ON_THE_SHEET.items() if subject in bonuses
    }
    powers = tuple(filter(None, map(power_of, standing)))
    settles = [words_for(power) for power in powers]
    settles += [r"bonus to (?:your )?(?:ac|spell|attack (?:rolls )?and damage)"] * bool(bonuses)
    counted = {"ac", "attack"} if bonuses else set()
    if "weapon" in known and abs(bonuses.get("magic", 0)) <= MAX_BONUS:
        known["bonus"] = bonuses.get("magic", 0)
        counted |= {"damage"} if known["bonus"] else set()
        if riders := [each for each in standing if each.type == "damage" and is_weapons_own(each)]:
            counted |= {"damage", "hits"}
            settles += [f"extra .*{each.sub_type} damage" for each in riders]
    known |= {"sheet": sheet} if sheet else {}
    charges = next(iter(modifiers.counter(kind.name, item.limited_use)), None)
    if casts and not kind.name.startswith("Potion"):  # whose spell needs no concentration
        known["casts"] = casts
        settles += [cast["spell"].lower() for cast in casts]
    return FoundEntry(
        "item",
        kind.name,
        kind.description,
        known,
        modifiers=powers,
        counted=frozenset(counted),
        settles=tuple(settles),
        uses=charges,
    )


def _form(kind: ItemKind) -> Table:
    if kind.filter_type == "Weapon" and (weapon := srd_weapon(kind.type)):
        return {"weapon": weapon.name.lower()}
    armour = "shield" if kind.armor_type_id == _SHIELD else kind.base_armor_name.lower()
    return {"armor": armour} if armour in ARMORS else {}


def _casts(spells: list[Spell], found: Found) -> Iterator[Table]:
    """An item can be given away, so it casts only what every character can look up."""
    for spell in spells:
        if not (title := spell_title(spell.name, built_in())):
            found.note(ITEM_SPELLS, spell.name)
            continue
        cast: Table = {"spell": title, "price": 0}
        if uses := spell.limited_use:
            cast["price"] = uses.min_number_consumed or 1
        lowest = built_in().spell(title).lowest
        if level := lowest and max(lowest, spell.cast_at_level):
            more = uses.max_number_consumed - cast["price"] if uses else 0
            cast |= {"level": level} | ({"up_to": min(level + more, 9)} if more > 0 else {})
        yield cast | ({"dc": spell.override_save_dc} if spell.override_save_dc else {})
