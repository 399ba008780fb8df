"""The compiled core: the only code that imports numba."""

import importlib
import pkgutil


def warm_up() -> None:
    """Compile or load every kernel now, so that no player waits for the compiler.

    Each module here with kernels that Python calls has a `warm_up` of its own, which calls them
    with the types that play uses.
    """
    for found in pkgutil.walk_packages(__path__, f"{__name__}."):
        module = importlib.import_module(found.name)
        if hasattr(module, "warm_up"):
            module.warm_up()
