"""What the bot does not play of a spell or a condition is told to the GM once in a fight."""

import pytest

from tests.support.content import taught
from tests.support.fight import Skirmish

PACK = """
[spell."Pall"]
level = 0
range = 60
effects = { id = "sooty", lasts = "1 round" }
note = "It blackens the walls."

[condition.sooty]
note = "It leaves footprints."
"""


@pytest.mark.parametrize("note", ["It blackens the walls.", "It leaves footprints."])
def test_a_note_is_not_repeated_at_each_casting(note):
    s = Skirmish(ruleset=taught(PACK), reload=True)
    s.hero("Ana", "wizard", spells="pall")
    s.add("ogre", 2)
    told = []
    for target in ("Ogre 1", "Ogre 2"):
        s.declare("Ana", "pall", target)
        told.append(s.round().count(note))
    assert told == [1, 0]
