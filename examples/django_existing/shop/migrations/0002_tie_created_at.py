"""Switches to keys of version 7, and ties created_at to them.

Processes that still run the old code may write keys of version 4 for one more day.
"""

from django.contrib.postgres.operations import CreateExtension
from django.db import migrations, models

from shop.ids import uuid7

TIE = """DO $$ BEGIN
    EXECUTE format('ALTER TABLE {table} ADD CONSTRAINT created_with_id'
                   ' CHECK (id_time_within(id, created_at, %L, others_before => %L)) NOT VALID',
                   '1 hour', now() + '1 day');
    CREATE STATISTICS {table}_time ON (uuidv7_time(id)) FROM {table};
END $$"""
UNTIE = "ALTER TABLE {table} DROP CONSTRAINT created_with_id; DROP STATISTICS {table}_time"
LOCK = "CALL id_lock_briefly('shop_order', 'shop_line')"
TABLES = ("shop_order", "shop_line")


class Migration(migrations.Migration):
    dependencies = [("shop", "0001_initial")]
    operations = [
        *(
            migrations.AlterField(
                model,
                "id",
                models.UUIDField(primary_key=True, default=uuid7, editable=False, serialize=False),
            )
            for model in ("order", "line")
        ),
        CreateExtension("ulid"),
        migrations.RunSQL(
            [LOCK, *(TIE.format(table=table) for table in TABLES)],
            [LOCK, *(UNTIE.format(table=table) for table in TABLES)],
        ),
    ]
