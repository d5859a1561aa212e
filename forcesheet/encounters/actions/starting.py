"""Preparing, starting and ending an encounter."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.columns import NAME_LENGTH
from forcesheet.campaigns.editing.edits import require_room
from forcesheet.campaigns.forms import ONE_LINE, CharacterIds, Form, Name, OneOf, Shown, parse
from forcesheet.campaigns.history.narration import listed
from forcesheet.campaigns.models import Audience, Campaign, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, campaign_action
from forcesheet.campaigns.systems import all_systems, require_system, systems_of
from forcesheet.campaigns.visibility import characters_for
from forcesheet.encounters import order, roster
from forcesheet.encounters.actions import cast
from forcesheet.encounters.fighting import FIGHTING, standing_of
from forcesheet.encounters.models import Combatant, Encounter, PreparedPart, Side
from forcesheet.encounters.reading import fight_for
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.names import name_key
from forcesheet.rules.wording import counted

_SYSTEMS = {key: system.name for key, system in all_systems().items()}
OptionalName = Annotated[str, Field(max_length=NAME_LENGTH), ONE_LINE]


class StartForm(cast.EntranceForm):
    characters: CharacterIds = Field([], title="Who is in it")
    system: Annotated[str | None, OneOf(_SYSTEMS)] = Field(
        None, description="Needed if they all play several."
    )
    name: OptionalName = ""
    prepared: Annotated[OptionalName, Shown("hidden")] = Field(
        "",
        description="A prepared encounter’s name. It meets `characters`, or else the party.",
    )


def _parts(campaign: Campaign, name: str) -> list[PreparedPart]:
    return [part for part in campaign.rows(PreparedPart) if name_key(part.name) == name_key(name)]


def _require_parts(campaign: Campaign, name: str) -> list[PreparedPart]:
    if parts := _parts(campaign, name):
        return parts
    raise NotAllowed(f"No encounter called “{name}” is prepared.")


def _system_for(campaign: Campaign, characters: list[Character], chosen: str | None) -> str:
    keys = [require_system(campaign, chosen).key] if chosen else campaign.system_keys.split()
    shared = [key for key in keys if all(one.plays(key) for one in characters)]
    if len(keys) > 1 and len(shared) != 1:
        raise BadInput("Choose the system whose rules this encounter follows.", field="system")
    key = (shared or keys)[0]
    if key not in FIGHTING:
        raise NotAllowed(f"{_SYSTEMS[key]} has no rules for encounters.")
    return key


def _offer_start(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    systems = {one.key: one.name for one in systems_of(campaign)}
    key = next((one for one in systems if one == given.get("system")), next(iter(systems)))
    everyone = [one for one in characters_for(viewer) if one.plays(key)]
    later = {part.character_id for part in campaign.rows(PreparedPart)}
    likely = [
        one.pk
        for one in everyone
        if one.present or (one.hidden and one.pk not in later and standing_of(one, key).left)
    ]
    return Offer(
        submit="Call for initiative" if cast.is_rolled(key) else "Start",
        initial={"characters": likely, "roll": True, "system": key},
        choices=cast.role_choices(everyone) | {"system": systems},
        extra=cast.is_rolled(key),
    )


@campaign_action(
    "encounter.start",
    "Start an encounter",
    StartForm,
    Kind.CLOCK,
    offer=_offer_start,
    dialog="encounters/cast.html",
)
def start(play: Play, campaign: Campaign, form: StartForm) -> None:
    if campaign.rows(Encounter):
        raise NotAllowed("An encounter is running. End it, or bring them into it.")
    characters = [play.character(pk) for pk in form.characters]
    parts = _require_parts(campaign, form.prepared) if form.prepared else []
    if parts:
        waiting = _bring_back(play, parts)
        party = [one for one in play.characters(form.system or "") if one.present]
        characters = list(dict.fromkeys([*(characters or party), *waiting]))
    if not characters:
        raise BadInput("Choose who is in the encounter.", field="characters")
    key = _system_for(campaign, characters, form.system)
    # A prepared one's name is the GM's note, and may give the surprise away.
    encounter = Encounter(campaign=campaign, system=key, name=form.name)
    encounter.save()
    allies = [*form.allies, *(part.character_id for part in parts if part.ally)]
    hidden = {one.pk for one in characters if one.hidden}
    unseen = [*form.unseen, *(hidden & {part.character_id for part in parts if part.unseen})]
    roster.bring_in(play, characters, allies, unseen)
    campaign.remove(PreparedPart, parts)
    play.tell(f"{_title(encounter, 'An')} begins{_line_up(play)}.", tag="turn")
    cast.tell_unseen(play, characters)
    cast.roll_on_entering(play, characters, npcs=form.roll)


def _bring_back(play: Play, parts: list[PreparedPart]) -> list[Character]:
    characters = [play.character(part.character_id, or_archived=True) for part in parts]
    require_room(play, sum(one.archived for one in characters))
    for one in characters:
        one.archived = False
        one.save()
    return characters


def _title(encounter: Encounter, article: str) -> str:
    return f"The encounter “{encounter.name}”" if encounter.name else f"{article} encounter"


def _line_up(play: Play) -> str:
    """Such as ": Kira and Vex against Guard", or ", with Kira" if one side is unseen."""
    rows = [row for row in play.campaign.rows(Combatant) if not row.secret]
    rows.sort(key=lambda row: row.character_id)
    sides = [
        listed([order.character_of(play, row).name for row in rows if row.side == side])
        for side in Side
    ]
    if not rows:
        return ""
    return f": {' against '.join(sides)}" if all(sides) else f", with {''.join(sides)}"


class EndForm(Form):
    put_away: CharacterIds = Field(
        [],
        description="They are archived: still in the history, and no longer on the dashboard.",
    )


def _offer_end(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    order.require_running(campaign)
    fight = fight_for(viewer)
    npcs = [one for one in fight.seen if one.npc] if fight else []
    return Offer(
        submit="End it",
        fields=["put_away"] if npcs else [],
        initial={"put_away": [one.id for one in npcs if one.side == Side.OPPOSITION]},
        choices={
            "put_away": {one.id: one.name + " (down)" * one.standing.defeated for one in npcs}
        },
    )


@campaign_action(
    "encounter.end",
    "End the encounter",
    EndForm,
    Kind.CLOCK,
    help="What lasts for the encounter ends with it.",
    offer=_offer_end,
)
def end(play: Play, campaign: Campaign, form: EndForm) -> None:
    encounter, everyone = order.require_running(campaign), play.characters()
    spent = [play.character(pk) for pk in form.put_away]
    if players := [one.name for one in spent if not one.npc]:
        raise NotAllowed(f"Only non-player characters are put away, not {listed(players)}.")
    rows = campaign.rows(Combatant)
    seen = [order.character_of(play, row) for row in rows if not row.secret]
    down = [one.name for one in seen if standing_of(one, encounter.system).defeated]
    length = f" after {counted(encounter.round, 'round')}" if encounter.round else ""
    fallen = f"Down: {listed(down)}." if down else "Nobody is down."
    play.tell(f"{_title(encounter, 'The')} ends{length}{_line_up(play)}. {fallen}", tag="encounter")
    for character in everyone:
        if order.combatant(character):
            FIGHTING[encounter.system].encounter_ends(play, character)
        roster.end_encounter_effects(play, character, "the encounter ended")
    campaign.remove(Combatant, rows)
    encounter.delete()
    for character in spent:
        roster.put_away(play, character)


class PrepareForm(cast.RolesForm):
    name: Name = Field(description="Only GMs see it. One of the same name is replaced.")
    characters: CharacterIds = Field(min_length=1, title="Who the party will meet")
    put_away: bool = Field(False, title="Keep them off the dashboard until it starts")


def _offer_preparing(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    parts = _parts(campaign, str(given.get("name", "")))
    ids = [part.character_id for part in parts]
    npcs = [one for one in characters_for(viewer) if one.npc]
    away = list(campaign.characters.filter(pk__in=ids, archived=True))
    return Offer(
        submit="Save for later",
        initial={
            "characters": ids,
            "allies": [part.character_id for part in parts if part.ally],
            "unseen": [part.character_id for part in parts if part.unseen],
            "put_away": bool(away) or not parts,
        },
        choices=cast.role_choices([*away, *npcs]),
    )


@campaign_action(
    "encounter.prepare",
    "Prepare an encounter",
    PrepareForm,
    Kind.EDIT,
    offer=_offer_preparing,
    dialog="encounters/cast.html",
)
def prepare(play: Play, campaign: Campaign, form: PrepareForm) -> None:
    characters = [play.character(pk, or_archived=True) for pk in form.characters]
    roster.require_roles(characters, form.allies, form.unseen)
    campaign.remove(PreparedPart, _parts(campaign, form.name))
    parts = [
        PreparedPart(
            campaign=campaign,
            name=form.name,
            character=one,
            ally=one.pk in form.allies,
            unseen=one.pk in form.unseen,
        )
        for one in characters
    ]
    campaign.add(PreparedPart, parts)
    names = listed([one.name for one in characters])
    play.tell(f"“{form.name}” is prepared, with {names}.", to=Audience.GM)
    for one in characters:
        if form.put_away and one.hidden and not (one.archived or order.combatant(one)):
            roster.put_away(play, one)


class DiscardForm(Form):
    name: Name


@campaign_action("encounter.discard", "Discard a prepared encounter", DiscardForm, Kind.EDIT)
def discard(play: Play, campaign: Campaign, form: DiscardForm) -> None:
    parts = _require_parts(campaign, form.name)
    play.tell(f"“{parts[0].name}” is no longer prepared.", to=Audience.GM)
    campaign.remove(PreparedPart, parts)


def throw_in(play: Play, ids: list[int], key: str) -> None:
    """New adversaries join the running encounter, or start one against everyone present."""
    if play.campaign.rows(Encounter):
        cast.join(play, play.campaign, parse(cast.JoinForm, {"characters": ids, "roll": True}))
    else:
        party = [one.pk for one in play.characters(key) if one.present]
        values = {"characters": [*party, *ids], "system": key, "roll": True}
        start(play, play.campaign, parse(StartForm, values))


def keep_for_later(play: Play, ids: list[int], name: str) -> None:
    """New adversaries wait in the prepared encounter of this name, with any who are there."""
    name = next((part.name for part in _parts(play.campaign, name)), name)
    characters = [play.character(pk) for pk in ids]
    parts = [PreparedPart(campaign=play.campaign, name=name, character=one) for one in characters]
    play.campaign.add(PreparedPart, parts)
    names = listed([one.name for one in characters])
    play.tell(f"“{name}” is prepared, with {names}.", to=Audience.GM)
    for one in characters:
        roster.put_away(play, one)
