"""Earning XP and spending it. A purchase that names a cost pays it in the same event."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Form, Id, Name, OneOf, Reason, Shown, Whole
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, character_action
from forcesheet.campaigns.several import for_several
from forcesheet.campaigns.visibility import characters_for
from forcesheet.rules.errors import BadInput, NotAllowed, NotFound
from forcesheet.rules.force_and_destiny.force import require_talent_allowed
from forcesheet.rules.force_and_destiny.skills import SKILLS, skill_key, skill_name
from forcesheet.rules.wording import single_spaced
from forcesheet.systems.force_and_destiny import xp
from forcesheet.systems.force_and_destiny.hooks import totals
from forcesheet.systems.force_and_destiny.hooks.sessions import MOST_XP_AT_ONCE
from forcesheet.systems.force_and_destiny.models import ForcePower, ForceSheet, SkillRanks, Talent
from forcesheet.systems.force_and_destiny.models.training import (
    CHARACTERISTIC_NAMES,
    HIGHEST_RANKS,
)
from forcesheet.systems.force_and_destiny.stats.skills import find_skill, skills_of
from forcesheet.systems.force_and_destiny.system import SYSTEM

Price = Annotated[Whole, Field(ge=0, le=MOST_XP_AT_ONCE, title="XP to pay")]


class AwardForm(Form):
    amount: Whole = Field(ge=-MOST_XP_AT_ONCE, le=MOST_XP_AT_ONCE, title="XP")
    reason: Reason = ""


@character_action(
    "force_and_destiny.award_xp", "Award XP", AwardForm, Kind.ADVANCEMENT, outcome={"xp": int}
)
def award_xp(play: Play, character: Character, form: AwardForm) -> Outcome:
    if not form.amount:
        raise BadInput("An award cannot be 0 XP.", field="amount")
    play.tell(xp.award(play, character, form.amount, form.reason), character, tag="xp")
    return {"xp": character.one(ForceSheet).xp}


def _offer_several(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    players = [one for one in characters_for(viewer) if one.plays(SYSTEM.key)]
    earning = {one.pk: one.name for one in players if not one.one(ForceSheet).adversary}
    return Offer(choices={"characters": earning})


for_several("force_and_destiny.award_xp", "Award XP to several", offer=_offer_several)


class PurchaseForm(Form):
    amount: Whole = Field(ge=1, le=MOST_XP_AT_ONCE, title="XP")
    reason: Reason = Field("", title="On what")


@character_action(
    "force_and_destiny.spend_xp", "Spend XP", PurchaseForm, Kind.ADVANCEMENT, outcome={"xp": int}
)
def spend_xp(play: Play, character: Character, form: PurchaseForm) -> Outcome:
    paid = xp.pay(play, character, form.amount, form.reason)
    play.tell(f"{character} buys {form.reason or 'an advance'}{paid}.", character, tag="xp")
    return {"xp": character.one(ForceSheet).xp}


class TalentForm(Form):
    name: Name
    force: bool = Field(
        False, title="Force talent", description="Needs a Force rating of at least 1."
    )
    xp: Price = 0


def _offer_talent(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    return Offer(suggestions={"name": [one.name for one in character.rows(Talent)]}, submit="Learn")


@character_action(
    "force_and_destiny.talent",
    "Learn a talent",
    TalentForm,
    Kind.ADVANCEMENT,
    help="Learning one that is on the sheet adds a rank.",
    offer=_offer_talent,
    outcome={"id": int, "ranks": int},
)
def talent(play: Play, character: Character, form: TalentForm) -> Outcome:
    same = (one for one in character.rows(Talent) if one.name.casefold() == form.name.casefold())
    row = next(same, None) or Talent(character=character, name=form.name, ranks=0)
    row.force = row.force or form.force
    require_talent_allowed(row.force, character.one(ForceSheet).force_rating)
    if row.force:
        play.rely_on(character.one(ForceSheet), "force_rating")
    row.ranks += 1
    row.save()
    totals.follow(play, character)
    what = f"rank {row.ranks} of {row}" if row.ranks > 1 else f"the talent {row}"
    _tell_purchase(play, character, what, form.xp)
    return {"id": row.pk, "ranks": row.ranks}


class UpgradeForm(Form):
    power: Annotated[Id, Shown("hidden")]
    name: Name = Field(title="Upgrade")
    xp: Price = 0


def _offer_upgrade(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    usual = ["Control", "Duration", "Magnitude", "Mastery", "Range", "Strength"]
    return Offer(suggestions={"name": usual}, submit="Learn")


@character_action(
    "force_and_destiny.upgrade",
    "Upgrade a Force power",
    UpgradeForm,
    Kind.ADVANCEMENT,
    offer=_offer_upgrade,
)
def upgrade(play: Play, character: Character, form: UpgradeForm) -> None:
    power = next((one for one in character.rows(ForcePower) if one.pk == form.power), None)
    if power is None:
        raise NotFound("That Force power is no longer there.")
    name = single_spaced(form.name)
    power.upgrades = "\n".join([*power.upgrade_list, name])
    power.save()
    _tell_purchase(play, character, f"the {name} upgrade of {power}", form.xp)


def _tell_purchase(play: Play, character: Character, what: str, cost: int) -> None:
    paid = xp.pay(play, character, cost, what[:1].upper() + what[1:])
    play.tell(f"{character} learns {what}{paid}.", character, tag="xp" if cost else "")


class SkillForm(Form):
    """What is left out stays as it is."""

    skill: Name
    ranks: Whole | None = Field(None, ge=0, le=HIGHEST_RANKS)
    characteristic: Annotated[str, OneOf(CHARACTERISTIC_NAMES)] | None = None
    career: bool | None = Field(None, title="Career skill")
    xp: Price = 0
    name: Name | None = Field(None, description="Renames a custom skill.")
    new: Annotated[bool, Shown("hidden")] = Field(False, description="Refuses a known skill.")
    remove: Annotated[bool, Shown("hidden")] = Field(False, description="Removes a custom skill.")


def _offer_skill(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    fields = ["ranks", "xp", "characteristic", "career"]
    known = skills_of(character).get(skill_key(str(given.get("skill", ""))))
    # The dialog stays what it opened as, since a half-typed name may be another skill's.
    if str(given.get("new", known is None)).lower() == "true":
        initial = {"new": True, "ranks": 0, "characteristic": "intellect", "career": False}
        return Offer("Add a custom skill", fields=["skill", *fields], initial=initial, submit="Add")
    if known is None:
        raise NotFound("That skill is no longer there.")
    named = {} if known.key in SKILLS else {"name": known.skill.name}
    return Offer(
        known.skill.name,
        help=known.skill.use,
        fields=[*named, *fields],
        initial={
            **named,
            "new": False,
            "ranks": known.ranks,
            "characteristic": known.own_characteristic,
            "career": known.marked_career,
        },
        submit="Save",
        edits=True,
    )


def _require_unknown(character: Character, key: str, field: str) -> None:
    if key in skills_of(character):
        raise BadInput(f"{character} already has a skill called {skill_name(key)}.", field=field)


def _move_custom_skill(play: Play, character: Character, key: str, to: str | None) -> None:
    """To another key, or to nowhere."""
    known = find_skill(character, key)
    if key in SKILLS:
        raise NotAllowed(f"{known.skill.name} is a standard skill, so it keeps its name and place.")
    held = {
        "skills": next(row.ranks for row in character.rows(SkillRanks) if row.key == key),
        "skill_characteristics": known.own_characteristic,
        "career_skills": known.marked_career or None,
    }
    moved = {name: {key: None} | ({} if to is None else {to: one}) for name, one in held.items()}
    SYSTEM.sheet.write(play, character, moved)


@character_action(
    "force_and_destiny.skill", "Change a skill", SkillForm, Kind.ADVANCEMENT, offer=_offer_skill
)
def skill(play: Play, character: Character, form: SkillForm) -> None:
    key = skill_key(form.skill)
    if form.new:
        _require_unknown(character, key, "skill")
    if form.remove:
        _move_custom_skill(play, character, key, None)
        play.tell(f"{character} no longer has the skill {skill_name(key)}.", character)
        return
    if form.name and (renamed := skill_key(form.name)) != key:
        _require_unknown(character, renamed, "name")
        _move_custom_skill(play, character, key, renamed)
        play.tell(f"{character}’s {skill_name(key)} is renamed {skill_name(renamed)}.", character)
        key = renamed
    known = skills_of(character).get(key)
    values: dict[str, Any] = {}
    if form.ranks is not None or known is None:
        values["skills"] = {key: form.ranks or 0}
    if form.characteristic:
        usual = key in SKILLS and SKILLS[key].characteristic == form.characteristic
        values["skill_characteristics"] = {key: None if usual else form.characteristic}
    if form.career is not None:
        values["career_skills"] = {key: form.career or None}
    SYSTEM.sheet.write(play, character, values)
    known = find_skill(character, key)
    paid = xp.pay(play, character, form.xp, f"{skill_name(key)} {known.ranks}")
    career = ", a career skill," if known.career else ""
    play.tell(
        f"{character}’s {skill_name(key)}{career} now rolls {known.basis}{paid}.",
        character,
        tag="xp" if form.xp else "",
    )
