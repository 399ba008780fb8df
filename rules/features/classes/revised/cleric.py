"""The cleric."""

from rules.features.classes.cleric import PreserveLife, Turning
from rules.features.classes.revised.shared import HeldBySource
from rules.mechanics import geometry
from rules.mechanics.catalogue import has, script
from rules.mechanics.health import grant_temp_hp
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left, max_hp
from rules.model import Ability, Creature, Cue
from rules.primitives.marching import march

_VITALITY_FROM, _VITALITY_FEET = 14, 60


@script("revised turn undead")
class RevisedTurning(Turning):
    def reaches(self, scene: Scene, me: Creature, other: Creature) -> bool:
        return other.side != me.side


@script("censured")
class Censured(HeldBySource):
    """It takes no orders, so the bot runs it off. A free blow would only end the turning."""

    def round_end(self, scene: Scene, me: Creature) -> None:
        effect = me.effect(self.name)
        if cleric := effect and scene.creatures.get(effect.source or 0):
            march(scene, me, cleric, feet_left(me), away=True, unopposed=True)


@script("revised preserve life")
class RevisedPreserveLife(PreserveLife):
    def helps(self, friend: Creature) -> bool:
        return not has(friend, "cannot heal")


@script("improved potent spellcasting")
class PotentSpellcasting(Feature):
    """The temporary hit points go to the worst hurt who would gain by them."""

    def after_use(self, scene: Scene, me: Creature, use: Use) -> None:
        if not use.is_spell or use.action.level or me.sheet.level_in("cleric") < _VITALITY_FROM:
            return
        hurt = (d.who for d in scene.doings if d.cue is Cue.HURT and d.other == me.id)
        amount = 2 * me.sheet.modifier(Ability.WIS)
        near = (me, *geometry.near(scene, me, _VITALITY_FEET))
        friends = [c for c in near if c.side == me.side and c.hp > 0 and c.temp_hp < amount]
        if friends and not set(hurt).isdisjoint(use.targets):
            grant_temp_hp(scene, min(friends, key=lambda c: c.hp / max_hp(c)).id, amount)
