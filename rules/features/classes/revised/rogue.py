"""The rogue."""

from collections.abc import Iterable
from dataclasses import replace

from rules.mechanics.catalogue import has, script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack
from rules.mechanics.scene import Scene
from rules.model import Action, Creature, Kind, Size, Source
from rules.packs.values import terms_of

_SNEAK = "Sneak Attack"
_TWO_FROM = 11
#: The feature whose trigger plays each effect, and its price in dice.
_EFFECTS = {
    "poison": ("cunning strike", 1),
    "trip": ("cunning strike", 1),
    "withdraw": ("cunning strike", 1),
    "stealth attack": ("supreme sneak", 1),
    "daze": ("devious strikes", 2),
    "obscure": ("devious strikes", 3),
    "knock out": ("devious strikes", 6),
}


@script("cunning strike")
class CunningStrike(Feature):
    """It takes its dice from Sneak Attack. None is given up to trip what cannot be tripped."""

    def options(self, me: Creature) -> Iterable[str]:
        return (word.title() for word, (feature, _) in _EFFECTS.items() if has(me, feature))

    def goes_with(self, action: Action) -> bool:
        return action.source is Source.WEAPON

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        at = next((at for at, (_, name) in enumerate(attack.damage) if name == _SNEAK), None)
        words = [word for word in attack.use.using if word in _EFFECTS]
        if at is None or not words:
            return
        target, sneak = scene[attack.target], attack.damage[at][0]
        dice, room = terms_of(sneak.dice)[6], 1 + (me.sheet.level_in("rogue") >= _TWO_FROM)
        for word in words:
            price = _EFFECTS[word][1]
            if word == "trip" and (target.sheet.size > Size.LARGE or has(target, "prone")):
                continue
            if room and price <= dice:
                dice, room = dice - price, room - 1
                attack.manners.add(word)
                attack.notes.append(f"{self.title}: {word.title()}")
            else:
                scene.tell(Kind.NOTE, f"{me.name} cannot add {word.title()} as well.", me.id)
        attack.damage[at : at + 1] = [(replace(sneak, dice=f"{dice}d6"), _SNEAK)] * bool(dice)
