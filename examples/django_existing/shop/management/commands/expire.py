"""Needs the extension or its portable edition, and none of the migrations."""

from django.core.management.base import BaseCommand
from django.db import connection

# Django's foreign keys do not cascade in the database, so an order stays until its lines have gone.
TABLES = ["shop_line", "shop_order"]
EXPIRE = "CALL id_expire(%s, keep => '2 years', time_column => 'created_at', time_limit => '1 h')"


class Command(BaseCommand):
    help = "Deletes old lines and orders. Run it every night."

    def handle(self, **options: object) -> None:
        with connection.cursor() as cursor:
            for table in TABLES:
                cursor.execute(EXPIRE, [table])
                deleted, finished = cursor.fetchone()
                self.stdout.write(f"{table}: {deleted} deleted{'' if finished else ', some left'}")
