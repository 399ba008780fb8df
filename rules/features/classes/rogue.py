"""Sneak Attack, whose openings are the house rules' (G1, S5), and a Thief's second turn."""

from rules.mechanics import geometry
from rules.mechanics.catalogue import has, script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_hidden
from rules.model import Action, Creature, Damage, Tag


@script("sneak attack")
class SneakAttack(Feature):
    def needs_an_ally(self, me: Creature, use: Use) -> bool:
        deft = Tag.FINESSE in use.action.tags or use.action.is_ranged_weapon
        return deft and not is_hidden(me)

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        deft = Tag.FINESSE in attack.tags or attack.use.action.is_ranged_weapon
        once = f"{self.name} {attack.use.reaction}"  # W7: once more on a reaction
        if deft and self._has_opening(scene, attack) and scene.first_time(me.id, once):
            dice = (me.sheet.level_in("rogue") + 1) // 2
            attack.damage.append((Damage(f"{dice}d6"), self.title))

    def _has_opening(self, scene: Scene, attack: Attack) -> bool:
        if attack.advantage:
            return attack.advantage > 0
        others = geometry.threats(scene, scene[attack.target])
        flanking = any(name == "flanking" for _, name in attack.parts)
        # S5: an unseen shot has no advantage, but qualifies wherever advantage would have.
        unseen = attack.unseen and not attack.disadvantages
        me = scene[attack.creature]
        if has(me, "rakish audacity") and attack.close and not attack.disadvantages:
            beside = {other.id for other in geometry.near(scene, me, geometry.ENGAGED)}
            if beside <= {attack.target}:
                return True
        return unseen or flanking or any(other.id != attack.creature for other in others)


@script("a head start")
class HeadStart(Feature):
    def extra_action(self, me: Creature, action: Action) -> tuple[str, int | None]:
        return "", None
