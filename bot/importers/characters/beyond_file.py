"""The parts of a D&D Beyond character file that are read."""

from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, Field

from bot.importers.characters.shapes import Many, Number, Part, Several, Text

StatId = Annotated[int, Field(ge=1, le=6)]  # Strength to Charisma
_SKILLS = (
    *("Athletics", "Acrobatics", "Sleight of Hand", "Stealth", "Arcana", "History"),
    *("Investigation", "Nature", "Religion", "Animal Handling", "Insight", "Medicine"),
    *("Perception", "Survival", "Deception", "Intimidation", "Performance", "Persuasion"),
)
SKILL_IDS = dict(enumerate(_SKILLS, 2))
_CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated"),
    *("invisible", "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned"),
    *("unconscious", "diseased"),
)
CONDITION_IDS = dict(enumerate(_CONDITIONS, 1))


def _defined(key: str, default: Any = ...) -> Any:
    """A field that sits one level down, in the entry's `definition`."""
    return Field(default, validation_alias=AliasPath("definition", key))


class Stat(Part):
    id: StatId
    value: Number | None = None


class Dice(Part):
    dice_string: Text = ""


class Modifier(Part):
    type: Text = ""
    sub_type: Text = ""
    value: Number = 0
    stat_id: StatId | None = None
    dice: Dice = Field(Dice(), validation_alias=AliasChoices("dice", "die"))
    bonus_types: Many[int]  # 1 adds the proficiency bonus
    lasts: Number = Field(0, validation_alias=AliasPath("duration", "durationInterval"))
    restriction: str = ""  # prose: it applies only sometimes
    component_id: int | None = None  # the feature that it comes from
    available_to_multiclass: bool = True


class Step(Part):
    """What a spell gains at a higher level."""

    level: Number = 0
    type_id: int = 0
    dice: Dice = Dice()


class Scaling(Part):
    steps: Several[Step] = Field(
        [], validation_alias=AliasPath("atHigherLevels", "higherLevelDefinitions")
    )


class SpellModifier(Modifier, Scaling):
    use_primary_stat: bool = False


class Activation(Part):
    activation_type: int = 0
    activation_time: Number = 0


class Duration(Part):
    duration_interval: Number = 0
    duration_unit: Text = ""
    duration_type: Text = ""


class Range(Part):
    origin: Text = ""
    range_value: Number = Field(default=0, validation_alias=AliasChoices("rangeValue", "range"))
    aoe_type: Text = ""
    aoe_value: Number = Field(default=0, validation_alias=AliasChoices("aoeValue", "aoeSize"))


class Named(Part):
    name: Text = ""


class Entry(Part):
    name: Text = _defined("name")
    id: int | None = _defined("id", None)
    component_id: int | None = None  # the feature that it comes from
    text: str = Field(
        "",
        validation_alias=AliasChoices(
            AliasPath("definition", "description"), AliasPath("definition", "snippet")
        ),
    )


class ClassFeature(Entry):
    level: Number = _defined("requiredLevel", 1)


class Class(Entry):
    key: int | None = Field(None, validation_alias="id")
    level: int = Field(ge=1, le=20)
    casts_with: StatId | None = _defined("spellCastingAbilityId", None)
    is_starting_class: bool = False
    subclass_definition: Named = Named()
    class_features: Many[ClassFeature]


class Speeds(Part):
    walk: Number = 30
    burrow: Number = 0
    climb: Number = 0
    fly: Number = 0
    swim: Number = 0


class WeightSpeeds(Part):
    normal: Speeds = Speeds()


class Race(Part):
    full_name: Text = ""
    base_name: Text = ""
    size_id: int = 4
    weight_speeds: WeightSpeeds = WeightSpeeds()
    racial_traits: Several[Entry] = Field(default_factory=list)


class ItemKind(Part):
    name: Text
    id: int | None = None
    description: str = ""
    type: Text = ""  # for a weapon, the plain one that it is a kind of
    filter_type: Text = ""
    magic: bool = False
    base_item_id: Text = ""
    can_equip: bool = True
    can_attune: bool = False
    is_consumable: bool = False
    granted_modifiers: Many[Modifier]
    armor_class: Number = 0
    armor_type_id: int = 0
    strength_requirement: Number = 0
    base_armor_name: Text = ""
    attack_type: int = 1  # 2 is ranged
    category_id: int = 1  # 2 is martial
    damage: Dice = Dice()
    fixed_damage: Number = 0
    damage_type: Text = ""
    range: Number = 0
    long_range: Number = 0
    properties: Many[Named]


class Uses(Part):
    max_uses: Number = 0
    reset_type: int | Text = 2  # 1 is a short rest. An item has it in words.
    stat_modifier_uses_id: StatId | None = None
    use_proficiency_bonus: bool = False
    min_number_consumed: Number = 0
    max_number_consumed: Number = 0


class CustomItem(Named):
    quantity: Number = 1


class Currencies(Part):
    pp: int = 0
    gp: int = 0
    ep: int = 0
    sp: int = 0
    cp: int = 0


class Item(Part):
    id: Text = ""
    definition: ItemKind
    equipped: bool = False
    is_attuned: bool = False
    quantity: Number = 1
    limited_use: Uses | None = None

    @property
    def powers(self) -> list[Modifier]:
        """What it grants to someone who has it in hand or on."""
        dormant = self.definition.can_attune and not self.is_attuned
        return [] if dormant or self.definition.is_consumable else self.definition.granted_modifiers


class SpellKind(Scaling):
    name: Text
    level: Number = 1
    school: Text = ""
    description: str = ""
    activation: Activation = Activation()
    casting_time_description: str = ""
    duration: Duration = Duration()
    range: Range = Range()
    concentration: bool = False
    ritual: bool = False
    components: Many[int]
    save_dc_ability_id: StatId | None = None
    requires_attack_roll: bool = False
    as_part_of_weapon_attack: bool = False
    scale_type: Text = ""
    modifiers: Many[SpellModifier]


class Spell(Entry):
    definition: SpellKind
    level: Number = _defined("level", 1)
    limited_use: Uses | None = None
    uses_spell_slot: bool | None = None
    spell_casting_ability_id: StatId | None = None
    cast_at_level: Number = 0
    cast_only_as_ritual: bool = False
    override_save_dc: Number = 0


class Spellbook(Part):
    character_class_id: int | None = None
    spells: Many[Spell]


class Action(Named):
    component_id: int | None = None  # the feature that it comes from
    text: str = Field("", validation_alias=AliasChoices("description", "snippet"))
    activation: Activation = Activation()
    range: Range = Range()
    ability_modifier_stat_id: int | None = None
    save_stat_id: int | None = None
    fixed_save_dc: Number = 0
    damage_type_id: int = 0
    dice: Dice = Dice()
    attack_type_range: int = 0  # 0 unless it is an attack
    limited_use: Uses | None = None


class CustomAction(Named):
    stat_id: StatId | None = None
    is_proficient: bool = False
    to_hit_bonus: Number = 0
    fixed_to_hit: Number | None = None
    dice_count: Number = 0
    dice_type: Number = 0
    fixed_value: Number = 0
    damage_bonus: Number = 0
    damage_type_id: int = 0
    save_stat_id: int | None = None
    range: Number = 0
    long_range: Number = 0


class Customisation(Part):
    """Something that the player typed over the sheet."""

    type_id: int
    value_id: Text = ""  # the item or skill that it is about
    value_type_id: Text = ""  # the kind of thing that it is about
    value: Any = None


class Defence(Part):
    type: int = 0
    adjustment_id: int = Field(0, validation_alias=AliasChoices("adjustmentId", "id"))


class CustomSpeed(Part):
    movement_id: int = 0
    distance: Number = 0


class CustomProficiency(Named):
    type: int = 0  # 1 is a skill
    proficiency_level: int = 3


class Condition(Part):
    id: int
    level: Number = 0


class Replacement(Part):
    """An optional class feature, which may take the place of a usual one."""

    affected_class_feature_id: int | None = None


class Character(Part):
    name: Text
    classes: list[Class] = Field(min_length=1, max_length=20)
    stats: list[Stat] = Field(max_length=6)
    bonus_stats: Many[Stat]
    override_stats: Many[Stat]
    base_hit_points: Number
    bonus_hit_points: Number = 0
    override_hit_points: Number = 0
    removed_hit_points: Number = 0
    temporary_hit_points: Number = 0
    conditions: Many[Condition]
    background_feats: Several[Named] = Field(
        [], validation_alias=AliasPath("background", "definition", "grantedFeats")
    )
    optional_class_features: Many[Replacement]
    custom_proficiencies: Many[CustomProficiency]
    current_xp: Number = 0
    race: Race = Race()
    inventory: Many[Item]
    custom_items: Many[CustomItem]
    currencies: Currencies = Currencies()
    feats: Many[Entry]
    class_spells: Many[Spellbook]
    custom_actions: Many[CustomAction]
    custom_defense_adjustments: Many[Defence]
    custom_speeds: Many[CustomSpeed]
    character_values: Many[Customisation]
    # These four are keyed by source: race, class, background, feat or item.
    modifiers: dict[str, Several[Modifier]] = Field(default_factory=dict)
    options: dict[str, Several[Entry]] = Field(default_factory=dict)
    spells: dict[str, Several[Spell]] = Field(default_factory=dict)
    actions: dict[str, Several[Action]] = Field(default_factory=dict)
