"""Building a character from the catalogue, as one event."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.editing import edits
from forcesheet.campaigns.forms import ONE_LINE, Form, Name, OneOf, Whole, parse
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, Who, campaign_action
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.force_and_destiny import advancing, entries
from forcesheet.rules.force_and_destiny.creation import (
    MORALITY_OPTIONS,
    Draft,
    Plan,
    choices_of,
    heritage_of,
    lasting_bonuses,
)
from forcesheet.rules.force_and_destiny.skills import skill_name
from forcesheet.rules.force_and_destiny.trees import Place, read_places
from forcesheet.systems.force_and_destiny import catalogue, models
from forcesheet.systems.force_and_destiny.actions.paying import Key
from forcesheet.systems.force_and_destiny.actions.purchases import Characteristic, SkillKey, Skills
from forcesheet.systems.force_and_destiny.actions.trading import SHELVES
from forcesheet.systems.force_and_destiny.catalogue import copies, granting
from forcesheet.systems.force_and_destiny.hooks import totals
from forcesheet.systems.force_and_destiny.models.sheet import KEY
from forcesheet.systems.force_and_destiny.stats.modifiers import TOTALS

_PLACE = r"[0-9]{1,2}\.[0-9]"
_OPTIONS = OneOf({key: option.label for key, option in MORALITY_OPTIONS.items()})
Line = Annotated[str, Field(max_length=entries.LONGEST_NAME), ONE_LINE]
Score = Annotated[Whole, Field(ge=0, le=20)]


def _like(pattern: str) -> Any:
    return Field(pattern=f"^{pattern}$", max_length=entries.LONGEST_KEY + 10)


class DraftForm(Form):
    """A build at any stage."""

    name: Line = ""
    species: Line = ""
    career: Line = ""
    specialization: Line = ""
    species_options: list[Key] = Field([], max_length=50)
    species_ranks: Skills = Field([], title="Free ranks from the species")
    career_ranks: Skills = Field([], title="Free ranks from the career")
    specialization_ranks: Skills = Field([], title="Free ranks from the specialization")
    career_skills: Skills = Field([], title="Further career skills")
    characteristics: dict[Characteristic, Score] = Field(
        {}, max_length=6, description="The values to reach."
    )
    skills: dict[SkillKey, Score] = Field({}, max_length=100, description="The ranks to reach.")
    morality_option: Annotated[str, _OPTIONS] | None = None
    emotional_strength: Line = ""
    emotional_weakness: Line = ""
    talents: list[Annotated[str, _like(_PLACE)]] = Field(
        [], max_length=50, description="Boxes of the specialization, as row and column: “1.3”."
    )
    powers: list[Key] = Field([], max_length=20, title="Force powers")
    upgrades: list[Annotated[str, _like(f".+:{_PLACE}")]] = Field(
        [], max_length=100, description="Boxes of those powers, like “MOVE:2.1”."
    )
    mentor: bool = Field(False, title="With a mentor")
    items: list[Annotated[str, _like("(weapons|armor|gear):.+")]] = Field(
        [], max_length=100, description="Like “gear:STIMPACK”, once for each that is bought."
    )
    npc: bool = Field(False, title="Non-player character")


class BuildForm(DraftForm):
    name: Name
    species: Key
    career: Key
    specialization: Key


def _powers(campaign: Campaign, form: DraftForm) -> list[tuple[entries.Power, list[Place]]]:
    listed = [catalogue.POWERS.require(campaign, key, "powers") for key in form.powers]
    powers: dict[str, tuple[entries.Power, list[Place]]]
    powers = {one.key.casefold(): (one, []) for one in listed}
    for key, _, place in (one.rpartition(":") for one in form.upgrades):
        if key.casefold() not in powers:
            raise BadInput(f"“{key}” is not among the powers bought.", field="upgrades")
        powers[key.casefold()][1].extend(read_places(place))
    return list(powers.values())


def _items(campaign: Campaign, form: DraftForm) -> list[entries.Item]:
    counts = Counter(tuple(one.split(":", 1)) for one in form.items)
    found = [
        (SHELVES[kind].require(campaign, key, "items"), n) for (kind, key), n in counts.items()
    ]
    return [item for item, count in found for _ in range(count)]


def plan_of(campaign: Campaign, form: DraftForm) -> Plan:
    """Refuses only a key that the catalogue lacks."""

    def entry(kind: Any, name: str) -> Any:
        return kind.require(campaign, key, name) if (key := getattr(form, name)) else None

    species = entry(catalogue.SPECIES, "species")
    tree, powers = entry(catalogue.SPECIALIZATIONS, "specialization"), _powers(campaign, form)
    heritage = heritage_of(species, form.species_options) if species else []
    talents = [key for part in heritage for key in part.talents]
    talents += [box.key for box in tree.tree] if tree else []
    upgrades = [box.key for power, _ in powers for box in power.tree]
    return Plan(
        Draft(
            species,
            entry(catalogue.CAREERS, "career"),
            tree,
            species_options=form.species_options,
            species_ranks=form.species_ranks,
            career_ranks=form.career_ranks,
            specialization_ranks=form.specialization_ranks,
            career_skills=form.career_skills,
            characteristics=form.characteristics,
            skills=form.skills,
            morality_option=form.morality_option or "",
            knight_level=campaign.one(models.ForceTable).knight_level,
            talents=[place for one in form.talents for place in read_places(one)],
            powers=powers,
            mentor=form.mentor,
            items=_items(campaign, form),
            talent_entries=catalogue.TALENTS.many(campaign, talents),
            upgrade_entries=catalogue.UPGRADES.many(campaign, upgrades),
        )
    )


def _legal(campaign: Campaign, form: BuildForm) -> Plan:
    plan = plan_of(campaign, form)
    for problem in plan.problems:
        raise NotAllowed(problem.text, field=problem.field)
    return plan


def _preview(viewer: Member, campaign: Campaign, form: BuildForm) -> Preview:
    plan = _legal(campaign, form)
    return Preview(
        facts={"XP left": plan.xp_left, "Credits left": plan.credits_left},
        warnings=[one.text for one in plan.warnings],
        working=[*plan.earned, *(replace(one, amount=-one.amount) for one in plan.spent)],
        extra=plan,
    )


def _offer(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    origins = ("species", "career", "specialization", "species_options")
    plan = plan_of(campaign, parse(DraftForm, {n: given[n] for n in origins if n in given}))
    career = plan.draft.career
    trees = catalogue.SPECIALIZATIONS.many(campaign, career.specializations if career else ())
    choices = {
        "species": {one.key: one.name for one in catalogue.SPECIES.all(campaign)},
        "species_options": {
            option.key: f"{choice.name}: {option.name}"
            for choice, _ in choices_of(plan.species, plan.draft.species_options)
            for option in choice.options
            if len(choice.options) > 1
        },
        "career": {one.key: one.name for one in catalogue.CAREERS.all(campaign)},
        "specialization": {key: one.name for key, one in trees.items()},
        **{
            name: {skill: skill_name(skill) for _, among in offers for skill in among}
            for name, offers in plan.rank_offers.items()
        },
    }
    asked = [name for name, options in choices.items() if options]
    return Offer(fields=["name", *asked, "morality_option"], choices=choices, submit="Build")


def _blank(play: Play, plan: Plan, form: BuildForm) -> Character:
    """With its figures before any modifier."""
    species, career, base = plan.species, plan.draft.career, plan.base_totals
    assert career is not None
    sheet = {
        **{column: base[stat] for column, stat in TOTALS.items()},
        "species": species.name,
        "species_key": species.key,
        "career": career.name,
        "career_key": career.key,
        "skills": plan.ranks,
        "morality": plan.option.morality,
        "fallen": plan.option.fallen,
        "emotional_strength": form.emotional_strength,
        "emotional_weakness": form.emotional_weakness,
        "xp": plan.xp_left,
        "xp_total": plan.xp_total,
        "credits": plan.credits_left,
        "xp_log": [
            {"amount": sign * one.amount, "reason": one.label}
            for sign, entered in ((1, plan.earned), (-1, plan.spent))
            for one in entered
        ],
    }
    values = {"name": form.name, "npc": form.npc, "systems": [KEY], KEY: sheet}
    return edits.create_character(play, parse(edits.NewCharacter, values))


def _furnish(character: Character, plan: Plan) -> None:
    draft = plan.draft
    assert draft.career is not None
    assert draft.specialization is not None
    for part in plan.heritage:
        lasting = lasting_bonuses(part)
        only_ranks = part is plan.species or part.ranks or part.rank_choices
        if lasting or not only_ranks:
            granting.ability(character, replace(part, bonuses=lasting))
        for weapon in part.weapons:
            granting.item(character, models.Weapon, copies.of_item(weapon), 1)
    if draft.career.bonuses:
        granting.ability(character, draft.career)
    granting.career_skills(character, plan.career_skills)
    granting.specialization(character, draft.specialization, (b.place for b in plan.talent_boxes))
    for key, ranks in plan.talents.items():
        granting.talent(character, advancing.talent_in(draft.talent_entries, key), ranks)
    for power, _ in draft.powers:
        owned = [box.place for box in plan.power_boxes[power.key]]
        values = copies.of_power(power, owned, draft.upgrade_entries)
        models.ForcePower(character=character, **values).save()
    for item, count in Counter(draft.items).items():
        granting.item(character, granting.ITEM_MODELS[type(item)], copies.of_item(item), count)


@campaign_action(
    "force_and_destiny.build",
    "Build a character",
    BuildForm,
    Kind.EDIT,
    who=Who.MEMBER,
    preview=_preview,
    offer=_offer,
    outcome={"character": int},
)
def build(play: Play, campaign: Campaign, form: BuildForm) -> Outcome:
    plan = _legal(campaign, form)
    character = _blank(play, plan, form)
    _furnish(character, plan)
    totals.follow(play, character)
    sheet = character.one(models.ForceSheet)
    play.tell(
        f"{character} enters the story: {sheet.species}, {sheet.career} ({sheet.specializations}), "
        f"with {plan.xp_left:,} of {plan.xp_total:,} XP left.",
        character,
        notes=[f"{one.label}: {one.amount} XP." for one in plan.spent],
    )
    return {"character": character.pk}
