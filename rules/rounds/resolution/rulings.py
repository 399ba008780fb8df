"""What the bot cannot settle is put to the GM, with the means to deal with it."""

from rules.content.spells import spell_text
from rules.mechanics import geometry, payloads, repertoire
from rules.mechanics.performing import ATTACKED
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead
from rules.model import (
    Ability,
    Action,
    Actor,
    Creature,
    Kind,
    Prompt,
    RuledAttack,
    Ruling,
    Source,
    Stage,
    Step,
    Tag,
    evolve,
)
from rules.names import listed
from rules.refusals import Refusal
from rules.rounds import naming
from rules.rounds.orders.reading import IMPROVISE
from rules.rounds.resolution import readying
from rules.rounds.resolution import ruling_forms as forms
from rules.rounds.resolution.wave import Wave


def prompt(scene: Scene, ruling: Ruling) -> Prompt:
    creature = scene[ruling.creature]
    targets = [scene[key] for key in dict.fromkeys(ruling.targets) if key in scene.creatures]
    foes = [target for target in targets if target.id != creature.id] or _aimed_at(scene, ruling)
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
    if ruling.title == IMPROVISE and creature.turn.order:
        cast = (scene.ruleset.find_spell(deed.action) for deed in creature.turn.order.deeds)
        lines += (f"It comes with {s.name}: {spell_text(s)}" for s in cast if s and s.narrated)
    return Prompt(scene.new_id(), "\n".join(lines), options)


def subject(scene: Scene, ruling: Ruling) -> str:
    what = "order" if ruling.title == IMPROVISE else ruling.title
    return f"{scene[ruling.creature].name}'s {what}"


def rule(wave: Wave, actor: Actor, option: str, typed: tuple[str, ...]) -> None:
    """Do what one of the buttons says. The ruling stays open for more, until Done."""
    scene = wave.scene
    ruling = scene.rulings[0]
    creature = scene[ruling.creature]
    title = "improvised action" if ruling.title == IMPROVISE else ruling.title
    whose = f"{creature.name}'s {title}" if scene.knowledge.is_public(creature) else ""
    lead = f"The GM rules on {whose}" if whose else "The GM rules"
    mark = f"ruled on in wave {scene.fight.wave}"
    untold = ruling.title == IMPROVISE and scene.first_time(creature.id, mark)
    if option == forms.DONE:
        if untold and whose and creature.owner is not None:  # or the story would leave it out
            scene.tell(Kind.RULING, f"{lead}.")
        del scene.rulings[0]
        return
    if option == forms.NARRATE:
        scene.tell(Kind.RULING, f"{lead}: {' '.join(typed[0].split())}")
        return
    targets = naming.find_each(scene, actor, typed[0])
    scene.tell(Kind.RULING, f"{lead}.")
    if option == forms.ATTACK:
        _line_up_attack(wave, title, targets, *typed[1:])
        return
    payload = forms.read_payload(option, typed[1:])
    action = Action(title, Source.SPELL if _is_spell(creature, ruling) else Source.FEATURE)
    use = _use(scene, ruling, action, tuple(target.id for target in targets))
    use.label = whose or "the GM's ruling"
    if option == forms.DAMAGE and any(target.side != creature.side for target in targets):
        scene.first_time(creature.id, ATTACKED)  # the GM has settled the attack roll
    scene.performer = creature.id
    payloads.land(scene, use, [payload], use.targets)
    scene.performer = None


def attack(wave: Wave, step: Step) -> None:
    """The GM's attack on each of its targets, and then the ruling again."""
    scene, ruled = wave.scene, step.attack
    assert ruled is not None
    ruling = ruled.rulings[0]
    if ruling.creature in scene.creatures:
        targets = tuple(key for key in ruled.targets if key in scene.creatures)
        use = _use(scene, ruling, ruled.action, targets)
        use.modifiers = ruling.modifiers
        if order := scene[use.actor].turn.order:
            use.cover, use.flanking = order.cover, order.draft.flanking
            use.vital, use.nonlethal = order.draft.vital, order.nonlethal
        scene.performer = use.actor
        try:
            payloads.deliver(scene, use)
        finally:
            scene.performer = None
        if any(later.stage is Stage.MOMENT for later in wave.steps):
            readying.watch(wave)
    scene.rulings[:0] = (each for each in ruled.rulings if each.creature in scene.creatures)


def _line_up_attack(
    wave: Wave,
    title: str,
    targets: list[Creature],
    to_hit: str,
    damage: str,
    condition: str,
    kind: str,
) -> None:
    """As a step of the agenda, since only a step can stop to ask about a reaction."""
    scene = wave.scene
    ruling = scene.rulings[0]
    if not (living := [target for target in targets if not is_dead(target)]):
        raise Refusal(f"{targets[0].name} is dead. Name another target.")
    kind = kind.strip() or _usual_kind(scene, ruling, living)
    action = evolve(forms.read_attack(to_hit, damage, condition, kind), name=title)
    if action.source is Source.WEAPON and action.reach:
        sheet = scene[ruling.creature].sheet
        strong = sheet.score(Ability.STR) >= sheet.score(Ability.DEX)
        action = evolve(action, tags=action.tags | {Tag.STRENGTH if strong else Tag.FINESSE})
    ruled = RuledAttack(action, tuple(target.id for target in living), tuple(scene.rulings))
    wave.steps.insert(0, Step(Stage.RULED_ATTACK, attack=ruled))
    scene.rulings = []


def _use(scene: Scene, ruling: Ruling, action: Action, targets: tuple[int, ...]) -> Use:
    casting = ruling.casting if ruling.casting in scene.castings else None
    return Use(ruling.creature, action, targets, casting=casting)


def _aimed_at(scene: Scene, ruling: Ruling) -> list[Creature]:
    """The one creature that an improvised order gives as its target."""
    order = scene[ruling.creature].turn.order
    if ruling.title != IMPROVISE or order is None or not order.draft.target:
        return []
    named = naming.find_if_any(scene, Actor(0, gm=True), order.draft.target)
    return named if len(named) == 1 else []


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
