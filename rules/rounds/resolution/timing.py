"""W7: what happens as a round ends, and as the next one starts."""

from rules.mechanics import areas, clock, opportunity, presence, repertoire, rolls
from rules.mechanics.catalogue import has, hooked, profile
from rules.mechanics.dying import roll_death_save
from rules.mechanics.effects import drop_spent_castings
from rules.mechanics.health import hurt
from rules.mechanics.knowledge import controller
from rules.mechanics.reactions import OPPORTUNITY_ATTACK, STRIKE_THE_DOWNED, standing_choice, wants
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead, is_defeated
from rules.mechanics.status import can_react, is_dying
from rules.model import (
    SECONDS_PER_ROUND,
    Choice,
    Creature,
    Effect,
    Kind,
    Recharge,
    Rule,
    Stage,
    Step,
    Turn,
    evolve,
)
from rules.rounds.resolution import expiring
from rules.rounds.resolution.wave import Wave, step_of

_NEW_TURN = Turn()


def closing_steps(scene: Scene) -> list[Step]:
    touched = (c for c in scene if not is_dead(c) and (c.effects or hooked(c, "round_end")))
    return [*(step_of(Stage.CLOSE, (c.id,)) for c in touched), step_of(Stage.END_ROUND)]


def close(wave: Wave, step: Step) -> None:
    scene, (key,) = wave.scene, step.creatures
    if has(scene[key], "helpless") and scene.rules.on(Rule.NO_DISENGAGE):
        _strike_helpless(scene, key)
    for feature in hooked(scene[key], "round_end"):
        if not is_dead(scene[key]):
            feature.round_end(scene, scene[key])
    expiring.end_turn(scene, key)
    clock.count_down(scene, key, 1)


def end_round(wave: Wave, step: Step) -> None:
    scene = wave.scene
    clock.count_down_castings(scene, 1)
    drop_spent_castings(scene)
    for creature in scene:
        if creature.effects and creature.effect("dismissed"):
            presence.depart(scene, creature.id)
        elif creature.turn is not _NEW_TURN or creature.order or creature.readied:
            readied = creature.readied if scene.rules.on(Rule.LASTING_READY) else None
            readied = readied and evolve(readied, wave=1)  # W4: lateness lasts for one round
            scene.change(creature.id, turn=_NEW_TURN, order=None, readied=readied)
    fight = scene.fight
    scene.set(round=fight.round + 1, wave=1, seconds=fight.seconds + SECONDS_PER_ROUND)
    scene.tell(Kind.HEADING, f"Round {scene.fight.round} begins")
    touched = (
        c for c in scene if c.effects or c.spent or scene.castings or hooked(c, "round_start")
    )
    wave.steps += [step_of(Stage.OPEN, (c.id,)) for c in touched if not is_dead(c)]
    wave.steps.append(step_of(Stage.BEGIN_ROUND))


def open_round(wave: Wave, step: Step) -> None:
    scene, (key,) = wave.scene, step.creatures
    _recharge(scene, scene[key])
    for effect in scene[key].effects:
        if (
            effect.ongoing is not None
            and not is_dead(scene[key])
            and not _resists(scene, key, effect)
        ):
            hurt(scene, key, effect.ongoing, effect.name, effect.source)
    if scene.castings:
        areas.feel_areas(scene, key, opening=True)
    for feature in hooked(scene[key], "round_start"):
        if not is_dead(scene[key]):
            feature.round_start(scene, scene[key])
    if is_dying(scene[key]):
        roll_death_save(scene, key)


def begin_round(wave: Wave, step: Step) -> None:
    scene = wave.scene
    expiring.begin_round(scene)
    if not scene.heard:
        return
    scene.tell(Kind.NEW_ROUND, "Declare your orders.")
    standing = {
        creature.side for creature in scene if not (creature.dormant or is_defeated(creature))
    }
    if len(standing) < min(2, len({creature.side for creature in scene if not creature.dormant})):
        more = " /fight explore does too, and keeps the map." * any(c.dormant for c in scene)
        scene.whisper(Kind.NOTE, f"Only one side is left standing. /fight end awards the XP.{more}")


def _strike_helpless(scene: Scene, key: int) -> None:
    """S9: lying helpless provokes. W8: one that a blow would wake or free is left alone."""
    for enemy in opportunity.watchers(scene, scene[key]):
        victim = scene[key]
        downed = victim.character is not None and victim.hp <= 0 and enemy.owner is None
        question = f"{victim.name} is down. Does {enemy.name} strike?"
        if is_dead(victim) or not has(victim, "helpless") or not can_react(scene[enemy.id]):
            continue
        asks = standing_choice(enemy, OPPORTUNITY_ATTACK, scene.rules) is Choice.ASK
        if profile(victim).spared and not asks:
            continue
        if not downed or wants(scene, enemy, STRIKE_THE_DOWNED, question):
            opportunity.take_opportunity(scene, enemy.id, key, "is helpless")


def _resists(scene: Scene, key: int, effect: Effect) -> bool:
    """Whether a save spares it an effect's ongoing damage."""
    if effect.save is None:
        return False
    test = rolls.save(scene, scene[key], effect.save.ability, effect.save.dc)
    return rolls.succeeds(scene, test, f"while {effect.name}")


def _recharge(scene: Scene, creature: Creature) -> None:
    if not creature.spent:
        return
    clock.recharge(scene, creature.id, Recharge.ROUND)
    for resource in repertoire.resources(creature, scene.rules).values():
        if resource.recharge is Recharge.ROLL and resource.name in creature.spent:
            face = rolls.roll(scene, creature, "1d6", f"recharging {resource.name}").value
            if face >= resource.roll:
                repertoire.spend(scene, creature.id, {resource.name: -resource.most})
            outcome = "recharges" if face >= resource.roll else "does not recharge"
            text = f"{creature.name}'s {resource.name} {outcome} ({face})."
            scene.whisper(Kind.ROLL, text, controller(creature))
