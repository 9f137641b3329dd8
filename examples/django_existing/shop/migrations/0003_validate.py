"""Reads the tables, and blocks no writer. If it fails, it can be run again."""

from django.db import migrations

DROP = "DROP INDEX CONCURRENTLY IF EXISTS {table}_version_7"
STEPS = [
    "ALTER TABLE {table} VALIDATE CONSTRAINT created_with_id",
    DROP,
    "CREATE INDEX CONCURRENTLY {table}_version_7 ON {table} (id) WHERE uuidv7_time(id) IS NOT NULL",
]


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("shop", "0002_tie_created_at")]
    operations = [
        migrations.RunSQL([step.format(table=table) for step in STEPS], [DROP.format(table=table)])
        for table in ("shop_order", "shop_line")
    ]
