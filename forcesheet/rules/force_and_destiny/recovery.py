"""Healing: stimpacks, rest and Medicine."""

from fractions import Fraction

from forcesheet.rules.force_and_destiny.checks import Pool, Symbols

STIMPACKS_BETWEEN_RESTS = 5
WOUNDS_A_NIGHT = 1
ON_ONESELF = 2


def stimpack_heals(used: int, specialization: int = 0) -> int:
    """`used` counts the patient's earlier ones. A talent adds nothing to one that does nothing."""
    left = STIMPACKS_BETWEEN_RESTS - used
    return left + specialization if left > 0 else 0


def medicine_difficulty(wounds: int, threshold: int, *, on_oneself: bool = False) -> int:
    by_wounds = 3 if wounds > threshold else 2 if 2 * wounds > threshold else 1
    return by_wounds + ON_ONESELF * on_oneself


def medicine_heals(symbols: Symbols, surgeon: int = 0) -> tuple[int, int]:
    """Wounds and strain."""
    if not symbols.succeeded:
        return 0, 0
    return symbols.net_successes + surgeon, max(0, symbols.net_advantages)


def breath_recovers(symbols: Symbols, rapid_recovery: int = 0) -> int:
    return max(0, symbols.net_successes) + rapid_recovery


def mean_successes(pool: Pool) -> Fraction:
    means = (Fraction(Symbols.on(die.faces).net_successes, len(die.faces)) for die in pool.dice())
    return sum(means, Fraction(0))
