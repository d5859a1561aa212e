"""Deleting an account, and what becomes of its campaigns."""

from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Count, Q
from django.dispatch import Signal

from forcesheet.accounts.models import User
from forcesheet.campaigns.lifecycle import leftovers
from forcesheet.campaigns.lifecycle.deleting import abandon_campaign
from forcesheet.campaigns.models import Campaign, Event
from forcesheet.campaigns.perform import perform
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.turns import batches, short_turn

#: Sent with `user`, while events still name the account that is being deleted.
account_closing = Signal()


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
            abandon_campaign(user, campaign.pk)
        account_closing.send(None, user=user)
    for campaign in ahead.deleted:
        leftovers.clear(campaign.pk)
    for events in batches(Event.objects.filter(actor=user)):
        with short_turn():
            events.update(actor=None)
    user.delete()
