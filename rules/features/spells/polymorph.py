"""Polymorph."""

from dataclasses import replace

from rules.content import cr_label, monster
from rules.content.summons import creature_named, creatures_of
from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose
from rules.mechanics.health import grant_temp_hp
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import deliver
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.shapeshifting import revert, transform
from rules.model import Creature, Effect, Kind, Sheet
from rules.refusals import Refusal

_BEASTS = ("beast",)


_FIERCEST_FIRST = ("tyrannosaurus rex", "giant ape", "mammoth", "polar bear", "brown bear", "cat")


_HARMLESS = "frog"


def _limit(target: Creature) -> float:
    sheet = target.true_form or target.sheet
    return sheet.level or sheet.cr


@script("knows polymorph", "knows revised polymorph")
class KnowsPolymorph(Feature):
    def option_named(self, me: Creature, typed: str) -> str | None:
        return creature_named(typed, _BEASTS, me.ruleset.edition)


@script("polymorph")
class Polymorph(Feature):
    def vet(self, scene: Scene, use: Use) -> None:
        # Only of friends: a refusal would give away an enemy's challenge rating.
        beasts = creatures_of(_BEASTS, scene.ruleset.edition)
        for target in (scene[key] for key in use.targets):
            beyond = [word for word in use.using if beasts.get(word, 0) > _limit(target)]
            if beyond and target.side == scene[use.actor].side:
                raise Refusal(
                    f"A {beyond[0]} is beyond {target.name}, who can become a beast of challenge "
                    f"rating {cr_label(_limit(target))} at most."
                )

    def perform(self, scene: Scene, use: Use) -> None:
        deliver(scene, use)

    def passes_over(self, use: Use, target: Creature) -> bool:
        return target.hp <= 0 or any(t.name.startswith("Shapechanger") for t in target.sheet.traits)

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        beasts = creatures_of(_BEASTS, scene.ruleset.edition)
        usual = _FIERCEST_FIRST if target.side == scene[use.actor].side else ()
        wanted = (word for word in (*use.using, *usual) if word in beasts)
        kind = next((w for w in wanted if beasts[w] <= _limit(target)), _HARMLESS)
        shape = monster(kind, scene.ruleset.edition)
        scene.tell(Kind.SPELL, f"{target.name} takes another shape: {shape.name}.", target.id)
        self.change(scene, target, shape)
        impose(scene, target.id, Effect("polymorphed", use.actor, casting=use.casting))

    def change(self, scene: Scene, target: Creature, shape: Sheet) -> None:
        transform(scene, target.id, shape)


@script("polymorphed")
class Polymorphed(Feature):
    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        revert(scene, me.id)


@script("revised polymorph")
class RevisedPolymorph(Polymorph):
    """Its target keeps its own hit points, and has the beast's as temporary ones."""

    def passes_over(self, use: Use, target: Creature) -> bool:
        return False

    def change(self, scene: Scene, target: Creature, shape: Sheet) -> None:
        revert(scene, target.id, quietly=True)
        own = scene[target.id].sheet
        transform(scene, target.id, replace(shape, max_hp=own.max_hp, type=own.type), own_hp=False)
        grant_temp_hp(scene, target.id, shape.max_hp)


@script("revised polymorphed")
class RevisedPolymorphed(Polymorphed):
    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        scene.change(me.id, temp_hp=0)
        super().on_end(scene, me, effect)


@script("unmasks")
class Unmasks(Feature):
    """Moonbeam returns it to its own shape."""

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        revert(scene, target.id)
