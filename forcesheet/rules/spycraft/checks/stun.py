"""Stun: stopping a living creature for some rounds."""

from dataclasses import replace

from forcesheet.rules.effects import Effect
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import (
    Check,
    Consequences,
    ForVictim,
    Settling,
    Tag,
    Terms,
    named_target,
    resisting_bonus,
)
from forcesheet.rules.spycraft.lasting import Kind, boon, condition, setback
from forcesheet.rules.spycraft.notation import Handful
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import CQB_FEET, FORCE, ROUND, row_for
from forcesheet.rules.wording import counted

# The dice for the duration in rounds; the first row is a flat 1.
DURATION: tuple[tuple[int, Handful | None], ...] = (
    (1, None),
    (11, Handful(1, 3)),
    (21, Handful(1, 6)),
    (31, Handful(1, 12)),
    (41, Handful(2, 6)),
)


def terms(situation: Situation) -> Terms:
    return Terms(
        opposing_bonus=resisting_bonus(situation.attempt),
        target=named_target(situation.attempt),
        notes=(f"The target must be a living creature within {CQB_FEET} ft.",),
    )


def resolve(roll: Settling) -> Consequences:
    target = roll.target
    if not roll.succeeded:
        yield f"{target} resists, and the vitality is lost."
        if roll.degree == Degree.CRITICAL_FAILURE:
            yield Effect(Kind.BAN, f"No Stun on {target}", target=target, ends_with_mission=True)
        return
    handful = row_for(DURATION, roll.result - roll.roll.dc)
    rounds = handful.roll(roll.dice) if handful else 1
    immobilized = roll.degree == Degree.CRITICAL_SUCCESS
    state = f"{target} is {'immobilized' if immobilized else 'stunned'}"
    yield {"rounds": rounds, "immobilized": immobilized}
    yield f"{state} for {counted(rounds, 'round')}{f' ({handful})' if handful else ''}."
    ends = roll.after(rounds * ROUND)
    if roll.situation.victim_has_acted:
        ends += ROUND
        yield f"{target} has had this round’s turn, so that counts from the next."
    held = condition("immobilized" if immobilized else "stunned", "Stun")
    yield ForVictim(replace(held, expires_at=ends, ends_with_scene=True))
    yield Effect(
        Kind.TARGET_STUNNED,
        state,
        "Stun",
        target=target,
        expires_at=ends,
        ends_with_scene=True,
    )


STUN = Check(
    key="stun",
    name="Stun",
    summary="Stun a living creature, longer the more you win by. Opposed by Will or the Force.",
    skill=FORCE,
    focus="stun",
    attribute="wisdom",
    time="Half action",
    tags=(Tag.FLAT_FOOTED, Tag.VISION),
    cost=4,
    error_range=2,
    retry="Yes, with error range +2 for each failure on that target",
    retry_penalty=2,
    graded=True,
    own_parameters=("target", "opposing_bonus", "opposing_ranks"),
    figures={"rounds": 0, "immobilized": False},
    terms=terms,
    resolve=resolve,
    lasting={Degree.THREAT: (boon("Stun"),), Degree.ERROR: (setback("Stun"),)},
)
