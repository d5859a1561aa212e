"""The choices that a result and a waiting hit offer."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from forcesheet.campaigns.models import Character
from forcesheet.rules.force_and_destiny import spending
from forcesheet.rules.force_and_destiny.attacks import DEFLECT_STRAIN, Blow, Strike
from forcesheet.rules.force_and_destiny.checks import Symbols
from forcesheet.rules.modifiers import total
from forcesheet.rules.wording import counted
from forcesheet.systems.force_and_destiny.display import verdicts
from forcesheet.systems.force_and_destiny.hits import strike_of
from forcesheet.systems.force_and_destiny.models import ForceSheet, LastCheck
from forcesheet.systems.force_and_destiny.stats import combat


@dataclass(frozen=True)
class Choice:
    on: str
    paid: Symbols
    #: It has something to ask, so its button opens a dialog.
    asks: bool

    @property
    def label(self) -> str:
        return spending.USES[self.on].label

    @property
    def marks(self) -> list[dict[str, Any]]:
        return [asdict(one) for one in verdicts.of_left(self.paid).marks]


class Spending:
    """What one viewer can still buy with a check."""

    def __init__(self, check: LastCheck, *, is_gm: bool) -> None:
        self.check, self.is_gm = check, is_gm
        self.left = check.left if is_gm else replace(check.left, threat=0, despair=0)
        self.open = self.left != Symbols()

    @cached_property
    def strike(self) -> Strike | None:
        return strike_of(self.check)

    @property
    def marks(self) -> list[dict[str, Any]]:
        return [asdict(one) for one in verdicts.of_left(self.left).marks]

    @cached_property
    def choices(self) -> list[Choice]:
        prices = {on: spending.cheapest(on, self.strike, self.left) for on in spending.USES}
        return [
            Choice(on, paid, self._asks(on, paid))
            for on, paid in prices.items()
            if paid and self._applies(on)
        ]

    @property
    def for_the_gm(self) -> list[Choice]:
        """Threats against a player, and a critical that had to wait for its hit."""
        if self.check.character.npc:
            return [one for one in self.choices if one.on == "critical"]
        return [one for one in self.choices if spending.USES[one.on].threat]

    def _applies(self, on: str) -> bool:
        check, strike = self.check, self.strike
        if on == "strain":
            sheet = check.character.one(ForceSheet)
            return sheet.has_strain and sheet.strain > 0
        if on not in ("critical", "extra_hit"):
            return True
        if not strike or check.successes <= 0 or check.undecided:
            return False
        if on == "extra_hit":
            return strike.auto_fire or check.extra_hits < strike.linked
        # A player's buttons do not say whether the hit passed a hidden soak.
        return not check.critical_bought and (check.wounded or not self.is_gm)

    def _asks(self, on: str, paid: Symbols) -> bool:
        if on == "critical":  # All its payments come before its one roll.
            rest = replace(
                self.left,
                advantage=self.left.advantage - paid.advantage,
                triumph=self.left.triumph - paid.triumph,
            )
            return spending.cheapest(on, self.strike, rest) is not None
        return self.may_aim(on)

    def may_aim(self, on: str) -> bool:
        """Its target is for the spender to choose."""
        if on == "extra_hit":
            return bool(self.strike and self.strike.auto_fire)
        return on == "boost" or (on == "setback" and not self.strike)


@dataclass(frozen=True)
class Answer:
    """One way to take a hit."""

    label: str
    deflect: bool
    cost: str


def answers(character: Character, blow: Blow) -> list[Answer]:
    sheet, found = character.one(ForceSheet), []
    for deflect in (False, True) if combat.has_a_say(character, blow) else (False,):
        through = total(combat.past_soak(character, blow, deflect=deflect))
        wounds, strain = (0, through) if blow.stun else (through, 0)
        wounds, strain = sheet.after(wounds, strain + DEFLECT_STRAIN * deflect)
        costs = [
            counted(wounds - sheet.wounds, "wound") * (wounds > sheet.wounds),
            f"{strain - sheet.strain} strain" * (strain > sheet.strain),
            "falls" * (sheet.collapses_at(wounds, strain) and not sheet.incapacitated),
        ]
        cost = ", ".join(filter(None, costs)) or "no harm"
        found.append(Answer(blow.talent if deflect else "Take it", deflect, cost))
    return found
