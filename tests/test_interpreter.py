"""Python, as `bot.interpreter` sets it."""

from enum import EnumType, StrEnum

import pytest

from bot import interpreter


def test_enums_work_without_the_slow_fallback_however_often_it_is_tuned():
    interpreter.tune()
    interpreter.tune()
    awkward = StrEnum("Awkward", ["name", "value", "title", "plain"])
    assert "__getattr__" not in vars(EnumType)
    assert [awkward.name, awkward.value, awkward.title, awkward.plain] == list(awkward)
    with pytest.raises(AttributeError, match="missing"):
        _ = awkward.missing
