from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import Character, CharacterRow
from forcesheet.rules.force_and_destiny.checks import Symbols


def _net(name: str) -> columns.Number:
    return columns.Number(name, low=-9_999)


class LastCheck(CharacterRow):
    """A check that left something to spend or to choose. The character's next check removes it."""

    most = 1
    gm_only = frozenset({"target_id", "wounded"})

    title = columns.Text(max_length=400)
    successes = _net("net successes")
    advantages = _net("net advantages")
    triumphs = columns.Number("Triumphs")
    despairs = columns.Number("Despairs")
    spent_advantages = columns.Number("advantages spent")
    spent_threats = columns.Number("threats spent")
    spent_triumphs = columns.Number("Triumphs spent")
    spent_despairs = columns.Number("Despairs spent")
    secret = models.BooleanField(default=False)

    target = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    #: A `rules.force_and_destiny.attacks.Strike` as JSON, if the check was an attack.
    strike = columns.Prose()
    #: The attack waits for its Force points to be chosen.
    undecided = models.BooleanField(default=False)
    wounded = models.BooleanField("damage past soak", default=False)
    extra_hits = columns.Number()
    critical_bought = models.BooleanField(default=False)

    class Meta:
        verbose_name = "result to spend"
        verbose_name_plural = "results to spend"

    def __str__(self) -> str:
        return self.title

    @property
    def symbols(self) -> Symbols:
        """With the same net result as what was rolled."""
        plain = self.successes - self.triumphs + self.despairs
        return Symbols(
            max(0, plain),
            max(0, self.advantages),
            self.triumphs,
            max(0, -plain),
            max(0, -self.advantages),
            self.despairs,
        )

    @property
    def left(self) -> Symbols:
        """What has yet to be spent."""
        return Symbols(
            advantage=max(0, self.advantages - self.spent_advantages),
            threat=max(0, -self.advantages - self.spent_threats),
            triumph=max(0, self.triumphs - self.spent_triumphs),
            despair=max(0, self.despairs - self.spent_despairs),
        )
