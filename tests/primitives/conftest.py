import pytest

from tests.support.content import taught
from tests.support.fight import Skirmish


@pytest.fixture
def bout():
    """Ana, who has the feature "knack" of a pack, and Bo, against a Dummy with no map.

    Each has 200 HP and AC 10, and a Slam at +0 for 5. Every d20 shows 15 until it is set.
    """

    def staged(knack, more="", *, ground=None, everyone=False, **settings):
        ruleset = taught(f"[feature.knack]\n{knack}\n{more}")
        fight = Skirmish(ground, reload=True, ruleset=ruleset, **settings)
        has = {"features": ("knack",)}
        squares = ("A1", "A2", "B1") if ground else ("", "", "")
        fight.dummy("Ana", side="party", sheet=has, at=squares[0])
        fight.dummy("Bo", side="party", at=squares[1])
        fight.dummy(sheet=has if everyone else {}, at=squares[2])
        fight.d20(15)
        return fight

    return staged
