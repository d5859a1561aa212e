import json
from typing import Any

from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import Character, Owned


class LastImport(Owned):
    """What a character's file last said, so that an update can tell its changes from play's."""

    owner_field = "character"
    most = 20

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    #: The kind of file: a format, or one export of this sheet.
    source = columns.Text(editable=False)
    #: A JSON object: see `importing.marks.Memory`.
    marks = columns.Prose("record of the file", max_length=None, editable=False)

    @property
    def is_secret(self) -> bool:
        """It may hold what only a GM wrote, and no page needs it."""
        return True

    def recall(self) -> dict[str, Any]:
        # A restored archive can hold any text here.
        try:
            marks = json.loads(self.marks)
        except (ValueError, RecursionError):
            return {}
        return marks if isinstance(marks, dict) else {}
