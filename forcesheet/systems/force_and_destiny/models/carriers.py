from forcesheet.campaigns import columns
from forcesheet.campaigns.models import CharacterRow
from forcesheet.rules.force_and_destiny import bonus_lines
from forcesheet.rules.force_and_destiny.entries import LONGEST_KEY, Bonus


def catalogue_key(label: str = "catalogue key") -> columns.Text:
    return columns.Text(label, max_length=LONGEST_KEY)


def modifier_lines() -> columns.Prose:
    return columns.Prose(help_text=f"One on each line, like {bonus_lines.EXAMPLES}.")


class Carrier(CharacterRow):
    """A row that can change totals and pools. Each declares `modifiers` after its own columns."""

    class Meta:
        abstract = True

    @property
    def bonuses(self) -> tuple[Bonus, ...]:
        return bonus_lines.read(vars(self)["modifiers"])
