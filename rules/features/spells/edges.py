"""Spells that some creatures find harder, or easier, to withstand."""

from dataclasses import replace
from typing import ClassVar

from rules.mechanics.catalogue import entry
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, D20Test, Use
from rules.mechanics.scene import Scene
from rules.model import Armor, Creature


class Edge(Feature):
    """The knowing of a spell whose save some types of creature make at disadvantage."""

    preys_on: ClassVar[tuple[str, ...]] = ()

    def witness_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        use = test.against
        if use and use.actor == me.id and f"knows {use.action.name.lower()}" == self.name:
            self.tilt(scene[test.creature], me, test)

    def tilt(self, target: Creature, caster: Creature, test: D20Test) -> None:
        if target.sheet.type in self.preys_on:
            test.disadvantages.append(target.sheet.type)


@entry("knows blight")
class Blight(Edge):
    preys_on = ("plant",)

    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        if use.action.name == "Blight" and all(scene[t].sheet.type == "plant" for t in use.targets):
            (payload,) = use.action.payloads
            most = tuple(replace(d, dice=f"{d.dice}mi8") for d in payload.damage)
            use.action = replace(use.action, payloads=(replace(payload, damage=most),))


@entry("knows shatter")
class Shatter(Edge):
    preys_on = ("construct",)


@entry("knows sunbeam")
class Sunbeam(Edge):
    preys_on = ("undead", "ooze")


@entry("knows sunburst")
class Sunburst(Sunbeam): ...


@entry("knows moonbeam")
class Moonbeam(Edge):
    def tilt(self, target: Creature, caster: Creature, test: D20Test) -> None:
        if is_shapechanger(target):
            test.disadvantages.append("shapechanger")


@entry("knows sacred flame")
class SacredFlame(Edge):
    def tilt(self, target: Creature, caster: Creature, test: D20Test) -> None:
        test.parts[:] = [part for part in test.parts if not part[1].endswith("cover")]


class Charm(Edge):
    def tilt(self, target: Creature, caster: Creature, test: D20Test) -> None:
        if target.side != caster.side and target.effect("charmed") is None:
            test.advantages.append("being fought")


for _name in ("charm person", "dominate beast", "dominate person", "dominate monster"):
    entry(f"knows {_name}")(type("Charms", (Charm,), {}))


@entry("knows shocking grasp")
class ShockingGrasp(Feature):
    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        metal = scene[attack.target].sheet.armor in (Armor.MEDIUM, Armor.HEAVY)
        if metal and attack.label == "Shocking Grasp":
            attack.advantages.append("metal armour")


def is_shapechanger(creature: Creature) -> bool:
    return any(trait.name.startswith("Shapechanger") for trait in creature.sheet.traits)
