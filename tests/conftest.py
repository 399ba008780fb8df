"""Fixtures for every test. The bot is imported only by the tests that use it."""

import gc
import os

import pytest

from bot import interpreter

interpreter.tune()
pytest.register_assert_rewrite("tests.support")

# These need a server, which `make test-postgres` starts.
collect_ignore = [] if os.environ.get("WEGO_TEST_POSTGRES") else ["postgres"]


def pytest_collection_finish():
    gc.freeze()  # Otherwise each full collection walks every library and every test.


@pytest.fixture
def new_table(tmp_path):
    """Makes tables, for one at a time: `async with new_table(seed=2) as table`."""
    from tests.support.table import CheckedTable

    def make(**how):
        return CheckedTable(**{"seed": 1, "folder": tmp_path, "files": tmp_path, **how})

    return make


@pytest.fixture
async def table(new_table):
    """The real bot on a new database. A script's files are looked for in `tmp_path`."""
    async with new_table() as table:
        yield table


@pytest.fixture
async def stand_in(tmp_path):
    """Discord on a loopback port. The bot must ask nothing of it that it does not know."""
    from tests.support.loopback.stand_in import QuickStandIn

    async with QuickStandIn(tmp_path) as stand_in:
        yield stand_in
    assert stand_in.rest.unknown == []
