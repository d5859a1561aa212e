"""Actions on earlier events."""

from typing import Annotated

from pydantic import Field

from forcesheet.campaigns.editing.edits import add_missing_sheets
from forcesheet.campaigns.forms import Form, Id, OneOf
from forcesheet.campaigns.history import revealing
from forcesheet.campaigns.history.undo import undo
from forcesheet.campaigns.models import Audience, Campaign
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Who, campaign_action
from forcesheet.campaigns.visibility import find_event


class EventForm(Form):
    event: Id


@campaign_action("event.undo", "Undo", EventForm, Kind.UNDO, who=Who.MEMBER, undoable=False)
def undo_event(play: Play, campaign: Campaign, form: EventForm) -> None:
    event = find_event(play.member, form.event).event
    played = campaign.system_keys
    undo(play, event)
    revealing.take_back(play, event)
    if campaign.system_keys != played:
        add_missing_sheets(play)
    for line in event.lines.order_by("pk"):
        about = play.any_character(line.character_id) if line.character_id else None
        play.tell(f"Undone: {line.text}", about, to=Audience(line.audience))


class RevealForm(EventForm):
    character: Id | None = Field(None, description="Whose roll, if the event holds several.")
    kind: Annotated[str, OneOf(dict(Kind.choices))] | None = Field(
        None, description="Which roll, if the event holds several of one character’s."
    )


@campaign_action("event.reveal", "Reveal", RevealForm, Kind.ROLL)
def reveal(play: Play, campaign: Campaign, form: RevealForm) -> None:
    """Tell the party a secret roll's final result, and show them what it left behind."""
    revealing.reveal(play, form.event, form.character, form.kind)
