"""What is being tried, by whom, and in what circumstances."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from forcesheet.rules.spycraft.agent import Agent


@dataclass(frozen=True)
class Attempt:
    """Every parameter that a check can take. Each check lists the ones that it reads."""

    modifier: int = 0
    take: int = 0
    one_handed: bool = False
    shared_language: bool = True
    openly: bool = False
    dc: int | None = None
    error_increase: int = 0
    target: str = ""
    opposing_bonus: int = 0
    opposing_ranks: int = 0
    sensor_types: tuple[str, ...] = ()
    jump: str = "running"
    moving: bool = False
    gap_feet: int = 0
    across_feet: int = 0
    feet: int | None = None
    task: str = "balance"
    range: str = "close"
    target_level: int = 0
    force_balance: int = 0
    size: str = "medium"
    state: str = "stationary"
    holder_defense: int | None = None
    weight: int = 0
    power_lift: bool = False
    helpers: int = 0
    damage_dice: str = ""
    surface: str = "flat"
    place: str = ""
    buckled: bool = False
    slippery: bool = False
    pace: str = "half"
    drop_feet: int = 0
    adjacent: int = 1
    occupied: int = 0
    vehicle: str = ""
    has_vehicle: bool = True
    vehicle_focus: bool = True
    dive: str = "standard"
    has_parachute: bool = True
    deviation_dice: str = ""
    dice_bought: int = 0
    direction: str = ""
    spot_dc: int | None = None
    skill: str = ""
    attribute: str = ""


@dataclass(frozen=True)
class JumpRow:
    """`maximum` is a multiple of the jumper's height; None sets no limit."""

    minimum: int
    interval: Fraction
    maximum: Fraction | None = None
    error_increase: int = 0


HOUSE_JUMPS = {
    "running": JumpRow(5, Fraction(1), Fraction(6)),
    "standing": JumpRow(3, Fraction(2), Fraction(2)),
    "running_high": JumpRow(2, Fraction(4), Fraction(3, 2)),
    "standing_high": JumpRow(2, Fraction(8), Fraction(1)),
    "backward": JumpRow(1, Fraction(8), Fraction(1)),
}


@dataclass(frozen=True)
class Situation:
    """`disposition` is the target's toward the character, before any Mind Trick."""

    agent: Agent
    attempt: Attempt = field(default_factory=Attempt)
    now: int = 0
    disposition: str = "neutral"
    special_target: bool = False
    jumps: Mapping[str, JumpRow] = field(default_factory=lambda: HOUSE_JUMPS)
    #: The target, if it has a sheet.
    victim: Agent | None = None
    #: Its turn in this round of an encounter has passed.
    victim_has_acted: bool = False
