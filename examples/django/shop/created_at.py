"""A created_at that is generated from the key."""

from datetime import UTC, datetime, timedelta

from django.db import models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.query_utils import DeferredAttribute

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
REFUSAL = "created_at is the id's time. For another time, give the row an id of that time."


class OnlyTimeOfId(DeferredAttribute):
    def __set__(self, row: models.Model, value: datetime | str) -> None:
        time = self.field.output_field.to_python(value)
        since_epoch = row.pk and timedelta(milliseconds=row._meta.pk.milliseconds(row.pk))
        if not since_epoch or time != EPOCH + since_epoch:
            raise ValueError(REFUSAL)
        row.__dict__[self.field.attname] = time


class TimeOfId(models.GeneratedField):
    """Refuses another value, from code or a fixture. A GeneratedField would ignore it."""

    descriptor_class = OnlyTimeOfId


class KeyedByTime(models.QuerySet):
    def update(self, **values: object) -> int:
        if "created_at" in values:
            raise ValueError(REFUSAL)
        return super().update(**values)


class UsesKeyForTime(models.BaseConstraint):
    """For a plain uuid key. NOT NULL lets the key give the order of created_at, and the statistics
    object makes the server load the extension. Django has no words for either."""

    def create_sql(self, model: type[models.Model], editor: BaseDatabaseSchemaEditor) -> str:
        table, name = map(editor.quote_name, (model._meta.db_table, self.name))
        return (
            f"ALTER TABLE {table} ALTER created_at SET NOT NULL;"
            f" CREATE STATISTICS {name} ON (uuidv7_time(id)) FROM {table}"
        )

    def constraint_sql(self, model: type[models.Model], editor: BaseDatabaseSchemaEditor) -> None:
        editor.deferred_sql.append(self.create_sql(model, editor))

    def remove_sql(self, model: type[models.Model], editor: BaseDatabaseSchemaEditor) -> str:
        return f"DROP STATISTICS {editor.quote_name(self.name)}"

    def validate(self, *arguments: object, **options: object) -> None:
        pass

    def __eq__(self, other: object) -> bool:
        return isinstance(other, UsesKeyForTime) and other.name == self.name
