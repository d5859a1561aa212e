"""Balance: crossing a precarious surface."""

from typing import NamedTuple

from forcesheet.rules.effects import Effect, Ending
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import (
    Check,
    Consequences,
    GmDice,
    Settling,
    Tag,
    Terms,
    applying,
)
from forcesheet.rules.spycraft.checks.falling import plain_fall
from forcesheet.rules.spycraft.lasting import Kind, condition
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import ACROBATICS, DIRECTIONS, ROUND


class Difficulty(NamedTuple):
    name: str
    dc: int
    error_increase: int


SURFACES = {
    "flat": Difficulty("Flat", 5, 0),
    "easy": Difficulty("Easy: 10–20°, or 7–12 in. wide", 15, 0),
    "moderate": Difficulty("Moderate: 21–35°, or 3–6 in. wide", 20, 1),
    "hard": Difficulty("Hard: 36–45°, or 1 to under 3 in. wide", 25, 1),
    "extreme": Difficulty("Extreme: 46–60°, or under 1 in. wide", 30, 2),
}
PACES = {
    "half": Difficulty("Up to half Speed", 0, 0),
    "full": Difficulty("Over half Speed", 5, 0),
    "over": Difficulty("Over full Speed", 10, 1),
}
BUCKLED = Difficulty("Buckled or rolling", 5, 0)
SLIPPERY = Difficulty("Slippery", 10, 1)
# With this many ranks, being off balance does not cost the Dexterity bonus to Defense.
STEADY_RANKS = 5
DANGEROUS_DROP = 10
FREEZE_DICE = 2


def terms(situation: Situation) -> Terms:
    attempt = situation.attempt
    rows = [SURFACES[attempt.surface], PACES[attempt.pace]]
    rows += [BUCKLED] * attempt.buckled + [SLIPPERY] * attempt.slippery
    dc = applying(*((True, row.name, row.dc) for row in rows))
    perch = situation.agent.having(Kind.PERCH)
    return Terms(
        dc=(Modifier("To hold on: the same DC", perch[0].amount),) if perch else dc,
        fixed_dc=bool(perch),
        error=applying(*((True, row.name, row.error_increase) for row in rows)),
        target=attempt.place or f"the {attempt.surface} surface",
    )


def resolve(roll: Settling) -> Consequences:
    perch = roll.agent.having(Kind.PERCH)
    if roll.succeeded:
        yield from ["You hold on."] if perch else _cross(roll)
    elif perch:
        yield from plain_fall(roll, int(perch[0].value))
        yield f"You fall from your perch: {DIRECTIONS[roll.dice.roll(8) - 1]}."
    else:
        yield from _lose_balance(roll)

    on_surface = f"Balance on {roll.target}"
    if roll.degree == Degree.THREAT:
        label = f"{on_surface}: error range −1"
        yield _on_surface(roll, Kind.ERROR_RANGE, label, -1, Ending.FAILURE)
    elif roll.degree == Degree.ERROR:
        yield _on_surface(roll, Kind.DC, f"{on_surface}: DC +5", 5, Ending.SUCCESS)
    elif roll.degree == Degree.CRITICAL_FAILURE:
        yield condition("sprawled")
        if roll.attempt.drop_feet >= DANGEROUS_DROP and not perch:
            yield from _freeze() if roll.freeze else _slip(roll)
        elif not perch:
            yield (
                f"Above a drop of {DANGEROUS_DROP} ft. or more, make a second check at DC "
                f"{roll.roll.dc} or fall; or the GM spends {FREEZE_DICE} action dice to freeze you."
            )


def _on_surface(roll: Settling, kind: Kind, label: str, amount: int, ends_on: Ending) -> Effect:
    return Effect(
        kind, label, amount=amount, target=roll.target, ends_with_scene=True, ends_on=ends_on
    )


def _cross(roll: Settling) -> Consequences:
    distance = roll.agent.speed // 2 * (2 if roll.degree == Degree.CRITICAL_SUCCESS else 1)
    due = roll.attempt.pace != "half" and not roll.agent.having(Kind.SECOND_CHECK)
    yield {"distance": distance, "second_check": due}
    if roll.attempt.pace == "over":
        yield f"This check carries you half of your move, which may pass {distance} ft."
    else:
        yield f"This check carries you up to {distance} ft."
    if due:
        yield Effect(
            Kind.SECOND_CHECK,
            "A second Balance check is due this round, for moving at full Speed or faster",
            expires_at=roll.after(ROUND),
            ends_with_scene=True,
            ends_on=Ending.USE,
        )


def _lose_balance(roll: Settling) -> Consequences:
    unsteady = roll.agent.ranks(ACROBATICS) < STEADY_RANKS
    yield "You spend the rest of the round regaining your balance."
    yield Effect(
        Kind.OFF_BALANCE,
        f"Off balance: attackers gain +2{', no Dexterity bonus to Defense' if unsteady else ''}; "
        "damage calls for a new check at DC +5",
        "Failed Balance check",
        expires_at=roll.after(ROUND),
        ends_with_scene=True,
    )


def _slip(roll: Settling) -> Consequences:
    feet = roll.attempt.drop_feet
    yield {"second_check": True}
    yield Effect(
        Kind.PERCH,
        f"A second Balance check is due, at DC {roll.roll.dc}, or you fall {feet} ft.",
        amount=roll.roll.dc,
        value=str(feet),
        ends_with_scene=True,
        ends_on=Ending.USE,
    )


def _freeze() -> Consequences:
    yield GmDice(-FREEZE_DICE)
    yield condition("frozen")
    yield (
        "You cannot act until you pass a Resolve (Concentration) check, or someone steps beside "
        "you and leads you toward safe ground at their Speed, which drops you both to the lower "
        "Initiative Count."
    )


BALANCE = Check(
    key="balance",
    name="Balance",
    summary="Cross a precarious surface at half Speed. Going faster takes two checks.",
    skill=ACROBATICS,
    attribute="dexterity",
    time="Half action",
    tags=(Tag.ARMOR, Tag.FLAT_FOOTED, Tag.HEARING, Tag.VISION),
    synergy=("athletics", "resolve", "sneak"),
    takes=(10, 20),
    ends_on_any_target=True,
    own_parameters=("surface", "pace", "buckled", "slippery", "place", "drop_feet"),
    figures={"distance": 0, "second_check": False, "damage": 0},
    terms=terms,
    resolve=resolve,
)
