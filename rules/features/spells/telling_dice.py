"""Chromatic Orb and Sorcerous Burst, for which it matters what each die shows."""

import re
from dataclasses import replace

from rules.mechanics import geometry, payloads, rolls
from rules.mechanics.castings import cast_by
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack
from rules.mechanics.scene import Scene
from rules.mechanics.senses import perceives
from rules.mechanics.states import is_defeated
from rules.model import Creature, Kind

_DICE = re.compile(r"(\d+)(d(\d+)(?:(?:ro<|mi)\d+)?)(?:rol(\d+))?")  # as metamagic may leave them
_LEAP = 30  # feet
_MATCHED = "matching dice"


class DieByDie(Feature):
    """It rolls the spell's dice one at a time, and puts their faces in their place."""

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        mine = self.spell.is_called(attack.use.action.name) and attack.damage
        if not mine or not (found := _DICE.match(attack.damage[0][0].dice)):
            return
        count = int(found[1]) * (2 if attack.crit and not attack.doubles_total else 1)
        faces = [self.throw(scene, me, found[2]) for _ in range(count)]
        for lowest in sorted(faces)[: int(found[4] or 0)]:
            faces[faces.index(lowest)] = self.throw(scene, me, found[2])
        self.read(scene, attack, faces, int(found[3]))
        damage, label = attack.damage[0]
        shown = "+".join(map(str, faces)) + damage.dice[found.end() :]
        attack.damage[0] = replace(damage, dice=shown), label

    def throw(self, scene: Scene, me: Creature, die: str) -> int:
        return rolls.roll(scene, me, f"1{die}", self.title).value

    def read(self, scene: Scene, attack: Attack, faces: list[int], sides: int) -> None:
        """Act on what the dice show. More can be added."""


@script("knows bursting")
class SorcerousBurst(DieByDie):
    def read(self, scene: Scene, attack: Attack, faces: list[int], sides: int) -> None:
        me, rolled = scene[attack.creature], len(faces)
        most = cast_by(me, attack.use.action.name, 0).spellcasting
        while len(faces) - rolled < min(most, faces.count(sides)):
            faces.append(self.throw(scene, me, f"d{sides}"))


@script("knows leaping orb")
class ChromaticOrb(DieByDie):
    """It leaps to the nearest enemy that it has yet to try."""

    def read(self, scene: Scene, attack: Attack, faces: list[int], sides: int) -> None:
        if len(set(faces)) < len(faces):
            attack.notes.append(_MATCHED)

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        use, struck = attack.use, scene[attack.target]
        if _MATCHED not in attack.notes:
            return
        scene.first_time(struck.id, mark := f"orb {use.casting}")
        tried = [c.id for c in scene if mark in c.turn.once]
        near = (c for c in geometry.near(scene, struck, _LEAP) if c.id not in tried)
        foes = (c for c in near if c.side != me.side and not is_defeated(c))
        fresh = [c for c in foes if perceives(scene, me, c)]
        if fresh and len(tried) <= use.action.level:
            victim = min(fresh, key=lambda c: geometry.distance(scene, struck, c))
            scene.tell(Kind.SPELL, f"The orb leaps to {victim.name}.", victim.id)
            onward = replace(use.action, range=use.action.range + _LEAP * len(tried))
            payloads.attack(scene, replace(use, action=onward, targets=(victim.id,)), victim.id)
