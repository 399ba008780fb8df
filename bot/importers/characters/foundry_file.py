"""The parts of a Foundry actor that are read, in the dnd5e system's old and new layouts."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BeforeValidator, Field

from bot.importers.characters.shapes import Many, Number, Part, Several, Text
from rules.model import SKILLS, Ability

ABILITIES = {ability[:3].lower(): ability for ability in Ability}
_ODD_KEYS = {
    "Intimidation": "itm",
    "Perception": "prc",
    "Performance": "prf",
    "Sleight of Hand": "slt",
}
SKILL_KEYS = {_ODD_KEYS.get(skill, skill[:3].lower()): skill for skill in SKILLS}
_WAYS = ("custom", "multiply", "add", "downgrade", "upgrade", "override")  # by mode
_GEAR = ("weapon", "equipment", "consumable", "tool", "container", "backpack", "loot")


def _at(*paths: str, default: Any = ...) -> Any:
    """A field at the first of these dotted paths that the file has."""
    choices = AliasChoices(*(AliasPath(*path.split(".")) for path in paths))
    return Field(default, validation_alias=choices)


def _values(raw: Any) -> Any:
    return list(raw.values()) if isinstance(raw, Mapping) else raw


def _ticked(raw: Any) -> Any:
    return [key for key, ticked in raw.items() if ticked] if isinstance(raw, Mapping) else raw


Training = Annotated[float, Field(ge=0, le=2)]  # 1 is proficiency, and 2 expertise
Keyed = BeforeValidator(_values)  # a list in some versions, and a mapping by ID in others
Flags = Annotated[Several[Text], BeforeValidator(_ticked)]  # a list, or a mapping to true or false


class Change(Part):
    key: Text = ""
    value: Any = ""
    mode: int | Text = _at("mode", "type", default=2)
    priority: Number | None = None

    @property
    def path(self) -> str:
        return re.sub(r"^(system|data)\.", "", self.key)

    @property
    def text(self) -> str:
        """Cut to the length of any other text, which is already too long for a formula."""
        values = self.value if isinstance(self.value, list) else [self.value]
        return ";".join(map(str, values))[:1000]

    @property
    def way(self) -> str:
        """`custom` is for a module to interpret."""
        ways = {str(mode): way for mode, way in enumerate(_WAYS)}
        return (
            str(self.mode)
            if self.mode in (*_WAYS, "subtract")
            else ways.get(str(self.mode), "custom")
        )

    @property
    def order(self) -> int:
        usual = 10 * _WAYS.index("add" if self.way == "subtract" else self.way)
        return usual if self.priority is None else self.priority


class Effect(Part):
    name: Text = _at("name", "label", default="")
    disabled: bool = False
    transfer: bool = True  # on an item: it applies to the owner
    origin: Text = ""
    type: Text = ""
    changes: Several[Change] = _at("changes", "system.changes", default=[])
    lasts: dict[str, Any] = _at("duration", default={})
    statuses: Many[Text]
    status: Text = _at("flags.core.statusId", default="")

    @property
    def origin_item(self) -> str:
        """The ID of the item that it came from, which may be someone else's."""
        named = re.search(r"Item\.([^.]+)", self.origin)
        return named[1] if named else ""


class DamagePart(Part):
    number: Number = 0
    denomination: Number = 0
    bonus: Text = ""
    types: Many[Text]
    base: bool = False  # a copy of the weapon's own, which a macro's export adds
    is_custom: bool = _at("custom.enabled", default=False)
    formula: Text = _at("custom.formula", default="")


class Recovery(Part):
    period: Text = ""


class Limited(Part):
    """An item or an activity, which may have only so many uses."""

    most_uses: Text = _at("uses.max", default="")
    uses_per: Text = _at("uses.per", default="")
    recovery: Several[Recovery] | Text = _at("uses.recovery", default="")


class Activity(Limited):
    id: Text = _at("_id", default="")
    name: Text = ""
    type: Text = ""
    ability: Text = _at("attack.ability", default="")
    bonus: Text = _at("attack.bonus", default="")
    flat: bool = _at("attack.flat", default=False)
    includes_base: bool = _at("damage.includeBase", default=True)
    parts: Several[DamagePart] = _at("damage.parts", default=[])
    costs: Several[Any] = _at("consumption.targets", default=[])


class Step(Part):
    value: Text | None = None
    number: Number | None = _at("number", "n", default=None)
    faces: Number | None = _at("faces", "die", default=None)


class Scale(Part):
    identifier: Text = ""
    steps: dict[Text, Step] = _at("scale", default={})  # by level


class Advancement(Part):
    type: Text = ""
    title: Text = ""
    value: Any = None
    configuration: Scale = Scale()


class ItemData(Limited):
    edition: Text = _at("source.rules", default="")
    identifier: Text = ""
    category: Text = _at("type.value", "weaponType", "armor.type", default="")
    subtype: Text = _at("type.subtype", default="")
    base_item: Text = _at("type.baseItem", "baseItem", default="")
    equipped: bool = False
    attuned: bool = False
    attunement: Text = ""  # "required" or, in old files, 1 for required and 2 for attuned
    rarity: Text = ""
    properties: Flags = Field(default_factory=list)
    magical_bonus: Text = _at("magicalBonus", "armor.magicalBonus", default="")
    # Classes and races.
    levels: int = Field(default=1, ge=0, le=20)
    subclass: Text = ""
    class_identifier: Text = ""
    hit_die: Text = _at("hd.denomination", "hitDice", default="d8")
    advancement: Annotated[Several[Advancement], Keyed] = Field(default_factory=list)
    casts_with: Text = _at("spellcasting.ability", default="")
    movement: dict[Text, Any] = Field(default_factory=dict)
    # Armour.
    armour_class: Text = _at("armor.value", default="")
    most_dexterity: Number | None = _at("armor.dex", default=None)
    # Weapons.
    proficient: Training | None = None
    ability: Text = ""
    attack_bonus: Text = _at("attack.bonus", "attackBonus", default="")
    flat: bool = _at("attack.flat", default=False)
    range: Text = _at("range.value", default="")
    long_range: Text = _at("range.long", default="")
    units: Text = _at("range.units", default="")
    reach: Text = _at("range.reach", default="")
    action_type: Text = ""
    parts: Several[Several[Text | None]] = _at("damage.parts", default=[])
    versatile: DamagePart | Text = _at("damage.versatile", default="")
    noisy: bool | None = _at("stealth", default=None)
    base: DamagePart | None = _at("damage.base", default=None)
    activities: Annotated[Several[Activity], Keyed] = Field(default_factory=list)
    # Features and spells.
    lasts: Text = _at("duration.units", default="")
    level: Number = 1
    method: Text = _at("method", "preparation.mode", default="")
    source_class: Text = _at("sourceItem", "sourceClass", default="")


class Item(Part):
    id: Text = _at("_id", default="")
    name: Text
    type: Text
    system: ItemData = _at("system", "data", default=ItemData())
    raw_system: Any = _at("system", "data", default=None)
    effects: Many[Effect]
    cast_by: Text = _at("flags.dnd5e.cachedFor", default="")  # a spell's item, and its activity

    @property
    def identifier(self) -> str:
        """It stays in English when the name is translated."""
        return self.system.identifier or self.name.lower().replace(" ", "-")

    @property
    def is_gear(self) -> bool:
        return self.type in _GEAR

    @property
    def is_in_use(self) -> bool:
        return not self.is_gear or (self.system.equipped and not self.is_dormant)

    @property
    def is_dormant(self) -> bool:
        """Whether its magic waits for attunement."""
        return self.system.attunement in ("required", "1") and not self.system.attuned


class ActorData(Part):
    """What must be sound. `Workings` holds every other field, beside the effects on it."""

    strength: Number = _at("abilities.str.value")
    dexterity: Number = _at("abilities.dex.value")
    constitution: Number = _at("abilities.con.value")
    intelligence: Number = _at("abilities.int.value")
    wisdom: Number = _at("abilities.wis.value")
    charisma: Number = _at("abilities.cha.value")
    hp: Number | None = _at("attributes.hp.value", default=None)
    max_hp: Number = _at("attributes.hp.max", default=0)
    walk: Text = _at("attributes.movement.walk", default="")
    xp: Number = _at("details.xp.value", default=0)
    first_class: Text = _at("details.originalClass", default="")


class Actor(Part):
    name: Text
    system: ActorData = _at("system", "data")
    raw_system: Any = _at("system", "data")
    flags: dict[str, Any] = _at("flags.dnd5e", default={})
    items: Many[Item]
    effects: Many[Effect]

    def items_of(self, *kinds: str) -> list[Item]:
        return [item for item in self.items if item.type in kinds]
