"""Forms that take long to check, and so are checked before the campaign is locked."""

from typing import Any

from forcesheet.accounts.models import User
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.forms import Form, parse
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.registry import Action
from forcesheet.campaigns.visibility import view_campaign, view_character


class SlowForm(Form):
    """Its validators do heavy work, such as decoding an image."""

    def work_ahead(self, viewer: Member) -> None:
        """Work out what can be with no lock. The action must check that it still holds."""


def checked_ahead(user: User, action: Action, subject_id: int, params: Any) -> Any:
    """A slow form, filled, for someone who may take the action. Other parameters pass as given."""
    if not issubclass(action.form, SlowForm):
        return params
    if action.on is Character:
        viewer, character = view_character(user, subject_id)
        access.require_right(viewer, action, character)
    else:
        viewer = view_campaign(user, subject_id)
        access.require_right(viewer, action, viewer.campaign)
    form = parse(action.form, params)
    form.work_ahead(viewer)
    return form
