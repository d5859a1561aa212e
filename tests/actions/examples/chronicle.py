from forcesheet.campaigns.models import Event
from forcesheet.campaigns.models.querysets import untracked
from forcesheet.chronicle.models import JournalEntry
from tests.actions.examples import example


@example("journal.write")
def _written(table):
    return table, {"title": "Ossus", "text": "We landed.", "character": table.character().id}


@example("journal.edit")
def _rewritten(table):
    return table, {"id": table.act("journal.write", text="We landed.")["entry"], "text": "We fell."}


@example("journal.share", "journal.remove")
def _private(table):
    return table, {"id": table.act("journal.write", text="I lied.", private=True)["entry"]}


@example("member.reclaim")
def _restored(table):
    for person in (table.gm, table.owner, table.teammate):
        table.act("journal.write", by=person, text="We landed.")
    # As a restore leaves them.
    untracked(JournalEntry.objects).filter(campaign=table.id).update(author=None)
    table.act("scene.end")
    Event.objects.filter(pk=table.last_event).update(action="campaign.restore", kind="table")
    return table, {}


@example("member.give_back")
def _returned(table):
    _restored(table)
    return table, {"member": table.member(table.owner).pk}
