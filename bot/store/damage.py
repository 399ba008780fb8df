"""Stored values that cannot be read."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from rules.refusals import Refusal


class Damaged(Refusal):
    """A stored value cannot be read. `cause` may name a secret, so it is for the admin alone."""

    def __init__(self, cause: str, *, newer: bool = False) -> None:
        trouble = "was saved by a newer release of WEGO" if newer else "is damaged"
        super().__init__(f"Something that this needs {trouble}. Tell whoever runs the bot.")
        self.cause = cause
        self.newer = newer


@contextmanager
def noticing() -> Iterator[None]:
    """Whatever goes wrong while stored bytes are read is put down to the bytes."""
    try:
        yield
    except Damaged:
        raise
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = ".".join(map(str, fault["loc"])) or "its JSON"
        unknown = fault["type"].startswith(("extra", "unexpected"))
        problem = "is a field that this release does not know" if unknown else "is not valid"
        raise Damaged(f"{place} {problem}") from error
    except (zlib.error, Refusal, ValueError, LookupError, TypeError, AttributeError) as error:
        raise Damaged("it is garbled or cut short") from error
