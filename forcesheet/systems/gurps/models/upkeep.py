"""Abilities that are running, and their holds on others."""

from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import Character, CharacterRow
from forcesheet.systems.gurps.models.sheet import MOST_POINTS


class Running(CharacterRow):
    """An ability in use. From `due_at` it has no effect until it is maintained."""

    name = columns.Name()
    #: Of the roll that began it.
    margin = columns.Number(low=-1, high=MOST_POINTS)
    due_at = models.BigIntegerField()
    #: As the players knew it when this began. Pages use `upkeep.names_in_holds`.
    target = columns.Text()
    #: Of a target that has no sheet. One that has a sheet has a `Hold` instead.
    resistance = columns.OptionalNumber(high=999)
    last_roll_at = models.BigIntegerField()
    #: Begun by a secret roll, whose success it would give away.
    secret = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = "running ability"
        verbose_name_plural = "running abilities"


class Hold(CharacterRow):
    """The target's side of someone's running ability, which they may resist once a turn."""

    gm_only = frozenset({"attacker_id"})

    name = columns.Name()
    #: None in a campaign restored from a player's copy.
    attacker = models.ForeignKey(
        Character, models.CASCADE, related_name="+", null=True, default=None
    )
    #: As the players knew it when this began, if they did.
    attacker_name = columns.Text()
    margin = columns.Number(low=-1, high=MOST_POINTS)
    due_at = models.BigIntegerField()
    last_roll_at = models.BigIntegerField()
    secret = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = "hostile ability"
        verbose_name_plural = "hostile abilities"
