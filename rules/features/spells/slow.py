"""Slow, which can put a spell off to the next round."""

from dataclasses import replace

from rules.content.spells import is_somatic
from rules.grid import Space, square
from rules.mechanics import rolls
from rules.mechanics.castings import as_chosen, chosen, use_of
from rules.mechanics.catalogue import script
from rules.mechanics.effects import end_casting, impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.performing import take_effect
from rules.mechanics.records import Attack, Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import is_able
from rules.model import Casting, Cost, Creature, Effect, Kind

_LAGS_FROM = 11


@script("slowed")
class Slowed(Feature):
    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        scene.first_time(me.id, self.name)

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        again = use.is_weapon and self.name in me.turn.once
        return "it is slowed to one attack" if again else ""

    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        if casting.caster != me.id or use.action.cost is not Cost.ACTION:
            return
        face = rolls.roll_openly(scene, me, "1d20", "casting while slowed")
        if face >= _LAGS_FROM:
            text = f"{me.name} is slowed ({face}), and needs its next action to finish the spell."
            scene.tell(Kind.SPELL, text, me.id)
            end_casting(scene, casting.id, quietly=True)
            held = replace(casting, id=scene.new_id())
            scene.put_casting(held)
            aim = Space(*use.square).name if use.square else ""
            words = ",".join((aim, *use.using))
            lag = Effect("still casting", casting=held.id, detail=words, subjects=use.targets)
            impose(scene, me.id, lag)


@script("still casting")
class StillCasting(Feature):
    """`detail` is the square aimed at and the order's options, and `subjects` are the targets."""

    def round_start(self, scene: Scene, me: Creature) -> None:
        for lag in remove_effects(scene, me.id, self.name, quietly=True):
            casting = scene.castings.get(lag.casting or 0)
            left = [k for k in lag.subjects if k in scene.creatures and not is_dead(scene[k])]
            if casting is None or not is_able(me) or (lag.subjects and not left):
                continue
            aim, *using = lag.detail.split(",")
            use = use_of(scene, casting, *left)
            use.square, use.using = square(aim), tuple(using)
            use.action = as_chosen(use.action, chosen(use))
            scene.change_turn(me.id, action=True)
            scene.tell(Kind.SPELL, f"{me.name} finishes {casting.spell}.", me.id)
            take_effect(scene, use)


@script("revised slowed")
class RevisedSlowed(Slowed):
    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        subtle = any(word.startswith("subtle") for word in use.using)
        if (
            casting.caster != me.id
            or subtle
            or not is_somatic(casting.spell, scene.ruleset.edition)
        ):
            return
        if rolls.roll_openly(scene, me, "1d4", "casting while slowed") == 1:
            scene.tell(Kind.MISS, f"{me.name}'s gestures are too slow, and the spell fails.", me.id)
            end_casting(scene, casting.id, quietly=True)
