"""Animate Objects."""

from rules.mechanics.castings import chosen
from rules.mechanics.catalogue import script
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Action, Damage, Payload, Sheet, Size
from rules.primitives.summoning import Summoning

# The objects that one counts as, and its HP, AC, attack bonus, damage, Strength and Dexterity.
_OBJECTS = {
    "tiny": (1, 20, 18, 8, "1d4+4", 4, 18),
    "small": (1, 25, 16, 6, "1d8+2", 6, 14),
    "medium": (2, 40, 13, 5, "2d6+1", 10, 12),
    "large": (4, 50, 10, 6, "2d10+2", 14, 10),
    "huge": (8, 80, 10, 8, "2d12+4", 18, 6),
}


@script("animate objects")
class AnimateObjects(Summoning):
    def called(self, scene: Scene, use: Use) -> tuple[Sheet, int]:
        size = chosen(use)
        weight, hp, ac, bonus, dice, strength, dexterity = _OBJECTS[size]
        slam = Payload(damage=(Damage(dice, "bludgeoning"),))
        sheet = Sheet(
            name="Object",
            scores=(strength, dexterity, 10, 3, 3, 1),
            max_hp=hp,
            ac=ac,
            flies=True,
            size=Size[size.upper()],
            type="construct",
            blindsight=30,
            actions=(Action("Slam", attack_bonus=bonus, reach=5, payloads=(slam,)),),
        )
        return sheet, 2 * use.action.level // weight
