"""Standing choices (W7), asking under one, and the spending of a reaction."""

from rules.mechanics.catalogue import Holder, entry, profile
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import NO_STAKES, Stakes, as_known
from rules.mechanics.status import can_react
from rules.model import KNOWS, Choice, Creature, HouseRules, Kind, Option, Prompt
from rules.packs import Feat

OPPORTUNITY_ATTACK = "opportunity attack"
PARRY = "parry"
STAY_CONSCIOUS = "stay conscious"  # the save of S14
STRIKE_THE_DOWNED = "strike the downed"  # S9, for the GM's creatures

_EVERYONES = (OPPORTUNITY_ATTACK, PARRY, STAY_CONSCIOUS)

YES, NO = "Yes", "No"
NOT_THIS_ROUND, ALWAYS, NEVER = "Not this round", "Always", "Never"
# Answers that settle later questions too, and what each says to this one.
LASTING = {NOT_THIS_ROUND: NO, ALWAYS: YES, NEVER: NO}
_ANY_THREAT = 10**9


def standing_choices(creature: Creature, rules: HouseRules) -> dict[str, Choice]:
    """Every choice that the creature has, by name, as it now stands."""
    features = (entry(creature, name) for name in sorted(profile(creature).names))
    names = [*_EVERYONES, *(feature.name for feature in features if feature.standing)]
    if creature.owner is None:
        names.append(STRIKE_THE_DOWNED)
    return {name: standing_choice(creature, name, rules) for name in names}


def standing_choice(creature: Creature, name: str, rules: HouseRules) -> Choice:
    if name in creature.choices:
        return creature.choices[name]
    if name == STRIKE_THE_DOWNED and not rules.strike_the_downed:
        return Choice.NEVER
    default = None if name in _EVERYONES else entry(creature, name).standing
    if default is Choice.ASK and name.startswith(KNOWS) and _is_a_gift(creature, name):
        return Choice.ALWAYS
    return default or Choice.ALWAYS


def _is_a_gift(creature: Creature, name: str) -> bool:
    """It has that spell only from a trait, so to cast it takes nothing from its other spells."""
    sheet, spell = creature.sheet, entry(creature, name).spell_name
    if any(magic.pool and spell in magic.spells for magic in sheet.spellcasting):
        return False
    traits = map(creature.ruleset.passives.get, sheet.features)
    return any(spell in b.innate for each in traits if isinstance(each, Feat) for b in each.sheet)


def choice_title(holder: Holder, name: str) -> str:
    ours = name in (OPPORTUNITY_ATTACK, STAY_CONSCIOUS, STRIKE_THE_DOWNED)
    return name.capitalize() if ours else entry(holder, name).title


def wants(
    scene: Scene, creature: Creature, name: str, question: str, stakes: Stakes = NO_STAKES
) -> bool:
    """Its standing choice under that name, which may be to pause the round and ask."""
    return choose(scene, creature, name, question, stakes) == YES


def reacts(
    scene: Scene, creature: Creature, name: str, question: str, stakes: Stakes = NO_STAKES
) -> bool:
    """Spend its reaction, if it has one and wants to."""
    if not can_react(scene[creature.id]):
        return False
    if choose(scene, creature, name, question, stakes, reaction=True) != YES:
        return False
    scene.change_turn(creature.id, reaction=True)
    if name != OPPORTUNITY_ATTACK:
        title = choice_title(creature, name)
        text = f"{creature.name} reacts with {title.removesuffix(' Reaction')}."
        scene.tell(Kind.REACTION, text, creature.id, actor=creature.id, means=title)
    return True


def choose(
    scene: Scene,
    creature: Creature,
    name: str,
    question: str,
    stakes: Stakes,
    *,
    reaction: bool = False,
    ways: tuple[str, ...] = (YES,),
) -> str:
    """One of the ways to do it, or NO. They go from the usual one to the strongest."""
    creature = scene[creature.id]
    # An answer stands, whatever has become of the standing choice since it was asked for.
    answer = scene.tape.answered(creature, name, question)
    if answer is None:
        declined = creature.turn.declined.get(name)
        if declined is not None and stakes.threat(scene) <= declined:
            return NO
        choice = standing_choice(creature, name, scene.rules)
        if (
            choice is not Choice.ASK
            or not scene.tape.can_pause
            or _is_left_to_bot(scene, creature, name)
        ):
            return NO if choice is Choice.NEVER else ways[0]
        options = tuple(map(Option, (*ways, NO, *LASTING)))
        facts = tuple(stakes.told(scene, creature, reaction))
        prompt = Prompt(0, question, options, facts=facts, choice=name)
        answer = scene.tape.ask(creature, name, question, as_known(scene, creature, prompt))
    if answer.value < len(ways):
        return ways[answer.value]
    if scene.rules.quick_pace:
        _decline(scene, creature, name, stakes.threat(scene))
    return NO


def make_lasting(scene: Scene, creature: Creature, name: str, answer: str) -> None:
    """Do what one of the LASTING answers says about later questions."""
    if answer == NOT_THIS_ROUND:
        _decline(scene, creature, name, _ANY_THREAT)
    else:
        choice = Choice.ALWAYS if answer == ALWAYS else Choice.NEVER
        scene.change(creature.id, choices={**creature.choices, name: choice})


def _is_left_to_bot(scene: Scene, creature: Creature, name: str) -> bool:
    """W9: a monster that the bot is playing reacts unasked, unless the GM has said to ask."""
    order = creature.turn.order
    played = creature.owner is None and order is not None and order.filled_in
    return played and scene.rules.quick_pace and name not in creature.choices


def _decline(scene: Scene, creature: Creature, name: str, threat: int) -> None:
    declined = creature.turn.declined
    scene.change_turn(creature.id, declined={**declined, name: max(threat, declined.get(name, 0))})
