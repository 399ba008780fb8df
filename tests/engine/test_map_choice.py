"""What a fight keeps when it is given another map."""

import pytest

from rules.grid.light import Light, Lighting
from rules.grid.presets import PRESETS
from rules.model import commands as c
from tests.support.fight import Skirmish

DUNGEON, FIELD = PRESETS["dungeon"], PRESETS["field"]


@pytest.mark.parametrize("grid", [FIELD.grid, None])
def test_a_maps_own_darkness_and_lamps_go_with_it(grid):
    s = Skirmish()
    s.do(c.SetMap(DUNGEON.grid, lighting=DUNGEON.lighting))
    assert s.fight.lighting.lamps
    s.do(c.SetMap(grid))
    assert s.fight.lighting == Lighting()


@pytest.mark.parametrize(("at", "left"), [("", Lighting.all(Light.DARK)), ("B2:C3", Lighting())])
def test_the_gms_darkness_stays_only_if_it_was_everywhere(at, left):
    s = Skirmish(FIELD.grid)
    s.do(c.SetLight(level="dark", squares=at))
    s.do(c.SetMap(PRESETS["cave"].grid))
    assert s.fight.lighting == left
