"""Each player's latest order panel, so that it can be kept up to date."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("participants", sa.Column("panel", sa.BigInteger(), nullable=True))
    op.add_column("participants", sa.Column("panel_shows", sa.Text(), nullable=True))
