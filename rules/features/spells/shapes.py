"""Spells that change or enclose a creature's body, and that a friend does not resist."""

from dataclasses import replace

from rules.content import cr_label, monster
from rules.content.spellbook.summoning import creature_named, creatures_of
from rules.features.spells._casting import KnowsSpell, chosen
from rules.features.spells.edges import is_shapechanger
from rules.mechanics import payloads
from rules.mechanics.catalogue import entry
from rules.mechanics.effects import impose
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, D20Test, Use
from rules.mechanics.scene import Scene
from rules.mechanics.shapeshifting import revert, transform
from rules.model import Ability, Creature, Damage, Effect, Kind, Payload
from rules.refusals import Refusal

_BEASTS = ("beast",)
_FIERCEST_FIRST = ("tyrannosaurus rex", "giant ape", "mammoth", "polar bear", "brown bear", "cat")
_HARMLESS = "frog"


def _land_willingly(scene: Scene, use: Use, payload: Payload) -> None:
    """Friends do not try to save."""
    for key in use.targets:
        willing = scene[key].side == scene[use.actor].side
        payloads.land(scene, use, [replace(payload, save=None) if willing else payload], [key])


def _limit(target: Creature) -> float:
    sheet = target.true_form or target.sheet
    return sheet.level or sheet.cr


@entry("knows polymorph")
class KnowsPolymorph(KnowsSpell):
    def option_named(self, me: Creature, typed: str) -> str | None:
        return creature_named(typed, _BEASTS)


@entry("polymorph")
class Polymorph(Feature):
    def vet(self, scene: Scene, use: Use) -> None:
        # Only of friends: a refusal would give away an enemy's challenge rating.
        beasts = creatures_of(_BEASTS)
        for target in (scene[key] for key in use.targets):
            beyond = [word for word in use.using if beasts.get(word, 0) > _limit(target)]
            if beyond and target.side == scene[use.actor].side:
                raise Refusal(
                    f"A {beyond[0]} is beyond {target.name}, who can become a beast of challenge "
                    f"rating {cr_label(_limit(target))} at most."
                )

    def perform(self, scene: Scene, use: Use) -> None:
        _land_willingly(scene, use, use.action.payloads[0])

    def passes_over(self, use: Use, target: Creature) -> bool:
        return target.hp <= 0 or is_shapechanger(target)

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        beasts = creatures_of(_BEASTS)
        usual = _FIERCEST_FIRST if target.side == scene[use.actor].side else ()
        wanted = (word for word in (*use.using, *usual) if word in beasts)
        shape = monster(next((w for w in wanted if beasts[w] <= _limit(target)), _HARMLESS))
        scene.tell(Kind.SPELL, f"{target.name} takes another shape: {shape.name}.", target.id)
        transform(scene, target.id, shape)
        impose(scene, target.id, Effect("polymorphed", use.actor, casting=use.casting))


@entry("polymorphed")
class Polymorphed(Feature):
    implies = ("shaped",)

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        revert(scene, me.id)


@entry("resilient sphere")
class ResilientSphere(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        _land_willingly(scene, use, use.action.payloads[0])


@entry("enlarge/reduce")
class EnlargeOrReduce(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        friendly = all(scene[key].side == scene[use.actor].side for key in use.targets)
        word = chosen(use, "enlarge" if friendly else "reduce")
        _land_willingly(scene, use, replace(use.action.payloads[0], effects=(Effect(f"{word}d"),)))


@entry("enlarged")
class Enlarged(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind != "attack" and test.ability is Ability.STR:
            (test.disadvantages if self.name == "reduced" else test.advantages).append(self.name)

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.use.is_weapon and attack.damage:
            attack.damage.append((Damage("1d4"), self.name))


@entry("reduced")
class Reduced(Enlarged):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.use.is_weapon and attack.damage:
            weapon = attack.damage[0][0]
            attack.damage[0] = (replace(weapon, dice=f"({weapon.dice}-1d4,1)kh1"), self.name)
