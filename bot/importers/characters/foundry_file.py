"""The parts of a Foundry actor that are read, in the dnd5e system's old and new layouts."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BeforeValidator, Field

from bot.importers.characters.shapes import Many, Number, Part, Several, Text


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


class Effect(Part):
    name: Text = _at("name", "label", default="")
    disabled: bool = False
    transfer: bool = True  # on an item: it applies to the owner
    origin: Text = ""
    type: Text = ""
    changes: Several[Change] = _at("changes", "system.changes", default=[])
    lasts: dict[str, Any] = _at("duration", default={})


class DamagePart(Part):
    number: Number = 0
    denomination: Number = 0
    bonus: Text = ""
    types: Many[Text]
    is_custom: bool = _at("custom.enabled", default=False)
    formula: Text = _at("custom.formula", default="")


class Activity(Part):
    type: Text = ""
    ability: Text = _at("attack.ability", default="")
    bonus: Text = _at("attack.bonus", default="")
    flat: bool = _at("attack.flat", default=False)
    parts: Several[DamagePart] = _at("damage.parts", default=[])


class Advancement(Part):
    type: Text = ""
    value: Any = None


class Recovery(Part):
    period: Text = ""


class ItemData(Part):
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
    walk: Text = _at("movement.walk", default="")
    # Armour.
    armour_class: Number = _at("armor.value", default=0)
    most_dexterity: Number | None = _at("armor.dex", default=None)
    # Weapons.
    proficient: Training | None = None
    ability: Text = ""
    attack_bonus: Text = _at("attack.bonus", "attackBonus", default="")
    flat: bool = _at("attack.flat", default=False)
    range: Text = _at("range.value", default="")
    long_range: Text = _at("range.long", default="")
    parts: Several[Several[Text | None]] = _at("damage.parts", default=[])
    base: DamagePart | None = _at("damage.base", default=None)
    activities: Annotated[Several[Activity], Keyed] = Field(default_factory=list)
    # Features and spells.
    most_uses: Text = _at("uses.max", default="")
    uses_per: Text = _at("uses.per", default="")
    recovery: Several[Recovery] | Text = _at("uses.recovery", default="")


class Item(Part):
    id: Text = _at("_id", default="")
    name: Text
    type: Text
    system: ItemData = _at("system", "data", default=ItemData())
    effects: Many[Effect]

    @property
    def is_dormant(self) -> bool:
        """Whether its magic waits for attunement."""
        return self.system.attunement in ("required", "1") and not self.system.attuned


class Score(Part):
    value: Number
    proficient: Training = 0
    save_bonus: Text = _at("bonuses.save", default="")


class Scores(Part):
    strength: Score = _at("str")
    dexterity: Score = _at("dex")
    constitution: Score = _at("con")
    intelligence: Score = _at("int")
    wisdom: Score = _at("wis")
    charisma: Score = _at("cha")


class Skill(Part):
    value: Training = 0
    bonus: Text = _at("bonuses.check", default="")


class ActorData(Part):
    abilities: Scores
    skills: dict[Text, Skill] = Field(default_factory=dict)
    hp: Number | None = _at("attributes.hp.value", default=None)
    max_hp: Number = _at("attributes.hp.max", default=0)
    hp_each_level: Text = _at("attributes.hp.bonuses.level", default="")
    hp_overall: Text = _at("attributes.hp.bonuses.overall", default="")
    ac_way: Text = _at("attributes.ac.calc", default="")
    ac_flat: Number = _at("attributes.ac.flat", "attributes.ac.value", default=0)
    ac_formula: Text = _at("attributes.ac.formula", default="")
    walk: Text = _at("attributes.movement.walk", default="")
    xp: Number = _at("details.xp.value", default=0)
    first_class: Text = _at("details.originalClass", default="")
    size: Text = _at("traits.size", default="")
    resistances: Flags = _at("traits.dr.value", default=[])
    immunities: Flags = _at("traits.di.value", default=[])
    vulnerabilities: Flags = _at("traits.dv.value", default=[])
    weapon_training: Flags = _at("traits.weaponProf.value", default=[])
    bonuses: dict[Text, dict[Text, Text]] = Field(default_factory=dict)


class Actor(Part):
    name: Text
    system: ActorData = _at("system", "data")
    items: Many[Item]
    effects: Many[Effect]
