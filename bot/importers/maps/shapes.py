"""Checks a map's JSON against the shape that its tool exports."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from rules.refusals import Unreadable

Shape = TypeVar("Shape", bound=BaseModel)


def validated(shape: type[Shape], document: Any, tool: str) -> Shape:
    try:
        return shape.model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        place = " ".join(str(p + 1 if isinstance(p, int) else p)[:20] for p in fault["loc"])
        raise Unreadable(
            f"The {tool} map is damaged at {place}: {fault['msg'].lower()}. Export it again."
        ) from None
