"""Resisting a Force ability: against a typed margin, or each turn while it is maintained."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Id, Name, Shown, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.gurps import odds, rolls
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.systems.gurps import stats, upkeep
from forcesheet.systems.gurps.actions.effort import running_named
from forcesheet.systems.gurps.actions.forms import SuccessRollForm
from forcesheet.systems.gurps.actions.rolling import ROLL_OUTCOME, Situation, outcome_of, tell_roll
from forcesheet.systems.gurps.display import verdicts
from forcesheet.systems.gurps.models import Hold, Running


class ResistForm(SuccessRollForm):
    against: Whole = Field(0, ge=0, le=999, title="The attacker’s margin")
    hold: Annotated[Id | None, Shown("hidden")] = Field(
        None, description="One of the sheet’s holds, in place of a margin."
    )
    modifier: Situation = 0


def _hold(member: Member, character: Character, form: ResistForm) -> Hold | None:
    if form.hold is None:
        return None
    if "against" in form.given():
        raise BadInput("Give a hold or a margin, not both.", field="against")
    for hold in character.rows(Hold):
        if hold.pk == form.hold and not stats.is_due(hold) and (member.is_gm or not hold.secret):
            if hold.last_roll_at >= character.campaign.clock:
                raise NotAllowed(f"{character} can resist {hold.name} again next turn.")
            return hold
    raise NotAllowed(f"That ability no longer has a hold on {character}.")


def _forecast(viewer: Member, character: Character, form: ResistForm) -> Preview:
    hold = _hold(viewer, character, form)
    parts = stats.resistance_parts(character, form.modifier)
    margin = hold.margin if hold else form.against
    return Preview(
        success=odds.resisting(total(parts), margin),
        facts={"Resistance": total(parts), "Margin needed": max(0, margin)},
        working=parts,
    )


def _offer(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    for hold in character.rows(Hold):
        if str(hold.pk) == str(given.get("hold")):
            return Offer(f"Resist {hold.name}", fields=["modifier", "dice"])
    return Offer(fields=["against", "modifier", "dice"])


@character_action(
    "gurps.resist",
    "Resist an ability",
    ResistForm,
    Kind.FORCE,
    rolls=True,
    preview=_forecast,
    offer=_offer,
    help="Will + Force Power. Succeed by at least the attacker’s margin: a tie is yours.",
    outcome=ROLL_OUTCOME | {"resisted": bool},
)
def resist(play: Play, character: Character, form: ResistForm) -> Outcome:
    hold = _hold(play.member, character, form)
    play.secret |= bool(hold and hold.secret)
    parts = stats.resistance_parts(character, form.modifier)
    margin = hold.margin if hold else form.against
    roll = rolls.roll(total(parts), play.dice)
    resisted = roll.resists(margin)
    doing = f"{'resists' if resisted else 'fails to resist'} {hold or 'an ability'}"
    tell_roll(
        play,
        character,
        doing,
        roll,
        parts,
        [f"It took a margin of {max(0, margin)}."],
        verdict=verdicts.of_resistance(f"Against {hold or 'an ability'}", roll, resisted),
    )
    if hold and resisted:
        upkeep.break_hold(play, hold)
    elif hold:
        hold.last_roll_at = play.campaign.clock
        hold.save()
        play.rely_on(hold, "due_at")
    return outcome_of(roll) | {"resisted": resisted}


class TargetResistsForm(SuccessRollForm):
    ability: Name
    modifier: Situation = 0


def _struggle(
    member: Member, character: Character, form: TargetResistsForm
) -> tuple[Running, list[Modifier]]:
    running = running_named(member, character, form.ability)
    if running.resistance is None:
        raise NotAllowed(f"{running.name} was not used against a typed resistance.")
    if stats.is_due(running):
        raise NotAllowed(f"{running.name} has no effect to resist until it is maintained.")
    if running.last_roll_at >= character.campaign.clock:
        raise NotAllowed(f"The target can resist {running.name} again next turn.")
    situation = [Modifier("Situation", form.modifier)] if form.modifier else []
    return running, [Modifier("The target’s resistance", running.resistance), *situation]


def _forecast_struggle(viewer: Member, character: Character, form: TargetResistsForm) -> Preview:
    running, parts = _struggle(viewer, character, form)
    return Preview(
        chances={"Breaking free": odds.resisting(total(parts), running.margin)},
        facts={"Resistance": total(parts), "Margin needed": max(0, running.margin)},
        working=parts,
    )


@character_action(
    "gurps.target_resists",
    "The target resists",
    TargetResistsForm,
    Kind.FORCE,
    rolls=True,
    preview=_forecast_struggle,
    offer=lambda *_: Offer(fields=["modifier", "dice"]),
    help="The target rolls each turn against the margin of the roll that began the ability.",
    outcome=ROLL_OUTCOME | {"resisted": bool},
)
def target_resists(play: Play, character: Character, form: TargetResistsForm) -> Outcome:
    running, parts = _struggle(play.member, character, form)
    play.secret |= running.secret
    roll = rolls.roll(total(parts), play.dice)
    resisted = roll.resists(running.margin)
    doing = f"{'loses' if resisted else 'keeps'} hold with {running.name} as the target rolls"
    needed = f"It took a margin of {max(0, running.margin)}."
    tell_roll(
        play,
        character,
        doing,
        roll,
        parts,
        [needed],
        verdict=verdicts.of_resistance(f"The target of {running.name}", roll, resisted),
    )
    if resisted:
        upkeep.end(play, running)
    else:
        running.last_roll_at = play.campaign.clock
        running.save()
        play.rely_on(running, "due_at")
    return outcome_of(roll) | {"resisted": resisted}
