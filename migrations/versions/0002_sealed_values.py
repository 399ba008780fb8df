"""Stored values carry their format's number, which the first release would not notice."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """No table changes. The new version makes the first release refuse the store."""
