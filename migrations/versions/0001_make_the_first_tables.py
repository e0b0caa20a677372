"""Make the first tables"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("guild", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("channel", sa.BigInteger(), nullable=True),
        sa.Column("ended", sa.Boolean(), nullable=False),
        sa.Column("entries", sa.Integer(), nullable=False),
        sa.Column("public_entries", sa.Integer(), nullable=False),
        sa.Column("next_id", sa.Integer(), nullable=False),
        sa.Column("draws", sa.BigInteger(), nullable=False),
        sa.Column("hidden_draws", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("campaigns_pk")),
    )
    op.create_index(op.f("campaigns_guild_ix"), "campaigns", ["guild"], unique=False)
    op.create_table(
        "departures",
        sa.Column("guild", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("guild", name=op.f("departures_pk")),
    )
    op.create_table(
        "erasures",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("key", "at", name=op.f("erasures_pk")),
    )
    op.create_table(
        "memos",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("memos_pk")),
    )
    op.create_table(
        "battles",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("battles_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("battles_pk")),
    )
    op.create_table(
        "deadlines",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("deadlines_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("deadlines_pk")),
    )
    op.create_index(op.f("deadlines_at_ix"), "deadlines", ["at"], unique=False)
    op.create_table(
        "facts",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("facts_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("facts_pk")),
    )
    op.create_table(
        "links",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("channel", sa.BigInteger(), nullable=False),
        sa.Column("message", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("links_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "number", name=op.f("links_pk")),
    )
    op.create_table(
        "members",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("user", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("members_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("members_pk")),
        sa.UniqueConstraint("campaign_id", "user", name=op.f("members_campaign_id_user_uq")),
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=False), nullable=False),
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("lane", sa.Text(), nullable=False),
        sa.Column("post", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("made", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("due", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("attempts", sa.Integer(), server_default="0", nullable=False),
        sa.Column("trouble", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("outbox_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("outbox_pk")),
    )
    op.create_index(
        op.f("outbox_campaign_id_lane_id_ix"), "outbox", ["campaign_id", "lane", "id"], unique=False
    )
    op.create_table(
        "places",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("channel", sa.BigInteger(), nullable=True),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("board_channel", sa.BigInteger(), nullable=True),
        sa.Column("board_message", sa.BigInteger(), nullable=True),
        sa.Column("board_wanted", sa.Integer(), server_default="0", nullable=False),
        sa.Column("board_shown", sa.Integer(), server_default="0", nullable=False),
        sa.Column("board_due", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("places_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "key", name=op.f("places_pk")),
        sa.UniqueConstraint("channel", name=op.f("places_channel_uq")),
    )
    op.create_index(
        "places_stale_ix",
        "places",
        ["board_due"],
        unique=False,
        postgresql_where=sa.text("board_wanted > board_shown"),
    )
    op.create_table(
        "seals",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("seals_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("seals_pk")),
    )
    op.create_table(
        "turns",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("turns_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("turns_pk")),
        sa.UniqueConstraint("campaign_id", "number", name=op.f("turns_campaign_id_number_uq")),
    )
    op.create_table(
        "choices",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("owner", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id", "owner"],
            ["members.campaign_id", "members.id"],
            name=op.f("choices_campaign_id_owner_fk"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("choices_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("choices_pk")),
    )
    op.create_table(
        "gangs",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("boss", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id", "boss"],
            ["members.campaign_id", "members.id"],
            name=op.f("gangs_campaign_id_boss_fk"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("gangs_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("gangs_pk")),
    )
    op.create_table(
        "journal",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=True),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("member", sa.Integer(), nullable=True),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("version", sa.SmallInteger(), nullable=False),
        sa.Column("told", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("draws", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("insiders", sa.ARRAY(sa.Integer()), nullable=False),
        sa.Column("undoes", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id", "member"],
            ["members.campaign_id", "members.id"],
            name=op.f("journal_campaign_id_member_fk"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("journal_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "seq", name=op.f("journal_pk")),
        sa.UniqueConstraint("campaign_id", "cause", name=op.f("journal_campaign_id_cause_uq")),
        sa.UniqueConstraint("campaign_id", "number", name=op.f("journal_campaign_id_number_uq")),
    )
    op.create_index(op.f("journal_campaign_id_member_seq_ix"), "journal", ["campaign_id", "member", "seq"])
    op.create_index(
        "journal_undoes_ix",
        "journal",
        ["campaign_id", "undoes"],
        unique=True,
        postgresql_where=sa.text("undoes IS NOT NULL"),
    )
    op.create_table(
        "sheets",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("player", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id", "player"],
            ["members.campaign_id", "members.id"],
            name=op.f("sheets_campaign_id_player_fk"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("sheets_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("sheets_pk")),
    )
    op.create_table(
        "fighters",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("gang", sa.Integer(), nullable=False),
        sa.Column("player", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id", "gang"],
            ["gangs.campaign_id", "gangs.id"],
            name=op.f("fighters_campaign_id_gang_fk"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "player"],
            ["members.campaign_id", "members.id"],
            name=op.f("fighters_campaign_id_player_fk"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fighters_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("fighters_pk")),
    )
    op.create_table(
        "hexes",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("owner", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id", "owner"],
            ["gangs.campaign_id", "gangs.id"],
            name=op.f("hexes_campaign_id_owner_fk"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("hexes_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("hexes_pk")),
    )
    op.create_table(
        "orders",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("gang", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "gang"],
            ["gangs.campaign_id", "gangs.id"],
            name=op.f("orders_campaign_id_gang_fk"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "turn"],
            ["turns.campaign_id", "turns.id"],
            name=op.f("orders_campaign_id_turn_fk"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("orders_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("orders_pk")),
        sa.UniqueConstraint("campaign_id", "turn", "gang", name=op.f("orders_campaign_id_turn_gang_uq")),
    )
    op.create_table(
        "patches",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("scopes", sa.ARRAY(sa.Integer()), nullable=False),
        sa.Column("patch", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "seq"],
            ["journal.campaign_id", "journal.seq"],
            name=op.f("patches_campaign_id_seq_fk"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("patches_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "seq", name=op.f("patches_pk")),
    )
    op.create_table(
        "words",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "seq"],
            ["journal.campaign_id", "journal.seq"],
            name=op.f("words_campaign_id_seq_fk"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("words_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "seq", "position", name=op.f("words_pk")),
    )
    op.create_table(
        "combatants",
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("battle", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "battle"],
            ["battles.campaign_id", "battles.id"],
            name=op.f("combatants_campaign_id_battle_fk"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "id"],
            ["fighters.campaign_id", "fighters.id"],
            name=op.f("combatants_campaign_id_id_fk"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("combatants_campaign_id_fk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("combatants_pk")),
    )
