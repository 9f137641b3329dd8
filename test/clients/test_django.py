import django
from django.conf import settings
from django.db import models

from known_row import old_id, old_uuid, since

settings.configure(
    DATABASES={"default": {"ENGINE": "django.db.backends.postgresql", "NAME": "postgres"}},
    USE_TZ=True,
)
django.setup()


# manual: begin
class UlidField(models.Field):
    db_returning = True

    def db_type(self, connection):
        return "ulid"


def new_ulid():
    return models.Func(function="gen_ulid", output_field=UlidField())


class Order(models.Model):
    id = UlidField(primary_key=True, default=new_ulid)
    parent = UlidField(null=True)
    total = models.IntegerField()

    class Meta:
        app_label = "shop"
        db_table = "orders"


order = Order.objects.create(parent=None, total=2)
by_string = Order.objects.get(id=old_id)
by_list = Order.objects.filter(id__in=[old_id, order.id]).order_by("id")
by_uuid = Order.objects.get(id=old_uuid)
recent = Order.objects.filter(id__gte=since)
# manual: end

assert (by_string.total, list(by_list), by_uuid) == (1, [by_string, order], by_string)
assert [(row.id, row.parent) for row in recent] == [(order.id, None)]
