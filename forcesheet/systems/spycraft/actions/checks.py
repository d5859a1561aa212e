"""Rolling, boosting and settling a check, and taking up or dropping powers."""

from functools import partial
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.effects import end_effects
from forcesheet.campaigns.forms import Form, Name, OneOf, RollForm, Whole
from forcesheet.campaigns.forms.replies import optional
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Outcome, character_action
from forcesheet.encounters.targets import find_target
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.names import key_form
from forcesheet.rules.spycraft import lasting
from forcesheet.rules.spycraft.settle import MOST_GM_DICE
from forcesheet.rules.spycraft.tables import FOCUSES, title
from forcesheet.systems.spycraft import rolling, settling
from forcesheet.systems.spycraft.attempts import AutoSettle, CheckForm, Sensor, read_request
from forcesheet.systems.spycraft.display.offers import offer_boost, offer_check, offer_settle
from forcesheet.systems.spycraft.display.previews import (
    preview_boost,
    preview_check,
    preview_settle,
)
from forcesheet.systems.spycraft.lasting import rows_of_kind
from forcesheet.systems.spycraft.models import Focus, OpenRoll
from forcesheet.systems.spycraft.models.choices import titled

# A settled check adds its own figures.
_FIGURES = {
    **dict.fromkeys(
        ["arc", "damage_bonus", "defense_bonus", "distance", "extra_half_actions"], int
    ),
    **dict.fromkeys(["fall_rounds", "final_attacks", "find_modifier", "fondness_bonus"], int),
    **dict.fromkeys(["fondness_threat", "fortitude_penalty", "hints", "misleading_hints"], int),
    **dict.fromkeys(["power_rating_decrease", "resistance", "rounds", "sensors"], int),
    **dict.fromkeys(["strength", "subdual_bonus", "vehicle_damage"], int),
    **dict.fromkeys(["damage", "deviation", "run_multiplier", "will_dc"], int | None),
    **dict.fromkeys(["concentration", "disarmed", "immobilized", "second_check", "spins"], bool),
    "cleared": bool | None,
    "direction": str | None,
    "disposition": str | None,
    "effect": str,
}
_OUTCOME = rolling.STANDING | {"open": bool} | optional(_FIGURES)


@character_action(
    "spycraft.check",
    "Spycraft check",
    CheckForm,
    Kind.ROLL,
    rolls=True,
    preview=preview_check,
    offer=offer_check,
    outcome=_OUTCOME,
)
def check(play: Play, character: Character, form: Any) -> Outcome:
    request = read_request(character, form, play.is_gm, partial(find_target, play))
    return carry_on(play, character, rolling.start(play, character, request), form.auto_settle)


class BoostForm(RollForm):
    auto_settle: AutoSettle = False


@character_action(
    "spycraft.boost",
    "Add an action die",
    BoostForm,
    Kind.ROLL,
    help="A die that shows its top face is rolled again and added.",
    preview=preview_boost,
    offer=offer_boost,
    outcome=_OUTCOME,
)
def boost(play: Play, character: Character, form: BoostForm) -> Outcome:
    return carry_on(play, character, rolling.boost(play, character), form.auto_settle)


def carry_on(play: Play, character: Character, row: OpenRoll, auto_settle: bool) -> Outcome:
    play.finish_dice()
    if auto_settle and not settling.has_choice(play, character, row):
        outcome = settling.close(play, character, play.dice_from(None), just_rolled=True)
        return outcome | {"open": False}
    return rolling.standing(row, play.is_gm) | {"open": True}


class SettleForm(RollForm):
    critical: Whole = Field(0, ge=0, le=MOST_GM_DICE, title="Critical")
    freeze: bool = Field(
        False,
        title="Freeze them",
        description="For 2 more dice, in place of the second Balance check.",
    )
    extra_sensor: Sensor | None = Field(None, title="Third sensor type")
    reveal: bool = Field(False, title="Tell the players", description="For a secret check.")


@character_action(
    "spycraft.settle",
    "Settle the roll",
    SettleForm,
    Kind.ROLL,
    preview=preview_settle,
    offer=offer_settle,
    outcome=_OUTCOME,
)
def settle(play: Play, character: Character, form: SettleForm) -> Outcome:
    if form.extra_sensor:
        row = rolling.require_open_roll(character)
        if form.critical or not row.earns_sensor:
            raise NotAllowed("Only a Disruption threat adds a sensor type.")
        row.sensor_types += f" {form.extra_sensor}"
        row.save()
    outcome = settling.close(
        play, character, play.dice, critical=form.critical, freeze=form.freeze, reveal=form.reveal
    )
    return outcome | {"open": False}


class DropForm(Form):
    check: Name = Field(title="Power")


@character_action("spycraft.drop", "Drop a power", DropForm, Kind.FORCE)
def drop(play: Play, character: Character, form: DropForm) -> None:
    running = rows_of_kind(character, lasting.Kind.RUNNING)
    dropped = [power for power in running if power.check_key == key_form(form.check)]
    if not dropped:
        raise NotAllowed(f"{character} is not keeping up “{form.check}”.")
    end_effects(play, dropped, "it was dropped")


class FocusForm(Form):
    focus: Annotated[str, OneOf(titled(FOCUSES))]
    taken: bool = True


@character_action("spycraft.focus", "Take a focus", FocusForm, Kind.ADVANCEMENT)
def focus(play: Play, character: Character, form: FocusForm) -> None:
    held = [row for row in character.rows(Focus) if row.key == form.focus]
    name = f"the {title(form.focus)} focus"
    if bool(held) == form.taken:
        raise NotAllowed(f"{character} {'already has' if held else 'does not have'} {name}.")
    if held:
        held[0].delete()
    else:
        Focus(character=character, key=form.focus).save()
    play.tell(f"{character} {'takes' if form.taken else 'gives up'} {name}.", character)
