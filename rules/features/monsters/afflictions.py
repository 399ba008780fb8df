"""What data cannot say of the conditions that monsters put on their victims."""

from rules.features.monsters.holds import end
from rules.mechanics import rolls
from rules.mechanics.catalogue import script
from rules.mechanics.dying import exhaust
from rules.mechanics.effects import add_effect, remove_effects, update_effect
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.model import Creature, Effect, evolve
from rules.names import bare

_WORSE = {"turning to stone": "petrified", "drowsing": "asleep", "stiffening": "paralyzed"}


@script(*_WORSE)
class Worsening(Feature):
    """A second failure brings something worse, for `amount` rounds if that is given."""

    def after_repeat_save(self, scene: Scene, me: Creature, effect: Effect, test: D20Test) -> None:
        if not test.success:
            remove_effects(scene, me.id, self.name, quietly=True)
            again = effect.repeat_save if self.name == "stiffening" else None
            worse = Effect(_WORSE[self.name], effect.source, effect.amount or None, again)
            add_effect(scene, me.id, worse)


@script("fumbling", "susceptible")
class Spoilt(Feature):
    """Disadvantage on checks or on saves: with the ability in `detail`, if there is one."""

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        abilities = {effect.detail for effect in me.effects if effect.name == self.name}
        kind = "check" if self.name == "fumbling" else "save"
        if test.kind == kind and abilities & {"", (test.ability or "").lower()}:
            test.disadvantages.append(self.label)


@script("tiring")
class Tiring(Feature):
    """It turns into `amount` levels of exhaustion as it lands."""

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        for effect in remove_effects(scene, me.id, self.name, quietly=True):
            exhaust(scene, me.id, effect.amount)


@script("ends with damage")
class EndsWithDamage(Feature):
    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        for effect in me.effects if harm.total else ():
            if effect.name == self.name:
                end(scene, me, effect)


@script("rolled duration")
class RolledDuration(Feature):
    """Its payload's effects last one round, minute or hour. `amount` is the dice of how many."""

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        payload = use.payload_of(self.name)
        timed = {(e.name, use.actor, e.lasts) for e in payload.effects if e.rounds}
        held = [e for e in target.effects if (e.name, e.source, e.lasts) in timed]
        times = rolls.roll(scene, scene[use.actor], payload.amount, "how long").value if held else 0
        for effect in held:
            longer = evolve(effect, lasts=max(1, times) * (effect.rounds or 1))
            update_effect(scene, target.id, effect, longer)


@script("sole catch")
class SoleCatch(Feature):
    """The weapon in `detail` holds one creature at a time, so using it on another frees this."""

    def witness_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        grip = (self.name, attack.creature, bare(attack.label))
        if attack.target != me.id and any((e.name, e.source, e.detail) == grip for e in me.effects):
            hold = ("grappled", attack.creature)
            remove_effects(scene, me.id, lambda effect: (effect.name, effect.source) == hold)
