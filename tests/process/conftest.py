from pathlib import Path

import pytest
import pytest_asyncio

import rules.kernels
from bot import settings
from tests.support.loopback.game import Game
from tests.support.loopback.stand_in import QuickStandIn


@pytest.fixture(autouse=True, scope="session")
def _compiled_kernels():
    """So that a process that is killed early does not leave the compiling to the next."""
    rules.kernels.warm_up()


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Reads the settings from a `.env` with this text, in `tmp_path`."""
    monkeypatch.chdir(tmp_path)
    for name in settings.Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)

    def load(text, encoding="utf-8"):
        Path(".env").write_bytes(text.encode(encoding))
        return settings.load()

    return load


@pytest.fixture
async def bot(stand_in):
    """A `wego run` of the test's own, which must log no error."""
    bot = await stand_in.start_bot()
    yield bot
    assert " ERROR " not in bot.output, bot.output


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _one_bot(tmp_path_factory):
    async with QuickStandIn(tmp_path_factory.mktemp("bot"), servers=20, channels=1) as stand_in:
        await stand_in.start_bot()
        yield stand_in


@pytest.fixture
def shared(_one_bot):
    """A stand-in whose bot serves a whole module. Each test takes places that no other has."""
    (bot,) = _one_bot.processes
    logged = len(bot.output)
    yield _one_bot
    _one_bot.rest.faults.clear()
    assert " ERROR " not in bot.output[logged:], bot.output[logged:]
    assert _one_bot.rest.unknown == []


@pytest_asyncio.fixture(loop_scope="module")
async def game(shared):
    return await Game(shared, shared.places.pop()).begin()
