"""Working through the agenda until it is empty, or someone must be asked."""

from collections.abc import Callable, Mapping

from rules.mechanics import falling
from rules.mechanics.effects import drop_spent_castings
from rules.mechanics.scene import Scene
from rules.mechanics.tape import Pause
from rules.model import Agenda, Audience, Kind, Prompt, Stage, Step, evolve
from rules.rounds.resolution import (
    acting,
    deferring,
    foresight,
    lifecycle,
    moments,
    replaying,
    rulings,
    timing,
)
from rules.rounds.resolution.movement import moving
from rules.rounds.resolution.wave import Wave

STUCK = "This wave would not end, so what was left of its orders is dropped. /undo takes it back."
_STEPS_EACH = 2000  # far more than a Dash at the greatest speed takes
_REPLAYS_EACH = 20  # and then the GM is asked, since two rulings can set each other off
_STAGES: Mapping[Stage, Callable[[Wave, Step], None]] = {
    Stage.MOMENT: moments.moment,
    Stage.ACT: acting.act,
    Stage.STRIDE: moments.stride,
    Stage.ESCAPE: moments.escape,
    Stage.READIES: moments.readies,
    Stage.RULED_ATTACK: rulings.attack,
    Stage.REMEMBERED: replaying.step,
    Stage.END_WAVE: lifecycle.end,
    Stage.CLOSE: timing.close,
    Stage.END_ROUND: timing.end_round,
    Stage.OPEN: timing.open_round,
    Stage.BEGIN_ROUND: timing.begin_round,
}


def run(wave: Wave, *, stepping: bool = False, unattended: bool = False) -> None:
    """Take steps. When `stepping`, stop for the GM once one action has happened.

    When `unattended`, do not stop for a ruling that cannot affect the round.
    """
    scene, acted, taken = wave.scene, False, 0
    asked = scene.fight.agenda.prompts if scene.fight.agenda else ()
    scene.set(agenda=wave.freeze())  # so that features can tell that a wave is under way
    replays = _REPLAYS_EACH * len(scene.creatures)
    take = _take if scene.can_ask else _play  # with no questions, there is nothing to take back
    while wave.steps or scene.rulings:
        if (taken := taken + 1) == _STEPS_EACH * (len(scene.creatures) + 1):
            _cut_short(wave)
        if scene.rulings:
            if replays and replaying.line_up(wave):
                replays -= 1
                continue
            gave_up = None in scene.tape.absent or not scene.can_ask
            if gave_up or (unattended and not deferring.bears_on(wave, scene.rulings[0])):
                deferring.leave(scene, scene.rulings.pop(0))
                continue
            _stop(scene, _halted(wave, stepping), [rulings.prompt(scene, scene.rulings[0])], ())
            return
        if stepping and acted and any(i.deeds or i.move for i in wave.intents.values()):
            stop_for_gm(wave)
            return
        told = len(scene.events)
        step = wave.steps[0]
        try:
            take(wave)
        except Pause as pause:
            scene.tape.fix_dice()
            agenda = _halted(wave, stepping)
            _stop(scene, agenda, foresight.questions(scene, agenda, pause.prompt, _take), asked)
            return
        scene.end_step()
        acted = acted or (len(scene.events) > told and step.stage is Stage.ACT)
    scene.set(agenda=None)


def _cut_short(wave: Wave) -> None:
    """A fault in some rule must not hold a thread, and its server's lock, for good."""
    wave.intents.clear()
    wave.scene.whisper(Kind.NOTE, STUCK)


def stop_for_gm(wave: Wave) -> None:
    for key in list(wave.intents):
        moving.report(wave, key)
    wave.scene.set(agenda=evolve(wave.freeze(), stepping=True))
    wave.scene.whisper(Kind.PAUSED, "Paused. Take the next step, change the plan, or run the rest.")


def ask_afresh(scene: Scene, agenda: Agenda) -> None:
    """Put a stopped round's questions again, so that the buttons of the earlier ones go stale."""
    if agenda.prompts:
        _stop(scene, agenda, list(agenda.prompts), ())
    else:
        scene.whisper(Kind.PAUSED, "Paused.")


def resume(scene: Scene, agenda: Agenda) -> Wave:
    """The agenda's wave, less anyone who has left the fight since it stopped."""
    wave = Wave(scene, agenda)
    wave.intents = {key: i for key, i in wave.intents.items() if key in scene.creatures}
    wave.steps = [
        evolve(step, creatures=here)
        for step in wave.steps
        if (here := tuple(key for key in step.creatures if key in scene.creatures))
        or not step.creatures
    ]
    scene.rulings = [*(r for r in agenda.rulings if r.creature in scene.creatures), *scene.rulings]
    scene.tape.load(agenda)
    return wave


def _take(wave: Wave) -> None:
    """One step, all or nothing."""
    scene = wave.scene
    before = scene.checkpoint()
    steps, intents, now = list(wave.steps), dict(wave.intents), wave.now
    scene.tape.begin_step()
    try:
        _play(wave)
    except Pause:
        scene.roll_back(before)
        wave.steps, wave.intents, wave.now = steps, intents, now
        raise
    finally:
        scene.tape.can_pause = False
    scene.tape.finish_step()


def _play(wave: Wave) -> None:
    step = wave.steps.pop(0)
    _STAGES[step.stage](wave, step)
    if wave.scene.layered:
        falling.catch_up(wave.scene)
    if wave.scene.castings:
        drop_spent_castings(wave.scene)


def _halted(wave: Wave, stepping: bool) -> Agenda:
    agenda = evolve(wave.freeze(), stepping=stepping, rulings=tuple(wave.scene.rulings))
    return wave.scene.tape.saved_in(agenda)


def _stop(scene: Scene, agenda: Agenda, prompts: list[Prompt], asked: tuple[Prompt, ...]) -> None:
    """A question that was `asked` already keeps its ID, and so its buttons."""
    ids = {(p.key, p.gist, p.member): p.id for p in asked if p.key}
    first, *ahead = (
        evolve(p, id=ids.get((p.key, p.gist, p.member)) or scene.new_id()) for p in prompts
    )
    scene.rulings = []
    scene.set(agenda=evolve(agenda, prompt=first, ahead=tuple(ahead)))
    for prompt in prompts:
        members = frozenset(() if prompt.member is None else {prompt.member})
        scene.whisper(Kind.PAUSED, prompt.text, Audience(gm=True, members=members))
