"""Fights that a GM prepares in private, and saves to start later."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("encounters", sa.Column("preparer", sa.BigInteger(), nullable=True))
    op.create_index(op.f("ix_encounters_preparer"), "encounters", ["preparer"])
    op.create_table(
        "saved_fights",
        sa.Column("campaign", sa.BigInteger(), nullable=False),
        sa.Column("folded_name", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("snapshot", sa.LargeBinary(), nullable=False),
        sa.Column("picture", sa.LargeBinary(), nullable=True),
        sa.Column("crc", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign"],
            ["campaigns.id"],
            name=op.f("fk_saved_fights_campaign"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign", "folded_name", name=op.f("pk_saved_fights")),
    )
