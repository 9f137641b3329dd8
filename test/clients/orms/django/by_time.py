import sys
from datetime import UTC, datetime, timedelta

import django
from django.apps import apps
from django.db import connection
from django.db.models import Q

django.setup()
rows = apps.get_model("shop", sys.argv[1][:-1]).objects
start = datetime(2026, 1, 5, 10, tzinfo=UTC)
last = rows.get(total=10_000)
before = Q(created_at__lt=last.created_at) | Q(created_at=last.created_at, id__lt=last.id)


def count(query):
    connection.close()
    return len(query)


print(
    count(rows.filter(created_at__gte=start, created_at__lt=start + timedelta(hours=1))),
    count(rows.order_by("-created_at")[:20]),
    count(rows.filter(created_at__date=start.date())),
    count(rows.filter(before).order_by("-created_at", "-id")[:20]),
)
