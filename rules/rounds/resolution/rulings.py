"""What the bot cannot settle is put to the GM, with the means to deal with it."""

from operator import itemgetter

from rules.content.spells import spell_text
from rules.mechanics import geometry, payloads, precedents, repertoire
from rules.mechanics.performing import ATTACKED
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import (
    Ability,
    Action,
    Actor,
    Creature,
    Kind,
    Prompt,
    RuledAttack,
    RuledStep,
    Ruling,
    Source,
    Stage,
    Step,
    Tag,
    evolve,
)
from rules.names import listed
from rules.packs.values import MAX_LIST
from rules.refusals import Refusal
from rules.rounds import naming
from rules.rounds.orders import recalling
from rules.rounds.resolution import readying
from rules.rounds.resolution import ruling_forms as forms
from rules.rounds.resolution.wave import Wave

_MOST_ANSWERED = 10  # that are kept, in case the GM has one remembered
_MOST_STEPS = MAX_LIST + 1  # one more than a pack takes, so that none is dropped unnoticed


def prompt(scene: Scene, ruling: Ruling) -> Prompt:
    creature = scene[ruling.creature]
    targets = [scene[key] for key in dict.fromkeys(ruling.targets) if key in scene.creatures]
    foes = [scene[key] for key in aimed(scene, ruling).targets if key != creature.id]
    options = forms.options(
        targets=", ".join(target.name for target in targets or foes),
        dc=ruling.dc,
        foes=", ".join(foe.name for foe in foes),
        to_hit=_usual_bonus(creature, ruling),
        kind=_usual_kind(scene, ruling, foes) if foes else "",
    )
    at = f" → {listed((target.name for target in targets), most=8)}" if targets else ""
    lines = [f"Your ruling on {subject(scene, ruling)}{at}: {ruling.text}"]
    if claims := listed(modifier.words for modifier in ruling.modifiers):
        lines.append(f"The order claims {claims}, which only {forms.ATTACK} adds for you.")
    if ruling.improvised and creature.turn.order:
        cast = (scene.ruleset.find_spell(deed.action) for deed in creature.turn.order.deeds)
        told = {s.name: spell_text(s, scene.ruleset.edition) for s in cast if s and s.narrated}
        lines += (f"It comes with {name}: {text}" for name, text in told.items())
    known = precedents.answering(scene.ruleset, creature.sheet, ruling)
    if known and not (ruling.steps or foes or targets):
        lines.append(f"{known.name} is remembered, but this order names no target for it.")
    return Prompt(scene.new_id(), "\n".join(lines), options)


def subject(scene: Scene, ruling: Ruling) -> str:
    return f"{scene[ruling.creature].name}'s {'order' if ruling.improvised else ruling.title}"


def aimed(scene: Scene, ruling: Ruling) -> Ruling:
    """With the targets that its order names, if what was done could take none."""
    creature, order = scene[ruling.creature], scene[ruling.creature].turn.order
    targets = tuple(key for key in dict.fromkeys(ruling.targets) if key in scene.creatures)
    ordered = order and any(ruling.title in (deed.action, deed.part_of) for deed in order.deeds)
    if order and ordered and not (ruling.targets or ruling.area):
        targets = tuple(each.id for each in recalling.aimed_at(scene, creature, order.draft))
    return evolve(ruling, targets=targets)


def rule(wave: Wave, actor: Actor, asked: int, option: str, typed: tuple[str, ...]) -> None:
    """Do what one of the buttons says. The ruling stays open for more, until Done."""
    scene = wave.scene
    ruling = scene.rulings[0]
    creature, its = scene[ruling.creature], whose(scene, ruling)
    lead = f"The GM rules on {its}" if its else "The GM rules"
    mark = f"ruled on in wave {scene.fight.wave}"
    untold = ruling.improvised and scene.first_time(creature.id, mark)
    if option == forms.DONE:
        if untold and its and creature.owner is not None:  # or the story would leave it out
            scene.tell(Kind.RULING, f"{lead}.")
        answered = [*scene.fight.answered.items(), (asked, aimed(scene, scene.rulings.pop(0)))]
        scene.set(answered=dict(sorted(answered, key=itemgetter(0))[-_MOST_ANSWERED:]))
        return
    step = _read_step(scene, actor, ruling, option, typed)
    scene.rulings[0] = evolve(ruling, steps=(*ruling.steps, step)[:_MOST_STEPS])
    if option == forms.NARRATE:
        scene.tell(Kind.RULING, f"{lead}: {step.action.text}")
        return
    scene.tell(Kind.RULING, f"{lead}.")
    if option == forms.ATTACK:  # only a step of the agenda can stop to ask about a reaction
        ruled = RuledAttack(step.action, step.targets, tuple(scene.rulings))
        wave.steps.insert(0, Step(Stage.RULED_ATTACK, attack=ruled))
        scene.rulings = []
    else:
        carry_out(wave, ruling, step, label=its or "the GM's ruling")


def attack(wave: Wave, step: Step) -> None:
    """The GM's attack on each of its targets, and then the ruling again."""
    scene, ruled = wave.scene, step.attack
    assert ruled is not None
    carry_out(wave, ruled.rulings[0], RuledStep(ruled.action, ruled.targets))
    scene.rulings[:0] = (each for each in ruled.rulings if each.creature in scene.creatures)


def carry_out(wave: Wave, ruling: Ruling, step: RuledStep, label: str = "") -> None:
    scene = wave.scene
    if ruling.creature not in scene.creatures:
        return
    targets = tuple(key for key in step.targets if key in scene.creatures)
    casting = ruling.casting if ruling.casting in scene.castings else None
    use = Use(ruling.creature, evolve(step.action, name=_title(ruling)), targets, casting=casting)
    scene.performer, use.label = use.actor, label
    try:
        (_land if step.action.attack_bonus is None else _strike)(scene, ruling, use)
    finally:
        scene.performer = None
    if step.action.attack_bonus is not None and any(s.stage is Stage.MOMENT for s in wave.steps):
        readying.watch(wave)


def whose(scene: Scene, ruling: Ruling) -> str:
    """As the table may hear of it."""
    creature = scene[ruling.creature]
    return f"{creature.name}'s {_title(ruling)}" if scene.knowledge.is_public(creature) else ""


def _title(ruling: Ruling) -> str:
    return "improvised action" if ruling.improvised else ruling.title


def _read_step(
    scene: Scene, actor: Actor, ruling: Ruling, option: str, typed: tuple[str, ...]
) -> RuledStep:
    if option == forms.NARRATE:
        return RuledStep(Action("", Source.FEATURE, text=" ".join(typed[0].split())))
    targets = naming.find_each(scene, actor, typed[0])
    if option != forms.ATTACK:
        payload = forms.read_payload(option, typed[1:], scene.ruleset)
        action = Action("", Source.FEATURE, payloads=(payload,))
        return RuledStep(action, tuple(target.id for target in targets))
    if not (living := [target for target in targets if not is_dead(target)]):
        raise Refusal(f"{targets[0].name} is dead. Name another target.")
    to_hit, damage, condition, kind = typed[1:]
    kind = kind.strip() or _usual_kind(scene, ruling, living)
    action = forms.read_attack(to_hit, damage, condition, kind, scene.ruleset)
    return RuledStep(action, tuple(target.id for target in living))


def _land(scene: Scene, ruling: Ruling, use: Use) -> None:
    creature = scene[use.actor]
    if _is_spell(creature, ruling):
        use.action = evolve(use.action, source=Source.SPELL)
    outright = any(payload.damage and not payload.save for payload in use.action.payloads)
    if outright and any(scene[key].side != creature.side for key in use.targets):
        scene.first_time(creature.id, ATTACKED)  # the GM has settled the attack roll
    payloads.land(scene, use, use.action.payloads, use.targets)


def _strike(scene: Scene, ruling: Ruling, use: Use) -> None:
    creature, action = scene[use.actor], use.action
    if action.source is Source.WEAPON and action.reach:
        strong = creature.sheet.score(Ability.STR) >= creature.sheet.score(Ability.DEX)
        use.action = evolve(action, tags=action.tags | {Tag.STRENGTH if strong else Tag.FINESSE})
    use.modifiers = ruling.modifiers
    if order := creature.turn.order:
        use.cover, use.flanking = order.cover, order.draft.flanking
        use.vital, use.nonlethal = order.draft.vital, order.nonlethal
    payloads.deliver(scene, use)


def _is_spell(creature: Creature, ruling: Ruling) -> bool:
    return ruling.title in repertoire.spell_names(creature)


def _usual_bonus(creature: Creature, ruling: Ruling) -> int:
    """The spell's, or else the best that the creature has."""
    sheet = creature.sheet
    bonuses = [magic.attack_bonus for magic in sheet.spellcasting if ruling.title in magic.spells]
    bonuses = bonuses or [
        *(action.attack_bonus for action in sheet.actions if action.attack_bonus is not None),
        *(magic.attack_bonus for magic in sheet.spellcasting),
    ]
    return max(bonuses, default=0)


def _usual_kind(scene: Scene, ruling: Ruling, targets: list[Creature]) -> str:
    """Without a map, it is taken to have stepped up to its target, unless it casts from afar."""
    creature = scene[ruling.creature]
    if _is_spell(creature, ruling):
        return (
            "Melee spell" if scene.ruleset.spell(ruling.title).range == "touch" else "Ranged spell"
        )
    far = creature.space is not None and any(
        geometry.distance(scene, creature, target) > geometry.ENGAGED for target in targets
    )
    return "Ranged weapon" if far else "Melee weapon"
