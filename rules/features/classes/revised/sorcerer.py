"""The sorcerer's metamagic, and Draconic Sorcery."""

from collections.abc import Iterable
from dataclasses import replace

from rules.features.classes.sorcerer import (
    SORCERY_POINTS,
    CarefulSpell,
    ExtendedSpell,
    Metamagic,
)
from rules.mechanics.catalogue import entry, has, script
from rules.mechanics.effects import impose
from rules.mechanics.hooks import Feature
from rules.mechanics.records import D20Test, Use
from rules.mechanics.repertoire import spend
from rules.mechanics.scene import Scene
from rules.model import ROUNDS_PER_MINUTE, Action, Creature, Effect, Kind, Source, Tag

_ELEMENTS = ("acid", "cold", "fire", "lightning", "poison", "thunder")
_TRANSMUTED = {f"transmuted {kind}": kind for kind in _ELEMENTS}
_PRICED_BY_DATA = {"heightened spell": 2, "seeking spell": 1}


@script("revised twinned spell")
class TwinnedSpell(Metamagic):
    """One more target, for a spell that gains targets with its level."""

    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        twinned = self.name in using and self._gains_targets(me, action)
        return replace(action, targets=action.targets + 1) if twinned else action

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        named = use.is_spell and self.name in use.using and len(set(use.targets)) > 1
        if named and use.action.targets == 1 and not use.action.area:
            return f"{self.title} needs a spell that gains targets at higher levels"
        return super().forbids(scene, me, use)

    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        twinned = self.name in use.using and self._gains_targets(me, use.action)
        full = twinned and len(set(use.targets)) >= use.action.targets
        if full and not self.pays(scene, me, use, self.price):
            use.targets = use.targets[: use.action.targets - 1]

    def _gains_targets(self, me: Creature, action: Action) -> bool:
        spell = me.ruleset.find_spell(action.name) if action.source is Source.SPELL else None
        grows = spell and spell.lowest and spell.targets and spell.targets.per_level
        return bool(grows) and Tag.REPEATS not in action.tags


@script("revised careful spell")
class RevisedCarefulSpell(CarefulSpell):
    def witness_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        super().witness_roll(scene, me, test)
        test.evasive |= self.title in test.notes


@script("revised extended spell")
class RevisedExtendedSpell(ExtendedSpell):
    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        before = use.action
        super().adapt(scene, me, use)
        if use.action is before:
            use.using = tuple(word for word in use.using if word != self.name)

    def after_use(self, scene: Scene, me: Creature, use: Use) -> None:
        if self.name in use.using and use.action.concentration and use.casting in scene.castings:
            impose(scene, me.id, Effect("extended focus", me.id, casting=use.casting))


@script("transmuted spell")
class TransmutedSpell(Metamagic):
    def options(self, me: Creature) -> Iterable[str]:
        return map(str.title, _TRANSMUTED)

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        named = not me.turn.declared and not _TRANSMUTED.keys().isdisjoint(use.using)
        return self.lacks(scene, me) if named else ""

    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        kind = next((_TRANSMUTED[word] for word in use.using if word in _TRANSMUTED), "")
        payloads = use.action.payloads
        old = next((d.type for p in payloads for d in p.damage if d.type in _ELEMENTS), kind)
        if not kind or old == kind:
            return
        use.using += (self.name,)
        if self.pays(scene, me, use, self.price):
            made = (
                replace(
                    p, damage=tuple(replace(d, type=kind) if d.type == old else d for d in p.damage)
                )
                for p in payloads
            )
            use.action = replace(use.action, payloads=tuple(made))


@script("arcane apotheosis")
class ArcaneApotheosis(Feature):
    """The dearest metamagic on its first such spell of the round is paid back."""

    def after_use(self, scene: Scene, me: Creature, use: Use) -> None:
        if not use.is_spell or not has(me, "unleashed"):
            return
        used = [entry(me, word) for word in use.using if word in me.turn.once]
        prices = [each.price for each in used if isinstance(each, Metamagic)]
        prices += [n for word, n in _PRICED_BY_DATA.items() if f"using {word}" in me.turn.once]
        prices += [use.action.price] * (use.action.uses == SORCERY_POINTS)
        if prices and scene.first_time(me.id, self.name):
            spend(scene, me.id, {SORCERY_POINTS: -max(prices)})
            text = f"{me.name} regains {SORCERY_POINTS}: {max(prices)} ({self.title})."
            scene.tell(Kind.NOTE, text, me.id)


@script("dragon companion")
class DragonCompanion(Feature):
    def options(self, me: Creature) -> Iterable[str]:
        return ("No Concentration",)

    def goes_with(self, action: Action) -> bool:
        return action.name == "Summon Dragon"

    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        unbound = self.goes_with(action) and "no concentration" in using
        return replace(action, concentration=False, rounds=ROUNDS_PER_MINUTE) if unbound else action
