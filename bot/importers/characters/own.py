"""Our own character file. Every version that has been released must stay readable."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from bot import formats
from bot.importers.characters.shapes import shaped
from rules.characters import Build, checked
from rules.characters.outfitting import checked_inventory
from rules.characters.own import check_own
from rules.characters.progression import feat_called
from rules.model import Choice, Coins, Effect, Inventory, Possession, Vitals, values_of
from rules.model.coins import MAX_COINS
from rules.model.inventory import MAX_COUNT, MAX_ITEMS
from rules.names import MAX_NAME, titled
from rules.packs import MAX_ENTRIES, Entry, Ruleset, built_in
from rules.refusals import Unreadable
from rules.terms import Edition

FORMAT = "wego-character"
# The format of stored values that each version of the file was first written in. An upgrade that
# cannot safely be run on its own result needs a new version here, if it touches a Build.
_STORED_FORMATS = {1: 1}
VERSION = max(_STORED_FORMATS)
# What outlasts a fight with no caster or grappler behind it, and so means the same anywhere.
_PORTABLE = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
    *("dying", "stable", "dead"),
)

Count = Annotated[int, Field(ge=0, le=1_000_000)]
Metal = Literal["pp", "gp", "ep", "sp", "cp"]
Name = Annotated[str, Field(max_length=MAX_NAME)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class _Condition(_Strict):
    name: Literal[_PORTABLE]  # type: ignore[valid-type]
    rounds: Count | None = None
    amount: Annotated[int, Field(ge=0, le=6)] = 0  # of exhaustion
    detail: Name = ""


class _Item(_Strict):
    name: Annotated[str, Field(max_length=2 * MAX_NAME)]  # as a scroll's is longer than its spell's
    count: Annotated[int, Field(ge=1, le=MAX_COUNT)] = 1
    equipped: bool = False
    own: str = ""


class _File(_Strict):
    format: str
    version: int
    build: Build
    xp: Annotated[str, Field(pattern=r"^[0-9]{1,200}(/[1-9][0-9]{0,199})?$")]  # a fraction
    wounds: Count = 0
    temp_hp: Count = 0
    spent: dict[Name, Count] = Field(default_factory=dict, max_length=200)
    reactions: dict[Name, Choice] = Field(default_factory=dict, max_length=200)
    conditions: list[_Condition] = Field(default_factory=list, max_length=len(_PORTABLE))
    homebrew: list[Name] = Field(default_factory=list, max_length=MAX_ENTRIES)  # spells and feats
    items: list[_Item] = Field(default_factory=list, max_length=MAX_ITEMS)
    coins: dict[Metal, Annotated[int, Field(ge=0, le=MAX_COINS)]] = Field(default_factory=dict)
    unpacked: list[Name] = Field(default_factory=list, max_length=MAX_ITEMS)
    edition: Edition | None = None  # unless it is the first


class Read(NamedTuple):
    build: Build
    xp: Fraction
    vitals: Vitals
    # Homebrew that this campaign lacks. A spell is left out, and a feat is kept by name.
    spells_lacking: list[str]
    feats_lacking: list[str]
    edition: Edition


def export_character(
    build: Build, xp: Fraction, vitals: Vitals, ruleset: Ruleset | None = None
) -> bytes:
    conditions = {
        effect.name: _Condition(
            name=effect.name, rounds=effect.rounds, amount=effect.amount, detail=effect.detail
        )
        for effect in vitals.effects
        if effect.name in _PORTABLE and effect.casting is None
    }
    ruleset = ruleset or built_in()
    here, anywhere = (_entries(build, each) for each in (ruleset, ruleset.base))
    homebrew = [name for name in here if here[name] and not anywhere[name]]
    file = _File.model_construct(
        format=FORMAT,
        version=VERSION,
        build=build,
        xp=str(xp),
        wounds=max(0, vitals.wounds),  # Aid can put it over its own maximum
        temp_hp=vitals.temp_hp,
        spent=dict(sorted(vitals.spent.items())),
        reactions=dict(sorted(vitals.choices.items())),
        conditions=list(conditions.values()),
        homebrew=homebrew,
        items=[_Item.model_construct(**values_of(each)) for each in vitals.inventory.items],
        coins={metal: n for metal, n in vitals.inventory.coins._asdict().items() if n},
        unpacked=list(vitals.inventory.unpacked),
        edition=None if ruleset.edition is Edition.E2014 else ruleset.edition,
    ).model_dump(mode="json")
    # The first release refuses these.
    for newer in ("homebrew", "items", "coins", "unpacked", "edition"):
        if not file[newer]:
            del file[newer]
    for attack in file["build"]["attacks"]:
        attack["tags"] = attack["tags"] and sorted(attack["tags"])  # a set has no order of its own
    return json.dumps(file, indent=2, ensure_ascii=False).encode() + b"\n"


def recognises(raw: Mapping[str, Any]) -> bool:
    return raw.get("format") == FORMAT


def read(raw: Mapping[str, Any], ruleset: Ruleset) -> Read:
    if isinstance(version := raw.get("version"), int) and version > VERSION:
        raise Unreadable("This character was saved by a newer WEGO. Ask the bot's host to upgrade.")
    if isinstance(version, int) and version in _STORED_FORMATS:
        with suppress(LookupError, TypeError, AttributeError):  # `shaped` says what is amiss
            raw = formats.upgraded("character file", raw, _STORED_FORMATS[version])
    file = shaped(_File, raw, "a WEGO character")
    check_own(file.build.own)
    effects = (
        Effect(c.name, lasts=c.rounds, amount=c.amount, detail=c.detail) for c in file.conditions
    )
    vitals = Vitals(file.wounds, file.temp_hp, file.spent, tuple(effects), file.reactions)
    items = (Possession(**vars(each)) for each in file.items)
    inventory = Inventory(tuple(items), Coins(**file.coins), tuple(file.unpacked))
    vitals = replace(vitals, inventory=checked_inventory(inventory, ruleset))
    build, known = file.build, _entries(file.build, ruleset)
    secret = {name for name, entry in known.items() if entry and entry.secret}
    lacking = secret | {name for name in file.homebrew if not known.get(name)}
    kept = replace(
        build,
        spells=tuple(name for name in build.spells if name not in lacking),
        grants=tuple(grant for grant in build.grants if grant.spell not in lacking),
        feats=tuple(name for name in build.feats if name not in secret),
    )
    spells, feats = ([n for n in names if n in lacking] for names in (build.spells, build.feats))
    xp, edition = Fraction(file.xp), file.edition or Edition.E2014
    return Read(checked(kept, ruleset), xp, vitals, spells, list(map(titled, feats)), edition)


def _entries(build: Build, ruleset: Ruleset) -> dict[str, Entry | None]:
    ruleset = ruleset.with_own(build.own)
    spells = {name: ruleset.find_spell(name) for name in build.spells}
    return {**spells, **{name: feat_called(name, ruleset) for name in build.feats}}
