"""What only an item has: the forms in which it is made, and the spells that it casts."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.packs.values import Count, DamageType, Data, Feet, Name, Number, Title, one_of
from rules.terms import MAX_SPELL_LEVEL

MAX_BONUS = 5

WEAPONS = (
    "any", "sword", "axe", "battleaxe", "blowgun", "club", "hand crossbow", "heavy crossbow",
    "light crossbow", "dagger", "dart", "flail", "glaive", "greataxe", "greatclub", "greatsword",
    "halberd", "handaxe", "javelin", "lance", "light hammer", "longbow", "longsword", "mace",
    "maul", "morningstar", "net", "pike", "quarterstaff", "rapier", "scimitar", "shortbow",
    "shortsword", "sickle", "sling", "spear", "trident", "war pick", "warhammer", "whip",
)  # fmt: skip
ARMORS = (
    "any", "light", "medium", "heavy", "shield", "breastplate", "chain mail", "chain shirt",
    "half plate", "hide", "leather", "padded", "plate", "ring mail", "scale mail", "splint",
    "studded leather",
)  # fmt: skip
WeaponForm = Annotated[Name, *one_of(WEAPONS)]
ArmorForm = Annotated[Name, *one_of(ARMORS)]
Slot = Annotated[int, Field(ge=1, le=MAX_SPELL_LEVEL, strict=True)]


class Make(Data):
    """How a magic weapon or suit differs from the common one."""

    deals: DamageType | None = None
    finesse: bool = False
    thrown: Feet = 0
    """Its normal range. Its long range is three times that."""
    supple: bool = False
    """As armour, it asks for no Strength and does not hinder Stealth."""

    @model_validator(mode="after")
    def _differs(self) -> Self:
        if not any(self.stated.values()):
            raise ValueError("it changes nothing: give `deals`, `finesse`, `thrown` or `supple`")
        return self


class Cast(Data):
    """A spell that an item casts. Its short form is only the spell's name."""

    spell: Title
    level: Slot | None = None
    """Unless stated, the spell's own."""
    price: Count = 1
    """In charges, which are the item's `uses`. With none, or at 0, it is free."""
    up_to: Slot | None = None
    """The highest level, at one more charge for each."""
    dc: Count | None = None
    """Unless stated, its bearer's spell save DC."""
    to_hit: Number | None = None
    """Unless stated, its bearer's spell attack bonus."""
    pool: Title | None = None
    """The counter that pays for it, if not the first of the item's `uses`."""
    time: Literal["action", "bonus action"] | None = None
    """Unless stated, the spell's own."""
    concentration: bool | None = None
    """Likewise."""
    on_self: bool = False
    """It can be cast only on, or around, its bearer."""

    @model_validator(mode="before")
    @classmethod
    def _spelt_out(cls, given: object) -> object:
        return {"spell": given} if isinstance(given, str) else given
