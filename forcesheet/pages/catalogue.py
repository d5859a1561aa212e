"""Looking through a campaign's catalogue, and a GM's ways of adding to it."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from forcesheet.accounts.models import User
from forcesheet.campaigns.models import Campaign, Member
from forcesheet.campaigns.visibility import view_campaign
from forcesheet.catalogue import storing
from forcesheet.catalogue.kinds import Kind, all_kinds, kind_for, kinds_for
from forcesheet.catalogue.search import search
from forcesheet.exchange.data_sets import uploading
from forcesheet.pages.rendering import is_htmx, signed_in, viewing
from forcesheet.rules.errors import BadInput, NotFound, Refusal
from forcesheet.rules.wording import counted


def _context(viewer: Member, **more: Any) -> dict[str, Any]:
    return viewing(viewer) | {"may_change": viewer.is_gm and not viewer.campaign.archived} | more


def _kind(request: HttpRequest, viewer: Member) -> Kind[Any]:
    return kind_for(viewer, request.GET.get("kind") or next(iter(kinds_for(viewer)), ""))


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else 0


def _entry(kind: Kind[Any], campaign: Campaign, key: str) -> Any:
    if (found := kind.get(campaign, key)) is None:
        raise NotFound(f"The catalogue has no such {kind.singular}.")
    return found


def _to_list(viewer: Member, **query: str) -> HttpResponse:
    return redirect(f"{reverse('catalogue', args=[viewer.campaign_id])}?{urlencode(query)}")


@require_safe
@signed_in
def browse(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    context, part = _context(viewer, kinds=kinds_for(viewer).values()), ""
    if context["kinds"]:
        kind, text = _kind(request, viewer), request.GET.get("q", "")
        start = _number(request.GET.get("start", ""))
        context |= {"kind": kind, "q": text, "found": search(kind, viewer.campaign, text, start)}
        if is_htmx(request):
            part = "#entries" if start else "#found"
    return render(request, f"catalogue/browse.html{part}", context)


@require_safe
@signed_in
def entry(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    if "key" not in request.GET:
        return _to_list(viewer)
    kind = _kind(request, viewer)
    found = _entry(kind, viewer.campaign, request.GET["key"])
    own = kind.additions(viewer.campaign).filter(key=found.key).values_list("typed", flat=True)
    origin = {None: "built in", False: "uploaded", True: "homebrew"}[typed := own.first()]
    context = _context(viewer, kind=kind, entry=found, origin=origin, is_own=typed is not None)
    return render(request, "catalogue/entry.html", context)


@require_http_methods(["GET", "POST"])
@signed_in
def edit(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    """`key` is the entry to change. A new one may start out `like` another."""
    viewer = view_campaign(user, campaign_id)
    storing.require_changeable(viewer)
    kind, campaign, key = _kind(request, viewer), viewer.campaign, request.GET.get("key", "")
    model = key or request.GET.get("like")
    held = _entry(kind, campaign, model) if model else None
    if held and "remove" in request.POST:
        storing.remove(viewer, kind, key)
        messages.success(request, f"{held.name} was removed.")
        return _to_list(viewer, kind=kind.key)
    form = kind.form(campaign, held, request.POST if request.method == "POST" else None)
    if values := form.entry_values():
        try:
            key = key or storing.free_key(kind, campaign, values["name"])
            storing.save_typed(viewer, kind, kind.checked(values | {"key": key}))
        except BadInput as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, f"{values['name']} was saved.")
            return _to_list(viewer, kind=kind.key, q=values["name"])
    changed = held if request.GET.get("key") else None
    context = _context(
        viewer,
        kind=kind,
        form=form,
        heading=f"Change {changed.name}" if changed else f"New {kind.singular}",
        is_own=changed and kind.additions(campaign).filter(key=key).exists(),
        is_built_in=key in kind.built_in,
    )
    status = 422 if request.method == "POST" else 200
    return render(request, "catalogue/edit.html", context, status=status)


@require_http_methods(["GET", "POST"])
@signed_in
def add(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    storing.require_changeable(viewer)
    others = Campaign.objects.filter(members__user=user, members__is_gm=True)
    context = _context(
        viewer,
        others=others.exclude(pk=campaign_id).order_by("name"),
        most_bytes=uploading.MOST_BYTES,
        megabytes=uploading.MOST_BYTES // 2**20,
    )
    status = 200
    if "remove" in request.POST:
        gone = counted(storing.remove_uploaded(viewer), "uploaded entry", "uploaded entries")
        messages.success(request, f"Removed {gone}.")
        return _to_list(viewer)
    if request.method == "POST":
        try:
            report = _take(request, viewer)
        except Refusal as refusal:
            context["error"], status = refusal.message, refusal.status
        else:
            counts = [(all_kinds()[kind], count) for kind, count in report.counts.items()]
            context |= {"report": report, "counts": counts}
    part = "#report" if is_htmx(request) else ""
    reply = render(request, f"catalogue/import.html{part}", context, status=status)
    # A proxy's error page is HTML too.
    reply["X-Report"] = "yes"
    return reply


def _take(request: HttpRequest, viewer: Member) -> uploading.Report:
    if source := _number(request.POST.get("campaign", "")):
        return uploading.Report(storing.copy_from(viewer, source).counts, [], [])
    for file in request.FILES.getlist("file"):
        return uploading.upload(viewer, file, file.name or "")
    raise BadInput("Choose a file first.")
