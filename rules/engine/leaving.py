"""Leaving a fight and coming back to it, which must gain a character nothing."""

from rules.engine import entrances
from rules.engine.carrying import vitals, with_vitals
from rules.engine.ending import wind_down
from rules.engine.sheet_changes import with_fixed
from rules.mechanics import clock, placement, presence, reactions
from rules.mechanics.effects import announce_change, end_concentration, remove_effects
from rules.mechanics.scene import Scene
from rules.mechanics.shapeshifting import is_a_shape
from rules.mechanics.states import is_dead
from rules.mechanics.tape import usual_answer
from rules.model import SECONDS_PER_ROUND, Absence, Actor, Creature, Effect, Kind, Turn, evolve
from rules.model.commands import Answer, Join, Remove, Rout
from rules.refusals import Refusal
from rules.rounds import fleeing, naming, steering
from rules.rounds.resolution import running


def remove(scene: Scene, actor: Actor, command: Remove) -> None:
    leaving = naming.controlled(scene, actor, command.who)
    agenda = scene.fight.agenda
    if agenda is not None and not actor.gm:  # or it would slip from under what is on its way
        for creature in leaving:
            scene.change(creature.id, leaving=True)
            text = f"{creature.name} takes what is left of this wave, and then leaves."
            scene.whisper(Kind.REPLY, text, actor.audience)
        return
    for creature in leaving:
        _leave(scene, creature.id)
    if agenda is not None and agenda.prompt is not None:
        # The question may have been about one of them, so let the step ask afresh.
        wave = running.resume(scene, agenda)
        running.run(wave, stepping=agenda.stepping)


def rout(scene: Scene, actor: Actor, command: Rout) -> None:
    """W8: take those who have got away out of the fight, as defeated."""
    gone = [creature for creature in scene if fleeing.has_got_away(scene, creature)]
    if scene.fight.agenda is not None:
        raise Refusal("The round is being resolved. Try again once it has gone on.")
    if not gone:
        raise Refusal("No one who is fleeing has got away. /fight remove takes anyone out.")
    for creature in gone:
        _leave(scene, creature.id, routed=True)


def catch_up(scene: Scene) -> None:
    """Decline the questions put to those who are leaving, and let them go once the wave ends."""
    while agenda := scene.fight.agenda:
        theirs = (p for p in agenda.prompts for c in scene if c.leaving and p.creature == c.id)
        if (prompt := next(theirs, None)) is None:
            return
        answer = reactions.NO if prompt.choice else prompt.options[usual_answer(prompt)].label
        steering.answer(scene, Actor(0, gm=True), Answer(prompt.id, answer))
    for creature in scene:
        if creature.leaving:
            _leave(scene, creature.id)


def stay(scene: Scene, creature: Creature) -> None:
    if not creature.leaving:
        raise Refusal(f"{creature.name} is in this fight already.")
    scene.change(creature.id, leaving=False)


def come_back(scene: Scene, actor: Actor, gone: Creature, join: Join) -> Creature:
    """As it left, with its present sheet and with whatever has happened to it since."""
    fight = scene.fight
    # The first release kept no record of how a character left.
    absence = gone.absence or Absence(0, 0, fight.seconds, gone.effects, space=gone.space)
    rounds = (fight.seconds - absence.seconds) // SECONDS_PER_ROUND
    creature = _as_it_was(scene, gone, absence, join, rounds)
    near = absence.space[:2] if absence.space else None
    if join.at.strip() and (actor.gm or not fight.begun or near is None):
        near = entrances.for_character(scene, actor, creature.sheet, join.at)
    elif join.at.strip():
        text = f"{creature.name} comes back where it left. The GM can move it with /map place."
        scene.whisper(Kind.WARNING, text, actor.audience)
    scene.set(departed=tuple(c for c in fight.departed if c.id != gone.id))
    creature = presence.enter(scene, creature, near, actor.gm)
    placement.make_way(scene, creature)
    where = f" at {creature.space.name}" if creature.space else ""
    scene.tell(Kind.NOTE, f"{creature.name} joins the fight again{where}.", creature.id)
    if not is_dead(creature):
        beside = (c.id for c in scene if c.id in absence.engaged and not is_dead(c))
        placement.set_engaged(scene, creature.id, beside)
    shed_stale_effects(scene, creature.id)
    clock.pass_time(scene, [creature.id], rounds * SECONDS_PER_ROUND)
    return scene[creature.id]


def turn_kept(scene: Scene, gone: Creature) -> Turn:
    """What a character that has left has used of this round. A wave sat out costs its action."""
    fight, absence = scene.fight, gone.absence
    turn = gone.turn if absence and absence.round == fight.round else Turn()
    last_seen = absence.wave if absence and absence.round == fight.round else 1
    return evolve(turn, action=True) if last_seen < fight.wave else turn


def shed_stale_effects(scene: Scene, creature_id: int) -> None:
    """End the effects whose spell has ended, or whose holder has let go, while it was away."""

    def is_stale(effect: Effect) -> bool:
        orphaned = effect.source is not None and effect.source not in scene.creatures
        ended = effect.casting is not None and effect.casting not in scene.castings
        return ended or (orphaned and effect.name in presence.END_WITH_THEIR_SOURCE)

    remove_effects(scene, creature_id, is_stale, quietly=True)
    sources = {effect.source for effect in scene[creature_id].effects}
    for source in scene.in_order(key for key in sources if key is not None):
        announce_change(scene, source)
    here, held = {None, *scene.creatures}, scene[creature_id].effects
    effects = (e if e.source in here else evolve(e, source=None) for e in held)
    scene.change(creature_id, effects=tuple(effects))


def _leave(scene: Scene, creature_id: int, routed: bool = False) -> None:
    how = "has fled, and is out of" if routed else "leaves"
    scene.tell(Kind.NOTE, f"{scene[creature_id].name} {how} the fight.", creature_id)
    told = len(scene.events)
    end_concentration(scene, creature_id)
    del scene.events[told:]
    fight, creature = scene.fight, scene[creature_id]
    shape = creature.sheet if creature.true_form else None
    stood = (
        creature.effects,
        creature.engaged,
        shape,
        creature.hp * bool(creature.true_hp),
        creature.space,
    )
    absence = Absence(fight.round, fight.wave, fight.seconds, *stood)
    wind_down(scene, creature_id)
    scene.change(creature_id, leaving=False, absence=absence)
    presence.depart(scene, creature_id, routed)


def _as_it_was(scene: Scene, gone: Creature, absence: Absence, join: Join, rounds: int) -> Creature:
    fight, sheet = scene.fight, with_fixed(join.sheet, gone.fixed)
    turn = turn_kept(scene, gone)
    same_wave = (absence.round, absence.wave) == (fight.round, fight.wave) and not fight.agenda
    same_goods = gone.inventory.goods == join.vitals.inventory.goods
    creature = evolve(
        gone,
        name=sheet.name,
        sheet=sheet,
        saved_sheet=None if sheet == join.sheet else join.sheet,
        sheet_version=scene.new_id(),
        restocked=gone.restocked if same_goods else scene.new_id(),
        absence=absence,
        turn=evolve(turn, action=True) if fight.agenda else turn,
        order=gone.order if same_wave else None,
        readied=gone.readied if absence.round == fight.round else None,
    )
    # An effect that was put on, taken off or run down elsewhere is as it is now.
    changed = {e.name for e in set(vitals(gone).effects) ^ set(join.vitals.effects)}
    carried = {casting.id for casting in scene.castings.values() if casting.key}
    changed |= {e.name for e in absence.effects if e.casting in carried}
    newer = (e for e in join.vitals.effects if e.name in changed)
    effects = (
        *(effect for effect in absence.effects if effect.name not in changed),
        *(e if e.rounds is None else evolve(e, lasts=e.rounds + rounds) for e in newer),
    )
    creature = with_vitals(creature, evolve(join.vitals, effects=effects))
    if absence.shape is None or creature.hp <= 0:
        return evolve(creature, effects=tuple(e for e in effects if not is_a_shape(scene, e.name)))
    shaped = evolve(creature, true_form=sheet, true_hp=creature.hp * bool(absence.shape_hp))
    return evolve(shaped, sheet=absence.shape, hp=absence.shape_hp or creature.hp)
