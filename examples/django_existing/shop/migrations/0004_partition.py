"""Partitions each table in a transaction of its own. If it fails, it can be run again."""

from django.db import migrations

PARTITION = """DO $$ BEGIN
    IF pg_partition_root('{table}') IS NULL THEN
        PERFORM id_partition_table('{table}', step => '1 month', ahead => '3 months');
        DROP INDEX {table}_version_7;
    END IF;
END $$"""


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("shop", "0003_validate")]
    operations = [
        migrations.RunSQL([PARTITION.format(table=table)]) for table in ("shop_order", "shop_line")
    ]
