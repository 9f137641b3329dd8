from django.db import models
from django.db.models.functions import Cast

from .fields import UlidField, UuidField


class Order(models.Model):
    """A plain uuid key."""

    id = UuidField(primary_key=True, editable=False, db_default=models.Func(function="gen_uuidv7"))
    created_at = models.GeneratedField(
        expression=models.Func("id", function="uuidv7_time", output_field=models.DateTimeField()),
        output_field=models.DateTimeField(),
        db_persist=True,
    )
    total = models.IntegerField(default=0)

    class Meta:
        db_table = "orders"
        # Django cannot make a generated column NOT NULL. This lets the key give the order.
        constraints = [
            models.CheckConstraint(name="has_time", condition=models.Q(created_at__isnull=False))
        ]


class Event(models.Model):
    """A key of the type ulid."""

    id = UlidField(primary_key=True, editable=False, db_default=models.Func(function="gen_ulid"))
    created_at = models.GeneratedField(
        expression=Cast("id", models.DateTimeField()),
        output_field=models.DateTimeField(),
        db_persist=True,
    )
    total = models.IntegerField(default=0)

    class Meta:
        db_table = "events"


class Note(models.Model):
    order = models.ForeignKey(Order, models.CASCADE)
    event = models.ForeignKey(Event, models.CASCADE)
