from dataclasses import replace
from typing import Any

from forcesheet.campaigns.engine import access
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.registry import Action, Preview, odds_labels


def preview(
    viewer: Member, action: Action, subject: Character | Campaign, params: Any
) -> Preview | None:
    """Refuses as the action would, as far as the viewer may know. None: it has no preview."""
    access.require_right(viewer, action, subject)
    access.require_ready(viewer, action, subject)
    form = action.read(subject, params)
    if action.preview is None:
        return None
    shown, labels = action.preview(viewer, subject, form), odds_labels(action.system)
    return replace(shown, labels={**labels.chances, **labels.facts, **shown.labels})
