"""What a character takes with it from a fight, and brings to the next."""

from rules.engine import carried_spells
from rules.mechanics.dying import DOWN
from rules.mechanics.shapeshifting import is_a_shape
from rules.mechanics.status import max_hp
from rules.mechanics.traps import FINDER
from rules.model import Creature, Effect, Fight, Until, Vitals, evolve
from rules.rounds.standing import AMBUSHED

_LEFT_BEHIND = frozenset(
    {"hidden", "heard", "unwary", AMBUSHED, "grappled", "fleeing", "surrendered", FINDER}
)


def vitals(creature: Creature, fight: Fight | None = None) -> Vitals:
    """Without its fight, the spells that were cast between fights are left out."""
    spells = carried_spells.packed(creature, fight) if fight else {}
    keys: dict[int | None, int] = {here: spell.casting.key for here, spell in spells.items()}
    sheet, hp = creature.sheet, creature.hp
    if creature.true_form is not None:
        sheet, hp = creature.true_form, creature.true_hp or creature.hp
    effects = tuple(
        evolve(effect, source=None, subjects=(), landed=None, casting=keys.get(effect.casting))
        for effect in creature.effects
        if _lasts(creature, effect, effect.casting in keys)
        and not (effect.name == "prone" and hp > 0)
    )
    return Vitals(
        sheet.max_hp - hp,
        creature.temp_hp,
        creature.spent,
        effects,
        creature.choices,
        creature.double,
        creature.inventory,
        tuple(spells.values()),
    )


def with_vitals(creature: Creature, brought: Vitals) -> Creature:
    creature = evolve(
        creature,
        temp_hp=brought.temp_hp,
        spent=brought.spent,
        effects=brought.effects,
        choices=brought.choices,
        double=brought.double,
        inventory=brought.inventory,
    )
    hp = creature.sheet.max_hp - brought.wounds
    # A sheet may have changed since the wounds were taken, and that neither fells nor wakes anyone.
    if any(effect.name == "dead" or effect.detail == DOWN for effect in brought.effects):
        return evolve(creature, hp=min(hp, 0))
    spare = creature.spare_wounds + max(0, 1 - hp)
    return evolve(creature, hp=max(1, min(hp, max_hp(creature))), spare_wounds=spare)


def _lasts(creature: Creature, effect: Effect, carried: bool) -> bool:
    """Whatever hangs on a fight's casting, a shape or another creature ends with the fight."""
    shaped = is_a_shape(creature, effect.name)
    bound = effect.casting is not None or effect.tied_to or effect.escape_dc is not None
    bound = bound and not carried
    return not (shaped or bound or isinstance(effect.lasts, Until) or effect.name in _LEFT_BEHIND)
