"""Taking back a channel's last change, with all that it did beyond the fight."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.services import advances, camps, salvage
from bot.services.advances import Advance
from bot.services.types import Played
from bot.services.work import Work
from bot.store import campaigns, characters, encounters, history, homebrew
from bot.store.characters import Character
from bot.store.damage import Damaged
from bot.store.encounters import Encounter
from bot.store.history import UndoStep
from rules import engine
from rules.model import Creature, Event, Fight, Kind, Vitals
from rules.model import commands as c
from rules.packs import Ruleset
from rules.refusals import Refusal

_PASSED_OVER = (
    "The record of the last change is damaged, so nothing was undone, and the record is dropped. "
    "Another /undo takes back the change before it, and this one too, apart from any XP."
)
_LABELS: dict[type[c.Command], str] = {
    c.AddItem: "/item add",
    c.AddMonsters: "/fight add",
    c.Cast: "/cast",
    c.ChangeCoins: "/coins",
    c.ChangeCondition: "/condition",
    c.ChangeHp: "/hp",
    c.End: "/fight end",
    c.EquipItem: "/item equip",
    c.Explore: "/fight explore",
    c.Declare: "order",
    c.Say: "order",
    c.StartRound: "start of the round",
    c.Fall: "/fall",
    c.GiveItem: "/item give",
    c.PassTime: "/time",
    c.Remove: "/fight remove",
    c.RemoveItem: "/item remove",
    c.Resolve: "/resolve",
    c.Restock: "import of items",
    c.Rest: "/rest",
    c.Roll: "check or save",
    c.SetMap: "choice of map",
    c.UseFeature: "/use",
}
# For a GM who uses the panel, and may never have seen the commands.
_TAPPED = {"/fight add": "arrival of monsters", "/fight end": "ending", "/resolve": "resolve"}


def label(command: c.Command) -> str:
    """What to call a change. It names no creature, since it may have been a hidden one."""
    return _LABELS.get(type(command), "change")


async def undo(work: Work, *, tapped: bool = False) -> Played:
    work.require_gm("undo")
    earlier: Fight | None
    if wreck := work.wreck:
        work.found, step, earlier = await salvage.stand_in(work, wreck)
        played = await _take_back(work, step, earlier)
        news = await salvage.recover(work, work.encounter)
        return replace(played, events=(*played.events, *news))
    running = work.running
    try:
        step = await _last_step(work)
        ruleset = await _ruleset_then(work, step)
        earlier = await encounters.fight_in(step.snapshot, ruleset) if step.snapshot else None
    except Damaged as damage:
        if damage.newer:
            raise
        await history.drop_last(work.db, work.campaign.id, work.caller.channel)
        seat = work.seat(running) if running else camps.seat_in(work, await camps.pitch(work, []))
        return Played(
            seat, (advances.reply(work.caller.member, _PASSED_OVER, Kind.WARNING),), False
        )
    if earlier and earlier.rules.edition != work.campaign.rules.edition:
        raise Refusal(
            f"That fight was played by the {earlier.rules.edition} rules. To take it up again, "
            f"first use /campaign settings edition:{earlier.rules.edition}."
        )
    if tapped and (plain := _TAPPED.get(step.effects.label)):
        step = replace(step, effects=replace(step.effects, label=plain))
    return await _take_back(work, step, earlier)


async def _take_back(work: Work, step: UndoStep, earlier: Fight | None) -> Played:
    everyone = {each.id: each for each in await characters.of(work.db, work.campaign)}
    if step.snapshot is None and (beyond := _beyond_reach(step, everyone)):
        return await _let_stand(work, step, beyond)
    told = advances.reply(work.caller.member, f"Undid the last {step.effects.label}.")
    encounter = await _changed_fight(work, step)
    advance = encounter and earlier and await _rewind(work, encounter, earlier, step, everyone)
    holding = advance.fight if advance else work.running and work.running.fight
    inside = advances.characters_in(holding) if holding else {}
    touched = [each for each in everyone.values() if each.id in step.effects.vitals]
    restored = {each.id: _as_before(each, step) for each in touched if each.id not in inside}
    warnings = _joined_since(work, touched, step)

    note = Event(Kind.NOTE, f"The GM took back the last {step.effects.label}.")
    if encounter and advance:
        if step.effects.public:
            advance = replace(advance, events=(note, *advance.events))
        if earlier and engine.is_another_map(encounter.fight, earlier):
            warnings += await _drop_picture(work, encounter)
        undone = await history.take_back(work.db, encounter.id, step.effects.revision)
        seat = work.seat(await work.store(encounter, advance, undone=undone))
        played = Played.by(seat, (told, *warnings, *advance.events), announced=True)
    else:
        seat = camps.seat_in(work, await camps.pitch(work, []))
        played = Played(seat, (note, *warnings), announced=False)
    for character, vitals in restored.items():
        await characters.set_vitals(work.db, work.campaign, character, vitals, None)
    await campaigns.move_clock(work.db, work.campaign.id, -step.effects.seconds)
    await work.pay({character: -xp for character, xp in step.effects.xp.items()}, "Undone")
    await history.drop(work.db, step)
    return played


async def _drop_picture(work: Work, encounter: Encounter) -> list[Event]:
    """It was of the map that has been taken back."""
    with suppress(Damaged):
        if await encounters.backdrop(work.db, encounter.id) is None:
            return []
    await encounters.set_backdrop(work.db, encounter.id, None)
    text = "That map's picture has gone with it. /map picture lays one under this map."
    return [advances.reply(work.caller.member, text)]


def _traders(step: UndoStep) -> list[int]:
    """The characters outside the fight whose items or coins the change altered."""
    changes = step.effects.vitals.items()
    return [key for key, (was, now) in changes if was.inventory.goods != now.inventory.goods]


def _beyond_reach(step: UndoStep, everyone: dict[int, Character]) -> str:
    """Why only one side of a gift, a split or a potion could be taken back, if that is so."""
    if not _traders(step) or len(step.effects.vitals) < 2:
        return ""
    for character in map(everyone.get, step.effects.vitals):
        if character is None:
            return "One of its characters has been deleted"
        if character.fight is not None and character.fight == step.encounter:
            return f"{character.name} has joined the fight"
    return ""


async def _let_stand(work: Work, step: UndoStep, why: str) -> Played:
    """To refuse would bar every earlier undo."""
    text = (
        f"{why} since the last {step.effects.label}, so it stands, or something would be copied "
        "or lost. Another /undo takes back the change before it."
    )
    await history.drop(work.db, step)
    seat = camps.seat_in(work, await camps.pitch(work, []))
    return Played(seat, (advances.reply(work.caller.member, text, Kind.WARNING),), announced=False)


async def _last_step(work: Work) -> UndoStep:
    step = await history.last_step(work.db, work.campaign, work.caller.channel)
    if work.running and (step is None or step.encounter != work.encounter.id):
        raise Refusal("There is nothing left to undo in this fight. To drop it, end it.")
    if step is None or work.caller.fight not in (None, step.encounter):
        raise Refusal("There is nothing to undo in this channel. Use /undo where it was done.")
    return step


def _homebrew_then(work: Work, step: UndoStep) -> int:
    """A round that is taken up part of the way through goes on with the homebrew that it had."""
    if step.homebrew is not None:
        return step.homebrew
    return work.running.homebrew if work.running else work.campaign.homebrew


async def _ruleset_then(work: Work, step: UndoStep) -> Ruleset:
    campaign = work.campaign
    return await homebrew.ruleset(
        work.db, campaign.id, campaign.homebrew, campaign.rules.edition, _homebrew_then(work, step)
    )


async def _changed_fight(work: Work, step: UndoStep) -> Encounter | None:
    if step.snapshot is None or step.encounter is None:
        return None
    found = work.running or await encounters.by_id(work.db, step.encounter)
    if found is None or found.homebrew == (since := _homebrew_then(work, step)):
        return found
    rules = replace(found.fight.rules, ruleset=await _ruleset_then(work, step))
    return replace(found, fight=found.fight.under(rules), homebrew=since)


async def _rewind(
    work: Work, encounter: Encounter, earlier: Fight, step: UndoStep, everyone: dict[int, Character]
) -> Advance:
    outcome = await asyncio.to_thread(
        engine.undo, encounter.fight, earlier.under(encounter.fight.rules)
    )
    stayed = advances.characters_in(encounter.fight)
    last_seen = {c.character: c for c in (*encounter.fight.departed, *encounter.fight.creatures)}
    returning = {}
    for character_id, creature in advances.characters_in(outcome.fight).items():
        if character_id in stayed:
            continue
        if (character := everyone.get(character_id)) is None:
            raise Refusal(
                f"That cannot be undone: {creature.name} has been deleted since. "
                "Put things right by hand, with /hp, /xp award or a new fight."
            )
        _require_untouched(character, step)
        # It may have left as an answer ended a wave, and of that no step has a record.
        if (
            last_seen.get(character_id, creature).inventory.goods
            != character.vitals.inventory.goods
        ):
            raise _changed_since(character)
        returning[character_id] = character
    # Standing choices made while they were out of the fight are theirs to keep.
    creatures = tuple(
        replace(each, choices=returning[each.character].vitals.choices)
        if each.character in returning
        else _less_its_share(each, step)
        for each in outcome.fight.creatures
    )
    fight = replace(outcome.fight, creatures=creatures)
    rewound = Advance(fight, step.effects.counter, tuple(outcome.events))
    return await work.in_step(encounter, rewound, returning.values())


def _less_its_share(creature: Creature, step: UndoStep) -> Creature:
    """One who had a share of a split from outside the fight, and has joined since, returns it."""
    if creature.character is None or creature.character not in _traders(step):
        return creature
    before, after = step.effects.vitals[creature.character]
    if creature.inventory.coins != after.inventory.coins:
        raise Refusal(
            f"That cannot be undone: {creature.name}'s coins have changed since, in another "
            "channel. Put things right by hand, with /coins."
        )
    return replace(creature, inventory=replace(creature.inventory, coins=before.inventory.coins))


def _as_before(character: Character, step: UndoStep) -> Vitals:
    _require_untouched(character, step)
    before, _ = step.effects.vitals[character.id]
    return replace(before, choices=character.vitals.choices)


def _joined_since(work: Work, touched: list[Character], step: UndoStep) -> list[Event]:
    """Refusing for their sake would bar every earlier undo of this fight, with no way out."""
    return [
        advances.reply(
            work.caller.member,
            f"{character.name} has joined the fight since, and stays as they are.",
            Kind.WARNING,
        )
        for character in touched
        if character.fight is not None and character.fight == step.encounter
        if step.snapshot is None or character.id not in _traders(step)
    ]


def _require_untouched(character: Character, step: UndoStep) -> None:
    if character.fight is not None:
        raise Refusal(
            f"That cannot be undone while {character.name} is in another fight. "
            "Take them out of it with /fight remove first."
        )
    _, left = step.effects.vitals.get(character.id, (None, character.vitals))
    if replace(left, choices={}) != replace(character.vitals, choices={}):
        raise _changed_since(character)


def _changed_since(character: Character) -> Refusal:
    return Refusal(
        f"That cannot be undone: {character.name} has changed since, in another channel. "
        "Undo that first, or put things right by hand with /hp and /condition."
    )
