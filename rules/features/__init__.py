"""The scripts that built-in packs name, for what data cannot say. Importing registers them."""

from importlib import import_module
from pkgutil import walk_packages

import rules.primitives.compiling  # noqa: F401 (it plays the data)

for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
