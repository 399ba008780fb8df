"""The parts of a Foundry actor that are read, in the dnd5e system's old and new layouts."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BeforeValidator, Field

from bot.importers.characters.shapes import Many, Number, Part, Several, Text
from rules.model import SKILLS, Ability, Recharge
from rules.names import fold

ABILITIES = {ability[:3].lower(): ability for ability in Ability}
_ODD_KEYS = {
    "Intimidation": "itm",
    "Perception": "prc",
    "Performance": "prf",
    "Sleight of Hand": "slt",
}
SKILL_KEYS = {_ODD_KEYS.get(skill, skill[:3].lower()): skill for skill in SKILLS}
_WAYS = ("custom", "multiply", "add", "downgrade", "upgrade", "override")  # by mode
_RECHARGES = {
    Recharge.ROUND: {"turn", "turnStart", "turnEnd", "round"},
    Recharge.SHORT_REST: {"sr"},
    Recharge.LONG_REST: {"lr", "day", "dawn", "dusk"},
}
_GEAR = ("weapon", "equipment", "consumable", "tool", "container", "backpack", "loot")


def at(*paths: str, default: Any = ...) -> Any:
    """A field at the first of these dotted paths that the file has."""
    choices = AliasChoices(*(AliasPath(*path.split(".")) for path in paths))
    return Field(default, validation_alias=choices)


def _values(raw: Any) -> Any:
    return list(raw.values()) if isinstance(raw, Mapping) else raw


def _ticked(raw: Any) -> Any:
    return [key for key, ticked in raw.items() if ticked] if isinstance(raw, Mapping) else raw


def _html(raw: Any) -> Any:
    text = raw.get("value") if isinstance(raw, Mapping) else raw
    return text if isinstance(text, str) else ""


Training = Annotated[float, Field(ge=0, le=2)]  # 1 is proficiency, and 2 expertise
Keyed = BeforeValidator(_values)  # a list in some versions, and a mapping by ID in others
Flags = Annotated[Several[Text], BeforeValidator(_ticked)]  # a list, or a mapping to true or false


class Change(Part):
    key: Text = ""
    value: Any = ""
    mode: int | Text = at("mode", "type", default=2)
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
    id: Text = at("_id", default="")
    name: Text = at("name", "label", default="")
    disabled: bool = False
    transfer: bool = True  # on an item: it applies to the owner
    origin: Text = ""
    type: Text = ""
    changes: Several[Change] = at("changes", "system.changes", default=[])
    lasts: dict[str, Any] = at("duration", default={})
    statuses: Many[Text]
    status: Text = at("flags.core.statusId", default="")
    endings: Flags = at("flags.dae.specialDuration", default=[])  # a common module's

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
    is_custom: bool = at("custom.enabled", default=False)
    formula: Text = at("custom.formula", default="")


class Recovery(Part):
    period: Text = ""
    formula: Text = ""  # of how many return, if not all


class Limited(Part):
    """An item or an activity, which may have only so many uses."""

    most_uses: Text = at("uses.max", default="")
    uses_per: Text = at("uses.per", default="")
    recovery: Several[Recovery] | Text = at("uses.recovery", default="")

    @property
    def recoveries(self) -> list[Recovery]:
        if isinstance(self.recovery, str):
            return [Recovery(period=self.uses_per, formula=self.recovery)]
        return [*self.recovery, Recovery(period=self.uses_per)]

    @property
    def recharge(self) -> Recharge:
        periods = {each.period for each in self.recoveries}
        return next((r for r, named in _RECHARGES.items() if named & periods), Recharge.NEVER)


class Activity(Limited):
    id: Text = at("_id", default="")
    name: Text = ""
    type: Text = ""
    ability: Text = at("attack.ability", default="")
    bonus: Text = at("attack.bonus", default="")
    flat: bool = at("attack.flat", default=False)
    includes_base: bool = at("damage.includeBase", default=True)
    parts: Several[DamagePart] = at("damage.parts", default=[])
    costs: Several[Any] = at("consumption.targets", default=[])


class Step(Part):
    value: Text | None = None
    number: Number | None = at("number", "n", default=None)
    faces: Number | None = at("faces", "die", default=None)


class Scale(Part):
    identifier: Text = ""
    steps: dict[Text, Step] = at("scale", default={})  # by level


class Advancement(Part):
    type: Text = ""
    title: Text = ""
    value: Any = None
    configuration: Scale = Scale()


class ItemData(Limited):
    edition: Text = at("source.rules", default="")
    identifier: Text = ""
    description: Annotated[str, BeforeValidator(_html)] = ""
    quantity: Any = 1
    category: Text = at("type.value", "weaponType", "armor.type", default="")
    subtype: Text = at("type.subtype", default="")
    base_item: Text = at("type.baseItem", "baseItem", default="")
    equipped: bool = False
    attuned: bool = False
    attunement: Text = ""  # "required" or, in old files, 1 for required and 2 for attuned
    rarity: Text = ""
    properties: Flags = Field(default_factory=list)
    magical_bonus: Text = at("magicalBonus", "armor.magicalBonus", default="")
    # Classes and races.
    levels: int = Field(default=1, ge=0, le=20)
    subclass: Text = ""
    class_identifier: Text = ""
    hit_die: Text = at("hd.denomination", "hitDice", default="d8")
    advancement: Annotated[Several[Advancement], Keyed] = Field(default_factory=list)
    casts_with: Text = at("spellcasting.ability", default="")
    movement: dict[Text, Any] = Field(default_factory=dict)
    darkvision: Text = at("senses.ranges.darkvision", "senses.darkvision", default="")
    sense_units: Text = at("senses.units", default="")
    # Armour.
    armour_class: Text = at("armor.value", default="")
    most_dexterity: Number | None = at("armor.dex", default=None)
    # Weapons.
    proficient: Training | None = None
    ability: Text = ""
    attack_bonus: Text = at("attack.bonus", "attackBonus", default="")
    flat: bool = at("attack.flat", default=False)
    range: Text = at("range.value", default="")
    long_range: Text = at("range.long", default="")
    units: Text = at("range.units", default="")
    reach: Text = at("range.reach", default="")
    action_type: Text = ""
    parts: Several[Several[Text | None]] = at("damage.parts", default=[])
    versatile: DamagePart | Text = at("damage.versatile", default="")
    noisy: bool | None = at("stealth", default=None)
    base: DamagePart | None = at("damage.base", default=None)
    activities: Annotated[Several[Activity], Keyed] = Field(default_factory=list)
    # Features and spells.
    lasts: Text = at("duration.units", default="")
    level: Number = 1
    method: Text = at("method", "preparation.mode", default="")
    source_class: Text = at("sourceItem", "sourceClass", default="")


class Item(Part):
    id: Text = at("_id", default="")
    name: Text
    type: Text
    system: ItemData = at("system", "data", default=ItemData())
    raw_system: Any = at("system", "data", default=None)
    effects: Many[Effect]
    cast_by: Text = at("flags.dnd5e.cachedFor", default="")  # a spell's item, and its activity
    copy_of: Text = at("_stats.compendiumSource", "flags.dnd5e.sourceId", default="")

    @property
    def identifier(self) -> str:
        """It stays in English when the name is translated."""
        return self.system.identifier or self.name.lower().replace(" ", "-")

    def is_called(self, reference: str) -> bool:
        """By its ID, its identifier or its original, as other items refer to it."""
        return reference in (self.id, self.copy_of) or reference.split(":")[-1] == self.identifier

    @property
    def is_magic(self) -> bool:
        data = self.system
        rare = fold(data.rarity) not in ("", "common")
        return self.is_gear and ("mgc" in data.properties or rare or data.category == "potion")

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

    strength: Number = at("abilities.str.value")
    dexterity: Number = at("abilities.dex.value")
    constitution: Number = at("abilities.con.value")
    intelligence: Number = at("abilities.int.value")
    wisdom: Number = at("abilities.wis.value")
    charisma: Number = at("abilities.cha.value")
    hp: Number | None = at("attributes.hp.value", default=None)
    max_hp: Number = at("attributes.hp.max", default=0)
    walk: Text = at("attributes.movement.walk", default="")
    darkvision: Text = at(
        "attributes.senses.ranges.darkvision", "attributes.senses.darkvision", default=""
    )
    sense_units: Text = at("attributes.senses.units", default="")
    xp: Number = at("details.xp.value", default=0)
    race: Any = at("details.race", default="")  # its name in old files, and then an item's ID
    first_class: Text = at("details.originalClass", default="")


class Actor(Part):
    name: Text
    system: ActorData = at("system", "data")
    raw_system: Any = at("system", "data")
    flags: dict[str, Any] = at("flags.dnd5e", default={})
    items: Many[Item]
    effects: Many[Effect]

    def items_of(self, *kinds: str) -> list[Item]:
        return [item for item in self.items if item.type in kinds]
