"""A round that has stopped: the question that it waits on, and the GM's plan of what is left."""

from rules.mechanics import condition_names
from rules.mechanics.condition_names import shown_as
from rules.mechanics.precedents import ATTACKS
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import speed
from rules.mechanics.tape import usual_answer
from rules.model import (
    Ability,
    Actor,
    Blank,
    Cost,
    Creature,
    Fight,
    Intent,
    Names,
    Prompt,
    Stage,
    Tag,
    evolve,
    values_of,
)
from rules.names import listed
from rules.refusals import Refusal
from rules.rounds import naming
from rules.rounds.durations import paid_for, will_be_able
from rules.rounds.orders.describing import Describer
from rules.rounds.resolution import ruling_forms, running
from rules.rounds.resolution.movement import routing
from rules.rounds.resolution.targeting import use_now
from rules.rounds.resolution.wave import Wave, next_deed
from rules.views.types import PlanEntry, PromptView

_LAST = 1e9


def prompt_views(fight: Fight, viewer: Actor) -> tuple[PromptView, ...]:
    """The open questions that the viewer may answer, their own first."""
    prompts = fight.agenda.prompts if fight.agenda else ()
    theirs = [p for p in prompts if viewer.gm or viewer.member == p.member]
    begun = bool(fight.agenda and fight.agenda.rulings and fight.agenda.rulings[0].steps)
    return tuple(
        PromptView(p.id, p.text, p.options, p.member, p.facts, _usual(p), begun and not p.key)
        for p in sorted(theirs, key=lambda p: p.member not in (None, viewer.member))
    )


def prompt_view(fight: Fight, viewer: Actor) -> PromptView | None:
    """The one to show them now."""
    return next(iter(prompt_views(fight, viewer)), None)


def menu_for(fight: Fight, viewer: Actor, blank: Blank) -> list[str]:
    """What a blank can be filled with just now. Empty, if it must be typed."""
    match blank.names:
        case Names.CREATURES:
            named = blank.default.split(", ")
            known = naming.known(Scene(fight), viewer)
            creatures = [c for c in known if not is_dead(c) or c.name in named]
            names = [creature.name for creature in creatures]
            if any("," in name for name in names):  # it would be read as a list
                return []
            groups = (name for name, many in naming.groups(creatures).items() if len(many) > 1)
            return list(dict.fromkeys([*names, *groups]))
        case Names.ABILITY:
            return list(Ability)
        case Names.CONDITION:
            return condition_names.menu(fight.rules.ruleset)
        case Names.ATTACK:
            return list(ATTACKS)
        case Names.COST:
            return list(ruling_forms.COSTS)
    return []


def _usual(prompt: Prompt) -> str | None:
    return prompt.options[usual_answer(prompt)].label if prompt.key else None


def plan_view(fight: Fight, viewer: Actor) -> tuple[PlanEntry, ...]:
    """The order in which things would happen if no die or move changed anything."""
    if fight.agenda is None or not viewer.gm:
        return ()
    wave = running.resume(Scene(fight), fight.agenda)
    lined_up = [key for step in wave.steps if step.stage is Stage.ACT for key in step.creatures]
    rows = []
    for creature, intent in wave:
        if will_be_able(wave.scene, creature) and (intent.deeds or intent.move):
            moment, when = _timing(wave, creature, intent)
            if creature.id in lined_up:
                moment = lined_up.index(creature.id) - _LAST
            left = evolve(intent.order, deeds=intent.deeds, move=intent.move, trigger=None)
            text = f"{Describer(wave.scene).order(creature, left)} — {when}"
            if intent.override is not None:
                given = (f"{k} {v}" for k, v in values_of(intent.override).items() if v is not None)
                text += f", overridden: {listed(given)}"
            holds = len(intent.after & wave.intents.keys())
            rows.append((holds, moment, PlanEntry(creature.name, text)))
    return tuple(entry for *_, entry in sorted(rows, key=lambda row: row[:2]))


def _timing(wave: Wave, creature: Creature, intent: Intent) -> tuple[float, str]:
    scene = wave.scene
    if ending := listed(shown_as(scene, effect.name) for effect in paid_for(scene, creature)):
        return _LAST / 4, f"once it is no longer {ending}"
    if wave.is_held(intent):
        ahead = (scene[key].name for key in scene.in_order(intent.after & wave.intents.keys()))
        return 0, f"after {listed(ahead, most=3)}"
    if intent.deeds and intent.deeds[0].cost is Cost.LEGENDARY and intent.move is None:
        return _LAST, "after the rest"
    try:
        deed = next_deed(intent)
        action = wave.action(creature, deed) if deed else None
        if action is not None and use_now(scene, creature, intent, action):
            return (-1, "before anything else") if Tag.STANCE in action.tags else (0, "at once")
        way = routing.bearing(wave, creature, intent)
    except Refusal:
        return _LAST, "no longer possible"
    if way is None:
        return _LAST / 2, "when its target comes within reach"
    if creature.space is None:
        return 1, "after the shots and spells"
    feet = sum(stride.feet for stride in routing.route(wave, creature, intent, way))
    return feet / max(1, speed(creature)), f"after {feet} feet" if feet else "when it can"
