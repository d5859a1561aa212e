"""The one view behind every button, box and dialog: GET draws the dialog, POST acts."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from forcesheet.accounts.models import User
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.forms.schemas import spec_of
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.campaigns.perform import Done, perform
from forcesheet.campaigns.registry import Action, find_action
from forcesheet.campaigns.systems import all_systems
from forcesheet.campaigns.visibility import (
    VisibleEvent,
    as_seen_by,
    may_read,
    view_campaign,
    view_character,
    visible_events,
)
from forcesheet.pages.dialogs import Dialog
from forcesheet.pages.outbox import objection_to_sending
from forcesheet.pages.parts import part_context
from forcesheet.pages.rendering import is_htmx, signed_in, viewing
from forcesheet.pages.typed import params_from


@require_http_methods(["GET", "POST"])
@signed_in
def act(
    request: HttpRequest, user: User, on: type[Character] | type[Campaign], pk: int, name: str
) -> HttpResponse:
    action = find_action(name, on)
    if request.method == "GET":
        return _dialog(request, user, action, pk)
    if objection := objection_to_sending(request, user, on, pk):
        return objection
    params = params_from(spec_of(action.form), request.POST)
    done = perform(user, action, pk, params, request.headers.get("Idempotency-Key", ""))
    if not is_htmx(request):
        return redirect(_destination(done) or _page_of(done.subject))
    if destination := _destination(done):
        return HttpResponseClientRedirect(destination)
    return HttpResponse(_notice(done), headers={"X-Event": done.event.pk})


def _page_of(subject: Character | Campaign) -> str:
    return reverse("sheet" if isinstance(subject, Character) else "campaign", args=[subject.pk])


def _destination(done: Done) -> str:
    builds = (f"{key}.build" for key, system in all_systems().items() if system.builder)
    if done.event.action in ("character.create", *builds):
        return reverse("sheet", args=[done.outcome["character"]])
    if done.event.action == "invitation.create":
        return reverse("invite", args=[done.member.campaign_id])
    return reverse("home") if done.event.action == "member.leave" else ""


def _notice(done: Done) -> str:
    """Drawn from the rows that the action already holds, so that a tap reads nothing twice."""
    viewer = done.member
    if done.lines is None:
        events = visible_events(viewer, [done.event])
    else:
        events = [VisibleEvent(done.event, [line for line in done.lines if may_read(viewer, line)])]
    as_seen_by(viewer, viewer.campaign)
    verdicts = any("verdict" in line.detail for one in events for line in one.lines)
    sticky = done.event.has_dice or verdicts
    context = viewing(viewer) | {"events": events, "spoken": events, "sticky": sticky}
    return render_to_string("pages/notice.html", context)


def _dialog(request: HttpRequest, user: User, action: Action, pk: int) -> HttpResponse:
    subject: Character | Campaign
    if action.on is Character:
        viewer, subject = view_character(user, pk)
    else:
        viewer = view_campaign(user, pk)
        subject = viewer.campaign
    access.require_right(viewer, action, subject)
    access.require_ready(viewer, action, subject)
    if not is_htmx(request):
        return redirect(_page_of(subject))
    dialog = Dialog(viewer, action, subject, request.GET)
    context = viewing(viewer) | {"subject": subject}
    if isinstance(subject, Character):
        context["character"] = subject
    if action.system:
        context |= part_context(
            viewer, all_systems()[action.system], subject, lambda: dialog.characters
        )
    context |= {
        "dialog": dialog,
        "offer": dialog.offer,
        "values": dialog.values,
        "preview": dialog.forecast.preview,
    }
    return render(request, dialog.templates, context)
