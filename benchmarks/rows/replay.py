"""Drawing a round's replay, from its events to the GIF."""

import io
from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np
from PIL import Image

from benchmarks.harness import Budget, best_time
from benchmarks.rows.fights import GM, after, battle
from bot.render.map.replay import MOST_BYTES, draw_replay
from rules import engine, views
from rules.dice import Dice
from rules.model import Actor
from rules.model.commands import FillIn, Resolve

PLAYER = Actor(100)


def grain() -> bytes:
    """A backdrop of pure noise, which is the worst for a GIF."""
    jpeg = io.BytesIO()
    pixels = np.random.default_rng(1).integers(0, 256, (600, 600, 3), np.uint8)
    Image.fromarray(pixels).save(jpeg, "JPEG")
    return jpeg.getvalue()


@cache
def replaying(characters: int, orcs: int, painted: bool) -> Callable[[], bytes]:
    """The round in which everyone charges and strikes, as a player sees it."""
    dice, parts = Dice(seed=1), []
    fight = after(battle(characters, orcs), FillIn("all"), dice)
    while fight.round == 1:
        fight, events = engine.apply(fight, GM, Resolve(anyway=True), dice)
        parts.append(events)
    backdrop = grain() if painted else None
    return lambda: draw_replay(views.replay_view(fight, PLAYER, parts), backdrop)


def seconds(*case: int) -> float:
    return best_time(replaying(*case))


def megabytes(*case: int) -> float:
    return len(replaying(*case)()) / 1e6


def rows() -> Iterator[Budget]:
    for case, what in (
        ((5, 8, False), "5 characters and 8 orcs"),
        ((60, 200, True), "260 creatures on a backdrop of noise"),
    ):
        yield Budget(f"A replay of {what}", partial(seconds, *case), limit=2)
        yield Budget("Its size", partial(megabytes, *case), limit=MOST_BYTES / 1e6, unit="MB")
