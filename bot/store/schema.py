"""The tables. Alembic makes them, and a test holds its migrations to this description."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)
from sqlalchemy.types import TypeEngine

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# SQLite only counts up a column whose type is exactly INTEGER.
_ID = BigInteger().with_variant(Integer, "sqlite")


def _table(name: str, *parts: Any) -> Table:
    """A table whose IDs are never used twice, so that an old button cannot reach a new row."""
    return Table(
        name, metadata, Column("id", _ID, primary_key=True), *parts, sqlite_autoincrement=True
    )


def _required(name: str, kind: type[TypeEngine[Any]], **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _part_of(name: str, table: str, **options: Any) -> Column[int]:
    parent = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, BigInteger, parent, **{"nullable": False, **options})


def _refers_to(name: str, table: str) -> Column[int]:
    return Column(name, BigInteger, ForeignKey(f"{table}.id", ondelete="SET NULL"), index=True)


# `guild`, `channel`, `member`, `owner` and `interaction` are Discord's IDs. Times are Unix seconds.

servers = Table(
    "servers",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _required("writes", BigInteger),
    Column("removed_at", Double),
)

receipts = Table(
    "receipts",
    metadata,
    Column("interaction", BigInteger, primary_key=True, autoincrement=False),
    _required("at", Double),
)

campaigns = _table(
    "campaigns",
    _part_of("guild", "servers"),
    _required("channel", BigInteger),  # 0 for the server's default
    _required("name", Text),
    _required("rules", Text),
    _required("seconds", BigInteger),
    Column("pace_offers", Text),  # a comma list
    Column("lost_a_gm", Boolean),  # to erasure, so that no player can take over
    Column("homebrew", BigInteger),  # its latest revision
    UniqueConstraint("guild", "channel"),
)

encounters = _table(
    "encounters",
    _part_of("campaign", "campaigns", index=True),
    _required("channel", BigInteger, index=True),
    Column("parent", BigInteger),
    Column("running_in", BigInteger, unique=True),  # the channel again, until the fight ends
    _required("seed", Text),
    _required("counter", BigInteger),
    _required("revision", BigInteger),
    _required("changed_at", Double),
    Column("deadline", Double),
    Column("deadline_every", Double),
    _required("lapses", Integer),
    Column("board", BigInteger),
    _required("board_digest", Text),
    _required("snapshot", LargeBinary),
    Column("homebrew", BigInteger),  # the revision that its round began at
    Column("preparer", BigInteger, index=True),  # the GM in whose DM it is being set up
)

saved_fights = Table(
    "saved_fights",
    metadata,
    _part_of("campaign", "campaigns", primary_key=True),
    Column("folded_name", Text, primary_key=True),
    _required("name", Text),
    _required("snapshot", LargeBinary),
    Column("picture", LargeBinary),
    Column("crc", BigInteger),  # of the picture
)

backdrops = Table(
    "backdrops",
    metadata,
    _part_of("encounter", "encounters", primary_key=True),
    _required("picture", LargeBinary),
    Column("crc", BigInteger),
)

characters = _table(
    "characters",
    _part_of("campaign", "campaigns"),
    _required("owner", BigInteger, index=True),
    _required("folded_name", Text),
    _required("build", Text),
    _required("vitals", Text),
    _required("xp", Text),  # an exact fraction
    _refers_to("encounter", "encounters"),
    UniqueConstraint("campaign", "folded_name"),
)

members = Table(
    "members",
    metadata,
    _part_of("campaign", "campaigns", primary_key=True),
    Column("member", BigInteger, primary_key=True, index=True),
    _required("gm", Boolean, default=False),
    _required("dms", Boolean, default=True),
    _refers_to("active", "characters"),
)

participants = Table(
    "participants",
    metadata,
    _part_of("encounter", "encounters", primary_key=True),
    Column("member", BigInteger, primary_key=True, index=True),
    Column("panel", BigInteger),  # the DM that holds their order panel
    Column("panel_shows", Text),
)

monsters = Table(
    "monsters",
    metadata,
    _part_of("campaign", "campaigns", primary_key=True),
    Column("folded_name", Text, primary_key=True),
    _required("name", Text),
    _required("sheet", Text),
    # Copied from the sheet, for searching.
    Column("cr", Double),
    Column("type", Text),
)

homebrew = Table(
    "homebrew",
    metadata,
    _part_of("campaign", "campaigns", primary_key=True),
    Column("revision", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    _required("title", Text),
    _required("removed", Boolean),
    _required("entry", Text),
)

revisions = Table(
    "revisions",
    metadata,
    _part_of("encounter", "encounters", primary_key=True),
    Column("number", BigInteger, primary_key=True),
    _required("at", Double),
    Column("events", LargeBinary),
    Column("round", Integer),  # whose report it is part of, unless it has been undone
)

reports = Table(
    "reports",
    metadata,
    _part_of("encounter", "encounters", primary_key=True),
    Column("round", Integer, primary_key=True),
    _required("at", Double),
    _required("pages", Text),  # message IDs, with spaces between
    _required("outdated", Text),
    _required("picture", Text),
)

undo_steps = _table(
    "undo_steps",
    _part_of("campaign", "campaigns"),
    _required("channel", BigInteger),
    _part_of("encounter", "encounters", nullable=True, index=True),
    _required("effects", Text),
    Column("snapshot", LargeBinary),
    Column("homebrew", BigInteger),  # as its fight's was, if that was part of the way into a round
    Index(None, "campaign", "channel", "id"),
)

xp_awards = _table(
    "xp_awards",
    _part_of("character", "characters", index=True),
    _required("xp", Text),
    _required("reason", Text),
    _required("at", Double),
)

asked_rolls = _table(
    "asked_rolls",
    _part_of("campaign", "campaigns", index=True),
    _required("request", BigInteger),  # the interaction that asked
    _required("member", BigInteger),
    _required("at", Double),
    _required("state", Text),
)

outbox = _table(
    "outbox",
    _part_of("encounter", "encounters", index=True),
    _required("kind", Text),
    Column("member", BigInteger),
    _required("revision", BigInteger),
    _required("nonce", Text),
    _required("due", Double),
    _required("attempts", Integer),
    _required("parts_sent", Integer),
    Column("events", LargeBinary),
    Column("snapshot", LargeBinary),
    Column("round", Integer),
)
