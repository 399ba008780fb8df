"""The paladin's Lay on Hands, Divine Smite and Cleansing Touch."""

import re
from collections.abc import Iterable, Mapping

from rules.characters.spell_points import bill, level_cast
from rules.features.classes.cleric import is_living
from rules.features.spells.dispel_magic import lift, spells_on
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import remove_effects
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import wants
from rules.mechanics.records import Attack, Use
from rules.mechanics.repertoire import left, spend
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.mechanics.status import max_hp
from rules.model import (
    Action,
    Creature,
    Damage,
    Kind,
)
from rules.names import fold
from rules.primitives.occasions import of_roll
from rules.primitives.prices import is_named
from rules.refusals import Refusal

LAY_ON_HANDS = "Lay on Hands"
_USUAL_AMOUNTS = (1, 5, 10, 20)
_AMOUNT = re.compile(r"(?i)(?:only |for )?([1-9]\d{0,2})(?: ?hp| (?:hit )?points?)?")
_CURES = {"cure poison": "poisoned", "cure disease": "diseased"}
_CURE_PRICE = 5
_HIGHEST_SMITE = 4  # a higher level adds no more dice


@script("lay on hands")
class LayOnHands(Feature):
    """It gives what the target lacks, unless an option sets a limit."""

    open_choice = "any amount"

    def cures(self, me: Creature) -> Mapping[str, str]:
        return _CURES

    def helps(self, target: Creature) -> bool:
        return is_living(target)

    def goes_with(self, action: Action) -> bool:
        return action.name == LAY_ON_HANDS

    def options(self, me: Creature) -> Iterable[str]:
        return (
            *(f"Only {amount} HP" for amount in _USUAL_AMOUNTS),
            *map(str.title, self.cures(me)),
        )

    def option_named(self, me: Creature, typed: str) -> str | None:
        amount = _AMOUNT.fullmatch(typed.strip())
        return f"Only {amount[1]} HP" if amount else None

    def perform(self, scene: Scene, use: Use) -> None:
        spend(scene, use.actor, {LAY_ON_HANDS: -1})  # the action's price only showed it had some
        me, target = scene[use.actor], scene[use.targets[0]]
        cured = [ill for w, ill in self.cures(me).items() if w in use.using and has(target, ill)]
        for ill in cured if self.helps(target) else ():
            if left(scene, scene[me.id], LAY_ON_HANDS) >= _CURE_PRICE:
                spend(scene, me.id, {LAY_ON_HANDS: _CURE_PRICE})
                remove_effects(scene, target.id, ill)
        limits = [int(found[1]) for found in map(_AMOUNT.fullmatch, use.using) if found]
        amount = min(max_hp(target) - target.hp, left(scene, scene[me.id], LAY_ON_HANDS), *limits)
        if amount > 0 and self.helps(target):
            spend(scene, me.id, {LAY_ON_HANDS: amount})
            heal(scene, target.id, amount)
        elif not (cured and self.helps(target)):
            scene.tell(Kind.NOTE, f"{target.name} gains nothing from it.", target.id)


@script("divine smite")
class DivineSmite(Feature):
    """At the order's `level`, or else the lowest that can be paid for."""

    open_choice = "smite on a crit"

    def option_named(self, me: Creature, typed: str) -> str | None:
        return self.open_choice if fold(typed).removeprefix("divine") == "smiteonacrit" else None

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        if not me.turn.declared and self.name in use.using and use.is_weapon:
            self._bill(scene, me, use.level)
        return ""

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        target = scene[attack.target]
        try:
            level, price = self._bill(scene, me, attack.use.level)
        except Refusal:
            return
        question = f"{me.name} hits {target.name}. Use {self.title} at level {level}?"
        facts = ("It is a critical hit, which doubles the dice.",) * attack.crit
        stakes = Stakes(price=price, facts=facts, rank=attack.crit)
        if attack.is_melee_weapon and (
            (attack.crit and self.open_choice in attack.use.using)
            or is_named(scene, self, of_roll(scene, me, attack))
            or wants(scene, me, self.name, question, stakes)
        ):
            spend(scene, me.id, price)
            dice = 1 + min(level, _HIGHEST_SMITE) + (target.sheet.type in ("undead", "fiend"))
            attack.damage.append((Damage(f"{dice}d8", "radiant"), self.title))

    def _bill(self, scene: Scene, me: Creature, asked: int | None) -> tuple[int, Mapping[str, int]]:
        sheet = me.true_form or me.sheet
        magic = next((each for each in sheet.spellcasting if each.pool), None)
        if magic is None:
            raise Refusal(f"{me.name} has no spell points or slots to pay for {self.title}.")
        level = level_cast(sheet, me.spent, magic, 1, asked, scene.rules)
        return level, bill(sheet, me.spent, magic, self.title, level, scene.rules)


@script("cleansing touch")
class CleansingTouch(Feature):
    """It ends the highest of the enemies' spells on its target or, with none, of any."""

    def vet(self, scene: Scene, use: Use) -> None:
        if use.targets and not spells_on(scene, use):
            raise Refusal(f"{scene[use.targets[0]].name} is under no spell.")

    def perform(self, scene: Scene, use: Use) -> None:
        if found := spells_on(scene, use):
            lift(scene, use, max(found, key=lambda casting: casting.level))
