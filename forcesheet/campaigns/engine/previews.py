from typing import Any

from forcesheet.campaigns.engine import access
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.registry import Action, Preview


def preview(
    viewer: Member, action: Action, subject: Character | Campaign, params: Any
) -> Preview | None:
    """Refuses as the action would, as far as the viewer may know. None: it has no preview."""
    access.require_right(viewer, action, subject)
    access.require_ready(viewer, action, subject)
    form = action.read(subject, params)
    return action.preview(viewer, subject, form) if action.preview else None
