"""These tests run on SQLite and, under `make test-postgres`, on PostgreSQL."""

import os

import pytest

from bot.settings import database_url
from tests.support.services import opened


@pytest.fixture
def file(tmp_path):
    return tmp_path / "store" / "wego.db"


@pytest.fixture
async def url(file):
    if not os.environ.get("WEGO_TEST_POSTGRES"):
        yield database_url(file)
        return
    from tests.support.postgres import empty_database  # its driver is an extra

    async with empty_database() as url:
        yield url


@pytest.fixture
async def game(url):
    async with opened(url) as game:
        yield game
