"""Joining a campaign by an invitation."""

from django.db import transaction

from forcesheet.accounts.limits import throttle_misses
from forcesheet.accounts.models import User
from forcesheet.campaigns.forms import Form
from forcesheet.campaigns.models import Campaign, Invitation, Member
from forcesheet.campaigns.models.tracking import recording
from forcesheet.campaigns.perform import run_and_record
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Action, Kind, Who
from forcesheet.rules.errors import NotAllowed, NotFound, TooLarge

MOST_MEMBERS = 200


def _join(play: Play, campaign: Campaign, form: Form) -> None:
    play.membership_changed = True
    play.tell(f"{play.member} joins the campaign.")


# Not in the registry: no route takes it by name, and it cannot be undone.
_JOIN = Action("member.join", "Join", Campaign, Form, _join, Who.MEMBER, Kind.TABLE)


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
