"""Automatic fights among thin walls, with pushes, grapples, breath and large creatures."""

from random import Random

import pytest

from rules.grid import Edge, Partition
from rules.mechanics.placement import can_walk
from rules.mechanics.states import is_dead
from rules.model.commands import FillIn
from tests.support.fight import Skirmish
from tests.support.maps import partitioned, places, scattered

KINDS = ("orc", "minotaur", "crocodile", "scout", "gargoyle", "red dragon wyrmling", "ogre")


@pytest.mark.parametrize("seed", range(6))
def test_nobody_passes_through_a_wall_or_stands_astride_one(seed):
    random = Random(seed)
    grid = partitioned(random, scattered(random, 12, 9, (95, 2, 3)), 0.22)
    marks = "##o+" if seed % 2 else "##o"
    grid = grid.with_edges({Edge(6, y, True): random.choice(marks) for y in range(9)})
    table = Skirmish(grid, seed=seed)
    for number, kind in enumerate(KINDS):
        free = [spot for spot in places(grid, 2) if not table.scene.crowd.at(spot)]
        table.add(kind, at=random.choice(free).name, side=("party", "foes")[number % 2])
        table.hp(kind, "-1")
    doors = (edge for edge, mark in grid.partitions.items() if mark == Partition.DOOR)
    opened = grid.with_edges(dict.fromkeys(doors, Partition.OPEN_DOOR))
    starts = {creature.id: creature.space for creature in table.fight.creatures}
    for _ in range(4):
        table.do(FillIn(""))
        table.round()
        while table.prompt:
            table.answer(table.prompt.options[0].key)
        for creature in table.fight.creatures:
            assert is_dead(creature) or table.fight.grid.fits(creature.space)
            assert can_walk(opened, starts[creature.id][:2], creature.space[:2])
    assert any(creature.space != starts[creature.id] for creature in table.fight.creatures)
