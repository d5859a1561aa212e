"""A campaign action `CHECK_call` for each check that a system lets the GM call for."""

from functools import partial
from typing import Annotated, Any
from urllib.parse import urlencode

from pydantic import Field, create_model

from forcesheet.calls.models import CalledRoll
from forcesheet.calls.offers import (
    forecast,
    offer_call,
    players_of,
    preview_call,
    terms_of,
    title_of,
)
from forcesheet.calls.reading import awaited, callable_checks, calls_among
from forcesheet.calls.terms import answerable
from forcesheet.campaigns.forms import ONE_LINE, Form, Id
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import (
    ACTIONS,
    Action,
    Kind,
    Outcome,
    campaign_action,
    character_action,
)
from forcesheet.campaigns.several import Several
from forcesheet.rules.errors import NotAllowed


class CallForm(Several):
    reason: Annotated[str, Field(max_length=300), ONE_LINE] = Field("", title="What for")


def call(roll: Action, play: Play, campaign: Campaign, form: CallForm) -> Outcome:
    characters = players_of(roll, [play.character(pk) for pk in form.characters])
    terms = terms_of(roll, form.given())
    _clear_finished(play)
    forecast(play.member, roll, characters, terms)
    number = 1 + max((one.number for one in calls_among(play.characters())), default=0)
    for character in characters:
        row = CalledRoll(
            character=character,
            number=number,
            session=campaign.session,
            action=roll.name,
            terms=urlencode(terms),
            title=title_of(play.member, roll, character, terms),
            reason=form.reason,
        )
        row.save()
        why = f": {form.reason}" if form.reason else "."
        play.tell(f"{character} is asked to roll {row}{why}", character)
    return {"number": number}


def _clear_finished(play: Play) -> None:
    """A new call takes the place of those that are answered or have lapsed."""
    characters = play.characters()
    calls = [one for one in calls_among(characters) if one.answered < len(one.rolls)]
    kept = {row.pk for one in calls for row in one.rolls}
    for row in (row for one in characters for row in one.rows(CalledRoll)):
        if row.pk not in kept:
            row.delete()


def _register(roll: Action, names: tuple[str, ...]) -> None:
    source = roll.form.model_fields
    fields: dict[str, Any] = {name: (source[name].annotation, source[name]) for name in names}
    form = create_model(f"{roll.name.title().replace('.', '')}Call", __base__=CallForm, **fields)
    campaign_action(
        f"{roll.name}_call",
        "Call for a roll",
        form,
        Kind.ROLL,
        help="It appears on their sheets, ready to roll, and the results gather on the dashboard.",
        preview=partial(preview_call, roll),
        offer=partial(offer_call, roll),
        dialog="calls/dialog.html",
        outcome={"number": int},
    )(partial(call, roll))


for _name, _check in callable_checks().items():
    ACTIONS[_name] = answerable(ACTIONS[_name])
    _register(ACTIONS[_name], _check.fields)


class NumberForm(Form):
    number: Id = Field(description="As the call’s outcome gave it.")


@campaign_action("call.close", "Close a call", NumberForm, Kind.ROLL)
def close(play: Play, campaign: Campaign, form: NumberForm) -> None:
    calls = [one for one in calls_among(play.characters()) if one.number == form.number]
    if not calls:
        raise NotAllowed("That call is closed already.")
    for row in calls[0].rolls:
        if not row.answered:
            play.tell(f"{row.character} need not roll {row} after all.", row.character)
        row.delete()
    if not play.lines:
        play.secret = True
        play.tell(f"The results of {calls[0].rolls[0]} are put away.")


@character_action("call.pass", "Pass", NumberForm, Kind.ROLL)
def decline(play: Play, character: Character, form: NumberForm) -> None:
    rows = [row for row in awaited(character) if row.number == form.number]
    if not rows:
        raise NotAllowed(f"That roll is not being asked of {character}.")
    rows[0].answered, rows[0].result = True, f"{character} passes."
    rows[0].save()
    play.tell(f"{character} passes on {rows[0]}.", character)
