"""Mirror Image."""

from dataclasses import replace

from rules.mechanics import rolls
from rules.mechanics.castings import strongest
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import remove_effects, update_effect
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, D20Test
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.model import Ability, Creature

_DIVERTS_FROM = {3: 6, 2: 8, 1: 11}  # on a d20, by the duplicates left
_SAVED_FROM = 3  # on the best of a d6 for each duplicate
_AT_A_DUPLICATE, _BREAKS_A_DUPLICATE = "aimed at a duplicate", "which is destroyed"


class Duplicates(Feature):
    """`amount` is how many are left."""

    def after_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        images = me.effect(self.name)
        if images is None or _BREAKS_A_DUPLICATE not in attack.notes:
            return
        if images.amount > 1:
            update_effect(scene, me.id, images, replace(images, amount=images.amount - 1))
        else:
            remove_effects(scene, me.id, self.name)


@script("mirror image")
class MirrorImage(Duplicates):
    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attacker = scene[attack.creature]
        if not perceives(scene, attacker, me, Sense.TRUE_SIGHT) and perceives(
            scene, attacker, me, Sense.SIGHT
        ):
            needed = _DIVERTS_FROM.get(strongest(me, self.name), _DIVERTS_FROM[3])
            if rolls.roll_openly(scene, me, "1d20", self.title) >= needed:
                attack.dc = 10 + me.sheet.modifier(Ability.DEX)
                attack.notes.append(_AT_A_DUPLICATE)

    def witness_result(self, scene: Scene, me: Creature, test: D20Test) -> None:
        mine = isinstance(test, Attack) and test.target == me.id
        if mine and _AT_A_DUPLICATE in test.notes and test.success:
            test.forced = False
            test.notes.append(_BREAKS_A_DUPLICATE)


@script("revised mirror image")
class RevisedMirrorImage(Duplicates):
    def when_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attacker = scene[attack.creature]
        if has(attacker, "blinded") or perceives(scene, attacker, me, Sense.TRUE_SIGHT):
            return
        left = strongest(me, self.name) or max(_DIVERTS_FROM)
        if rolls.roll_openly(scene, me, f"{left}d6kh1", self.title) >= _SAVED_FROM:
            attack.forced = False
            attack.notes += [_AT_A_DUPLICATE, _BREAKS_A_DUPLICATE]
