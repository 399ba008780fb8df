"""Stored values are sealed with their format and a checksum, and a round has one report.

The new version also makes the first release refuse the store, which it would otherwise misread.
"""

import zlib

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# Each table's key, and its columns of JSON.
_VALUES = {
    "campaigns": (["id"], ["rules"]),
    "characters": (["id"], ["build", "vitals"]),
    "monsters": (["campaign", "folded_name"], ["sheet"]),
    "undo_steps": (["id"], ["effects"]),
}


def upgrade() -> None:
    op.add_column("backdrops", sa.Column("crc", sa.BigInteger(), nullable=True))
    op.add_column("campaigns", sa.Column("pace_offers", sa.Text(), nullable=True))
    op.add_column("campaigns", sa.Column("lost_a_gm", sa.Boolean(), nullable=True))
    op.add_column("revisions", sa.Column("round", sa.Integer(), nullable=True))
    op.add_column("outbox", sa.Column("round", sa.Integer(), nullable=True))
    op.create_table(
        "reports",
        sa.Column("encounter", sa.BigInteger(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("pages", sa.Text(), nullable=False),
        sa.Column("outdated", sa.Text(), nullable=False),
        sa.Column("picture", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["encounter"], ["encounters.id"], name=op.f("fk_reports_encounter"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("encounter", "round", name=op.f("pk_reports")),
    )
    _seal_what_is_stored()


def _seal_what_is_stored() -> None:
    db = op.get_bind()
    backdrops = sa.table("backdrops", *map(sa.column, ("encounter", "picture", "crc")))
    for encounter in db.scalars(sa.select(backdrops.c.encounter)).all():
        this = backdrops.c.encounter == encounter
        picture = db.scalar(sa.select(backdrops.c.picture).where(this))
        if isinstance(picture, bytes):
            db.execute(backdrops.update().where(this).values(crc=zlib.crc32(picture)))
    for name, (key, columns) in _VALUES.items():
        table = sa.table(name, *map(sa.column, key + columns))
        update = table.update().where(*(table.c[k] == sa.bindparam(f"old_{k}") for k in key))
        sealed = [
            {f"old_{k}": row[k] for k in key} | {c: _sealed(row[c]) for c in columns}
            for row in db.execute(sa.select(table)).mappings()
        ]
        if sealed:
            db.execute(update, sealed)


def _sealed(value: str) -> str:
    rest = f'"format":1,"value":{value}}}'
    return f'{{"crc":"{zlib.crc32(rest.encode()):08x}",{rest}'
