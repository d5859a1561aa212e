"""Whom a character may aim at. No encounter is needed, only that the viewer may know of them."""

from collections.abc import Iterable

from django.db.models import QuerySet

from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.prepared import prepared
from forcesheet.campaigns.systems import all_systems
from forcesheet.campaigns.visibility import as_seen_by
from forcesheet.encounters.fighting import standing_of
from forcesheet.encounters.models import Combatant, Side
from forcesheet.encounters.seen import is_known
from forcesheet.rules.errors import NotAllowed, NotFound


@prepared
def _in_play(*, campaign: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, archived=False).order_by("pk")


@prepared
def _among(*, campaign: int, ids: list[int]) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, pk__in=ids)


def _known_to(viewer: Member, found: Iterable[Character]) -> list[Character]:
    characters = list(found)
    for one in characters:
        one.campaign = viewer.campaign
    known = [as_seen_by(viewer, one) for one in characters if viewer.is_gm or is_known(one)]
    Character.load_together(known)
    return known


def find_target(play: Play, pk: int, key: str, *, field: str = "target") -> Character:
    """For an action of system `key`. Someone unseen gets the answer for someone who has gone."""
    target = play.any_character(pk)
    return _checked(target if target and (play.is_gm or is_known(target)) else None, key, field)


def preview_target(viewer: Member, pk: int, key: str, *, field: str = "target") -> Character:
    """`find_target` for a preview. Show a player none of its sheet if it is `hidden`."""
    found = _known_to(viewer, _among(campaign=viewer.campaign_id, ids=[pk]))
    return _checked(found[0] if found else None, key, field)


def _checked(target: Character | None, key: str, field: str) -> Character:
    if target is None:
        raise NotFound("That target is not there any more. Choose another.", field=field)
    if target.archived:
        raise NotAllowed(f"{target} has been put away. Choose another target.", field=field)
    if not target.plays(key):
        raise NotAllowed(f"{target} does not play {all_systems()[key].name}.", field=field)
    return target


def side_of(character: Character) -> str:
    for row in character.campaign.rows(Combatant):
        if row.character_id == character.pk:
            return row.side
    return Side.OPPOSITION if character.npc else Side.PARTY


def target_choices(
    viewer: Member, actor: Character, key: str, *, friendly: bool = False
) -> dict[int, str]:
    """For an `Offer`, likeliest first: in the encounter, on the other side, and standing.

    `friendly` is for help and healing: it puts the actor's own side first, and the actor too.
    """
    rows = {row.character_id for row in viewer.campaign.rows(Combatant)}
    everyone = _known_to(viewer, _in_play(campaign=viewer.campaign_id))
    targets = [one for one in everyone if one.plays(key) and (friendly or one.pk != actor.pk)]
    standing = {one.pk: standing_of(one, key) for one in targets}

    def likelihood(one: Character) -> tuple[bool, ...]:
        down = standing[one.pk].defeated and not friendly
        return (side_of(one) == side_of(actor)) != friendly, one.pk not in rows, down, one.absent

    def label(one: Character) -> str:
        left, members = standing[one.pk].left, standing[one.pk].members
        state = " (down)" if not left else f" ({left} of {members})" if members > 1 else ""
        return f"{one}{state}"

    return {one.pk: label(one) for one in sorted(targets, key=likelihood)}
