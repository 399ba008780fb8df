"""The evaluator of dice programs: for one roll, for many, and for every way a roll can go."""

import numpy as np
from numpy.typing import NDArray

from rules.kernels import tape as t
from rules.kernels._jit import brief_kernel, lean_kernel
from rules.kernels.faces import Ints
from rules.kernels.pools import add_die, apply_step

Floats = NDArray[np.float64]

_ROW_WORK = 4  # what a row of the program and a die cost, next to looking at a record
_FACE_WORK = 8


@lean_kernel
def _compare(operation: int, a: int, b: int) -> int:
    if a < b:
        return int(operation in (t.LESS, t.AT_MOST, t.UNEQUAL))
    if a > b:
        return int(operation in (t.MORE, t.AT_LEAST, t.UNEQUAL))
    return int(operation in (t.EQUAL, t.AT_MOST, t.AT_LEAST))


@lean_kernel
def _arithmetic(tape: Ints, operation: int, a: int, b: int, denominator: int) -> int:
    if operation == t.ADD:
        return a + b
    if operation == t.SUBTRACT:
        return a - b
    if operation == t.MULTIPLY:
        return a * b // denominator
    if operation > t.MODULO:
        return _compare(operation, a, b)
    if b == 0:
        tape[t.FAULT] = t.DIVIDED_BY_ZERO
        return 0
    return a * denominator // b if operation == t.DIVIDE else a % b


@lean_kernel
def _close(tape: Ints, slot: int, start: int, sides: int) -> None:
    shift = t.DIE_BITS if sides else t.FLAG_BITS
    total = 0
    for at in range(start, tape[t.END]):
        total += 0 if tape[at] & t.DROPPED else tape[at] >> shift
    tape[slot], tape[slot + 1], tape[slot + 2] = total, start, tape[t.END]


@brief_kernel
def run(program: Ints, tape: Ints, loaded: Ints, key_low: int, key_high: int, counter: int) -> int:
    """Roll once. Gives the number of cells written, or a fault."""
    tape[t.KEY_LOW], tape[t.KEY_HIGH], tape[t.COUNTER] = key_low, key_high, counter
    tape[t.END], tape[t.FACES], tape[t.WORK], tape[t.FAULT] = program[0, 2], 0, 0, 0
    row, start, sides = 1, 0, 0
    while row < len(program) and not tape[t.FAULT]:
        operation, slot, a, b = program[row, 0], program[row, 1], program[row, 2], program[row, 3]
        if operation < t.NUMBER:
            tape[slot] = _arithmetic(tape, operation, tape[a], tape[b], program[row, 4])
        elif operation == t.NUMBER:
            tape[slot] = a
        elif operation == t.NEGATE:
            tape[slot] = -tape[a]
        elif operation <= t.GROUP:
            start, sides = tape[t.END], b
            for _ in range(a):
                add_die(tape, loaded, sides)
        elif operation == t.MEMBER:
            tape[tape[t.END]] = tape[a] << t.FLAG_BITS
            tape[t.END] += 1
        elif operation == t.CLOSE:
            _close(tape, slot, start, sides)
        else:
            apply_step(tape, loaded, start, sides, operation, program[row + 1 : row + 1 + a])
            row += a
        row += 1
    return int(tape[t.FAULT] if tape[t.FAULT] else tape[t.END])


@lean_kernel
def _work_done(program: Ints, tape: Ints) -> int:
    return int(tape[t.WORK] + _FACE_WORK * tape[t.FACES]) + _ROW_WORK * len(program)


@lean_kernel
def run_many(
    program: Ints, tape: Ints, key_low: int, key_high: int, totals: Ints, allowance: int
) -> int:
    """Fill `totals` with rolls until the allowance of work is spent. Gives how many, or a fault."""
    counter = 0
    for done in range(len(totals)):
        if allowance < 0:
            return done
        if run(program, tape, tape[:0], key_low, key_high, counter) < 0:
            return int(tape[t.FAULT])
        totals[done], counter = tape[program[0, 1]], tape[t.COUNTER]
        allowance -= _work_done(program, tape)
    return len(totals)


@lean_kernel
def tabulate(
    program: Ints, tape: Ints, slots: Ints, inputs: Ints, totals: Ints, allowance: int
) -> int:
    """Run a program with no dice on each column of `inputs`. Gives the work left, or a fault."""
    for case in range(len(totals)):
        for term in range(len(slots)):
            tape[slots[term]] = inputs[term, case]
        if run(program, tape, tape[:0], 0, 0, 0) < 0:
            return int(tape[t.FAULT])
        totals[case] = tape[program[0, 1]]
        allowance -= _work_done(program, tape)
        if allowance < 0:
            return t.TOO_LONG
    return allowance


@lean_kernel
def every_roll(
    program: Ints,
    tape: Ints,
    script: Ints,
    sides: int,
    totals: Ints,
    chances: Floats,
    allowance: int,
) -> tuple[int, int]:
    """Try each script of faces for one pool. Gives how many there were (or a fault) and work left.

    `script` is zeros to begin with. Rolls that need more faces than it holds are left out.
    """
    found, depth = 0, 0
    while allowance >= 0 and found < len(totals):
        outcome = run(program, tape, script[: depth + 1], 0, 0, 0)
        allowance -= _work_done(program, tape)
        if outcome == t.NEEDS_FACE and depth + 1 < len(script):
            depth += 1
            script[depth] = 1
            continue
        if outcome >= 0:
            totals[found], chances[found] = tape[program[0, 1]], (1 / sides) ** depth
            found += 1
        while depth and script[depth] == sides:
            depth -= 1
        if not depth:
            return found, allowance
        script[depth] += 1
    return t.TOO_LONG, allowance


def warm_up() -> None:
    program = np.array([[0, 1, 2, 0, 0], [t.NUMBER, 1, 0, 0, 0]], np.int64)
    tape, one = np.zeros(t.TAPE_CELLS, np.int64), np.zeros(1, np.int64)
    run(program, tape, one, 0, 0, 0)
    run_many(program, tape, 0, 0, one, 0)
    tabulate(program, tape, one, program, one, 0)
    every_roll(program, tape, one, 1, one, np.zeros(1), 0)
