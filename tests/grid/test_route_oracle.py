"""Routes on random crowded maps, against a plain search written straight from the rules."""

import heapq
from dataclasses import dataclass
from itertools import product
from random import Random

import pytest

from rules.grid import Arrive, Crowd, Flee, Grid, Reach, Space, distance
from tests.support.maps import partitioned, places, scattered

HEADINGS = [heading for heading in product((-1, 0, 1), repeat=2) if any(heading)]


@dataclass
class Oracle:
    grid: Grid
    creatures: list  # of (space, team, hidden), the mover first
    manner: dict

    def __post_init__(self):
        (self.start, team, _), *others = self.creatures
        self.friends = [space for space, its, _ in others if its == team]
        self.foes = [space for space, its, hidden in others if its != team and not hidden]
        self.alternate = self.manner["alternate"]

    def crowd(self, order):
        crowd = Crowd(self.grid)
        for number in order:
            crowd.put(number, *self.creatures[number])
        return crowd

    def neighbours(self, here):
        for dx, dy in HEADINGS:
            there = Space(here.x + dx, here.y + dy, here.side)
            if self.grid.can_step(here, there):
                yield there, bool(dx and dy)

    def steps(self, here, odd):
        feared = self.manner["avoid"]
        for there, diagonal in self.neighbours(here):
            if overlaps(there, self.foes) or (
                feared and self.gap(there, feared) < self.gap(here, feared)
            ):
                continue
            rows = self.grid.rows[there.y : there.y + there.side]
            rough = any("~" in row[there.x : there.x + there.side] for row in rows)
            slowed = (rough or overlaps(there, self.friends)) and not self.manner["flying"]
            feet = 5 * (1 + (diagonal and odd) + slowed + self.manner["crawling"])
            yield there, odd ^ (diagonal and self.alternate), feet * (1 + self.manner["backward"])

    def gap(self, a, b):
        return distance(a, b, self.alternate)

    def costs(self):
        """The cheapest way to each place where the mover could stop."""
        done, cheapest = set(), {}
        heap = [(0, self.start, self.alternate and self.manner["odd_diagonal"])]
        while heap:
            cost, here, odd = heapq.heappop(heap)
            if (here, odd) not in done:
                done.add((here, odd))
                cheapest.setdefault(here, cost)
                for there, after, feet in self.steps(here, odd):
                    heapq.heappush(heap, (cost + feet, there, after))
        return {
            place: cost for place, cost in cheapest.items() if not overlaps(place, self.friends)
        }

    def meets(self, place, goal):
        if isinstance(goal, Arrive):
            return place[:2] == goal.space[:2]
        in_sight = not goal.needs_sight or self.grid.sees(place, goal.space)
        parted = goal.feet == 5 and self.grid.parts(place, goal.space)
        return self.gap(place, goal.space) <= goal.feet and in_sight and not parted

    def walks_to(self, goal):
        """Steps from each place to the goal, were nobody in the way."""
        queue = [place for place in places(self.grid, self.start.side) if self.meets(place, goal)]
        walks = dict.fromkeys(queue, 0)
        for here in queue:
            for there, _ in self.neighbours(here):
                if there not in walks:
                    walks[there] = walks[here] + 1
                    queue.append(there)
        return walks

    def outcome(self, route):
        end = Space(*route.strides[-1][:2], self.start.side) if route.strides else self.start
        return end, sum(stride.feet for stride in route.strides)


def overlaps(space, others):
    return any(distance(space, other) == 0 for other in others)


def situations(seed):
    random = Random(seed)
    for _ in range(60):
        grid = scattered(random, 10, 8, random.choice([(88, 4, 8), (68, 22, 10)]))
        grid = partitioned(random, grid, 0.15) if seed % 2 else grid
        creatures = []
        for _ in range(random.randint(2, 20)):
            space = random.choice(places(grid, random.choice((1, 1, 1, 2))) or places(grid))
            if not overlaps(space, [taken for taken, _, _ in creatures]):
                creatures.append((space, random.randrange(2), random.random() < 0.15))
        flags = ("backward", "crawling", "flying", "alternate", "odd_diagonal")
        manner = {flag: random.random() < 0.35 for flag in flags}
        manner["avoid"] = creatures[-1][0] if random.random() < 0.2 else None
        yield random, Oracle(grid, creatures, manner)


@pytest.mark.parametrize("seed", range(5))
def test_a_route_ends_as_near_its_goal_as_can_be_by_the_cheapest_way(seed):
    for random, oracle in situations(seed):
        reach = Reach(oracle.creatures[-1][0], random.choice((5, 5, 10, 25)), random.random() < 0.7)
        goal = random.choice((reach, Arrive(Space(random.randrange(10), random.randrange(8)))))
        costs, walks = oracle.costs(), oracle.walks_to(goal)
        if not walks.keys() & costs.keys():
            walks = {place: distance(place, goal.space) for place in costs}
        order = list(range(len(oracle.creatures)))
        route = oracle.crowd(order).route(0, goal, budget=10_000, **oracle.manner)
        end, feet = oracle.outcome(route)
        assert (walks[end], feet) == min((walks[p], c) for p, c in costs.items() if p in walks)
        assert route.arrives == oracle.meets(end, goal)
        assert all(Space(*stride[:2], end.side) in costs for stride in route.strides)

        random.shuffle(order)
        short = oracle.crowd(order).route(0, goal, budget=20, **oracle.manner)
        count = len(short.strides)
        assert short.strides == route.strides[:count]
        assert oracle.outcome(short)[1] <= 20
        assert short == route or sum(stride.feet for stride in route.strides[: count + 1]) > 20


@pytest.mark.parametrize("seed", range(2))
def test_flight_ends_as_far_from_the_nearest_threat_as_the_budget_allows(seed):
    for _, oracle in situations(seed):
        threats = [space for space, _, _ in oracle.creatures[-2:]]
        crowd = oracle.crowd(range(len(oracle.creatures)))
        end, feet = oracle.outcome(crowd.route(0, Flee(threats), budget=25, **oracle.manner))
        costs = {place: cost for place, cost in oracle.costs().items() if cost <= 25}
        safety = {place: min(oracle.gap(place, threat) for threat in threats) for place in costs}
        assert (safety[end], feet) == (max(safety.values()), costs[end])
