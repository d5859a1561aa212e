"""Lets searches ignore accents, and find the recaps and GM notes that are already stored."""

from typing import Any

from django.db import migrations, models

from forcesheet.campaigns.history.quoted_notes import quote_stored
from forcesheet.campaigns.models import Line

BATCH = 2_000


def refold(apps: Any, schema_editor: Any) -> None:
    stored = apps.get_model("campaigns", "Line")
    lines, after = stored.objects.order_by("pk"), 0
    while batch := list(lines.filter(pk__gt=after).values_list("pk", "folded")[:BATCH]):
        for pk, folded in batch:
            if (plain := Line.search_form(folded)) != folded:
                lines.filter(pk=pk).update(folded=plain)
        after = batch[-1][0]
    quote_stored(apps.get_model("campaigns", "Change").objects, stored)
    apps.get_model("campaigns", "Stretch").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_leftover")]

    operations = [
        migrations.AddField("stretch", "marks", models.TextField(default="")),
        migrations.RunPython(refold, migrations.RunPython.noop),
    ]
