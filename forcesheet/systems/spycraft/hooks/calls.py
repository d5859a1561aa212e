"""Which parts of a roll the GM decides when calling for it."""

from typing import Any

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.systems import CallableCheck
from forcesheet.systems.spycraft.stats.agents import find_check

_TERMS = (
    *("preset", "dc", "modifier", "error_increase", "attribute", "secret"),
    *("target", "opposing_bonus", "opposing_ranks", "shared_language"),
    *("surface", "place", "buckled", "slippery", "pace", "drop_feet", "adjacent", "occupied"),
    *("jump", "moving", "across_feet", "gap_feet", "feet"),
    *("task", "range", "target_level", "force_balance", "openly"),
    *("size", "state", "holder_defense", "weight", "damage_dice"),
    *("vehicle", "dive", "deviation_dice", "spot_dc"),
)


def _identify(character: Character, form: Any) -> tuple[str, str]:
    """A check is named by its key or by its name."""
    check = find_check(character.campaign, form.check, form.skill)
    return check.key, check.skill


CALLABLE_CHECKS = {
    "check": CallableCheck(
        "Check",
        ("check", "skill"),
        _TERMS,
        continued_by=("boost", "settle"),
        settles={
            "check": ("dc", "error_increase", "preset", "openly"),
            "preset": ("dive", "deviation_dice", "spot_dc"),
            "target": ("opposing_bonus", "opposing_ranks", "opponent"),
            "task": ("target_level", "force_balance"),
            "adjacent": ("occupied",),
            "occupied": ("adjacent",),
        },
        identify=_identify,
    ),
    "save": CallableCheck(
        "Save", ("save",), ("dc", "modifier", "secret"), settles={"save": ("dc",)}
    ),
}
