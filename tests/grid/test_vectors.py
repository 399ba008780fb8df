"""A thousand answers from an exact reference."""

import json
from pathlib import Path

from rules.grid import Blocked, Cover, Crowd, Grid, Space, flanks

CASES = [
    json.loads(line) for line in (Path(__file__).parent / "vectors.jsonl").read_text().splitlines()
]


def cases(kind, count):
    found = [case for case in CASES if case["kind"] == kind]
    assert len(found) == count
    return [(c, Grid(tuple(c["map"])), Space(*c["attacker"]), Space(*c["target"])) for c in found]


def degree(word):
    return Cover[word.upper().replace("-", "_")]


def test_flanking():
    for case, _, attacker, target in cases("flank", 200):
        assert flanks(attacker, target, Space(*case["partner"])) == case["flanking"], case


def test_sight_and_cover():
    for case, grid, attacker, target in cases("cover", 800):
        enemies = [Space(*enemy) for enemy in case["enemies"]]
        assert grid.sees(attacker, target) == case["sight"], case
        assert grid.cover(attacker, target) is degree(case["melee"]), case
        assert grid.cover(attacker, target, enemies) is degree(case["ranged"]), case
        assert grid.area_cover(tuple(case["origin"]), target) is degree(case["area"]), case


def test_a_crowd_counts_enemies_and_not_allies():
    for case, grid, attacker, target in cases("cover", 800):
        crowd = Crowd(grid)
        teams = [(attacker, 0), (target, 1)]
        teams += [(Space(*s), 2) for s in case["enemies"]] + [
            (Space(*s), 0) for s in case["allies"]
        ]
        for number, (space, team) in enumerate(teams):
            crowd.put(number, space, team)
        assert crowd.cover(0, 1) is degree(case["ranged"]), case


def test_the_lines_drawn_add_up_to_the_cover():
    for case, grid, attacker, target in cases("cover", 800):
        best = grid.cover_lines(attacker, target, [Space(*enemy) for enemy in case["enemies"]])
        states = [state for _, state in best.lines]
        walls = states.count(Blocked.BY_WALL)
        counted = max(walls - 1, any(states))
        assert best.cover == counted == degree(case["ranged"]), case
