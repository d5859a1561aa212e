"""Mends what 1.0.0 left readable, or in the wrong hands."""

from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import F

from forcesheet.chronicle.privacy import forget, withdraw


def mend(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("chronicle", "JournalEntry").objects
    for entry in list(entries.filter(secret=True).only("secret", "author")):
        withdraw(apps, entry)
    forget(apps, None)
    # A restore gave every entry to whoever restored it.
    entries.filter(secret=False).exclude(author__username=F("author_name")).update(author=None)


class Migration(migrations.Migration):
    dependencies = [
        ("chronicle", "0001_initial"),
        ("campaigns", "0004_search_text"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
