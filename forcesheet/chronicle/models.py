from django.conf import settings
from django.db import models
from django.utils import timezone

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import CampaignRow, Character


class JournalEntry(CampaignRow):
    """Read it through `journal.entries_for`: a private one is kept from the GMs too."""

    most = None

    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    #: Outlives the account, and travels in exports.
    author_name = models.CharField(max_length=150, editable=False)
    #: Whose story it tells.
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    #: The session that was open when it was written.
    session = models.PositiveIntegerField(null=True, editable=False)
    written = models.DateTimeField(default=timezone.now, editable=False)
    title = columns.Text()
    text = columns.Prose()
    secret = models.BooleanField("private", default=False)

    class Meta:
        verbose_name_plural = "journal entries"

    def __str__(self) -> str:
        return self.title or "Untitled"
