"""Exact odds. Only the sum of 3d6 matters, so each rule is judged on 16 totals, not 216 throws."""

from collections import defaultdict
from fractions import Fraction

from forcesheet.rules.gurps.rolls import Contest, Roll, can_roll, require_rollable, target_rolls
from forcesheet.rules.odds import chance, distribution

_TOTALS = distribution(lambda dice: sum(dice.roll_many(3, 6)))


def rolls(level: int) -> dict[Roll, Fraction]:
    require_rollable(level)
    return {Roll(level, total): odds for total, odds in _TOTALS.items()}


def contests(level: int, resistance: int | None) -> dict[Contest, Fraction]:
    results: defaultdict[Contest, Fraction] = defaultdict(Fraction)
    for attack, odds in rolls(level).items():
        if resistance is not None and target_rolls(attack, resistance):
            for defence, defence_odds in rolls(resistance).items():
                results[Contest(attack, defence)] += odds * defence_odds
        else:
            results[Contest(attack)] += odds
    return dict(results)


def resisting(level: int, attackers_margin: int) -> Fraction:
    return chance(rolls(level), lambda roll: roll.resists(attackers_margin))


def giving_in(level: int) -> Fraction:
    """The chance of calling on the Dark Side at a stressful moment, at this effective Will."""
    if not can_roll(level):
        return Fraction(1)
    return chance(rolls(level), lambda roll: not roll.success)
