"""Where a die's face comes from: a keyed hash of a counter, a script, or loaded dice.

`loaded` is empty for honest dice. A script is `[SCRIPT, faces...]`, read at the counter. A rig is
one run of `[sides, length, faces used, faces...]` for each size of die that is loaded.
"""

import numpy as np
from numpy.typing import NDArray

from rules.kernels._jit import lean_kernel

Ints = NDArray[np.int64]

SCRIPT = 0
RUN_HEADER = 3
NO_FACE = 0

_Word = np.uint64


@lean_kernel
def _rotate(word: _Word, bits: int) -> _Word:
    return (word << np.uint64(bits)) | (word >> np.uint64(64 - bits))


@lean_kernel
def _sip_round(a: _Word, b: _Word, c: _Word, d: _Word) -> tuple[_Word, _Word, _Word, _Word]:
    a, c = a + b, c + d
    b, d = _rotate(b, 13) ^ a, _rotate(d, 16) ^ c
    a, c = _rotate(a, 32) + d, c + b
    b, d = _rotate(b, 17) ^ c, _rotate(d, 21) ^ a
    return a, b, _rotate(c, 32), d


@lean_kernel
def siphash(key_low: int, key_high: int, message: int) -> _Word:
    """SipHash-2-4 of one little-endian 64-bit word."""
    a = np.uint64(key_low) ^ np.uint64(0x736F6D6570736575)
    b = np.uint64(key_high) ^ np.uint64(0x646F72616E646F6D)
    c = np.uint64(key_low) ^ np.uint64(0x6C7967656E657261)
    d = np.uint64(key_high) ^ np.uint64(0x7465646279746573)
    for block in (np.uint64(message), np.uint64(8 << 56)):  # the last block holds the length
        a, b, c, d = _sip_round(a, b, c, d ^ block)
        a, b, c, d = _sip_round(a, b, c, d)
        a ^= block
    c ^= np.uint64(0xFF)
    for _ in range(4):
        a, b, c, d = _sip_round(a, b, c, d)
    return a ^ b ^ c ^ d


@lean_kernel
def face_of(bits: int, sides: int) -> int:
    """The face for 32 random bits, or NO_FACE for the few that would favour some faces."""
    scaled = bits * sides
    remainder = scaled & 0xFFFFFFFF
    if remainder < sides and remainder < (1 << 32) % sides:
        return NO_FACE
    return (scaled >> 32) + 1


@lean_kernel
def _run_for(loaded: Ints, sides: int) -> int:
    at = 0
    while at < len(loaded) and loaded[at] != SCRIPT:
        if loaded[at] == sides:
            return at
        at += RUN_HEADER + loaded[at + 1]
    return -1


@lean_kernel
def is_repeating(loaded: Ints, sides: int) -> bool:
    """Whether the next such die would only repeat the last face that it was loaded with."""
    run = _run_for(loaded, sides)
    return run >= 0 and loaded[run + 2] == loaded[run + 1]


@lean_kernel
def next_face(
    key_low: int, key_high: int, counter: int, loaded: Ints, sides: int
) -> tuple[int, int]:
    """The face and the new counter. NO_FACE if a script has nothing that fits."""
    if len(loaded) and loaded[0] == SCRIPT:
        if counter + 1 < len(loaded) and loaded[counter + 1] <= sides:
            return loaded[counter + 1], counter + 1
        return NO_FACE, counter
    run = _run_for(loaded, sides)
    if run >= 0:
        used = min(loaded[run + 2] + 1, loaded[run + 1])
        loaded[run + 2] = used
        return loaded[run + RUN_HEADER + used - 1], counter + 1
    face = NO_FACE
    while face == NO_FACE:
        face = face_of(int(np.int64(siphash(key_low, key_high, counter) >> np.uint64(32))), sides)
        counter += 1
    return face, counter
