"""A campaign keeps spells, features, items and conditions of its own."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table in ("campaigns", "encounters", "undo_steps"):
        op.add_column(table, sa.Column("homebrew", sa.BigInteger(), nullable=True))
    op.create_table(
        "homebrew",
        sa.Column("campaign", sa.BigInteger(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("removed", sa.Boolean(), nullable=False),
        sa.Column("entry", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign"], ["campaigns.id"], name=op.f("fk_homebrew_campaign"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign", "revision", "kind", "key", name=op.f("pk_homebrew")),
    )
