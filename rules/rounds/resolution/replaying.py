"""Giving a ruling the answer that the GM had remembered, so that the round does not stop."""

from rules.mechanics import geometry, precedents
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import Agenda, Creature, Kind, RuledAttack, RuledStep, Ruling, Stage, Step, evolve
from rules.packs import Precedent
from rules.packs.entries import Verdict
from rules.rounds.resolution import rulings
from rules.rounds.resolution.wave import Wave


def has_been_taught(scene: Scene, agenda: Agenda) -> bool:
    """Whether the ruling that the round has stopped for has been remembered since."""
    return any(_precedent(scene, ruling) for ruling in agenda.rulings[:1])


def line_up(wave: Wave) -> bool:
    """Put the answer to the first ruling on the agenda, where it can stop for a reaction."""
    scene = wave.scene
    if (precedent := _precedent(scene, scene.rulings[0])) is None:
        return False
    ruling = rulings.aimed(scene, scene.rulings.pop(0))
    creature = scene[ruling.creature]
    basis, steps = precedents.basis_for(creature, ruling), []
    for verdict in precedent.steps:
        action = evolve(precedents.action_of(verdict, basis), text=verdict.tell)
        steps.append(RuledAttack(action, _reached(scene, ruling, verdict), (ruling,)))
    if steps:  # the rulings behind it wait for its last step
        steps[-1] = evolve(steps[-1], rulings=(ruling, *scene.rulings))
        scene.rulings = []
        wave.steps[:0] = (Step(Stage.REMEMBERED, attack=each) for each in steps)
    return True


def step(wave: Wave, lined_up: Step) -> None:
    scene, ruled = wave.scene, lined_up.attack
    assert ruled is not None
    ruling, *behind = ruled.rulings
    if ruling.creature in scene.creatures:
        if ruled.action.text and (whose := rulings.whose(scene, ruling)):
            scene.tell(Kind.RULING, f"{whose}: {ruled.action.text}")
        rulings.carry_out(wave, ruling, RuledStep(ruled.action, ruled.targets))
    gives = any(payload.effects for payload in ruled.action.payloads)
    last = not any(later.stage is Stage.REMEMBERED for later in wave.steps)
    if gives and last and not behind and (casting := scene.castings.get(ruling.casting or 0)):
        # Like any other spell of conditions, it needs no concentration if they took no hold.
        scene.put_casting(evolve(casting, kept=scene.ruleset.spell(casting.spell).is_played))
    scene.rulings[:0] = (each for each in behind if each.creature in scene.creatures)


def _precedent(scene: Scene, ruling: Ruling) -> Precedent | None:
    """None too if the GM has begun to answer, or must say whom it is aimed at."""
    if ruling.steps or ruling.creature not in scene.creatures:
        return None
    found = precedents.answering(scene.ruleset, scene[ruling.creature].sheet, ruling)
    if found is None or ruling.area or rulings.aimed(scene, ruling).targets:
        return found
    return None if any(map(_needs_targets, found.steps)) else found


def _needs_targets(verdict: Verdict) -> bool:
    lands = verdict.lands_something or verdict.attack is not None
    near_user = verdict.within is not None and verdict.around == "user"
    return lands and verdict.to == "target" and not near_user


def _reached(scene: Scene, ruling: Ruling, verdict: Verdict) -> tuple[int, ...]:
    user = scene[ruling.creature]
    if verdict.to == "self":
        return (user.id,)
    if verdict.within is None:
        return ruling.targets
    centres = [user] if verdict.around == "user" else [scene[key] for key in ruling.targets]
    found: list[Creature] = [each for each in centres if each.id != user.id and not is_dead(each)]
    for centre in centres:
        near = geometry.near(scene, centre, verdict.within)
        found += (each for each in near if geometry.has_line(scene, centre, each))
    wanted = {"enemies": (False,), "allies": (True,), "everyone": (False, True)}[verdict.among]
    return tuple(dict.fromkeys(each.id for each in found if (each.side == user.side) in wanted))
