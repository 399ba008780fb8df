"""What an order may call the smites that are spells."""

from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.model import Creature
from rules.names import fold
from rules.primitives.smiting import ON_A_CRIT

_USUAL = "Divine Smite"  # what "smite" means, whatever other smites its caster knows


@script("knows smite")
class KnowsSmite(Feature):
    open_choice = f"smite{ON_A_CRIT}"

    def option_named(self, me: Creature, typed: str) -> str | None:
        names = (self.title, "smite") if self.title == _USUAL else (self.title,)
        for when in ("", ON_A_CRIT):
            if any(fold(typed) == fold(name + when) for name in names):
                return self.title + when
        return None
