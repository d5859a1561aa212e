"""Founding a campaign."""

from typing import Any

from django.db import transaction

from forcesheet.accounts.models import User
from forcesheet.campaigns.editing.edits import NewCampaign, edit_campaign
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.forms import Form, parse
from forcesheet.campaigns.models import Campaign, Event, Member
from forcesheet.campaigns.models.tracking import recording
from forcesheet.campaigns.perform import Done, require_plain_key, run_and_record
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Action, Kind, Who


def _found(play: Play, campaign: Campaign, form: Form) -> None:
    edit_campaign(play, form)
    play.tell(f"{play.member} begins the campaign {campaign}.")


# Not in the registry: no route takes it by name, and it cannot be undone.
_FOUND = Action("campaign.create", "Begin", Campaign, NewCampaign, _found, Who.GM, Kind.TABLE)


def create_campaign(user: User, params: Any, key: str = "") -> Done:
    require_plain_key(key)
    form = parse(NewCampaign, params)
    with transaction.atomic(), recording() as recorder:
        # There is no campaign to lock yet, so repeats of one request queue on the account.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if key:
            for event in Event.objects.filter(actor=user, request_key=key, action=_FOUND.name):
                member = access.membership(user, "campaign", event.campaign_id)
                return Done(event, member, member.campaign, None)
        campaign = Campaign.objects.create(name=dict(form)["name"])
        member = Member.objects.create(campaign=campaign, user=user, is_gm=True)
        return run_and_record(Play(member, recorder), _FOUND, campaign, form, key)
