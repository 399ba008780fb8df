"""Python itself, set for a process that keeps nearly all that it loads and then plays rounds."""

import atexit
import gc

_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


def tune() -> None:
    """Call it before the imports, which leave little garbage. Nor does a command leave much."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Otherwise leaving walks and frees every library, piece by piece.
