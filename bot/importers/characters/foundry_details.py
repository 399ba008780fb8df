"""What a Foundry item does when it is used, in the dnd5e system's old and new layouts.

The sheet needs none of this, so an item whose details are unsound still has its words read.
"""

from typing import Annotated, Any

from pydantic import Field, ValidationError

from bot.importers.characters.foundry_file import DamagePart, Flags, Item, Keyed, Limited, at
from bot.importers.characters.shapes import Number, Part, Several, Text

_OLD_TYPES = {
    **dict.fromkeys(("mwak", "rwak", "msak", "rsak"), "attack"),
    **{"save": "save", "heal": "heal", "abil": "check", "summ": "summon", "ench": "enchant"},
}
HEALING, TEMP_HP = "healing", "temphp"  # among the types of damage


class Roll(DamagePart):
    grows: Text = at("scaling.mode", default="")  # with each level, or for "half" every second one
    more_dice: Number = at("scaling.number", default=1)
    more: Text = at("scaling.formula", default="")

    @property
    def written(self) -> str:
        dice = f"{self.number or 1}d{self.denomination}" if self.denomination else ""
        return self.formula if self.is_custom else " + ".join(filter(None, (dice, self.bonus)))


class Price(Part):
    type: Text = ""
    item: Text = at("target", default="")  # whose uses it spends, if not its own
    value: Text = at("value", "amount", default="1")


class Applied(Part):
    id: Text = at("_id", default="")
    on_save: bool = False  # even if that succeeds


class Aimed(Limited):
    """An activity or, for a spell and in old files, its item."""

    takes: Text = at("activation.type", default="")
    takes_count: Text = at("activation.value", "activation.cost", default="1")
    moment: str = at("activation.condition", default="")
    lasts: Text = at("duration.units", default="")
    lasts_count: Text = at("duration.value", default="")
    range: Text = at("range.value", default="")
    units: Text = at("range.units", default="")
    shape: Text = at("target.template.type", "target.type", default="")
    size: Text = at("target.template.size", "target.value", default="")
    width: Text = at("target.template.width", "target.width", default="")
    size_units: Text = at("target.template.units", "target.units", default="")
    affects: Text = at("target.affects.type", "target.type", default="")
    count: Text = at("target.affects.count", default="")
    chooses: bool = at("target.affects.choice", default=False)


class Use(Aimed):
    """Foundry's activity."""

    id: Text = at("_id", default="")
    name: Text = ""
    type: Text = ""
    own_range: bool = at("range.override", default=False)
    own_target: bool = at("target.override", default=False)
    ability: Text = at("attack.ability", default="")
    bonus: Text = at("attack.bonus", default="")
    attacks_with: Text = at("attack.type.classification", default="")
    flat: bool = at("attack.flat", default=False)
    saves: Several[Text] | Text = at("save.ability", default="")
    dc_by: Text = at("save.dc.calculation", default="")
    dc: Text = at("save.dc.formula", default="")
    on_save: Text = at("damage.onSave", default="")
    parts: Several[Roll] = at("damage.parts", default=[])
    healing: Roll | None = None
    applies: Several[Applied] = at("effects", default=[])
    prices: Several[Price] = at("consumption.targets", default=[])
    upcasts: bool = at("consumption.scaling.allowed", default=False)
    most_steps: Text = at("consumption.scaling.max", default="")
    spell: Text = at("spell.uuid", default="")
    spell_level: Number = at("spell.level", default=0)
    own_numbers: bool = at("spell.challenge.override", default=False)
    spell_dc: Number = at("spell.challenge.save", default=0)
    spell_attack: Number | None = at("spell.challenge.attack", default=None)

    @property
    def rolls(self) -> list[Roll]:
        return [roll for roll in (*self.parts, self.healing) if roll and roll.written]


class Details(Aimed):
    school: Text = ""
    components: Flags = at("properties", "components", default=[])
    used_up: bool = at("uses.autoDestroy", default=False)
    activities: Annotated[Several[Use], Keyed] = Field(default_factory=list)
    # An old file's one activity.
    old_save: Text = at("save.ability", default="")
    old_dc: Text = at("save.dc", default="")
    old_dc_by: Text = at("save.scaling", default="spell")
    old_growth: Text = at("scaling.mode", default="none")
    old_more: Text = at("scaling.formula", default="")
    old_price: Price = at("consume", default=Price())


def details_of(item: Item) -> Details | None:
    """With every activity complete in itself. None if a field holds the wrong kind of value."""
    try:
        details = Details.model_validate(item.raw_system or {})
    except ValidationError:
        return None
    if not details.activities and (item.system.action_type or details.takes):
        uses = [_old_use(item, details)]
    elif item.type == "spell":
        uses = [_inherited(use, details) for use in details.activities]
    else:
        return details
    return details.model_copy(update={"activities": uses})


def _inherited(use: Use, spell: Details) -> Use:
    fields = ["lasts", "lasts_count"]
    fields += [] if use.own_range else ["range", "units"]
    target = ["shape", "size", "width", "size_units", "affects", "count", "chooses"]
    fields += [] if use.own_target else target
    return use.model_copy(update={name: getattr(spell, name) for name in fields})


def _old_use(item: Item, details: Details) -> Use:
    data = item.system
    rolls: list[Roll] = []
    for formula, kind, *_ in ([*part, "", ""] for part in data.parts):
        grows = details.old_growth != "none" and not rolls and (details.old_more or not data.level)
        growth = {"grows": "whole", "more": details.old_more} if grows else {}
        fields: dict[str, Any] = {"is_custom": True, "formula": formula or "", **growth}
        rolls.append(Roll(types=[kind] if kind else []).model_copy(update=fields))
    prices = [Price().model_copy(update={"type": "itemUses"})] if details.most_uses else []
    if (price := details.old_price).type and price.item:
        kind = "itemUses" if price.type == "charges" else price.type
        prices.append(price.model_copy(update={"type": kind}))
    shared = Aimed.model_fields.keys() - Limited.model_fields.keys()
    return Use().model_copy(
        update={name: getattr(details, name) for name in shared}
        | {
            "type": _OLD_TYPES.get(data.action_type, "damage" if rolls else "utility"),
            "count": details.size if details.affects in ("creature", "ally", "enemy") else "",
            "ability": data.ability,
            "bonus": data.attack_bonus,
            "flat": data.flat,
            "saves": details.old_save,
            "dc_by": {"spell": "spellcasting", "flat": ""}.get(
                details.old_dc_by, details.old_dc_by
            ),
            "dc": details.old_dc,
            "parts": rolls,
            "applies": [
                Applied().model_copy(update={"id": e.id}) for e in item.effects if not e.transfer
            ],
            "prices": prices,
        }
    )
