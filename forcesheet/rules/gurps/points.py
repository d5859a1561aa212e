"""What things cost in character points, and the scores that follow from the attributes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal

from forcesheet.rules.modifiers import Modifier, total

AVERAGE = 10
FORCE_ATTUNED_COST = 20
FORCE_POWER_COST = 15
FORCE_POWER_COST_WITHOUT_DETECT = 12
SPEED_COST = 20
MOVE_COST = 5


@dataclass(frozen=True)
class Score:
    """A score costs `price` for each level above the one that it starts at."""

    label: str
    price: int
    starts_at: str = ""


SCORES = {
    "st": Score("ST", 10),
    "dx": Score("DX", 20),
    "iq": Score("IQ", 20),
    "ht": Score("HT", 10),
    "will": Score("Will", 5, "iq"),
    "perception": Score("Perception", 5, "iq"),
    "hp_max": Score("HP", 2, "st"),
    "fp_max": Score("FP", 3, "ht"),
}


def starting_level(key: str, scores: Mapping[str, int]) -> int:
    source = SCORES[key].starts_at
    return scores[source] if source else AVERAGE


def score_cost(key: str, scores: Mapping[str, int]) -> Modifier:
    score, start = SCORES[key], starting_level(key, scores)
    label = f"{score.label} {scores[key]}, from {start} at {score.price} a level"
    return Modifier(label, (scores[key] - start) * score.price)


def scores_cost(scores: Mapping[str, int]) -> int:
    return total(score_cost(key, scores) for key in SCORES)


def with_attributes(scores: Mapping[str, int], attributes: Mapping[str, int]) -> dict[str, int]:
    """New attributes carry along the scores that start from them."""
    after = {**scores, **attributes}
    for key in SCORES:
        shift = starting_level(key, after) - starting_level(key, scores)
        after[key] = max(0, after[key] + shift)
    return after


def force_power_price(campaign_price: int, has_detect: bool) -> int:
    return campaign_price if has_detect else min(campaign_price, FORCE_POWER_COST_WITHOUT_DETECT)


def force_fp_cost(force_fp: int) -> int:
    """3 points each less 10%, the total rounded up."""
    return -(-force_fp * 27 // 10)


def force_costs(
    *,
    attuned: bool,
    force_power: int,
    ability_points: Iterable[int],
    force_fp: int,
    attuned_price: int = FORCE_ATTUNED_COST,
    power_price: int = FORCE_POWER_COST,
) -> tuple[Modifier, ...]:
    costs = (
        Modifier("Force Attuned", attuned_price if attuned else 0),
        Modifier(f"Force Power {force_power} at {power_price} a level", force_power * power_price),
        Modifier("Force abilities", sum(ability_points)),
        Modifier(f"{force_fp} Force-only FP at 3 less 10%", force_fp_cost(force_fp)),
    )
    return tuple(cost for cost in costs if cost.amount)


@dataclass(frozen=True)
class Movement:
    """Basic Speed, Move and Dodge, with whatever was bought on top of DX and HT."""

    dx: int
    ht: int
    extra_speed: Decimal = Decimal(0)
    extra_move: int = 0
    extra_dodge: int = 0

    @property
    def speed(self) -> Decimal:
        return max(Decimal(0), Decimal(self.dx + self.ht) / 4 + self.extra_speed)

    @property
    def move_parts(self) -> tuple[Modifier, ...]:
        return self._from_speed(Modifier("Extra Move", self.extra_move))

    @property
    def dodge_parts(self) -> tuple[Modifier, ...]:
        return self._from_speed(Modifier("Dodging", 3), Modifier("Extra Dodge", self.extra_dodge))

    @property
    def move(self) -> int:
        return total(self.move_parts)

    @property
    def dodge(self) -> int:
        return total(self.dodge_parts)

    def _from_speed(self, *extras: Modifier) -> tuple[Modifier, ...]:
        speed = Modifier("Basic Speed, rounded down", int(self.speed))
        return (speed, *(extra for extra in extras if extra.amount))

    @property
    def costs(self) -> tuple[Modifier, ...]:
        """Extra Dodge comes from traits, which carry their own cost."""
        return (
            Modifier(f"Basic Speed at {SPEED_COST} a level", int(self.extra_speed * SPEED_COST)),
            Modifier(f"Move at {MOVE_COST} a level", self.extra_move * MOVE_COST),
        )
