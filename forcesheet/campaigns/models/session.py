from django.db import models
from django.utils import timezone

from forcesheet.campaigns import columns
from forcesheet.campaigns.models.rows import CampaignRow, CharacterRow


class Session(CampaignRow):
    most = None
    gm_only = frozenset({"gm_notes"})

    number = models.PositiveIntegerField(editable=False)
    title = columns.Text()
    recap = columns.Prose(help_text="Everyone can read this.")
    gm_notes = columns.Prose("GM notes", help_text="Players never see these.")
    started = models.DateTimeField(default=timezone.now, editable=False)
    ended = models.DateTimeField(null=True, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="session_once")]

    def __str__(self) -> str:
        return f"Session {self.number}"


class Attendance(CharacterRow):
    """A player character was there as a session ended."""

    most = None

    session = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "session"], name="came_once")]
