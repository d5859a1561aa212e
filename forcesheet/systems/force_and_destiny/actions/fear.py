"""A fear check, and the Conflict that a failure offers the GM."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Form, Id, Shown, parse
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Who, character_action
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.force_and_destiny.bonuses import Applied
from forcesheet.rules.force_and_destiny.entries import Bonus
from forcesheet.rules.force_and_destiny.skills import DIFFICULTIES
from forcesheet.systems.force_and_destiny import aftermath, attempts, temporary
from forcesheet.systems.force_and_destiny.actions.checks import AVERAGE
from forcesheet.systems.force_and_destiny.actions.conflict import ConflictForm, conflict
from forcesheet.systems.force_and_destiny.attempts import Attempt, PoolForm, Several
from forcesheet.systems.force_and_destiny.models import ForceSheet
from forcesheet.systems.force_and_destiny.stats.combat import talent_ranks
from forcesheet.systems.force_and_destiny.stats.skills import find_skill

_SKILL = "discipline"


class FearForm(PoolForm):
    difficulty: Annotated[Several, Shown("segments")] = AVERAGE


def _courage(character: Character) -> list[Applied]:
    ranks = talent_ranks(character, "Confidence")
    return [Applied("Confidence", Bonus("difficulty", -ranks))] if ranks else []


def _prepare(character: Character, form: FearForm) -> Attempt:
    title = f"{attempts.difficulty_name(form.difficulty)} fear check"
    return attempts.prepare(
        character, form, _SKILL, difficulty=form.difficulty, more=_courage(character), title=title
    )


def _offer(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    lines = [*find_skill(character, _SKILL).lines_with(None), *_courage(character)]
    return Offer(
        choices={"difficulty": dict(enumerate(DIFFICULTIES))}, extra=attempts.switches(lines, given)
    )


@character_action(
    "force_and_destiny.fear",
    "Fear check",
    FearForm,
    Kind.ROLL,
    help="It rolls Discipline. A failure adds a setback die for the scene, and may bring Conflict.",
    rolls=True,
    preview=lambda _, character, form: attempts.preview_of(character, _prepare(character, form)),
    offer=_offer,
    outcome=attempts.CHECK_OUTCOME | {"conflict_offered": int},
)
def fear(play: Play, character: Character, form: FearForm) -> Outcome:
    attempt = _prepare(character, form)
    symbols = attempts.roll(play, character, attempt)
    attempts.tell_result(play, character, attempt, symbols)
    offered = 0
    if not symbols.succeeded:
        temporary.add_modifier(character, "setback", 1, "scene", "Fear")
        text = f"{character} is afraid: a setback die until the scene ends."
        if form.difficulty and character.one(ForceSheet).morality is not None:
            offered = form.difficulty
            aftermath.offer_conflict(character, offered)
            text += f" The GM may give {offered} Conflict."
        play.tell(text, character)
    return attempts.finish(play, character, attempt, symbols, {"conflict_offered": offered})


class FearConflictForm(Form):
    effect: Annotated[Id | None, Shown("hidden")] = Field(
        None, description="The offer’s id among the effects. Left out, it is the oldest."
    )
    give: bool = Field(True, title="Give the Conflict", description="False waives it.")


@character_action(
    "force_and_destiny.fear_conflict",
    "Conflict for fear",
    FearConflictForm,
    Kind.MORALITY,
    who=Who.GM,
    outcome={"conflict": int},
)
def fear_conflict(play: Play, character: Character, form: FearConflictForm) -> Outcome:
    offers = aftermath.held(character, aftermath.FEAR)
    offer = next((one for one in offers if form.effect in (None, one.pk)), None)
    if offer is None:
        raise NotAllowed(f"No failed fear check of {character}’s is waiting.")
    if form.give:
        # An archive can hold an offer of any size.
        amount = max(1, min(attempts.MOST_OF_A_KIND, offer.amount))
        deed = {"amount": amount, "reason": "Giving in to fear"}
        conflict(play, character, parse(ConflictForm, deed))
    else:
        play.tell(f"{character} takes no Conflict for their fear.", character)
    offer.delete()
    return {"conflict": character.one(ForceSheet).conflict}
