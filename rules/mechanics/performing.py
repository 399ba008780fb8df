"""Carrying out one action: paying for it, casting it (S7, S8), and letting it take effect."""

from rules.characters.spell_points import spends_a_slot
from rules.mechanics import (
    areas,
    belongings,
    charging,
    geometry,
    opportunity,
    repertoire,
    rolls,
    senses,
    volumes,
)
from rules.mechanics.catalogue import entry, has, hooked
from rules.mechanics.effects import (
    add_effect,
    announce_change,
    end_casting,
    end_concentration,
    give_away,
    impose,
)
from rules.mechanics.health import holds_concentration
from rules.mechanics.payloads import deliver
from rules.mechanics.records import Doing, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import CHANGED_SIDES, feet_left, is_able, speed
from rules.mechanics.witnessing import witnesses
from rules.model import (
    Ability,
    Action,
    AreaMark,
    Casting,
    Cost,
    Creature,
    Cue,
    Effect,
    Kind,
    Rule,
    Source,
    Tag,
    Until,
    evolve,
)
from rules.names import listed
from rules.refusals import Prevented, Refusal

# Keys in `Turn.once`.
ATTACKED = "attacked"
CAST_STANDING = "cast without hurrying"  # S8
DISENGAGED = "disengaged"
PAID_SPELL = "paid for a spell"
TURN_LOST = "turn lost"

IDLE = "idle"  # the effect that takes a later turn
_GROVELS = "grovels"


def is_slow_spell(action: Action) -> bool:
    """Neither a bonus action nor a reaction, so that S7 and S8 apply."""
    return action.source is Source.SPELL and action.cost not in (Cost.BONUS, Cost.REACTION)


def is_paid_spell(scene: Scene, caster: Creature, action: Action) -> bool:
    """Whether it is the one spell of a turn that may take points or a slot, if there is a limit."""
    if not (scene.rules.policies.one_paid_spell and action.source is Source.SPELL and action.level):
        return False
    try:
        _, magic, price = repertoire.spell(caster, action.called, action.level, scene.rules)
    except Refusal:
        return False
    return bool(magic.pool) and not action.item and spends_a_slot(price)


def catch_up(scene: Scene, creature_id: int) -> None:
    """W3: one that was dropped as it acted cannot keep up what it has just begun."""
    if not is_able(scene[creature_id]):
        end_concentration(scene, creature_id)
    announce_change(scene, creature_id)


def lose_turn(scene: Scene, creature_id: int, why: str, moves: bool = False) -> None:
    """It loses this round's turn or, if it has acted already, the next. `why` is like "halts"."""
    creature = scene[creature_id]
    if creature.turn.action:
        idle = Effect(IDLE, lasts=Until.ITS_TURN_ENDS, amount=moves, detail=why)
        impose(scene, creature_id, idle)
        return
    scene.change_turn(creature_id, action=True, once=creature.turn.once | {TURN_LOST})
    if not moves:
        feet = creature.turn.feet + feet_left(creature)
        scene.change_turn(creature_id, bonus=True, feet=feet, declared=True)
    lost = "action" if moves else "turn"
    scene.tell(Kind.CONDITION, f"{creature.name} {why}, and loses its {lost}.", creature_id)
    if why == _GROVELS:  # W8: it is prone for the turn that it loses
        add_effect(scene, creature_id, Effect("prone"))


def vet(scene: Scene, use: Use) -> None:
    """Refuse a use that the creature cannot pay for, or that one of its effects forbids."""
    actor = scene[use.actor]
    repertoire.require(scene, actor, use.action)
    if reason := why_not(scene, actor, use):
        raise Prevented(f"{actor.name} cannot use {use.action.name}: {reason}.")
    answers = Tag.IN_ANSWER in use.action.tags and not use.triggered
    if answers and use.action.cost is Cost.BONUS:
        name = use.action.name
        raise Refusal(f'{name} is cast as a blow lands. Order the attack, with using:"{name}".')
    if answers and not use.reaction:
        raise Refusal(
            f"{use.action.name} is a reaction, so it is not declared: the bot offers it when "
            "its moment comes. Set that with /reactions."
        )
    if use.action.script:
        entry(scene, use.action.script).vet(scene, use)


def why_not(scene: Scene, actor: Creature, use: Use) -> str:
    """What its state, or its target's, has against it."""
    if CHANGED_SIDES in actor.turn.once and not use.reaction:
        return "it has just changed sides"
    for feature in hooked(actor, "forbids"):
        if reason := feature.forbids(scene, actor, use):
            return reason
    if use.is_weapon or not senses.needs_sight(use.action):
        return ""
    targets = [scene[key] for key in use.targets if key in scene.creatures]
    return senses.why_blind(scene, actor, use.action, targets)


def perform(scene: Scene, use: Use) -> bool:
    """Do it, and say if it took effect. The action that it takes is the caller's to spend."""
    before = scene[use.actor]
    for feature in hooked(scene[use.actor], "adapt"):
        feature.adapt(scene, scene[use.actor], use)
    if use.action.uses:
        repertoire.spend(scene, use.actor, {use.action.uses: use.action.price})
    goes_off = True
    if use.is_spell:
        if goes_off := _cast(scene, use):
            spell = scene.ruleset.spell(use.action.name)
            if spell.note:
                scene.note_once(use.action.name, f"{use.action.name}: {spell.note}")
            if spell.sole:
                _end_earlier(scene, use)
            _keep_together(scene, use, spell.together)
            take_effect(scene, use)
            _forget_if_spent(scene, use.casting)
    else:
        if use.action.source is Source.FEATURE and use.action.attack_bonus is None:
            _announce(scene, use, "uses", use.action.name)
        take_effect(scene, use)
    if use.actor in scene.creatures:
        for feature in hooked(scene[use.actor], "after_use"):
            feature.after_use(scene, scene[use.actor], use)
    if use.action.item and use.actor in scene.creatures:
        charging.wear_out(scene, before, use.action.item)
    return goes_off


def cast_in_reaction(
    scene: Scene,
    caster_id: int,
    name: str,
    *targets: int,
    level: int | None = None,
    provoked_by: int | None = None,
    using: tuple[str, ...] = (),
) -> bool:
    """Cast a spell out of turn. Check first with `can_cast` and `reactions.reacts`."""
    action = repertoire.spell(scene[caster_id], name, level, scene.rules)[0]
    use = Use(caster_id, action, targets, using=using, reaction=True, provoked_by=provoked_by)
    return perform(scene, use)


def can_cast(
    scene: Scene, caster_id: int, name: str, *targets: int, level: int | None = None
) -> bool:
    try:
        action = repertoire.spell(scene[caster_id], name, level, scene.rules)[0]
        vet(scene, Use(caster_id, action, targets, reaction=True))
    except Refusal:
        return False
    return True


def take_effect(scene: Scene, use: Use) -> None:
    """Aim any area, and then run the action's script or deliver its payloads."""
    if use.reaction and scene.reactor != use.actor:
        with scene.reacting(use.actor):
            take_effect(scene, use)
        return
    action = use.action
    if action.area is not None:
        aim_area(scene, use)
    if Tag.DASH in action.tags:
        scene.change_turn(use.actor, dashes=scene[use.actor].turn.dashes + 1)
    if Tag.DISENGAGE in action.tags:
        _disengage(scene, use.actor)
    interrupted, scene.performer = scene.performer, use.actor
    try:
        if action.script:
            entry(scene, action.script).perform(scene, use)
        elif action.is_automatic or not action.tags & {Tag.DASH, Tag.DISENGAGE}:
            deliver(scene, use)
    finally:
        scene.performer = interrupted


def aim_area(scene: Scene, use: Use) -> None:
    """Lay the use's area where it is aimed, and make whoever is there its targets."""
    use.origin, use.squares = areas.footprint(scene, use)
    band = volumes.band(scene, use)
    use.targets = tuple(creature.id for creature in areas.caught(scene, use, use.squares))
    spell = scene.ruleset.performers.get(use.action.script)
    if spell and spell.zone and (casting := scene.castings.get(use.casting or 0)):
        scene.put_casting(evolve(casting, heights=band))
    if scene.heard and not (spell and spell.zone and spell.zone.wall):  # a wall tells of itself
        _report_area(scene, use)


def _end_earlier(scene: Scene, use: Use) -> None:
    for each in list(scene.castings.values()):
        if (each.spell, each.caster) == (use.action.name, use.actor) and each.id != use.casting:
            end_casting(scene, each.id)


def _keep_together(scene: Scene, use: Use, feet: int) -> None:
    """On a map, it misses those who are too far from its first target. A twin goes anywhere."""
    if not feet or scene.grid is None or not use.targets or "twinned spell" in use.using:
        return
    first, *others = (scene[key] for key in use.targets)
    for other in others:
        if geometry.distance(scene, first, other) > feet:
            use.targets = tuple(key for key in use.targets if key != other.id)
            text = f"{other.name} is over {feet} feet from {first.name}, too far for {use.title}."
            scene.tell(Kind.MISS, text, first.id, other.id)


def _forget_if_spent(scene: Scene, casting_id: int | None) -> None:
    """A spell that took hold of nothing needs no concentration."""
    casting = scene.castings.get(casting_id or 0)
    if casting is None or casting.kept or casting.squares or casting.subjects:
        return
    for creature in scene.creatures.values():
        if creature.summoned_by == casting.id:
            return
        for effect in creature.effects:
            if effect.casting == casting.id:
                return
    del scene.castings[casting.id]


def _disengage(scene: Scene, creature_id: int) -> None:
    if scene.rules.on(Rule.NO_DISENGAGE):
        dashes = scene[creature_id].turn.backward_dashes
        scene.change_turn(creature_id, backward_dashes=dashes + 1)
    else:
        scene.first_time(creature_id, DISENGAGED)


def _cast(scene: Scene, use: Use) -> bool:
    """S7's order of events: pay, attack, save. True if the spell survives to take effect."""
    caster, action = scene[use.actor], use.action
    slow = is_slow_spell(action)
    if slow and not _steady(scene, use):
        scene.tell(Kind.MISS, f"{caster.name} fumbles the spell, and spends no points.", caster.id)
        return False
    _, magic, price = repertoire.spell(caster, action.called, action.level, scene.rules)
    source = belongings.sources(caster).get(action.ordered_as)
    repertoire.spend(scene, caster.id, price)
    if belongings.is_beyond(caster, action) and not _reads(scene, use, magic.ability):
        return False
    if action.concentration:
        end_concentration(scene, caster.id)
    use.spellcasting, use.casting, use.paid = magic, scene.new_id(), price
    # A spell of one round is there until its caster's next turn, which its effects wait for.
    lasts = 2 if action.rounds == 1 else action.rounds or None
    casting = Casting(
        use.casting, action.name, caster.id, action.level, magic.dc, action.concentration, lasts
    )
    spell = scene.ruleset.find_spell(action.name)
    scene.put_casting(evolve(casting, glow=spell.light.glow) if spell and spell.light else casting)
    if action.attack_bonus is None:  # an attack gives it away too, but only after the roll
        give_away(scene, caster.id)
    level = f" (level {action.level})" if action.level else ""
    item = f" from the {source.item.name}" if source else ""
    _announce(scene, use, "casts", action.name + level + item)
    time = belongings.casting_time(caster, action)
    if scene.fight.round and not scene.fight.exploration and time[0].isdigit():
        scene.tell(Kind.NOTE, f"{action.name} would take {time} to cast.", caster.id)
    scene.doings.append(Doing(Cue.CASTS, caster.id, *use.targets[:1]))
    for witness, feature in witnesses(scene, "witness_casting"):
        if casting.id in scene.castings:
            feature.witness_casting(scene, witness, casting, use)
    if slow and scene.rules.on(Rule.CASTING_PROVOKES) and not has(caster, "war caster"):
        for enemy in opportunity.watchers(scene, scene[caster.id]):
            if is_able(scene[caster.id]):
                opportunity.take_opportunity(scene, enemy.id, caster.id, "casts", casting.id)
    if not is_able(scene[caster.id]):
        end_casting(scene, casting.id)
    return casting.id in scene.castings


def _reads(scene: Scene, use: Use, ability: Ability) -> bool:
    """Whether a scroll that is above its reader's level goes off. It is gone either way."""
    reader = scene[use.actor]
    test = rolls.check(scene, reader, ability, 10 + use.action.level)
    if not rolls.succeeds(scene, test, f"to read the {use.action.called}"):
        scene.tell(Kind.MISS, f"The words fade from {reader.name}'s scroll, unspoken.", reader.id)
    return test.success


def _steady(scene: Scene, use: Use) -> bool:
    """S8: whether the caster keeps its footing."""
    caster = scene[use.actor]
    order = caster.turn.order
    # Without a map, merely stepping up to touch someone is no great distance.
    steps_up = caster.space is None and order is not None and order.move is None
    fast = 2 * use.feet_declared > speed(caster) and not steps_up
    hurried = fast or caster.riding or caster.saddle or caster.aboard
    if not scene.rules.on(Rule.CASTING_ON_THE_MOVE):
        return True
    if not hurried:
        scene.first_time(caster.id, CAST_STANDING)
        return True
    return holds_concentration(scene, caster, 0, f"to cast {use.action.name} on the move")


def _announce(scene: Scene, use: Use, verb: str, what: str) -> None:
    if not scene.heard:
        return
    actor = scene[use.actor]
    aimed = [scene[key] for key in dict.fromkeys(use.targets)]
    if (
        aimed == [actor]
        or use.action.area is not None
        or not all(map(scene.knowledge.is_public, aimed))
    ):
        aimed = []
    on = f" on {listed((target.name for target in aimed), most=6)}" if aimed else ""
    kind = Kind.SPELL if use.is_spell else Kind.NOTE
    text = f"{actor.name} {verb} {what}{on}{' as a reaction' * use.reaction}."
    scene.tell(kind, text, actor.id, actor=actor.id, means=use.action.name)
    order = (use.reaction and actor.readied) or actor.turn.order
    if Tag.WORDED in use.action.tags and order and (words := " ".join(order.draft.note.split())):
        scene.tell(kind, f"{actor.name} says: “{words}”", actor.id)


def _report_area(scene: Scene, use: Use) -> None:
    seen = [scene[key].name for key in use.targets if scene.knowledge.is_public(scene[key])]
    spell = scene.ruleset.find_spell(use.action.name) if use.is_spell else None
    only_shines = spell and spell.light and not any(o.lands_something for o in spell.outcomes)
    if only_shines or not (use.squares or seen):
        return
    text = f"{use.action.name} catches {listed(seen, most=12) or 'no one in sight'}."
    mark = AreaMark(use.squares, use.action.name) if use.squares else None
    scene.tell(Kind.AREA, text, *([] if seen else [use.actor]), mark=mark, means=use.action.name)
