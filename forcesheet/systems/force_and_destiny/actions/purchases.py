"""Buying skills, specializations, talents and Force powers at the rules' prices."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from forcesheet.campaigns.forms import Form, Id, Name, OneOf, Shown, Whole, parse
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, Run, character_action
from forcesheet.rules.errors import BadInput, NotAllowed, NotFound
from forcesheet.rules.force_and_destiny import advancing, creation, entries
from forcesheet.rules.force_and_destiny.advancing import BoxState, Quote
from forcesheet.rules.force_and_destiny.skills import skill_key, skill_name
from forcesheet.rules.force_and_destiny.trees import COLUMNS, MOST_ROWS, box_at, written_places
from forcesheet.rules.names import same_name
from forcesheet.rules.wording import counted
from forcesheet.systems.force_and_destiny import catalogue, models
from forcesheet.systems.force_and_destiny.actions.paying import (
    AdvanceForm,
    Deal,
    Key,
    Waiver,
    gm_fields,
    waived,
    waiver_in_words,
)
from forcesheet.systems.force_and_destiny.catalogue import copies, granting
from forcesheet.systems.force_and_destiny.hooks import totals
from forcesheet.systems.force_and_destiny.models import ForceSheet
from forcesheet.systems.force_and_destiny.models.training import CHARACTERISTIC_NAMES, HIGHEST_RANKS
from forcesheet.systems.force_and_destiny.stats import training
from forcesheet.systems.force_and_destiny.stats.skills import find_skill, skills_of


def _as_key(name: str) -> str:
    # The form's own check sees only the key, which has lost it.
    if "\0" in name:
        raise ValueError("cannot hold a null character")
    return skill_key(name)


Given = Mapping[str, Any]
SkillKey = Annotated[Name, AfterValidator(_as_key)]
Skills = Annotated[list[SkillKey], Field(max_length=50)]
Characteristic = Annotated[str, OneOf(CHARACTERISTIC_NAMES)]


def _purchase(
    name: str,
    label: str,
    form_type: type[AdvanceForm],
    quote: Callable[[Character, Any], Quote],
    offer: Callable[[Member, Character, Given], Offer],
) -> Callable[[Run], Run]:
    def preview(viewer: Member, character: Character, form: Any) -> Preview:
        return Deal.struck(viewer, character, quote(character, form), form).preview

    return character_action(
        f"force_and_destiny.{name}",
        label,
        form_type,
        Kind.ADVANCEMENT,
        preview=preview,
        offer=offer,
        outcome={"cost": int, "xp": int},
    )


def _rely_on_rating(play: Play, character: Character, needed: object) -> None:
    if needed:
        play.rely_on(character.one(ForceSheet), "force_rating")


class SkillForm(AdvanceForm):
    skill: Name
    rank: Annotated[Whole | None, Shown("hidden")] = Field(
        None,
        ge=1,
        le=HIGHEST_RANKS,
        description="Pages send the rank that they priced, so that a second tap buys no other.",
    )


def _skill_quote(character: Character, form: SkillForm) -> Quote:
    known = find_skill(character, form.skill)
    if form.rank not in (None, known.ranks + 1):
        raise NotAllowed(
            f"{character} has {counted(known.ranks, 'rank')} of {known.skill.name} now."
        )
    quote = advancing.skill_quote(known.skill.name, known.ranks, career=known.career)
    after = replace(known, ranks=known.ranks + 1)
    return replace(quote, changes=(f"{known.skill.name}: {known.pool} → {after.pool}",))


def _offer_skill(viewer: Member, character: Character, given: Given) -> Offer:
    names = {key: known.skill.name for key, known in skills_of(character).items()}
    return Offer(fields=["skill", *gm_fields(viewer)], choices={"skill": names}, submit="Buy")


@_purchase("buy_skill", "Buy a skill rank", SkillForm, _skill_quote, _offer_skill)
def buy_skill(play: Play, character: Character, form: SkillForm) -> Outcome:
    deal = Deal.struck(play.member, character, _skill_quote(character, form), form)
    key = find_skill(character, form.skill).key
    row = next((one for one in character.rows(models.SkillRanks) if one.key == key), None)
    row = row or models.SkillRanks(character=character, key=key, ranks=0)
    row.ranks += 1
    row.save()
    return deal.close(play)


def _offered(character: Character, choice: entries.SkillChoice) -> dict[str, str]:
    known = skills_of(character)
    career = [key for key, one in known.items() if one.career]
    keys = creation.skills_offered(replace(choice, among=choice.among or (*known,)), career, career)
    return {key: skill_name(key) for key in keys}


def _require_picks(
    character: Character, name: str, choice: entries.SkillChoice | None, skills: Sequence[str]
) -> None:
    if not skills:
        return
    if choice is None:
        raise BadInput(f"{name} asks for no skills.", field="skills")
    offered = _offered(character, choice)
    for stray in (one for one in skills if one not in offered):
        raise BadInput(f"{name} does not offer {skill_name(stray)}.", field="skills")
    wanted = min(choice.count, len(offered))
    if not len(set(skills)) == len(skills) == wanted:
        noun = "different skill" if wanted > 1 else "skill"
        raise BadInput(f"{name} asks for {counted(wanted, noun)}.", field="skills")


class SpecializationForm(AdvanceForm):
    key: Key = Field(title="Specialization")
    skills: Skills = Field([], title="Further career skills")


def _specialization_quote(character: Character, form: SpecializationForm) -> Quote:
    entry = catalogue.SPECIALIZATIONS.require(character.campaign, form.key)
    prospects = training.Prospects.of(character)
    if prospects.owns(entry):
        raise NotAllowed(f"{character} has {entry.name} already.", field="key")
    _require_picks(character, entry.name, entry.skill_choice, form.skills)
    return prospects.quote(entry)


def _offer_specialization(viewer: Member, character: Character, given: Given) -> Offer:
    prospects = training.Prospects.of(character)
    listed = [e for e in catalogue.SPECIALIZATIONS.all(character.campaign) if not prospects.owns(e)]
    priced = sorted(((prospects.quote(one).cost, one) for one in listed), key=lambda two: two[0])
    choices = {"key": {one.key: f"{one.name} ({cost} XP)" for cost, one in priced}}
    for entry in listed:
        if entry.key == given.get("key") and entry.skill_choice:
            choices["skills"] = _offered(character, entry.skill_choice)
    return Offer(fields=[*choices, *gm_fields(viewer)], choices=choices, submit="Buy")


@_purchase(
    "buy_specialization",
    "Buy a specialization",
    SpecializationForm,
    _specialization_quote,
    _offer_specialization,
)
def buy_specialization(play: Play, character: Character, form: SpecializationForm) -> Outcome:
    deal = Deal.struck(play.member, character, _specialization_quote(character, form), form)
    entry = catalogue.SPECIALIZATIONS.require(play.campaign, form.key)
    sheet = character.one(ForceSheet)
    sheet.force_rating += advancing.rating_given(entry, training.Prospects.of(character).trainee)
    sheet.save()
    granting.specialization(character, entry)
    granting.career_skills(character, form.skills)
    _rely_on_rating(play, character, entry.least_force_rating)
    unpicked = entry.skill_choice and not form.skills
    return deal.close(play, " Its further career skills are yet to be marked." if unpicked else "")


class BoxForm(AdvanceForm):
    row: Whole = Field(ge=1, le=MOST_ROWS)
    column: Whole = Field(ge=1, le=COLUMNS)


class ChoiceForm(Form):
    characteristic: Characteristic | None = None
    skills: Skills = []


class TalentForm(BoxForm, ChoiceForm):
    """A choice that is left out can be made later."""

    specialization: Key


def _named(rows: Sequence[Any], key: str) -> Any:
    by_key = (one for one in rows if one.key.casefold() == key.casefold())
    return next(by_key, None) or next((one for one in rows if same_name(one.name, key)), None)


def _unowned(
    character: Character, states: list[BoxState], of: str, row: int, column: int
) -> BoxState:
    box = box_at(tuple(one.box for one in states), row, column)
    state = next((one for one in states if one.box == box), None)
    if state is None:
        raise BadInput(f"{of} has no box at row {row}, column {column}.", field="row")
    if state.state == "owned":
        raise NotAllowed(f"{character} has that box of {of} already.")
    return state


def _talent_box(
    character: Character, form: TalentForm
) -> tuple[models.Specialization, BoxState, entries.Talent]:
    tree = _named(character.rows(models.Specialization), form.specialization)
    if tree is None:
        why = f"{character} has no talent tree “{form.specialization}”."
        raise NotAllowed(why, field="specialization")
    states = training.talent_boxes(character, tree)
    state = _unowned(character, states, tree.name, form.row, form.column)
    assert isinstance(state.entry, entries.Talent)
    return tree, state, state.entry


def _choice_obstacles(character: Character, talent: entries.Talent, form: ChoiceForm) -> list[str]:
    _require_picks(character, talent.name, talent.skill_choice, form.skills)
    if not form.characteristic:
        return []
    if not talent.characteristic_choice:
        raise BadInput(f"{talent.name} asks for no characteristic.", field="characteristic")
    raised = getattr(character.one(ForceSheet), form.characteristic) + talent.characteristic_choice
    most = advancing.HIGHEST_BY_DEDICATION
    return [f"{talent.name} raises a characteristic to at most {most}."] * (raised > most)


def _talent_quote(character: Character, form: TalentForm) -> Quote:
    _, state, talent = _talent_box(character, form)
    obstacles = (*state.quote.obstacles, *_choice_obstacles(character, talent, form))
    return replace(state.quote, obstacles=obstacles)


def _choices_for(character: Character, talent: entries.Talent) -> dict[str, Mapping[str, str]]:
    choices: dict[str, Mapping[str, str]] = {}
    if talent.characteristic_choice:
        sheet = character.one(ForceSheet)
        choices["characteristic"] = {
            key: f"{name} (now {getattr(sheet, key)})" for key, name in CHARACTERISTIC_NAMES.items()
        }
    if talent.skill_choice:
        choices["skills"] = _offered(character, talent.skill_choice)
    return choices


def _offer_box(viewer: Member, character: Character, state: BoxState) -> Offer:
    """Its dialog is opened from a box of a tree."""
    entry = state.entry
    asked = _choices_for(character, entry) if isinstance(entry, entries.Talent) else {}
    return Offer(entry.name, "", "Buy", [*asked, *gm_fields(viewer)], choices=asked, extra=entry)


def _opened_on(form: type[Form], given: Given, name: str) -> Any:
    return parse(form, {key: given[key] for key in (name, "row", "column") if key in given})


def _offer_talent(viewer: Member, character: Character, given: Given) -> Offer:
    form = _opened_on(TalentForm, given, "specialization")
    return _offer_box(viewer, character, _talent_box(character, form)[1])


@_purchase("buy_talent", "Buy a talent", TalentForm, _talent_quote, _offer_talent)
def buy_talent(play: Play, character: Character, form: TalentForm) -> Outcome:
    deal = Deal.struck(play.member, character, _talent_quote(character, form), form)
    tree, state, talent = _talent_box(character, form)
    tree.boxes = written_places([*tree.owned, state.box.place])
    tree.save()
    row = granting.talent(character, talent)
    play.rely_on(row, "ranks")
    _rely_on_rating(play, character, talent.force)
    if row.choices_due and (form.characteristic or form.skills):
        chosen = granting.choice(row, talent, form.characteristic or "", form.skills)
        return deal.close(play, f" It goes to {chosen}.")
    return deal.close(play, " Its choice is yet to be made." if row.choices_due else "")


class PendingForm(ChoiceForm):
    talent: Annotated[Id, Shown("hidden")]
    waive: Waiver = False


def _pending(character: Character, pk: Any) -> tuple[models.Talent, entries.Talent]:
    row = next((one for one in character.rows(models.Talent) if str(one.pk) == str(pk)), None)
    if row is None:
        raise NotFound("That talent is no longer there.")
    if not row.choices_due:
        raise NotAllowed(f"{row} has no choice left to make.")
    entry = catalogue.TALENTS.get(character.campaign, row.key)
    if entry is None or not advancing.asks_a_choice(entry):
        raise NotAllowed(
            f"The catalogue does not say what {row} asks for. Edit the talent instead."
        )
    return row, entry


def _offer_choice(viewer: Member, character: Character, given: Given) -> Offer:
    row, entry = _pending(character, given.get("talent"))
    choices = _choices_for(character, entry)
    fields = [*choices, *["waive"] * viewer.is_gm]
    return Offer(row.name, entry.summary or entry.source, "Choose", fields, choices=choices)


@character_action(
    "force_and_destiny.choose",
    "Make a talent’s choice",
    PendingForm,
    Kind.ADVANCEMENT,
    offer=_offer_choice,
)
def choose(play: Play, character: Character, form: PendingForm) -> None:
    row, entry = _pending(character, form.talent)
    if not (form.characteristic or form.skills):
        name = "characteristic" if entry.characteristic_choice else "skills"
        raise BadInput(f"Choose the {name} for {row}.", field=name)
    broken = waived(play.member, _choice_obstacles(character, entry, form), form.waive)
    chosen = granting.choice(row, entry, form.characteristic or "", form.skills)
    play.tell(f"{character}’s {row} goes to {chosen}.{waiver_in_words(broken)}", character)
    totals.follow(play, character)


class PowerForm(AdvanceForm):
    key: Key = Field(title="Force power")
    mentor: bool = Field(False, title="With a mentor", description="5 XP less, to at least 5.")


def _power_quote(character: Character, form: PowerForm) -> Quote:
    entry = catalogue.POWERS.require(character.campaign, form.key)
    if training.knows_power(character, entry):
        raise NotAllowed(f"{character} knows {entry.name} already.", field="key")
    return advancing.power_quote(entry, training.trainee_of(character), mentor=form.mentor)


def _offer_power(viewer: Member, character: Character, given: Given) -> Offer:
    listed = catalogue.POWERS.all(character.campaign)
    names = {
        one.key: f"{one.name} ({one.tree[0].cost} XP)"
        for one in listed
        if not training.knows_power(character, one)
    }
    return Offer(fields=["key", "mentor", *gm_fields(viewer)], choices={"key": names}, submit="Buy")


@_purchase("buy_power", "Buy a Force power", PowerForm, _power_quote, _offer_power)
def buy_power(play: Play, character: Character, form: PowerForm) -> Outcome:
    deal = Deal.struck(play.member, character, _power_quote(character, form), form)
    entry = catalogue.POWERS.require(play.campaign, form.key)
    basic = entry.tree[0]
    values = copies.of_power(
        entry, [basic.place], catalogue.UPGRADES.many(play.campaign, [basic.key])
    )
    models.ForcePower(character=character, **values).save()
    _rely_on_rating(play, character, True)
    return deal.close(play, " A mentor teaches it." if form.mentor else "")


class UpgradeForm(BoxForm):
    power: Key = Field(description="Its key.")


def _upgrade_box(character: Character, form: UpgradeForm) -> tuple[models.ForcePower, BoxState]:
    power = _named(character.rows(models.ForcePower), form.power)
    if power is None:
        raise NotAllowed(f"{character} knows no Force power “{form.power}”.", field="power")
    states = training.power_boxes(character, power)
    if not states:
        raise NotAllowed(f"{power} has no tree. Link the sheet to the catalogue.", field="power")
    return power, _unowned(character, states, power.name, form.row, form.column)


def _upgrade_quote(character: Character, form: UpgradeForm) -> Quote:
    return _upgrade_box(character, form)[1].quote


def _offer_upgrade(viewer: Member, character: Character, given: Given) -> Offer:
    form = _opened_on(UpgradeForm, given, "power")
    return _offer_box(viewer, character, _upgrade_box(character, form)[1])


@_purchase("buy_upgrade", "Buy a Force upgrade", UpgradeForm, _upgrade_quote, _offer_upgrade)
def buy_upgrade(play: Play, character: Character, form: UpgradeForm) -> Outcome:
    power, state = _upgrade_box(character, form)
    deal = Deal.struck(play.member, character, state.quote, form)
    assert isinstance(state.entry, entries.Upgrade)
    granting.upgrade(power, state.entry, [*power.owned, state.box.place])
    _rely_on_rating(play, character, True)
    return deal.close(play)
