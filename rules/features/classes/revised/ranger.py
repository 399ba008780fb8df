"""The ranger, and the Hunter."""

from dataclasses import replace

from rules.mechanics.catalogue import has, script
from rules.mechanics.dying import exhaust
from rules.mechanics.effects import impose
from rules.mechanics.hooks import Feature
from rules.mechanics.knowledge import controller
from rules.mechanics.reactions import reacts
from rules.mechanics.records import CONCENTRATION, Attack, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.model import Creature, Effect, Kind, Until
from rules.names import listed

_MARK = "Hunter's Mark"
_STRUCK = "struck while hunting"  # in `Turn.once`


@script("tireless")
class Tireless(Feature):
    def on_rest(self, scene: Scene, me: Creature, long: bool) -> None:
        if not long:
            exhaust(scene, me.id, -1)


@script("relentless hunter")
class RelentlessHunter(Feature):
    """Only against damage, and not for a casting on the move (S8)."""

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if has(me, _MARK.lower()):
            scene.first_time(me.id, _STRUCK)

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.label == CONCENTRATION and _STRUCK in me.turn.once:
            scene.change_turn(me.id, once=me.turn.once - {_STRUCK})
            test.forced = True
            test.notes.append(self.title)


@script("revised foe slayer")
class FoeSlayer(Feature):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attack.damage = [
            (replace(part, dice=part.dice.replace("d6", "d10")) if name == _MARK else part, name)
            for part, name in attack.damage
        ]


@script("hunter's lore")
class HuntersLore(Feature):
    def after_use(self, scene: Scene, me: Creature, use: Use) -> None:
        for prey in (scene[key] for key in use.targets if use.action.name == _MARK):
            if not any((e.name, e.source) == ("marked", me.id) for e in prey.effects):
                continue
            sheet = prey.sheet
            facts = {
                "is immune to": [*(d.type for d in sheet.immunities), *sheet.condition_immunities],
                "resists": [each.type for each in sheet.resistances],
                "is vulnerable to": [each.type for each in sheet.vulnerabilities],
            }
            said = "; ".join(f"{verb} {listed(kinds)}" for verb, kinds in facts.items() if kinds)
            said = said or "has no immunity, resistance or vulnerability"
            scene.whisper(Kind.NOTICE, f"{self.title}: {prey.name} {said}.", controller(me))


@script("revised superior hunter's defense")
class SuperiorHuntersDefense(Feature):
    """The rest of "the current turn" is whatever the same creature does to it in this round."""

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        question = f"{me.name} would take {harm.total}. Use {self.title}?"
        if harm.total and reacts(scene, me, self.name, question, Stakes(harm)):
            harm.resisted.update(harm.amounts)
            for kind in filter(None, harm.amounts):
                braced = Effect("braced for more", harm.source, Until.ITS_TURN_STARTS, detail=kind)
                impose(scene, me.id, braced)
