"""Deleting an account, and what becomes of its campaigns."""

from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Count, Q

from forcesheet.accounts.models import User
from forcesheet.campaigns.lifecycle import delete_campaign
from forcesheet.campaigns.models import Campaign
from forcesheet.campaigns.perform import perform
from forcesheet.campaigns.registry import ACTIONS


@dataclass
class Consequences:
    left: list[Campaign] = field(default_factory=list)
    #: No one else is in these.
    deleted: list[Campaign] = field(default_factory=list)
    #: These would have players and no GM, so they stand in the way.
    leaderless: list[Campaign] = field(default_factory=list)


def consequences(user: User) -> Consequences:
    others = ~Q(members__user=user)
    campaigns = Campaign.objects.filter(pk__in=user.memberships.values("campaign")).annotate(
        others=Count("members", filter=others),
        other_gms=Count("members", filter=others & Q(members__is_gm=True)),
    )
    found = Consequences()
    for campaign in campaigns.order_by("pk"):
        if campaign.other_gms:
            found.left.append(campaign)
        elif campaign.others:
            found.leaderless.append(campaign)
        else:
            found.deleted.append(campaign)
    return found


def delete_account(user: User) -> None:
    with transaction.atomic():
        # Locked first, so that no one joins a campaign between counting it empty and deleting it.
        theirs = Campaign.objects.filter(pk__in=user.memberships.values("campaign"))
        list(theirs.select_for_update(no_key=True).order_by("pk"))
        ahead = consequences(user)
        for campaign in ahead.leaderless + ahead.left:
            perform(user, ACTIONS["member.leave"], campaign.pk, {})
        for campaign in ahead.deleted:
            delete_campaign(user, campaign.pk)
        user.delete()
