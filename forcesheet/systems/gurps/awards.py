"""Awarding character points, in play or as a session ends."""

from collections.abc import Mapping

from pydantic import Field

from forcesheet.campaigns.forms import Form, Whole
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.modifiers import figure, signed
from forcesheet.systems.gurps import stats
from forcesheet.systems.gurps.models import MOST_POINTS, GurpsSheet

LARGEST_AWARD = 9_999


def award_points(play: Play, character: Character, points: int, reason: str) -> None:
    sheet = character.one(GurpsSheet)
    sheet.points_total += points
    sheet.save()
    unspent = figure(stats.points_unspent(character))
    because = f" ({reason})" if reason else ""
    play.tell(
        f"{character} is awarded {signed(points)} in character points{because}: "
        f"{figure(sheet.points_total)} in all, {unspent} unspent.",
        character,
        tag="xp",
    )


class ClosingForm(Form):
    character_points: Whole = Field(0, ge=0, le=LARGEST_AWARD)


def session_ends(play: Play, closings: Mapping[Character, ClosingForm]) -> None:
    for character, closing in closings.items():
        if closing.character_points:
            reason = f"session {play.campaign.session}"
            # One full sheet must not keep the session open for everyone.
            room = MOST_POINTS - character.one(GurpsSheet).points_total
            award_points(play, character, min(closing.character_points, room), reason)
