"""Fits the dialogs to a check and to the character who makes it."""

from collections.abc import Mapping
from typing import Any

from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.registry import Offer
from forcesheet.campaigns.visibility import characters_for
from forcesheet.encounters.attacking import keeping_chosen
from forcesheet.encounters.targets import target_choices
from forcesheet.rules.names import key_form
from forcesheet.rules.spycraft.checks.knowledge import SKILL
from forcesheet.rules.spycraft.lasting import Kind
from forcesheet.rules.spycraft.resisting import REACHING
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.settle import MOST_GM_DICE, can_freeze
from forcesheet.rules.spycraft.tables import title
from forcesheet.rules.wording import counted
from forcesheet.systems.spycraft.attempts import CONCEALABLE, HELP, PRESET_FIELDS, SENSOR_NAMES
from forcesheet.systems.spycraft.display import words
from forcesheet.systems.spycraft.models import KEY, Preset, Target
from forcesheet.systems.spycraft.rolling import require_open_roll, verdict_of
from forcesheet.systems.spycraft.stats.agents import (
    agent_of,
    checks_of,
    find_target,
    situation_of,
    spendable_dice,
)
from forcesheet.systems.spycraft.stats.victims import others_in_encounter

# Their choices are short enough for two to share a line on a phone.
_SHORT_FIELDS = ("size", "state", "skill", "buckled", "slippery")
_FROM_A_SHEET = ("target", "opposing_bonus", "opposing_ranks", "dc")


def offer_check(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    campaign = character.campaign
    checks = checks_of(campaign)
    choices: dict[str, Mapping[Any, str]] = {
        "check": {key: one.name for key, one in checks.items()}
    }
    check = checks.get(key_form(str(given.get("check", ""))))
    if check is None:
        return Offer(
            fields=["check"], initial={"auto_settle": True}, choices=choices, submit="Roll"
        )

    fields = [name for name in check.parameters if not _needless(name, character, given)]
    presets = {one.name: one.name for one in campaign.rows(Preset) if one.kind == check.key}
    if presets:
        choices["preset"] = {"": "None: enter the numbers"} | presets
        from_preset = PRESET_FIELDS[check.key] if given.get("preset") else ()
        fields = ["preset", *(name for name in fields if name not in from_preset)]
    initial: dict[str, Any] = {"auto_settle": True, "opposing_bonus": None}
    if check.key in REACHING and (opponents := _opponents(viewer, character, given)):
        choices["opponent"] = {**opponents, "": "Someone else"}
        if not given.keys() & {"opponent", "target"}:
            initial["opponent"] = next(iter(opponents))
        if given.get("opponent"):
            fields = [name for name in fields if name not in _FROM_A_SHEET]
        fields.insert(0, "opponent")
    if check.key == HELP:
        others = [one for one in characters_for(viewer) if one != character and one.plays(KEY)]
        choices["leader"] = {one.pk: one.name for one in others}
        fields.insert(0, "leader")
    if check.key in CONCEALABLE:
        fields.append("secret")
    choices["take"] = {0: "Roll the die"} | {take: f"Take {take}" for take in check.takes}
    effects = agent_of(character).effects
    named = [one.target for one in effects if one.check_key == check.key and one.kind != Kind.BAN]
    return Offer(
        title=title(str(given["skill"])) if check is SKILL and given.get("skill") else check.name,
        help=check.summary,
        submit="Roll",
        fields=["check", *fields, "dice"],
        initial=initial,
        choices=choices,
        suggestions={
            "target": [target.name for target in campaign.rows(Target)],
            "vehicle": named,
            "place": named,
        },
        extra={
            "check": check,
            "short_fields": _SHORT_FIELDS,
            # They stay among the fields for the GM's call, which names its target in words.
            "needless": _FROM_A_SHEET if "opponent" in initial else (),
        },
    )


def _opponents(viewer: Member, character: Character, given: Mapping[str, Any]) -> dict[int, str]:
    fighting, chosen = others_in_encounter(character, viewer.is_gm), given.get("opponent")
    likeliest = target_choices(viewer, character, KEY) if fighting or chosen else {}
    listed = {pk: one for pk, one in likeliest.items() if pk in fighting or str(pk) == str(chosen)}
    return keeping_chosen(listed, chosen)


def offer_boost(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    require_open_roll(character)
    return Offer()


def offer_settle(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    row = require_open_roll(character)
    roll = row.known_roll
    if roll is None:
        return Offer(fields=[])
    criticals = {0: f"Leave it {words.a_degree(roll.degree)}"}
    if roll.degree == Degree.THREAT and spendable_dice(character, viewer.is_gm):
        criticals[1] = f"Critical success, for 1 of {character}’s action dice"
    elif roll.degree == Degree.ERROR and viewer.is_gm:
        for count in range(1, MOST_GM_DICE + 1):
            criticals[count] = f"Critical failure, for {counted(count, 'GM die', 'GM dice')}"
    critical = given.get("critical", "0") != "0"
    revealing = str(given.get("reveal", "")).lower() == "true"
    sensors = {
        key: name for key, name in SENSOR_NAMES.items() if key not in row.attempt.sensor_types
    }
    shown = {
        "critical": len(criticals) > 1,
        "freeze": critical
        and roll.degree == Degree.ERROR
        and can_freeze(situation_of(character, row.attempt), Degree.CRITICAL_FAILURE),
        "extra_sensor": row.earns_sensor and not critical,
        "reveal": row.blind,
        "dice": True,
    }
    return Offer(
        title=f"Settle {row.name}",
        help=f"It stands at {verdict_of(row, roll)}.",
        submit="Settle" if not row.blind else "Reveal" if revealing else "Settle in secret",
        fields=[name for name, applies in shown.items() if applies],
        choices={"critical": criticals, "extra_sensor": sensors},
    )


def _needless(name: str, character: Character, given: Mapping[str, Any]) -> bool:
    if name == "holder_defense":
        return given.get("state") != "carried"
    if name == "target" and given.get("check") == "sense":
        return given.get("task") != "locate"
    if name == "target" and given.get("check") in ("telekinesis_disarm", "telekinesis_hurl"):
        return not given.get("target")
    if name == "opposing_bonus":
        target = find_target(character.campaign, str(given.get("target", "")))
        return bool(target and target.opposing_bonus is not None)
    return False
