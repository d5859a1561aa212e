from typing import Annotated

from forcesheet.campaigns.editing import edits
from forcesheet.campaigns.forms import Form, Shown
from forcesheet.campaigns.history.narration import listed, tell_changes
from forcesheet.campaigns.models import Campaign
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, campaign_action
from forcesheet.campaigns.systems import systems_of
from forcesheet.rules.errors import NotAllowed


@campaign_action("campaign.edit", "Edit the campaign", edits.CampaignEdit, Kind.EDIT)
def edit(play: Play, campaign: Campaign, form: Form) -> None:
    played = systems_of(campaign)
    edits.edit_campaign(play, form)
    if systems_of(campaign) != played:
        play.tell(f"The campaign now plays {listed([one.name for one in systems_of(campaign)])}.")
    tell_changes(play, new_rows=systems_of(campaign) == played)


class ArchiveForm(Form):
    archived: Annotated[bool, Shown("hidden")] = True


@campaign_action(
    "campaign.archive",
    "Archive",
    ArchiveForm,
    Kind.TABLE,
    when_archived=True,
    undoable=False,
    help="Everyone can still read it, but nothing changes until a GM brings it back.",
)
def archive(play: Play, campaign: Campaign, form: ArchiveForm) -> None:
    if campaign.archived == form.archived:
        raise NotAllowed(f"{campaign} is {'' if form.archived else 'not '}archived.")
    campaign.archived = form.archived
    campaign.save()
    play.tell(f"{campaign} is {'archived' if form.archived else 'back in play'}.")
