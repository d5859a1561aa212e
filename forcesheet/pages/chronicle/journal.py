from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from forcesheet.accounts.models import User
from forcesheet.campaigns.forms import Form, Id
from forcesheet.campaigns.visibility import characters_for, view_campaign
from forcesheet.chronicle.journal import entries_for
from forcesheet.pages.chronicle.addresses import query_of, read_query
from forcesheet.pages.rendering import live_page, signed_in

PAGE_SIZE = 20


class JournalQuery(Form):
    before: Id | None = None


@require_safe
@signed_in
def journal(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    query = read_query(request, JournalQuery)
    entries = entries_for(viewer)
    found = list(
        (entries.filter(pk__lt=query.before) if query.before else entries)[: PAGE_SIZE + 1]
    )
    names = {character.pk: character.name for character in characters_for(viewer, archived=None)}
    return live_page(
        request,
        "chronicle/journal.html",
        viewer,
        entries=[(entry, names.get(entry.character_id or 0)) for entry in found[:PAGE_SIZE]],
        older=len(found) > PAGE_SIZE and query_of(query, before=found[-2].pk),
        newest=query.before and "?",
    )
