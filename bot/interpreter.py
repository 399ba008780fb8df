"""Python itself, set for a process that keeps nearly all that it loads and then plays rounds."""

import atexit
import enum
import gc

_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


def tune() -> None:
    """Call it before the imports, which leave little garbage. Nor does a command leave much."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Otherwise leaving walks and frees every library, piece by piece.
    # Python 3.11 finds a member in its class, as 3.12 does, but keeps this unused fallback. Its
    # mere presence makes every `Cost.ACTION` four times as slow, which is 6% of a round.
    if "__getattr__" in vars(enum.EnumType):
        delattr(enum.EnumType, "__getattr__")
