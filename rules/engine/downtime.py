"""Rests (S13) and the passing of time (S11)."""

from rules.mechanics import charging, clock
from rules.mechanics.catalogue import has
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import is_able, max_hp
from rules.model import SECONDS_PER_ROUND, Actor, Creature, Kind, Rule
from rules.model.commands import PassTime, Rest
from rules.refusals import Refusal
from rules.rounds import naming

_DAY = 24 * 3600
_MOST_SECONDS = 100 * 365 * _DAY


def pass_time(scene: Scene, actor: Actor, command: PassTime) -> None:
    if not 1 <= command.seconds <= _MOST_SECONDS:
        raise Refusal("Time can advance by anything from a second to a hundred years.")
    _between_waves(scene)
    scene.tell(Kind.NOTE, f"Time passes: {spoken(command.seconds)}.")
    advance(scene, list(scene), command.seconds)
    if days := command.seconds // _DAY:
        for creature in list(scene):
            charging.pass_dawns(scene, creature, days)


def rest(scene: Scene, actor: Actor, command: Rest) -> None:
    _between_waves(scene)
    long = command.kind == "long"
    if actor.gm and not command.who:
        resting = [creature for creature in scene if creature.player is not None]
    else:
        resting = naming.controlled(scene, actor, command.who)
    if resting and all(map(is_dead, resting)):
        raise Refusal(f"{resting[0].name} is dead, and no rest will mend that.")
    _check_hit_dice(scene, resting, long, command.spend)
    seconds = clock.LONG_REST if long else clock.SHORT_REST
    # Only the GM moves everyone's clock: otherwise five players resting would take five nights.
    if actor.gm:
        advance(scene, list(scene), seconds)
    else:
        clock.pass_time(scene, [creature.id for creature in resting], seconds)
        clock.count_down_castings(scene, seconds // SECONDS_PER_ROUND, {c.id for c in resting})
    for creature in resting:
        unhurt = len(resting) > 1 and creature.hp >= max_hp(creature)
        clock.rest(scene, creature.id, long, 0 if unhurt else command.spend)
    hurt = any(scene[c.id].hp < max_hp(scene[c.id]) and not is_dead(scene[c.id]) for c in resting)
    if hurt and long and not command.spend:
        text = "A rest heals only by Hit Dice. To spend some, give /rest how many in spend:."
        scene.whisper(Kind.WARNING, text, actor.audience)


def _between_waves(scene: Scene) -> None:
    if scene.fight.agenda is not None:
        raise Refusal("A round is being resolved. Finish it first with /resolve.")


def advance(scene: Scene, creatures: list[Creature], seconds: int) -> None:
    clock.pass_time(scene, [creature.id for creature in creatures], seconds)
    clock.count_down_castings(scene, seconds // SECONDS_PER_ROUND)
    scene.set(seconds=scene.fight.seconds + seconds)


def _check_hit_dice(scene: Scene, resting: list[Creature], long: bool, spend: int) -> None:
    if spend < 0:
        raise Refusal("The Hit Dice to spend cannot be fewer than 0.")
    if not spend or not resting:
        return
    if not long and scene.rules.on(Rule.SLOW_RESTS):
        if not any(
            has(c, "song of rest") and is_able(c) and c.side == resting[0].side for c in scene
        ):
            raise Refusal("Hit Dice are spent on a long rest, unless a bard sings a Song of Rest.")
        if spend > 1:
            raise Refusal("A Song of Rest lets each listener spend one Hit Die.")
    if (most := max(map(clock.hit_dice_left, resting))) < spend:
        raise Refusal(f"That is more Hit Dice than there are to spend: {most} left.")


def spoken(seconds: int) -> str:
    parts = []
    for unit, length in (("day", _DAY), ("hour", 3600), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(f"{count} {unit}{'' if count == 1 else 's'}")
    return ", ".join(parts)
