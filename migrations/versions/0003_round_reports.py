"""A round has one report, however many changes it took."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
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
