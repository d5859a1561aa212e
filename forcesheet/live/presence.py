"""Who is connected. It is a lease, so a worker that dies leaves no one online for long."""

from collections.abc import Set
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from forcesheet.campaigns.engine.announcing import News
from forcesheet.campaigns.models import Member
from forcesheet.live.relay import publish

LEASE = timedelta(seconds=60)


def record(here: Set[int], left: Set[int], *, sweep: bool) -> None:
    """Renew these members' leases, end those that left or ran out, and tell GMs of any change."""
    now = timezone.now()
    arriving = Q(pk__in=here) & (Q(online_until=None) | Q(online_until__lte=now))
    leaving = Q(pk__in=left, online_until__isnull=False)
    if sweep:
        leaving |= Q(online_until__lte=now)
    changed = dict(Member.objects.filter(arriving | leaving).values_list("pk", "campaign"))
    gone = changed.keys() - here
    if not here and not gone:
        return
    with transaction.atomic():
        Member.objects.filter(pk__in=here).update(online_until=now + LEASE)
        Member.objects.filter(pk__in=gone).update(online_until=None)
        for campaign in set(changed.values()):
            departed = [member for member in gone if changed[member] == campaign]
            publish(News(campaign, for_gms={"presence": True}, left=departed))
