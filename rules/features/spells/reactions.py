"""Spells cast as reactions, and the undoing of other spells."""

from dataclasses import replace

from rules.content.spell_actions import is_instant
from rules.features.spells._casting import SPELLS
from rules.grid import Space
from rules.mechanics import geometry, repertoire, rolls
from rules.mechanics.areas import is_in_area, overlaps
from rules.mechanics.catalogue import entry, has
from rules.mechanics.effects import end_casting, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.payloads import deliver
from rules.mechanics.performing import can_cast, cast_in_reaction
from rules.mechanics.reactions import YES, choose, reacts
from rules.mechanics.records import Attack, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import NO_STAKES, Stakes
from rules.mechanics.status import armor_class, can_react, is_dead
from rules.model import Ability, Casting, Choice, Creature, Effect, Kind, evolve
from rules.names import listed
from rules.refusals import Refusal

_SHIELD_BONUS = 5
_RANGE = 60  # of Counterspell and Hellish Rebuke
_BASE_DC = 10
_COUNTERSPELL_LEVEL = 3
_DART = 3.5  # a Magic Missile's average damage


class Reaction(Feature):
    standing = Choice.ASK

    @property
    def spell(self) -> str:
        return SPELLS[self.name.removeprefix("knows ")]

    def is_ready(self, scene: Scene, me: Creature, target_id: int) -> bool:
        return can_react(scene[me.id]) and can_cast(scene, me.id, self.spell, target_id)

    def priced(
        self, scene: Scene, me: Creature, stakes: Stakes, level: int | None = None
    ) -> Stakes:
        price = repertoire.spell(scene[me.id], self.spell, level, scene.rules)[2]
        return replace(stakes, price=price)

    def offer(
        self, scene: Scene, me: Creature, target_id: int, occasion: str, stakes: Stakes
    ) -> None:
        question = f"{occasion}. Cast {self.spell}?"
        if self.is_ready(scene, me, target_id) and reacts(
            scene, me, self.name, question, self.priced(scene, me, stakes)
        ):
            cast_in_reaction(scene, me.id, self.spell, target_id)


class OnlyInAnswer(Feature):
    def vet(self, scene: Scene, use: Use) -> None:
        if not use.reaction:
            raise Refusal(
                f"{use.action.name} is a reaction, so it is not declared: the bot offers it when "
                "its moment comes. Set that with /reactions."
            )


def _is_in_range(scene: Scene, me: Creature, other: Creature) -> bool:
    hostile = other.side != me.side and not is_dead(other)
    return (
        hostile
        and geometry.distance(scene, me, other) <= _RANGE
        and geometry.sees(scene, me, other)
    )


@entry("knows shield")
class Shield(Reaction):
    """It is offered only where it would make a difference."""

    def when_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        sure = attack.forced or attack.natural >= attack.crit_from or has(me, "shielded")
        # It is worth less than 5 to one whose AC is held up by Barkskin.
        shielded = evolve(me, effects=(*me.effects, Effect("shielded")))
        gain = armor_class(shielded, scene.rules) - armor_class(me, scene.rules)
        if sure or attack.dc is None or attack.total >= attack.dc + gain:
            return
        turns = f"Shield makes AC {attack.dc} into {attack.dc + gain}, so it would miss."
        occasion = f"An attack roll of {attack.total} would hit {me.name}"
        self.offer(scene, me, me.id, occasion, Stakes(attack, facts=(turns,)))
        if has(scene[me.id], "shielded"):
            attack.dc += gain
            attack.notes.append(f"Shield +{gain} AC")

    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        if casting.spell == "Magic Missile" and me.id in use.targets and not has(me, "shielded"):
            harm = IncomingDamage(me.id, {"force": round(use.targets.count(me.id) * _DART)})
            stakes = Stakes(harm, facts=("Shield would stop every dart.",))
            self.offer(scene, me, me.id, f"Magic Missile is aimed at {me.name}", stakes)


@entry("shielded")
class Shielded(Feature):
    fades = True

    def armor_class(self, me: Creature) -> Modifier:
        return Modifier(add=_SHIELD_BONUS)


@entry("magic missile")
class MagicMissile(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        stopped = [key for key in dict.fromkeys(use.targets) if has(scene[key], "shielded")]
        for key in stopped:
            scene.tell(Kind.MISS, f"The darts break on {scene[key].name}'s Shield.", key)
        use.targets = tuple(key for key in use.targets if key not in stopped)
        deliver(scene, use)


@entry("knows hellish rebuke")
class KnowsHellishRebuke(Reaction):
    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        source = scene.creatures.get(harm.source or 0)
        if source is not None and _is_in_range(scene, me, source):
            self.offer(scene, me, source.id, f"{source.name} has hurt {me.name}", Stakes(harm))


@entry("hellish rebuke")
class HellishRebuke(OnlyInAnswer):
    def perform(self, scene: Scene, use: Use) -> None:
        deliver(scene, use)


@entry("knows counterspell")
class KnowsCounterspell(Reaction):
    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        caster = scene[casting.caster]
        subtle = any(word.startswith("subtle") for word in use.using)
        if subtle or not _is_in_range(scene, me, caster) or not self.is_ready(scene, me, caster.id):
            return
        if scene.rules.quick_pace and not casting.level:
            return
        levels: dict[str, int | None] = {YES: None}
        facts = ["It would stop the spell for certain."]
        if casting.level > _COUNTERSPELL_LEVEL:
            facts = [f"It needs a spellcasting check against DC {_BASE_DC + casting.level}."]
            if can_cast(scene, me.id, self.spell, level=casting.level):
                levels[f"{YES}, at level {casting.level}"] = casting.level
                bill = listed(self.priced(scene, me, NO_STAKES, casting.level).bill(scene, me))
                facts.append(f"At level {casting.level} it is certain, for {bill or 'no more'}.")
        level = f" at level {casting.level}" if casting.level else ""
        question = (
            f"{caster.name} is casting {casting.spell}{level}. Does {me.name} cast Counterspell?"
        )
        stakes = self.priced(scene, me, Stakes(facts=tuple(facts), rank=casting.level))
        label = choose(scene, me, self.name, question, stakes, reaction=True, ways=tuple(levels))
        if label in levels:
            scene.change_turn(me.id, reaction=True)
            cast_in_reaction(
                scene, me.id, self.spell, caster.id, level=levels[label], provoked_by=casting.id
            )


@entry("counterspell")
class Counterspell(OnlyInAnswer):
    def perform(self, scene: Scene, use: Use) -> None:
        casting = scene.castings.get(use.provoked_by or 0)
        if casting is not None and _overcomes(scene, use, casting.spell, casting.level):
            caster = scene[casting.caster]
            scene.tell(Kind.SPELL, f"{caster.name}'s {casting.spell} is countered.", caster.id)
            end_casting(scene, casting.id, quietly=True)


@entry("dispel magic")
class DispelMagic(Feature):
    """If enemies have spells on the target, it ends those and spares the rest."""

    def vet(self, scene: Scene, use: Use) -> None:
        if not use.targets and use.square is None:
            raise Refusal("Dispel Magic needs a target: a creature, or a square of a spell's area.")

    def perform(self, scene: Scene, use: Use) -> None:
        found = [c for c in scene.castings.values() if _is_on(scene, use, c)]
        side = scene[use.actor].side
        hostile = [
            c for c in found if c.caster not in scene.creatures or scene[c.caster].side != side
        ]
        if not found:
            scene.tell(Kind.MISS, "Dispel Magic finds no spell to end.", use.actor)
        for casting in hostile or found:
            if _overcomes(scene, use, casting.spell, casting.level):
                _lift(scene, use, casting)


def _is_on(scene: Scene, use: Use, casting: Casting) -> bool:
    if is_instant(casting.spell):
        return False
    if use.square is not None:
        return overlaps(Space(*use.square), casting.squares)
    return any(
        is_in_area(casting, target)
        or casting.id in (target.summoned_by, *(effect.casting for effect in target.effects))
        for target in (scene[key] for key in use.targets)
    )


def _lift(scene: Scene, use: Use, casting: Casting) -> None:
    """Take it off the target alone, if it holds others too."""
    holders = {c.id for c in scene if any(effect.casting == casting.id for effect in c.effects)}
    whole = casting.squares or casting.subjects or casting.spell.lower() in ("hex", "hunter's mark")
    if whole or holders <= set(use.targets):
        end_casting(scene, casting.id)
        return
    for key in use.targets:
        remove_effects(scene, key, lambda effect: effect.casting == casting.id)


def _overcomes(scene: Scene, use: Use, spell: str, level: int) -> bool:
    if level <= use.action.level:
        return True
    ability = use.spellcasting.ability if use.spellcasting else Ability.CHA
    test = rolls.check(scene, scene[use.actor], ability, _BASE_DC + level)
    return rolls.succeeds(scene, test, f"against {spell}")
