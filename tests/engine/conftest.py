import pytest

from tests.support.fight import Skirmish


@pytest.fixture
def s(opening):
    """A fresh skirmish from the module's own `opening`, which is set up only once."""
    s = Skirmish()
    s.fight = opening
    return s
