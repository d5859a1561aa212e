"""Lasting effects, the ways in which they end, and the upkeep that they cost."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from forcesheet.rules.wording import counted, with_article

DAY = 86_400
#: The `ends_on` of an effect that lasts for an encounter.
ENCOUNTER = "encounter"
#: And of one that lasts until its character's next check.
NEXT_CHECK = "check"
_UNITS = (("day", DAY), ("hour", 3_600), ("minute", 60), ("second", 1))


class Ending(StrEnum):
    """The outcome of its check that ends an effect."""

    SUCCESS = "success"
    FAILURE = "failure"
    USE = "use"


@dataclass(frozen=True)
class Effect:
    """Something that lasts. Its endings are independent, and the first to happen ends it.

    `kind` is the system's own word for what changes, by `amount` or to `value`. `check_key`
    and `target` narrow it; empty means any. Times are game seconds on the campaign's clock.
    """

    kind: str
    label: str
    source: str = ""
    amount: int = 0
    value: str = ""
    check_key: str = ""
    target: str = ""
    expires_at: int | None = None
    ends_with_scene: bool = False
    ends_with_session: bool = False
    ends_with_mission: bool = False
    ends_on: str = ""
    upkeep_cost: int = 0
    upkeep_period: int = 0
    due_at: int | None = None
    secret: bool = False

    def lasts(self, now: int) -> str:
        """What ends it, as a phrase such as "until the scene ends or a success"."""
        endings = [
            f"the {scope} ends"
            for scope, applies in (
                ("scene", self.ends_with_scene),
                ("session", self.ends_with_session),
                ("mission", self.ends_with_mission),
            )
            if applies
        ]
        if self.ends_on == ENCOUNTER:
            endings = ["the encounter or the scene ends"]
        elif self.ends_on == NEXT_CHECK:
            endings.append("the next check")
        elif self.ends_on:
            endings.append(
                "its next use" if self.ends_on == Ending.USE else with_article(self.ends_on)
            )
        phrases = [f"until {' or '.join(endings)}"] if endings else []
        if self.expires_at is not None:
            phrases.insert(0, f"for {duration(self.expires_at - now)}")
        return " or ".join(phrases) or "with no set end"


def duration(seconds: int) -> str:
    parts = []
    for unit, size in _UNITS:
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts) or "0 seconds"


@dataclass(frozen=True)
class Upkeep:
    """`cost` falls due at `due_at` and every `period` after it, but not from `expires_at` on."""

    cost: int
    period: int
    due_at: int
    expires_at: int | None = None

    def payments_by(self, time: int) -> int:
        if self.expires_at is not None:
            time = min(time, self.expires_at - 1)
        return max(0, (time - self.due_at) // self.period + 1)


@dataclass(frozen=True)
class Bill:
    """What one upkeep came to. With `lapsed`, the payment at `next_due` could not be made."""

    payments: int
    paid: int
    next_due: int
    lapsed: bool


def charge_upkeep(upkeeps: Sequence[Upkeep], budget: int | None, until: int) -> list[Bill]:
    """Pay everything due by `until` from one budget (None: unlimited), earliest first.

    Payments due together are made in the order given. One that cannot be made in full takes
    nothing and lapses. The work grows with the number of upkeeps, not of payments.
    """
    lapsed_after: dict[int, int] = {}

    def payments(index: int, time: int) -> int:
        return lapsed_after.get(index, upkeeps[index].payments_by(time))

    def spent_by(time: int) -> int:
        return sum(upkeep.cost * payments(index, time) for index, upkeep in enumerate(upkeeps))

    moment = min((upkeep.due_at for upkeep in upkeeps), default=until)
    while budget is not None and spent_by(until) > budget:
        moment += bisect_right(range(moment, until + 1), budget, key=spent_by)
        left = budget - spent_by(moment - 1)
        for index, upkeep in enumerate(upkeeps):
            made = payments(index, moment - 1)
            if payments(index, moment) == made:
                continue
            if upkeep.cost <= left:
                left -= upkeep.cost
            else:
                lapsed_after[index] = made

    counts = [payments(index, until) for index in range(len(upkeeps))]
    return [
        Bill(
            count, count * upkeep.cost, upkeep.due_at + count * upkeep.period, index in lapsed_after
        )
        for index, (upkeep, count) in enumerate(zip(upkeeps, counts, strict=True))
    ]
