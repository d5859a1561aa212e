from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.forms import MOST_CHARACTERS
from forcesheet.campaigns.models import CampaignRow, Character, CharacterRow

_RANK = 1_000_000
MOST_ROUNDS = 1_000_000


class Side(models.TextChoices):
    PARTY = "party", "The party"
    OPPOSITION = "opposition", "The opposition"


class Encounter(CampaignRow):
    """The one that is running."""

    most = 1

    system = columns.Name(max_length=40)
    name = columns.Text()
    #: 0 until everyone has rolled.
    round = columns.Number(high=MOST_ROUNDS)

    def __str__(self) -> str:
        return self.name or "The encounter"


class Combatant(CampaignRow):
    """Someone in the encounter, and the slot that their initiative made.

    The true order is GM-only. `position` and the `shown_` columns repeat it as if the unseen were
    not there, so that no page, past state or archive has a gap where one of them stands.
    """

    most = MOST_CHARACTERS
    gm_only = frozenset(
        {"rank", "tie_break", "second_tie_break", "place", "current", "claimant_id"}
    )

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    side = models.CharField(max_length=10, choices=Side.choices, default=Side.PARTY)
    secret = models.BooleanField("unseen", default=False)
    rolled = models.BooleanField(default=False)
    #: The result, as everyone may read it.
    initiative = columns.Text()
    rank = columns.Quantity(low=-_RANK, high=_RANK)
    tie_break = columns.Quantity(low=-_RANK, high=_RANK)
    second_tie_break = columns.Quantity(low=-_RANK, high=_RANK)
    place = columns.Number()
    current = models.BooleanField(default=False)
    shown_current = models.BooleanField(default=False)
    claimant = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    shown_claimant = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    #: A non-player character's `Standing`, which players know without its sheet.
    standing = columns.Number(default=1)
    members = columns.Number(default=1)

    @property
    def ranking(self) -> tuple[float, float, float, bool]:
        return self.rank, self.tie_break, self.second_tie_break, self.side == Side.PARTY


class PreparedPart(CampaignRow):
    """One character's part in an encounter to come. The parts of one share its name."""

    most = 2_000

    name = columns.Name()
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    ally = models.BooleanField(default=False)
    unseen = models.BooleanField(default=False)
    secret = models.BooleanField(default=True)


class Hit(CharacterRow):
    """Waits on its target. Their player may read all of it but `attacker`."""

    most = 50
    gm_only = frozenset({"attacker_id"})

    system = columns.Name(max_length=40)
    attacker = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    #: Both are empty if the attacker was unseen.
    attacker_name = columns.Text()
    weapon = columns.Text(max_length=400)
    #: Such as "11 damage, Pierce 2".
    summary = columns.Text(max_length=400)
    #: The system's own, as JSON.
    particulars = columns.Prose()

    def __str__(self) -> str:
        return f"{self.attacker_name}’s hit" if self.attacker_name else "the hit"
