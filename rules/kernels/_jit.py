"""The decorators that make a function a compiled kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from rules.kernels._cache import DiskCache

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _compiled(function: _Function, **options: Any) -> _Function:
    dispatcher: Any = numba.njit(nogil=True, no_cfunc_wrapper=True, **options)(function)  # type: ignore[call-overload]
    dispatcher._cache = DiskCache(f"{function.__module__}.{function.__qualname__}")
    return cast(_Function, dispatcher)


def kernel(function: _Function) -> _Function:
    """Compile at the first call, keep the code on disk, and run without the GIL."""
    return _compiled(function)


def lean_kernel(function: _Function) -> _Function:
    """A kernel that creates and returns no array, and so is spared counting references."""
    return _compiled(function, _nrt=False)
