"""The base of traits that take their numbers from the stat block, and so serve homebrew too."""

from rules.content.prose.traits import trait_named
from rules.content.prose.words import damage_in, find
from rules.mechanics.hooks import Feature
from rules.mechanics.scene import Scene
from rules.model import Creature, Damage, Ruling, Trait


class StatBlockTrait(Feature):
    def trait(self, me: Creature) -> Trait:
        return trait_named(me.sheet, self.name)

    def number(self, scene: Scene, me: Creature, pattern: str) -> int:
        """The number that the pattern finds. Failing that it is 0, and the GM is asked."""
        found = find(pattern, self.trait(me).text)
        if found is None:
            self.refer(scene, me)
        return int(found[1]) if found else 0

    def damage(self, scene: Scene, me: Creature) -> Damage | None:
        """The first damage in the text. Failing that, the GM is asked."""
        found = damage_in(self.trait(me).text)
        if not found:
            self.refer(scene, me)
        return found[0] if found else None

    def refer(self, scene: Scene, me: Creature) -> None:
        if scene.first_time(me.id, f"referred {self.name}"):
            trait = self.trait(me)
            scene.rulings.append(Ruling(me.id, trait.name, trait.text))
