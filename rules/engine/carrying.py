"""What a character takes with it from a fight."""

from rules.mechanics.shapeshifting import is_a_shape
from rules.model import Creature, Effect, Vitals, evolve
from rules.rounds.standing import AMBUSHED

_LEFT_BEHIND = frozenset({"hidden", "unwary", AMBUSHED, "grappled"})


def vitals(creature: Creature) -> Vitals:
    sheet, hp = creature.sheet, creature.hp
    if creature.true_form is not None:
        sheet, hp = creature.true_form, creature.true_hp
    effects = tuple(
        evolve(effect, source=None, subjects=())
        for effect in creature.effects
        if _lasts(effect) and not (effect.name == "prone" and hp > 0)
    )
    return Vitals(
        sheet.max_hp - hp,
        creature.temp_hp,
        creature.spent,
        effects,
        creature.choices,
        creature.double,
    )


def _lasts(effect: Effect) -> bool:
    """Whatever hangs on a casting, a shape or another creature ends with the fight."""
    shaped = is_a_shape(effect.name)
    bound = effect.casting is not None or effect.tied_to or effect.escape_dc is not None
    return not (shaped or bound or effect.until_next_turn or effect.name in _LEFT_BEHIND)
