"""Only the keys' default has changed. It was uuid.uuid4."""

from django.db import models

from .ids import uuid7


class Order(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid7, editable=False)
    total = models.IntegerField()
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    updated_at = models.DateTimeField(auto_now=True)


class Line(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid7, editable=False)
    order = models.ForeignKey(Order, models.CASCADE)
    amount = models.IntegerField()
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
