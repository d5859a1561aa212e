"""Who reads which journal entries."""

from django.db.models import Q, QuerySet

from forcesheet.campaigns.models import Member
from forcesheet.chronicle.models import JournalEntry


def entries_for(viewer: Member) -> QuerySet[JournalEntry]:
    """Newest first: the public ones and the viewer's own."""
    entries = JournalEntry.objects.filter(campaign=viewer.campaign).order_by("-pk")
    return entries.filter(Q(secret=False) | Q(author=viewer.user_id))
