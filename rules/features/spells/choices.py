"""The words with which an order makes a spell's choices."""

from collections.abc import Iterable

from rules.content.spellbook import RECIPES
from rules.features.spells._casting import KnowsSpell, as_chosen, chosen
from rules.mechanics.catalogue import entry
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Creature


class Choosing(KnowsSpell):
    def options(self, me: Creature) -> Iterable[str]:
        return RECIPES[self.spell].choices

    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        if use.is_spell and use.action.name == self.spell:
            use.action = as_chosen(use.action, chosen(use))


for _spell, _recipe in RECIPES.items():
    if _recipe.choices:
        entry(f"knows {_spell.lower()}")(type("Choices", (Choosing,), {}))
