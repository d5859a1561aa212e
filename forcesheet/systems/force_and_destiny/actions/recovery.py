"""Stimpacks, a night's rest, catching one's breath, and Medicine."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Form, Id, OneOf, Shown
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.campaigns.several import for_several
from forcesheet.campaigns.visibility import characters_for
from forcesheet.encounters.seen import tell_seen
from forcesheet.encounters.targets import find_target, preview_target, target_choices
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.force_and_destiny import recovery
from forcesheet.rules.force_and_destiny.skills import DIFFICULTIES
from forcesheet.rules.names import key_form
from forcesheet.rules.wording import counted
from forcesheet.systems.force_and_destiny import aftermath, attempts, injuries, results
from forcesheet.systems.force_and_destiny.attempts import Attempt, PoolForm
from forcesheet.systems.force_and_destiny.collapse import tell_collapse
from forcesheet.systems.force_and_destiny.hooks import totals
from forcesheet.systems.force_and_destiny.models import CriticalInjury, ForceSheet, Gear, Held
from forcesheet.systems.force_and_destiny.models.sheet import KEY
from forcesheet.systems.force_and_destiny.stats.combat import talent_ranks
from forcesheet.systems.force_and_destiny.stats.skills import find_skill

Patient = Annotated[Id | None, Field(title="Patient", description="Left out, it is oneself.")]

_STIMPACK_NAMES = {"stimpack", "stimpacks", "stim_pack", "stim_packs", "stimpak", "stimpaks"}
_BREATH_SKILLS = {"cool": "Cool", "discipline": "Discipline"}
_HEALING_SKILLS = {"medicine": "Medicine", "resilience": "Resilience"}


def _patient(play: Play, character: Character, pk: int | None) -> Character:
    return find_target(play, pk, KEY) if pk else character


def _previewed_patient(viewer: Member, character: Character, pk: int | None) -> Character:
    return preview_target(viewer, pk, KEY) if pk and pk != character.pk else character


def _heal(play: Play, patient: Character, wounds: int, strain: int, how: str) -> tuple[int, int]:
    """Gives the wounds and strain that there were to heal."""
    sheet = patient.one(ForceSheet)
    was_down = sheet.incapacitated
    wounds, strain = min(wounds, sheet.wounds), min(strain, sheet.strain)
    sheet.suffer(-wounds, -strain)
    sheet.save()
    parts = (
        (wounds, f"{counted(wounds, 'wound')} (now {sheet.wounds} of {sheet.wound_threshold})"),
        (strain, f"{strain} strain (now {sheet.strain} of {sheet.strain_threshold})"),
    )
    gained = " and ".join(text for amount, text in parts if amount) or "nothing"
    play.tell(f"{patient} recovers {gained} {how}.", patient)
    tell_collapse(play, sheet, was_down)
    return wounds, strain


def _health_after(patient: Character, wounds: int, strain: int = 0) -> dict[str, str]:
    sheet = patient.one(ForceSheet)
    wounds, strain = sheet.after(-wounds, -strain)
    return {
        "Wounds": f"{wounds} of {sheet.wound_threshold}",
        **({"Strain": f"{strain} of {sheet.strain_threshold}"} if sheet.has_strain else {}),
    }


class StimpackForm(Form):
    target: Patient = None


def _stimpacks(character: Character) -> list[Gear]:
    """What is stowed is used last."""
    listed = [
        one
        for one in character.rows(Gear)
        if one.key == "STIMPACK" or key_form(one.name) in _STIMPACK_NAMES
    ]
    return sorted(listed, key=lambda one: (not one.quantity, one.held == Held.STOWED))


def _dose(member: Member, character: Character, patient: Character) -> int:
    ranks = talent_ranks(character, "Stimpack Specialization")
    dose = recovery.stimpack_heals(aftermath.stimpacks_used(patient), ranks)
    if not (dose or attempts.is_blind(member, patient)):
        most = recovery.STIMPACKS_BETWEEN_RESTS
        raise NotAllowed(f"{patient} has had {most} stimpacks. No more work until a night’s rest.")
    return dose


def _preview_stimpack(viewer: Member, character: Character, form: StimpackForm) -> Preview:
    patient = _previewed_patient(viewer, character, form.target)
    left = sum(one.quantity for one in _stimpacks(character))
    notes = [f"It is one of {left} in {character}’s gear."] if left else []
    warnings = [] if left else [f"{character}’s gear lists no stimpack, so none is taken from it."]
    if attempts.is_blind(viewer, patient):
        return Preview(notes=notes, warnings=warnings)
    dose = _dose(viewer, character, patient)
    if not patient.one(ForceSheet).wounds:
        warnings.append(f"{patient} has no wounds to heal.")
    return Preview(
        facts={"Wounds": _health_after(patient, dose)["Wounds"]},
        notes=[f"It heals up to {counted(dose, 'wound')}.", *notes],
        warnings=warnings,
    )


def _offer_stimpack(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    others = target_choices(viewer, character, KEY, friendly=True)
    others.pop(character.pk, None)
    return Offer(submit="Use it", choices={"target": {"": character.name, **others}})


@character_action(
    "force_and_destiny.stimpack",
    "Stimpack",
    StimpackForm,
    Kind.HEALTH,
    help="Each heals a patient one wound less than the last, until a night’s rest.",
    preview=_preview_stimpack,
    offer=_offer_stimpack,
    outcome={"healed?": int},
)
def stimpack(play: Play, character: Character, form: StimpackForm) -> Outcome:
    patient = _patient(play, character, form.target)
    dose = _dose(play.member, character, patient)
    on = "" if patient == character else f" on {attempts.name_beside(character, patient)}"
    notes = []
    if (packs := _stimpacks(character)) and packs[0].quantity:
        packs[0].quantity -= 1
        packs[0].save()
        notes.append(f"{sum(one.quantity for one in packs)} left in their gear.")
    tell_seen(play, f"{character} uses a stimpack{on}.", character, notes=notes)
    totals.follow(play, character)
    if dose:
        aftermath.count_stimpack(patient)
    healed, _ = _heal(play, patient, dose, 0, "from it" if on == "" else "from a stimpack")
    return {} if attempts.is_blind(play.member, patient) else {"healed": healed}


class RestForm(Form):
    pass


def _preview_rest(viewer: Member, character: Character, form: RestForm) -> Preview:
    strain = character.one(ForceSheet).strain
    return Preview(facts=_health_after(character, recovery.WOUNDS_A_NIGHT, strain))


@character_action(
    "force_and_destiny.rest",
    "A night’s rest",
    RestForm,
    Kind.HEALTH,
    help="It heals 1 wound and all strain, and stimpacks work in full again. The clock stays.",
    preview=_preview_rest,
    offer=lambda *_: Offer(submit="Rest"),
    outcome={"wounds": int, "strain": int},
)
def rest(play: Play, character: Character, form: RestForm) -> Outcome:
    sheet = character.one(ForceSheet)
    aftermath.clear(character, aftermath.STIMPACKS, aftermath.BREATHER)
    _heal(play, character, recovery.WOUNDS_A_NIGHT, sheet.strain, "in a night’s rest")
    return {"wounds": sheet.wounds, "strain": sheet.strain}


def _offer_party(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    party = [one.pk for one in characters_for(viewer) if one.plays(KEY) and not one.npc]
    return Offer(submit="Rest", initial={"characters": party})


for_several("force_and_destiny.rest", "A night’s rest for several", offer=_offer_party)


class RecoverForm(PoolForm):
    skill: Annotated[str | None, OneOf(_BREATH_SKILLS), Shown("segments")] = Field(
        None, description="Left out, it is the better one."
    )


def _calmest(character: Character) -> str:
    pools = {key: find_skill(character, key).pool for key in _BREATH_SKILLS}
    return max(pools, key=lambda key: recovery.mean_successes(pools[key]))


def _breath(character: Character, form: RecoverForm) -> Attempt:
    skill = form.skill or _calmest(character)
    title = f"{_BREATH_SKILLS[skill]} check to catch their breath"
    return attempts.prepare(character, form, skill, title=title)


def _offer_breath(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    skill = _calmest(character)
    known = find_skill(character, str(given.get("skill") or skill))
    return Offer(initial={"skill": skill}, extra=attempts.switches(known.lines_with(None), given))


@character_action(
    "force_and_destiny.recover",
    "Catch your breath",
    RecoverForm,
    Kind.ROLL,
    help="After an encounter, each success recovers 1 strain.",
    rolls=True,
    preview=lambda _, character, form: attempts.preview_of(character, _breath(character, form)),
    offer=_offer_breath,
    outcome=attempts.CHECK_OUTCOME | {"recovered": int},
)
def recover(play: Play, character: Character, form: RecoverForm) -> Outcome:
    attempt = _breath(character, form)
    symbols = attempts.roll(play, character, attempt)
    attempts.tell_result(play, character, attempt, symbols)
    aftermath.clear(character, aftermath.BREATHER)
    strain = recovery.breath_recovers(symbols, talent_ranks(character, "Rapid Recovery"))
    _, recovered = _heal(play, character, 0, strain, "by catching their breath")
    return attempts.finish(play, character, attempt, symbols, {"recovered": recovered})


class TreatForm(PoolForm):
    target: Patient = None
    injury: Id | None = Field(
        None, title="What to treat", description="A critical injury, in place of wounds."
    )
    skill: Annotated[str, OneOf(_HEALING_SKILLS), Shown("segments")] = Field(
        "medicine", description="Resilience heals only one’s own critical injuries."
    )


def _injury(member: Member, patient: Character, pk: int | None) -> CriticalInjury | None:
    if pk is None:
        return None
    if attempts.is_blind(member, patient):
        raise NotAllowed(f"Only a GM knows of {patient}’s injuries.", field="injury")
    for injury in patient.rows(CriticalInjury):
        if injury.pk == pk:
            return injury
    raise BadInput(f"{patient} has no such critical injury.", field="injury")


def _treatment(
    member: Member, character: Character, patient: Character, form: TreatForm
) -> Attempt:
    injury, own = _injury(member, patient, form.injury), patient == character
    if form.skill == "resilience" and not (injury and own):
        raise BadInput("Resilience heals only one’s own critical injuries.", field="skill")
    sheet = patient.one(ForceSheet)
    difficulty = (
        DIFFICULTIES.index(injury.severity.capitalize())
        if injury
        else recovery.medicine_difficulty(sheet.wounds, sheet.wound_threshold, on_oneself=own)
    )
    title = f"{_HEALING_SKILLS[form.skill]} check"
    if not patient.hidden:
        title = f"{attempts.difficulty_name(difficulty)} {title}"
    if not own:
        title += f" on {attempts.name_beside(character, patient)}"
    blind = attempts.is_blind(member, patient)
    return attempts.prepare(
        character, form, form.skill, difficulty=difficulty, title=title, blind=blind
    )


def _preview_treatment(viewer: Member, character: Character, form: TreatForm) -> Preview:
    patient = _previewed_patient(viewer, character, form.target)
    attempt = _treatment(viewer, character, patient, form)
    preview, sheet = attempts.preview_of(character, attempt), patient.one(ForceSheet)
    if attempt.blind or form.injury or sheet.wounds or sheet.strain:
        return preview
    return replace(preview, warnings=[*preview.warnings, f"{patient} has no wounds to heal."])


def _offer_treatment(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    choices = _offer_stimpack(viewer, character, given).choices
    chosen = next((pk for pk in choices["target"] if str(pk) == str(given.get("target"))), None)
    patient = _previewed_patient(viewer, character, chosen)
    ailments: dict[int | str, str] = {"": "Wounds"}
    if not attempts.is_blind(viewer, patient):
        sheet = patient.one(ForceSheet)
        ailments[""] = f"Wounds: {sheet.wounds} of {sheet.wound_threshold}"
        for one in patient.rows(CriticalInjury):
            ailments[one.pk] = f"{one.name} ({one.get_severity_display()})"
    resilient = bool(given.get("injury")) and patient == character
    known = find_skill(character, str((resilient and given.get("skill")) or "medicine"))
    return Offer(
        fields=[name for name in TreatForm.model_fields if resilient or name != "skill"],
        choices={**choices, "injury": ailments},
        extra=attempts.switches(known.lines_with(None), given),
    )


@character_action(
    "force_and_destiny.treat",
    "Medicine",
    TreatForm,
    Kind.ROLL,
    help="A success heals the injury, or a wound for each success and 1 strain for each advantage.",
    rolls=True,
    preview=_preview_treatment,
    offer=_offer_treatment,
    outcome=attempts.CHECK_OUTCOME | {"healed?": int, "recovered?": int},
)
def treat(play: Play, character: Character, form: TreatForm) -> Outcome:
    patient = _patient(play, character, form.target)
    attempt = _treatment(play.member, character, patient, form)
    injury = _injury(play.member, patient, form.injury)
    if not injury:
        play.rely_on(patient.one(ForceSheet), "wounds")
    symbols = attempts.roll(play, character, attempt)
    attempts.tell_result(play, character, attempt, symbols)
    healed = recovered = 0
    if symbols.succeeded and injury:
        injury.delete()
        play.tell(f"{patient} is healed of {injury.name}.", patient)
        totals.follow(play, patient)
    elif symbols.succeeded:
        wounds, strain = recovery.medicine_heals(symbols, talent_ranks(character, "Surgeon"))
        healed, recovered = _heal(play, patient, wounds, strain, "under treatment")
        if check := results.last_check(character):
            # What is left to spend must not tell how much strain a hidden patient had.
            check.spent_advantages = strain if patient.hidden else recovered
            check.save()
    injuries.pay_for_action(play, character)
    more = {} if attempt.blind else {"healed": healed, "recovered": recovered}
    return attempts.finish(play, character, attempt, symbols, more)
