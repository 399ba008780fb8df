"""What a creature's items do for it: the spells that they cast, and their being used up."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.content.activities import spell_action
from rules.content.amounts import basis_of
from rules.content.items import Gear, at_work, identify
from rules.model import (
    KNOWS,
    Ability,
    Action,
    Aim,
    Cost,
    Creature,
    Inventory,
    Possession,
    Sheet,
    Spellcasting,
)
from rules.packs import Item, Ruleset, Spell
from rules.packs.gear import Cast
from rules.refusals import Refusal

_WIZARDLY = ("arcane trickster", "eldritch knight")  # they use the wizard's list
_ANY_SCROLL = "use magic device"


class Source(NamedTuple):
    """One spell of one item."""

    item: Item
    cast: Cast
    spell: Spell
    is_scroll: bool

    @property
    def level(self) -> int:
        return max(self.cast.level or 0, self.spell.lowest) if self.spell.lowest else 0

    @property
    def pool(self) -> str:
        return self.cast.pool or self.item.own_pool

    def price(self, level: int) -> int:
        return self.cast.price + level - self.level if self.pool else 0

    def level_for(self, charges: int) -> int:
        """The level that so many charges pay for."""
        least, most = self.price(self.level), self.price(max(self.level, self.cast.up_to or 0))
        if not least <= charges <= most:
            span = f"{least} to {most}" if most > least else least
            raise Refusal(
                f"{self.spell.name} takes {span} of the {self.item.name}'s charges, not {charges}."
            )
        return self.level + charges - least


def ruleset_of(creature: Creature) -> Ruleset:
    """The one in which its items have their meaning."""
    own = (creature.true_form or creature.sheet).own
    return creature.ruleset.with_own(own, *creature.inventory.layers)


def carried(creature: Creature) -> Iterator[tuple[Possession, Gear]]:
    if creature.inventory.items:
        ruleset = ruleset_of(creature)
        yield from ((held, identify(held.name, ruleset)) for held in creature.inventory.items)


def with_counter(creature: Creature, counter: str) -> list[tuple[Possession, Gear]]:
    """Those of `carried` that have a counter of this name, without a look at all the rest."""
    if not creature.inventory.items:
        return []
    owners = _counters(ruleset_of(creature), creature.inventory.loadout).get(counter, {})
    return [(held, owners[held.name]) for held in creature.inventory.items if held.name in owners]


@lru_cache(maxsize=1024)
def _counters(ruleset: Ruleset, loadout: frozenset[tuple[str, bool]]) -> dict[str, dict[str, Gear]]:
    found: dict[str, dict[str, Gear]] = {}
    for name, _ in loadout:
        gear = identify(name, ruleset)
        if item := gear.entry:
            for counter in (item.name, *(uses.name for uses in item.uses if uses.name)):
                found.setdefault(counter, {})[name] = gear
    return found


def kit(creature: Creature) -> list[str]:
    """The weapons and armour that it still has from its build."""
    sheet = creature.saved_sheet or creature.true_form or creature.sheet
    return [name for name in sheet.kit if name not in creature.inventory.unpacked]


def keys(creature: Creature) -> frozenset[str]:
    """What its items add to its names in the catalogue. A spell's options come with knowing it."""
    return _working(creature).keys


def sources(creature: Creature) -> Mapping[str, Source]:
    """The spells of its items, by the names that order them."""
    return _working(creature).sources


class _Working(NamedTuple):
    sources: Mapping[str, Source] = {}
    keys: frozenset[str] = frozenset()


_NOTHING = _Working()


def _working(creature: Creature) -> _Working:
    """Gear is of no use to one in another shape."""
    if not creature.inventory.items or creature.true_form is not None:
        return _NOTHING
    return _worked_out(ruleset_of(creature), creature.inventory.loadout)


@lru_cache(maxsize=1024)
def _worked_out(ruleset: Ruleset, loadout: frozenset[tuple[str, bool]]) -> _Working:
    held = Inventory(tuple(Possession(name, equipped=on) for name, on in sorted(loadout)))
    items, found = [], {}
    for gear in at_work(held, ruleset):
        if (item := gear.entry) is None:
            continue
        items.append(item.key)
        for cast in item.casts:
            if spell := ruleset.find_spell(cast.spell):
                does_more = len(item.casts) > 1 or item.actions or gear.weapon
                name = f"{spell.name} ({item.name})" if does_more else item.name
                found[name] = Source(item, cast, spell, gear.scroll is not None)
    known = (KNOWS + source.spell.name.lower() for source in found.values())
    return _Working(found, frozenset((*items, *known)))


def source_of(creature: Creature, name: str) -> str:
    """The name that orders this spell from an item, or "" if none casts it."""
    held = sources(creature)
    return name if name in held else next((n for n, s in held.items() if s.spell.name == name), "")


def why_idle(creature: Creature, gear: Gear) -> str:
    """Why an order cannot use an item that it has, if it cannot."""
    held = next((held for held, each in carried(creature) if each == gear), None)
    if held and creature.true_form:
        return out_of_reach(creature)
    if held and gear.needs_equipping and not held.equipped:
        return f"{creature.name}'s {gear.name} does nothing until it is equipped, with /item equip."
    return ""


def out_of_reach(creature: Creature) -> str:
    return f"{creature.name}'s items are out of reach until they are back in their own shape."


def magic_in(creature: Creature, source: Source) -> Spellcasting:
    """What the item does not state is its bearer's."""
    sheet, cast = creature.sheet, source.cast
    basis = basis_of(sheet)
    own = _casting_for(sheet, source.spell)
    wits = max((Ability.INT, Ability.WIS, Ability.CHA), key=sheet.modifier)
    return Spellcasting(
        ability=own.ability if own else wits,
        dc=basis.dc if cast.dc is None else cast.dc,
        attack_bonus=basis.to_hit if cast.to_hit is None else cast.to_hit,
        caster_level=basis.caster_level,
        highest_level=max(source.level, cast.up_to or 0),
        spells=(source.spell.name,),
        pool="",
    )


def spell_from(creature: Creature, name: str, level: int | None) -> tuple[Action, Spellcasting]:
    """As the item so named would cast it, whether or not it has the charges."""
    source = sources(creature)[name]
    magic, lowest = magic_in(creature, source), source.level
    if source.is_scroll and not _can_read(creature.sheet, source.spell):
        raise Refusal(
            f"{creature.name} cannot read the {name}: the spell is on no list of their classes. "
            "Give it to a caster who can."
        )
    level = (level or lowest) if lowest else 0
    if not lowest <= level <= magic.highest_level:
        levels = f"{lowest} to {magic.highest_level}" if magic.highest_level > lowest else lowest
        raise Refusal(
            f"The {source.item.name} casts {source.spell.name} at level {levels}, "
            f"and not at {level}."
        )
    return usual_spell(creature, name, level), magic


def usual_spell(creature: Creature, name: str, level: int = 0) -> Action:
    """Whether or not its bearer could cast it."""
    source = sources(creature)[name]
    magic, level = magic_in(creature, source), level or source.level
    action = spell_action(creature.ruleset, source.spell.name, magic, creature.sheet, level)
    cast = source.cast
    if cast.on_self:
        action = replace(action, aim=Aim.SELF, range=0, reach=0)
    return replace(
        action,
        item=source.item.key,
        ordered_as=name,
        cost=Cost(cast.time) if cast.time else action.cost,
        concentration=action.concentration if cast.concentration is None else cast.concentration,
    )


def casting_time(creature: Creature, action: Action) -> str:
    """Of a spell. An item may be quicker than its caster would be."""
    source = sources(creature).get(action.ordered_as)
    return (source and source.cast.time) or creature.ruleset.spell(action.name).time


def is_beyond(creature: Creature, action: Action) -> bool:
    """Whether it is a scroll of a higher level than its reader can cast, and so takes a check."""
    source = sources(creature).get(action.ordered_as)
    if not (source and source.is_scroll):
        return False
    pools = (magic.highest_level for magic in creature.sheet.spellcasting if magic.pool)
    return action.level > max(pools, default=0)


def _casting_for(sheet: Sheet, spell: Spell) -> Spellcasting | None:
    return max(sheet.spellcasting, key=lambda m: (spell.name in m.spells, m.dc), default=None)


def _can_read(sheet: Sheet, spell: Spell) -> bool:
    if _ANY_SCROLL in sheet.features:
        return True
    if not (sheet.classes and spell.classes):  # there is no list to go by
        return bool(sheet.spellcasting)
    lists = {"wizard" if held.subclass in _WIZARDLY else held.name for held in sheet.classes}
    learnt = any(spell.name in magic.spells for magic in sheet.spellcasting if magic.pool)
    return learnt or not lists.isdisjoint(spell.classes)


def with_count(inventory: Inventory, held: Possession, count: int) -> Inventory:
    """With so many of something that it holds. At none, it is gone."""
    items = (replace(each, count=count) if each == held else each for each in inventory.items)
    return replace(inventory, items=tuple(each for each in items if each.count > 0), drawn_on=True)
