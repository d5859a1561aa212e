"""The form of a check, and the attempt that a filled one describes."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any

from pydantic import Field, create_model, model_validator

from forcesheet.campaigns.forms import ONE_LINE, Id, Name, OneOf, RollForm, Secret, Shown
from forcesheet.campaigns.forms.from_models import definitions, editable
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.encounters.attacking import named_by, require_other
from forcesheet.rules.errors import BadInput
from forcesheet.rules.names import key_form
from forcesheet.rules.spycraft.attack import Weapon, attack_with
from forcesheet.rules.spycraft.attempt import Attempt, Situation
from forcesheet.rules.spycraft.check import Check
from forcesheet.rules.spycraft.checks.disruption import SENSORS
from forcesheet.rules.spycraft.resisting import REACHING
from forcesheet.rules.wording import single_spaced
from forcesheet.systems.spycraft.models import KEY, OpenRoll, Preset, SpycraftTable
from forcesheet.systems.spycraft.stats.agents import (
    agent_of,
    find_check,
    find_target,
    find_weapon,
    situation_of,
)
from forcesheet.systems.spycraft.stats.victims import named_in_encounter, own_figures

HELP = "telekinesis_help"
#: Checks that leave nothing on the sheet, so that any of them can be kept from the players.
CONCEALABLE = ("skill", "force_knowledge", "acrobatics_knowledge")
PRESET_FIELDS = {
    "maneuver": ("dc", "error_increase"),
    "skydiving": ("dc", "error_increase", "dive", "deviation_dice", "spot_dc"),
}
_SELDOM_USED = (
    *("one_handed", "shared_language", "openly", "opposing_ranks", "across_feet", "target_level"),
    *("force_balance", "helpers", "place", "has_vehicle", "vehicle_focus", "has_parachute"),
    *("dice_bought", "direction", "spot_dc", "attribute", "take", "weight"),
)
SENSOR_NAMES = {key: name.capitalize() for key, name in SENSORS.items()}
Sensor = Annotated[str, OneOf(SENSOR_NAMES)]
AutoSettle = Annotated[
    bool, Shown("hidden"), Field(description="Settle at once if there is nothing to choose.")
]
#: Finds a target by its id and a system's key, as far as the requester may know of it.
Finder = Callable[[int, str], Character]


class _CheckExtras(RollForm):
    check: Name
    preset: Annotated[str, Field(max_length=120), ONE_LINE] = Field("", title="Preset")
    sensor_types: list[Sensor] = Field([], max_length=2, description="Choose two.")
    leader: Id | None = Field(None, title="Who you help")
    opponent: Annotated[Id | None, Shown("segments")] = Field(None, title="Against")
    secret: Secret = False
    auto_settle: AutoSettle = False

    @model_validator(mode="before")
    @classmethod
    def _blank_bonus(cls, values: Any) -> Any:
        """The dialog leaves this box empty, so that no default stands in for the target's own."""
        if isinstance(values, dict) and values.get("opposing_bonus", 0) is None:
            return {name: value for name, value in values.items() if name != "opposing_bonus"}
        return values

    @model_validator(mode="before")
    @classmethod
    def _target_by_id(cls, values: Any) -> Any:
        """`target` is a name here and an id in an attack, so a number means the same in both."""
        if isinstance(values, dict) and type(values.get("target")) is int:
            return {**values, "opponent": values["target"], "target": ""}
        return values


def _attempt_fields() -> dict[str, Any]:
    found = definitions(OpenRoll, editable(OpenRoll), edit=False)
    for name in _SELDOM_USED:
        annotation, field = found[name]
        found[name] = Annotated[annotation, Shown(more=True)], field
    return found


CheckForm = create_model("CheckForm", __base__=_CheckExtras, **_attempt_fields())


@dataclass(frozen=True)
class Request:
    check: Check
    attempt: Attempt
    preset: Preset | None
    secret: bool
    #: A player has named a target of which only the GM knows.
    hidden_target: bool
    #: The target, if it has a sheet.
    victim: Character | None = None
    weapon: Weapon | None = None
    leader: int | None = None

    def situation(self, character: Character) -> Situation:
        situation = situation_of(character, self.attempt)
        if self.victim is None:
            return situation
        victim = agent_of(self.victim)
        return replace(situation, victim=victim, special_target=not victim.standard_npc)

    def time(self, usual: str) -> str:
        return self.preset.time if self.preset and self.preset.time else usual


def read_attack(character: Character, form: Any, is_gm: bool, find: Finder) -> Request:
    weapon = find_weapon(character, form.weapon).rule
    check, victim = attack_with(weapon), require_other(character, find(form.target, KEY))
    attempt = Attempt(
        form.modifier, target=named_by(character, victim), **own_figures(check, victim)
    )
    return Request(check, attempt, None, False, victim.hidden and not is_gm, victim, weapon)


def read_request(character: Character, form: Any, is_gm: bool, find: Finder) -> Request:
    campaign = character.campaign
    check = find_check(campaign, form.check, form.skill)
    if (form.leader is None) == (check.key == HELP):
        raise BadInput("Only a helper names a leader, and a helper must.", field="leader")
    if form.secret and check.key not in CONCEALABLE:
        raise BadInput("Only a skill or knowledge check can be made secret.", field="secret")
    values = {field.name: getattr(form, field.name) for field in fields(Attempt)}
    values["sensor_types"] = tuple(form.sensor_types)
    for name in ("target", "vehicle", "place"):
        values[name] = single_spaced(values[name])
    remembered, hidden_target = {}, False
    preset = _find_preset(campaign, check, form.preset) if form.preset else None
    if preset:
        remembered = {name: getattr(preset, name) for name in PRESET_FIELDS[check.key]}
    if victim := _victim(character, check, form, is_gm, find):
        values["target"] = named_by(character, victim) if form.opponent else victim.name
        hidden_target, own = victim.hidden and not is_gm, own_figures(check, victim)
        typed = {name for name in own if name in form.given() and values[name] is not None}
        # Whatever a player entered for a hidden sheet is a guess.
        values |= {name: own[name] for name in own if hidden_target or name not in typed}
    elif values["target"] and (target := find_target(campaign, values["target"])):
        values["target"] = target.name
        hidden_target = target.secret and not is_gm
        if target.opposing_bonus is not None and "opposing_bonus" in check.parameters:
            remembered["opposing_bonus"] = target.opposing_bonus
            if hidden_target:  # Whatever the player entered is a guess.
                values |= {"opposing_bonus": target.opposing_bonus, "opposing_ranks": 0}
    values |= {name: value for name, value in remembered.items() if name not in form.given()}
    return Request(
        check, Attempt(**values), preset, form.secret, hidden_target, victim, leader=form.leader
    )


def _victim(
    character: Character, check: Check, form: Any, is_gm: bool, find: Finder
) -> Character | None:
    pk = form.opponent
    if pk and check.key not in REACHING:
        raise BadInput(f"{check.name} is not aimed at a character’s sheet.", field="opponent")
    if not pk and form.target and check.key in REACHING:
        pk = named_in_encounter(character, form.target, is_gm)
    return require_other(character, find(pk, KEY)) if pk else None


def is_blind(campaign: Campaign, request: Request, secret_by_rule: bool) -> bool:
    return request.secret or (secret_by_rule and campaign.one(SpycraftTable).secret_checks)


def _find_preset(campaign: Campaign, check: Check, name: str) -> Preset:
    for preset in campaign.rows(Preset):
        if preset.kind == check.key and key_form(preset.name) == key_form(name):
            return preset
    raise BadInput(f"{check.name} has no preset called “{name}”.", field="preset")
