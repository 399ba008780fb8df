"""C3: what each creature counts for when XP is shared."""

from collections import Counter

from rules.content import xp_for
from rules.mechanics.states import is_defeated
from rules.model import Creature, Ledger, evolve


def weight(creature: Creature) -> int:
    """Its level or its CR, and at least 1."""
    sheet = creature.true_form or creature.sheet
    return sheet.level or max(1, int(sheet.cr))


def at_home(creature: Creature) -> Creature:
    """One that is dominated counts for its own side, and as beaten."""
    home = creature.home
    return evolve(creature, side=home.side, owner=home.owner) if home else creature


def entered(ledger: Ledger, creature: Creature, routed: bool = False) -> Ledger:
    """The ledger with this creature's shares and, if it was beaten, its XP."""
    if creature.dormant or (creature.id in ledger.settled and creature.character is None):
        return ledger
    shares, beaten = Counter(ledger.shares), Counter(ledger.beaten)
    creature, routed = at_home(creature), routed or creature.home is not None
    shares.update(dict.fromkeys({creature.side, *creature.past_sides}, weight(creature)))
    earns = creature.character is None and creature.summoned_by is None
    if earns and (routed or is_defeated(creature)):
        beaten[creature.side] += xp_for((creature.true_form or creature.sheet).cr)
    return Ledger(dict(shares), dict(beaten), ledger.settled)
