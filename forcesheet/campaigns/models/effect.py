from dataclasses import fields

from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models.rows import CharacterRow
from forcesheet.rules import effects

_COLUMNS = [field.name for field in fields(effects.Effect)]


class Effect(CharacterRow):
    """A stored `rules.effects.Effect`, which documents the columns."""

    most = 2_000

    system = columns.Name(max_length=40)
    kind = columns.Name(max_length=60)
    label = columns.Name(max_length=400)
    source = columns.Text(max_length=400)
    amount = columns.Number(low=-1_000_000, high=1_000_000)
    value = columns.Text(max_length=400)
    check_key = columns.Text(max_length=400)
    target = columns.Text(max_length=400)
    expires_at = models.BigIntegerField(null=True)
    ends_with_scene = models.BooleanField(default=False)
    ends_with_session = models.BooleanField(default=False)
    ends_with_mission = models.BooleanField(default=False)
    ends_on = columns.Text(max_length=40)
    upkeep_cost = columns.Number()
    upkeep_period = models.PositiveBigIntegerField(default=0)
    due_at = models.BigIntegerField(null=True)
    secret = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.label

    @property
    def rule(self) -> effects.Effect:
        return effects.Effect(**{name: getattr(self, name) for name in _COLUMNS})

    @property
    def lasts(self) -> str:
        return self.rule.lasts(self.character.campaign.clock)
