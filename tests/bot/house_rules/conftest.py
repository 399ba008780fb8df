import pytest

from tests.support.arena import Arena


@pytest.fixture
def arena(table, tmp_path):
    return Arena(table, tmp_path)
