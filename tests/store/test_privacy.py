"""A member's data can be had and erased, and a server's goes after the bot does."""

import json
import zlib

import pytest
from sqlalchemy import select

from bot.services import privacy
from bot.store.schema import metadata, outbox
from bot.store.transactions import Writer
from rules.content import monster
from rules.model import Draft
from rules.model.commands import AddMonsters, Declare, End, Resolve
from rules.refusals import Refusal
from tests.support.services import ANA, BO, CELLAR, GM, GUILD, OTHER_GUILD, by


async def all_that_is_stored(game):
    async with game.database.reading() as db:
        rows = [row for table in metadata.sorted_tables for row in await db.read(select(table))]
    cells = [cell for row in rows for cell in row]
    return " ".join(str(zlib.decompress(c) if isinstance(c, bytes) else c) for c in cells)


async def test_an_export_has_the_members_own_data_and_no_one_elses(game):
    await game.ambush()
    await game.hero(BO, "Bo")
    await game.fights.play(by(GM), AddMonsters(monster("ogre"), hidden=True))
    await game.fights.play(by(GM), Declare(Draft(note="their plan"), "goblins"))
    await game.fights.play(by(ANA), Declare(Draft(note="my plan")))
    export = await game.privacy.export(ANA)
    assert [character["name"] for character in export["characters"]] == ["Ana"]
    assert "my plan" in json.dumps(export)
    assert not [word for word in ("their plan", "Ogre", str(BO)) if word in json.dumps(export)]


@pytest.mark.parametrize("stepping", [False, True])
async def test_a_deleted_member_leaves_no_trace_and_the_fight_goes_on(game, stepping):
    await game.ambush(CELLAR, OTHER_GUILD)
    await game.fights.play(by(GM, CELLAR, OTHER_GUILD), End(xp=10))
    await game.ambush()
    await game.hero(BO, "Bo")
    await game.fights.join(by(BO))
    await game.fights.play(by(ANA), Declare(Draft("dodge", note="my own words")))
    if stepping:
        await game.fights.play(by(GM), Resolve(anyway=True, step=True))
    assert str(ANA) in await all_that_is_stored(game)

    assert await game.privacy.delete(ANA) == 2

    left = (await all_that_is_stored(game)).split(" ")
    assert not [cell for cell in left if str(ANA) in cell]
    assert "my own words" not in " ".join(left)
    assert [character["name"] for character in (await game.export())["characters"]] == ["Bo"]
    with pytest.raises(Refusal, match="nothing left to undo"):
        await game.fights.undo(by(GM))
    await game.fights.play(by(GM), Resolve(anyway=True))
    assert [a.xp for a in (await game.fights.play(by(GM), End(xp=100))).seat.fight.awards] == [50]


@pytest.mark.parametrize("unattended", [False, True])
async def test_a_deleted_members_words_go_from_the_gms_rulings_and_notes(game, unattended):
    await game.ambush()
    await game.fights.play(by(ANA), Declare(Draft("dodge", note="my own words")))
    await game.fights.play(by(GM), Resolve(anyway=True, unattended=unattended))
    async with game.database.writing() as db:  # as if it had all been sent
        await db.write(outbox.delete())
    assert "my own words" in await all_that_is_stored(game)
    await game.privacy.delete(ANA)
    assert "my own words" not in await all_that_is_stored(game)


async def test_a_servers_data_goes_thirty_days_after_the_bot_unless_it_comes_back(game):
    await game.ambush()
    await game.ambush(CELLAR, OTHER_GUILD)
    await game.privacy.note_presence([GUILD, OTHER_GUILD], present=False)
    game.host.now.advance(days=29)
    await game.privacy.tidy({GUILD, OTHER_GUILD})
    assert await game.count("campaigns") == 2
    await game.privacy.note_presence([OTHER_GUILD], present=True)
    game.host.now.advance(days=2)
    await game.privacy.tidy({GUILD, OTHER_GUILD})
    assert [campaign["guild"] for campaign in (await game.export())["campaigns"]] == [OTHER_GUILD]
    assert [await game.count(table) for table in ("characters", "encounters")] == [1, 1]


async def test_a_fight_long_over_keeps_its_log_but_not_its_picture_or_undo(game):
    fight = (await game.fights.start(by(GM), "Old", backdrop=b"picture")).seat.id
    await game.fights.play(by(GM), AddMonsters(monster("goblin")), End())
    await game.fights.start(by(GM, CELLAR), "Slow", backdrop=b"picture")
    game.host.now.advance(days=31)
    await game.privacy.tidy(set())
    assert await game.fights.backdrop(fight) is None
    assert [await game.count(table) for table in ("backdrops", "undo_steps", "receipts")] == [
        1,
        0,
        0,
    ]
    assert await game.fights.log(by(GM))


async def test_the_privacy_command_exports_and_deletes_only_after_asking(table):
    await table.play("ana: /character create name:Ana class:fighter level:3")
    exported = await table.play('ana: /privacy\nana: press "Export my data"')
    assert not exported.public
    assert json.loads(exported.files[0].read_text())["characters"][0]["name"] == "Ana"
    assert "cannot be undone" in await table.play("ana (dm): /privacy action:delete")
    assert (await table.export())["characters"]
    assert "has been deleted" in await table.play('ana (dm): press "Delete everything"')
    assert (await table.export())["characters"] == []


async def test_deletion_takes_the_write_lock_only_briefly_and_for_one_fight_at_a_time(
    game, monkeypatch
):
    await game.hero(ANA, "Ana")
    for _ in range(4):
        await game.fights.start(by(GM), "Brawl")
        await game.fights.join(by(ANA))
        for _ in range(3):
            await game.fights.play(by(ANA), Declare(Draft(note="my own words")))
            await game.fights.play(by(GM), Resolve())
            await game.fights.undo(by(GM))
        await game.fights.play(by(GM), End())
    sizes, commit = [], Writer.commit

    async def measured(writer):
        # What is saved up goes in one trip. Otherwise, the lock is held through the work.
        assert writer.dialect != "sqlite" or writer._scribe
        sizes.append(len(writer._saved_up))
        await commit(writer)

    monkeypatch.setattr(Writer, "commit", measured)
    monkeypatch.setattr(privacy, "_REVISIONS_AT_ONCE", 4)
    await game.privacy.delete(ANA)
    assert len(sizes) > 2 * 4
    assert str(ANA) not in await all_that_is_stored(game)
    assert "Ana: " not in await all_that_is_stored(game)
