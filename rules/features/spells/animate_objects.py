"""Animate Objects."""

from rules.mechanics.castings import cast_by, chosen
from rules.mechanics.catalogue import script
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Action, Damage, Defence, Payload, Sheet, Size
from rules.primitives.summoning import Summoning
from rules.refusals import Refusal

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


# The objects that one counts as, its HP, and the number and sides of its dice.
_REVISED = {"large": (2, 20, 2, 6), "huge": (3, 40, 2, 12)}
_UP_TO_MEDIUM = (1, 10, 1, 4)


@script("revised animate objects")
class RevisedAnimateObjects(Summoning):
    def called(self, scene: Scene, use: Use) -> tuple[Sheet, int]:
        size, me = chosen(use), scene[use.actor]
        magic = cast_by(me, use.action.name, use.action.level)
        weight, hp, dice, sides = _REVISED.get(size, _UP_TO_MEDIUM)
        count = max(1, magic.spellcasting) // weight
        if not count:
            raise Refusal(f"A {size} object needs a spellcasting modifier of +{weight} or more.")
        bonus = 3 + magic.spellcasting * (size in _REVISED)
        blow = Damage(f"{dice + magic.spell_level - magic.lowest}d{sides}{bonus:+}", "force")
        slam = Action("Slam", attack_bonus=magic.to_hit, reach=5, payloads=(Payload((blow,)),))
        sheet = Sheet(
            name="Object",
            scores=(16, 10, 10, 3, 3, 1),
            max_hp=hp,
            ac=15,
            size=Size[size.upper()],
            type="construct",
            proficiency=magic.proficiency,
            immunities=(Defence("poison"), Defence("psychic")),
            condition_immunities=("charmed", "exhaustion", "frightened", "paralyzed", "poisoned"),
            blindsight=30,
            actions=(slam,),
        )
        return sheet, count
