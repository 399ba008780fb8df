"""Spells that bring creatures into the fight, for the caster's player to command."""

from dataclasses import replace

from rules.content import cr_label, monster
from rules.content.summons import CONJURATIONS, SERVANTS, creature_named, creatures_of
from rules.mechanics.castings import chosen
from rules.mechanics.catalogue import script
from rules.mechanics.effects import end_casting
from rules.mechanics.hooks import Feature
from rules.mechanics.presence import summon
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import KNOWS, Action, Creature, Damage, Payload, Sheet, Size
from rules.refusals import Refusal

_MOST_IN_A_PACK = 8
_ONE_AT_A_TIME = ("Find Familiar", "Find Steed", "Simulacrum")
_MORE_PER_LEVEL = {"Animate Dead": 2, "Create Undead": 1}
_OBJECTS_AT_FIFTH_LEVEL = 10
# The objects that one counts as, and its HP, AC, attack bonus, damage, Strength and Dexterity.
_OBJECTS = {
    "tiny": (1, 20, 18, 8, "1d4+4", 4, 18),
    "small": (1, 25, 16, 6, "1d8+2", 6, 14),
    "medium": (2, 40, 13, 5, "2d6+1", 10, 12),
    "large": (4, 50, 10, 6, "2d10+2", 14, 10),
    "huge": (8, 80, 10, 8, "2d12+4", 18, 6),
}


def bring(scene: Scene, use: Use, sheet: Sheet, count: int) -> None:
    """At the square or beside the creature aimed at, or else beside the caster."""
    if use.action.name in _ONE_AT_A_TIME:
        for earlier in list(scene.castings.values()):
            same = (earlier.spell, earlier.caster) == (use.action.name, use.actor)
            if same and earlier.id != use.casting:
                end_casting(scene, earlier.id)
    spaces = filter(None, (scene[key].space for key in use.targets))
    at = use.square or next(((space.x, space.y) for space in spaces), None)
    summon(scene, scene[use.actor], sheet, count, use.casting, at)


def _levels_above(scene: Scene, use: Use) -> int:
    return use.action.level - scene.ruleset.spell(use.action.name).lowest


@script(*(KNOWS + name.lower() for name in CONJURATIONS))
class KnowsConjuration(Feature):
    def option_named(self, me: Creature, typed: str) -> str | None:
        return creature_named(typed, CONJURATIONS[self.spell_name].types)


@script(*map(str.lower, CONJURATIONS))
class Conjure(Feature):
    def vet(self, scene: Scene, use: Use) -> None:
        self._kind(scene, use)

    def perform(self, scene: Scene, use: Use) -> None:
        spell, sheet = CONJURATIONS[use.action.name], monster(self._kind(scene, use))
        count = 1
        if spell.multiples is not None:
            pack = min(_MOST_IN_A_PACK, int(spell.cr / sheet.cr)) if sheet.cr else _MOST_IN_A_PACK
            count = pack * (1 + sum(use.action.level >= level for level in spell.multiples))
        bring(scene, use, sheet, count)

    def _kind(self, scene: Scene, use: Use) -> str:
        name, spell = use.action.name, CONJURATIONS[use.action.name]
        kinds = creatures_of(spell.types)
        kind = next((word for word in use.using if word in kinds), spell.usual.lower())
        highest = int(spell.cr + spell.more_cr * _levels_above(scene, use))
        if kinds[kind] > highest:
            raise Refusal(
                f"{name} at level {use.action.level} calls a creature of challenge rating "
                f"{cr_label(highest)} at most, and a {kind} is {cr_label(kinds[kind])}."
            )
        return kind


@script(*map(str.lower, SERVANTS))
class Servant(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        name, sheet = use.action.name, monster(chosen(use))
        count = SERVANTS[name][sheet.name] + _MORE_PER_LEVEL.get(name, 0) * _levels_above(
            scene, use
        )
        if name == "Find Familiar":  # a familiar cannot attack
            sheet = replace(sheet, actions=())
        bring(scene, use, sheet, count)


@script("animate objects")
class AnimateObjects(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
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
        bring(
            scene, use, sheet, (_OBJECTS_AT_FIFTH_LEVEL + 2 * _levels_above(scene, use)) // weight
        )
