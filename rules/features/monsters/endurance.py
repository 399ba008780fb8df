"""Traits that keep a monster on its feet."""

from rules.content.prose.words import find, named_in
from rules.features.monsters._stat_block import StatBlockTrait
from rules.mechanics import geometry, repertoire, rolls
from rules.mechanics.catalogue import has, script
from rules.mechanics.dying import kill
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import reacts
from rules.mechanics.records import Attack, IncomingDamage
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.mechanics.status import max_hp
from rules.model import DAMAGE_TYPES, Ability, Creature, Effect, Kind

_FORTITUDE_DC = 5


@script("regeneration")
class Regeneration(StatBlockTrait):
    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        bane = find(r"takes [^.]*(?:doesn't|does not) function", self.trait(me).text)
        if bane and any(harm.amounts.get(kind) for kind in named_in(bane[0], DAMAGE_TYPES)):
            impose(scene, me.id, Effect("seared"))

    def endures(self, scene: Scene, me: Creature, harm: IncomingDamage) -> bool:
        if not find(r"dies only if", self.trait(me).text):
            return False
        if not has(me, "felled"):
            scene.tell(Kind.DOWN, f"{me.name} falls, but is not dead.", me.id)
            impose(scene, me.id, Effect("felled"))
        return True

    def round_start(self, scene: Scene, me: Creature) -> None:
        felled = has(me, "felled")
        if remove_effects(scene, me.id, "seared", quietly=True):
            if felled:
                scene.change(me.id, hp=0)
                kill(scene, me.id)
            else:
                scene.tell(Kind.NOTE, f"{me.name} does not regenerate.", me.id)
        elif 0 < me.hp < max_hp(me) and (amount := self.number(scene, me, r"regains (\d{1,4})")):
            if felled:
                scene.change(me.id, hp=0)
                remove_effects(scene, me.id, "felled", quietly=True)
            heal(scene, me.id, amount, self.title)


@script("seared")
class Seared(Feature): ...


@script("felled")
class Felled(Feature):
    """At 0 HP and waiting to regenerate. It is kept at 1, since a monster at 0 is dead."""


@script("undead fortitude")
class UndeadFortitude(Feature):
    def endures(self, scene: Scene, me: Creature, harm: IncomingDamage) -> bool:
        if harm.amounts.get("radiant") or (harm.attack and harm.attack.crit):
            return False
        save = rolls.save(scene, me, Ability.CON, _FORTITUDE_DC + harm.total)
        return rolls.succeeds(scene, save, f"for {self.title}")


@script("monster relentless")
class Relentless(StatBlockTrait):
    def endures(self, scene: Scene, me: Creature, harm: IncomingDamage) -> bool:
        if me.spent.get("Relentless") or harm.total > self.number(scene, me, r"takes (\d{1,4})"):
            return False
        repertoire.spend(scene, me.id, {"Relentless": 1})
        scene.tell(Kind.NOTE, f"{me.name} is relentless, and stays up.", me.id)
        return True


class Absorption(Feature):
    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        kind = self.name.removesuffix(" absorption")
        if amount := harm.amounts.get(kind):
            harm.amounts[kind] = 0
            heal(scene, me.id, amount, self.title)


for _kind in DAMAGE_TYPES:
    script(f"{_kind} absorption")(type(f"{_kind.title()}Absorption", (Absorption,), {}))


@script("parry reaction")
class Parry(StatBlockTrait):
    def when_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if not attack.melee or attack.dc is None or attack.forced or attack.crit:
            return
        attacker = scene[attack.creature]
        bonus = self.number(scene, me, r"adds \+?(\d\d?) to")
        if (
            attack.total < attack.dc + bonus
            and geometry.sees(scene, me, attacker)
            and reacts(
                scene, me, self.name, f"{attacker.name} would hit {me.name}. Parry?", Stakes(attack)
            )
        ):
            attack.dc += bonus
            attack.notes.append("parried")
