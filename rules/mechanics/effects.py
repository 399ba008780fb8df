"""Putting effects on creatures, taking them off, and ending the spells behind them."""

from collections.abc import Callable

from rules.mechanics.catalogue import entry, has, hooked, meaning
from rules.mechanics.condition_names import gained, lost, shown_as
from rules.mechanics.light import HEARD
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead, is_hidden
from rules.mechanics.status import is_shown, max_hp
from rules.mechanics.witnessing import witnesses
from rules.model import Casting, Creature, Effect, Kind, Landing, Until, evolve


def add_effect(scene: Scene, target_id: int, effect: Effect, *, quietly: bool = False) -> bool:
    """Put it on, in place of the same from the same source. False if the target is immune."""
    target = scene[target_id]
    if is_dead(target) or (effect.casting is not None and effect.casting not in scene.castings):
        return False
    anchors = {held.name for held in target.effects if held.source == effect.source}
    if effect.tied_to and effect.tied_to not in anchors:
        return False
    if is_immune(scene, target, effect):
        if not quietly:
            scene.tell(
                Kind.NOTE, f"{target.name} is immune ({shown_as(scene, effect.name)}).", target_id
            )
        return False
    if scene.heard and not quietly and is_shown(scene, effect.name):
        # Told first, because it may be what takes the creature out of sight.
        scene.tell(Kind.CONDITION, gained(scene, target.name, effect.name), target_id)
    if (entry := scene.ruleset.passives.get(effect.name)) and entry.note:
        scene.note_once(entry.key, f"Left to you, {target.name}'s {entry.name}: {entry.note}")
    impose(scene, target_id, effect)
    return True


def impose(scene: Scene, target_id: int, effect: Effect) -> None:
    """Put it on in silence, whatever the target is immune to."""
    target = scene[target_id]
    identity = (effect.name, effect.source, effect.detail)
    others = tuple(e for e in target.effects if (e.name, e.source, e.detail) != identity)
    replaced = [e for e in target.effects if e not in others and isinstance(e.lasts, Until)]
    landed = _landing(scene, target, effect, replaced)
    effect = evolve(effect, landed=landed, own=scene.ruleset.lent.get(effect.name, effect.own))
    target = scene.change(target_id, effects=(*others, effect))
    if effect.name == "prone":
        scene.change_turn(target_id, knocked_prone=True)
    elif has(target, "unconscious") and not has(target, "prone"):
        add_effect(scene, target_id, Effect("prone"), quietly=True)
    if target.readied and "incapacitated" in meaning(scene, effect.name).names:
        scene.change(target_id, readied=None)
    if has(target, "incapacitated"):
        end_concentration(scene, target_id)
    _cap_hp(scene, target_id)
    announce_change(scene, target_id)


def _landing(
    scene: Scene, target: Creature, effect: Effect, replaced: list[Effect]
) -> Landing | None:
    if isinstance(effect.lasts, Until) and effect.lasts is not Until.ITS_TURN_STARTS:
        acted = {creature.id for creature in scene.creatures.values() if creature.turn.action}
        for earlier in replaced:  # whoever is owed a turn under that has it in this round
            acted.update(earlier.landed.acted - {earlier.source} if earlier.landed else ())
        if target.turn.travelled and only_slows(scene, effect):
            acted.add(target.id)
        if effect.source is not None and effect.source != scene.reactor:
            acted.add(effect.source)  # this is its turn, if only by a bonus action
        elif effect.source is not None and effect.lasts is not Until.ITS_TURN_ENDS:
            acted.discard(target.id)  # a reaction falls in the target's turn
        return Landing(scene.fight.round, frozenset(acted))
    if target.turn.action and (effect.repeat_save or meaning(scene, effect.name).hooks["turn_end"]):
        return Landing(scene.fight.round, frozenset({target.id}))
    return None


def give_away(scene: Scene, creature_id: int) -> None:
    """An attack or a spell ends hiding and, until the next round ends, shows where it is."""
    if is_hidden(scene[creature_id]):
        remove_effects(scene, creature_id, "hidden")
    if scene.lights.matter:
        make_heard(scene, creature_id, rounds=2)


def make_heard(scene: Scene, creature_id: int, rounds: int) -> None:
    creature = scene[creature_id]
    if (before := creature.effect(HEARD)) is None or (before.rounds or 0) < rounds:
        others = (effect for effect in creature.effects if effect.name != HEARD)
        scene.change(creature_id, effects=(*others, Effect(HEARD, lasts=rounds)))


def land_afresh(scene: Scene, target_id: int, effect: Effect) -> None:
    """W3: what landed in a tie counts as landing after all of it."""
    earlier = [effect] if isinstance(effect.lasts, Until) else []
    landed = _landing(scene, scene[target_id], effect, earlier)
    update_effect(scene, target_id, effect, evolve(effect, landed=landed))


def only_slows(scene: Scene, effect: Effect) -> bool:
    """What it costs its bearer is a move, and not an action."""
    hooks = {hook for hook, entries in meaning(scene, effect.name).hooks.items() if entries}
    return hooks == {"speed"}


def is_due(scene: Scene, effect: Effect) -> bool:
    """It lasts until a turn that falls in this round."""
    landed = effect.landed
    return isinstance(effect.lasts, Until) and bool(landed and landed.round < scene.fight.round)


def is_owed(effect: Effect, creature_id: int) -> bool:
    """It had acted when the effect landed, and so has its turn under that a round later."""
    if creature_id == effect.source and effect.lasts is not Until.YOUR_TURN_ENDS:
        return False
    return effect.landed is not None and creature_id in effect.landed.acted


def as_met(scene: Scene, target: Creature, attacker_id: int) -> Creature:
    """W8: without the openings that this attacker has had its round of, though others have not."""
    spent = [
        effect
        for effect in target.effects
        if is_due(scene, effect) and not is_owed(effect, attacker_id)
        if (means := meaning(target, effect.name)).exposes or "blinded" in means.names
    ]
    if not spent:
        return target
    return evolve(target, effects=tuple(e for e in target.effects if e not in spent))


def announce_change(scene: Scene, creature_id: int) -> None:
    for witness, feature in witnesses(scene, "witness_effect"):
        if creature_id in scene.creatures:
            feature.witness_effect(scene, witness, scene[creature_id])


def is_immune(scene: Scene, target: Creature, effect: Effect) -> bool:
    implied = entry(scene, effect.name).implies
    immunities = target.sheet.condition_immunities
    if effect.name in immunities or any(n in immunities for n in implied if n != "prone"):
        return True
    return any(feature.wards_off(scene, target, effect) for feature in hooked(target, "wards_off"))


def remove_effects(
    scene: Scene, target_id: int, which: str | Callable[[Effect], bool], *, quietly: bool = False
) -> list[Effect]:
    """End those of a name, or those that pass a test, and return them."""
    target = scene[target_id]
    if not target.effects:
        return []
    ended = [e for e in target.effects if (e.name == which if isinstance(which, str) else which(e))]
    if not ended:
        return ended
    anchors = {(effect.name, effect.source) for effect in ended}
    ended += [e for e in target.effects if (e.tied_to, e.source) in anchors and e not in ended]
    target = scene.change(target_id, effects=tuple(e for e in target.effects if e not in ended))
    if scene.heard and not quietly:
        for name in dict.fromkeys(effect.name for effect in ended):
            if not entry(scene, name).fades and is_shown(scene, name) and not has(target, name):
                scene.tell(Kind.CONDITION, lost(scene, target.name, name), target_id)
    for effect in ended:
        if target_id in scene.creatures:
            entry(scene, effect.name).on_end(scene, scene[target_id], effect)
    if target_id in scene.creatures:
        _cap_hp(scene, target_id)
    return ended


def update_effect(scene: Scene, target_id: int, old: Effect, new: Effect) -> None:
    effects = scene[target_id].effects
    scene.change(target_id, effects=tuple(new if e == old else e for e in effects))


def concentration(scene: Scene, creature_id: int) -> Casting | None:
    for casting in scene.castings.values():
        if casting.concentration and casting.caster == creature_id:
            return casting
    return None


def end_concentration(scene: Scene, creature_id: int) -> None:
    if casting := concentration(scene, creature_id):
        end_casting(scene, casting.id)


def end_casting(scene: Scene, casting_id: int, *, quietly: bool = False) -> None:
    """End the whole spell: its effects on everyone, its area and its summons."""
    casting = scene.castings.pop(casting_id, None)
    if casting is None:
        return
    if casting.difficult or casting.wall:
        scene.ground_changed()
    if not quietly and casting.caster in scene.creatures:
        caster = scene[casting.caster]
        scene.tell(Kind.SPELL, f"{caster.name}'s {casting.spell} ends.", caster.id)
    for creature in scene:
        if creature.effects:
            remove_effects(scene, creature.id, lambda effect: effect.casting == casting_id)
        if creature.summoned_by == casting_id and not is_dead(creature):
            scene.tell(Kind.NOTE, f"{creature.name} is gone.", creature.id)
            mark_dead(scene, creature.id, Effect("dismissed"))


def mark_dead(scene: Scene, creature_id: int, *marks: Effect) -> None:
    """Take a creature out of play, while leaving it for the step in hand to refer to."""
    for other in scene[creature_id].engaged:
        scene.change(other, engaged=scene[other].engaged - {creature_id})
    scene.change(
        creature_id,
        effects=(Effect("dead"), *marks),
        engaged=frozenset(),
        temp_hp=0,
        order=None,
        readied=None,
    )
    end_concentration(scene, creature_id)
    announce_change(scene, creature_id)


def drop_spent_castings(scene: Scene) -> None:
    """Forget the spells of which nothing is left."""
    idle = {
        casting.id
        for casting in scene.castings.values()
        if not (casting.kept or casting.squares or casting.subjects)
        # One that was cast between fights may be on someone who is not here.
        and not (casting.key and casting.concentration)
    }
    if not idle:
        return
    for creature in scene.creatures.values():
        for effect in creature.effects:
            idle.discard(effect.casting or 0)
        if creature.summoned_by and not is_dead(creature):
            idle.discard(creature.summoned_by)
        if not idle:
            return
    for gone in scene.fight.departed:  # or stepping out for a moment would break a spell
        idle -= {effect.casting for effect in gone.absence.effects} if gone.absence else set()
    for casting_id in idle:
        del scene.castings[casting_id]


def _cap_hp(scene: Scene, creature_id: int) -> None:
    creature = scene[creature_id]
    if creature.hp > (most := max_hp(creature)):
        scene.change(creature_id, hp=most)
