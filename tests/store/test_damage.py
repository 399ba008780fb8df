"""A flipped byte or a value cut short is noticed, stops nothing else, and can be put right."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import and_, select

from bot.settings import database_url
from bot.store import admin, codec, copies, schema, versions
from bot.store.damage import Damaged
from bot.store.database import Database
from rules.model import Effect, Event, Kind, Vitals
from rules.model.commands import End
from rules.refusals import Refusal
from tests.support.forking import wego
from tests.support.heroes import build
from tests.support.keepsakes import RELEASED, SCENES
from tests.support.services import by, opened

GAME = """
    gm: /fight start name:Ambush preset:arena picture:floor.png
    gm: /fight import file:lurker.txt
    ana: /character create name:Ana class:fighter level:3 hp:50
    bo: /character create name:Bo class:rogue level:3 hp:40
    ana: /join
    gm: /fight add monster:goblin
    gm: /fight save name:Lair
    gm: /hp target:Ana change:-5
    gm: /hp target:Ana change:-7
"""
VALUES = [
    ("campaigns", "rules"),
    ("characters", "build"),
    ("characters", "vitals"),
    ("monsters", "sheet"),
    ("encounters", "snapshot"),
    ("backdrops", "picture"),
    ("saved_fights", "snapshot"),
    ("saved_fights", "picture"),
    ("revisions", "events"),
    ("undo_steps", "effects"),
    ("undo_steps", "snapshot"),
    ("outbox", "events"),
    ("outbox", "snapshot"),
]


def flipped(value, at=None):
    at = len(value) // 2 if at is None else at
    if isinstance(value, str):
        return value[:at] + chr(ord(value[at]) ^ 1) + value[at + 1 :]
    return value[:at] + bytes([value[at] ^ 1]) + value[at + 1 :]


def cut_short(value):
    return value[:-3]


async def spoil(url, name, column, how=flipped):
    """The newest value in a column."""
    table, database = schema.metadata.tables[name], Database(url)
    newest = select(table).where(table.c[column].is_not(None))
    async with database.writing() as db:
        row = (await db.read(newest.order_by(*table.primary_key))).mappings().all()[-1]
        this = and_(*(key == row[key.name] for key in table.primary_key))
        await db.write(table.update().where(this).values({column: how(row[column])}))
    await database.close()


def hold_up_messages(table):
    table.server.env.inject_error("POST", "/channels/*/messages", status=503, times=None)


@pytest.fixture
def local(tmp_path):
    """The local table plays on SQLite. What takes `url` is run on PostgreSQL too."""
    return database_url(tmp_path / "local.db")


@pytest.fixture
async def game(local, new_table):
    async with new_table(database=local, folder=SCENES) as table:
        await table.play(GAME)
        yield table


@pytest.fixture
async def with_unsent(game):
    hold_up_messages(game)
    await game.play("gm: /hp target:Goblin change:-1")
    return game


@pytest.fixture
async def left(local, url, new_table):
    """The same game, with an unsent message, left in the store at `url`."""
    async with new_table(database=local, folder=SCENES) as table:
        await table.play(GAME)
        hold_up_messages(table)
        await table.play("gm: /hp target:Goblin change:-1")
    await admin.move(local, url)


@pytest.mark.parametrize(
    ("dump", "load", "value"),
    [
        (codec.BUILD.dump, codec.BUILD.load, build("fighter", 3)),
        (codec.VITALS.dump, codec.VITALS.load, Vitals(4, effects=(Effect("wet"),))),
        (codec.pack_events, codec.unpack_events, (Event(Kind.NOTE, "A bell rings."),)),
    ],
)
def test_no_flip_or_cut_anywhere_reads_as_another_value(dump, load, value):
    stored, noticed = dump(value), 0
    for at in range(len(stored)):
        for spoilt in (flipped(stored, at), stored[:at]):
            try:
                assert load(spoilt) == value
            except Damaged:
                noticed += 1
    assert noticed >= 2 * len(stored) - 2  # zlib pads its last byte


# The admin's commands.


async def test_every_admin_command_names_damage_to_any_value(left, url, tmp_path):
    for number, (name, column) in enumerate(VALUES):
        how, kept = (flipped, cut_short)[number % 2], []
        await spoil(url, name, column, lambda v, how=how, kept=kept: kept.append(v) or how(v))
        copy, elsewhere = tmp_path / f"{number}.db", database_url(tmp_path / "elsewhere.db")
        for command in (
            admin.check(url),
            admin.backup(url, copy),
            admin.restore(elsewhere, copy.with_suffix(".db.damaged"), tmp_path),
            admin.move(url, elsewhere),
        ):
            with pytest.raises(admin.DamageFound) as found:
                await command
            assert len(found.value.lines) == 1, (name, column)
        assert not copy.exists()
        assert not (tmp_path / "elsewhere.db").exists()
        export = await admin.export(url)
        assert export["damaged"] == found.value.lines
        assert export["characters"][0]["name"] == "Ana"
        await spoil(url, name, column, lambda _, kept=kept: kept[0])
    assert "is sound" in await admin.check(url)


async def test_mending_discards_only_what_play_can_do_without(left, url, tmp_path):
    for name, column in VALUES:
        await spoil(url, name, column)
    assert "discarded: 4." in await admin.mend(url, tmp_path)
    rest = (await admin.export(url))["damaged"]
    assert [line.split()[0] for line in rest] == [
        "Campaign",
        "Character",
        "Campaign",
        "Campaign",
        "Fight",
    ]
    assert list(tmp_path.rglob("*-before-mend.db"))
    assert "nothing to discard" in await admin.mend(url, tmp_path)


async def test_the_command_line_fails_and_says_what_and_where(tmp_path):
    store = shutil.copy(RELEASED / "1.0.0.sqlite", tmp_path / "wego.db")
    with closing(sqlite3.connect(store)) as db, db:
        (snapshot,) = db.execute("SELECT snapshot FROM encounters").fetchone()
        db.execute("UPDATE encounters SET snapshot = ?", [flipped(snapshot)])

    backup = wego("backup", tmp_path / "copy.db", "--db", store)
    assert (backup.returncode, backup.stdout) == (1, "")
    assert "Fight 1 in channel" in backup.stderr
    export = wego("export", "--db", store)
    assert (export.returncode, len(json.loads(export.stdout)["characters"])) == (1, 2)
    restore = wego("restore", tmp_path / "copy.db.damaged", "--anyway", "--db", tmp_path / "new.db")
    assert restore.returncode == 0


@pytest.mark.parametrize("upgraded", [False, True])
async def test_a_flip_in_any_page_is_refused_or_harmless_but_never_a_crash(
    upgraded, tmp_path, caplog
):
    store, rng, refused = tmp_path / "wego.db", random.Random(1), 0
    await admin.restore(database_url(store), RELEASED / "1.0.0.sqlite")
    if upgraded:
        await admin.move(database_url(store), database_url(store := tmp_path / "new.db"))
    whole = store.read_bytes()
    for page in rng.sample(range(0, len(whole), 4096), 12):
        at = page + rng.choice([0, 4, 9, 4000, 4090])
        file = tmp_path / f"{at}.db"
        file.write_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        try:
            await admin.backup(database_url(file), tmp_path / f"copy-{at}.db")
        except Refusal as refusal:
            refused += "amaged" in str(refusal)
            assert not list(tmp_path.glob(f"copy-{at}.db")) + list(tmp_path.glob("*.unchecked"))
        else:
            await admin.restore(database_url(tmp_path / "restored.db"), tmp_path / f"copy-{at}.db")
    assert refused >= 4


@pytest.mark.parametrize(("text", "spoilt"), [(b"lapses", b"lapsds"), (b"CASCADE", b"CASC\xc1DE")])
async def test_a_flip_in_the_text_of_the_schema_is_damage(text, spoilt, tmp_path):
    file = tmp_path / "wego.db"
    file.write_bytes((RELEASED / "1.0.0.sqlite").read_bytes().replace(text, spoilt))
    with pytest.raises(Refusal, match="is damaged"):
        await admin.check(database_url(file))


async def test_the_bot_starts_on_damaged_pages_and_says_so(new_table, tmp_path):
    url = database_url(file := tmp_path / "wego.db")
    async with new_table(database=url, folder=SCENES) as table:
        await table.play(GAME)
    with closing(sqlite3.connect(file)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name='monsters'").fetchone()
    with file.open("r+b") as raw:
        raw.seek((page - 1) * 4096)
        raw.write(b"\xff")
    async with new_table(database=url) as table:
        assert "restore a backup" in table.errors.pop().getMessage()
        await table.play("gm: /hp target:Ana change:-1")
        out = await table.play('gm: /fight add monster:"Cellar Lurker"', refusals=True)
        assert "damaged" in out.refusal


async def test_a_byte_that_is_not_text_spoils_only_its_own_row(new_table, tmp_path):
    async with new_table(database=database_url(tmp_path / "wego.db"), folder=SCENES) as table:
        await table.play(GAME)
        with closing(sqlite3.connect(tmp_path / "wego.db")) as db, db:
            db.execute("UPDATE characters SET build = build || x'ff' WHERE folded_name = 'bo'")
        assert "sheet of Bo is damaged" in await table.refused("bo: /character show")
        assert "Fighter" in await table.play("ana: /character show")
        assert len((await admin.export(database_url(tmp_path / "wego.db")))["damaged"]) == 1


@pytest.mark.parametrize("way_out", ["undo", "end"])
async def test_a_damaged_fight_is_settled_on_either_database(left, url, way_out):
    (campaign,), (fight,) = map((await admin.export(url)).get, ("campaigns", "encounters"))
    gm = by(campaign["gms"][0], fight["channel"], campaign["guild"])
    await spoil(url, "encounters", "snapshot")
    await spoil(url, "undo_steps", "effects")
    async with opened(url) as game:
        await (game.fights.undo(gm) if way_out == "undo" else game.fights.play(gm, End()))
        ana = await game.character("Ana")
    assert (ana["hp"], ana["encounter"]) == ((45, fight["id"]) if way_out == "undo" else (38, None))
    assert "is sound" in await admin.check(url)


async def test_the_first_releases_values_gain_checksums_as_their_store_is_upgraded(url, tmp_path):
    first = database_url(shutil.copy(RELEASED / "1.0.0" / "paused.sqlite", tmp_path / "first.db"))
    source, target = Database(first), Database(url)
    (tmp_path / "store").mkdir(exist_ok=True)
    async with source.frozen() as reader, target.writing() as writer:
        await versions.migrate(writer, "0001")
        await copies.copy_rows(reader, writer)
    await source.close(), await target.close()
    async with opened(url, data_dir=tmp_path) as game:
        assert await game.export() == await admin.export(first)
    assert "is sound" in await admin.check(url)
    await spoil(url, "characters", "vitals", lambda text: text.replace('"wounds":0', '"wounds":1'))
    await spoil(url, "backdrops", "picture")
    assert len((await admin.export(url))["damaged"]) == 2


# In Discord.


@pytest.fixture
async def wreck(game, local):
    await spoil(local, "encounters", "snapshot")
    return game


async def test_a_damaged_fight_refuses_with_the_way_out_and_stops_nothing_else(wreck):
    for line in (
        "ana: /declare action:dodge",
        "ana (dm): dodge",
        'ana: press "Declare"',
        "ana: /character edit hp:60",
        "gm: /resolve",
        "gm: /fight start",
        "gm: /fight log",
        "gm: /hp target:Ana change:-1",
        "gm: /map show",
    ):
        assert "/undo, or free its characters with /fight end" in await wreck.refused(line), line
    assert "GM" in await wreck.refused("ana: /fight end")
    assert "GM" in await wreck.refused("ana: /undo")
    await wreck.complete("ana: /declare target:gob")
    await wreck.play("ana: /roll dice:1d6\nana: /character show\ngm: /campaign settings off:S7")
    await wreck.play("channel cellar\ngm: /fight start\nbo: /join\ngm (dm): /fight add monster:rat")


async def test_undo_takes_a_damaged_fight_back_to_its_last_sound_step(game, local):
    await game.play("bo: /join")
    await spoil(local, "encounters", "snapshot", cut_short)
    await spoil(local, "undo_steps", "snapshot")
    out = await game.play("gm: /undo")
    assert "Bo joined after that" in out.to("gm")
    assert (await game.creature("Ana"))["hp"] == 50
    assert (await game.character("Bo"))["encounter"] is None
    await game.play("bo: /join\nana: /declare action:dodge\ngm: /resolve anyway:true\ngm: /undo")
    assert "is sound" in await admin.check(local)
    await game.play("gm: /fight end")
    assert (await game.character("Ana"))["hp"] == 50


async def test_ending_a_damaged_fight_frees_its_characters_with_their_wounds(wreck, local):
    out = await wreck.play("gm: /fight end")
    assert "no XP" in out.public
    ana = await wreck.character("Ana")
    assert (ana["hp"], ana["encounter"]) == (38, None)
    assert "is sound" in await admin.check(local)
    await wreck.play("gm: /fight start\nana: /join")


async def test_with_no_step_to_go_back_to_the_gm_is_told_to_end_it(game, local):
    await game.play("channel cellar\ngm: /fight start\nbo: /join")
    await spoil(local, "encounters", "snapshot")
    assert "/fight end" in await game.refused("gm: /undo")
    await game.play("gm: /fight end\nchannel table\nbo: /join")


async def test_a_damaged_fights_messages_wait_and_the_gm_is_told_once(with_unsent, local):
    await spoil(local, "encounters", "snapshot")
    with_unsent.server.backend.faults.clear()
    assert (await with_unsent.play("restart\nwait 2h")).dms("gm").count("/undo") == 1
    assert "Goblin is hurt" in (await with_unsent.play("gm: /undo")).public


@pytest.mark.parametrize("column", ["events", "snapshot", "kind"])
async def test_a_damaged_message_is_dropped_and_the_next_is_sent(with_unsent, local, column):
    await spoil(local, "outbox", column)
    await with_unsent.play("gm: /hp target:Ana change:-13")
    with_unsent.server.backend.faults.clear()
    out = await with_unsent.play("wait 10m")
    assert "/fight log" in with_unsent.history.dms("gm")
    assert "13 damage" in out.public


@pytest.mark.parametrize("column", ["effects", "snapshot"])
async def test_a_damaged_undo_step_is_passed_over(game, local, column):
    await spoil(local, "undo_steps", column)
    assert "damaged" in (await game.play("gm: /undo")).to("gm")
    assert (await game.creature("Ana"))["hp"] == 38
    await game.play("gm: /undo")
    assert (await game.creature("Ana"))["hp"] == 50


async def test_the_log_shows_a_gap(game, local):
    await spoil(local, "revisions", "events")
    out = await game.play("ana: /fight log")
    assert "5 damage" in out
    assert "log is damaged here" in out


async def test_a_damaged_picture_is_left_out_until_it_is_replaced(game, local):
    await spoil(local, "backdrops", "picture")
    assert (await game.play("gm: /map show")).files
    assert "/map picture" in (await game.play("gm: /hp target:Ana change:-1")).dms("gm")
    await game.play("gm: /map picture file:floor.png")
    assert "is sound" in await admin.check(local)


@pytest.mark.parametrize("column", ["snapshot", "picture"])
async def test_a_damaged_saved_fight_is_named_to_gms_alone_and_can_be_replaced(game, local, column):
    await spoil(local, "saved_fights", column)
    assert "saved fight Lair is damaged" in await game.refused("gm (dm): /fight start saved:Lair")
    assert "Lair" not in await game.refused("ana: /fight start saved:La")
    await game.play("gm: /fight save name:Lair\ngm (dm): /fight start saved:Lair")
    assert "is sound" in await admin.check(local)


async def test_a_damaged_sheet_is_named_and_can_be_replaced(game, local):
    await spoil(local, "characters", "build")
    for line in ("bo: /join", "gm: /hp target:Bo change:-1", "gm: /rest kind:long who:Bo"):
        assert "sheet of Bo is damaged" in await game.refused(line)
    assert "Bo is damaged" in await game.refused("cy: /character create name:Bo class:bard level:1")
    assert "Bo is damaged" in (await game.play("gm: /xp award who:party amount:9")).to("gm")
    assert "another member's" in await game.refused("ana: /character delete name:Bo")
    await game.play(
        "bo: /character delete name:Bo\nbo: /character create name:Bo class:bard level:1"
    )
    assert "is sound" in await admin.check(local)


async def test_damaged_vitals_are_never_guessed_but_a_long_rest_starts_them_afresh(game, local):
    await spoil(local, "characters", "vitals")
    assert "/rest kind:long" in await game.refused("bo: /join")
    assert "damaged" in await game.refused("ana: /rest kind:long who:Bo")
    assert "Bo's wounds" in (await game.play("gm: /time advance:1h")).to("gm")
    await game.play("bo: /rest kind:long who:Bo\nbo: /join")
    assert (await game.creature("Bo"))["hp"] == 40


async def test_damaged_settings_are_never_guessed_but_the_gm_can_choose_again(game, local):
    await spoil(local, "campaigns", "rules")
    assert "on:all" in await game.refused("ana: /declare action:dodge")
    assert "GM" in await game.refused("ana: /campaign settings on:all")
    await game.play(
        "ana: /roll dice:1d6\ngm: /campaign settings on:all\nana: /declare action:dodge"
    )
    assert "is sound" in await admin.check(local)


async def test_damaged_homebrew_is_named_and_can_be_imported_again(game, local):
    await spoil(local, "monsters", "sheet")
    assert "Cellar Lurker is damaged" in await game.refused("gm: /fight add monster:cellar")
    await game.play("gm: /fight add monster:ogre\ngm: /fight import file:lurker.txt")
    await game.play("gm: /fight add monster:cellar")


@pytest.mark.parametrize(
    "value", [("encounters", "snapshot"), ("revisions", "events"), ("outbox", "snapshot")]
)
async def test_what_cannot_be_read_does_not_outlive_a_members_erasure(with_unsent, local, value):
    await spoil(local, *value)
    await with_unsent.play("ana: /privacy action:export")
    await with_unsent.play('ana: /privacy action:delete\nana: press "Delete everything"')
    export = await admin.export(local)
    assert "damaged" not in export
    assert [each["name"] for each in export["characters"]] == ["Bo"]
