"""The dice tray: rolls that belong to no sheet. A system adds its own dice as `KEY.roll_pool`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.columns import NAME_LENGTH
from forcesheet.campaigns.forms import ONE_LINE, RollForm
from forcesheet.campaigns.models import Audience, Campaign, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import (
    ACTIONS,
    Action,
    Kind,
    Offer,
    Outcome,
    Who,
    campaign_action,
)
from forcesheet.campaigns.systems import systems_of
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.rules.notation import read_notation
from forcesheet.rules.verdicts import Verdict
from forcesheet.rules.wording import true_minus

COMMON = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "3d6")


class TrayForm(RollForm):
    reason: Annotated[str, Field(max_length=NAME_LENGTH), ONE_LINE] = Field("", title="What for")
    secret: bool = Field(False, title="Only GMs see the result")


class NumberedForm(TrayForm):
    notation: Annotated[str, Field(max_length=100), ONE_LINE] = Field(
        title="Dice", description="Such as d100, 2d6+1 or d20−d4."
    )


def trays_of(campaign: Campaign) -> list[Action]:
    """The first is the one that the tray opens on."""
    names = [f"{system.key}.roll_pool" for system in systems_of(campaign)]
    return [ACTIONS[name] for name in (*names, "dice.roll") if name in ACTIONS]


def tell_roll(
    play: Play,
    form: TrayForm,
    rolled: str,
    result: str,
    verdict: Verdict,
    outcome: Outcome,
    working: Sequence[Modifier] = (),
) -> Outcome:
    """Tells the result, and returns as much of `outcome` as the roller may know."""
    roll = f"{play.member} rolls {rolled}{f' ({form.reason})' if form.reason else ''}"
    is_blind = form.secret and not play.is_gm
    if is_blind:
        play.tell(f"{roll} for the GM.")
    play.tell(
        f"{roll}: {result}.",
        to=Audience.GM if form.secret else Audience.PARTY,
        tag="secret" if form.secret else "",
        dice=play.dice.rolled,
        working=working,
        verdict=replace(verdict, title=f"{play.member} · {form.reason or verdict.title}"),
    )
    return {"secret": True} if is_blind else outcome


def _offer(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    return Offer(title="Dice tray", submit="Roll", extra=COMMON)


@campaign_action(
    "dice.roll",
    "Numbered dice",
    NumberedForm,
    Kind.ROLL,
    who=Who.MEMBER,
    offer=_offer,
    outcome={"total?": int, "faces?": [int], "secret?": bool},
)
def roll(play: Play, campaign: Campaign, form: NumberedForm) -> Outcome:
    notation = read_notation(form.notation, field="notation")
    parts = notation.roll(play.dice)
    outcome = {"total": total(parts), "faces": [int(one.face) for one in play.dice.rolled]}
    result = true_minus(str(total(parts)))
    verdict = Verdict(str(notation), result)
    return tell_roll(
        play, form, str(notation), result, verdict, outcome, parts if parts[1:] else ()
    )
