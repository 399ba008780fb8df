"""Standing choices (W7), and the spending of a reaction."""

from rules.mechanics.catalogue import CATALOGUE, profile
from rules.mechanics.scene import Scene
from rules.mechanics.status import can_react
from rules.model import Choice, Creature, HouseRules, Kind, Option

OPPORTUNITY_ATTACK = "opportunity attack"
PARRY = "parry"
STAY_CONSCIOUS = "stay conscious"  # the save of S14
STRIKE_THE_DOWNED = "strike the downed"  # S9, for the GM's creatures

_EVERYONES = (OPPORTUNITY_ATTACK, PARRY, STAY_CONSCIOUS)
_YES_OR_NO = (Option("Yes"), Option("No"))


def standing_choices(creature: Creature, rules: HouseRules) -> dict[str, Choice]:
    """Every choice that the creature has, by name, as it now stands."""
    features = (CATALOGUE[name] for name in sorted(profile(creature).names) if name in CATALOGUE)
    names = [*_EVERYONES, *(feature.name for feature in features if feature.standing)]
    if creature.owner is None:
        names.append(STRIKE_THE_DOWNED)
    return {name: standing_choice(creature, name, rules) for name in names}


def standing_choice(creature: Creature, name: str, rules: HouseRules) -> Choice:
    if name in creature.choices:
        return creature.choices[name]
    if name == STRIKE_THE_DOWNED and not rules.strike_the_downed:
        return Choice.NEVER
    default = CATALOGUE[name].standing if name in CATALOGUE and name not in _EVERYONES else None
    return default or Choice.ALWAYS


def choice_title(name: str) -> str:
    return CATALOGUE[name].title if name in CATALOGUE else name.capitalize()


def wants(scene: Scene, creature: Creature, name: str, question: str) -> bool:
    """Its standing choice under that name, which may be to pause the round and ask."""
    choice = standing_choice(creature, name, scene.rules)
    if choice is Choice.ASK:
        return scene.tape.ask(creature, name, question, _YES_OR_NO).value == 0
    return choice is Choice.ALWAYS


def reacts(scene: Scene, creature: Creature, name: str, question: str) -> bool:
    """Spend its reaction, if it has one and wants to."""
    if not can_react(scene[creature.id]) or not wants(scene, creature, name, question):
        return False
    scene.change_turn(creature.id, reaction=True)
    if name != OPPORTUNITY_ATTACK:
        text = f"{creature.name} reacts with {choice_title(name)}."
        scene.tell(Kind.REACTION, text, creature.id, actor=creature.id)
    return True
