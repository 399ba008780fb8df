"""The decorators that make a function a compiled kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from rules.kernels._cache import DiskCache

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _general(argument: Any) -> Any:
    return argument.literal_type if isinstance(argument, numba.types.Literal) else argument


def _compiled(function: _Function, **options: Any) -> _Function:
    dispatcher: Any = numba.njit(no_cfunc_wrapper=True, **options)(function)  # type: ignore[call-overload]
    dispatcher._cache = DiskCache(f"{function.__module__}.{function.__qualname__}")
    template_for = dispatcher.get_call_template
    # numba would otherwise compile a kernel afresh for each constant that another passes to it.
    dispatcher.get_call_template = lambda args, keywords: template_for(
        tuple(map(_general, args)), keywords
    )
    return cast(_Function, dispatcher)


def kernel(function: _Function) -> _Function:
    """Compile at the first call, keep the code on disk, and run without the GIL."""
    return _compiled(function, nogil=True)


def lean_kernel(function: _Function) -> _Function:
    """A kernel that creates and returns no array, and so is spared counting references."""
    return _compiled(function, nogil=True, _nrt=False)


def inner_kernel(function: _Function) -> _Function:
    """A lean kernel that is compiled into its callers, since passing its arguments costs more."""
    return _compiled(function, nogil=True, _nrt=False, forceinline=True)


def brief_kernel(function: _Function) -> _Function:
    """A lean kernel that keeps the GIL: it takes microseconds, and winning it back takes longer.

    A thread that lets go of the GIL that often also starves the rest. Each time, their wait for it
    starts afresh, and so they never come to demand it.
    """
    return _compiled(function, _nrt=False)
