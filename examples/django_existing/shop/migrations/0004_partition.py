"""Partitions each table in a transaction of its own. If it fails, it can be run again.

Rolling it back blocks a table while it moves the rows of all partitions but the largest.
"""

from django.db import migrations

PARTITION = """DO $$ BEGIN
    IF pg_partition_root('{table}') IS NULL THEN
        PERFORM id_partition_table('{table}', step => '1 month', ahead => '3 months');
        DROP INDEX IF EXISTS {table}_version_7;  -- under the locks of that call
    END IF;
END $$"""
BACK = [
    "SELECT id_unpartition_table('{table}', move_rows => true)"
    " WHERE pg_partition_root('{table}') IS NOT NULL",
    "CREATE INDEX CONCURRENTLY IF NOT EXISTS {table}_version_7 ON {table} (id)"
    " WHERE uuidv7_time(id) IS NOT NULL",
]


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("shop", "0003_validate")]
    operations = [
        migrations.RunSQL(
            [PARTITION.format(table=table)], [step.format(table=table) for step in BACK]
        )
        for table in ("shop_order", "shop_line")
    ]
