"""Shillelagh."""

from dataclasses import replace

from rules.mechanics.castings import cast_by
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Creature, Damage, Tag


@script("shillelagh")
class Shillelagh(Feature):
    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        if use.is_weapon and use.action.name.startswith(("Club", "Quarterstaff")):
            magic = cast_by(me, self.title, 0)
            first, *others = use.action.payloads
            blow = replace(first, damage=(Damage(f"1d8{magic.spellcasting:+}", "bludgeoning"),))
            use.action = replace(
                use.action,
                attack_bonus=magic.to_hit,
                payloads=(blow, *others),
                tags=use.action.tags - {Tag.STRENGTH} | {Tag.MAGICAL},
            )
