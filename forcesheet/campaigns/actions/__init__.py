"""The actions that every campaign has, whatever its systems."""

from forcesheet.campaigns.actions import (
    campaign,
    characters,
    events,
    lists,
    members,
    sessions,
    tray,
)

__all__ = ["campaign", "characters", "events", "lists", "members", "sessions", "tray"]
