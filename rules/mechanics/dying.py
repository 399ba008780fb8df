"""Dropping, dying and getting up again: S14, or the SRD's death saves if it is switched off."""

from rules.dice import death_save
from rules.mechanics import rolls
from rules.mechanics.catalogue import has, hooked
from rules.mechanics.effects import impose, is_immune, mark_dead, remove_effects
from rules.mechanics.placement import settle
from rules.mechanics.reactions import STAY_CONSCIOUS, wants
from rules.mechanics.records import DEATH_SAVE, D20Test
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import is_dying, max_hp
from rules.model import Ability, Creature, Effect, Kind, Rule, evolve
from rules.terms import ROUNDS_PER_HOUR

DOWN = "down"  # the detail of the condition that comes with having no hit points
KNOCKED_OUT = "knocked out"
_STAY_CONSCIOUS_DC = 15
_DEATH_SAVE_DC = 10
_SUCCESSES, _FAILURES = "death save successes", "death save failures"
_SAVES_THAT_DECIDE = 3
_FATAL_EXHAUSTION = 6


def set_hp(scene: Scene, creature_id: int, hp: int, *, crit: bool = False) -> None:
    """Change its hit points, with all that follows for its life and its senses."""
    before = scene[creature_id]
    creature = scene.change(creature_id, hp=hp)
    if hp > 0:
        _rise(scene, before)
    elif not _lingers(scene, creature):
        scene.change(creature_id, hp=0)
        kill(scene, creature_id)
    elif hp <= -max_hp(creature):
        kill(scene, creature_id)
    elif hp > before.hp:
        _revive(scene, creature_id)
        stabilise(scene, creature_id)
    else:
        _sink(scene, before, crit)


def kill(scene: Scene, creature_id: int) -> None:
    creature = scene[creature_id]
    if is_dead(creature):
        return
    scene.tell(Kind.DEATH, f"{creature.name} dies.", creature_id)
    if creature.hp > 0 or (creature.hp and not scene.rules.on(Rule.NEGATIVE_HP)):
        scene.change(creature_id, hp=0)
    # Dying unseen does not give it away.
    mark_dead(scene, creature_id, *(e for e in creature.effects if e.name == "hidden"))
    for feature in hooked(creature, "on_death"):
        # A condition's own effect is gone, and yet says who gave it.
        own = (effect for effect in creature.effects if effect.name == feature.name)
        body = scene[creature_id]
        feature.on_death(scene, evolve(body, effects=(*body.effects, *own)))


def knock_out(scene: Scene, creature_id: int) -> None:
    """W8: unconscious and in no danger, even a monster. One that is down stays as it is."""
    creature = scene[creature_id]
    if creature.hp <= 0:
        return
    hp = scene.change(creature_id, hp=int(scene.rules.policies.knocked_out_at_1)).hp
    scene.tell(Kind.DOWN, f"{creature.name} is knocked out.", creature_id, target=creature_id)
    if hp:  # it sleeps for a short rest, unless it is healed or given first aid
        impose(scene, creature_id, Effect(KNOCKED_OUT, lasts=ROUNDS_PER_HOUR))
        return
    impose(scene, creature_id, Effect("unconscious", detail=DOWN))
    impose(scene, creature_id, Effect("stable"))
    impose(scene, creature_id, Effect(KNOCKED_OUT, tied_to="stable"))


def stabilise(scene: Scene, creature_id: int) -> None:
    creature = scene[creature_id]
    if is_dying(creature):
        remove_effects(scene, creature_id, lambda e: e.name in (_SUCCESSES, _FAILURES))
        impose(scene, creature_id, Effect("stable"))
        scene.tell(Kind.HEALING, f"{creature.name} is stable.", creature_id)


def exhaust(scene: Scene, creature_id: int, levels: int = 1) -> None:
    """Add levels of exhaustion, or take them away."""
    creature = scene[creature_id]
    tired = creature.effect("exhaustion")
    level = min(_FATAL_EXHAUSTION, levels + ((tired.amount or 1) if tired else 0))
    if level <= 0:
        remove_effects(scene, creature_id, "exhaustion")
    elif not is_dead(creature) and not is_immune(scene, creature, Effect("exhaustion")):
        scene.tell(Kind.CONDITION, f"{creature.name} has exhaustion {level}.", creature_id)
        remove_effects(scene, creature_id, "exhaustion", quietly=True)
        impose(scene, creature_id, Effect("exhaustion", amount=level))
        if level == _FATAL_EXHAUSTION:
            kill(scene, creature_id)


def roll_death_save(scene: Scene, creature_id: int) -> None:
    test = D20Test(creature=creature_id, kind="save", label=DEATH_SAVE, dc=_DEATH_SAVE_DC)
    rolls.attempt(scene, test)
    creature = scene[creature_id]
    line = rolls.verdict(scene, test) if scene.heard else ""
    if not scene.rules.on(Rule.NEGATIVE_HP):
        scene.tell(Kind.ROLL, line, creature_id)
        _count_srd_save(scene, test)
        return
    hp, stable, dead = death_save(creature.hp, max_hp(creature), test.total)
    creature = scene.change(creature_id, hp=hp)
    scene.tell(Kind.ROLL, line if stable else f"{line}{_at(creature, ': now at')}", creature_id)
    if dead:
        kill(scene, creature_id)
    elif stable:
        stabilise(scene, creature_id)


def _lingers(scene: Scene, creature: Creature) -> bool:
    return creature.character is not None or creature.important or scene.rules.monsters_go_negative


def _rise(scene: Scene, before: Creature) -> None:
    if before.effects and scene[before.id].hp > before.hp:
        remove_effects(scene, before.id, lambda e: e.name == KNOCKED_OUT and not e.tied_to)
    if before.hp > 0 and not is_dead(before):
        return
    _revive(scene, before.id)
    marks = ("stable", _SUCCESSES, _FAILURES)
    remove_effects(scene, before.id, lambda e: e.detail == DOWN or e.name in marks, quietly=True)
    scene.tell(Kind.HEALING, f"{before.name} comes round.", before.id)


def _revive(scene: Scene, creature_id: int) -> None:
    if not is_dead(scene[creature_id]):
        return
    if not settle(scene, creature_id):  # someone may be standing on the body
        scene.change(creature_id, hp=0)
        return
    remove_effects(scene, creature_id, lambda e: e.name in ("dead", "dismissed"), quietly=True)
    impose(scene, creature_id, Effect("unconscious", detail=DOWN))


def _sink(scene: Scene, before: Creature, crit: bool) -> None:
    creature_id = before.id
    if is_dead(before):
        return
    remove_effects(scene, creature_id, "stable", quietly=True)
    if not scene.rules.on(Rule.NEGATIVE_HP):
        scene.change(creature_id, hp=0)
    if before.hp > 0:
        _drop(scene, scene[creature_id])
    elif scene.rules.on(Rule.NEGATIVE_HP):
        at = _at(scene[creature_id], " at")
        scene.tell(Kind.DOWN, f"{before.name} is dying{at}.", creature_id)
    else:
        _tally(scene, creature_id, _FAILURES, 2 if crit else 1)
    if scene.rules.on(Rule.NEGATIVE_HP) and scene[creature_id].hp == 0:
        impose(scene, creature_id, Effect("stable"))


def _drop(scene: Scene, creature: Creature) -> None:
    question = f"{creature.name} drops. Try a DC 15 Constitution save to be only stunned?"
    stunned = Effect("stunned", detail=DOWN)
    conscious = (
        scene.rules.on(Rule.NEGATIVE_HP)
        and not has(creature, "unconscious")
        and not is_immune(scene, creature, stunned)
        and wants(scene, creature, STAY_CONSCIOUS, question)
        and rolls.succeeds(
            scene,
            rolls.save(scene, creature, Ability.CON, _STAY_CONSCIOUS_DC),
            "to stay conscious",
        )
    )
    state = "is stunned" if conscious else "falls unconscious"
    scene.tell(Kind.DOWN, f"{creature.name} {state}{_at(creature, ' at')}.", creature.id)
    impose(scene, creature.id, stunned if conscious else Effect("unconscious", detail=DOWN))


def _count_srd_save(scene: Scene, test: D20Test) -> None:
    if test.natural == 20:
        set_hp(scene, test.creature, 1)
    elif test.success:
        _tally(scene, test.creature, _SUCCESSES, 1)
    else:
        _tally(scene, test.creature, _FAILURES, 2 if test.natural == 1 else 1)


def _tally(scene: Scene, creature_id: int, name: str, more: int) -> None:
    creature = scene[creature_id]
    so_far = creature.effect(name)
    count = more + (so_far.amount if so_far else 0)
    impose(scene, creature_id, Effect(name, amount=count))
    scene.tell(Kind.NOTE, f"{creature.name}: {name}, {count} of 3.", creature_id)
    if count >= _SAVES_THAT_DECIDE:
        (kill if name == _FAILURES else stabilise)(scene, creature_id)


def _at(creature: Creature, lead: str) -> str:
    """Its hit points, unless they are the GM's secret."""
    return f"{lead} {creature.hp} HP" if creature.player is not None else ""
