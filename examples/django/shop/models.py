from django.db import models
from django.db.models.functions import Cast

from .created_at import KeyedByTime, TimeOfId, UsesKeyForTime
from .fields import UlidField, UuidField


class Order(models.Model):
    """A plain uuid key."""

    id = UuidField(
        primary_key=True, editable=False, blank=True, db_default=models.Func(function="gen_uuidv7")
    )
    created_at = TimeOfId(
        expression=models.Func("id", function="uuidv7_time", output_field=models.DateTimeField()),
        output_field=models.DateTimeField(),
        db_persist=True,
    )
    total = models.IntegerField(default=0)

    objects = KeyedByTime.as_manager()

    class Meta:
        db_table = "orders"
        constraints = [UsesKeyForTime(name="orders_time")]


class Event(models.Model):
    """A key of the type ulid."""

    id = UlidField(
        primary_key=True, editable=False, blank=True, db_default=models.Func(function="gen_ulid")
    )
    created_at = TimeOfId(
        expression=Cast("id", models.DateTimeField()),
        output_field=models.DateTimeField(),
        db_persist=True,
    )
    total = models.IntegerField(default=0)

    objects = KeyedByTime.as_manager()

    class Meta:
        db_table = "events"


class Note(models.Model):
    order = models.ForeignKey(Order, models.CASCADE)
    event = models.ForeignKey(Event, models.CASCADE)
