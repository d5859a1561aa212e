"""Keeps the order of turns, and the players' copy of it."""

from forcesheet.campaigns.engine import clock
from forcesheet.campaigns.models import Audience, Campaign, Character
from forcesheet.campaigns.play import Play
from forcesheet.encounters.fighting import FIGHTING, Initiative
from forcesheet.encounters.models import Combatant, Encounter, Side
from forcesheet.encounters.seen import tell_seen
from forcesheet.rules.errors import NotAllowed

_OF_A_SLOT = (
    "initiative",
    "rank",
    "tie_break",
    "second_tie_break",
    "place",
    "current",
    "claimant_id",
)


def running(campaign: Campaign) -> Encounter | None:
    return next((one for one in campaign.rows(Encounter) if one.system in FIGHTING), None)


def require_running(campaign: Campaign) -> Encounter:
    if encounter := running(campaign):
        return encounter
    raise NotAllowed("No encounter is running.")


def require_begun(campaign: Campaign) -> Encounter:
    encounter = require_running(campaign)
    if not encounter.round:
        raise NotAllowed("Round 1 begins when everyone has rolled initiative.")
    return encounter


def combatant(character: Character) -> Combatant | None:
    rows = character.campaign.rows(Combatant)
    return next((row for row in rows if row.character_id == character.pk), None)


def require_combatant(character: Character) -> Combatant:
    require_running(character.campaign)
    if row := combatant(character):
        return row
    raise NotAllowed(f"{character} is not in the encounter.")


def character_of(play: Play, row: Combatant) -> Character:
    character = play.any_character(row.character_id)
    assert character is not None
    return character


def slots(campaign: Campaign) -> list[Combatant]:
    """First to last, as far as the campaign is not concealed."""
    rolled = [row for row in campaign.rows(Combatant) if row.rolled]
    return sorted(rolled, key=lambda row: (row.place, row.position))


def arrange(campaign: Campaign, order: list[Combatant]) -> None:
    """Store this order. While someone unseen acts, the players' turn stays where it was."""
    unseen = {row.character_id for row in campaign.rows(Combatant) if row.secret}
    visible = [row for row in order if not row.secret]
    now = next((index for index, row in enumerate(order) if row.current), None)
    shown = None
    if now is not None:
        shown = next((row for row in (*order[now::-1], *visible) if not row.secret), None)
    for place, row in enumerate(order):
        row.place = place
    for position, row in enumerate(visible):
        row.position, row.shown_current = position, row is shown
        row.shown_claimant_id = None if row.claimant_id in unseen else row.claimant_id
    for row in order:
        row.save()


def spare_claimed_slot(campaign: Campaign, leaving: Combatant) -> None:
    """If another has claimed the leaver's slot, trade it for one that the side can do without.

    That is the one that the leaver claimed, or else the last free one.
    """
    if leaving.claimant_id in (None, leaving.character_id):
        return
    order = slots(campaign)
    alike = [row for row in order if (row.side, row.secret) == (leaving.side, leaving.secret)]
    spare = [row for row in alike if row.claimant_id is None]
    spare += [row for row in alike if row.claimant_id == leaving.character_id]
    if not spare:
        return
    for name in _OF_A_SLOT:
        theirs = getattr(spare[-1], name)
        setattr(spare[-1], name, getattr(leaving, name))
        setattr(leaving, name, theirs)
    arrange(campaign, slots(campaign))


def require_to_roll(character: Character, key: str) -> None:
    """For `KEY.initiative` and its preview, before any die."""
    row = require_combatant(character)
    if require_running(character.campaign).system != key:
        raise NotAllowed("The encounter is being fought by another system’s rules.")
    if row.rolled:
        raise NotAllowed(f"{character} has rolled initiative already. A GM can change the order.")


def take_place(play: Play, character: Character, initiative: Initiative) -> None:
    """Make the slot for a result. Round 1 begins with the last."""
    row, order = require_combatant(character), slots(play.campaign)
    row.rolled, row.initiative, row.rank = True, initiative.shown, initiative.rank
    row.tie_break, row.second_tie_break = initiative.tie_break, initiative.second_tie_break
    behind = (index for index, other in enumerate(order) if other.ranking < row.ranking)
    order.insert(next(behind, len(order)), row)
    arrange(play.campaign, order)
    begin_if_ready(play)


def may_retake_place(character: Character) -> bool:
    """Until the first turn is passed, a new result can still change the order."""
    encounter, row = running(character.campaign), combatant(character)
    if not (encounter and row and row.rolled):
        return False
    first = next((one for one in slots(character.campaign) if not one.secret), row)
    return not encounter.round or (encounter.round == 1 and first.shown_current)


def retake_place(play: Play, character: Character, initiative: Initiative) -> None:
    for row in slots(play.campaign):
        row.current = False
    require_combatant(character).rolled = False
    take_place(play, character, initiative)


def has_had_turn(character: Character) -> bool:
    """In this round."""
    row = combatant(character)
    later = (one for one in slots(character.campaign) if row and one.place > row.place)
    return bool(row and row.rolled) and any(one.current for one in later)


def begin_if_ready(play: Play) -> None:
    encounter, order = require_running(play.campaign), slots(play.campaign)
    if encounter.round and order and not any(row.current for row in order):
        _give_turn(play, order, order[0])
    elif not encounter.round and order and len(order) == len(play.campaign.rows(Combatant)):
        _begin_round(play, encounter, order)


def pass_turn(play: Play) -> None:
    encounter, order = require_begun(play.campaign), slots(play.campaign)
    if not order:
        raise NotAllowed("Nobody is in the order. Add someone, or end the encounter.")
    now = next((index for index, row in enumerate(order) if row.current), -1)
    if now + 1 < len(order):
        _give_turn(play, order, order[now + 1])
    else:
        clock.advance(play, FIGHTING[encounter.system].round_seconds)
        _begin_round(play, encounter, order)


def _begin_round(play: Play, encounter: Encounter, order: list[Combatant]) -> None:
    encounter.round += 1
    encounter.save()
    for row in order:
        row.claimant_id, row.shown_current = None, False
    play.tell(f"Round {encounter.round} begins.", tag="turn")
    _give_turn(play, order, order[0])


def _give_turn(play: Play, order: list[Combatant], slot: Combatant) -> None:
    fighting = FIGHTING[require_running(play.campaign).system]
    was_shown = next((row for row in order if row.shown_current), None)
    for row in order:
        row.current = row is slot
    arrange(play.campaign, order)
    shown = next((row for row in order if row.shown_current and row is not was_shown), None)
    if shown and fighting.claims:
        play.tell(f"It is {_side(shown)}’s turn.", tag="turn")
    elif shown:
        character = character_of(play, shown)
        tell_seen(play, f"It is {character}’s turn.", character, tag="turn")
    if shown is not slot:
        whose = _side(slot) if fighting.claims else character_of(play, slot)
        unseen = f", in the slot of {character_of(play, slot)}" * (slot.secret and fighting.claims)
        play.tell(f"It is {whose}’s turn{unseen}.", to=Audience.GM)
    if not fighting.claims:
        fighting.turn_begins(play, character_of(play, slot))


def _side(row: Combatant) -> str:
    return Side(row.side).label.lower()
