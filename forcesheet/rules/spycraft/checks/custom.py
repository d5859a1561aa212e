"""Checks that a GM defines, for the focuses that have no published rules."""

import re
from dataclasses import dataclass

from forcesheet.rules.errors import BadInput
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import (
    Check,
    Consequences,
    Settling,
    Terms,
    given_dc,
    resisting_bonus,
)
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import FORCE

MOST_ROWS = 20
ROW_LENGTH = 250
_ROW = re.compile(r"([0-9]{1,3})(?![0-9]) *(?:\+|[-–] *[0-9]{1,3}(?![0-9]))?[\s:,;|=–-]+(\S.*)")


def read_rows(text: str) -> tuple[tuple[int, str], ...]:
    """A result table, written a row to a line as "15: Sparks" or "15–20 Sparks"."""
    rows: dict[int, str] = {}
    for line in filter(None, map(str.strip, text.splitlines())):
        found = _ROW.fullmatch(line)
        if not found:
            raise BadInput(
                f"Start each row with its lowest result, as in “15: Sparks”, not “{line[:40]}”.",
                field="results",
            )
        if int(found[1]) in rows:
            raise BadInput(f"Two rows start at {found[1]}.", field="results")
        rows[int(found[1])] = found[2]
    if len(rows) > MOST_ROWS or any(len(effect) > ROW_LENGTH for effect in rows.values()):
        raise BadInput(
            f"A result table holds {MOST_ROWS} rows of {ROW_LENGTH} characters.", field="results"
        )
    return tuple(sorted(rows.items()))


@dataclass(frozen=True)
class Definition:
    """`rows` pairs a lowest result (opposed: a lowest margin) with what it does.

    With no `dc` and no opposition, the DC is given with each attempt.
    """

    key: str
    name: str
    summary: str = ""
    focus: str = ""
    attribute: str = "wisdom"
    dc: int | None = None
    opposed: bool = False
    error_range: int = 1
    cost: int = 0
    period: int = 0
    dark_side_minimum: int = 0
    light_side_minimum: int = 0
    rows: tuple[tuple[int, str], ...] = ()
    on_threat: str = ""
    on_critical_success: str = ""
    on_failure: str = ""
    on_error: str = ""
    on_critical_failure: str = ""

    def check(self) -> Check:
        asked = ("target", "opposing_bonus", "opposing_ranks") if self.opposed else ("target",)
        return Check(
            key=self.key,
            name=self.name,
            summary=self.summary or "A check of the GM's making.",
            skill=FORCE,
            focus=self.focus,
            attribute=self.attribute,
            time="As the GM says",
            retry="As the GM says",
            cost=self.cost,
            period=self.period,
            error_range=self.error_range,
            dark_side_minimum=self.dark_side_minimum,
            light_side_minimum=self.light_side_minimum,
            graded=len(self.rows) > 1,
            own_parameters=asked if self.opposed or self.dc is not None else (*asked, "dc"),
            figures={"effect": ""},
            terms=self._terms,
            resolve=self._resolve,
        )

    def _terms(self, situation: Situation) -> Terms:
        attempt = situation.attempt
        if self.opposed:
            return Terms(opposing_bonus=resisting_bonus(attempt), target=attempt.target)
        dc = given_dc(attempt) if self.dc is None else Modifier("Base DC", self.dc)
        return Terms(dc=(dc,), target=attempt.target)

    def _resolve(self, roll: Settling) -> Consequences:
        effect = self._row(roll) if roll.succeeded else self.on_failure
        yield {"effect": effect}
        if roll.succeeded and self.period:
            yield roll.running(f"{self.name}: {effect}" if effect else self.name)
        elif effect:
            yield effect
        if roll.degree not in (Degree.SUCCESS, Degree.FAILURE):
            yield from filter(None, [getattr(self, f"on_{roll.degree}")])

    def _row(self, roll: Settling) -> str:
        # A tie that was won counts as a margin of 1.
        number = max(1, roll.result - roll.roll.dc) if self.opposed else roll.result
        return max((row for row in self.rows if row[0] <= number), default=(0, ""))[1]
