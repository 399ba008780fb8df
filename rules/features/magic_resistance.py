"""C5, and the spending of the SRD's Legendary Resistance, which it replaces."""

from collections.abc import Iterable

from rules.mechanics import rolls
from rules.mechanics.areas import is_in_area
from rules.mechanics.castings import is_instant
from rules.mechanics.catalogue import script
from rules.mechanics.effects import end_casting
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import reacts, wants
from rules.mechanics.records import Attack, D20Test, Use
from rules.mechanics.repertoire import left, spend
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.model import (
    Ability,
    Action,
    Aim,
    Casting,
    Cost,
    Creature,
    HouseRules,
    Kind,
    Rule,
    Source,
    Tag,
    evolve,
)
from rules.refusals import Refusal

_BASE_DC = 10
_C5 = "magic resistance check"
_LEGENDARY = "Legendary Resistance"


@script(_C5)
class ResistanceCheck(Feature):
    def after_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        failed = test.kind == "save" and test.dc is not None and not test.success
        if scene.rules.on(Rule.MAGIC_RESISTANCE) or not failed or not left(scene, me, _LEGENDARY):
            return
        stakes = Stakes(
            price={_LEGENDARY: 1}, rank=test.against.action.level if test.against else 0
        )
        if wants(scene, me, _C5, f"{me.name} fails a {test.label}. Use {_LEGENDARY}?", stakes):
            spend(scene, me.id, {_LEGENDARY: 1})
            test.forced = True
            test.notes.append(_LEGENDARY)

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        if rules.on(Rule.MAGIC_RESISTANCE):
            tags = frozenset({Tag.UNSEEN})
            yield Action(
                self.title, Source.BASIC, Cost.REACTION, Aim.ALLY, range=600, tags=tags, script=_C5
            )

    def resists_spell(self, scene: Scene, me: Creature, casting: Casting) -> None:
        if not scene.rules.on(Rule.MAGIC_RESISTANCE) or not _worth_trying(scene, me, casting):
            return
        question = f"{casting.spell} would affect {me.name}. Spend its reaction to resist?"
        if reacts(scene, me, _C5, question, Stakes(rank=casting.level)):
            _try(scene, scene[me.id], casting)

    def when_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        """A summoned creature's blow is its spell's doing."""
        casting = scene.castings.get(scene[attack.creature].summoned_by or 0)
        if casting is not None and not is_instant(scene, casting):
            self.resists_spell(scene, me, casting)
            if casting.id not in scene.castings:
                attack.forced = False

    def round_start(self, scene: Scene, me: Creature) -> None:
        for casting in _bearing_on(scene, me, me):
            self.resists_spell(scene, scene[me.id], casting)

    def vet(self, scene: Scene, use: Use) -> None:
        target = scene[use.targets[0]]
        if not _bearing_on(scene, scene[use.actor], target):
            raise Refusal(f"No enemy's spell is on {target.name}. Name who carries the spell.")

    def perform(self, scene: Scene, use: Use) -> None:
        """By order: against a spell on itself, or on a target through which it is affected."""
        me = scene[use.actor]
        _try(scene, me, max(_bearing_on(scene, me, scene[use.targets[0]]), key=lambda c: c.level))


def _bearing_on(scene: Scene, me: Creature, carrier: Creature) -> list[Casting]:
    held = {carrier.summoned_by, *(effect.casting for effect in carrier.effects)}
    return [
        casting
        for casting in scene.castings.values()
        if (casting.id in held or is_in_area(casting, carrier))
        and not is_instant(scene, casting)
        and (casting.caster not in scene.creatures or scene[casting.caster].side != me.side)
    ]


def _check(scene: Scene, me: Creature, casting: Casting) -> D20Test:
    ability = me.sheet.spellcasting[0].ability if me.sheet.spellcasting else Ability.CHA
    test = rolls.check(scene, me, ability, _BASE_DC + casting.level)
    test.parts.insert(1, (me.sheet.proficiency, "proficiency"))
    test.label = "Magic Resistance"
    return test


def _kept(dice: tuple[int, ...], advantage: int) -> int:
    return max(dice) if advantage > 0 else min(dice) if advantage < 0 else dice[0]


def _worth_trying(scene: Scene, me: Creature, casting: Casting) -> bool:
    """A retry is pointless unless something has changed in its favour."""
    before = casting.attempts.get(me.id)
    if before is None:
        return True
    test = _check(scene, me, casting)
    rolls.prepare(scene.rehearsal(), test)
    if test.advantage > 0 and len(before) == 1:
        return True
    test.die = _kept(before, test.advantage)
    return test.success


def _try(scene: Scene, me: Creature, casting: Casting) -> None:
    test = _check(scene, me, casting)
    rolls.prepare(scene, test)
    before = casting.attempts.get(me.id)
    if before is None:
        rolls.throw_d20(scene, test)
        naturals = test.faces[:2] if test.advantage and test.faces else (test.natural,)
        dice = tuple(test.die if face == test.natural else face for face in naturals)
    else:
        dice = before
        if test.advantage > 0 and len(dice) == 1:
            rolls.throw_d20(scene, test, advantage=0)
            dice = (*dice, test.die)
        test.die = test.natural = _kept(dice, test.advantage)
        test.notes.append("its earlier die stands")
    rolls.review(scene, test)
    scene.tell(Kind.ROLL, rolls.verdict(scene, test, f"against {casting.spell}"), me.id)
    if test.success:
        scene.tell(Kind.SPELL, f"{me.name}'s Magic Resistance undoes {casting.spell}.", me.id)
        end_casting(scene, casting.id, quietly=True)
    elif casting.id in scene.castings:
        casting = scene.castings[casting.id]
        scene.put_casting(evolve(casting, attempts={**casting.attempts, me.id: dice}))
