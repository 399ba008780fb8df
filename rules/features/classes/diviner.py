"""The diviner's Portent."""

from collections.abc import Iterable
from dataclasses import replace

from rules.mechanics import repertoire, rolls
from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import wants
from rules.mechanics.records import INITIATIVE, Attack, D20Test
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.stakes import Stakes
from rules.model import Creature, Effect, Kind
from rules.names import listed

_DIE = "foretold"  # an effect for each, whose amount is its face
_MIDDLING = 10


def _dice(me: Creature) -> list[Effect]:
    return sorted((e for e in me.effects if e.name == _DIE), key=lambda die: die.amount)


@script("portent")
class Portent(Feature):
    def options(self, me: Creature) -> Iterable[str]:
        faces = [f"{self.title} {die.amount}" for die in _dice(me)]
        return (self.title, *faces) if faces else ()

    def on_rest(self, scene: Scene, me: Creature, long: bool) -> None:
        if long:
            remove_effects(scene, me.id, _DIE, quietly=True)
            self.joins_fight(scene, scene[me.id])

    def joins_fight(self, scene: Scene, me: Creature) -> None:
        """One who has yet to rest foresees now."""
        if not _dice(me):
            for number in range(repertoire.left(scene, me, self.title)):
                face = rolls.roll(scene, me, "1d20", self.title).value
                impose(scene, me.id, Effect(_DIE, amount=face, detail=str(number)))
        if faces := [str(die.amount) for die in _dice(scene[me.id])]:
            scene.tell(Kind.NOTE, f"{me.name} has foreseen {listed(faces)} (Portent).", me.id)

    def witness_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        dice, roller = _dice(me), scene[test.creature]
        settled = test.natural or test.forced is not None or test.moot
        if not dice or settled or test.label == INITIATIVE or self.name in me.turn.once:
            return
        if roller.id != me.id and not perceives(scene, me, roller, Sense.SIGHT):
            return
        use = test.use if isinstance(test, Attack) else test.against
        words = use.using if use and use.actor == me.id else ()
        best = dice[-1] if roller.side == me.side else dice[0]
        die = next((d for d in dice if f"{self.name} {d.amount}" in words), None)
        if die or self.name in words or self._is_wanted(scene, me, test, best):
            used = die or best
            scene.first_time(me.id, self.name)
            remove_effects(scene, me.id, lambda effect: effect == used, quietly=True)
            repertoire.spend(scene, me.id, {self.title: 1})
            test.die = test.natural = used.amount
            test.notes.append(f"{me.name}'s {self.title}")

    def _is_wanted(self, scene: Scene, me: Creature, test: D20Test, die: Effect) -> bool:
        """It is offered only where the die would settle the roll its way."""
        roller = scene[test.creature]
        friend = roller.side == me.side
        # To be asked must not give away a monster's AC, or its bonus to a save.
        known = friend != isinstance(test, Attack) and test.dc is not None
        fated = replace(test, die=die.amount, natural=die.amount)
        if (fated.success if known else die.amount > _MIDDLING) != friend:
            return False
        question = f"{roller.name} is to roll for {test.label}. Make the die {die.amount}?"
        return wants(scene, me, self.name, question, Stakes(price={self.title: 1}))
