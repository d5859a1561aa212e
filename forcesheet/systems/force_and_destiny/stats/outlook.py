"""Where a character's Morality is heading: tonight, and over the coming sessions."""

from fractions import Fraction

from django.db.models import Count, Sum

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.registry import odds_labels
from forcesheet.rules.force_and_destiny import odds
from forcesheet.rules.force_and_destiny.morality import Redemption
from forcesheet.systems.force_and_destiny.models import ForceSheet, ForceTable, MoralityRecord
from forcesheet.systems.force_and_destiny.models.sheet import KEY

FORECAST_SESSIONS = 10


def tonight(
    character: Character, more_conflict: int = 0, *, triggered: bool = False
) -> odds.MoralityOdds | None:
    sheet, campaign_sheet = character.one(ForceSheet), character.campaign.one(ForceTable)
    if sheet.morality is None:
        return None
    return odds.morality_odds(
        sheet.standing,
        max(0, sheet.conflict + more_conflict),
        Redemption(campaign_sheet.redemption),
        needs_conflict=campaign_sheet.morality_needs_conflict,
        multiplier=campaign_sheet.triggered_multiplier if triggered else 1,
    )


def turns(chances: odds.MoralityOdds | None) -> dict[str, Fraction]:
    """The turning points that the roll can reach, by their keys in the odds."""
    if chances is None:
        return {}
    named = {
        "Fall": chances.fall,
        "Redemption": chances.redemption,
        "Paragon": chances.paragon,
        "Paragon no more": chances.lose_paragon,
    }
    return {name: chance for name, chance in named.items() if chance}


def average_conflict(character: Character) -> tuple[Fraction, int]:
    """Per Morality roll, with how many there were. Before the first, it is the Conflict held."""
    past = MoralityRecord.objects.filter(character=character).aggregate(
        conflict=Sum("conflict"), rolls=Count("pk")
    )
    if not past["rolls"]:
        return Fraction(character.one(ForceSheet).conflict), 0
    return Fraction(past["conflict"], past["rolls"]), past["rolls"]


def forecast(character: Character, average: Fraction) -> tuple[odds.Outlook, ...]:
    sheet, campaign_sheet = character.one(ForceSheet), character.campaign.one(ForceTable)
    return odds.forecast(
        sheet.standing,
        average,
        FORECAST_SESSIONS,
        Redemption(campaign_sheet.redemption),
        held=sheet.conflict,
        needs_conflict=campaign_sheet.morality_needs_conflict,
    )


def labelled_turns(chances: odds.MoralityOdds | None) -> dict[str, Fraction]:
    labels = odds_labels(KEY).chances
    return {labels[key]: chance for key, chance in turns(chances).items()}
