"""Rolling a critical injury that is due, or that the GM calls for."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Form, RollForm, Shown, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, Who, character_action
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.modifiers import Modifier
from forcesheet.systems.force_and_destiny import injuries
from forcesheet.systems.force_and_destiny.models import ForceSheet


class CriticalForm(RollForm):
    modifier: Whole = Field(0, ge=-500, le=500, description="Such as +10 for each rank of Vicious.")
    due: Annotated[bool, Shown("hidden")] = Field(
        False, description="Refuse unless one is due, so that two people never both roll it."
    )


def _require_due(character: Character) -> None:
    if not character.one(ForceSheet).criticals_due:
        raise NotAllowed(f"{character} has no critical injury to roll.")


def _offer(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    if str(given.get("due")).lower() == "true":
        _require_due(character)
    return Offer(submit="Roll d100")


def _given(form: CriticalForm) -> list[Modifier]:
    return [Modifier("Modifier", form.modifier)] if form.modifier else []


def _preview(viewer: Member, character: Character, form: CriticalForm) -> Preview:
    if character.one(ForceSheet).minions:
        return Preview(notes=["Nothing is rolled: a critical takes out one minion."])
    return Preview(working=[*_given(form), *injuries.own_terms(character)])


@character_action(
    "force_and_destiny.critical",
    "Roll a critical injury",
    CriticalForm,
    Kind.HEALTH,
    preview=_preview,
    offer=_offer,
    outcome=injuries.OUTCOME,
)
def critical(play: Play, character: Character, form: CriticalForm) -> Outcome:
    if form.due:
        _require_due(character)
    injuries.require_rollable(character, form.dice)
    sheet = character.one(ForceSheet)
    sheet.criticals_due = max(0, sheet.criticals_due - 1)
    sheet.save()
    return injuries.inflict(play, character, _given(form))


@character_action(
    "force_and_destiny.waive_critical", "Waive a critical injury", Form, Kind.HEALTH, who=Who.GM
)
def waive(play: Play, character: Character, form: Form) -> None:
    _require_due(character)
    sheet = character.one(ForceSheet)
    sheet.criticals_due -= 1
    sheet.save()
    play.tell(f"{character} is spared a critical injury.", character)
