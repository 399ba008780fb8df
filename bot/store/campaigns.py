"""Campaigns and their members."""

from collections.abc import Iterable
from dataclasses import field
from enum import StrEnum
from functools import lru_cache
from typing import Any

from sqlalchemy import bindparam, func, literal, select

from bot.store import homebrew
from bot.store.codec import RULES
from bot.store.damage import SETTINGS, Damaged, noticing
from bot.store.schema import campaigns, members
from bot.store.transactions import Reader, Writer
from rules.model import Actor, HouseRules, evolve, frozen
from rules.terms import Edition

DEFAULT_NAME = "Main campaign"

_NOTABLE = (members.c.campaign == campaigns.c.id) & (members.c.gm | ~members.c.dms)
_ALL = select(campaigns, members.c.member, members.c.gm, members.c.dms).outerjoin(members, _NOTABLE)
_BY_ID = _ALL.where(campaigns.c.id == bindparam("id"))
_AT = _ALL.where(
    campaigns.c.guild == bindparam("guild"),
    campaigns.c.channel.in_([bindparam("channel"), bindparam("parent"), literal(0)]),
)
_THEIRS = members.alias()
_OF_MEMBER = _ALL.where(
    campaigns.c.id.in_(select(_THEIRS.c.campaign).filter_by(member=bindparam("member")))
)
_MOVE_CLOCK = (
    campaigns.update()
    .filter_by(id=bindparam("campaign"))
    .values(seconds=campaigns.c.seconds + bindparam("passed"))
)


class PaceOffer(StrEnum):
    """The occasions on which a campaign is offered the quick pace, once each."""

    START = "start"
    LAST_CALL = "last call"
    DEADLINE = "deadline"


@frozen
class Campaign:
    id: int  # 0 until something is saved in it
    guild: int
    channel: int | None = None  # None for the server's default
    name: str = DEFAULT_NAME
    gms: frozenset[int] = frozenset()
    rules: HouseRules = field(default_factory=HouseRules)
    seconds: int = 0
    without_dms: frozenset[int] = frozenset()
    pace_offers: frozenset[str] = frozenset()  # those that have been made
    homebrew: int = 0  # its revision, as `rules.ruleset` has it
    #: Its settings cannot be read, and `rules` only stands in for them.
    damage: Damaged | None = field(default=None, compare=False)

    def actor(self, member: int) -> Actor:
        return Actor(member, gm=member in self.gms)

    def is_due(self, offer: PaceOffer) -> bool:
        return not self.rules.quick_pace and offer not in self.pace_offers


async def by_id(db: Reader, campaign: int) -> Campaign | None:
    return next(iter(await _found(db, await db.look_up(_BY_ID, {"id": campaign}))), None)


async def at(db: Reader, guild: int, channel: int, parent: int | None) -> Campaign:
    """The campaign of a thread, else of its channel, else of the server."""
    places = [channel, parent or 0, 0]
    where = {"guild": guild, "channel": channel, "parent": parent or 0}
    found = await _found(db, await db.look_up(_AT, where))
    return min(found, key=lambda c: places.index(c.channel or 0), default=Campaign(0, guild))


async def of_member(db: Reader, member: int) -> list[Campaign]:
    return await _found(db, await db.read(_OF_MEMBER, {"member": member}))


async def everywhere(db: Reader) -> list[Campaign]:
    return await _found(db, await db.read(_ALL))


async def count(db: Reader, guild: int) -> int:
    return int((await db.read(select(func.count()).where(campaigns.c.guild == guild))).scalar_one())


async def add(db: Writer, campaign: Campaign) -> int:
    row = {
        "guild": campaign.guild,
        "channel": campaign.channel or 0,
        "name": campaign.name,
        "rules": RULES.dump(campaign.rules),
        "seconds": campaign.seconds,
    }
    return await db.add(campaigns, row)


async def set_rules(db: Writer, campaign: int, rules: HouseRules) -> None:
    await db.update(campaigns, campaign, {"rules": RULES.dump(rules)})


async def set_pace_offers(db: Writer, campaign: int, made: Iterable[str]) -> None:
    await db.update(campaigns, campaign, {"pace_offers": ",".join(sorted(made))})


async def move_clock(db: Writer, campaign: int, seconds: int) -> None:
    if seconds:
        await db.write(_MOVE_CLOCK, {"campaign": campaign, "passed": seconds})


async def set_member(db: Writer, campaign: int, member: int, **changes: Any) -> None:
    await db.insert_or_update(members, [{"campaign": campaign, "member": member, **changes}])


async def set_dms(db: Writer, member: int, on: bool) -> None:
    await db.write(members.update().where(members.c.member == member).values(dms=on))


async def _found(db: Reader, joined: Iterable[Any]) -> list[Campaign]:
    rows: dict[int, list[Any]] = {}
    for row in joined:
        rows.setdefault(row.id, []).append(row)
    return [await _with_homebrew(db, _campaign(rows[campaign])) for campaign in sorted(rows)]


async def _with_homebrew(db: Reader, campaign: Campaign) -> Campaign:
    if not campaign.homebrew:
        return campaign
    ruleset = await homebrew.ruleset(db, campaign.id, campaign.homebrew, campaign.rules.edition)
    return evolve(campaign, rules=evolve(campaign.rules, ruleset=ruleset))


def edition_in(stored: str) -> Edition:
    """Of a campaign's stored settings. Damaged ones are the usual ones."""
    try:
        return _rules(stored).edition
    except Damaged:
        return Edition.E2014


@lru_cache(maxsize=1024)
def _rules(stored: str) -> HouseRules:
    with noticing(SETTINGS):
        return RULES.load(stored)


def _campaign(rows: list[Any]) -> Campaign:
    first = rows[0]
    try:
        rules, damage = _rules(first.rules), None
    except Damaged as trouble:
        rules, damage = HouseRules(), trouble
    return Campaign(
        id=first.id,
        guild=first.guild,
        channel=first.channel or None,
        name=first.name,
        gms=frozenset(row.member for row in rows if row.gm),
        rules=rules,
        damage=damage,
        homebrew=first.homebrew or 0,
        seconds=first.seconds,
        without_dms=frozenset(row.member for row in rows if row.member and not row.dms),
        pace_offers=frozenset(filter(None, (first.pace_offers or "").split(","))),
    )
