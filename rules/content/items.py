"""What an item is, by its name: an entry, a weapon or armour with a bonus, a scroll, or a thing."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from rules.content.equipment import Armour, Weapon, armours, kept_weapon, weapons
from rules.content.records import index
from rules.model import Inventory
from rules.names import MAX_NAME, fold, suggest
from rules.packs import Item, Ruleset, Spell
from rules.packs.gear import MAX_BONUS, Cast, Make
from rules.terms import Edition

SHIELD = "Shield"
_FAMILIES = {"any": ("",), "sword": ("sword", "Scimitar", "Rapier"), "axe": ("axe",)}
_NOUNS = ("", "sword", "axe", "weapon", "armor")
_AMMUNITION = {
    "Arrow": ("Longbow", "Shortbow"),
    "Blowgun needle": ("Blowgun",),
    "Crossbow bolt": ("Hand Crossbow", "Heavy Crossbow", "Light Crossbow"),
    "Sling bullet": ("Sling",),
}
_BONUS = re.compile(r"\(?\+ ?(\d{1,2})\b\)?")
_SCROLL = re.compile(r"(?i)(?:spell )?scroll\b(?: of\b)?(.+)|(.+) scroll")
#: A scroll's save DC and attack bonus, by its spell's level.
_SCROLL_NUMBERS = ((13, 5),) * 3 + ((15, 7),) * 2 + ((17, 9),) * 2 + ((18, 10),) * 2 + ((19, 11),)


@dataclass(frozen=True)
class Gear:
    name: str  # as it is best spelt
    entry: Item | None = None
    weapon: Weapon | None = None
    armour: Armour | None = None
    shield: bool = False
    bonus: int = 0
    scroll: Spell | None = None
    shot_from: tuple[str, ...] = ()  # the weapons, if it is magic ammunition

    @property
    def is_secret(self) -> bool:
        return any(each and each.secret for each in (self.entry, self.scroll))

    @property
    def needs_attunement(self) -> bool:
        return bool(self.entry and self.entry.attunement)

    @property
    def shines(self) -> bool:
        """While it is equipped."""
        return bool(self.entry and self.entry.light)

    @property
    def needs_equipping(self) -> bool:
        """Anything else works while it is carried."""
        worn = self.armour or self.shield or (self.entry and self.entry.worn)
        return bool(worn or self.needs_attunement)


def identify(name: str, ruleset: Ruleset) -> Gear:
    """What has exactly this name. Anything unknown is a plain thing, which does nothing."""
    return known(name, ruleset) or Gear(name)


@lru_cache(maxsize=8192)
def known(name: str, ruleset: Ruleset) -> Gear | None:
    usual = _mundane(ruleset.edition).get(fold(name))
    if entry := _entry_called(name, ruleset) or (usual and _entry_called(usual.name, ruleset)):
        return _of_entry(entry, next(iter(_bases(entry, ruleset.edition)), None), entry.name)
    if found := _BONUS.search(name):
        bare, bonus = _BONUS.sub("", name, count=1), int(found[1])
        base = _mundane(ruleset.edition).get(fold(bare))
        if base and (base.weapon or base.armour or base.shield) and 1 <= bonus <= MAX_BONUS:
            return replace(base, name=f"{base.name} +{bonus}", bonus=bonus)
        if base and base.name in _AMMUNITION and 1 <= bonus <= MAX_BONUS:
            title = f"{base.name} +{bonus}"
            return Gear(title, _single_use(title), bonus=bonus, shot_from=_AMMUNITION[base.name])
    return usual or _scroll(name, ruleset) or _in_a_form(name, ruleset)


def at_work(inventory: Inventory, ruleset: Ruleset) -> Iterator[Gear]:
    """The items that count now. A weapon that wants attunement is, without it, a common one."""
    for held in inventory.items:
        gear = identify(held.name, ruleset)
        if held.equipped or not gear.needs_equipping:
            yield gear
        elif gear.weapon:
            yield Gear(gear.name, weapon=gear.weapon)


def common(name: str, edition: Edition = Edition.E2014) -> Gear:
    """A piece of the SRD's equipment, whatever a campaign has of that name."""
    return _mundane(edition).get(fold(name)) or Gear(name, weapon=kept_weapon(name, edition))


def item_names(ruleset: Ruleset, typed: str = "") -> list[str]:
    """Those that can be offered. Scrolls and bonuses are so many that they wait to be typed."""
    things = list({gear.name: gear for gear in _mundane(ruleset.edition).values()}.values())
    names = [*ruleset.offered(Item), *(gear.name for gear in things)]
    if "scroll" in typed.lower():
        names += map(scroll_of, ruleset.offered(Spell).values())
    if "+" in typed:
        arms = (g for g in things if g.weapon or g.armour or g.shield or g.name in _AMMUNITION)
        names += (f"{gear.name} +{bonus}" for gear in arms for bonus in (1, 2, 3))
    whole = known(typed[: 2 * MAX_NAME], ruleset)
    return list(dict.fromkeys([whole.name, *names] if whole and not whole.is_secret else names))


def nearest_items(typed: str, ruleset: Ruleset) -> list[str]:
    return suggest(typed, item_names(ruleset, typed), 3)


def scroll_of(spell: Spell) -> str:
    return f"Scroll of {spell.name}"


def _entry_called(name: str, ruleset: Ruleset) -> Item | None:
    entry = ruleset.find_passive(name)
    return entry if isinstance(entry, Item) else None


@cache
def _mundane(edition: Edition) -> Mapping[str, Gear]:
    """The SRD's equipment, by each of its names."""
    found: dict[str, Gear] = {}
    arms = {name: Gear(name, weapon=each) for name, each in weapons(edition).items()}
    for listed in index("equipment"):
        turned = " ".join(reversed(listed.split(", ")))
        suit = armours().get(listed.removesuffix(" Armor"))
        gear = arms.get(turned.title()) or Gear(listed, armour=suit, shield=listed == SHIELD)
        short = listed.partition(" (")[0]
        names = [listed, turned, short, " ".join(reversed(short.split(", "))), f"{short}s"]
        if suit:
            names += (suit.name + word for word in ("", " armor", " armour"))
        for name in names:
            found.setdefault(fold(name), gear)
    return found | {fold(name): gear for name, gear in arms.items() if fold(name) not in found}


def _bases(entry: Item, edition: Edition) -> list[Gear]:
    """What it can be made as, the usual first."""
    words = (*entry.weapon, *entry.armor)
    return [gear for word in words for gear in _forms(word, entry.armor, edition)]


def _forms(word: str, armor: tuple[str, ...], edition: Edition) -> list[Gear]:
    if named := _mundane(edition).get(fold(word)):
        return [named]
    everything = {gear.name: gear for gear in _mundane(edition).values()}.values()
    if word in armor:
        return [each for each in everything if each.armour and word in ("any", each.armour.kind)]
    endings = _FAMILIES[word]
    return [each for each in everything if each.weapon and each.name.endswith(endings)]


def _of_entry(entry: Item, base: Gear | None, name: str) -> Gear:
    gear = replace(base or Gear(name), name=name, entry=entry, bonus=entry.bonus)
    return _remade(gear, entry.made) if entry.made else gear


def _remade(gear: Gear, make: Make) -> Gear:
    arm, suit = gear.weapon, gear.armour
    if arm:
        gained = {"finesse": make.finesse, "thrown": make.thrown}
        arm = replace(
            arm,
            damage_type=make.deals or arm.damage_type,
            range=make.thrown or arm.range,
            long_range=3 * make.thrown or arm.long_range,
            properties=arm.properties | {name for name, has in gained.items() if has},
        )
    if suit and make.supple:
        suit = replace(suit, strength=0, noisy=False)
    return replace(gear, weapon=arm, armour=suit)


def _in_a_form(name: str, ruleset: Ruleset) -> Gear | None:
    """Its form is beside its title (Flame Tongue Rapier), or for its noun (Vorpal Scimitar)."""
    words = name.split()
    for cut in range(1, len(words)):
        head, tail = " ".join(words[:cut]), " ".join(words[cut:])
        for form, title in ((tail, f"{head} *"), (head, f"* {tail}")):
            base = _mundane(ruleset.edition).get(fold(form))
            for noun in _NOUNS if base else ():
                entry = _entry_called(title.replace("*", noun), ruleset)
                if entry and base and base in (bases := _bases(entry, ruleset.edition)):
                    usual = base == bases[0]
                    return _of_entry(entry, base, entry.name + f" ({base.name})" * (not usual))
    return None


def _scroll(name: str, ruleset: Ruleset) -> Gear | None:
    found = _SCROLL.fullmatch(name.strip())
    spell = ruleset.find_spell(found[1] or found[2]) if found else None
    if spell is None:
        return None
    dc, to_hit = _SCROLL_NUMBERS[spell.lowest]
    title = scroll_of(spell)
    cast = Cast.model_construct(spell=spell.name, dc=dc, to_hit=to_hit)
    return Gear(title, _single_use(title, cast), scroll=spell)


def _single_use(title: str, *casts: Cast) -> Item:
    return Item.model_construct(title=title, consumed=True, casts=casts).keyed(title.lower())
