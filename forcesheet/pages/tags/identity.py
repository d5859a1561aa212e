"""What makes a page one character's: their emblem, calling, standing and habits."""

from cmath import rect
from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import blake2b
from math import tau
from typing import Any

from django.template import Library
from django.utils.safestring import SafeString

from forcesheet.campaigns.history import habits
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.systems import Lean, systems_of
from forcesheet.pages.fragments import draw

register = Library()

#: A corner is its distance from the centre, and its angle as a share of one arm's turn.
Outline = tuple[tuple[float, float], ...]
BLADES: tuple[Outline, ...] = (
    ((10, 0), (14, 0.2), (28, 0), (14, -0.2)),
    ((10, -0.2), (10, 0.2), (17, 0.45), (24, 0.55), (19, 0.08)),
    ((12, -0.36), (16, 0), (12, 0.36), (18, 0.25), (24, 0), (18, -0.25)),
    ((10, 0), (21, 0.3), (17, 0), (21, -0.3)),
    ((11, -0.1), (11, 0.1), (19, 0.06), (19, 0.22), (29, 0), (19, -0.22), (19, -0.06)),
    ((11, -0.3), (11, 0.3), (22, 0.1), (16, 0), (22, -0.1)),
)
CORES: tuple[Outline, ...] = (
    ((6.5, 0),),
    ((7, 0.5),),
    ((3, 0), (9, 0.5)),
    ((5.5, 0), (5.5, 0.25), (5.5, 0.5), (5.5, 0.75)),
)
DASHES = ("0 .12 .76 .12", "0 .1 .3 .2 .3 .1", "0 .14 .06 .06 .48 .06 .06 .14")
ARMS = (3, 4, 5, 6, 7, 8)


def _around(outline: Outline, arm: int, arms: int) -> list[complex]:
    return [rect(radius, tau * ((arm + share) / arms - 0.25)) for radius, share in outline]


def _polygon(corners: Iterable[complex]) -> str:
    return f"M{' '.join(f'{corner.real:.1f} {corner.imag:.1f}' for corner in corners)}Z"


@register.simple_tag
@lru_cache(maxsize=500)
def emblem(name: str) -> SafeString:
    """A crest that is the same wherever the name is."""
    picks = blake2b(name.encode(), digest_size=4).digest()
    arms = ARMS[picks[0] % len(ARMS)]
    blade, core = BLADES[picks[1] % len(BLADES)], CORES[picks[2] % len(CORES)]
    return draw(
        "figures/emblem.html",
        arms=arms,
        dashes=DASHES[picks[3] % len(DASHES)],
        blades="".join(_polygon(_around(blade, arm, arms)) for arm in range(arms)),
        core=_polygon(corner for arm in range(arms) for corner in _around(core, arm, arms)),
    )


@register.filter
def lean(character: Character) -> str:
    """The darkest of what the character's systems say."""
    leans = (system.lean(character) for system in systems_of(character))
    return max(leans, default=Lean.NEUTRAL).name.lower()


@register.filter
def calling(character: Character) -> str:
    """From the first of their systems that says what they are."""
    return next(filter(None, (system.calling(character) for system in systems_of(character))), "")


@register.simple_tag
def most_rolled(character: Character, rolls: Mapping[str, Any], count: int) -> list[Any]:
    """`rolls` holds what the character can roll, best first, by the name that the history uses."""
    return [rolls[name] for name in habits.most_rolled(character, list(rolls), count)]
