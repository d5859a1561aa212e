"""The shape of a check: data, a function for its terms, and a function for its consequences."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum

from forcesheet.rules.dice import Dice
from forcesheet.rules.effects import Effect
from forcesheet.rules.errors import BadInput
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.attempt import Attempt, Situation
from forcesheet.rules.spycraft.lasting import Kind
from forcesheet.rules.spycraft.roll import Degree, Roll


class Tag(Enum):
    ARMOR = "Armor check penalty"
    CONCENTRATION = "Concentration"
    COOPERATIVE = "Cooperative"
    CROSS_CHECK = "Cross-Check"
    FLAT_FOOTED = "Flat-Footed"
    HANDS_ON = "Hands-On"
    HEARING = "Hearing"
    LANGUAGE = "Language"
    SECRET = "Secret"
    VISION = "Vision"


_TAG_PARAMETERS = {
    Tag.COOPERATIVE: "helpers",
    Tag.CROSS_CHECK: "openly",
    Tag.HANDS_ON: "one_handed",
    Tag.LANGUAGE: "shared_language",
}


@dataclass(frozen=True)
class Terms:
    """What one attempt's circumstances add to a check.

    `target` is the character, surface or vehicle that effects attach to. `bar` says why the
    check may not be made, and `doom` why it will fail if it is.
    """

    dc: tuple[Modifier, ...] = ()
    opposing_bonus: int | None = None
    bonus: tuple[Modifier, ...] = ()
    error: tuple[Modifier, ...] = ()
    target: str = ""
    time: str = ""
    cost_times: int = 1
    lacks_focus: bool = False
    needs_triumph: bool = False
    fixed_dc: bool = False
    secret: bool = False
    bar: str = ""
    doom: str = ""
    notes: tuple[str, ...] = ()
    #: What the attempt leaves in plain sight when its outcome is kept secret.
    traces: tuple[Effect, ...] = ()
    #: There is nothing to beat: the roll only gives its result.
    no_dc: bool = False


@dataclass(frozen=True)
class Harm:
    lethal: int = 0
    subdual: int = 0
    stress: int = 0


@dataclass(frozen=True)
class GmDice:
    """Action dice that the GM gains, or spends if negative."""

    change: int


@dataclass(frozen=True)
class ForLeader:
    """An effect on the character whose cooperative check this one helps."""

    effect: Effect


@dataclass(frozen=True)
class ForVictim:
    """An effect on the target, if it has a sheet."""

    effect: Effect


@dataclass(frozen=True)
class Strike:
    """A hit on the target, before its Damage Reduction."""

    damage: int
    armor_piercing: int = 0
    critical: bool = False


@dataclass(frozen=True)
class Ended:
    effect: Effect


Figure = int | str | bool | None
# A sentence to tell, figures for the outcome, or something to apply.
Consequence = (
    str | dict[str, Figure] | Effect | Harm | GmDice | ForLeader | ForVictim | Strike | Ended
)
Consequences = Iterator[Consequence]


@dataclass(frozen=True)
class Settling:
    """A roll whose degree is final. `critical` counts the action dice that activated it."""

    situation: Situation
    roll: Roll
    degree: Degree
    dice: Dice
    target: str = ""
    critical: int = 0
    freeze: bool = False

    @property
    def agent(self) -> Agent:
        return self.situation.agent

    @property
    def attempt(self) -> Attempt:
        return self.situation.attempt

    @property
    def result(self) -> int:
        return self.roll.result

    @property
    def succeeded(self) -> bool:
        return self.degree.succeeded

    def after(self, seconds: int) -> int:
        return self.situation.now + seconds

    def running(self, label: str, value: str = "") -> Effect:
        """The power itself. Settling fills in its upkeep."""
        return Effect(Kind.RUNNING, label, amount=self.result, value=value, ends_with_scene=True)


def _nothing_more(_: Settling) -> Consequences:
    yield from ()


@dataclass(frozen=True)
class Check:
    """`lasting` gives the effects that each degree leaves whatever the circumstances.

    Checks of one `family` share their lasting effects. `figures` holds the outcome's own
    fields as they stand when nothing is achieved. In a `graded` check a higher result does
    more than a bare success. An `attack` adds ranks alone to the d20.
    """

    key: str
    name: str
    summary: str
    skill: str
    attribute: str
    time: str
    terms: Callable[[Situation], Terms]
    resolve: Callable[[Settling], Consequences] = _nothing_more
    lasting: Mapping[Degree, tuple[Effect, ...]] = field(default_factory=dict)
    figures: Mapping[str, Figure] = field(default_factory=dict)
    own_parameters: tuple[str, ...] = ()
    tags: tuple[Tag, ...] = ()
    focus: str = ""
    family: str = ""
    banned_with: str = ""
    synergy: tuple[str, ...] = ()
    error_range: int = 1
    cost: int = 0
    period: int = 0
    takes: tuple[int, ...] = ()
    retry: str = "No"
    retry_penalty: int = 0
    once_per_scene: bool = False
    ends_on_any_target: bool = False
    graded: bool = False
    attack: bool = False
    capped: bool = True
    dark_side_minimum: int = 0
    light_side_minimum: int = 0
    #: A knowledge or navigation check, which takes what Sense learned of its target.
    finds: bool = False
    #: The feet by which a success of this result and degree misses the distance needed.
    shortfall: Callable[[Situation, int, Degree], int] | None = None
    threat_range: int = 20
    #: Having no ranks widens the error range.
    needs_training: bool = True

    @property
    def effects_key(self) -> str:
        return self.family or self.key

    @property
    def parameters(self) -> tuple[str, ...]:
        """The fields of an Attempt that mean something to this check."""
        by_tag = (_TAG_PARAMETERS[tag] for tag in self.tags if tag in _TAG_PARAMETERS)
        return (*self.own_parameters, *by_tag, *(("take",) if self.takes else ()), "modifier")


def against(dc: int) -> Callable[[Situation], Terms]:
    return lambda _: Terms(dc=(Modifier("Base DC", dc),))


def given_dc(attempt: Attempt, label: str = "Set by the GM") -> Modifier:
    if attempt.dc is None:
        raise BadInput("This check needs a DC.", field="dc")
    return Modifier(label, attempt.dc)


def named_target(attempt: Attempt) -> str:
    if not attempt.target:
        raise BadInput("This check needs a target.", field="target")
    return attempt.target


def resisting_bonus(attempt: Attempt) -> int:
    """A target who may resist with Force ranks instead takes whichever is better."""
    if attempt.opposing_ranks:
        return max(attempt.opposing_bonus, attempt.opposing_ranks)
    return attempt.opposing_bonus


def off_balance(victim: Agent | None) -> tuple[Modifier, ...]:
    """What an attacker gains from the target's failed Balance check."""
    return applying((bool(victim and victim.having(Kind.OFF_BALANCE)), "Target off balance", 2))


def applying(*parts: tuple[bool, str, int]) -> tuple[Modifier, ...]:
    """The modifiers, of (whether it applies, label, amount), that change something."""
    return tuple(Modifier(label, amount) for applies, label, amount in parts if applies and amount)
