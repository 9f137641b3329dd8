"""Installs the extension, in the test database too. makemigrations writes the next migration."""

from django.contrib.postgres.operations import CreateExtension
from django.db import migrations


class Migration(migrations.Migration):
    operations = [CreateExtension("ulid")]
