"""Maintaining a running ability, or dropping it."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.engine.access import require_no_open_roll
from forcesheet.campaigns.forms import Form, Name, OneOf, Shown
from forcesheet.campaigns.forms.replies import optional
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.rules.effects import duration
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.gurps import rolls
from forcesheet.rules.gurps.abilities import MAINTENANCE_FP
from forcesheet.rules.modifiers import total
from forcesheet.systems.gurps import consequences, stats, upkeep
from forcesheet.systems.gurps.actions.effort import (
    EffortForm,
    ability_named,
    effort_for,
    running_named,
)
from forcesheet.systems.gurps.actions.rolling import (
    ROLL_OUTCOME,
    outcome_of,
    tell_roll,
)
from forcesheet.systems.gurps.display import verdicts
from forcesheet.systems.gurps.models import GurpsSheet, Hold, Running


class MaintainForm(EffortForm):
    by: Annotated[str, OneOf({"fatigue": "1 FP", "roll": "A new roll"}), Shown("segments")] = Field(
        "fatigue", title="Maintain it with"
    )


def _due(member: Member, character: Character, form: MaintainForm) -> Running:
    running = running_named(member, character, form.ability)
    if not stats.is_due(running):
        left = duration(running.due_at - character.campaign.clock)
        raise NotAllowed(f"{running.name} runs for another {left} before it needs maintaining.")
    if form.by == "fatigue" and (form.fatigue or form.modifier or form.dark_side):
        raise BadInput(
            "Extra FP, modifiers and the Dark Side apply only to a new roll.", field="by"
        )
    character.one(GurpsSheet).require_conscious()
    return running


def _forecast_maintain(viewer: Member, character: Character, form: MaintainForm) -> Preview:
    _due(viewer, character, form)
    if form.by == "roll":
        return effort_for(character, form).forecast()
    before = character.one(GurpsSheet).pools
    after = before.after_spending(MAINTENANCE_FP)
    return Preview(
        facts={"Cost": consequences.pool_changes(before, after)},
        warnings=consequences.new_weariness(before, after),
    )


def _offer_maintain(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    due = {row.name: row.name for row in character.rows(Running) if stats.is_due(row)}
    rolling = ["fatigue", "modifier", "dark_side", "dice"] if given.get("by") == "roll" else []
    return Offer(
        fields=["ability", "by", *rolling],
        initial={"ability": next(iter(due), "")},
        choices={"ability": due},
        submit="Roll" if rolling else "Spend 1 FP",
    )


@character_action(
    "gurps.maintain",
    "Maintain an ability",
    MaintainForm,
    Kind.FORCE,
    preview=_forecast_maintain,
    offer=_offer_maintain,
    help="A failed roll ends it. Its target still resists the margin of the roll that began it.",
    outcome=optional(ROLL_OUTCOME) | {"success": bool},
)
def maintain(play: Play, character: Character, form: MaintainForm) -> Outcome:
    running, sheet = _due(play.member, character, form), character.one(GurpsSheet)
    play.secret |= running.secret
    seconds = ability_named(character, running.name).duration
    if form.by == "fatigue":
        after = sheet.pools.after_spending(MAINTENANCE_FP)
        doing = f"maintains {running.name} for {duration(seconds)}"
        consequences.change_pools(play, character, after, doing)
        outcome: Outcome = {"success": True}
    else:
        require_no_open_roll(character)
        effort = effort_for(character, form)
        effort.prepare(play)
        roll = rolls.roll(total(effort.parts), play.dice)
        fate = f"It lasts another {duration(seconds)}." if roll.success else "It ends."
        doing = f"rolls to maintain {running.name}"
        tell_roll(
            play,
            character,
            doing,
            roll,
            effort.parts,
            [*effort.reminders, fate],
            verdict=verdicts.of_roll(f"Maintaining {running.name}", roll),
        )
        effort.pay(play)
        outcome = outcome_of(roll)
    if outcome["success"]:
        sides: list[Running | Hold] = [running, *upkeep.holds_of(play, running)]
        for side in sides:
            side.due_at = play.campaign.clock + seconds
            side.save()
    else:
        upkeep.end(play, running)
    return outcome


class DropForm(Form):
    ability: Name


@character_action("gurps.drop", "Drop an ability", DropForm, Kind.FORCE)
def drop(play: Play, character: Character, form: DropForm) -> None:
    running = running_named(play.member, character, form.ability)
    play.secret |= running.secret
    play.tell(f"{character} drops {running.name}.", character)
    upkeep.end(play, running)
