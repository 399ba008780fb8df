"""What several classes use: more movement, half cover, refills and spells that cost nothing."""

from collections.abc import Iterable

from rules.characters.spell_points import HIGHEST_REPEATABLE, slot_worth
from rules.features.classes.refills import Refill
from rules.grid import Cover
from rules.mechanics.attacks import COVER_NAMES
from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, D20Test, Use
from rules.mechanics.repertoire import left, spend
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_able, speed
from rules.model import SPELL_POINTS, Ability, Action, Creature, Effect, Kind, Rule, Source, Until
from rules.packs import Feat

_SLIPPING = "slipping away"
_HALF = COVER_NAMES[Cover.HALF]
#: For each rider: the share of its speed, and whether that provokes no one.
_STRIDES = {
    "half a move": (0.5, False),
    "half a safe move": (0.5, True),
    "a whole move": (1, False),
}


@script(*_STRIDES)
class Stride(Feature):
    """More feet for whatever move its order has."""

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        share, safe = _STRIDES[self.name]
        feet, turn = int(speed(target) * share), target.turn
        scene.change_turn(target.id, feet=turn.feet - feet)
        if safe:
            until = turn.travelled + feet
            impose(scene, target.id, Effect(_SLIPPING, lasts=Until.ITS_TURN_STARTS, amount=until))


@script(_SLIPPING)
class SlippingAway(Feature):
    def slips_past(self, scene: Scene, me: Creature, enemy: Creature) -> bool:
        return any(e.name == self.name and me.turn.travelled < e.amount for e in me.effects)


@script("sheltered")
class Sheltered(Feature):
    """Cover does not add up."""

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.dc is not None and not any("cover" in note for note in attack.notes):
            attack.dc += Cover.HALF.bonus
            attack.notes.append(f"{_HALF} +{Cover.HALF.bonus} AC")

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        covered = any(name.endswith("cover") for _, name in test.parts)
        if test.kind == "save" and test.ability is Ability.DEX and not covered:
            test.parts.append((Cover.HALF.bonus, _HALF))


class HeldBySource(Feature):
    """It ends when whoever gave it is incapacitated, or dies."""

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if not is_able(other):
            remove_effects(scene, me.id, lambda e: (e.name, e.source) == (self.name, other.id))


@script("revised superior inspiration", "revised perfect self", "evergreen wild shape")
class RevisedRefill(Refill):
    """S11. With that off, it fills up from anywhere below its floor, and not only from none."""

    floors = Refill.floors | {
        "superior inspiration": ("Bardic Inspiration", 2),
        "archdruid": ("Wild Shape", 1),
    }

    def joins_fight(self, scene: Scene, me: Creature) -> None:
        if not (scene.rules.on(Rule.FIVE_MINUTE_RECHARGE) or me.absence):
            self.refill(scene, me)


def was_paid_for(use: Use) -> bool:
    """It is a spell that has just taken spell points or a slot."""
    return bool(use.action.level and use.spellcasting and use.spellcasting.pool == SPELL_POINTS)


def refund(scene: Scene, use: Use, why: str) -> None:
    pool, worth = slot_worth(use.action.level, scene.rules)
    spend(scene, use.actor, {pool: -worth})
    text = f"{use.action.name} costs {scene[use.actor].name} nothing ({why})."
    scene.tell(Kind.NOTE, text, use.actor)


class FreeCasting(Feature):
    """As an option, its use pays for a spell of the sheet's."""

    def suits(self, me: Creature, spell: str) -> bool:
        raise NotImplementedError

    def options(self, me: Creature) -> Iterable[str]:
        return (self.title,)

    def goes_with(self, action: Action) -> bool:
        return action.source is Source.SPELL and action.level > 0

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        if self.name not in use.using or not self.goes_with(use.action):
            return ""
        if not left(scene, me, self.title):
            return f"its {self.title} is spent"
        own_level = use.action.level == me.ruleset.spell(use.action.name).lowest
        fits = own_level and self.suits(me, use.action.name)
        return "" if fits else f"{self.title} does not pay for that spell, or not at that level"

    def after_use(self, scene: Scene, me: Creature, use: Use) -> None:
        if self.name in use.using and was_paid_for(use) and left(scene, me, self.title):
            spend(scene, me.id, {self.title: 1})
            refund(scene, use, self.title)


@script("revised divine intervention")
class DivineIntervention(FreeCasting):
    def suits(self, me: Creature, spell: str) -> bool:
        entry = me.ruleset.spell(spell)
        return "cleric" in entry.classes and entry.lowest <= HIGHEST_REPEATABLE


@script("free circle spell")
class FreeCircleSpell(FreeCasting):
    def suits(self, me: Creature, spell: str) -> bool:
        return any(spell in benefit.spells for land in lands_of(me) for benefit in land.sheet)


def lands_of(druid: Creature) -> list[Feat]:
    entries = map(druid.ruleset.passives.get, druid.sheet.features)
    return [each for each in entries if isinstance(each, Feat) and each.chosen == "circle spells"]
