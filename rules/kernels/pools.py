"""What the dice operators do to the open pool: the records from `start` to the tape's end."""

from rules.kernels import tape as t
from rules.kernels._jit import lean_kernel
from rules.kernels.faces import NO_FACE, Ints, is_repeating, next_face


@lean_kernel
def add_die(tape: Ints, loaded: Ints, sides: int) -> int:
    """Roll one more die, and give its face: NO_FACE, with a fault, if it cannot be rolled."""
    if tape[t.FAULT]:
        return NO_FACE
    if tape[t.FACES] == t.MAX_FACES:
        tape[t.FAULT] = t.TOO_LONG
        return NO_FACE
    face, counter = next_face(tape[t.KEY_LOW], tape[t.KEY_HIGH], tape[t.COUNTER], loaded, sides)
    if face == NO_FACE:
        tape[t.FAULT], tape[t.WANTED] = t.NEEDS_FACE, sides
        return NO_FACE
    tape[t.COUNTER] = counter
    tape[tape[t.END]] = face << t.DIE_BITS | face << t.FLAG_BITS
    tape[t.END] += 1
    tape[t.FACES] += 1
    return face


@lean_kernel
def _with_value(record: int, value: int) -> int:
    return value << t.DIE_BITS | record & ((1 << t.DIE_BITS) - 1)


@lean_kernel
def matches(value: int, kind: int, number: int) -> bool:
    if kind == t.BELOW:
        return value < number
    return value > number if kind == t.ABOVE else value == number


@lean_kernel
def _count_from(tape: Ints, start: int, shift: int, sign: int, least: int) -> int:
    count = 0
    for at in range(start, tape[t.END]):
        count += not tape[at] & t.DROPPED and sign * (tape[at] >> shift) >= least
    tape[t.WORK] += tape[t.END] - start
    return count


@lean_kernel
def _select_ranked(tape: Ints, start: int, shift: int, sign: int, wanted: int) -> None:
    """Select the highest (sign 1) or lowest (-1), by bisecting for the value at the cut."""
    end = tape[t.END]
    low, high = 1 << 60, -(1 << 60)
    for at in range(start, end):
        low, high = min(low, sign * (tape[at] >> shift)), max(high, sign * (tape[at] >> shift))
    better = 0
    while low < high:
        middle = (low + high + 1) >> 1
        count = _count_from(tape, start, shift, sign, middle)
        if count >= wanted:
            low = middle
        else:
            high, better = middle - 1, count
    ties = wanted - better
    for step in range(end - start):
        # Ties are taken from opposite ends, so that the highest is not also the lowest.
        at = start + step if sign > 0 else end - 1 - step
        value = sign * (tape[at] >> shift)
        if not tape[at] & t.DROPPED and (value > low or (value == low and ties > 0)):
            tape[at] |= t.SELECTED
            ties -= value == low


@lean_kernel
def _select(tape: Ints, start: int, shift: int, selectors: Ints) -> None:
    for row in range(len(selectors)):
        kind, number = selectors[row, 0], selectors[row, 2]
        tape[t.WORK] += tape[t.END] - start
        if tape[t.WORK] > t.MAX_WORK:
            tape[t.FAULT] = t.TOO_LONG
        elif kind >= t.HIGHEST:
            _select_ranked(tape, start, shift, 1 if kind == t.HIGHEST else -1, number)
        else:
            for at in range(start, tape[t.END]):
                if not tape[at] & t.DROPPED and matches(tape[at] >> shift, kind, number):
                    tape[at] |= t.SELECTED


@lean_kernel
def _mark(tape: Ints, start: int, operation: int) -> int:
    """Flag the selected records as the operation requires, and count the dice that it adds."""
    added = 0
    for at in range(start, tape[t.END]):
        selected = tape[at] & t.SELECTED != 0
        tape[at] &= ~t.SELECTED
        if operation in (t.KEEP, t.DROP):
            if selected == (operation == t.DROP):
                tape[at] |= t.DROPPED
        elif selected and operation in (t.REROLL, t.REROLL_ONCE):
            tape[at] |= t.DROPPED
            added += 1
        elif selected and not (
            tape[at] & t.SPENT if operation == t.EXPLODE else added  # `ra` adds one die at most
        ):
            tape[at] |= t.EXPLODED | t.SPENT
            added += 1
    return added


@lean_kernel
def _chain(tape: Ints, loaded: Ints, first: int) -> None:
    """C1: after a 20 roll on at +10, +20... and keep the best; after a 1, the same downward."""
    trigger = face = tape[first] >> t.DIE_BITS
    step = 10 if trigger == 20 else -10
    kept, bonus = first, 0
    while face == trigger and not is_repeating(loaded, 20):
        face = add_die(tape, loaded, 20)
        if face == NO_FACE:
            return
        bonus += step
        newest = tape[t.END] - 1
        tape[newest] = _with_value(tape[newest], face + bonus)
        if step * (face + bonus) > step * (tape[kept] >> t.DIE_BITS):
            kept, newest = newest, kept
        tape[newest] |= t.DROPPED


@lean_kernel
def _adjust(tape: Ints, loaded: Ints, start: int, operation: int, selectors: Ints) -> None:
    tape[t.WORK] += tape[t.END] - start
    for at in range(start, tape[t.END]):
        value = tape[at] >> t.DIE_BITS
        if tape[at] & t.DROPPED:
            continue
        if operation == t.MINIMUM:
            tape[at] = _with_value(tape[at], max(value, selectors[0, 2]))
        elif operation == t.MAXIMUM:
            tape[at] = _with_value(tape[at], min(value, selectors[0, 2]))
        elif value in (1, 20):
            _chain(tape, loaded, at)


@lean_kernel
def apply_step(
    tape: Ints, loaded: Ints, start: int, sides: int, operation: int, selectors: Ints
) -> None:
    """Apply one operator. A group's members have no `sides`."""
    if operation >= t.MINIMUM:
        _adjust(tape, loaded, start, operation, selectors)
        return
    again = True
    while again and not tape[t.FAULT]:
        again = operation in (t.REROLL, t.EXPLODE) and not is_repeating(loaded, sides)
        _select(tape, start, t.DIE_BITS if sides else t.FLAG_BITS, selectors)
        added = _mark(tape, start, operation)
        for _ in range(added):
            add_die(tape, loaded, sides)
        again = again and added > 0
    for at in range(start, tape[t.END]):
        tape[at] &= ~t.SPENT
