"""Deleting a campaign."""

from django.db import transaction

from forcesheet.accounts.models import User
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.engine.announcing import News, publish
from forcesheet.campaigns.lifecycle import leftovers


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
