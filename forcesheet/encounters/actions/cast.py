"""Who comes into the running encounter, goes out of it, or changes their part."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import CharacterIds, Form, OneOf, Shown
from forcesheet.campaigns.history.narration import listed
from forcesheet.campaigns.models import Audience, Campaign, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Who, campaign_action, character_action
from forcesheet.campaigns.visibility import characters_for
from forcesheet.encounters import order, roster
from forcesheet.encounters.fighting import FIGHTING
from forcesheet.encounters.models import Side
from forcesheet.encounters.seen import is_known, tell_seen
from forcesheet.rules.errors import NotAllowed


class RolesForm(Form):
    allies: CharacterIds = Field([], title="On the party’s side")
    unseen: CharacterIds = Field([], description="Players are told nothing of them.")


class EntranceForm(RolesForm):
    roll: bool = Field(False, title="Roll initiative for the non-player characters")


class JoinForm(EntranceForm):
    characters: CharacterIds = Field(min_length=1, title="Who")


def role_choices(characters: list[Character]) -> dict[str, dict[Any, str]]:
    return {
        "characters": {one.pk: one.name for one in characters},
        "allies": {one.pk: one.name for one in characters if one.npc},
        "unseen": {one.pk: one.name for one in characters if one.hidden},
    }


def is_rolled(key: str) -> bool:
    return key in FIGHTING and bool(FIGHTING[key].initiative_taps)


def roll_on_entering(play: Play, characters: list[Character], *, npcs: bool) -> None:
    derived = not is_rolled(order.require_running(play.campaign).system)
    roster.roll_for(play, [one for one in characters if derived or (npcs and one.npc)])


def tell_unseen(play: Play, characters: list[Character]) -> None:
    if unseen := [one.name for one in characters if not is_known(one)]:
        play.tell(f"Unseen: {listed(unseen)}.", to=Audience.GM)


def _offer_joining(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    key = order.require_running(campaign).system
    outside = [one for one in characters_for(viewer) if one.plays(key) and not order.combatant(one)]
    return Offer(
        submit="Bring in",
        initial={"roll": True},
        choices=role_choices(outside),
        extra=is_rolled(key),
    )


@campaign_action(
    "encounter.join",
    "Bring into the encounter",
    JoinForm,
    Kind.CLOCK,
    offer=_offer_joining,
    dialog="encounters/cast.html",
)
def join(play: Play, campaign: Campaign, form: JoinForm) -> None:
    characters = [play.character(pk) for pk in form.characters]
    roster.bring_in(play, characters, form.allies, form.unseen)
    play.rely_on(order.require_running(campaign))
    if names := [one.name for one in characters if is_known(one)]:
        play.tell(f"{listed(names)} {'joins' if len(names) == 1 else 'join'} the encounter.")
    tell_unseen(play, characters)
    roll_on_entering(play, characters, npcs=form.roll)


@character_action("encounter.leave", "Take out of the encounter", Form, Kind.CLOCK, who=Who.GM)
def leave(play: Play, character: Character, form: Form) -> None:
    order.require_combatant(character)
    play.rely_on(order.require_running(play.campaign))
    tell_seen(play, f"{character} leaves the encounter.", character)
    roster.take_out(play, character)


class PartForm(Form):
    side: Annotated[str | None, OneOf(dict(Side.choices)), Shown("segments")] = None
    unseen: bool | None = None


@character_action("encounter.part", "Change sides or sight", PartForm, Kind.CLOCK, who=Who.GM)
def change_part(play: Play, character: Character, form: PartForm) -> None:
    row = order.require_combatant(character)
    if form.side and form.side != row.side:
        if not character.npc:
            raise NotAllowed("A player’s character is always on the party’s side.", field="side")
        row.side = form.side
        row.save()
        tell_seen(play, f"{character} goes over to {Side(row.side).label.lower()}.", character)
    if form.unseen and not row.secret:
        roster.require_hidden(character)
        tell_seen(play, f"{character} is lost from sight.", character)
        roster.set_unseen(play, row, True)
    elif form.unseen is False and row.secret:
        roster.set_unseen(play, row, False)
        tell_seen(play, f"{character} comes into sight.", character)
    if not play.lines:
        raise NotAllowed(f"That is {character}’s part already.")
