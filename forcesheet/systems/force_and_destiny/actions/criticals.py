"""Rolling a critical injury that is due, or that the GM calls for."""

from pydantic import Field

from forcesheet.campaigns.forms import Form, RollForm, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, Who, character_action
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.modifiers import Modifier
from forcesheet.systems.force_and_destiny import injuries
from forcesheet.systems.force_and_destiny.models import ForceSheet


class CriticalForm(RollForm):
    modifier: Whole = Field(0, ge=-500, le=500, description="Such as +10 for each rank of Vicious.")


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
    offer=lambda *_: Offer(submit="Roll d100"),
    outcome=injuries.OUTCOME,
)
def critical(play: Play, character: Character, form: CriticalForm) -> Outcome:
    injuries.require_rollable(character, form.dice)
    sheet = character.one(ForceSheet)
    sheet.criticals_due = max(0, sheet.criticals_due - 1)
    sheet.save()
    return injuries.inflict(play, character, _given(form))


@character_action(
    "force_and_destiny.waive_critical", "Waive a critical injury", Form, Kind.HEALTH, who=Who.GM
)
def waive(play: Play, character: Character, form: Form) -> None:
    sheet = character.one(ForceSheet)
    if not sheet.criticals_due:
        raise NotAllowed(f"{character} has no critical injury to roll.")
    sheet.criticals_due -= 1
    sheet.save()
    play.tell(f"{character} is spared a critical injury.", character)
