"""Stored values carry their format's number and a checksum.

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
