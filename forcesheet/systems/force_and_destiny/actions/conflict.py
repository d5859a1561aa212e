from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import Field

from forcesheet.campaigns.forms import Form, Reason, RollForm, Whole
from forcesheet.campaigns.models import Audience, Campaign, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import (
    Kind,
    Offer,
    Outcome,
    Preview,
    campaign_action,
    character_action,
)
from forcesheet.campaigns.several import for_several
from forcesheet.campaigns.visibility import characters_for
from forcesheet.rules.errors import BadInput, Forbidden, NotAllowed
from forcesheet.rules.names import key_form
from forcesheet.systems.force_and_destiny.hooks import sessions
from forcesheet.systems.force_and_destiny.models import ConflictPreset, ForceSheet
from forcesheet.systems.force_and_destiny.models.campaign import MOST_CONFLICT_AT_ONCE
from forcesheet.systems.force_and_destiny.models.sheet import KEY
from forcesheet.systems.force_and_destiny.stats import outlook


class ConflictForm(Form):
    preset: Reason = Field("", title="Deed", description="A preset’s name.")
    amount: Whole | None = Field(
        None,
        ge=-MOST_CONFLICT_AT_ONCE,
        le=MOST_CONFLICT_AT_ONCE,
        title="Conflict",
        description="In place of the deed’s own. A GM may go below zero.",
    )
    reason: Reason = Field("", description="The whole party reads this.")
    note: Reason = Field("", title="Private note", description="Only GMs read this.")


def _read(member: Member, character: Character, form: ConflictForm) -> tuple[int, str]:
    """The amount and the reason, from a preset or as given."""
    if character.one(ForceSheet).morality is None:
        raise NotAllowed(f"{character} has no Morality, and so takes no Conflict.")
    amount, reasons = form.amount, [form.reason]
    if form.preset:
        presets = character.campaign.rows(ConflictPreset)
        presets.sort(key=lambda one: one.name != form.preset)
        preset = next((one for one in presets if key_form(one.name) == key_form(form.preset)), None)
        if preset is None:
            raise BadInput(f"There is no Conflict preset “{form.preset}”.", field="preset")
        amount, reasons = preset.amount if amount is None else amount, [preset.name, form.reason]
    if not amount:
        raise BadInput("Choose a deed, or give an amount of Conflict.", field="amount")
    if not member.is_gm and amount < 0:
        raise Forbidden("Only a GM can lower Conflict.", field="amount")
    if not member.is_gm and form.note:
        raise Forbidden("Only a GM can add a private note.", field="note")
    return amount, "; ".join(filter(None, reasons))


def _preview(viewer: Member, character: Character, form: ConflictForm) -> Preview:
    amount = _read(viewer, character, form)[0] if form.preset or form.amount else 0
    after = outlook.tonight(character, amount)
    if after is None:
        raise NotAllowed(f"{character} has no Morality, and so takes no Conflict.")
    return Preview(
        chances=outlook.turns(after),
        facts={
            "Conflict": max(0, character.one(ForceSheet).conflict + amount),
            "Morality tonight": f"{after.lowest} to {after.highest}",
        },
    )


def _offer(viewer: Member, subject: Character | Campaign, given: Mapping[str, Any]) -> Offer:
    return Offer(submit="Done", extra=viewer.campaign.rows(ConflictPreset))


@character_action(
    "force_and_destiny.conflict",
    "Conflict",
    ConflictForm,
    Kind.MORALITY,
    preview=_preview,
    offer=_offer,
    outcome={"conflict": int},
)
def conflict(play: Play, character: Character, form: ConflictForm) -> Outcome:
    amount, reason = _read(play.member, character, form)
    sheet = character.one(ForceSheet)
    change = max(amount, -sheet.conflict)
    sheet.conflict += change
    sheet.save()
    why = f": {reason.rstrip('.')}" if reason else ""
    play.tell(
        f"{character} {'takes' if amount > 0 else 'sheds'} {abs(change)} Conflict "
        f"(now {sheet.conflict}){why}.",
        character,
        tag="conflict",
    )
    if form.note:
        play.tell(f"Private note: {form.note}", character, to=Audience.GM, tag="conflict")
    return {"conflict": sheet.conflict}


def _offer_several(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    players = [one for one in characters_for(viewer) if one.plays(KEY)]
    moral = {one.pk: one.name for one in players if one.one(ForceSheet).morality is not None}
    return replace(_offer(viewer, campaign, given), choices={"characters": moral})


for_several("force_and_destiny.conflict", "Conflict for several", offer=_offer_several)


@campaign_action(
    "force_and_destiny.trigger",
    "Trigger Morality",
    RollForm,
    Kind.MORALITY,
    help="A d10 picks whoever’s Morality ends in that digit. Only GMs see the result.",
    outcome={"triggered": [int]},
)
def trigger(play: Play, campaign: Campaign, form: RollForm) -> Outcome:
    if campaign.session is None:
        raise NotAllowed("Morality is triggered for a session, and none is open.")
    return {"triggered": [character.pk for character in sessions.trigger(play, play.dice)]}
