"""A disk cache of compiled kernels that notices an edit to any kernel's source.

numba's own watches only the file of the function that was called, and ignores a directory
that it cannot write to, such as a container image's.
"""

import hashlib
import os
import pickle
import sys
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

_KERNELS = Path(__file__).parent
_SOURCES = b"".join(path.read_bytes() for path in sorted(_KERNELS.rglob("*.py")))
_STAMP = hashlib.sha256(_SOURCES + f"{numba.__version__} {sys.version}".encode()).digest()


def _directories() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen) / "wego"
    yield _KERNELS / "__pycache__"
    with suppress(RuntimeError):  # an account with no home
        yield Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "wego"


class DiskCache(NullCache):
    """Reads from every cache directory, and writes to the first that allows it, if any does."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _file_name(self, signature: Any, codegen: Any) -> str:
        machine = f"{signature} {codegen.magic_tuple()} {sys.implementation.cache_tag}"
        return f"{self._name}-{hashlib.sha256(machine.encode()).hexdigest()[:16]}.kernel"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Compiled code needs only numba's runtime. Its own cache also imports all that the
        # compiler would need, which takes longer than loading every kernel.
        rtsys.initialize(target_context)
        name = self._file_name(sig, target_context.codegen())
        for directory in _directories():
            with suppress(OSError):
                stored = (directory / name).read_bytes()
                seal, code = stored[: len(_STAMP)], stored[len(_STAMP) :]
                if seal == _seal(code):
                    return CompileResult._rebuild(target_context, *pickle.loads(code))  # type: ignore[no-untyped-call]
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # holds addresses that only this process knows
            return
        code = dumps(cres._reduce())  # type: ignore[no-untyped-call]
        for directory in _directories():
            with suppress(OSError):
                _write(directory / self._file_name(sig, cres.codegen), _seal(code) + code)
                return


def _seal(code: bytes) -> bytes:
    """Differs if the sources have changed, or if the file is damaged."""
    return hashlib.sha256(_STAMP + code).digest()


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{uuid.uuid4().hex}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
