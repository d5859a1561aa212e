"""Describes `reading.read_encounter` and `reading.read_fighter`, for the API's schema."""

from typing import Annotated, Literal

from forcesheet.campaigns.forms.replies import Named
from forcesheet.encounters.models import Side

_SIDE = Literal[tuple(Side.values)]  # type: ignore[valid-type]
_SLOT = {"side": _SIDE, "character": Annotated[int | None, "Null until the slot is claimed."]}
_SEEN = {
    "id": int,
    "name": str,
    "side": _SIDE,
    "defeated": bool,
    "standing": Annotated[int, "How many of a group can still fight."],
}
ENCOUNTER = Named(
    "Encounter",
    {
        "name": str,
        "system": str,
        "round": Annotated[int, "0 until everyone has rolled initiative."],
        "turn": Annotated[int, "An index of `order`, from 0."],
        "order": [_SLOT],
        "seen": [_SEEN],
    },
)
_HIT = {
    "id": int,
    "attacker": Annotated[str | None, "Their name, or null if they were unseen."],
    "weapon": str,
    "summary": str,
}
FIGHTER = {"hits": [Named("WaitingHit", _HIT)], "defeated": bool}
