from django.core.management.base import BaseCommand
from django.db import connection

KEEP = "interval '2 years'"
MAINTAIN = "CALL id_maintain_partitions('{}', step => '1 month', ahead => '3 months', keep => {})"
# The orders of the months that have expired. A key can be an hour older than its created_at.
EXPIRED = (
    f"created_at < least(date_trunc('month', now() - {KEEP}, 'UTC') + '1 hour', now() - {KEEP})"
)

STEPS = [
    # The coming partitions are made first, whatever fails later.
    MAINTAIN.format("shop_order", "NULL"),
    MAINTAIN.format("shop_line", KEEP),
    # Lines that are younger than their order, and rows with keys of version 4, go one by one.
    f"DELETE FROM shop_line WHERE order_id IN (SELECT id FROM shop_order WHERE {EXPIRED})",
    f"DELETE FROM shop_order WHERE {EXPIRED} AND uuidv7_time(id) IS NULL",
    MAINTAIN.format("shop_order", KEEP),
]


class Command(BaseCommand):
    help = "Makes the coming partitions, and removes expired orders. Run it every night."

    def handle(self, **options: object) -> None:
        with connection.cursor() as cursor:
            for step in STEPS:
                cursor.execute(step)
