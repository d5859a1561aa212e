"""Founding, joining and deleting a campaign: the writes that start from no membership."""

from typing import Any

from django.db import transaction

from forcesheet.accounts.limits import throttle_misses
from forcesheet.accounts.models import User
from forcesheet.campaigns.editing.edits import NewCampaign, edit_campaign
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.engine.announcing import News, publish
from forcesheet.campaigns.forms import Form, parse
from forcesheet.campaigns.lifecycle import leftovers
from forcesheet.campaigns.models import Campaign, Event, Invitation, Member
from forcesheet.campaigns.models.tracking import recording
from forcesheet.campaigns.perform import Done, require_plain_key, run_and_record
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Action, Kind, Who
from forcesheet.rules.errors import NotAllowed, NotFound, TooLarge

MOST_MEMBERS = 200


def _found(play: Play, campaign: Campaign, form: Form) -> None:
    edit_campaign(play, form)
    play.tell(f"{play.member} begins the campaign {campaign}.")


def _join(play: Play, campaign: Campaign, form: Form) -> None:
    play.membership_changed = True
    play.tell(f"{play.member} joins the campaign.")


# Not in the registry: no route takes them by name, and neither can be undone.
_FOUND = Action("campaign.create", "Begin", Campaign, NewCampaign, _found, Who.GM, Kind.TABLE)
_JOIN = Action("member.join", "Join", Campaign, Form, _join, Who.MEMBER, Kind.TABLE)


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


def find_invitation(code: str) -> Invitation:
    invitations = Invitation.objects.select_related("campaign")
    if code.isprintable() and (invitation := invitations.filter(code=code).first()):
        return invitation
    raise NotFound("This invitation is not valid. Ask the GM for a new one.")


def try_invitation(code: str, guesser: str) -> Invitation:
    """Look up a code from outside, where wrong guesses count against whoever makes them."""
    with throttle_misses("invitations", guesser, 20, 15 * 60):
        return find_invitation(code)


def require_admitting(campaign: Campaign) -> None:
    if campaign.archived:
        raise NotAllowed(f"{campaign} is archived, so no one can join until a GM brings it back.")


def join(user: User, code: str) -> Member:
    """Someone who is a member already keeps their role."""
    with transaction.atomic(), recording() as recorder:
        campaigns = Campaign.objects.select_for_update(no_key=True)
        list(campaigns.filter(pk=find_invitation(code).campaign_id))
        # Found again, since the campaign may have been deleted while this waited for its lock.
        campaign = find_invitation(code).campaign
        member, new = Member.objects.get_or_create(campaign=campaign, user=user)
        member.campaign, member.user = campaign, user
        if new:
            require_admitting(campaign)
            if campaign.members.count() > MOST_MEMBERS:
                raise TooLarge(f"A campaign holds at most {MOST_MEMBERS} people.")
            run_and_record(Play(member, recorder), _JOIN, campaign, Form(), "")
        return member


def delete_campaign(user: User, pk: int) -> None:
    """Permanent, history and all."""
    abandon_campaign(user, pk)
    leftovers.clear(pk)


def abandon_campaign(user: User, pk: int) -> None:
    """Put it out of everyone's reach at one stroke, for `leftovers.clear` to delete."""
    with transaction.atomic():
        member = access.membership(user, "campaign", pk, lock=True)
        access.require_gm(member)
        leftovers.mark(pk)
        member.campaign.invitations.all().delete()
        member.campaign.members.all().delete()
        publish(News(pk, {"all": True}, {"all": True}, recheck=True))
