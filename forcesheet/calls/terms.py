"""A roll that answers a call takes the call's terms, however it was begun."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from pydantic import Field, create_model

from forcesheet.calls.models import CalledRoll
from forcesheet.calls.reading import awaited, callable_checks
from forcesheet.campaigns.forms import LARGEST_ID, Form, Shown, Whole, parse
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import ACTIONS, Action, Terms
from forcesheet.rules.errors import Forbidden, NotAllowed, Refusal
from forcesheet.rules.names import key_form

SOMETHING_ELSE = 0
CallNumber = Annotated[
    Annotated[Whole, Field(ge=0, le=LARGEST_ID)] | None,
    Shown("hidden"),
    Field(
        description="The number of the GM’s call that this answers, or 0 to answer none. "
        "Left out, it answers the oldest call for this check. The call’s terms replace the roll’s."
    ),
]


class AnswerForm(Form):
    call: CallNumber = None


@dataclass(frozen=True)
class Answering:
    """For a dialog: the call that waits for this check, and how to start the roll again."""

    row: CalledRoll
    answers: bool
    check: Mapping[str, Any]


def answerable(roll: Action) -> Action:
    """The same action, heeding calls."""
    form = create_model(
        roll.form.__name__,
        __base__=roll.form,
        __doc__=roll.form.__doc__,
        __module__=roll.form.__module__,
        call=(CallNumber, None),
    )
    return replace(roll, form=form, terms=partial(_terms, roll.name))


def answered_by(character: Character, form: Form) -> CalledRoll | None:
    number = getattr(form, "call", None)
    return next((row for row in awaited(character) if row.number == number), None)


def roll_in_secret(play: Play, character: Character, form: Form, name: str) -> None:
    """Keep the rest of the event for the GMs. A player may do so only for a secret call."""
    if not play.is_gm:
        row = answered_by(character, form)
        if not (row and dict(parse(type(form), row.parameters)).get("secret")):
            raise Forbidden("Only a GM can roll in secret, or call for it.", field="secret")
        play.tell(f"{character} rolls in secret: {name}.", character)
    play.secret = True


def _terms(name: str, character: Character, params: Mapping[str, Any]) -> Terms | None:
    number = parse(AnswerForm, {"call": params.get("call")}).call
    for row in sorted(awaited(character), key=lambda row: row.number):
        if row.action != name or number not in (None, SOMETHING_ELSE, row.number):
            continue
        try:
            terms = _answering(row, character, params, chosen=number == row.number)
        except Refusal:  # The action itself says what is wrong with the request.
            continue
        if terms and number == SOMETHING_ELSE:
            return Terms(params, carried=("call",), extra=replace(terms.extra, answers=False))
        if terms:
            return terms
    if number:
        raise NotAllowed(f"That roll is not being asked of {character}.", field="call")
    return None


def _answering(
    row: CalledRoll, character: Character, params: Mapping[str, Any], *, chosen: bool
) -> Terms | None:
    """The request under this call's terms, or None if it is for another check."""
    check, form = callable_checks()[row.action], ACTIONS[row.action].form
    asked = parse(form, row.parameters)
    named = {name: value for name in check.named_by if (value := getattr(asked, name))}
    # A modifier that the GM left at 0 is no term: the player may have one of their own.
    terms = {
        name: value
        for name, value in asked.given().items()
        if name in check.difficulty and (value or value != form.model_fields[name].default)
    }
    settled = {other for name in (*named, *terms) for other in check.settles.get(name, ())}
    request = {name: value for name, value in params.items() if name not in settled} | terms
    if chosen:
        request = named | request
    # A dialog that is half filled in still answers the call that it was opened for.
    judged = terms | {name: request[name] for name in named} if chosen else request
    if _identity(row, character, parse(form, judged), named) != _identity(
        row, character, asked, named
    ):
        return None
    return Terms(
        request | {"call": row.number},
        fixed=frozenset({*named, *terms, *settled}),
        carried=("call", *named),
        extra=Answering(row, True, named),
    )


def _identity(row: CalledRoll, character: Character, form: Form, named: Mapping[str, Any]) -> Any:
    if identify := callable_checks()[row.action].identify:
        return identify(character, form)
    return [key_form(str(getattr(form, name))) for name in named]
