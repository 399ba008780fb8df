"""The druid's Wild Shape, and Nature's Sanctuary."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from rules.content import cr_label, monster, monster_block, monster_names
from rules.content.monsters import former_names
from rules.mechanics import rolls
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import impose
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.shapeshifting import revert, transform
from rules.model import (
    ROUNDS_PER_DAY,
    ROUNDS_PER_HOUR,
    Ability,
    Action,
    Creature,
    Effect,
    Kind,
    Sheet,
)
from rules.names import fold
from rules.packs.own import joined
from rules.refusals import Refusal

K = TypeVar("K")

WILD_SHAPE = "Wild Shape"
MOON = "combat wild shape"
_FLIES_FROM, _CASTS_FROM = 8, 18
# What the panel offers, strongest first. Any other beast can be typed.
_FAVOURITES = (
    *("Mammoth", "Giant Crocodile", "Elephant", "Giant Scorpion", "Polar Bear", "Brown Bear"),
    *("Dire Wolf", "Giant Eagle", "Black Bear", "Ape", "Crocodile", "Wolf", "Panther", "Cat"),
)


def _bar_to(me: Creature, beast: str, swims_from: int) -> str:
    """Why the druid cannot take this shape, if it cannot."""
    block = monster_block(beast, me.ruleset.edition)
    level, speeds = me.sheet.level_in("druid"), block.speed
    highest = max(1, level // 3) if has(me, MOON) else (0.25, 0.5, 1)[min(2, level // 4)]
    if block.cr > highest:
        return f"its limit is CR {cr_label(highest)}"
    if "fly" in speeds and level < _FLIES_FROM:
        return f"flying comes at druid level {_FLIES_FROM}"
    if "swim" in speeds and level < swims_from:
        return f"swimming comes at druid level {swims_from}"
    return ""


def _better(ours: Mapping[K, int], theirs: Mapping[K, int]) -> dict[K, int]:
    return {key: max(ours.get(key, 0), theirs.get(key, 0)) for key in (*ours, *theirs)}


def _both(ours: tuple[K, ...], theirs: tuple[K, ...]) -> tuple[K, ...]:
    return (*ours, *(each for each in theirs if each not in ours))


def _blend(own: Sheet, beast: Sheet) -> Sheet:
    """The beast's body, with the druid's mind, training and defences."""
    casts = own.level_in("druid") >= _CASTS_FROM
    return replace(
        beast,
        name=own.name,
        scores=(*beast.scores[:3], *own.scores[3:]),
        level=own.level,
        proficiency=own.proficiency,
        classes=own.classes,
        hit_dice=own.hit_dice,
        saves=_better(own.saves, beast.saves),
        skills=_better(own.skills, beast.skills),
        resistances=_both(own.resistances, beast.resistances),
        immunities=_both(own.immunities, beast.immunities),
        condition_immunities=_both(own.condition_immunities, beast.condition_immunities),
        attacks=own.attacks,
        own=joined(own.own, beast.own),
        spellcasting=own.spellcasting if casts else (),
        features=(*(name for name in own.features if name != "noisy armor"), *beast.features),
    )


@script("wild shape")
class WildShape(Feature):
    """Into the beast that `using` names, or else the strongest of the favourites."""

    swims_from = 4
    own_hp = True

    def goes_with(self, action: Action) -> bool:
        return action.name == WILD_SHAPE

    def options(self, me: Creature) -> Iterable[str]:
        return (beast for beast in _FAVOURITES if not _bar_to(me, beast, self.swims_from))

    def option_named(self, me: Creature, typed: str) -> str | None:
        edition = me.ruleset.edition
        names = (*monster_names(edition), *former_names(edition))
        named = (name for name in names if fold(name) == fold(typed))
        return next((name for name in named if monster(name, edition).type == "beast"), None)

    def vet(self, scene: Scene, use: Use) -> None:
        me, beast = scene[use.actor], self._chosen(scene[use.actor], use.using)
        if bar := _bar_to(me, beast, self.swims_from):
            raise Refusal(f"{me.name} cannot take the shape of the {beast}: {bar}. Choose another.")

    def form(self, me: Creature, using: tuple[str, ...]) -> Sheet:
        beast = monster(self._chosen(me, using), me.ruleset.edition)
        return _blend(me.true_form or me.sheet, beast)

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        beast = self._chosen(me, use.using)
        transform(scene, me.id, self.form(me, use.using), self.own_hp)
        rounds = me.sheet.level_in("druid") // 2 * ROUNDS_PER_HOUR
        impose(scene, me.id, Effect(WildShaped.name, lasts=rounds))
        scene.tell(Kind.NOTE, f"{me.name} takes the shape of the {beast}.", me.id)

    def _chosen(self, me: Creature, using: tuple[str, ...]) -> str:
        named = (self.option_named(me, word) for word in using)
        return next(filter(None, named), None) or next(iter(self.options(me)))


@script("wild shaped")
class WildShaped(Feature):
    def form(self, me: Creature, using: tuple[str, ...]) -> Sheet | None:
        return me.true_form

    def perform(self, scene: Scene, use: Use) -> None:
        revert(scene, use.actor)

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if has(me, "unconscious"):
            revert(scene, me.id)

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        revert(scene, me.id)


@script("nature's sanctuary")
class NaturesSanctuary(Feature):
    def turns_away(self, scene: Scene, me: Creature, use: Use) -> bool:
        foe, mark = scene[use.actor], Effect("inured", me.id, ROUNDS_PER_DAY, detail=self.title)
        inured = any((e.source, e.detail) == (me.id, self.title) for e in foe.effects)
        if foe.sheet.type not in ("beast", "plant") or inured:
            return False
        dc = 8 + me.sheet.proficiency + me.sheet.modifier(Ability.WIS)
        test = rolls.save(scene, foe, Ability.WIS, dc)
        if saved := rolls.succeeds(scene, test, f"against {self.title}"):
            impose(scene, foe.id, mark)
        return not saved
