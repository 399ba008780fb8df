"""A statement does on SQLite's driver what it would through SQLAlchemy."""

import gc
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import bindparam, select
from sqlalchemy.schema import CreateTable

from bot.store import statements
from bot.store.schema import members

EVERYONE = select(members).order_by(members.c.member)


@pytest.fixture
def db():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute(str(CreateTable(members)))
        rows = [{"campaign": 1, "member": member} for member in (7, 8, 9)]
        assert statements.write(connection, members.insert(), rows) == 3
        yield connection


def test_columns_that_are_left_out_get_their_defaults(db):
    assert [(row.gm, row.dms) for row in statements.rows(db, EVERYONE, {})] == [(False, True)] * 3


def test_one_update_sets_whichever_columns_it_is_given(db):
    update = members.update().filter_by(member=bindparam("who"))
    statements.write(db, update, {"who": 7, "gm": True})
    statements.write(db, update, {"who": 8, "dms": False})
    assert statements.write(db, update, {"who": 6, "gm": True}) == 0
    assert [(row.gm, row.dms) for row in statements.rows(db, EVERYONE, {})] == [
        (1, 1),
        (0, 0),
        (0, 1),
    ]


def test_values_written_in_a_statement_are_its_own_and_go_with_it(db):
    gc.collect()
    kept = len(statements._compiled)
    for gone in ([7], [6, 9]):
        statements.write(db, members.delete().where(members.c.member.in_(gone)), None)
    gc.collect()
    assert len(statements._compiled) == kept
    assert [row.member for row in statements.rows(db, EVERYONE, {})] == [8]
