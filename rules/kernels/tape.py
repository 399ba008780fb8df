"""The format of a dice program, and of the tape on which the evaluator records a roll.

A program is rows of `[operation, slot, a, b, c]`. The first is `[0, the total's slot, the first
cell after the slots, 0, 0]`. On the tape, cell 0 is the dice's counter. Each term of the expression
has a slot for its value; a pool or a group has two more, for where its records start and end. A
record is one die, or one member of a group: its value, then a die's face, then its flags.
"""

from typing import Final

MAX_DICE: Final = 10_000
MAX_FACES: Final = 2 * MAX_DICE  # leaves room for rerolls and explosions
MAX_WORK: Final = 20_000_000  # records looked at in one roll
TAPE_CELLS: Final = 1 << 15

# The evaluator's own state sits at the far end, out of what a finished roll keeps.
COUNTER: Final = 0
KEY_LOW, KEY_HIGH, END, FACES, WORK, FAULT, WANTED = range(TAPE_CELLS - 7, TAPE_CELLS)

DROPPED, EXPLODED = 1, 2
SELECTED, SPENT = 4, 8  # only while a step runs; a spent die has already exploded in it
FLAG_BITS: Final = 4
FACE_MASK: Final = (1 << 20) - 1
DIE_BITS: Final = FLAG_BITS + 20

# Arithmetic on slots a and b. MULTIPLY and DIVIDE take a decimal's denominator in c.
ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO = range(5)
LESS, AT_MOST, EQUAL, UNEQUAL, AT_LEAST, MORE = range(5, 11)
# NUMBER is a. NEGATE reads slot a. POOL opens with a dice of b sides, GROUP opens empty, MEMBER
# adds slot a to it, and CLOSE sums what is kept.
NUMBER, NEGATE, POOL, GROUP, MEMBER, CLOSE = range(11, 17)
# Steps on whatever is open. The next a rows are selectors, `[kind, 0, number, 0, 0]`.
KEEP, DROP, REROLL, REROLL_ONCE, EXPLODE, EXPLODE_ONCE, MINIMUM, MAXIMUM, CHAIN = range(17, 26)
EXACTLY, BELOW, ABOVE, HIGHEST, LOWEST = range(5)

# Faults, returned in place of a length. NEEDS_FACE leaves the size of the die in WANTED.
DIVIDED_BY_ZERO, TOO_LONG, NEEDS_FACE = -1, -2, -3
