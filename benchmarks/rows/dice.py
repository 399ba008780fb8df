"""One roll with its text beside d20, and a million beside a hand-written loop."""

import random
from collections.abc import Iterator
from functools import partial
from unittest import mock

import d20
import numba
import numpy as np

from benchmarks.harness import Comparison, Disagreement
from rules.dice import Dice, roll, roll_many

MILLION = 1_000_000

# Every expression that d20 1.1.2's README rolls, then the operators that it only describes.
D20_EXAMPLES = [
    *("1d20+5", "4d6kh3", "2d6ro<3", "8d6mi2", "(1d4 + 1, 3, 2d6kl1)kh1", "4d6e6kh3"),
    *("3d6 [fire] + 1d4 [piercing]", "-(1d8 + 3) [healing]", "(1 [one], 2 [two], 3 [three])"),
    *("1d20 I rolled a d20", "3d6 + 1d4 + 3", "1 + 2 + 3 + 4", "-1d8 + 4 - (3, 1d4)kh1"),
    *("1d20", "100d20", "1d20+" * 50 + "1d20", "10d20rr<20", "d20", "()", "(2,)", "(3d6,)"),
    *("(1, 3+3, 1d20)", "4d6pl1", "6d6k>2", "6d6p1p2", "4d6ra6", "4d6rol1", "4d6eh1", "4d6ma4"),
    *("3d6/2", "3d6//2", "3d6%4", "3d6*1.5", "1d20>=11", "1d6!=1d6", "(4d6)kh3", "3d6rr1e>4"),
]


def agrees_with_d20(expression: str) -> bool:
    """Whether the faces that d20 rolls give us its total, time after time."""
    source, faces = random.Random(1), []

    def recorded(sides: int) -> int:
        faces.append(source.randint(1, sides))
        return faces[-1] - 1

    with mock.patch("d20.expression.random", randrange=recorded):
        for _ in range(200):
            faces.clear()
            total = d20.roll(expression, allow_comments=True).total
            dice = Dice.scripted(faces)
            if roll(expression, dice).total != total or dice.counter != len(faces):
                return False
    return True


@numba.njit
def hand_written_4d6kh3(n: int) -> np.ndarray:
    """Four dice from each word of a xorshift generator, with no care for bias."""
    totals, state = np.empty(n, np.int64), np.uint64(88172645463325252)
    for at in range(n):
        state ^= state << np.uint64(13)
        state ^= state >> np.uint64(7)
        state ^= state << np.uint64(17)
        total, lowest = 0, 6
        for die in range(4):
            face = ((np.int64(state) >> 16 * die & 0xFFFF) * 6 >> 16) + 1
            total, lowest = total + face, min(lowest, face)
        totals[at] = total - lowest
    return totals


def _same_shape() -> bool:
    ours, theirs = roll_many("4d6kh3", MILLION, seed=1), hand_written_4d6kh3(MILLION)
    return bool(np.abs(np.bincount(ours) - np.bincount(theirs)).max() < 0.002 * MILLION)


def rows() -> Iterator[Comparison]:
    if differing := [example for example in D20_EXAMPLES if not agrees_with_d20(example)]:
        raise Disagreement(f"The same faces give d20 other totals for: {'; '.join(differing)}")
    dice = Dice()
    for expression in ("1d20+5", "4d6kh3", "8d6+2d8+5"):
        yield Comparison(
            f"Roll `{expression}`, with its text",
            lambda text=expression: str(roll(text, dice)),
            "d20",
            lambda text=expression: str(d20.roll(text)),
            partial(agrees_with_d20, expression),
            target=3,
        )
    yield Comparison(
        "A million `4d6kh3`, each",
        partial(roll_many, "4d6kh3", MILLION, seed=1),
        "numba loop",
        partial(hand_written_4d6kh3, MILLION),
        _same_shape,
        target=1 / 4,
        per=MILLION,
    )
