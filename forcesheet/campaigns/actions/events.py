"""Actions on earlier events."""

from forcesheet.campaigns.editing import add_missing_sheets
from forcesheet.campaigns.forms import Form, Id
from forcesheet.campaigns.models import Audience, Campaign, Line
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Who, campaign_action
from forcesheet.campaigns.undo import undo
from forcesheet.campaigns.visibility import find_event
from forcesheet.rules.errors import NotAllowed


class EventForm(Form):
    event: Id


@campaign_action("event.undo", "Undo", EventForm, Kind.UNDO, who=Who.MEMBER, undoable=False)
def undo_event(play: Play, campaign: Campaign, form: EventForm) -> None:
    event = find_event(play.member, form.event).event
    played = campaign.system_keys
    undo(play, event)
    if campaign.system_keys != played:
        add_missing_sheets(play)
    for line in event.lines.order_by("pk"):
        about = play.any_character(line.character_id) if line.character_id else None
        play.tell(f"Undone: {line.text}", about, to=Audience(line.audience))


def can_be_revealed(line: Line) -> bool:
    """Private notes and hidden characters' doings are not rolls, and stay private."""
    return line.audience == Audience.GM and bool(line.detail.get("dice") or line.tag == "secret")


@campaign_action("event.reveal", "Reveal", EventForm, Kind.ROLL)
def reveal(play: Play, campaign: Campaign, form: EventForm) -> None:
    """Tell the party a secret roll, and show them what it left behind."""
    told = find_event(play.member, form.event)
    lines = [line for line in told.lines if can_be_revealed(line)]
    if told.event.undone or not lines:
        raise NotAllowed("There is no secret roll in that event.")
    for line in lines:
        about = play.any_character(line.character_id) if line.character_id else None
        if about and about.hidden:
            raise NotAllowed(f"Reveal {about} to the players first.")
        play.tell(f"Revealed: {line.text}", about)
        play.lines[-1].detail = line.detail
    for change in told.event.changes.filter(secret=True):
        for row in change.tracked_model._default_manager.filter(pk=change.row):
            if row.is_secret:
                row.assume({"secret": False})
                row.save()
