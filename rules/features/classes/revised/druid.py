"""The druid, and the Circle of the Land."""

from dataclasses import replace

from rules.characters.spell_points import slot_worth
from rules.features.classes.druid import MOON, WILD_SHAPE, WildShape
from rules.features.classes.revised.shared import HeldBySource, lands_of
from rules.mechanics import geometry, payloads
from rules.mechanics.catalogue import has, script
from rules.mechanics.health import grant_temp_hp, roll_healing
from rules.mechanics.hooks import Feature
from rules.mechanics.records import IncomingDamage, Use
from rules.mechanics.repertoire import left, spend
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import max_hp
from rules.model import Action, Creature, Kind, Sheet, Source
from rules.refusals import Refusal

_FAR_FROM, _LEAST_RANGE, _FARTHER = 15, 10, 300


@script("revised wild shape")
class RevisedWildShape(WildShape):
    """It keeps its own hit points and its type."""

    swims_from = 0
    own_hp = False

    def form(self, me: Creature, using: tuple[str, ...]) -> Sheet:
        own = me.true_form or me.sheet
        return replace(super().form(me, using), max_hp=own.max_hp, type=own.type)

    def perform(self, scene: Scene, use: Use) -> None:
        super().perform(scene, use)
        me = scene[use.actor]
        grant_temp_hp(scene, me.id, me.sheet.level_in("druid") * (3 if has(me, MOON) else 1))


@script("far cantrips")
class FarCantrips(Feature):
    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        cantrip = action.source is Source.SPELL and not action.level
        far = cantrip and action.range >= _LEAST_RANGE and me.sheet.level_in("druid") >= _FAR_FROM
        return replace(action, range=action.range + _FARTHER) if far else action


@script("nature magician")
class NatureMagician(Feature):
    """A slot of the order's `level`, or else of level 2, for a use of Wild Shape to two levels."""

    def vet(self, scene: Scene, use: Use) -> None:
        me, level = scene[use.actor], use.level or 2
        if level not in range(2, 2 * left(scene, me, WILD_SHAPE) + 1, 2):
            raise Refusal(
                f"Each use of Wild Shape makes two spell levels, and {me.name} has "
                f"{left(scene, me, WILD_SHAPE)}. Give an even level: that those can pay for."
            )
        if not me.spent.get(pool := slot_worth(level, scene.rules)[0]):
            raise Refusal(f"{me.name} has no room for more {pool.lower()}. Spend some first.")

    def perform(self, scene: Scene, use: Use) -> None:
        me, level = scene[use.actor], use.level or 2
        pool, worth = slot_worth(level, scene.rules)
        back = min(worth, me.spent.get(pool, 0))
        spend(scene, me.id, {WILD_SHAPE: level // 2, pool: -back})
        scene.tell(Kind.NOTE, f"{me.name} regains {pool}: {back}.", me.id)


@script("land's aid")
class LandsAid(Feature):
    """The flowers heal the worst hurt friend in the area, by the dice of its thorns."""

    def perform(self, scene: Scene, use: Use) -> None:
        payloads.deliver(scene, use)
        me = scene[use.actor]
        hurt = (c for c in scene if c.side == me.side and not is_dead(c) and c.hp < max_hp(c))
        inside = [c for c in hurt if self._is_inside(scene, use, c)]
        if inside:
            patient = min(inside, key=lambda c: c.hp / max_hp(c))
            roll_healing(scene, me, patient.id, use.action.payloads[0].damage[0].dice)

    def _is_inside(self, scene: Scene, use: Use, friend: Creature) -> bool:
        if (space := friend.space) is None:  # whoever is in melee with those whom it caught
            feet = (geometry.distance(scene, friend, scene[key]) for key in use.targets)
            return any(each <= geometry.ENGAGED for each in feet)
        side = range(space.side)
        return any((space.x + x, space.y + y) in use.squares for x in side for y in side)


@script("among the trees")
class AmongTheTrees(HeldBySource):
    """It has the resistance of the druid's land."""

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        effect = me.effect(self.name)
        druid = effect and scene.creatures.get(effect.source or 0)
        for land in lands_of(druid) if druid else ():
            harm.resisted.update(kind for benefit in land.sheet for kind in benefit.resistances)
