"""Time passing: durations, recharges and rests (S11, S13)."""

from rules.mechanics import charging, repertoire, rolls
from rules.mechanics.catalogue import hooked
from rules.mechanics.dying import exhaust, roll_death_save, set_hp
from rules.mechanics.effects import end_casting, remove_effects
from rules.mechanics.health import heal
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import is_dying, max_hp
from rules.model import (
    HIT_DICE,
    SECONDS_PER_ROUND,
    Ability,
    Creature,
    Kind,
    Recharge,
    Rule,
    Until,
    evolve,
)

SHORT_REST = 3600
LONG_REST = 8 * 3600


def count_down(scene: Scene, creature_id: int, rounds: int) -> None:
    """Run its effects' durations down, and end those that run out."""
    effects = scene[creature_id].effects
    if any(effect.rounds is not None for effect in effects):
        older = [e if e.rounds is None else evolve(e, lasts=e.rounds - rounds) for e in effects]
        scene.change(creature_id, effects=tuple(older))
        remove_effects(scene, creature_id, lambda e: e.rounds is not None and e.rounds <= 0)


def count_down_castings(scene: Scene, rounds: int, casters: set[int] | None = None) -> None:
    for casting in [c for c in scene.castings.values() if casters is None or c.caster in casters]:
        if casting.rounds is None or casting.id not in scene.castings:
            continue
        if casting.rounds <= rounds:
            end_casting(scene, casting.id)
        else:
            scene.castings[casting.id] = evolve(casting, rounds=casting.rounds - rounds)


def pass_time(scene: Scene, creature_ids: list[int], seconds: int) -> None:
    """Time outside the rounds. The dying go on saving until they are stable or dead."""
    rounds = seconds // SECONDS_PER_ROUND
    if not rounds:
        return
    for key in creature_ids:
        for _ in range(rounds):
            if not is_dying(scene[key]):
                break
            roll_death_save(scene, key)
        remove_effects(scene, key, lambda e: isinstance(e.lasts, Until), quietly=True)
        count_down(scene, key, rounds)
        recharge(scene, key, Recharge.ROUND, *([Recharge.ROLL] if seconds >= 60 else []))


def recharge(scene: Scene, creature_id: int, *kinds: Recharge) -> None:
    creature = scene[creature_id]
    if creature.spent:
        held = repertoire.resources(creature, scene.rules)
        due = [name for name in creature.spent if name in held and held[name].recharge in kinds]
        if whole := [name for name in due if not held[name].regains]:
            repertoire.spend(scene, creature_id, {name: -creature.spent[name] for name in whole})
        for name in (name for name in due if held[name].regains):
            charging.regain(scene, scene[creature_id], held[name])


def hit_dice_left(creature: Creature) -> int:
    return max(0, len(creature.sheet.hit_dice) - creature.spent.get(HIT_DICE, 0))


def rest(scene: Scene, creature_id: int, long: bool, hit_dice: int) -> None:
    """What a rest gives, once its time has passed."""
    creature = scene[creature_id]
    if is_dead(creature):
        return
    scene.tell(
        Kind.NOTE, f"{creature.name} takes a {'long' if long else 'short'} rest.", creature_id
    )
    recharge(scene, creature_id, Recharge.SHORT_REST, *([Recharge.LONG_REST] if long else []))
    if long:
        spends = hit_dice and creature.hp < max_hp(creature)
        _recover(scene, creature_id, regain_dice=not (spends and scene.rules.on(Rule.SLOW_RESTS)))
    _spend_hit_dice(scene, creature_id, min(hit_dice, hit_dice_left(scene[creature_id])))
    for feature in hooked(scene[creature_id], "on_rest"):
        feature.on_rest(scene, scene[creature_id], long)


def _recover(scene: Scene, creature_id: int, regain_dice: bool) -> None:
    creature = scene.change(creature_id, temp_hp=0)
    exhaust(scene, creature_id, -1)
    total = len(creature.sheet.hit_dice)
    share = 0.5 if scene.rules.on(Rule.SLOW_RESTS) else scene.rules.policies.hit_dice_regained
    regained = min(max(1, int(total * share)), creature.spent.get(HIT_DICE, 0))
    if regain_dice and regained:
        repertoire.spend(scene, creature_id, {HIT_DICE: -regained})
        held = hit_dice_left(scene[creature_id])
        text = f"{creature.name} regains Hit Dice: {regained}, and has {held} of {total}."
        scene.tell(Kind.HEALING, text, creature_id)
    if not scene.rules.on(Rule.SLOW_RESTS):
        set_hp(scene, creature_id, max_hp(scene[creature_id]))


def _spend_hit_dice(scene: Scene, creature_id: int, count: int) -> None:
    """One at a time and the largest first, until it would be healed."""
    creature = scene[creature_id]
    used = creature.spent.get(HIT_DICE, 0)
    bonus = creature.sheet.modifier(Ability.CON)
    gained, told = 0, []
    for sides in sorted(creature.sheet.hit_dice, reverse=True)[used : used + count]:
        if creature.hp + gained >= max_hp(creature):
            break
        die = f"1d{sides}{bonus:+}" if bonus else f"1d{sides}"
        rolled = rolls.roll(scene, creature, die, HIT_DICE)
        gained += max(scene.rules.policies.least_from_hit_die, rolled.value)
        told.append(rolled.text)
    if told:
        repertoire.spend(scene, creature_id, {HIT_DICE: len(told)})
        heal(scene, creature_id, gained, "Hit Dice", ", ".join(told))
