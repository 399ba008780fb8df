"""The small values that entries are made of: names, dice, amounts and lengths of time."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    GetPydanticSchema,
    SerializerFunctionWrapHandler,
    StrictInt,
    StringConstraints,
    WithJsonSchema,
    model_serializer,
    model_validator,
)

from rules.names import MAX_NAME, listed, signed, suggest
from rules.terms import (
    DAMAGE_TYPES,
    OWN_DAMAGE_TYPE,
    ROUNDS_IN,
    Ability,
)

T = TypeVar("T")

MAX_LIST = 24
MAX_TEXT = 8000
MAX_DICE = 100  # in one amount, before it scales
MAX_SIDES = 100
MAX_NUMBER = 10_000

ABILITIES = {ability.name.lower(): ability for ability in Ability}
_TERM = r"(\d{0,5})d(\d{1,5})|(\d{1,6})"
_SUM = re.compile(rf"[+-]?(?:{_TERM})(?:[+-](?:{_TERM})){{0,7}}")
_TIME = re.compile(r"([1-9]\d{0,3}) (round|minute|hour|day)s?")


class Data(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        use_attribute_docstrings=True,
        defer_build=True,  # most are only ever validated as part of a Pack
    )

    @property
    def stated(self) -> dict[str, Any]:
        """The fields that its pack gives."""
        given = self.model_fields_set
        return {name: value for name, value in vars(self).items() if name in given}


def _as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else (value,)


def _one_or_many(schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
    many = handler(schema)
    return {"anyOf": [many["items"], many]}


def or_short(*kinds: str) -> GetPydanticSchema:
    """Tells the JSON Schema that a table has a short form."""
    return GetPydanticSchema(
        get_pydantic_json_schema=lambda schema, handler: {
            "anyOf": [{"type": list(kinds)}, handler(schema)]
        }
    )


#: One, or a list of them.
Some = Annotated[
    tuple[T, ...],
    Field(max_length=MAX_LIST),
    BeforeValidator(_as_list),
    GetPydanticSchema(get_pydantic_json_schema=_one_or_many),
]


def _on_one_line(text: str) -> str:
    if not text.replace("\xa0", " ").isprintable():
        raise ValueError("must be plain text on one line")
    return " ".join(text.split())


def _in_lower_case(name: str) -> str:
    if len(name.lower()) > MAX_NAME:  # as İ grows a dot, and it could not be read back
        raise ValueError(f"is over {MAX_NAME} characters long in lower case")
    return name.lower()


def _storable(text: str) -> str:
    if re.search(r"[\0\ud800-\udfff]", text):
        raise ValueError("holds a character that cannot be saved")
    return text


Title = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME),
    AfterValidator(_on_one_line),
]
Name = Annotated[Title, AfterValidator(_in_lower_case)]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT), AfterValidator(_storable)]
Feet = Annotated[int, Field(ge=0, le=MAX_NUMBER, strict=True)]
Count = Annotated[int, Field(ge=0, le=MAX_NUMBER, strict=True)]
Number = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER, strict=True)]
Factor = Annotated[float, Field(ge=-10, le=10)]
AbilityName = Literal["str", "dex", "con", "int", "wis", "cha"]
SizeName = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
CreatureType = Literal[
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant",
    "humanoid", "monstrosity", "ooze", "plant", "undead",
]  # fmt: skip
#: A number that an amount can read. An ability stands for its modifier.
Stat = Literal[
    "str", "dex", "con", "int", "wis", "cha", "proficiency", "level",
    "artificer level", "barbarian level", "bard level", "cleric level", "druid level",
    "fighter level", "monk level", "paladin level", "ranger level", "rogue level",
    "sorcerer level", "warlock level", "wizard level",
    "spell level", "spellcasting", "amount", "damage",
]  # fmt: skip
STATS: tuple[str, ...] = get_args(Stat)


def one_of(names: Sequence[str]) -> tuple[AfterValidator, WithJsonSchema]:
    """For a closed set that is worked out, and so cannot be a Literal."""

    def known(name: str) -> str:
        if name not in names:
            near = suggest(name, names, 4) or [each for each in names if "." not in each]
            raise ValueError(f"“{name}” is unknown here. Try {listed(near, 'or')}")
        return name

    return AfterValidator(known), WithJsonSchema({"enum": list(names)})


def damage_type(name: str) -> str:
    """One of the usual ones, or a word of a book's own that is no slip for one."""
    if name not in DAMAGE_TYPES:
        near = suggest(name, DAMAGE_TYPES, 4)
        if near or not re.fullmatch(OWN_DAMAGE_TYPE, name):
            raise ValueError(
                f"“{name}” is no damage type. Try {listed(near or DAMAGE_TYPES, 'or')}"
            )
    return name


DamageType = Annotated[
    Name,
    AfterValidator(damage_type),
    WithJsonSchema({"type": "string", "pattern": "^[a-z]{3,20}$", "examples": list(DAMAGE_TYPES)}),
]


def terms_of(dice: str) -> Counter[int]:
    """How many of each die, by its sides. Under 0 is the flat part."""
    terms: Counter[int] = Counter()
    for sign, count, sides, flat in re.findall(rf"([+-]?)(?:{_TERM})", dice):
        terms[int(sides or 0)] += int(f"{sign}{flat or count or 1}")
    return terms


def dice_of(terms: Counter[int]) -> str:
    dice = "".join(f"{count:+}d{sides}" for sides, count in terms.items() if sides and count)
    return (dice + (f"{terms[0]:+}" if terms[0] or not dice else "")).removeprefix("+")


def _checked_dice(given: int | str) -> int | str:
    dice = signed(str(given)).replace(" ", "").lower()
    if not _SUM.fullmatch(dice) or re.search(r"d0+(?!\d)", dice):
        raise ValueError("must be a number, or dice such as 2d6+3")
    terms = terms_of(dice)
    if sum(abs(count) for sides, count in terms.items() if sides) > MAX_DICE:
        raise ValueError(f"has over {MAX_DICE} dice")
    if max(terms) > MAX_SIDES or abs(terms[0]) > MAX_NUMBER:
        raise ValueError(f"has a die of over {MAX_SIDES} sides, or a number over {MAX_NUMBER:,}")
    return dice if "d" in dice else terms[0]


Dice = Annotated[
    StrictInt | Annotated[str, StringConstraints(max_length=MAX_NAME)],
    AfterValidator(_checked_dice),
]


class Scaled(Data):
    """Dice or a number, and how it grows. Its short form is only the dice: `2` or `"1d4"`."""

    dice: Dice = 0
    by: Stat | None = None
    """What `table` and `per_level` go by: unless stated, a spell's level as cast, or `level`."""
    table: Annotated[dict[int, Dice], Field(max_length=MAX_LIST)] = {}
    """In place of `dice`, from each of these levels on."""
    per_level: Dice = 0
    """Added for each level above `above`, or for `every` so many."""
    above: Count | None = None
    """Unless stated, the spell's own level."""
    every: Annotated[int, Field(ge=1, le=20)] = 1
    cantrip: bool = False
    """It doubles at level 5, triples at 11 and quadruples at 17."""
    plus: Some[Stat] = ()
    times: Factor = 1
    """What the sum of `plus` is multiplied by."""
    round_up: bool = False
    least: Number | None = None
    """The least that its flat part can be."""

    @model_validator(mode="before")
    @classmethod
    def _spelt_out(cls, given: object) -> object:
        return cls.short_form(given) if isinstance(given, int | str) else given

    @classmethod
    def short_form(cls, given: int | str) -> dict[str, object]:
        return {"plus": given} if given in STATS else {"dice": given}

    @model_serializer(mode="wrap")
    def _shortened(self, whole: SerializerFunctionWrapHandler) -> Any:
        fields = whole(self)
        if fields.keys() == {"dice", "type"}:
            return f"{fields['dice']} {fields['type']}"
        return fields["dice"] if fields.keys() == {"dice"} else fields

    @property
    def is_rolled(self) -> bool:
        return any(isinstance(d, str) for d in (self.dice, self.per_level, *self.table.values()))

    @model_validator(mode="after")
    def _grows_within_bounds(self) -> Self:
        if sum(abs(n) for sides, n in terms_of(str(self.per_level)).items() if sides) > 10:
            raise ValueError("per_level has over 10 dice")
        return self


class Hurt(Scaled):
    """Damage of one type. Its short form is `"8d6 fire"`."""

    type: DamageType | None = None
    """Unless stated, that of the damage to which it is added."""

    @classmethod
    def short_form(cls, given: int | str) -> dict[str, object]:
        dice, _, kind = str(given).rpartition(" ")
        typed = dice and kind.isalpha() and given not in STATS
        return super().short_form(dice) | {"type": kind} if typed else super().short_form(given)


def _not_rolled(amount: Scaled) -> Scaled:
    if amount.is_rolled:
        raise ValueError("must be a number, and not dice")
    return amount


Amount = Annotated[Scaled, or_short("integer", "string")]
Fixed = Annotated[Amount, AfterValidator(_not_rolled)]
Damage = Annotated[Hurt, or_short("integer", "string")]

INSTANT, FOREVER = "instant", "forever"


def _checked_time(time: str) -> str:
    if time not in (INSTANT, FOREVER) and not _TIME.fullmatch(time):
        raise ValueError(f'must be "{INSTANT}", "{FOREVER}", or a time such as "1 minute"')
    return time


Time = Annotated[Name, AfterValidator(_checked_time)]


def rounds_in(time: str) -> int | None:
    """0 for an instant, and None for what has no end."""
    if length := _TIME.fullmatch(time):
        return int(length[1]) * ROUNDS_IN[length[2]]
    return 0 if time == INSTANT else None


def time_of(rounds: int) -> str:
    """In the largest unit that fits it."""
    unit = max(
        (u for u, length in ROUNDS_IN.items() if not rounds % length), key=ROUNDS_IN.__getitem__
    )
    count = rounds // ROUNDS_IN[unit]
    return f"{count} {unit}{'s' * (count > 1)}"
