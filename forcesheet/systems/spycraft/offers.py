"""Fits the dialogs to a check and to the character who makes it."""

from collections.abc import Mapping
from typing import Any

from forcesheet.campaigns.forms import key_form
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.registry import Offer
from forcesheet.campaigns.visibility import characters_for
from forcesheet.rules.spycraft.checks.knowledge import SKILL
from forcesheet.rules.spycraft.lasting import Kind
from forcesheet.rules.spycraft.tables import title
from forcesheet.systems.spycraft.agents import agent_of, checks_of, find_target
from forcesheet.systems.spycraft.forms import CONCEALABLE, HELP, PRESET_FIELDS
from forcesheet.systems.spycraft.models import Preset, Target


def offer_check(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    campaign = character.campaign
    checks = checks_of(campaign)
    choices: dict[str, Mapping[Any, str]] = {
        "check": {key: one.name for key, one in checks.items()}
    }
    check = checks.get(key_form(str(given.get("check", ""))))
    if check is None:
        return Offer(fields=["check"], choices=choices, submit="Roll")

    fields = [name for name in check.parameters if not _needless(name, character, given)]
    presets = {one.name: one.name for one in campaign.rows(Preset) if one.kind == check.key}
    if presets:
        choices["preset"] = {"": "None: enter the numbers"} | presets
        from_preset = PRESET_FIELDS[check.key] if given.get("preset") else ()
        fields = ["preset", *(name for name in fields if name not in from_preset)]
    if check.key == HELP:
        others = [one for one in characters_for(viewer) if one.pk != character.pk]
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
        fields=[*fields, "dice"],
        initial={"auto_settle": True},
        choices=choices,
        suggestions={
            "target": [target.name for target in campaign.rows(Target)],
            "vehicle": named,
            "place": named,
        },
    )


def _needless(name: str, character: Character, given: Mapping[str, Any]) -> bool:
    if name == "holder_defense":
        return given.get("state") != "carried"
    if name == "target" and given.get("check") == "sense":
        return given.get("task") != "locate"
    if name == "opposing_bonus":
        target = find_target(character.campaign, str(given.get("target", "")))
        return bool(target and target.opposing_bonus is not None)
    return False
