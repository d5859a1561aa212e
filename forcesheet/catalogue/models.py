from django.db import models

from forcesheet.campaigns.models import Campaign


class Addition(models.Model):
    """A campaign's own entry. The history does not track it: a purchase copies it to the sheet."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=40)
    key = models.CharField(max_length=60)
    name = models.CharField(max_length=100)
    #: What a search looks through: see `kinds.folded`.
    words = models.TextField()
    #: A GM typed it, so no file would bring it back.
    typed = models.BooleanField(default=False)
    #: The entry as JSON, without its defaults.
    content = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "kind", "key"], name="addition_once")
        ]
