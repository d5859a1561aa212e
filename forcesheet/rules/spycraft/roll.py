"""An open roll: a few plain numbers, from which the result and its degree follow."""

from dataclasses import dataclass, replace
from enum import StrEnum

from forcesheet.rules.dice import Dice
from forcesheet.rules.spycraft.tables import TRIUMPH


class Degree(StrEnum):
    CRITICAL_SUCCESS = "critical_success"
    THREAT = "threat"
    SUCCESS = "success"
    FAILURE = "failure"
    ERROR = "error"
    CRITICAL_FAILURE = "critical_failure"

    @property
    def succeeded(self) -> bool:
        return self in (Degree.CRITICAL_SUCCESS, Degree.THREAT, Degree.SUCCESS)

    @property
    def words(self) -> str:
        return self.replace("_", " ")


@dataclass(frozen=True)
class Roll:
    """In an opposed check, `dc` is the opponent's result and `opposing_bonus` is set.

    A `doomed` roll fails whatever it shows. A `void` one was barred by a secret that its
    player could not be told, and has no consequences at all. One with `no_dc` counts as a
    plain success, so that nothing waits on it, though a threat's natural roll lifts its cap.
    """

    natural: int
    bonus: int
    dc: int
    cap: int | None
    threat_range: int = 20
    error_range: int = 1
    cost: int = 0
    boost: int = 0
    opposing_bonus: int | None = None
    won_roll_off: bool | None = None
    taken: bool = False
    needs_triumph: bool = False
    doomed: bool = False
    void: bool = False
    no_dc: bool = False

    @property
    def uncapped(self) -> int:
        return self.natural + self.bonus + self.boost

    @property
    def triumph(self) -> bool:
        return self.uncapped >= TRIUMPH

    @property
    def threat(self) -> bool:
        return self._in_threat_range and self._succeeds(self.uncapped)

    @property
    def result(self) -> int:
        if self.cap is None or self.threat or self.triumph:
            return self.uncapped
        return min(self.natural + self.bonus, self.cap) + self.boost

    @property
    def degree(self) -> Degree:
        if self.no_dc:
            return Degree.SUCCESS
        if self.threat:
            return Degree.THREAT
        if self._succeeds(self.result):
            return Degree.SUCCESS
        if not self.taken and (self.natural <= self.error_range or self.result < 0):
            return Degree.ERROR
        return Degree.FAILURE

    @property
    def needs_roll_off(self) -> bool:
        best = self.uncapped if self._in_threat_range else self.result
        return self.won_roll_off is None and self.opposing_bonus == self.bonus and best == self.dc

    @property
    def _in_threat_range(self) -> bool:
        return not self.taken and self.natural >= self.threat_range

    def _succeeds(self, result: int) -> bool:
        if self.doomed or self.void or result < 0 or (self.needs_triumph and not self.triumph):
            return False
        if self.opposing_bonus is None or result != self.dc:
            return result >= self.dc
        if self.bonus != self.opposing_bonus:
            return self.bonus > self.opposing_bonus
        return bool(self.won_roll_off)


def break_tie(roll: Roll, dice: Dice) -> Roll:
    """Roll off, the character's d20 first, if neither result nor bonus picks a winner."""
    while roll.needs_roll_off:
        own, opposing = dice.roll_many(2, 20)
        if own != opposing:
            roll = replace(roll, won_roll_off=own > opposing)
    return roll


def roll_action_die(sides: int, dice: Dice) -> int:
    """A die that shows its top face is rolled again and added."""
    rolled = 0
    while (face := dice.roll(sides)) == sides:
        rolled += face
    return rolled + face


def boosted(roll: Roll, sides: int, dice: Dice) -> Roll:
    return replace(roll, boost=roll.boost + roll_action_die(sides, dice))
