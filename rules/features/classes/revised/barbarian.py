"""The barbarian."""

from collections.abc import Iterable

from rules.features.classes.barbarian import (
    RAGING,
    STOKED,
    IndomitableMight,
    Rage,
    RelentlessRage,
)
from rules.features.reckless import RecklessAttack
from rules.mechanics.catalogue import has, script
from rules.mechanics.dying import set_hp
from rules.mechanics.effects import remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, D20Test, IncomingDamage
from rules.mechanics.scene import Scene
from rules.mechanics.status import max_hp
from rules.model import ROUNDS_PER_MINUTE, Ability, Action, Creature, Kind, Rule, Source, Tag

_BRUTAL = "brutal strike"
_BLOWS = {"forceful blow": 9, "hamstring blow": 9, "staggering blow": 13, "sundering blow": 13}
_USUAL_BLOW = "hamstring blow"  # it moves no one
_TWO_BLOWS_FROM = 17
_PRIMAL_SKILLS = ("Acrobatics", "Intimidation", "Perception", "Stealth", "Survival")
_ENDURED = "endured by rage"  # in `Turn.once`


@script("revised rage")
class RevisedRage(Rage):
    rounds = 10 * ROUNDS_PER_MINUTE


@script("revised raging")
class Raging(Feature):
    """An attack or a forced save keeps it up, and so does a bonus action that is left over."""

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        scene.first_time(me.id, STOKED)

    def forces_save(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if scene[test.creature].side != me.side:
            scene.first_time(me.id, STOKED)

    def round_end(self, scene: Scene, me: Creature) -> None:
        if STOKED not in me.turn.once and me.turn.bonus and not has(me, "persistent rage"):
            remove_effects(scene, me.id, RAGING)


@script("revised reckless attack")
class RevisedRecklessAttack(RecklessAttack):
    """It serves a throw too, and a reaction later in the round. A Brutal Strike calls for it."""

    in_reactions = True

    def suits(self, me: Creature, attack: Attack) -> bool:
        return Tag.STRENGTH in attack.tags or super().suits(me, attack)

    def is_named(self, using: tuple[str, ...]) -> bool:
        return not {self.name, _BRUTAL, *_BLOWS}.isdisjoint(using)


@script("primal knowledge")
class PrimalKnowledge(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.skill not in _PRIMAL_SKILLS or test.ability is None or not has(me, RAGING):
            return
        odd = scene.rules.on(Rule.ODD_SCORES)
        own, strong = (
            me.sheet.modifier(each) + odd * (me.sheet.score(each) % 2)
            for each in (test.ability, Ability.STR)
        )
        if strong >= own:
            test.ability = Ability.STR
            test.parts += [(strong - own, self.title)] * (strong > own)


@script(_BRUTAL)
class BrutalStrike(Feature):
    """On the first attack that it suits."""

    def options(self, me: Creature) -> Iterable[str]:
        level = me.sheet.level_in("barbarian")
        return (self.title, *(word.title() for word, least in _BLOWS.items() if level >= least))

    def goes_with(self, action: Action) -> bool:
        return action.source is Source.WEAPON

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if not isinstance(test, Attack) or test.use.reaction or test.disadvantages:
            return
        blows = [word for word in test.use.using if word in _BLOWS]
        wanted = (blows or _BRUTAL in test.use.using) and "reckless attack" in test.manners
        if wanted and scene.first_time(me.id, self.name):
            most = 1 + (me.sheet.level_in("barbarian") >= _TWO_BLOWS_FROM)
            test.no_advantage = True
            test.manners |= {_BRUTAL, *(blows[:most] or [_USUAL_BLOW])}
            test.notes.append(self.title)
            for word in blows[most:]:
                scene.tell(Kind.NOTE, f"{me.name} cannot add {word.title()} as well.", me.id)


@script("revised relentless rage")
class RevisedRelentlessRage(RelentlessRage):
    def endures(self, scene: Scene, me: Creature, harm: IncomingDamage) -> bool:
        return super().endures(scene, me, harm) and scene.first_time(me.id, _ENDURED)

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if _ENDURED in me.turn.once:
            scene.change_turn(me.id, once=me.turn.once - {_ENDURED})
            set_hp(scene, me.id, min(max_hp(me), 2 * me.sheet.level_in("barbarian")))


@script("revised indomitable might")
class RevisedIndomitableMight(IndomitableMight):
    kinds = ("check", "save")
