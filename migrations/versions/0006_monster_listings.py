"""A bestiary can be searched by challenge rating and type without reading its sheets."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_monsters = sa.table(
    "monsters", *map(sa.column, ("campaign", "folded_name", "sheet", "cr", "type"))
)


def upgrade() -> None:
    op.add_column("monsters", sa.Column("cr", sa.Double(), nullable=True))
    op.add_column("monsters", sa.Column("type", sa.Text(), nullable=True))
    store, columns = op.get_bind(), _monsters.c
    for campaign in store.execute(sa.select(columns.campaign).distinct()).scalars().all():
        its = columns.campaign == campaign
        for name, text in store.execute(
            sa.select(columns.folded_name, columns.sheet).where(its)
        ).all():
            if facts := _facts(text):
                store.execute(
                    _monsters.update().where(its, columns.folded_name == name).values(facts)
                )


def _facts(text: str) -> dict[str, object]:
    """A damaged sheet has none, and is reported when it is used."""
    try:
        sheet = json.loads(text)["value"]
        return {"cr": float(sheet.get("cr", 0)), "type": str(sheet.get("type", "humanoid"))}
    except (ValueError, TypeError, LookupError, AttributeError):
        return {}
