"""Makes and edits characters and campaigns from forms that every system adds its block to."""

from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.blocks import assign, read_columns
from forcesheet.campaigns.engine.releasing import leave_systems
from forcesheet.campaigns.forms import MOST_CHARACTERS, Form, OneOf
from forcesheet.campaigns.forms.from_models import (
    Definitions,
    definitions,
    editable,
    make_form,
    omissible,
)
from forcesheet.campaigns.history.narration import listed
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.systems import System, all_systems, require_system, systems_of
from forcesheet.rules.errors import Forbidden, TooLarge

#: Archived non-player characters count only toward the second.
MOST_WITH_ARCHIVED = 1_000
MOST_WITH_SPENT = 25_000


def _blocks(owner_model: type, suffix: str) -> Definitions:
    return {
        key: omissible(system.block_for(owner_model).form(f"{key}_{suffix}"), system.name)
        for key, system in all_systems().items()
    }


def _campaign_fields() -> Definitions:
    options: Definitions = {}
    for system in all_systems().values():
        options |= definitions(
            system.campaign_block.model, system.campaign_block.options, edit=True
        )
    return {
        **definitions(Campaign, editable(Campaign), edit=True),
        "systems": omissible(SystemKeys, "Rule systems"),
        "options": omissible(make_form("options", options, edit=True), "Options"),
        **_blocks(Campaign, "table"),
    }


SystemKeys = Annotated[
    list[Annotated[str, OneOf({key: system.name for key, system in all_systems().items()})]],
    Field(min_length=1, max_length=20),
]
_CHARACTER = {
    **definitions(Character, editable(Character), edit=True),
    "systems": omissible(SystemKeys, "Rule systems"),
    **_blocks(Character, "sheet"),
}
_CAMPAIGN = _campaign_fields()
CharacterEdit = make_form("character_edit", _CHARACTER, edit=True)
CampaignEdit = make_form("campaign_edit", _CAMPAIGN, edit=True)
NewCharacter = make_form(
    "new_character",
    _CHARACTER | {"name": (_CHARACTER["name"][0], Field("New character"))},
    edit=True,
)
NewCampaign = make_form(
    "new_campaign",
    _CAMPAIGN
    | {
        "name": (_CAMPAIGN["name"][0], Field("New campaign")),
        "systems": (SystemKeys, Field(list(all_systems())[:1], title="Rule systems")),
    },
    edit=True,
)


def _own_values(model: type[Character] | type[Campaign], form: Form) -> dict[str, Any]:
    return {name: value for name, value in form.given().items() if name in editable(model)}


def _block_values(campaign: Campaign, form: Form) -> dict[System, dict[str, Any]]:
    given = form.given()
    values = {all_systems()[key]: given[key].given() for key in all_systems() if key in given}
    for name, value in given["options"].given().items() if "options" in given else ():
        system = next(one for one in all_systems().values() if name in one.campaign_block.options)
        values.setdefault(system, {})[name] = value
    for system in values:
        require_system(campaign, system.key)
    return values


def _chosen_systems(campaign: Campaign, form: Form) -> list[System]:
    chosen = form.given().get("systems") or ()
    return [require_system(campaign, key) for key in all_systems() if key in chosen]


def _keys(systems: list[System]) -> str:
    return " ".join(system.key for system in systems)


def require_room(play: Play, newcomers: int = 1) -> None:
    if len(play.characters()) + newcomers > MOST_CHARACTERS:
        raise TooLarge(f"A campaign holds {MOST_CHARACTERS} characters. Archive one first.")


def create_character(play: Play, form: Form) -> Character:
    """From a `NewCharacter` form. The actor owns it."""
    require_room(play)
    if len(play.unspent()) >= MOST_WITH_ARCHIVED:
        raise TooLarge(f"A campaign holds {MOST_WITH_ARCHIVED:,} characters, archived or not.")
    if play.campaign.characters.count() >= MOST_WITH_SPENT:
        raise TooLarge(f"A campaign holds {MOST_WITH_SPENT:,} characters and spent adversaries.")
    values = _block_values(play.campaign, form)
    character = Character(campaign=play.campaign, owner=play.member, name=dict(form)["name"])
    assign(play, character, _own_values(Character, form), new=True)
    character.system_keys = _keys(_chosen_systems(play.campaign, form))
    if character.npc and not play.is_gm:
        raise Forbidden("Only a GM can make a non-player character.")
    character.save()
    play.adopt(character)
    for system in systems_of(play.campaign):
        system.sheet.create(play, character, values.get(system, {}))
    return character


def edit_character(play: Play, character: Character, form: Form) -> None:
    assign(play, character, _own_values(Character, form))
    played, chosen = systems_of(character), _chosen_systems(play.campaign, form)
    if chosen and chosen != played:
        character.system_keys = _keys(chosen)
    character.save()
    for system, values in _block_values(play.campaign, form).items():
        system.sheet.write(play, character, values)
    if chosen and chosen != played:
        play.tell(f"{character} now plays {listed([one.name for one in chosen])}.", character)
        leave_systems(play, character, [system for system in played if system not in chosen])


def edit_campaign(play: Play, form: Form) -> None:
    campaign = play.campaign
    assign(play, campaign, _own_values(Campaign, form))
    if keys := dict(form)["systems"]:
        campaign.system_keys = " ".join(key for key in all_systems() if key in keys)
    campaign.save()
    if keys:
        add_missing_sheets(play)
    for system, values in _block_values(campaign, form).items():
        system.campaign_block.write(play, campaign, values)


def add_missing_sheets(play: Play) -> None:
    """A system that is turned on finds the sheets it had, and makes the others."""
    everyone = play.everyone()
    Character.load_together(everyone)
    for system in systems_of(play.campaign):
        for owner in (play.campaign, *everyone):
            block = system.block_for(type(owner))
            if not owner.rows(block.model):
                block.create(play, owner, {})


def read_character(viewer: Member, character: Character) -> dict[str, Any]:
    names = ["id", *editable(Character), "absent", "archived"]
    return {
        **read_columns(character, names, viewer.is_gm),
        "campaign": character.campaign_id,
        "owner": character.owner_id,
        "systems": [system.key for system in systems_of(character)],
        **{
            system.key: system.sheet.read(character, viewer.is_gm)
            for system in systems_of(character.campaign)
        },
    }


def read_campaign(viewer: Member, campaign: Campaign) -> dict[str, Any]:
    names = ["id", *editable(Campaign), "archived", "session", "scene", "mission", "clock"]
    options: dict[str, Any] = {}
    for system in systems_of(campaign):
        campaign_sheet = campaign.one(system.campaign_block.model)
        options |= read_columns(campaign_sheet, list(system.campaign_block.options), viewer.is_gm)
    return {
        **read_columns(campaign, names, viewer.is_gm),
        "systems": [system.key for system in systems_of(campaign)],
        "options": options,
        **{
            system.key: system.campaign_block.read(campaign, viewer.is_gm)
            for system in systems_of(campaign)
        },
    }
