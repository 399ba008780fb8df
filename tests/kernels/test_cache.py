"""The disk cache, tried on a copy of the package that holds two small kernels."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rules.kernels

CALLEE = "from rules.kernels._jit import kernel\n@kernel\ndef inner(): return {}\n"
CALLER = """from rules.kernels._jit import kernel
from rules.kernels.callee import inner
@kernel
def outer(): return inner()
"""
REPORT = "from rules.kernels.caller import outer; print(outer(), len(outer.stats.cache_hits))"


@pytest.fixture
def kernels(tmp_path):
    folder = tmp_path / "rules" / "kernels"
    folder.mkdir(parents=True)
    (folder.parent / "__init__.py").touch()
    for source in Path(rules.kernels.__file__).parent.glob("_*.py"):
        shutil.copy(source, folder)
    (folder / "callee.py").write_text(CALLEE.format(1))
    (folder / "caller.py").write_text(CALLER)
    return folder


def answer_and_hits(kernels, **settings):
    root = kernels.parent.parent
    env = os.environ | {"NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(root / "home")} | settings
    printed = subprocess.check_output([sys.executable, "-B", "-c", REPORT], cwd=root, env=env)
    return tuple(map(int, printed.split()))


def test_code_is_reused_until_a_callee_changes_or_the_file_is_damaged(kernels):
    assert answer_and_hits(kernels) == (1, 0)
    assert answer_and_hits(kernels, NUMBA_CACHE_DIR=str(kernels / "empty")) == (1, 1)
    (kernels / "callee.py").write_text(CALLEE.format(2))
    assert answer_and_hits(kernels) == (2, 0)
    for stored in kernels.rglob("*.kernel"):
        stored.write_bytes(stored.read_bytes()[:-100])
    assert answer_and_hits(kernels) == (2, 0)


def test_it_falls_back_to_the_users_cache_and_then_to_none(kernels):
    blocked = kernels / "__pycache__"
    blocked.touch()  # a file in the way stops even root
    assert answer_and_hits(kernels) == (1, 0)
    assert answer_and_hits(kernels) == (1, 1)
    assert answer_and_hits(kernels, XDG_CACHE_HOME=str(blocked)) == (1, 0)
