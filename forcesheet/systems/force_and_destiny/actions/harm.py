from pydantic import Field

from forcesheet.campaigns.forms import Form, Reason, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.campaigns.several import for_several
from forcesheet.rules.errors import BadInput
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.wording import plural
from forcesheet.systems.force_and_destiny.collapse import (
    collapse_warnings,
    note_critical_due,
    tell_collapse,
)
from forcesheet.systems.force_and_destiny.models import ForceSheet

MOST = 9_999


class HarmForm(Form):
    wounds: Whole = Field(0, ge=-MOST, le=MOST, description="Below zero heals.")
    strain: Whole = Field(0, ge=-MOST, le=MOST, description="Below zero recovers.")
    damage: Whole = Field(
        0, ge=0, le=MOST, title="Damage before soak", description="What passes soak is wounds."
    )
    reason: Reason = ""


def _after(sheet: ForceSheet, form: HarmForm) -> tuple[int, int]:
    return sheet.after(form.wounds + max(0, form.damage - sheet.soak_now), form.strain)


def _preview(viewer: Member, character: Character, form: HarmForm) -> Preview:
    sheet = character.one(ForceSheet)
    wounds, strain = _after(sheet, form)
    return Preview(
        facts={
            "Wounds": f"{wounds} of {sheet.wound_threshold}",
            "Strain": f"{strain} of {sheet.strain_threshold}",
        },
        warnings=collapse_warnings(sheet, wounds, strain),
    )


def _offer(*_: object) -> Offer:
    return Offer(submit="Apply")


@character_action(
    "force_and_destiny.harm",
    "Harm or heal",
    HarmForm,
    Kind.HEALTH,
    preview=_preview,
    offer=_offer,
    outcome={"wounds": int, "strain": int, "incapacitated": bool},
)
def harm(play: Play, character: Character, form: HarmForm) -> Outcome:
    if not (form.wounds or form.strain or form.damage):
        raise BadInput("Give a change of wounds or strain, or some damage.", field="wounds")
    sheet = character.one(ForceSheet)
    was_down = sheet.incapacitated
    wounds, strain = _after(sheet, form)
    parts = []
    as_wounds = form.strain > 0 and not sheet.has_strain
    if form.wounds or form.damage or as_wounds:
        noun = plural(abs(wounds - sheet.wounds), "wound")
        parts.append(_change(sheet.wounds, wounds, sheet.wound_threshold, noun))
    if form.strain and not as_wounds:
        parts.append(_change(sheet.strain, strain, sheet.strain_threshold, "strain"))
    before, sheet.wounds, sheet.strain = sheet.wounds, wounds, strain
    soaked = [Modifier("Damage", form.damage), Modifier("Soak", -min(sheet.soak_now, form.damage))]
    why = f": {form.reason.rstrip('.')}" if form.reason else ""
    play.tell(
        f"{character} {' and '.join(parts)}{why}.", character, working=soaked if form.damage else ()
    )
    tell_collapse(play, sheet, was_down)
    if form.damage:
        note_critical_due(play, sheet, before)
    sheet.save()
    return {"wounds": wounds, "strain": strain, "incapacitated": sheet.incapacitated}


def _change(before: int, after: int, threshold: int, noun: str) -> str:
    if before == after:
        return f"stays at {after} of {threshold} {noun}"
    verb = "takes" if after > before else "recovers"
    return f"{verb} {abs(after - before)} {noun} (now {after} of {threshold})"


for_several("force_and_destiny.harm", "Harm or heal several", offer=_offer)
