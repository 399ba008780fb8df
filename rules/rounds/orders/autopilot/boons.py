"""Spells that make friends fight better, such as Bless and Haste."""

from rules.mechanics import geometry
from rules.mechanics.catalogue import has, meaning
from rules.mechanics.status import is_able, qualifies
from rules.model import Action, Aim, Cost, Creature, Source
from rules.rounds.orders.autopilot.appraisal import is_attack, menace, raw_damage
from rules.rounds.orders.autopilot.plans import Aimed
from rules.rounds.orders.autopilot.position import Position


def best_boon(at: Position) -> Aimed | None:
    """The highest that it can cast, if the enemies will outlast a round of its side's attacks."""
    standing = [friend for friend in at.outlook.friends if is_able(friend)]
    if sum(enemy.hp for enemy in at.enemies) <= sum(menace(each.sheet) for each in standing):
        return None
    standing.sort(key=_prowess, reverse=True)
    boons = (spell for spell in at.kit.named.values() if _is_a_boon(at.me, spell))
    for spell in sorted(boons, key=lambda spell: -spell.level):
        targets = tuple(each for each in standing if _suits(at, spell, each))[: spell.targets]
        if targets and at.allows(spell, targets):
            return Aimed(spell, targets)
    return None


def _is_a_boon(me: Creature, spell: Action) -> bool:
    fits = spell.source is Source.SPELL and spell.cost is Cost.ACTION and spell.aim is Aim.ALLY
    if not (fits and spell.level and spell.is_automatic) or spell.area:
        return False
    entries = filter(None, map(me.ruleset.passives.get, _gifts(spell)))
    always = (each for entry in entries for each in entry.modifiers if not each.when)
    return any("attack" in each.on and each.add for each in always) or any(
        meaning(me, name).hooks["extra_action"] for name in _gifts(spell)
    )


def _gifts(spell: Action) -> list[str]:
    return [effect.name for payload in spell.payloads for effect in payload.effects]


def _suits(at: Position, spell: Action, friend: Creature) -> bool:
    near = friend.id == at.me.id or geometry.can_reach(at.scene, at.me, spell, friend)
    fresh = not any(has(friend, name) for name in _gifts(spell))
    return near and fresh and qualifies(friend, spell.only, at.me.id)


def _prowess(friend: Creature) -> float:
    weapons = filter(is_attack, friend.sheet.actions)
    return friend.sheet.attacks * max((raw_damage([each]) for each in weapons), default=0)
