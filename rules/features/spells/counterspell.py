"""Counterspell."""

from collections.abc import Mapping

from rules.mechanics import geometry, repertoire, rolls
from rules.mechanics.catalogue import script
from rules.mechanics.effects import end_casting
from rules.mechanics.hooks import Feature
from rules.mechanics.performing import can_cast, cast_in_reaction
from rules.mechanics.reactions import YES, choose
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.stakes import Stakes
from rules.mechanics.states import is_dead
from rules.mechanics.status import can_react
from rules.model import Ability, Casting, Creature, Kind
from rules.names import listed

Levels = dict[str, int | None]

_RANGE = 60


_BASE_DC = 10


_COUNTERSPELL_LEVEL = 3


@script("knows counterspell")
class KnowsCounterspell(Feature):
    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        caster = scene[casting.caster]
        subtle = any(word.startswith("subtle") for word in use.using)
        hostile = caster.side != me.side and not is_dead(caster)
        near = geometry.distance(scene, me, caster) <= _RANGE and perceives(
            scene, me, caster, Sense.SIGHT
        )
        ready = (
            hostile
            and near
            and can_react(me)
            and can_cast(scene, me.id, self.spell_name, caster.id)
        )
        if subtle or not ready:
            return
        if scene.rules.quick_pace and not casting.level:
            return
        levels, facts = self.ways(scene, me, casting)
        level = f" at level {casting.level}" if casting.level else ""
        question = (
            f"{caster.name} is casting {casting.spell}{level}. Does {me.name} cast Counterspell?"
        )
        stakes = Stakes(None, self._price(scene, me), facts=tuple(facts), rank=casting.level)
        label = choose(scene, me, self.name, question, stakes, reaction=True, ways=tuple(levels))
        if label in levels:
            scene.change_turn(me.id, reaction=True)
            cast_in_reaction(
                scene,
                me.id,
                self.spell_name,
                caster.id,
                level=levels[label],
                provoked_by=casting.id,
            )

    def ways(self, scene: Scene, me: Creature, casting: Casting) -> tuple[Levels, list[str]]:
        """The levels at which it is worth casting, by their answers, and what to know of them."""
        levels: Levels = {YES: None}
        facts = ["It would stop the spell for certain."]
        if casting.level > _COUNTERSPELL_LEVEL:
            facts = [f"It needs a spellcasting check against DC {_BASE_DC + casting.level}."]
            if can_cast(scene, me.id, self.spell_name, level=casting.level):
                levels[f"{YES}, at level {casting.level}"] = casting.level
                bill = listed(Stakes(price=self._price(scene, me, casting.level)).bill(scene, me))
                facts.append(f"At level {casting.level} it is certain, for {bill or 'no more'}.")
        return levels, facts

    def _price(self, scene: Scene, me: Creature, level: int | None = None) -> Mapping[str, int]:
        return repertoire.spell(me, self.spell_name, level, scene.rules)[2]


@script("counterspell")
class Counterspell(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        casting = scene.castings.get(use.provoked_by or 0)
        if casting is not None and self.prevails(scene, use, casting):
            caster = scene[casting.caster]
            scene.tell(Kind.SPELL, f"{caster.name}'s {casting.spell} is countered.", caster.id)
            end_casting(scene, casting.id, quietly=True)

    def prevails(self, scene: Scene, use: Use, casting: Casting) -> bool:
        return overcomes(scene, use, casting.spell, casting.level)


@script("knows revised counterspell")
class KnowsRevisedCounterspell(KnowsCounterspell):
    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        super().witness_casting(scene, me, casting, use)
        with_a_slot = use.spellcasting and use.spellcasting.pool and not use.action.item
        if casting.id not in scene.castings and use.paid and with_a_slot:
            repertoire.spend(scene, use.actor, {pool: -n for pool, n in use.paid.items()})
            caster = scene[use.actor]
            scene.tell(Kind.NOTE, f"{caster.name} keeps what the spell would have cost.", caster.id)

    def ways(self, scene: Scene, me: Creature, casting: Casting) -> tuple[Levels, list[str]]:
        return {YES: None}, ["It stops the spell if its caster fails a Constitution save."]


@script("revised counterspell")
class RevisedCounterspell(Counterspell):
    def prevails(self, scene: Scene, use: Use, casting: Casting) -> bool:
        save = use.action.payloads[0].save
        assert save is not None
        test = rolls.save(scene, scene[casting.caster], save.ability, save.dc, use)
        return not rolls.succeeds(scene, test, f"against {use.title}")


def overcomes(scene: Scene, use: Use, spell: str, level: int) -> bool:
    if level <= use.action.level:
        return True
    ability = use.spellcasting.ability if use.spellcasting else Ability.CHA
    test = rolls.check(scene, scene[use.actor], ability, _BASE_DC + level)
    return rolls.succeeds(scene, test, f"against {spell}")
