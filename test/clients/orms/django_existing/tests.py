import tempfile
from datetime import timedelta
from unittest import mock

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import IntegrityError, connection
from django.test import TestCase, TransactionTestCase
from django.utils import timezone

from .models import Line, Order


class Partitioned(TestCase):
    fixtures = ["old_keys.json"]

    def test_the_test_database_is_partitioned(self):
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM id_partitions('shop_line')")
            self.assertGreaterEqual(cursor.fetchone()[0], 4)

    def test_fixtures_with_both_versions(self):
        Order.objects.create(total=1).line_set.create(amount=1)
        before = list(Line.objects.order_by("amount").values_list("id", "order"))
        with tempfile.NamedTemporaryFile(suffix=".json") as fixture:
            call_command("dumpdata", "shop", output=fixture.name, verbosity=0)
            Order.objects.all().delete()
            call_command("loaddata", fixture.name, verbosity=0)
        self.assertEqual(list(Line.objects.order_by("amount").values_list("id", "order")), before)
        self.assertEqual([order.version for _, order in before], [4, 7])

    def test_upserts(self):
        old, new = Order.objects.get(), Order.objects.create(total=0)
        Order.objects.bulk_create(
            [Order(id=old.id, total=1), Order(id=new.id, total=2), Order(total=3)],
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["total"],
        )
        self.assertFalse(Order.objects.update_or_create(id=old.id, defaults={"total": 4})[1])
        self.assertEqual(sorted(Order.objects.values_list("total", flat=True)), [2, 3, 4])

    def test_validation_and_a_frozen_clock(self):
        Order(total=1).full_clean()
        then = timezone.now() - timedelta(days=400)
        with mock.patch("django.utils.timezone.now", return_value=then):
            Order.objects.create(total=1)
        self.assertEqual(Order.objects.filter(created_at=then).count(), 1)

    def test_admin(self):
        self.client.force_login(User.objects.create_superuser("admin"))
        pages = "/admin/shop/order/"
        lines = {"line_set-TOTAL_FORMS": 1, "line_set-INITIAL_FORMS": 0, "line_set-0-amount": 5}
        self.assertRedirects(self.client.post(f"{pages}add/", {"total": 7, **lines}), pages)
        order = Order.objects.get(total=7, line__amount=5)
        listed = self.client.get(pages, {"created_at__year": order.created_at.year})
        self.assertContains(listed, order.id)
        self.assertContains(self.client.get(f"{pages}{order.id}/change/"), order.line_set.get().id)
        self.assertRedirects(self.client.post(f"{pages}{order.id}/delete/", {"post": "yes"}), pages)
        self.assertEqual(Line.objects.count(), 1)


class Committed(TransactionTestCase):
    def test_the_foreign_key_holds(self):
        self.assertRaises(IntegrityError, Line.objects.create, order=Order(total=1), amount=1)
