from collections.abc import Mapping
from typing import Any

from pydantic import Field

from forcesheet.campaigns.actions.campaign import ArchiveForm
from forcesheet.campaigns.actions.members import find_member, member_choices
from forcesheet.campaigns.editing import edits, portraits
from forcesheet.campaigns.effects import end_effects
from forcesheet.campaigns.engine import releasing
from forcesheet.campaigns.engine.slow_forms import SlowForm
from forcesheet.campaigns.forms import Form, Id
from forcesheet.campaigns.history.narration import tell_changes
from forcesheet.campaigns.models import Campaign, Character, Effect, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import (
    Kind,
    Offer,
    Outcome,
    Who,
    campaign_action,
    character_action,
)
from forcesheet.campaigns.systems import kept_systems, systems_of
from forcesheet.rules.errors import NotAllowed, NotFound


def _system_choices(campaign: Campaign) -> dict[str, str]:
    return {system.key: system.name for system in systems_of(campaign)}


def _offer_creation(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    systems = _system_choices(campaign)
    asked = {"name": True, "systems": len(systems) > 1, "npc": viewer.is_gm}
    return Offer(
        help="A name is enough to start playing. Everything else can be filled in on the sheet.",
        fields=[name for name, shown in asked.items() if shown],
        initial={"name": ""} | ({"systems": list(systems)} if asked["systems"] else {}),
        choices={"systems": systems},
        submit="Create",
    )


@campaign_action(
    "character.create",
    "New character",
    edits.NewCharacter,
    Kind.EDIT,
    who=Who.MEMBER,
    offer=_offer_creation,
    outcome={"character": int},
)
def create(play: Play, campaign: Campaign, form: Form) -> Outcome:
    character = edits.create_character(play, form)
    play.tell(f"{character} enters the story.", character)
    return {"character": character.pk}


def _offer_systems(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    """Everything else is edited in place on the sheet."""
    return Offer(
        title="Choose systems",
        help="Nothing is lost: a system’s part of the sheet is kept, and returns with it.",
        fields=["systems"],
        initial={"systems": [system.key for system in systems_of(character)]},
        choices={"systems": _system_choices(character.campaign)},
        submit="Save",
    )


@character_action("character.edit", "Edit", edits.CharacterEdit, Kind.EDIT, offer=_offer_systems)
def edit(play: Play, character: Character, form: Form) -> None:
    edits.edit_character(play, character, form)
    tell_changes(play, character)


@character_action("character.archive", "Archive", ArchiveForm, Kind.EDIT, when_archived=True)
def archive(play: Play, character: Character, form: ArchiveForm) -> None:
    if character.archived == form.archived:
        raise NotAllowed(f"{character} is {'' if form.archived else 'not '}archived.")
    if character.archived:
        edits.require_room(play)
    character.archived = form.archived
    character.save()
    play.tell(f"{character} is {'archived' if form.archived else 'back in play'}.", character)
    if character.archived:
        releasing.leave_systems(play, character, kept_systems(character))


class HandOverForm(Form):
    member: Id = Field(title="Player")


def _offer_members(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    return Offer(choices={"member": member_choices(viewer.campaign)})


@character_action(
    "character.hand_over", "Hand over", HandOverForm, Kind.TABLE, who=Who.GM, offer=_offer_members
)
def hand_over(play: Play, character: Character, form: HandOverForm) -> None:
    character.owner = find_member(play, form.member)
    if character.hidden and not character.owner.is_gm:
        character.revealed = True
    character.save()
    play.tell(f"{character.owner} now plays {character}.", character)


class PortraitForm(SlowForm):
    image: portraits.Drawn | None = Field(None, description="Base64. Leave it out to remove one.")


@character_action("character.portrait", "Portrait", PortraitForm, Kind.EDIT)
def portrait(play: Play, character: Character, form: PortraitForm) -> None:
    drawn = form.image
    character.portrait = portraits.store(play.campaign, drawn) if drawn else None
    character.save()
    play.tell(f"{character} has {'a new' if drawn else 'no'} portrait.", character)


class EffectForm(Form):
    effect: Id


@character_action("effect.end", "End an effect", EffectForm, Kind.CLOCK, who=Who.GM)
def end_effect(play: Play, character: Character, form: EffectForm) -> None:
    ending = [effect for effect in character.rows(Effect) if effect.pk == form.effect]
    if not ending:
        raise NotFound(f"That effect is no longer on {character}.")
    end_effects(play, ending, "the GM lifted it")
