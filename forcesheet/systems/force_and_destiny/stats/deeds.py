"""Where a character's Conflict came from, as the party was told it."""

import re
from collections import Counter
from itertools import takewhile

from forcesheet.campaigns.models import Audience, Change, Line
from forcesheet.systems.force_and_destiny.models import ForceSheet, OpenRoll

MOST_READ = 200
UNEXPLAINED = "Other Conflict"
_REASON = re.compile(r" Conflict \(now \d+\): (.+)\.$")


def deeds_behind(sheet: ForceSheet) -> Counter[str]:
    """The Conflict of each deed since there last was none. They add up to the sheet's."""
    known = Change.objects.filter(secret=False, event__undone=False, event__undoes=None)
    column = known.filter(row=sheet.pk, model=ForceSheet._meta.label_lower, field="conflict")
    changes = list(takewhile(lambda one: one.after, column.order_by("-event")[:MOST_READ]))
    theirs = {"event__in": [one.event_id for one in changes], "character": sheet.character_id}
    names = {
        closed.event_id: ", for ".join(filter(None, ["Dark pips", closed.before["purpose"]]))
        for closed in known.filter(**theirs, model=OpenRoll._meta.label_lower, field="")
        if closed.deletes
    }
    for line in Line.objects.filter(**theirs, audience=Audience.PARTY, tag="conflict"):
        if reason := _REASON.search(line.text):
            names.setdefault(line.event_id, reason[1][0].upper() + reason[1][1:])
    deeds: Counter[str] = Counter()
    for change in reversed(changes):
        deeds[names.get(change.event_id, UNEXPLAINED)] += change.after - change.before
    deeds[UNEXPLAINED] += sheet.conflict - deeds.total()
    return deeds
