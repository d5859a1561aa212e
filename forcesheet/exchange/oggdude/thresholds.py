"""A sheet adds Morality's steps to its thresholds itself, and a generator may have done so too."""

from collections.abc import Callable

from forcesheet.rules.force_and_destiny.morality import Standing
from forcesheet.rules.modifiers import total


def morality_included(score: int | None, surplus: Callable[[str, str], int]) -> dict[str, int]:
    """How much of each of the file's thresholds is Morality's.

    `surplus` takes a threshold's tag and its characteristic, and gives the part of the threshold
    that nothing else explains.
    """
    standing = Standing(score)
    thresholds = {
        "wound_threshold_base": ("WoundThreshold", "brawn", standing.wound_modifiers()),
        "strain_threshold_base": ("StrainThreshold", "willpower", standing.strain_modifiers()),
    }
    return {
        name: sorted((0, surplus(tag, characteristic), total(steps)))[1]
        for name, (tag, characteristic, steps) in thresholds.items()
        if steps
    }
