"""Shillelagh."""

from dataclasses import replace

from rules.content import amounts
from rules.mechanics.castings import cast_by, details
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
            blow = replace(first, damage=self.damage(me, magic))
            use.action = replace(
                use.action,
                attack_bonus=magic.to_hit,
                payloads=(blow, *others),
                tags=use.action.tags - {Tag.STRENGTH} | {Tag.MAGICAL},
            )

    def damage(self, me: Creature, magic: amounts.Basis) -> tuple[Damage, ...]:
        return (Damage(f"1d8{magic.spellcasting:+}", "bludgeoning"),)


@script("revised shillelagh")
class RevisedShillelagh(Shillelagh):
    def damage(self, me: Creature, magic: amounts.Basis) -> tuple[Damage, ...]:
        spell = me.ruleset.spell(self.name)
        kind = max(details(me, self.name), default="") or spell.choices[0]
        return tuple(replace(part, type=kind) for part in amounts.damage(spell.damage, magic))
