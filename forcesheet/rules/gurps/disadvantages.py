"""The disadvantages that the Dark Side brings. Their worth is kept as a positive number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.names import name_key

DISADVANTAGES: dict[str, tuple[int, ...]] = {
    "Bad Temper": (10,),
    "Berserk": (10,),
    "Bloodlust": (10,),
    "Bully": (10,),
    "Callous": (5,),
    "Disturbing Voice": (10,),
    "Frightens Animals": (10,),
    "Jealousy": (10,),
    "Kleptomania": (15,),
    "Lifebane": (10,),
    "Loner": (5,),
    "Megalomania": (10,),
    "No Sense of Humour": (10,),
    "Nocturnal": (20,),
    "Odious Personal Habit": (5, 10, 15),
    "On the Edge": (15,),
    "Overconfidence": (5,),
    "Pyromania": (5,),
    "Sadism": (15,),
    "Selfish": (5,),
    "Trickster": (15,),
    "Uncontrollable Appetite": (15,),
    "Unfit": (5,),
    "Very Unfit": (15,),
}
# Reminders for choosing and playing them. The base game has the full rules.
GISTS = {
    "Bad Temper": "Lashes out under stress.",
    "Berserk": "Flies into a blind frenzy when hurt.",
    "Bloodlust": "Wants foes dead, not beaten.",
    "Bully": "Pushes people around at every chance.",
    "Callous": "Cares nothing for others’ pain.",
    "Disturbing Voice": "Speaks in a voice that unsettles people.",
    "Frightens Animals": "Beasts flee or attack on sight.",
    "Jealousy": "Resents anyone who seems better off.",
    "Kleptomania": "Steals for the sake of stealing.",
    "Lifebane": "Plants wither and insects die nearby.",
    "Loner": "Cannot bear company for long.",
    "Megalomania": "Believes in a grand destiny, and lets nothing bar it.",
    "No Sense of Humour": "Neither makes jokes nor gets them.",
    "Nocturnal": "Can be active only at night.",
    "Odious Personal Habit": "Has a habit that repels people.",
    "On the Edge": "Takes deadly risks, not caring whether they kill.",
    "Overconfidence": "Feels too capable to need caution.",
    "Pyromania": "Loves to start fires.",
    "Sadism": "Delights in cruelty.",
    "Selfish": "Must come first, and takes every slight to heart.",
    "Trickster": "Craves outwitting dangerous people.",
    "Uncontrollable Appetite": "Hungers for something taken from others.",
    "Unfit": "Is in poor shape and soon tires.",
    "Very Unfit": "Is in dreadful shape and slow to recover.",
}
EXCLUDES = {"Unfit": "Very Unfit", "Very Unfit": "Unfit"}
MOST_POINTS = sum(max(worth) for name, worth in DISADVANTAGES.items() if name != "Unfit")

_SPELLINGS = {name_key(name): name for name in DISADVANTAGES} | {
    "no sense of humor": "No Sense of Humour"
}


class State(StrEnum):
    HELD = "held"
    UPGRADED = "upgraded"
    BOUGHT_OFF = "bought_off"
    PLAYED_OFF = "played_off"


@dataclass(frozen=True)
class Taken:
    name: str
    points: int
    state: State = State.HELD


def listed_name(name: str, *, field: str = "name") -> str:
    try:
        return _SPELLINGS[name_key(name)]
    except KeyError:
        raise BadInput(f"“{name}” is not a Dark Side disadvantage.", field=field) from None


def worth(name: str, points: int | None) -> int:
    """What a listed disadvantage counts for. `points` may have either sign."""
    choices = DISADVANTAGES[name]
    if points is None and len(choices) == 1:
        return choices[0]
    if points is None or abs(points) not in choices:
        listed = " or ".join(f"−{choice}" for choice in choices)
        raise BadInput(f"{name} is worth {listed} points.", field="points")
    return abs(points)


def points_taken(taken: Iterable[Taken]) -> int:
    """An upgrade stands in for what it replaced. What was bought off still counts."""
    return sum(one.points for one in taken if one.state != State.UPGRADED)


def points_spent_buying_off(taken: Iterable[Taken]) -> int:
    return sum(one.points for one in taken if one.state == State.BOUGHT_OFF)


def held(taken: Sequence[Taken], name: str, *, field: str = "name") -> Taken:
    name = listed_name(name, field=field)
    for one in taken:
        if one.name == name and one.state == State.HELD:
            return one
    raise NotAllowed(f"This character does not have {name} from the Dark Side.", field=field)


@dataclass(frozen=True)
class Choice:
    new: Taken
    replaced: Taken | None

    @property
    def counts_for(self) -> int:
        return self.new.points - (self.replaced.points if self.replaced else 0)


def choose(
    taken: Sequence[Taken], owed: int, name: str, points: int | None = None, replaces: str = ""
) -> Choice:
    """Check the choice of a new disadvantage, or of an upgrade to one that is held."""
    name = listed_name(name)
    new = Taken(name, worth(name, points))
    replaced = held(taken, replaces, field="replaces") if replaces else None
    if owed <= 0:
        raise NotAllowed("No disadvantage points are owed to the Dark Side.")
    worsens_itself = replaced is not None and replaced.name == name
    if not worsens_itself and any(one.name == name for one in taken):
        raise NotAllowed(f"{name} has been taken already.", field="name")
    for one in taken:
        if one.name == EXCLUDES.get(name) and one.state == State.HELD and one != replaced:
            raise NotAllowed(f"{name} and {one.name} exclude each other.", field="name")
    if replaced and new.points <= replaced.points:
        raise NotAllowed(
            f"An upgrade must be worth more than {replaced.name} (−{replaced.points}).",
            field="replaces",
        )
    return Choice(new, replaced)
