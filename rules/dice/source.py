"""The dice themselves: honest, scripted or loaded."""

import secrets
import threading
from collections.abc import Iterable
from typing import Self

import numpy as np

from rules.dice.operators import MAX_SIDES
from rules.dice.program import compiled, refusal_for
from rules.kernels import tape as t
from rules.kernels.evaluate import run
from rules.kernels.faces import RUN_HEADER, SCRIPT, Ints
from rules.refusals import Refusal

_SIGN = 1 << 63
_WORD = (1 << 64) - 1
_MAX_COUNTER = 1 << 62
_INTEGERS = (int, np.integer)


class _Workspace(threading.local):
    """The kernels run without the GIL, so each thread has its own tape."""

    def __init__(self) -> None:
        self.tape = np.zeros(t.TAPE_CELLS, np.int64)
        self.tape_and_view = self.tape, self.tape.data  # a memoryview is quicker to slice


workspace = _Workspace()


def whole_number(value: int, name: str, least: int, most: int) -> int:
    """The value as a plain int, which is the only kind that the kernels are compiled for."""
    if not isinstance(value, _INTEGERS) or not least <= value <= most:
        raise Refusal(f"{name} must be a whole number from {least:,} to {most:,}.")
    return int(value)


def key_of(seed: int | None) -> tuple[int, int]:
    """The low 128 bits of a seed as two signed words. With no seed, a secret one."""
    if seed is not None and not isinstance(seed, _INTEGERS):
        raise Refusal("A seed must be a whole number.")
    bits = secrets.randbits(128) if seed is None else int(seed)
    return ((bits + _SIGN) & _WORD) - _SIGN, (((bits >> 64) + _SIGN) & _WORD) - _SIGN


class Rig:
    """Loaded dice for rehearsals. Any number of `Dice` can share one."""

    __slots__ = ("table",)

    def __init__(self) -> None:
        self.table: Ints = np.zeros(0, np.int64)

    def load(self, sides: int, faces: Iterable[int]) -> None:
        """The next dice of this size show these faces, and then the last one again and again."""
        sides = whole_number(sides, "The number of sides", 1, MAX_SIDES)
        checked = [whole_number(face, f"A face of a d{sides}", 1, sides) for face in faces]
        if not checked:
            raise Refusal(f"Name at least one face for the d{sides} to show.")
        table, rest = [sides, len(checked), 0, *checked], self.table.tolist()
        while rest:
            length = RUN_HEADER + rest[1]
            table += rest[:length] if rest[0] != sides else []
            rest = rest[length:]
        self.table = np.array(table, np.int64)

    def clear(self) -> None:
        self.table = np.zeros(0, np.int64)


_HONEST = Rig()


class Dice:
    """Faces from SipHash-2-4 of a counter, keyed by a seed. Setting the counter back replays."""

    __slots__ = ("_counter", "_key_high", "_key_low", "_rig")

    def __init__(self, seed: int | None = None, counter: int = 0, *, rig: Rig | None = None):
        self._key_low, self._key_high = key_of(seed)
        self._rig = rig or _HONEST
        self.counter = counter

    @classmethod
    def scripted(cls, faces: Iterable[int]) -> Self:
        """Dice that show these faces in order, whatever their size, and then refuse."""
        script = Rig()
        checked = (whole_number(face, "A scripted face", 1, MAX_SIDES) for face in faces)
        script.table = np.array([SCRIPT, *checked], np.int64)
        return cls(0, rig=script)

    @property
    def counter(self) -> int:
        return self._counter

    @counter.setter
    def counter(self, counter: int) -> None:
        self._counter = whole_number(counter, "The counter", 0, _MAX_COUNTER)

    def face(self, sides: int) -> int:
        die = compiled(f"1d{whole_number(sides, 'The number of sides', 1, MAX_SIDES)}")
        return self.run(die.program)[die.term.slot]

    def run(self, program: Ints) -> list[int]:
        """Roll a program, and give the cells of its tape. A refusal leaves the counter alone."""
        tape, view = workspace.tape_and_view
        length = run(program, tape, self._rig.table, self._key_low, self._key_high, self._counter)
        if length < 0:
            raise self._misfit(tape) if length == t.NEEDS_FACE else refusal_for(length)
        cells = view[:length].tolist()
        self._counter = cells[t.COUNTER]
        return cells

    def _misfit(self, tape: Ints) -> Refusal:
        sides, left = tape[t.WANTED], self._rig.table[1 + tape[t.COUNTER] :]
        if len(left):
            return Refusal(f"The next scripted face is {left[0]}, which a d{sides} cannot show.")
        return Refusal(f"The scripted faces have run out, with a d{sides} to roll. Script more.")
