"""A campaign remembers when it has been offered the quick pace."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("pace_offers", sa.Text(), nullable=True))
