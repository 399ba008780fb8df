import pytest

from tests.support.fight import Skirmish, open_ground


@pytest.fixture
def duel():
    """Makes a fight with a monster called It at C3, and a Dummy of the party next to it at B3."""

    def make(kind, *, dummy=None, dummy_at="B3", **options):
        fight = Skirmish(open_ground(16, 10), reload=True)
        fight.add(kind, name="It", at="C3", **options)
        fight.dummy(side="party", at=dummy_at, **(dummy or {}))
        fight.react("It", "opportunity attack", "never")
        return fight

    return make
