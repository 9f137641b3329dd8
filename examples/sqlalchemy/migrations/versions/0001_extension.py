"""Installs the extension. `alembic revision --autogenerate` writes the next migration."""

from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.execute("CREATE EXTENSION IF NOT EXISTS ulid")


def downgrade() -> None:
    op.execute("DROP EXTENSION ulid")
