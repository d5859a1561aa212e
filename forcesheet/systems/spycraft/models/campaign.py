from fractions import Fraction

from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import CampaignRow, CampaignSheet
from forcesheet.rules.names import key_form
from forcesheet.rules.spycraft.attempt import HOUSE_JUMPS, JumpRow
from forcesheet.rules.spycraft.checks.custom import Definition, read_rows
from forcesheet.rules.spycraft.checks.jump import JUMPS
from forcesheet.rules.spycraft.checks.skydiving import DIVES
from forcesheet.rules.spycraft.tables import ATTRIBUTES, FOCUSES, MINUTE, ROUND
from forcesheet.systems.spycraft.models.choices import one_of, titled

MOST_GM_DICE = 999
PERIODS = {"once": 0, "round": ROUND, "minute": MINUTE}


def _minimum(jump: str) -> columns.Number:
    return columns.Number(
        f"{JUMPS[jump].lower()} minimum",
        default=HOUSE_JUMPS[jump].minimum,
        high=999,
        help_text="House default, in feet.",
    )


def _interval(jump: str) -> columns.Quantity:
    return columns.Quantity(
        f"{JUMPS[jump].lower()} interval",
        default=float(HOUSE_JUMPS[jump].interval),
        low=0.1,
        high=99,
        help_text="House default: points over the DC for each further foot.",
    )


def _maximum(jump: str) -> columns.Quantity:
    return columns.Quantity(
        f"{JUMPS[jump].lower()} maximum",
        default=float(HOUSE_JUMPS[jump].maximum or 0),
        low=0.1,
        high=99,
        help_text="House default, as a multiple of height.",
    )


def exactly(number: float) -> Fraction:
    """The number as it was typed: 0.1 is a tenth."""
    return Fraction(str(number))


class SpycraftTable(CampaignSheet):
    gm_only = frozenset({"gm_action_dice"})

    secret_checks = models.BooleanField(
        default=True, help_text="Only the GM sees how Mind Trick and Sense turn out."
    )
    gm_action_dice = columns.Number("pool of GM action dice", high=MOST_GM_DICE)
    running_jump_maximum = _maximum("running")
    standing_jump_minimum = _minimum("standing")
    standing_jump_interval = _interval("standing")
    standing_jump_maximum = _maximum("standing")
    running_high_jump_minimum = _minimum("running_high")
    running_high_jump_interval = _interval("running_high")
    running_high_jump_maximum = _maximum("running_high")
    standing_high_jump_minimum = _minimum("standing_high")
    standing_high_jump_interval = _interval("standing_high")
    standing_high_jump_maximum = _maximum("standing_high")
    backward_jump_minimum = _minimum("backward")
    backward_jump_interval = _interval("backward")
    backward_jump_maximum = _maximum("backward")

    @property
    def jumps(self) -> dict[str, JumpRow]:
        """The running jump's minimum and interval are the source's own, and have no column."""
        return {
            jump: JumpRow(
                getattr(self, f"{jump}_jump_minimum", row.minimum),
                exactly(getattr(self, f"{jump}_jump_interval", float(row.interval))),
                exactly(getattr(self, f"{jump}_jump_maximum")),
            )
            for jump, row in HOUSE_JUMPS.items()
        }


#: Each jump's name and its House columns, for the settings page.
HOUSE_COLUMNS = {
    name: {
        part.capitalize(): f"{jump}_jump_{part}"
        for part in ("minimum", "interval", "maximum")
        if hasattr(SpycraftTable, f"{jump}_jump_{part}")
    }
    for jump, name in JUMPS.items()
}


class Target(CampaignRow):
    name = columns.Name()
    opposing_bonus = columns.OptionalNumber(
        "resisting bonus",
        low=-99,
        high=99,
        help_text="Its Will save or Force bonus, for checks that give none.",
    )
    special = models.BooleanField(
        "special character", default=False, help_text="Mind Trick works only on standard ones."
    )
    secret = models.BooleanField(
        "hidden from players", default=False, help_text="Until one of them names it."
    )


class Preset(CampaignRow):
    """A row of the lost Maneuver or Skydiving table, as this campaign plays it."""

    most = 200

    name = columns.Name()
    kind = one_of("check", titled(["maneuver", "skydiving"]), "maneuver")
    dc = columns.Number("DC", default=15, high=999)
    error_increase = columns.Number("error range increase", high=19)
    dive = one_of("dive", DIVES, "standard", help_text="Skydiving only, as are the rest.")
    deviation_dice = columns.Text(max_length=20, help_text="In feet, such as 2d6 or 2d6×10.")
    spot_dc = columns.OptionalNumber("DC to be spotted", high=999)
    time = columns.Text("dive time")


def _on(outcome: str) -> columns.Text:
    return columns.Text(f"on {outcome}", max_length=500)


class CustomCheck(CampaignRow):
    most = 200

    name = columns.Name(max_length=60)
    focus = one_of("focus", titled(FOCUSES), "")
    summary = columns.Text("what it does", max_length=300)
    attribute = one_of("attribute", titled(ATTRIBUTES), "wisdom")
    dc = columns.OptionalNumber("DC", high=999, help_text="Leave it empty to give one each time.")
    opposed = models.BooleanField(default=False, help_text="The target rolls, in place of a DC.")
    error_range = columns.Number(default=1, low=1, high=20, help_text="Its top: 2 means 1–2.")
    cost = columns.Number("vitality cost", high=999)
    period = one_of(
        "paid", {"once": "Once", "round": "Each round", "minute": "Each minute"}, "once"
    )
    dark_side_minimum = columns.Number("Dark Side rating needed", high=99)
    light_side_minimum = columns.Number("Light Side rating needed", high=99)
    results = columns.Prose(
        "result table",
        max_length=6_000,
        help_text="A row to a line, from its lowest result (if opposed, margin): “15: Sparks”.",
    )
    on_threat = _on("a threat")
    on_critical_success = _on("a critical success")
    on_failure = _on("any failure")
    on_error = _on("an error")
    on_critical_failure = _on("a critical failure")

    @property
    def key(self) -> str:
        return key_form(self.name)

    @property
    def definition(self) -> Definition:
        return Definition(
            key=self.key,
            name=self.name,
            summary=self.summary,
            focus=self.focus,
            attribute=self.attribute,
            dc=self.dc,
            opposed=self.opposed,
            error_range=self.error_range,
            cost=self.cost,
            period=PERIODS[self.period],
            dark_side_minimum=self.dark_side_minimum,
            light_side_minimum=self.light_side_minimum,
            rows=read_rows(self.results),
            on_threat=self.on_threat,
            on_critical_success=self.on_critical_success,
            on_failure=self.on_failure,
            on_error=self.on_error,
            on_critical_failure=self.on_critical_failure,
        )
