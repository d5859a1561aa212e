"""Lets the GM take a character action for several characters as one event."""

from typing import Any

from pydantic import Field, create_model

from forcesheet.campaigns.forms import CharacterIds, Form
from forcesheet.campaigns.models import Campaign
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import ACTIONS, Action, Outcome, Who, register


class Several(Form):
    characters: CharacterIds = Field(min_length=1, title="Who")


def for_several(name: str, label: str, **more: Any) -> Action:
    """Register the campaign action `NAME_several`, which also takes `characters`.

    `more` goes to its `Action`, such as an `offer` of its own.
    """
    single = ACTIONS[name]

    def run(play: Play, campaign: Campaign, form: Several) -> Outcome:
        characters = [play.character(pk) for pk in form.characters]
        return {
            "characters": {str(one.pk): single.run(play, one, form) or {} for one in characters}
        }

    form = create_model(f"{single.form.__name__}Several", __base__=(single.form, Several))
    more = {"help": single.help, "outcome": {"characters": {str: single.outcome}}, **more}
    return register(
        Action(f"{name}_several", label, Campaign, form, run, Who.GM, single.kind, **more)
    )
