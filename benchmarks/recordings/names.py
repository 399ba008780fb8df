"""What the recorder chooses from. It keeps its own lists, so that new content changes no fight."""

import tomllib
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
SUBCLASSES: dict[str, list[str]] = _LISTS.pop("subclasses")
FEATS: dict[str, list[str]] = _LISTS.pop("feats")
NAMES: dict[str, list[str]] = _LISTS
