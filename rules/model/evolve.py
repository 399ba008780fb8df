"""A quick `dataclasses.replace` for the state that changes many times in a round."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import replace as evolve
else:

    def evolve(original, /, **changes):
        """A copy with some fields changed. It skips `__init__`, and so is five times as fast."""
        copy, fields = object.__new__(type(original)), original.__dict__ | changes
        if len(fields) != len(original.__dict__):
            raise TypeError(f"{type(original).__name__} lacks one of {sorted(changes)}")
        object.__setattr__(copy, "__dict__", fields)
        return copy


__all__ = ["evolve"]
