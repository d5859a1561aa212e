"""The calls that stand, for a sheet and for the dashboard."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby

from forcesheet.calls.models import CalledRoll
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import CallableCheck, all_systems


@cache
def callable_checks() -> dict[str, CallableCheck]:
    """By the name of the action that rolls each."""
    return {
        f"{system.key}.{name}": check
        for system in all_systems().values()
        for name, check in system.callable_checks.items()
    }


def checks_for(campaign: Campaign, characters: list[Character]) -> list[str]:
    """Those that someone here could be asked for, or any while there is nobody."""
    owners: list[Campaign | Character] = [*characters] or [campaign]
    return [
        name for name in callable_checks() if any(one.plays(ACTIONS[name].system) for one in owners)
    ]


def standing(character: Character) -> list[CalledRoll]:
    return [
        row
        for row in character.rows(CalledRoll)
        if row.session == character.campaign.session
        and row.action in callable_checks()
        and character.plays(ACTIONS[row.action].system)
    ]


def awaited(character: Character) -> list[CalledRoll]:
    return [row for row in standing(character) if not row.answered]


@dataclass(frozen=True)
class Call:
    number: int
    rolls: list[CalledRoll]

    @property
    def answered(self) -> int:
        return sum(row.answered for row in self.rolls)


def calls_among(characters: list[Character]) -> list[Call]:
    """Newest first."""
    rows = sorted((row for one in characters for row in standing(one)), key=lambda row: -row.number)
    return [Call(number, list(part)) for number, part in groupby(rows, lambda row: row.number)]
