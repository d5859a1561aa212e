"""Rolls that change nothing: skills, spells, attributes and Detect Force."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from forcesheet.calls.terms import roll_in_secret
from forcesheet.campaigns.forms import ONE_LINE, Fractional, Id, OneOf, Secret, Shown
from forcesheet.campaigns.forms.replies import optional
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.gurps import abilities, rolls
from forcesheet.rules.modifiers import Modifier, signed, total
from forcesheet.rules.wording import plural
from forcesheet.systems.gurps import stats
from forcesheet.systems.gurps.actions.forms import SuccessRollForm
from forcesheet.systems.gurps.actions.rolling import (
    ROLL_OUTCOME,
    Calling,
    Situation,
    call_warnings,
    forecast,
    outcome_of,
    stain_warnings,
    tell_roll,
)
from forcesheet.systems.gurps.consequences import draw_on_dark_side, will_roll_reminder
from forcesheet.systems.gurps.display import verdicts
from forcesheet.systems.gurps.models import LONG_NAME, GurpsSheet, GurpsTable, Skill, Spell

Parts = tuple[Modifier, ...]


# A player learns of a secret roll only that it was secret.
_OUTCOME = optional(ROLL_OUTCOME | {"secret": bool})


class CheckForm(SuccessRollForm):
    modifier: Situation = 0
    secret: Secret = False


def _fields(viewer: Member, *own: str) -> list[str]:
    return [*own, "modifier", *(["secret"] if viewer.is_gm else []), "dice"]


def _forecast(character: Character, parts: Parts) -> Preview:
    return forecast(parts, will_roll_reminder(character.one(GurpsSheet)))


def _begin(play: Play, character: Character, form: CheckForm, name: str) -> None:
    if form.secret:
        roll_in_secret(play, character, form, name)


def _roll(play: Play, character: Character, name: str, doing: str, parts: Parts) -> Outcome:
    roll = rolls.roll(total(parts), play.dice)
    tell_roll(
        play,
        character,
        doing,
        roll,
        parts,
        will_roll_reminder(character.one(GurpsSheet)),
        verdict=verdicts.of_roll(name, roll),
    )
    return {"secret": True} if play.secret and not play.is_gm else outcome_of(roll)


class SkillForm(CheckForm):
    skill: Annotated[str, Field(min_length=1, max_length=2 * LONG_NAME + 3), ONE_LINE]
    level: Annotated[Id | None, Shown("hidden")] = Field(
        None, description="Tells apart skills of one name. Without it, the best is rolled."
    )
    dark_side: Calling = False


def _is_melee(row: Skill | Spell) -> bool:
    return isinstance(row, Skill) and row.melee


def _skill_parts(character: Character, form: SkillForm) -> Parts:
    character.one(GurpsSheet).require_conscious()
    row = stats.skill_to_roll(character, form.skill, form.level)
    if form.dark_side and not _is_melee(row):
        raise NotAllowed(
            f"The Dark Side helps melee skills, and {row} is not one.", field="dark_side"
        )
    return abilities.skill_parts(
        str(row),
        row.level,
        melee=_is_melee(row),
        dark_side_bonus=stats.bonus_for_roll(character, form.dark_side),
        modifier=form.modifier,
    )


def _forecast_skill(viewer: Member, character: Character, form: SkillForm) -> Preview:
    shown = _forecast(character, _skill_parts(character, form))
    calling = call_warnings(character, form.dark_side) + stain_warnings(character, form.dark_side)
    return replace(shown, warnings=[*shown.warnings, *calling])


def _offer_skill(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    names = [str(row) for row in stats.learned(character)]
    first = names[0] if names else ""
    melee = any(map(_is_melee, stats.learned_as(character, str(given.get("skill", first)))))
    return Offer(
        fields=_fields(viewer, "skill", *(["dark_side"] if melee else [])),
        initial={"skill": first} if names else {},
        choices={"skill": {name: name for name in names}},
    )


@character_action(
    "gurps.skill",
    "Roll a skill",
    SkillForm,
    Kind.ROLL,
    rolls=True,
    preview=_forecast_skill,
    offer=_offer_skill,
    help="Roll 3d6 at or under the level. The Dark Side’s bonus helps melee skills only.",
    outcome=_OUTCOME,
)
def skill(play: Play, character: Character, form: SkillForm) -> Outcome:
    parts = _skill_parts(character, form)
    _begin(play, character, form, parts[0].label)
    if _is_melee(stats.skill_to_roll(character, form.skill, form.level)):
        draw_on_dark_side(play, character, form.dark_side)
    return _roll(play, character, parts[0].label, f"rolls {parts[0].label}", parts)


class AttributeForm(CheckForm):
    attribute: Annotated[str, OneOf(stats.ATTRIBUTES), Shown("segments")] = "will"


def _attribute_parts(character: Character, form: AttributeForm) -> Parts:
    # The body still makes its HT rolls, such as against poison.
    if form.attribute != "ht":
        character.one(GurpsSheet).require_conscious()
    situation = [Modifier("Situation", form.modifier)] if form.modifier else []
    return (*stats.attribute_parts(character.one(GurpsSheet), form.attribute), *situation)


@character_action(
    "gurps.attribute",
    "Roll an attribute",
    AttributeForm,
    Kind.ROLL,
    rolls=True,
    preview=lambda _, character, form: forecast(_attribute_parts(character, form)),
    offer=lambda viewer, *_: Offer(fields=_fields(viewer, "attribute")),
    help="Roll 3d6 at or under the score.",
    outcome=_OUTCOME,
)
def attribute(play: Play, character: Character, form: AttributeForm) -> Outcome:
    name, parts = stats.ATTRIBUTES[form.attribute], _attribute_parts(character, form)
    _begin(play, character, form, name)
    return _roll(play, character, name, f"rolls {name}", parts)


class DetectForm(CheckForm):
    miles: Fractional = Field(0, ge=0, le=10**18, title="Distance in miles")


def _detect_parts(character: Character, form: DetectForm) -> Parts:
    sheet = character.one(GurpsSheet)
    abilities.check_can_detect(sheet.force_attuned, character.campaign.one(GurpsTable).detect_force)
    sheet.require_conscious()
    return abilities.detect_parts(sheet.perception, sheet.force_power, form.miles, form.modifier)


def _forecast_detect(viewer: Member, character: Character, form: DetectForm) -> Preview:
    shown = _forecast(character, _detect_parts(character, form))
    distance = signed(abilities.distance_modifier(form.miles))
    return replace(shown, facts={**shown.facts, "For the distance": distance})


@character_action(
    "gurps.detect",
    "Detect the Force",
    DetectForm,
    Kind.FORCE,
    rolls=True,
    preview=_forecast_detect,
    offer=lambda viewer, *_: Offer(fields=_fields(viewer, "miles")),
    help="Perception + Force Power. Up to 200 yards is free; half a mile is −1, a mile −2, "
    "and each step of 3, 10, 30, 100 miles and so on is a further −1.",
    outcome=_OUTCOME,
)
def detect(play: Play, character: Character, form: DetectForm) -> Outcome:
    miles = f"{form.miles:,.15g} {plural(form.miles, 'mile')}"
    doing = f"tries to detect the Force {f'{miles} away' if form.miles else 'nearby'}"
    parts = _detect_parts(character, form)
    _begin(play, character, form, "Detect Force")
    return _roll(play, character, "Detect Force", doing, parts)
