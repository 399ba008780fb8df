"""Characters, and the record of their XP."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Any

from sqlalchemy import bindparam, select

from bot.store import damage
from bot.store.campaigns import Campaign
from bot.store.codec import BUILD, VITALS
from bot.store.damage import Damaged, noticing
from bot.store.schema import characters, members, xp_awards
from bot.store.transactions import Reader, Writer
from rules.characters import Build, retitled, sheet_of
from rules.model import HouseRules, Sheet, Vitals
from rules.names import fold, sort_key

AWARDS_KEPT = 1000

_IN_CAMPAIGN = (
    select(characters, members.c.member.label("used_by"))
    .outerjoin(members, members.c.active == characters.c.id)
    .where(characters.c.campaign == bindparam("campaign"))
)
_OWNED = _IN_CAMPAIGN.where(characters.c.owner == bindparam("owner"))
_SET_XP = characters.update().filter_by(id=bindparam("whose"))
_AWARDS = select(xp_awards.c.id).filter_by(character=bindparam("whose"))
_DROP_OLD_AWARDS = xp_awards.delete().where(
    xp_awards.c.id.in_(_AWARDS.order_by(xp_awards.c.id.desc()).offset(AWARDS_KEPT))
)


@dataclass(frozen=True)
class Character:
    id: int
    campaign_id: int
    owner: int
    build: Build
    vitals: Vitals
    xp: Fraction
    sheet: Sheet
    fight: int | None = None  # the running fight that it is in
    active: bool = False

    @property
    def name(self) -> str:
        return self.build.name


@dataclass(frozen=True)
class LostCharacter:
    """One whose sheet or vitals cannot be read."""

    id: int
    owner: int
    name: str
    damage: Damaged
    fight: int | None
    active: bool


async def of(db: Reader, campaign: Campaign, owner: int | None = None) -> list[Character]:
    """A campaign's sound characters, or one member's among them, in order of name."""
    return (await roster(db, campaign, owner))[0]


async def roster(
    db: Reader, campaign: Campaign, owner: int | None = None
) -> tuple[list[Character], list[LostCharacter]]:
    query = _IN_CAMPAIGN if owner is None else _OWNED
    rows = (await db.read(query, {"campaign": campaign.id, "owner": owner})).all()
    return await asyncio.to_thread(_roster, rows, campaign.rules)


async def ids_in(db: Reader, fight: int) -> set[int]:
    return set((await db.read(select(characters.c.id).filter_by(encounter=fight))).scalars())


async def free(db: Writer, fight: int) -> None:
    await db.write(characters.update().filter_by(encounter=fight).values(encounter=None))


async def add(db: Writer, campaign: Campaign, character: Character) -> int:
    row = {"campaign": campaign.id, "owner": character.owner, **_fields(character, campaign)}
    return await db.add(characters, row)


async def save(db: Writer, campaign: Campaign, character: Character) -> None:
    await db.update(characters, character.id, _fields(character, campaign))


async def set_vitals(
    db: Writer, campaign: Campaign, character: int, vitals: Vitals, fight: int | None
) -> None:
    row = {"vitals": VITALS.dump(vitals, campaign.rules.ruleset), "encounter": fight}
    await db.update(characters, character, row)


async def award(db: Writer, earned: Mapping[int, Fraction], reason: str, now: datetime) -> None:
    """Adds XP, or takes it away, for those not deleted: a whole party in four statements."""
    if not (paid := [character for character, xp in earned.items() if xp]):
        return
    query = select(characters.c.id, characters.c.xp).where(characters.c.id.in_(paid))
    before = {row.id: Fraction(row.xp) for row in await db.read(query)}
    if not before:
        return
    totals = [{"whose": key, "xp": str(max(0, xp + earned[key]))} for key, xp in before.items()]
    await db.write(_SET_XP, totals)
    why = {"reason": reason, "at": now.timestamp()}
    await db.insert(
        xp_awards, [{"character": key, "xp": str(earned[key]), **why} for key in before]
    )
    await db.write(_DROP_OLD_AWARDS, [{"whose": key} for key in before])


async def delete(db: Writer, character: int) -> None:
    await db.write(characters.delete().where(characters.c.id == character))


def _fields(character: Character, campaign: Campaign) -> dict[str, str]:
    return {
        "folded_name": fold(character.name),
        "build": BUILD.dump(character.build),
        "vitals": VITALS.dump(character.vitals, campaign.rules.ruleset),
        "xp": str(character.xp),
    }


def character_in(row: Any, rules: HouseRules, *, active: bool) -> Character:
    with noticing(damage.BUILD.called(str(row.folded_name).title())):
        build = retitled(BUILD.load(row.build), rules.ruleset)
        xp = Fraction(row.xp)
    with noticing(damage.VITALS.called(build.name)):
        vitals = VITALS.load(row.vitals, rules.ruleset)
    with noticing(damage.BUILD.called(build.name)):
        sheet = sheet_of(build, rules, vitals.inventory)
    return Character(
        row.id, row.campaign, row.owner, build, vitals, xp, sheet, row.encounter, active
    )


def _roster(rows: Sequence[Any], rules: HouseRules) -> tuple[list[Character], list[LostCharacter]]:
    sound, lost = [], []
    for row in rows:
        active = row.used_by is not None
        try:
            sound.append(character_in(row, rules, active=active))
        except Damaged as trouble:
            name = trouble.thing.name
            lost.append(LostCharacter(row.id, row.owner, name, trouble, row.encounter, active))
    return sorted(sound, key=lambda character: sort_key(character.name)), lost
