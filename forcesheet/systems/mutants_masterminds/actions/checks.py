"""Knowledge checks, and the plain d20 check for everything else on the sheet."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from forcesheet.calls.terms import roll_in_secret
from forcesheet.campaigns.forms import Form, Name, OneOf, RollForm, Secret, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.modifiers import Modifier, figure, signed, total
from forcesheet.rules.mutants_masterminds import skills
from forcesheet.rules.names import key_form
from forcesheet.rules.odds import chance, distribution
from forcesheet.rules.verdicts import pass_or_fail
from forcesheet.systems.mutants_masterminds.actions.remembering import (
    offering_reroll,
    remember,
    remember_as_final,
)
from forcesheet.systems.mutants_masterminds.models import D20Roll, HeroSheet
from forcesheet.systems.mutants_masterminds.stats import Bonus, Hero

# A player learns of a secret check only that it was secret.
_OUTCOME = {"result?": int, "dc?": int, "success?": bool, "secret?": bool}


class D20Form(RollForm):
    dc: Whole = Field(15, ge=0, le=200, title="DC")
    modifier: Whole = Field(0, ge=-99, le=99)
    take_10: bool = False
    secret: Secret = False


def _parts(hero: Hero, bonus: Bonus, form: D20Form) -> tuple[Modifier, ...]:
    if bonus.trained_only:
        skills.require_trained(bonus.label, bonus.ranks)
    if form.take_10:
        if bonus in hero.saves:
            raise NotAllowed("Nobody can take 10 on a save.", field="take_10")
        skills.require_may_take_10(hero.house)
    return (*bonus.parts, *([Modifier("Situation", form.modifier)] if form.modifier else []))


def _forecast(hero: Hero, bonus: Bonus, form: D20Form) -> Preview:
    parts = _parts(hero, bonus, form)
    checks = distribution(lambda dice: skills.check(parts, form.dc, dice, take_10=form.take_10))
    return Preview(
        success=chance(checks, lambda check: check.success),
        facts={"Bonus": signed(total(parts))},
        working=parts,
        notes=[bonus.covers] if bonus.covers else [],
    )


def _roll(play: Play, hero: Hero, bonus: Bonus, form: D20Form) -> Outcome:
    if form.secret:
        roll_in_secret(play, hero.character, form, bonus.label)
    parts = _parts(hero, bonus, form)
    check = skills.check(parts, form.dc, play.dice, take_10=form.take_10)
    verdict = pass_or_fail(
        bonus.label, check.success, figure(check.result), f"against DC {check.dc}"
    )
    play.tell(
        f"{hero.character} {'takes 10 on' if form.take_10 else 'rolls'} {bonus.label}: "
        f"{check.verdict}.",
        hero.character,
        tag="secret" if form.secret else "",
        dice=play.dice.rolled,
        working=[Modifier("Taking 10" if form.take_10 else "d20", check.die), *parts],
        verdict=verdict if form.secret else offering_reroll(verdict),
    )
    if not (form.secret or form.take_10):
        call = getattr(form, "call", None)
        remember(play, hero.character, D20Roll.CHECK, bonus.label, check, call=call)
    elif not (form.secret and play.is_gm):  # A GM's secret roll leaves no trace on the sheet.
        remember_as_final(play, hero.character, bonus.label)
    if form.secret and not play.is_gm:
        return {"secret": True}
    return {"result": check.result, "dc": check.dc, "success": check.success}


def _offer(viewer: Member, hero: Hero, name: str, bonuses: list[Bonus]) -> Offer:
    take_10 = ["take_10"] if hero.house.take_10 else []
    secret = ["secret"] if viewer.is_gm else []
    return Offer(
        fields=[name, "dc", "modifier", *take_10, *secret, "dice"],
        initial={name: bonuses[0].key} if bonuses else {},
        choices={name: {one.key: one.label for one in bonuses}},
    )


class KnowledgeForm(D20Form):
    skill: Annotated[str, OneOf({key: one.name for key, one in skills.KNOWLEDGE.items()})]


def _forecast_knowledge(viewer: Member, character: Character, form: KnowledgeForm) -> Preview:
    hero = Hero(character)
    return _forecast(hero, hero.skills[form.skill], form)


def _offer_knowledge(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    hero = Hero(character)
    return _offer(viewer, hero, "skill", hero.knowledge)


@character_action(
    "mutants_masterminds.knowledge",
    "Knowledge check",
    KnowledgeForm,
    Kind.ROLL,
    rolls=True,
    preview=_forecast_knowledge,
    offer=_offer_knowledge,
    help="d20 + ranks + the Intelligence modifier. Each Knowledge skill is trained only.",
    outcome=_OUTCOME,
)
def knowledge(play: Play, character: Character, form: KnowledgeForm) -> Outcome:
    hero = Hero(character)
    return _roll(play, hero, hero.skills[form.skill], form)


class CheckForm(D20Form):
    check: Name = Field(title="Ability, save or skill")


def _others(hero: Hero) -> list[Bonus]:
    return [*hero.other_skills, *hero.saves, *hero.abilities]


def _named(hero: Hero, name: str) -> Bonus:
    for same in (str, key_form):
        for bonus in _others(hero):
            if same(bonus.key) == same(name):
                return bonus
    raise NotAllowed(f"{hero.character} has no ability, save or skill “{name}”.", field="check")


def _forecast_check(viewer: Member, character: Character, form: CheckForm) -> Preview:
    hero = Hero(character)
    return _forecast(hero, _named(hero, form.check), form)


def _offer_check(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    hero = Hero(character)
    return _offer(viewer, hero, "check", [one for one in _others(hero) if one.usable])


@character_action(
    "mutants_masterminds.check",
    "Check or save",
    CheckForm,
    Kind.ROLL,
    rolls=True,
    preview=_forecast_check,
    offer=_offer_check,
    help="d20 + the bonus, against the DC.",
    outcome=_OUTCOME,
)
def check(play: Play, character: Character, form: CheckForm) -> Outcome:
    hero = Hero(character)
    return _roll(play, hero, _named(hero, form.check), form)


class HeroPointsForm(Form):
    change: Whole = Field(-1, ge=-99, le=99)


@character_action("mutants_masterminds.hero_points", "Hero points", HeroPointsForm, Kind.EDIT)
def hero_points(play: Play, character: Character, form: HeroPointsForm) -> None:
    sheet = character.one(HeroSheet)
    sheet.hero_points += form.change
    sheet.save()
    play.tell(
        f"{character}’s hero points: {signed(form.change)}, to {sheet.hero_points}.", character
    )
