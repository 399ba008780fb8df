"""Characters, and the record of their XP."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Any

from sqlalchemy import bindparam, select

from bot.store.campaigns import Campaign
from bot.store.codec import BUILD, VITALS
from bot.store.schema import characters, members, xp_awards
from bot.store.transactions import Reader, Writer
from rules.characters import Build, sheet_of
from rules.model import Sheet, Vitals
from rules.names import fold, sort_key

AWARDS_KEPT = 1000

_IN_CAMPAIGN = (
    select(characters, members.c.member.label("used_by"))
    .outerjoin(members, members.c.active == characters.c.id)
    .where(characters.c.campaign == bindparam("campaign"))
)
_OWNED = _IN_CAMPAIGN.where(characters.c.owner == bindparam("owner"))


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


async def of(db: Reader, campaign: Campaign, owner: int | None = None) -> list[Character]:
    """A campaign's characters, or one member's among them, in order of name."""
    query = _IN_CAMPAIGN if owner is None else _OWNED
    rows = (await db.read(query, {"campaign": campaign.id, "owner": owner})).all()
    return await asyncio.to_thread(_characters, rows, campaign)


async def add(db: Writer, character: Character) -> int:
    row = {"campaign": character.campaign_id, "owner": character.owner, **_fields(character)}
    return await db.add(characters, row)


async def save(db: Writer, character: Character) -> None:
    await db.update(characters, character.id, _fields(character))


async def set_vitals(db: Writer, character: int, vitals: Vitals, fight: int | None) -> None:
    row = {"vitals": VITALS.dump(vitals), "encounter": fight}
    await db.update(characters, character, row)


async def award(db: Writer, character: int, xp: Fraction, reason: str, now: datetime) -> None:
    """Adds XP, or takes it away, unless the character has been deleted."""
    this, its = characters.c.id == character, xp_awards.c.character == character
    before = (await db.read(select(characters.c.xp).where(this))).scalar()
    if before is None or not xp:
        return
    await db.update(characters, character, {"xp": str(max(0, Fraction(before) + xp))})
    row = {"character": character, "xp": str(xp), "reason": reason, "at": now.timestamp()}
    await db.insert(xp_awards, row)
    old = select(xp_awards.c.id).where(its).order_by(xp_awards.c.id.desc()).offset(AWARDS_KEPT)
    await db.write(xp_awards.delete().where(xp_awards.c.id.in_(old)))


async def delete(db: Writer, character: int) -> None:
    await db.write(characters.delete().where(characters.c.id == character))


def _fields(character: Character) -> dict[str, str]:
    return {
        "folded_name": fold(character.name),
        "build": BUILD.dump(character.build),
        "vitals": VITALS.dump(character.vitals),
        "xp": str(character.xp),
    }


def _characters(rows: Sequence[Any], campaign: Campaign) -> list[Character]:
    found = [
        Character(
            id=row.id,
            campaign_id=row.campaign,
            owner=row.owner,
            build=(build := BUILD.load(row.build)),
            vitals=VITALS.load(row.vitals),
            xp=Fraction(row.xp),
            sheet=sheet_of(build, campaign.rules),
            fight=row.encounter,
            active=row.used_by is not None,
        )
        for row in rows
    ]
    return sorted(found, key=lambda character: sort_key(character.name))
