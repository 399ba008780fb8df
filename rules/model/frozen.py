"""Frozen dataclasses that are quick to make, to read and to copy, as play does at every step.

An ordinary one sets each field through `object.__setattr__`, which is most of the cost of making
it. These keep their fields in slots, and fill them while they briefly belong to a subclass that
allows assignment. No one else ever sees one in that state.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, dataclass_transform

__all__ = ["Caching", "Memoised", "copier", "evolve", "frozen", "values_of"]

T = TypeVar("T")

# The fields are its parameters, so the other names that it uses are ones that no field has.
_INIT = """
def __init__(self, {parameters}):
    _set_class(self, _Thawed)
    {assignments}
    self.__class__ = _Frozen
    {finish}
"""
_COPY = """
def copy(original, changes):
    self = _new(_Thawed)
    {assignments}
    for name in changes:
        setattr(self, name, changes[name])
    {finish}
    self.__class__ = _Frozen
    return self
"""
_KEEP_MEMO = "self.memo = original.memo if _sources.isdisjoint(changes) else _Memo()"


class Caching:
    """A base that makes room for `cached_property`. A copy starts with nothing cached."""


class Memo:
    """What the mechanics have worked out about a creature. Each is None until it is needed."""

    __slots__ = ("profile", "stock")

    def __init__(self) -> None:
        self.profile: Any = None
        self.stock: Any = None


class Memoised:
    """A base whose copies share one `memo`, until a field changes that it is worked out from."""

    __slots__ = ("memo",)
    memo: Memo
    MEMO_SOURCES: ClassVar[frozenset[str]]

    def __post_init__(self) -> None:
        object.__setattr__(self, "memo", Memo())


_copiers: dict[type, Callable[[Any, Mapping[str, Any]], Any]] = {}

if TYPE_CHECKING:
    from dataclasses import replace as evolve
else:

    def evolve(original, /, **changes):
        """A quick `dataclasses.replace`. The copy of a `frozen` class skips `__post_init__`."""
        copy = _copiers.get(type(original))
        return copy(original, changes) if copy else replace(original, **changes)


def copier(cls: type[T]) -> Callable[[T, Mapping[str, Any]], T]:
    """`evolve` for one `frozen` class, and for changes that are in a dict already."""
    return _copiers[cls]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """As `@dataclass(frozen=True, slots=True)`. Its fields may have defaults and factories."""
    made: Any = dataclass(frozen=True, slots=True, init=False)(cls)
    thaw = {"__slots__": (), "__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    scope = {
        "_Frozen": made,
        "_Thawed": type(made.__name__, (made,), thaw),
        "_new": object.__new__,
        "_set_class": vars(object)["__class__"].__set__,
        "_fields": {each.name: each for each in fields(made)},
        "_MISSING": MISSING,
        "_Memo": Memo,
        "_sources": getattr(made, "MEMO_SOURCES", None),
    }
    exec(_init_source(made) + _copy_source(made), scope)  # as `dataclass` itself writes methods
    made.__init__, _copiers[made] = scope["__init__"], scope["copy"]
    made.__init__.__qualname__ = f"{made.__qualname__}.__init__"
    made.__reduce__ = _by_its_fields
    return made  # type: ignore[no-any-return]


def values_of(instance: Any) -> dict[str, Any]:
    """As `vars`, which does not see slots."""
    return {name: getattr(instance, name) for name in _field_names(instance.__class__)}


@cache
def _field_names(cls: Any) -> tuple[str, ...]:
    return tuple(each.name for each in fields(cls))


def _by_its_fields(instance: Any) -> tuple[type, tuple[Any, ...]]:
    """So that nothing that was worked out from them is pickled."""
    return type(instance), tuple(values_of(instance).values())


def _init_source(cls: Any) -> str:
    parameters, assignments = [], []
    for each in fields(cls):
        name = value = each.name
        required = each.default is MISSING and each.default_factory is MISSING
        parameters.append(name if required else f"{name}=_fields[{name!r}].default")
        if each.default_factory is not MISSING:
            value = f"_fields[{name!r}].default_factory() if {name} is _MISSING else {name}"
        assignments.append(f"self.{name} = {value}")
    finish = "self.__post_init__()" * hasattr(cls, "__post_init__")
    return _INIT.format(
        parameters=", ".join(parameters), assignments="; ".join(assignments), finish=finish
    )


def _copy_source(cls: Any) -> str:
    assignments = "; ".join(f"self.{each.name} = original.{each.name}" for each in fields(cls))
    return _COPY.format(assignments=assignments, finish=_KEEP_MEMO * issubclass(cls, Memoised))
