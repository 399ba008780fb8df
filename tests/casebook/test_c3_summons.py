"""C3: summons take their share of the XP, and it is lost."""

from fractions import Fraction

import pytest

from rules.model.commands import End
from tests.support.fight import Skirmish
from tests.support.spells import cast


@pytest.mark.parametrize(
    ("off", "ana", "di"),
    [((), Fraction(2000 * 9, 42), Fraction(2000 * 5, 42)), (["C3"], 500, 500)],
    ids=["428.6 and 238.1", "switched off"],
)
def test_c3_ten_animated_objects_dilute_the_xp_even_after_their_spell_ends(off, ana, di):
    fight = Skirmish(off=off, reload=True)
    fight.hero("Ana", "wizard", 9, spells="Animate Objects")
    for name, level in (("Bo", 9), ("Cy", 9), ("Di", 5)):
        fight.hero(name, level=level)
    fight.dummy()
    cast(fight, "Animate Objects", "")
    assert {fight[f"Object {n}"].owner for n in range(1, 11)} == {fight["Ana"].owner}
    fight.condition("Ana", "stunned")
    fight.round()
    fight.do(End(xp=2000))
    awards = {award.character: award.xp for award in fight.fight.awards}
    assert (awards[fight["Ana"].character], awards[fight["Di"].character]) == (ana, di)
