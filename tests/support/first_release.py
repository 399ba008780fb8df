"""The first release, out of git's history, to run beside this one."""

import io
import subprocess
import tarfile
from pathlib import Path

COMMIT = "2ffbc47"
CHECKOUT = Path(__file__).parents[2]


def unpacked():
    """Its tree, for `PYTHONPATH`. It is kept, because compiling its kernels takes a minute."""
    folder = CHECKOUT / ".release_cache" / COMMIT
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=CHECKOUT)
        draft = folder.with_suffix(".draft")
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(draft, filter="data")
        draft.rename(folder)
    return folder


def running(tree):
    """The environment in which Python runs that tree, with kernels of its own."""
    return {"PYTHONPATH": str(tree), "NUMBA_CACHE_DIR": ""}
