"""The GM's hand on a round: resolving, answering, reordering, skipping and overruling."""

from rules.mechanics import briefing, reactions
from rules.mechanics.scene import Scene
from rules.mechanics.status import can_react
from rules.mechanics.tape import usual_answer
from rules.model import GM_ONLY, Actor, Agenda, Creature, Kind, Option, Prompt, Stage, Step, Taped
from rules.model.commands import Answer, CallContest, Overrule, Reorder, Resolve, Skip, TimeUp
from rules.names import pick
from rules.refusals import Refusal
from rules.rounds import naming
from rules.rounds.resolution import lifecycle, readying, replaying, rulings, running
from rules.rounds.resolution.initiative import contest
from rules.rounds.resolution.movement import moving
from rules.rounds.resolution.wave import Wave

_MOST_DAMAGE = 100_000


def resolve(scene: Scene, actor: Actor, command: Resolve) -> None:
    agenda = scene.fight.agenda
    if not scene.creatures:
        raise Refusal("No one is in the fight yet. Use /join and /fight add first.")
    if agenda is None:
        if not lifecycle.gather(scene, actor, command.anyway):
            return
        if not scene.fight.begun:
            briefing.brief(scene, scene, Kind.NOTE)
        wave = lifecycle.begin(scene)
        if command.step and wave.intents:
            running.stop_for_gm(wave)
        else:
            running.run(wave, unattended=command.unattended)
    elif agenda.prompt is None:
        running.run(running.resume(scene, agenda), stepping=command.step)
    elif not agenda.prompt.key and replaying.has_been_taught(scene, agenda):
        running.run(running.resume(scene, agenda), stepping=agenda.stepping)
    elif command.anyway:  # a question must never hold a table up for good
        wave = running.resume(scene, agenda)
        for prompt in agenda.prompts:
            _give(wave, actor, prompt, prompt.options[usual_answer(prompt)], ())
        running.run(wave, stepping=agenda.stepping)
    else:
        scene.whisper(Kind.PAUSED, agenda.prompt.text)
        text = "The round is waiting for an answer. Give it, or use anyway:true for the usual one."
        scene.whisper(Kind.REPLY, text, actor.audience)
        return
    scene.set(stamp=scene.new_id())


def answer(scene: Scene, actor: Actor, command: Answer) -> None:
    agenda = scene.fight.agenda
    prompt = next((p for p in agenda.prompts if p.id == command.prompt), None) if agenda else None
    if agenda is None or prompt is None:
        raise Refusal("That question has been answered already, or taken back.")
    if not actor.gm and actor.member != prompt.member:
        raise Refusal("That question is for someone else.")
    option = pick(command.option, {option.label: option for option in prompt.options}, "answer")
    typed = (*command.blanks, *[""] * len(option.blanks))[: len(option.blanks)]
    for blank, text in zip(option.blanks, typed, strict=True):
        if blank.required and not text.strip():
            raise Refusal(f"Fill in “{blank.label}”.")
    wave = running.resume(scene, agenda)
    _give(wave, actor, prompt, option, typed)
    running.run(wave, stepping=agenda.stepping, unattended=command.unattended)
    scene.set(stamp=scene.new_id())


def time_up(scene: Scene, actor: Actor, command: TimeUp) -> None:
    """Whoever let the deadline pass is not waited for again until the round next stops."""
    agenda = scene.fight.agenda
    if agenda is None or agenda.prompt is None:
        raise Refusal("The round is not waiting for an answer.")
    for prompt in (prompt for prompt in agenda.prompts if prompt.key):
        usual = prompt.options[usual_answer(prompt)].label
        asked = GM_ONLY if prompt.member is None else Actor(prompt.member).audience
        text = f"Time ran out, so this took the usual answer, “{usual}”: {prompt.text}"
        scene.whisper(Kind.NOTICE, text, asked)
    scene.tape.absent = frozenset(prompt.member for prompt in agenda.prompts)
    running.run(running.resume(scene, agenda), stepping=agenda.stepping, unattended=True)
    scene.set(stamp=scene.new_id())


def _give(wave: Wave, actor: Actor, prompt: Prompt, option: Option, typed: tuple[str, ...]) -> None:
    scene = wave.scene
    if prompt.key:
        if prompt.choice and option.label in reactions.LASTING:
            if asked := scene.creatures.get(prompt.creature or 0):  # a summons may have gone since
                reactions.make_lasting(scene, asked, prompt.choice, option.label)
            option = Option(reactions.LASTING[option.label])
        answer = Taped(prompt.options.index(option), text="".join(typed), gist=prompt.gist)
        scene.tape.entries[prompt.key] = answer
    elif scene.rulings:
        rulings.rule(wave, actor, prompt.id, option.label, typed)


def reorder(scene: Scene, actor: Actor, command: Reorder) -> None:
    wave = _paused(scene)
    movers = _in_wave(wave, actor, command.who)
    others = set(wave.intents) - movers
    if command.place in ("before", "after"):
        others = _in_wave(wave, actor, command.other) - movers
    early, late = (movers, others) if command.place in ("first", "before") else (others, movers)
    _put_before(wave, early, late)
    _replan(wave)


def skip(scene: Scene, actor: Actor, command: Skip) -> None:
    wave = _paused(scene)
    for key in scene.in_order(_in_wave(wave, actor, command.who)):
        moving.report(wave, key)
        del wave.intents[key]
        scene.change_turn(key, action=True)
        scene.tell(Kind.NOTE, f"The GM skips the rest of {scene[key].name}'s order.", key)
    _replan(wave)


def call_contest(scene: Scene, actor: Actor, command: CallContest) -> None:
    wave = _paused(scene)
    rivals = _in_wave(wave, actor, command.who)
    if len(rivals) < 2:
        raise Refusal("A contest takes two creatures or more. Name them with commas between.")
    scores = contest(scene, rivals)
    for key, score in scores.items():
        _put_before(wave, {key}, {other for other in rivals if scores[other] < score})
    _replan(wave)


def overrule(scene: Scene, actor: Actor, command: Overrule) -> None:
    wave, override = _paused(scene), command.override
    if override.d20 is not None and not 1 <= override.d20 <= 20:
        raise Refusal("A d20 shows 1 to 20.")
    if override.damage is not None and not 0 <= override.damage <= _MOST_DAMAGE:
        raise Refusal(f"Damage is from 0 to {_MOST_DAMAGE:,}.")
    for key in _in_wave(wave, actor, command.who):
        wave.change(key, override=override)
    running.stop_for_gm(wave)
    scene.set(stamp=scene.new_id())


def fire_ready(scene: Scene, creature: Creature) -> None:
    """S2: set off a Ready whose trigger only the GM can see."""
    if creature.readied is None:
        raise Refusal(f"{creature.name} holds no Ready. One takes hold when its wave is resolved.")
    if not can_react(creature):
        raise Refusal(f"{creature.name} has no reaction to spend on its Ready.")
    if scene.fight.agenda is None:
        wave = Wave(scene, Agenda((Step(Stage.MOMENT),)))
        readying.fire(wave, creature)
        running.run(wave)
    else:
        wave = _paused(scene)
        readying.fire(wave, creature)
        _replan(wave)


def _paused(scene: Scene) -> Wave:
    agenda = scene.fight.agenda
    if agenda is None:
        raise Refusal("The round is not paused. Use /resolve step:true first.")
    if agenda.prompt is not None:
        raise Refusal("The round is waiting for an answer. Give that first.")
    return running.resume(scene, agenda)


def _in_wave(wave: Wave, actor: Actor, typed: str) -> set[int]:
    named = naming.find_each(wave.scene, actor, typed)
    busy = {creature.id for creature in named if creature.id in wave.intents}
    if not busy:
        raise Refusal(f"{named[0].name} has nothing left to do in this wave.")
    return busy


def _put_before(wave: Wave, early: set[int], late: set[int]) -> None:
    """The newest word stands, so any hold the other way is dropped."""
    for key in early:
        wave.change(key, after=wave.intents[key].after - late)
    for key in late:
        wave.change(key, after=wave.intents[key].after | early)


def _replan(wave: Wave) -> None:
    """Forget the steps that were lined up, so that the next moment is worked out afresh."""
    planned = (Stage.ACT, Stage.ESCAPE, Stage.STRIDE, Stage.MOMENT)
    wave.steps = [Step(Stage.MOMENT), *(step for step in wave.steps if step.stage not in planned)]
    running.stop_for_gm(wave)
    wave.scene.set(stamp=wave.scene.new_id())
