"""What a GM does with a campaign's webhook."""

from dataclasses import dataclass
from typing import Annotated, Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from pydantic import Field

from forcesheet.accounts.limits import throttle
from forcesheet.accounts.models import User
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.engine.announcing import News, publish
from forcesheet.campaigns.forms import Form, parse
from forcesheet.campaigns.models import Member
from forcesheet.notifications import sending
from forcesheet.notifications.discord import read_address
from forcesheet.notifications.models import Webhook
from forcesheet.notifications.queueing import queue
from forcesheet.rules.errors import BadInput, NotAllowed

TOPICS = {
    "rolls": "Rolls",
    "morality": "Conflict and Morality",
    "turns": "Turns in an encounter",
    "recaps": "Session recaps",
}
TESTS_A_MINUTE = 10


class DiscordSettings(Form):
    """What is left out stays as it is. A new connection posts rolls and Morality."""

    url: Annotated[str, Field(max_length=500)] = Field(
        "", title="Webhook address", description="It is never given back."
    )
    rolls: bool = True
    morality: bool = True
    turns: bool = False
    recaps: bool = False


@dataclass(frozen=True)
class Status:
    """All that anyone is told of a webhook."""

    connected: bool
    rolls: bool
    morality: bool
    turns: bool
    recaps: bool
    stopped: bool
    trouble: str
    waiting: int
    posted: int


def status(viewer: Member) -> Status:
    access.require_gm(viewer)
    webhook = _webhook_of(viewer)
    return Status(
        connected=bool(webhook.pk),
        stopped=webhook.stopped,
        trouble=webhook.trouble,
        waiting=webhook.deliveries.count() if webhook.pk else 0,
        posted=webhook.posted,
        **{topic: getattr(webhook, topic) for topic in TOPICS},
    )


def trouble_for(viewer: Member) -> str:
    """Why posting has stopped for good, for the GMs' dashboard."""
    stopped = Webhook.objects.filter(campaign=viewer.campaign_id, stopped=True)
    return "".join(stopped.values_list("trouble", flat=True)) if viewer.is_gm else ""


@transaction.atomic
def connect(user: User, campaign: int, params: Any) -> Status:
    gm = _locked_gm(user, campaign)
    form, webhook = parse(DiscordSettings, params), _webhook_of(gm)
    values = {topic: on for topic, on in form.given().items() if topic in TOPICS}
    if form.url:
        secret, thread = read_address(form.url)
        if webhook.stopped or (secret, thread) != (webhook.secret, webhook.thread):
            values |= {"secret": secret, "thread": thread, "not_before": timezone.now()}
            values |= {"stopped": False, "trouble": "", "failures": 0, "posted": 0}
    elif not webhook.pk:
        raise BadInput("Paste the address of the channel’s webhook.", field="url")
    _require_turned_on()
    Webhook.objects.update_or_create(values, campaign=gm.campaign)
    transaction.on_commit(sending.wake)
    return _announced(gm)


@transaction.atomic
def disconnect(user: User, campaign: int) -> Status:
    """Whatever still waits is dropped."""
    gm = _locked_gm(user, campaign)
    Webhook.objects.filter(campaign=campaign).delete()
    return _announced(gm)


def send_test(user: User, campaign: int) -> Status:
    throttle("discord", str(user.pk), TESTS_A_MINUTE, 60)
    with transaction.atomic():
        gm = _locked_gm(user, campaign)
        webhook = _webhook_of(gm)
        _require_turned_on()
        if not webhook.pk or webhook.stopped:
            raise NotAllowed(webhook.trouble or "Connect a Discord channel first.")
        queue(webhook)
        return _announced(gm)


def _locked_gm(user: User, campaign: int) -> Member:
    member = access.membership(user, "campaign", campaign, lock=True)
    access.require_gm(member)
    return member


def _webhook_of(gm: Member) -> Webhook:
    return Webhook.objects.filter(campaign=gm.campaign_id).first() or Webhook()


def _require_turned_on() -> None:
    if not settings.FORCESHEET_DISCORD_API:
        raise NotAllowed("This server’s host has turned Discord off.")


def _announced(gm: Member) -> Status:
    publish(News(gm.campaign_id, for_gms={"all": True}))
    return status(gm)
