"""Opening a roll and boosting it.

A roll is made with every effect, secret ones included. What a player is told of its cap and
ranges, and whether they are refused, follows from the known effects alone.
"""

from dataclasses import replace
from typing import Any

from forcesheet.campaigns.models import Audience, Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Outcome
from forcesheet.encounters.attacking import named_by
from forcesheet.encounters.hits import require_room_for_hit
from forcesheet.rules.dice import Rolled
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.spycraft.check import Strike
from forcesheet.rules.spycraft.checks.speed import SPEED
from forcesheet.rules.spycraft.lasting import Kind
from forcesheet.rules.spycraft.payment import payment
from forcesheet.rules.spycraft.plan import Plan, drawn_on, plan, require_allowed, roll_check
from forcesheet.rules.spycraft.roll import Degree, Roll, boosted, break_tie
from forcesheet.rules.spycraft.tables import action_dice
from forcesheet.rules.verdicts import Verdict
from forcesheet.systems.spycraft.attempts import Request, is_blind
from forcesheet.systems.spycraft.display import verdicts, words
from forcesheet.systems.spycraft.harm import require_alive
from forcesheet.systems.spycraft.lasting import gain, rows_holding, rows_of_kind
from forcesheet.systems.spycraft.models import CustomCheck, OpenRoll, SpycraftSheet, Target
from forcesheet.systems.spycraft.stats.agents import (
    agent_of,
    find_target,
    open_roll_of,
    shortfall_in,
    spendable_dice,
)


def start(play: Play, character: Character, request: Request) -> OpenRoll:
    situation, victim = request.situation(character), request.victim
    known_agent = situation.agent.as_known()
    true = plan(request.check, situation)
    special = situation.special_target and not request.hidden_target
    known = plan(request.check, replace(situation, agent=known_agent, special_target=special))
    require_allowed(true if play.is_gm else known, situation.agent)
    # Whatever bars it still is a secret from the player, so it voids the roll as a ban does.
    true = replace(true, ban=true.ban or true.terms.bar)
    _rely_on_inputs(play, character, true)
    if victim and "damage" in request.check.figures:
        _aim_at(play, victim)

    row = OpenRoll(
        character=character,
        check_key=request.check.key,
        name=request.check.name,
        blind=is_blind(play.campaign, request, true.secret),
        leader=_leader(play, character, request.leader),
        victim=victim,
        told_dc=known.dc,
        told_cap=known.cap,
        told_cost=known.cost,
        told_threat_range=known.threat_range,
        told_error_range=known.error_range,
    )
    if request.weapon:
        row.keep_weapon(request.weapon)
    if victim:  # Their figures are in the roll, whose columns know who may read them.
        row.keep_attempt(replace(request.attempt, dc=None, opposing_bonus=0))
    else:
        row.keep_attempt(request.attempt)
        _remember_target(play, character, request.attempt.target)
    paid = _pay(character, true)
    if row.blind:
        gain(character, true.terms.traces)
    roll, rolled = _untied(play, row, roll_check(true, play.dice))
    row.keep_roll(roll)
    row.save()

    time = request.time(true.time)
    tries = f"{character} tries {_named(row)}{paid}"
    if row.weapon:
        tries = f"{character} attacks {row.target} with {row.name}"
    notes = [" ".join(filter(None, [f"Time: {time}.", known.doom, *known.notes]))]
    facts: dict[str, Any] = {"dice": rolled, "working": words.working(roll, true.bonus_parts)}
    facts["verdict"] = large_verdict(row, roll)
    verdict = verdict_of(row, roll)
    if row.blind:
        play.tell(f"{tries}. Only the GM sees how it goes.", character, notes=notes)
        text = f"{character}’s secret {_named(row)}: {verdict}."
        notes = [words.ranges(true), *filter(None, [true.ban])]
        play.tell(text, character, to=Audience.GM, notes=notes, **facts)
        return row
    play.tell(f"{tries}: {verdict}.", character, notes=[words.ranges(known), *notes], **facts)
    if words.ranges(true) != words.ranges(known):
        text = f"Secret effects change that roll. {words.ranges(true)}"
        play.tell(text, character, to=Audience.GM)
    return row


def boost(play: Play, character: Character) -> OpenRoll:
    row = require_open_roll(character)
    require_alive(character)
    if row.take:
        raise NotAllowed(f"Action dice cannot be added when taking {row.take}.")
    sides = spend_action_die(play, character)
    row.dice_spent += 1
    row.save()
    before = row.roll
    roll, rolled = _untied(play, row, boosted(before, sides, play.dice))
    row.keep_roll(roll)
    row.save()

    left = spendable_dice(character, is_gm=False)
    spends = f"{character} adds an action die to {row.name} ({left} left)"
    verdict = f"+{roll.boost - before.boost} makes {verdict_of(row, roll)}"
    facts: dict[str, Any] = {"dice": rolled, "working": words.working(roll)}
    facts["verdict"] = large_verdict(row, roll)
    if row.blind:
        play.tell(f"{spends}, blind.", character)
        play.tell(
            f"{character}’s secret {row.name}: {verdict}.", character, to=Audience.GM, **facts
        )
    else:
        play.tell(f"{spends}: {verdict}.", character, **facts)
    return row


def require_open_roll(character: Character) -> OpenRoll:
    row = open_roll_of(character)
    if row is None:
        raise NotAllowed(f"{character} has no Spycraft roll open.")
    return row


def spend_action_die(play: Play, character: Character) -> int:
    """Take one from the sheet, and return its sides."""
    if not spendable_dice(character, play.is_gm):
        raise NotAllowed(f"{character} has no action dice left.")
    sheet = character.one(SpycraftSheet)
    sheet.action_dice -= 1
    sheet.save()
    return action_dice(sheet.level)[1]


#: Describes `standing`. What a player may not know is null.
STANDING = {
    "check": str,
    "secret": bool,
    "degree": str | None,
    **dict.fromkeys(
        ["natural", "result", "dc", "cap", "cost", "error_range", "threat_range"], int | None
    ),
}


def standing(row: OpenRoll, is_gm: bool, degree: Degree | None = None) -> Outcome:
    """The roll as this person may know it. `degree` is the final one, once it is settled."""
    names = ("natural", "result", "dc", "degree", "cap", "cost", "error_range", "threat_range")
    values = {
        name: getattr(row.roll, name) if is_gm else getattr(row, f"told_{name}") for name in names
    }
    values["degree"] = str(degree or values["degree"]) or None
    if row.roll_no_dc:
        values |= {"dc": None, "degree": None}
    return {"check": row.check_key, "secret": row.blind, **values}


def verdict_of(row: OpenRoll, roll: Roll, final: Degree | None = None) -> str:
    degree = final or roll.degree
    if row.weapon:
        return words.attack_verdict(roll, degree)
    return words.verdict(roll, degree, shortfall_in(row, roll, degree))


def large_verdict(
    row: OpenRoll, roll: Roll, final: Degree | None = None, strike: Strike | None = None
) -> Verdict:
    degree = final or roll.degree
    if row.weapon:
        return verdicts.of_attack(_named(row), roll, degree, strike)
    return verdicts.of_roll(_named(row), roll, degree, shortfall_in(row, roll, degree))


def _rely_on_inputs(play: Play, character: Character, planned: Plan) -> None:
    """What a roll has drawn on cannot be undone from under it."""
    check, agent = planned.check, agent_of(character)
    for effect in rows_holding(character, drawn_on(check, agent, planned.terms.target)):
        play.rely_on(effect)
    for custom in play.campaign.rows(CustomCheck):
        if custom.key == check.key:
            play.rely_on(custom, "name")


def _aim_at(play: Play, victim: Character) -> None:
    require_room_for_hit(victim)
    for power in rows_of_kind(victim, Kind.RUNNING):
        if power.check_key == SPEED.key:
            play.rely_on(power)


def _named(row: OpenRoll) -> str:
    # A hidden roller may have come into sight since the die was cast, and their target not.
    victim = row.victim if row.character.hidden else None
    target = named_by(row.character, victim) if victim else row.target
    return f"{row.name} on {target}" if target else row.name


def _untied(play: Play, row: OpenRoll, roll: Roll) -> tuple[Roll, list[Rolled]]:
    if row.blind and not play.is_gm:
        # Asking the player for roll-off dice would tell them of the tie.
        play.finish_dice()
        own = play.dice_from(None)
        return break_tie(roll, own), [*play.dice.rolled, *own.rolled]
    try:
        return break_tie(roll, play.dice), play.dice.rolled
    except BadInput as missing:
        why = "It is a tie, so add a roll-off: your d20, then the opponent’s."
        raise BadInput(f"{missing.message} {why}", field="dice") from None


def _pay(character: Character, planned: Plan) -> str:
    paid = payment(planned, agent_of(character))
    sheet = character.one(SpycraftSheet)
    sheet.vitality -= paid.vitality
    sheet.save()
    for effect in gain(character, paid.effects):
        if effect.kind == Kind.DAMAGE_SAVE:
            return f" ({effect.label} for the scene)"
    return f" for {paid.vitality} vitality ({sheet.vitality} left)" if paid.vitality else ""


def _leader(play: Play, helper: Character, pk: int | None) -> Character | None:
    leader = None if pk is None else play.character(pk)
    if leader == helper:
        raise BadInput("Choose someone else to help.", field="leader")
    if leader and helper.hidden and not leader.hidden:
        raise NotAllowed(f"Reveal {helper} to the players first.")
    return leader


def _remember_target(play: Play, character: Character, name: str) -> None:
    if name:
        target = find_target(play.campaign, name)
        target = target or Target(campaign=play.campaign, name=name, secret=True)
        target.secret = target.secret and character.hidden
        target.save()
