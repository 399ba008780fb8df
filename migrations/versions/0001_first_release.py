"""The first release's tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "receipts",
        sa.Column("interaction", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("interaction", name=op.f("pk_receipts")),
    )
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("writes", sa.BigInteger(), nullable=False),
        sa.Column("removed_at", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_servers")),
    )
    op.create_table(
        "campaigns",
        sa.Column("id", _ID, nullable=False),
        sa.Column("guild", sa.BigInteger(), nullable=False),
        sa.Column("channel", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("seconds", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["guild"], ["servers.id"], name=op.f("fk_campaigns_guild"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_campaigns")),
        sa.UniqueConstraint("guild", "channel", name=op.f("uq_campaigns_guild_channel")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "encounters",
        sa.Column("id", _ID, nullable=False),
        sa.Column("campaign", sa.BigInteger(), nullable=False),
        sa.Column("channel", sa.BigInteger(), nullable=False),
        sa.Column("parent", sa.BigInteger(), nullable=True),
        sa.Column("running_in", sa.BigInteger(), nullable=True),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("counter", sa.BigInteger(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.Column("deadline", sa.Double(), nullable=True),
        sa.Column("deadline_every", sa.Double(), nullable=True),
        sa.Column("lapses", sa.Integer(), nullable=False),
        sa.Column("board", sa.BigInteger(), nullable=True),
        sa.Column("board_digest", sa.Text(), nullable=False),
        sa.Column("snapshot", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign"], ["campaigns.id"], name=op.f("fk_encounters_campaign"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_encounters")),
        sa.UniqueConstraint("running_in", name=op.f("uq_encounters_running_in")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_encounters_campaign"), "encounters", ["campaign"], unique=False)
    op.create_index(op.f("ix_encounters_channel"), "encounters", ["channel"], unique=False)
    op.create_table(
        "monsters",
        sa.Column("campaign", sa.BigInteger(), nullable=False),
        sa.Column("folded_name", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("sheet", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign"], ["campaigns.id"], name=op.f("fk_monsters_campaign"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign", "folded_name", name=op.f("pk_monsters")),
    )
    op.create_table(
        "backdrops",
        sa.Column("encounter", sa.BigInteger(), nullable=False),
        sa.Column("picture", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["encounter"],
            ["encounters.id"],
            name=op.f("fk_backdrops_encounter"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("encounter", name=op.f("pk_backdrops")),
    )
    op.create_table(
        "characters",
        sa.Column("id", _ID, nullable=False),
        sa.Column("campaign", sa.BigInteger(), nullable=False),
        sa.Column("owner", sa.BigInteger(), nullable=False),
        sa.Column("folded_name", sa.Text(), nullable=False),
        sa.Column("build", sa.Text(), nullable=False),
        sa.Column("vitals", sa.Text(), nullable=False),
        sa.Column("xp", sa.Text(), nullable=False),
        sa.Column("encounter", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign"], ["campaigns.id"], name=op.f("fk_characters_campaign"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["encounter"],
            ["encounters.id"],
            name=op.f("fk_characters_encounter"),
            ondelete="SET NULL",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_characters")),
        sa.UniqueConstraint(
            "campaign", "folded_name", name=op.f("uq_characters_campaign_folded_name")
        ),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_characters_encounter"), "characters", ["encounter"], unique=False)
    op.create_index(op.f("ix_characters_owner"), "characters", ["owner"], unique=False)
    op.create_table(
        "outbox",
        sa.Column("id", _ID, nullable=False),
        sa.Column("encounter", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("member", sa.BigInteger(), nullable=True),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("nonce", sa.Text(), nullable=False),
        sa.Column("due", sa.Double(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("parts_sent", sa.Integer(), nullable=False),
        sa.Column("events", sa.LargeBinary(), nullable=True),
        sa.Column("snapshot", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["encounter"], ["encounters.id"], name=op.f("fk_outbox_encounter"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_outbox")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_outbox_encounter"), "outbox", ["encounter"], unique=False)
    op.create_table(
        "participants",
        sa.Column("encounter", sa.BigInteger(), nullable=False),
        sa.Column("member", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["encounter"],
            ["encounters.id"],
            name=op.f("fk_participants_encounter"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("encounter", "member", name=op.f("pk_participants")),
    )
    op.create_index(op.f("ix_participants_member"), "participants", ["member"], unique=False)
    op.create_table(
        "revisions",
        sa.Column("encounter", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("events", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["encounter"],
            ["encounters.id"],
            name=op.f("fk_revisions_encounter"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("encounter", "number", name=op.f("pk_revisions")),
    )
    op.create_table(
        "undo_steps",
        sa.Column("id", _ID, nullable=False),
        sa.Column("campaign", sa.BigInteger(), nullable=False),
        sa.Column("channel", sa.BigInteger(), nullable=False),
        sa.Column("encounter", sa.BigInteger(), nullable=True),
        sa.Column("effects", sa.Text(), nullable=False),
        sa.Column("snapshot", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign"], ["campaigns.id"], name=op.f("fk_undo_steps_campaign"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["encounter"],
            ["encounters.id"],
            name=op.f("fk_undo_steps_encounter"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_undo_steps")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_undo_steps_campaign_channel_id"),
        "undo_steps",
        ["campaign", "channel", "id"],
        unique=False,
    )
    op.create_index(op.f("ix_undo_steps_encounter"), "undo_steps", ["encounter"], unique=False)
    op.create_table(
        "members",
        sa.Column("campaign", sa.BigInteger(), nullable=False),
        sa.Column("member", sa.BigInteger(), nullable=False),
        sa.Column("gm", sa.Boolean(), nullable=False),
        sa.Column("dms", sa.Boolean(), nullable=False),
        sa.Column("active", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["active"], ["characters.id"], name=op.f("fk_members_active"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["campaign"], ["campaigns.id"], name=op.f("fk_members_campaign"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign", "member", name=op.f("pk_members")),
    )
    op.create_index(op.f("ix_members_active"), "members", ["active"], unique=False)
    op.create_index(op.f("ix_members_member"), "members", ["member"], unique=False)
    op.create_table(
        "xp_awards",
        sa.Column("id", _ID, nullable=False),
        sa.Column("character", sa.BigInteger(), nullable=False),
        sa.Column("xp", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character"],
            ["characters.id"],
            name=op.f("fk_xp_awards_character"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_xp_awards")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_xp_awards_character"), "xp_awards", ["character"], unique=False)
