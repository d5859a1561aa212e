"""Minions, rivals and nemeses."""

from enum import StrEnum

from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.wording import counted

MOST_GROUP_RANKS = 5


class Adversary(StrEnum):
    MINION = "minion"
    RIVAL = "rival"
    NEMESIS = "nemesis"


def has_strain(kind: str | None) -> bool:
    return kind not in (Adversary.MINION, Adversary.RIVAL)


def other_members(share: int, members: int) -> list[Modifier]:
    """What the rest of a group add to one member's wound threshold."""
    others = members - 1
    return [Modifier(counted(others, "more member"), share * others)] if others else []


def members_left(wounds: int, share: int, members: int) -> int:
    """One falls each time a member's share of the threshold is exceeded."""
    return sum(wounds <= share * (fallen + 1) for fallen in range(members))


def group_ranks(standing: int) -> int:
    """In each skill that the group lists."""
    return max(0, min(MOST_GROUP_RANKS, standing - 1))
