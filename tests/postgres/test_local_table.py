"""`wego play --db postgresql://…`."""

from datetime import timedelta

from bot.store import outbox
from tests.support.postgres import empty_database


async def test_a_game_is_kept_and_a_wait_of_days_is_not_spent_in_polling(new_table, monkeypatch):
    sweeps, next_due = [], outbox.next_due
    async with empty_database() as url:
        async with new_table(database=url) as table:
            await table.play("""
                gm: /fight start
                ana: /character create name:Ana class:fighter level:3
                ana: /join
                gm: /fight add monster:goblin
                ana: /declare action:dodge
            """)
        async with new_table(database=url) as table:
            monkeypatch.setattr(outbox, "next_due", lambda db: sweeps.append(db) or next_due(db))
            began = table.host.now()
            await table.play("wait 1h\nwait 1h")
            assert 0 < len(sweeps) <= 2
            out = await table.play("wait 2d\nrestart\ngm: /resolve anyway:true")
            assert table.host.now() - began > timedelta(days=2)
            assert "Ana is dodging" in out.public
