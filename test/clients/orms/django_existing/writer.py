from datetime import timedelta
from pathlib import Path

import django
from django.apps import apps
from django.db import transaction

django.setup()
orders = apps.get_model("shop", "Order").objects
while not Path("stop").exists():
    with transaction.atomic():
        order = orders.create(total=1)
        order.line_set.create(amount=1)
    with transaction.atomic():
        order.line_set.create(amount=2)
        order.total = 3
        order.save()
    recent = orders.filter(created_at__gte=order.created_at - timedelta(milliseconds=1))
    assert order in recent.filter(total=3, line__amount=2)
    print(order.id, flush=True)
