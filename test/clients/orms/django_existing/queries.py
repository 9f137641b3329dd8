from datetime import timedelta

import django
from django.apps import apps
from django.db import connection
from django.utils import timezone

django.setup()
day = (timezone.now().replace(day=1) + timedelta(days=32)).replace(day=2)
for name in ("Order", "Line"):
    rows = apps.get_model("shop", name).objects
    connection.close()
    assert rows.filter(created_at__range=(day, day + timedelta(days=1))).count() == 24
    assert rows.filter(created_at__date=day.date()).count() == 24
    row = rows.filter(created_at__range=(day, day + timedelta(days=1))).latest("created_at")
    row.refresh_from_db()
    row.save()
