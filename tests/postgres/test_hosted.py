"""URLs as hosts hand them out, and a real PgBouncer in front of the server."""

import pytest
from sqlalchemy import make_url, text

from bot.settings import database_url
from bot.store import admin
from bot.store.database import Database
from rules.refusals import Refusal
from tests.support.loopback.game import Game
from tests.support.loopback.stand_in import until
from tests.support.postgres import empty_database, pooler


@pytest.fixture
async def url():
    async with empty_database() as url:
        yield url.replace("+asyncpg", "")


async def shown(url, setting):
    database = Database(database_url(url))
    try:
        for _ in range(2):  # The second time, the connection has been rolled back and reused.
            async with database.reading() as db:
                value = (await db.read(text(f"SHOW {setting}"))).scalar()
        return value
    finally:
        await database.close()


async def refusal(url):
    with pytest.raises(Refusal) as refused:
        await admin.check(database_url(url))
    return str(refused.value)


def changed(url, **parts):
    return make_url(url).set(**parts).render_as_string(hide_password=False)


@pytest.mark.parametrize(
    "options",
    [
        "connect_timeout=15",
        "sslmode=prefer&channel_binding=require",
        "ssl=false",
        "ssl=disable&prepared_statement_cache_size=0&command_timeout=30",
        "schema=public&connection_limit=5&pool_timeout=10&pgbouncer=true",
        "keepalives=1&keepalives_idle=30&gssencmode=disable&client_encoding=utf8",
        "target_session_attrs=read-write",
    ],
)
async def test_a_hosts_options_connect_and_locks_still_time_out(url, options):
    assert await shown(f"{url}?{options}", "lock_timeout") == "10s"


async def test_options_for_the_server_reach_it(url):
    assert await shown(url, "application_name") == "wego"
    assert await shown(f"{url}?application_name=table", "application_name") == "table"
    assert await shown(f"{url}?options=-c%20work_mem%3D7MB", "work_mem") == "7MB"


async def test_channel_binding_is_not_dropped_in_silence(url, caplog):
    await shown(f"{url}?channel_binding=require", "port")
    assert "has no channel_binding" in caplog.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("sslmode=require", "has no TLS"),
        ("ssl=true", "has no TLS"),
        ("sslmode=verify-full&sslrootcert=system", "has no TLS"),
        ("sslmode=verify-full", "needs sslrootcert"),
        ("sslmode=verify-ca&sslrootcert=missing.pem", "Cannot read missing.pem"),
        (f"sslmode=verify-ca&sslrootcert={__file__}", "with the certificates in its URL"),
        ("sslmode=required", "is one of disable"),
        ("connect_timeout=10s", "number of seconds"),
        ("schema=games", "cannot use “schema”"),
        ("options=-c%20no_such%3D1", "does not take the options"),
        ("options=-c%20search_path%3Dnowhere&target_session_attrs=standby", "with the options"),
        ("target_session_attrs=best", "with the options"),
        ("command_timeout=soon", "number of seconds"),
        ("port=many", "cannot be read"),
    ],
)
async def test_an_option_that_cannot_be_met_is_named(url, options, cause, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert cause in await refusal(f"{url}?{options}")


async def test_a_wrong_name_or_user_is_told_apart(url):
    assert "does not exist on that server" in await refusal(changed(url, database="absent"))
    assert "refused the user name" in await refusal(changed(url, username="nobody"))


async def test_a_fight_is_played_through_pgbouncer_in_session_mode(url, stand_in):
    with pooler(url, "session") as pooled:
        assert await shown(pooled, "lock_timeout") == "10s"
        bot = await stand_in.start_bot(DATABASE_URL=pooled)
        game = await Game(stand_in, stand_in.places[0]).begin()
        for _ in range(2):
            await game.play_round()
        await until(game.is_up_to_date)
        assert await bot.stop() == 0
    assert game.reports() == {1: 1, 2: 1}
    assert " ERROR " not in bot.output


async def test_pgbouncers_refusals_are_told_apart(url):
    with pooler(url, "session") as pooled:
        assert "refused the user name" in await refusal(changed(pooled, password="wrong"))
        assert "does not exist" in await refusal(changed(pooled, database="absent"))
        assert "does not take the options" in await refusal(f"{pooled}?options=-c%20work_mem%3D7MB")


async def test_a_pooler_in_transaction_mode_is_refused_by_doctor_and_at_the_start(url, stand_in):
    with pooler(url, "transaction") as pooled:
        assert "needs session mode" in await refusal(pooled)
        wego = await stand_in.wego("run", DATABASE_URL=pooled)
        assert await wego.exit_status() == 1
    (line,) = wego.output.splitlines()
    assert "needs session mode" in line
