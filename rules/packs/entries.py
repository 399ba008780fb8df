"""A pack, and its kinds of entry."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.grid.light import Glow
from rules.names import titled
from rules.packs.benefits import Benefit, Kit, Reached, Weapons
from rules.packs.gear import MAX_BONUS, ArmorForm, Cast, Make, WeaponForm
from rules.packs.modifiers import Modifier
from rules.packs.outcomes import Activity, Outcome
from rules.packs.predicates import Conditional
from rules.packs.triggers import Paid, Trigger
from rules.packs.values import (
    INSTANT,
    MAX_LIST,
    Count,
    CreatureType,
    Data,
    Dice,
    Feet,
    Fixed,
    Name,
    Some,
    Text,
    Time,
    Title,
    or_short,
)
from rules.terms import MAX_SPELL_LEVEL, Choice, Cost, Murk, Recharge, Wall

FEAT, STYLE, OPTION, SPECIES = "feat", "style", "option", "species"  # how a feature is chosen
MAX_ENTRIES = 5000  # in a pack, and in a campaign
MAX_KEPT = 2 * MAX_ENTRIES  # with those that a campaign has removed

Level = Annotated[int, Field(ge=0, le=MAX_SPELL_LEVEL, strict=True)]


class Uses(Conditional):
    """A counter."""

    count: Fixed
    recharge: Recharge = Recharge.LONG_REST
    roll: Annotated[int, Field(ge=2, le=6)] = 6
    """The lowest face of a d6 that recharges it, if it recharges by a roll."""
    regains: Dice | None = None
    """So many return at each recharge, and not all. For dawn, recharge at a long rest."""
    crumbles: bool = False
    """Of an item: as its last charge is spent, a 1 on a d20 destroys it."""
    name: Title | None = None
    """Unless stated, its entry's title."""

    @model_validator(mode="after")
    def _asks_little(self) -> Self:
        for clause in self.clauses:
            if others := clause.stated.keys() - {"me", "rule"}:
                raise ValueError(f"only `me` and `rule` can be asked here, not `{min(others)}`")
        return self


class Called(Data):
    """Creatures of the SRD that an action brings, for its user's player to order."""

    creatures: Annotated[Some[Name], Field(min_length=1)]
    """Of several kinds, a die picks one."""
    count: Dice = 1
    lasts: Time = "1 hour"
    concentration: bool = False
    most: Count = 0
    """If stated, it calls no more while so many are there."""


class Move(Paid, Activity):
    """An action that an entry gives its bearer."""

    name: Title | None = None
    """Unless stated, that of `like`, or else its entry's title."""
    cost: Literal["action", "bonus action", "free", "legendary action"] = "action"
    like: Literal["Dash", "Disengage", "Dodge", "Hide", "Help", "Search", "Shove"] | None = None
    """It is this ordinary action, at its own cost."""
    weapon: Weapons | None = None
    """It is an attack with each of these or, given a `name`, the best. `damage` sets its dice."""
    routine: Some[Title] = ()
    """It is these attacks of its bearer's sheet, one after another."""
    teleports: bool = False
    """It takes its bearer to the square, or to the side of the creature, at which it is aimed."""
    calls: Called | None = None
    restores: Annotated[int, Field(ge=0, le=5, strict=True)] = 0
    """A spent spell slot of up to this level comes back, or its worth in spell points."""
    refills: Title | None = None
    """One use of this counter comes back."""
    slot: Annotated[int, Field(ge=0, le=5, strict=True)] = 0
    """Its price is a spell slot of this level, or its worth in spell points."""
    ends: bool = False
    """In a condition: it ends that condition. With a `save`, only if that succeeds."""
    script: Name | None = None
    """Built-in packs only: the script that performs it."""

    @model_validator(mode="after")
    def _asks_little(self) -> Self:
        for clause in self.clauses:
            asked = (clause.stated.keys() - {"me", "rule", "choice"}) | (
                clause.me.stated.keys() & {"wounded", "bloodied", "acted", "moved"}
                if clause.me
                else set()
            )
            if asked:
                raise ValueError(f"`{min(asked)}` cannot be asked of an action")
        return self

    @model_validator(mode="after")
    def _borrows_it_whole(self) -> Self:
        paid = {"name", "cost", "tags", "pool", "price", "when", "unless"}
        for field, more in (("weapon", {"damage", "range"}), ("routine", set())):
            if getattr(self, field) and (idle := self.stated.keys() - {field, *paid, *more}):
                raise ValueError(f"`{min(idle)}` does not go with `{field}`. Use a trigger")
        if self.weapon and (len(self.damage) > 1 or self.range not in ("self", "touch")):
            raise ValueError('a `weapon` takes one `damage`, and no `range` but "touch"')
        return self


class Shine(Data):
    """Light, in feet."""

    bright: Feet = 0
    dim: Feet = 0
    """So much farther."""

    @property
    def glow(self) -> Glow:
        return Glow(self.bright, self.dim)


class Sight(Data):
    """Senses, in feet. Of two that a creature has, the longer counts."""

    darkvision: Feet = 0
    truesight: Feet = 0
    tremorsense: Feet = 0
    devils_sight: Feet = 0
    """It sees in darkness, even if that is magical, as in bright light."""
    umbral: bool = False
    """In darkness, the darkvision of others misses it."""


class Entry(Data):
    kind: ClassVar[str]

    _key: str = ""
    _is_built_in: bool = False  # a GM's spell must not take the name of an action's script

    title: Title | None = None
    """What players read. Unless stated, its key with capitals."""
    aliases: Some[Title] = ()
    text: Text = ""
    """The rule in words, for people. The bot does not read it."""
    secret: bool = False
    """It is offered to no one, and only the GM can look it up. For what is a monster's."""
    replaces: bool = False
    """Nothing is kept of an earlier entry of this name. Otherwise, only stated fields change."""
    retired: bool = False
    """It is no longer offered, but goes on working for whoever has it."""
    modifiers: Some[Modifier] = ()
    triggers: Some[Trigger] = ()
    light: Shine | None = None
    """Shed by its bearer; by an item that is equipped; by a spell's area, or else its caster."""
    standing: Choice | None = None
    """Its triggers are a choice, which /reactions lists with this default."""
    priority: Annotated[int, Field(ge=-100, le=100)] = 0
    """Among a creature's entries, the highest goes first. Then they go by key."""
    script: bool | Name = False
    """Built-in packs only: the script of its name, or the one so named, does the rest."""

    @property
    def key(self) -> str:
        """Its name in its pack, by which it is stored. It never changes."""
        return self._key

    def keyed(self, key: str, *, built_in: bool = False) -> Self:
        copy = self.model_copy()
        copy._key, copy._is_built_in = key, built_in
        return copy

    @property
    def is_built_in(self) -> bool:
        return self._is_built_in

    @property
    def id(self) -> str:
        return f"{self.kind}.{self.key}"

    @property
    def own_pool(self) -> str:
        """The counter that pays for its actions and triggers, unless they name another."""
        return ""

    @property
    def name(self) -> str:
        """Its title."""
        return self.title or titled(self.key.replace("-", " ").replace("_", " "))


class Passive(Entry):
    """What a creature has, as against what it casts."""

    implies: Some[Name] = ()
    """Others that its bearer counts as having."""
    senses: Sight | None = None
    uses: Some[Uses] = ()
    actions: Some[Move] = ()
    option: bool = False
    """Its triggers and modifiers wait for an order to name it in `using`."""
    note: Text = ""
    """What the bot does not play. The GM is told as a fight begins, or as its bearer gains it."""
    shown: bool = True
    """As a condition, it appears on the board and in the story."""
    fades: bool = False
    """As a condition, its ending is not worth a line of the story."""
    spared: bool = False
    """The bot strikes its bearer only when it is told to."""
    exposes: bool | None = None
    """Attacks wait for it to land. Unless stated, if it gives attacks on its bearer advantage."""
    internal: bool = False
    """Built-in packs only: the engine's own, which no one can choose, give or change."""

    @property
    def own_pool(self) -> str:
        return (self.uses[0].name or self.name) if self.uses else ""


class Feat(Passive):
    """A class feature, a feat, a species or a trait."""

    kind = "feature"

    gained: Some[Reached] = ()
    """Who gains it, and when: `"monk 7"`, `"fighter (champion) 3"`, or for all `"level 5"`."""
    chosen: Name | None = None
    """As a `feat`, a `style`, a `species`, an `option`, or an option of the feature so named."""
    usual: bool = False
    """Whoever has that feature, and names none of its options, has this one."""
    usual_at: Some[Reached] = ()
    """Likewise, but only in one of these classes, and from that level."""
    other_options: Some[Name] = ()
    """Its options that have no entry. To name one is still to have chosen."""
    traits: Some[Name] = ()
    """Of a species: the features that come with it, which may include a broader species."""
    kit: Kit | None = None
    """Built-in packs only: in `fighter kit`, what a fighter starts with."""
    sheet: Some[Benefit] = ()


class Item(Passive):
    """It works while it is carried, unless it is armour, is `worn` or needs `attunement`."""

    kind = "item"

    sheet: Some[Benefit] = ()
    """Its `ac`, `hp`, `speed` and scores count on top of numbers that were given."""
    attunement: bool = False
    worn: bool = False
    """It works only while it is equipped."""
    consumed: bool = False
    """Using it uses it up or, if it has `uses`, using the last of those does."""
    weapon: Some[WeaponForm] = ()
    """It is one of these weapons: the first, unless another is named beside its title."""
    armor: Some[ArmorForm] = ()
    """Likewise, a suit or a shield."""
    bonus: Annotated[int, Field(ge=-MAX_BONUS, le=MAX_BONUS, strict=True)] = 0
    """To that weapon's attacks and damage, or to the AC of that armour."""
    made: Make | None = None
    casts: Some[Annotated[Cast, or_short("string")]] = ()

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if self.weapon and self.armor:
            raise ValueError("give `weapon` or `armor`, and not both")
        return self

    @property
    def own_pool(self) -> str:
        return super().own_pool or self.name * self.consumed


class Condition(Passive):
    kind = "condition"


class Verdict(Outcome):
    """One step of a ruling that is remembered. It lands on those whom the GM was asked about."""

    attack: (
        Literal[
            "melee weapon", "ranged weapon", "magic melee weapon", "magic ranged weapon",
            "melee spell", "ranged spell",
        ]
        | None
    ) = None  # fmt: skip
    """It makes an attack roll of this kind, and its outcome needs a hit."""
    to_hit: Fixed | None = None
    """Unless stated, the spell attack bonus."""
    within: Feet | None = None
    """It lands on those so near instead."""
    among: Literal["enemies", "allies", "everyone"] = "enemies"
    """Which of those."""
    around: Literal["user", "target"] = "user"
    """Whom they are near. A target is among them, and the user is not."""
    tell: Text = ""
    """A line for the story."""

    @model_validator(mode="after")
    def _asks_nothing(self) -> Self:
        if self.ruling:
            raise ValueError("a step cannot have a `ruling` of its own")
        return self


class Precedent(Passive):
    """A ruling that is remembered. The bot plays its steps where it would have asked the GM."""

    kind = "ruling"

    about: Title = ""
    """The spell, action, trait or feature that is asked about."""
    asked: Text = ""
    """The words that the GM was shown. If stated, it answers no other question."""
    who: Title | None = None
    """It is only for this character or kind of monster, who also has its `actions` and `uses`."""
    level: Level | None = None
    """It is only for a spell that is cast at this level."""
    words: Some[Text] = ()
    """Free text that orders its action."""
    steps: Some[Verdict] = ()
    """With none, nothing happens."""

    @model_validator(mode="after")
    def _only_answers(self) -> Self:
        if not self.about:
            raise ValueError("say in `about` what it is a ruling on")
        if idle := self.stated.keys() & {"modifiers", "triggers", "implies", "note", "option"}:
            raise ValueError(f"a ruling has no `{min(idle)}`. Make a feature for that")
        if (self.actions or self.uses) and not self.who:
            raise ValueError("say in `who` whose action it is")
        return self


class Zone(Data):
    """A spell's area that lasts."""

    at_once: bool = True
    """Its outcomes land as it appears."""
    lingers: bool = True
    """They land again on whoever starts a turn in it, or enters it."""
    at_end: bool = False
    """In place of a turn's start, at its end, or when the area moves. But only once a round."""
    later: Some[Outcome] = ()
    """In place of those outcomes, from then on."""
    once: bool = False
    """They do not land again on whoever still has one of their conditions."""
    holds: bool = False
    """Its conditions end on whoever is out of it."""
    difficult: bool = False
    obscures: bool = False
    """No one sees into it or through it, but by blindsight."""
    dark: bool = False
    """Likewise, but by magical darkness, which truesight and Devil's Sight pierce too."""
    wall: Wall | None = None
    """Its rim stops creatures. Unless `bars`, attacks and spells too. If `opaque`, also sight."""
    inside: Name | None = None
    """A condition that creatures have while they are in it."""
    moves: Feet = 0
    """How far its caster moves it, at the cost of `again`."""
    follows: bool = False
    """It stays around its caster."""
    drifts: Feet = 0
    """How far it goes from its caster in each round."""

    @property
    def murk(self) -> Murk | None:
        return Murk.FOG if self.obscures else Murk.DARKNESS if self.dark else None


class Summoned(Data):
    """Creatures of the SRD that a spell brings, for its caster's player to order."""

    creatures: Annotated[dict[Name, Fixed], Field(min_length=1, max_length=MAX_LIST)]
    """How many of each can be chosen with `using`, the default first."""
    types: Some[CreatureType] = ()
    """Any other of these types can be chosen, in the default's number."""
    cr: Fixed | None = None
    """The highest challenge rating."""
    groups: bool = False
    """Each of that number is up to eight, whose ratings add up to `cr`."""
    harmless: bool = False
    """They cannot attack."""


class Spell(Entry, Activity):
    """Its modifiers and triggers are those of whoever knows it."""

    kind = "spell"

    level: Level | None = None
    """0 for a cantrip. Every new spell states it."""
    school: Name | None = None
    classes: Some[Name] = ()
    time: Literal["action", "bonus action", "reaction"] | Time = "action"
    duration: Time = INSTANT
    longer: dict[Annotated[int, Field(ge=1, le=MAX_SPELL_LEVEL)], Time] = {}
    """Its duration from each of these levels on."""
    concentration: bool = False
    unbound_from: Level | None = None
    """The level from which it needs no concentration."""
    ritual: bool = False
    """A ritual caster can cast it between fights for no points, in ten minutes more."""
    verbal: bool = True
    dispellable: bool = True
    together: Feet = 0
    """Its other targets must be so near to the first."""
    narrated: bool = False
    """It has no bearing on a fight, so it is told and stops nothing."""
    ruled: bool = False
    """The GM is shown its whole text, and rules on whoever it lands on."""
    deferred: bool = False
    """Built-in packs only: its dice are for a script to roll."""
    again: Literal["action", "bonus action", "free"] | None = None
    """While it lasts, its caster can use it again at this cost: if `free`, once a round."""
    otherwise: Outcome | None = None
    """It lands on whoever makes the save, or has over `only.most_hp`."""
    zone: Zone | None = None
    summons: Summoned | None = None
    teleports: bool = False
    """It takes its caster to the square, or to the side of the creature, at which it is aimed."""
    wields: bool = False
    """Its caster attacks with its best melee weapon, and its outcomes are added to a hit."""
    hovers: Feet = 0
    """It is a floating weapon, which moves so far whenever it is used `again`."""
    marks: bool = False
    """It can be used `again` only once its victim drops, and then its conditions move."""
    sole: bool = False
    """Casting it ends its caster's earlier one."""

    @property
    def lowest(self) -> int:
        return self.level or 0

    @property
    def cost(self) -> Cost:
        return Cost(self.time) if self.time in (Cost.BONUS, Cost.REACTION) else Cost.ACTION

    @property
    def performer(self) -> str:
        """The script that performs it. That is also the effect which keeps it at work."""
        lasts = self.zone or self.again or self.summons
        scripted = self.script and not str(self.script).startswith("knows ")
        if scripted or lasts or self.teleports or self.wields or self.otherwise:
            return self.key if self._is_built_in else self.id
        return ""

    def is_called(self, name: str) -> bool:
        return name == self.name or name in self.aliases

    @property
    def is_played(self) -> bool:
        """Otherwise, unless it is narrated, it is put to the GM whole."""
        return bool(
            self.script
            or self.zone
            or self.summons
            or self.teleports
            or self.wields
            or self.otherwise
            or self.ruled
            or any(outcome.lands_something for outcome in self.outcomes)
        )


class Pack(Data):
    """Spells, features, items, conditions and rulings, each in a table under its name."""

    spell: dict[Name, Spell] = {}
    feature: dict[Name, Feat] = {}
    item: dict[Name, Item] = {}
    condition: dict[Name, Condition] = {}
    ruling: dict[Name, Precedent] = {}

    @property
    def entries(self) -> Iterator[Entry]:
        """Each with its key."""
        for table in (self.spell, self.feature, self.item, self.condition, self.ruling):
            yield from (entry.keyed(key) for key, entry in table.items())


KINDS: dict[str, type[Entry]] = {
    kind.kind: kind for kind in (Spell, Feat, Item, Condition, Precedent)
}
