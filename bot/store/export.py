"""The store as JSON, for its admin or for one member. Dice seeds are never in it."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from sqlalchemy import select

from bot.store import (
    asked_rolls,
    campaigns,
    characters,
    codec,
    encounters,
    history,
    homebrew,
    saved_fights,
    schema,
)
from bot.store.campaigns import Campaign
from bot.store.characters import Character
from bot.store.damage import Damaged, noticing
from bot.store.database import Database
from bot.store.encounters import Encounter
from bot.store.transactions import Reader
from rules import engine
from rules.characters import class_line, spell_points_left
from rules.model import Actor, Fight, Sheet
from rules.model.commands import Join
from rules.packs import pack_of, plain
from rules.views import fight_view, plain_conditions
from rules.views.types import CreatureView

FORMAT = 1
Record = dict[str, Any]


async def everything(database: Database) -> Record:
    """All that a GM could know, on every server, less what is damaged: see `survey`."""
    found: Record = {"format": FORMAT, "campaigns": [], "characters": [], "encounters": []}
    async with database.frozen() as db:
        for campaign in await campaigns.everywhere(db):
            found["campaigns"].append(await _campaign(db, campaign))
            found["characters"] += await _characters(db, campaign, None)
        ids = await db.read(select(schema.encounters.c.id).order_by(schema.encounters.c.id))
        for encounter_id in ids.scalars().all():
            if encounter := await encounters.if_sound(db, encounter_id):
                found["encounters"].append(await asyncio.to_thread(_encounter, encounter))
    found["characters"].sort(key=lambda character: character["id"])
    return found


async def of_member(database: Database, member: int) -> Record:
    """All that is kept about one member, and no one else's secrets."""
    found: Record = {"format": FORMAT, "member": member}
    found |= {"campaigns": [], "characters": [], "fights": []}
    damaged: list[str] = []
    async with database.frozen() as db:
        for campaign in await campaigns.of_member(db, member):
            role = {"gm": member in campaign.gms, "dms": member not in campaign.without_dms}
            asked = (kept.asked for kept in await asked_rolls.of(db, campaign.id, member=member))
            rolls = [{"what": each.roll.what, "result": each.result} for each in asked]
            found["campaigns"].append(_named(campaign) | role | ({"rolls": rolls} if rolls else {}))
            found["characters"] += await _characters(db, campaign, member)
            _, lost = await characters.roster(db, campaign, member)
            damaged += [str(each.damage) for each in lost]
            for played in await encounters.played_by(db, member, campaign.id):
                try:
                    if encounter := await encounters.by_id(db, played):
                        found["fights"].append(await _part_in(db, encounter, member))
                except Damaged as damage:
                    damaged.append(str(damage))
        if prepared := await encounters.prepared_by(db, member):
            try:
                if encounter := await encounters.by_id(db, prepared):
                    found["preparing"] = await asyncio.to_thread(_encounter, encounter)
            except Damaged as damage:
                damaged.append(str(damage))
    return found | ({"damaged": damaged} if damaged else {})


def _named(campaign: Campaign) -> Record:
    return {name: getattr(campaign, name) for name in ("id", "name", "guild", "channel")}


async def _campaign(db: Reader, campaign: Campaign) -> Record:
    table = schema.monsters
    sheets = await db.read(
        select(table.c.sheet).filter_by(campaign=campaign.id).order_by(table.c.name)
    )
    shelf = await homebrew.shelf(db, campaign.id, campaign.homebrew, campaign.rules.edition)
    entries = [kept.entry for kept in shelf.kept.values() if not kept.damage]
    entries += (kept.entry for kept in shelf.aside)
    rules = codec.RULES.plain(campaign.rules)
    return _named(campaign) | {
        "gms": sorted(campaign.gms),
        "seconds": campaign.seconds,
        "rules": None if campaign.damage else rules | {"off": sorted(campaign.rules.off)},
        "bestiary": _sound(_sheet, sheets.scalars()),
        "homebrew": await asyncio.to_thread(plain, pack_of(entries)),
        "saved_fights": await _saved_fights(db, campaign),
    }


async def _saved_fights(db: Reader, campaign: Campaign) -> list[Record]:
    records = []
    for name in await saved_fights.names(db, campaign.id):
        with suppress(Damaged):
            saved = await saved_fights.named(db, campaign, name)
            place = await asyncio.to_thread(_place, saved.fight)
            records.append({"name": name, "title": saved.fight.name, **place})
    return records


async def _characters(db: Reader, campaign: Campaign, owner: int | None) -> list[Record]:
    records = []
    for character in await characters.of(db, campaign, owner):
        encounter = await encounters.if_sound(db, character.fight) if character.fight else None
        join = Join(character.id, character.owner, character.sheet, character.vitals)
        fight = encounter.fight if encounter else engine.camp(campaign.rules, [join])
        record = await asyncio.to_thread(_character, character, fight)
        records.append(record | {"xp_awards": await _awards(db, character)})
    return records


def _character(character: Character, fight: Fight) -> Record:
    creature = next(each for each in fight.creatures if each.character == character.id)
    now = next(view for view in _seen_by_gm(fight) if view.id == creature.id)
    return {
        "id": character.id,
        "campaign": character.campaign_id,
        "owner": character.owner,
        "name": character.name,
        "class": class_line(character.build),
        "level": character.build.level,
        "species": character.build.species,
        **_state(now),
        "xp": float(character.xp),
        "xp_exact": str(character.xp),
        "scores": list(creature.sheet.scores),
        "spell_points": spell_points_left(character.sheet, character.vitals.spent),
        "items": [
            {"name": each.name, "count": each.count, "equipped": each.equipped}
            for each in character.vitals.inventory.items
        ],
        "coins": character.vitals.inventory.coins.gold,
        "spent": dict(character.vitals.spent),
        "reactions": dict(character.vitals.choices),
        "active": character.active,
        "encounter": character.fight,
        "build": codec.BUILD.plain(character.build),
    }


async def _awards(db: Reader, character: Character) -> list[Record]:
    table = schema.xp_awards
    rows = await db.read(select(table).filter_by(character=character.id).order_by(table.c.id))
    return _sound(lambda row: {"xp": float(Fraction(row.xp)), "reason": row.reason}, rows)


def _sheet(stored: str) -> Record:
    return _stat_block(codec.SHEET.load(stored))


def _sound(read: Callable[[Any], Record], stored: Iterable[Any]) -> list[Record]:
    records = []
    for each in stored:
        with suppress(Damaged), noticing():
            records.append(read(each))
    return records


def _encounter(encounter: Encounter) -> Record:
    fight = encounter.fight
    return {
        "id": encounter.id,
        "campaign": encounter.campaign,
        "channel": encounter.channel,
        "name": fight.name,
        "round": fight.round,
        "ended": fight.ended,
        "seconds": fight.seconds,
        "deadline_seconds": every.total_seconds() if (every := encounter.deadline_every) else None,
        **({"preparer": encounter.preparer} if encounter.preparer else {}),
        **_place(fight),
    }


def _place(fight: Fight) -> Record:
    return {
        "map": list(fight.grid.rows) if fight.grid else None,
        "edges": [
            {"between": [square.name for square in edge.squares], "mark": mark}
            for edge, mark in (fight.grid.partitions.items() if fight.grid else ())
        ],
        "creatures": [
            {
                "name": view.name,
                "side": view.side,
                "owner": view.owner,
                "square": view.space.name if view.space else None,
                "height": view.height,
                "mount": view.mount or None,
                "status": view.status.value,
                **_state(view),
            }
            for view in _seen_by_gm(fight)
        ],
    }


async def _part_in(db: Reader, encounter: Encounter, member: int) -> Record:
    fight = encounter.fight
    own = [each for each in (*fight.creatures, *fight.departed) if each.player == member]
    log = await history.log(db, encounter.id)
    return {
        "name": fight.name,
        "channel": encounter.channel,
        "creatures": [creature.name for creature in own],
        "orders": [asdict(d) for c in own for d in (c.order and c.order.draft, c.last_draft) if d],
        "private_log": [
            event.text
            for told in log.values()
            for event in told
            if member in event.audience.members
        ],
    }


def _seen_by_gm(fight: Fight) -> tuple[CreatureView, ...]:
    return fight_view(fight, Actor(0, gm=True)).creatures


def _state(view: CreatureView) -> Record:
    numbers = {name: getattr(view, name) for name in ("hp", "max_hp", "temp_hp", "ac")}
    return numbers | {"conditions": list(plain_conditions(view.conditions))}


def _stat_block(sheet: Sheet) -> dict[str, Any]:
    """Its effects keep the fields that the export has always had, beside the stored `lasts`."""
    block: dict[str, Any] = codec.SHEET.plain(sheet)
    for payload in (payload for action in block["actions"] for payload in action["payloads"]):
        for effect in payload["effects"] + payload["severe"]:
            lasts = effect["lasts"]
            rounds = lasts if isinstance(lasts, int) else None
            effect.update(rounds=rounds, until_next_turn=isinstance(lasts, str), ripe=False)
    return block
