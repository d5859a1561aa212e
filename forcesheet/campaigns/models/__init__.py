from forcesheet.campaigns.models.campaign import Campaign, Invitation, Member, new_code
from forcesheet.campaigns.models.character import Character, Portrait
from forcesheet.campaigns.models.effect import Effect
from forcesheet.campaigns.models.history import Audience, Change, Event, Line, Stretch
from forcesheet.campaigns.models.owner import Owned, Owner
from forcesheet.campaigns.models.rows import CampaignRow, CampaignSheet, CharacterRow, Row, Sheet
from forcesheet.campaigns.models.session import Attendance, Session

__all__ = [
    "Attendance",
    "Audience",
    "Campaign",
    "CampaignRow",
    "CampaignSheet",
    "Change",
    "Character",
    "CharacterRow",
    "Effect",
    "Event",
    "Invitation",
    "Line",
    "Member",
    "Owned",
    "Owner",
    "Portrait",
    "Row",
    "Session",
    "Sheet",
    "Stretch",
    "new_code",
]
