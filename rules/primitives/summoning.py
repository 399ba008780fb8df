"""A spell that brings creatures into the fight."""

from dataclasses import replace

from rules.content import amounts, cr_label, monster
from rules.content.summons import creatures_of
from rules.mechanics.castings import cast_by
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import deliver
from rules.mechanics.presence import summon
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import MAX_CREATURES, Sheet
from rules.refusals import Refusal

_MOST_IN_A_PACK = 8


class Summoning(Feature):
    def vet(self, scene: Scene, use: Use) -> None:
        self.called(scene, use)

    def perform(self, scene: Scene, use: Use) -> None:
        if use.action.payloads:
            deliver(scene, use)
        sheet, count = self.called(scene, use)
        spaces = filter(None, (scene[key].space for key in use.targets))
        at = use.square or next(((space.x, space.y) for space in spaces), None)
        if use.casting in scene.castings:
            summon(scene, scene[use.actor], sheet, min(count, MAX_CREATURES), use.casting, at)

    def called(self, scene: Scene, use: Use) -> tuple[Sheet, int]:
        """What the order calls for, and how many."""
        data, name, level = self.spell.summons, use.action.name, use.action.level
        assert data is not None
        usual, basis = next(iter(data.creatures)), cast_by(scene[use.actor], name, level)
        offered = {*data.creatures, *creatures_of(data.types, scene.ruleset.edition)}
        kind = next((word for word in use.using if word in offered), usual)
        sheet = monster(kind, scene.ruleset.edition)
        count = amounts.number(data.creatures.get(kind, data.creatures[usual]), basis)
        highest = amounts.number(data.cr, basis) if data.cr else sheet.cr
        if sheet.cr > highest:
            raise Refusal(
                f"{name} at level {level} calls a creature of challenge rating "
                f"{cr_label(highest)} at most, and a {kind} is {cr_label(sheet.cr)}."
            )
        if data.groups:
            count *= min(_MOST_IN_A_PACK, int(highest / sheet.cr)) if sheet.cr else _MOST_IN_A_PACK
        return replace(sheet, actions=()) if data.harmless else sheet, count
