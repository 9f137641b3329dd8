import re

from django.core.exceptions import ValidationError
from django.db import models
from django.urls.converters import StringConverter

ULID = "[0-7][0-9A-HJKMNP-TV-Za-hjkmnp-tv-z]{25}"


class FilledByDatabase(models.Field):
    """After bulk_create, Django 5.2 reads back only a key that was None. Any other keeps its
    db_default, and save() would insert the row again. Django 6 does not need this."""

    def get_default(self) -> None:
        return None

    def pre_save(self, model_instance: models.Model, add: bool) -> object:
        value = super().pre_save(model_instance, add)
        return self.db_default if value is None and self.has_db_default() else value


class UuidField(FilledByDatabase, models.UUIDField):
    def milliseconds(self, value: object) -> int:
        return self.to_python(value).int >> 80


class UlidField(FilledByDatabase):
    def db_type(self, connection: object) -> str:
        return "ulid"

    def to_python(self, value: object) -> str | None:
        if value is None:
            return None
        if not re.fullmatch(ULID, str(value)):
            raise ValidationError(f"{value!r} is not a valid ULID.", code="invalid")
        return str(value).upper()

    def get_prep_value(self, value: object) -> str | None:
        return self.to_python(super().get_prep_value(value))

    def milliseconds(self, value: object) -> int:
        digits = str.maketrans("JKMNPQRSTVWXYZ", "IJKLMNOPQRSTUV")
        return int(str(value)[:10].upper().translate(digits), 32)


class UlidConverter(StringConverter):
    """For <ulid:pk> in a URL, so that a malformed id is not found."""

    regex = ULID
