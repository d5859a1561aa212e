"""Neither model is tracked: the history and the archives must never hold a webhook's address."""

from django.db import models
from django.utils import timezone

from forcesheet.campaigns.models import Campaign, Event


class Webhook(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    #: `ID/TOKEN`, with which anyone can post to the channel.
    secret = models.CharField(max_length=300)
    thread = models.CharField(max_length=20, default="")

    rolls = models.BooleanField(default=True)
    morality = models.BooleanField(default=True)
    turns = models.BooleanField(default=False)
    recaps = models.BooleanField(default=False)

    #: Discord no longer knows the address, and must not be asked again.
    stopped = models.BooleanField(default=False)
    #: What went wrong with the latest message, as a sentence for the GMs.
    trouble = models.TextField(default="")
    failures = models.PositiveIntegerField(default=0)
    not_before = models.DateTimeField(default=timezone.now)
    posted = models.PositiveIntegerField(default=0)


class Delivery(models.Model):
    """Lines that wait to be posted. They are put into words only then, in case one is hidden."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    #: None for a test message.
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="+")
    lines = models.JSONField(default=list)
    #: A long recap takes several messages.
    messages_sent = models.PositiveIntegerField(default=0)
    queued = models.DateTimeField(default=timezone.now)
