from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models.campaign import Campaign, Member
from forcesheet.campaigns.models.owner import Owner

#: The characters that are `spent`.
SPENT = models.Q(npc=True, archived=True)


class Portrait(models.Model):
    """Never changed or removed, so that undo and past sheets can point at an old one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="portraits")
    digest = models.CharField(max_length=64)
    image = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "digest"], name="portrait_once")]


class Character(Owner):
    gm_only = frozenset({"gm_notes"})
    gm_sets = frozenset({"npc", "revealed"})

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    owner = models.ForeignKey(
        Member, models.SET_NULL, null=True, related_name="characters", verbose_name="player"
    )
    portrait = models.ForeignKey(Portrait, models.SET_NULL, null=True, related_name="+")
    name = columns.Name()
    npc = models.BooleanField("non-player character", default=False)
    revealed = models.BooleanField(
        "revealed to players",
        default=False,
        help_text="Players see a non-player character only once it is revealed.",
    )
    notes = columns.Prose()
    gm_notes = columns.Prose("GM notes", help_text="Players never see these.")
    #: Empty means all of the campaign's.
    system_keys = models.TextField("rule systems", default="", editable=False)
    #: Missing the open session.
    absent = models.BooleanField(default=False, editable=False)
    archived = models.BooleanField(default=False, editable=False)

    def __str__(self) -> str:
        return self.name

    def plays(self, system_key: str) -> bool:
        """Someone whose own systems are all turned off plays those of the campaign."""
        own = [key for key in self.system_keys.split() if self.campaign.plays(key)]
        return system_key in own if own else self.campaign.plays(system_key)

    @property
    def about(self) -> int:
        return self.pk

    @property
    def hidden(self) -> bool:
        return self.npc and not self.revealed

    @property
    def spent(self) -> bool:
        """An adversary who has been put away. A long campaign has thousands."""
        return self.npc and self.archived

    @property
    def present(self) -> bool:
        """A player character who is at the table."""
        return not (self.npc or self.absent or self.archived)
