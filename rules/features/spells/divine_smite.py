"""Divine Smite, as a spell."""

from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.model import Creature
from rules.names import fold


@script("knows the usual smite")
class KnowsDivineSmite(Feature):
    """It is the one that "smite" means, whatever other smites its caster knows."""

    open_choice = "just “smite”"

    def option_named(self, me: Creature, typed: str) -> str | None:
        return self.title if fold(typed) == "smite" else None
