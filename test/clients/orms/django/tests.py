import tempfile
from datetime import timedelta

from django.contrib.auth.models import User
from django.core import serializers
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.test import TestCase
from shop.models import Event, Note, Order


class Keys(TestCase):
    def test_one_row_and_many_are_saved_once(self):
        for model in (Order, Event):
            rows = [model.objects.create(), *model.objects.bulk_create([model(), model()])]
            for row in rows:
                row.total = 5
                row.save()
            self.assertEqual(list(model.objects.filter(total=5).order_by("id")), rows)
            self.assertEqual(model.objects.count(), 3)
            self.assertTrue(all(row.created_at for row in rows))

    def test_foreign_keys_and_fixtures(self):
        order, event = Order.objects.create(), Event.objects.create()
        Note.objects.create(order=order, event=event)
        with tempfile.NamedTemporaryFile(suffix=".json") as fixture:
            call_command("dumpdata", "shop", output=fixture.name, verbosity=0)
            Order.objects.all().delete()
            Event.objects.all().delete()
            call_command("loaddata", fixture.name, verbosity=0)
        note = Note.objects.select_related("order", "event").get()
        self.assertEqual((note.order, note.event), (order, event))
        self.assertEqual(note.event.created_at, event.created_at)

    def test_validation(self):
        for model in (Order, Event):
            model().full_clean()
            model.objects.create().full_clean()

    def test_another_time_is_refused(self):
        for model in (Order, Event):
            row = model.objects.create()
            earlier = row.created_at - timedelta(days=1)
            fixture = serializers.serialize("python", [row])
            fixture[0]["fields"]["created_at"] = earlier
            self.assertRaisesRegex(ValueError, "id's time", model, created_at=earlier)
            self.assertRaisesRegex(ValueError, "id's time", setattr, row, "created_at", earlier)
            self.assertRaisesRegex(
                ValueError, "id's time", model.objects.update, created_at=earlier
            )
            self.assertRaisesRegex(
                ValueError, "id's time", list, serializers.deserialize("python", fixture)
            )

    def test_admin(self):
        self.client.force_login(User.objects.create_superuser("admin"))
        for model in (Order, Event):
            pages = f"/admin/shop/{model.__name__.lower()}/"
            self.assertRedirects(self.client.post(f"{pages}add/", {"total": 1}), pages)
            change = f"{pages}{model.objects.get().id}/change/"
            self.assertEqual(self.client.get(change).status_code, 200)
            self.assertRedirects(self.client.post(change, {"total": 2}), pages)
            self.assertEqual(model.objects.get().total, 2)
            self.assertContains(self.client.get(f"{pages}junk/change/", follow=True), "t exist")
        keys = {"order": Order.objects.get().id, "event": Event.objects.get().id}
        add = "/admin/shop/note/add/"
        self.assertContains(self.client.post(add, {**keys, "event": "junk"}), "errorlist")
        self.assertEqual(self.client.post(add, keys).status_code, 302)

    def test_malformed_ids(self):
        for model, path in ((Order, "orders"), (Event, "events")):
            key = str(model.objects.create().id)
            self.assertEqual(self.client.get(f"/{path}/{key}/").json()["id"], key)
            self.assertEqual(self.client.get(f"/{path}/junk/").status_code, 404)
            self.assertRaises(ValidationError, model.objects.filter, id="junk")
