"""Who may do what. Outsiders are told that nothing is there."""

from django.db.models import QuerySet

from forcesheet.accounts.models import User
from forcesheet.campaigns.forms import LARGEST_ID
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.prepared import prepared
from forcesheet.campaigns.registry import Action, Who
from forcesheet.campaigns.systems import require_system, systems_of
from forcesheet.rules.errors import Forbidden, NotAllowed, NotFound

_ROUTES = {"campaign": "campaign", "character": "campaign__characters", "event": "campaign__events"}


@prepared
def _memberships(noun: str, lock: bool, *, user: int, pk: int) -> QuerySet[Member]:
    members = Member.objects.select_related("campaign").filter(user=user, **{_ROUTES[noun]: pk})
    return members.select_for_update(of=("campaign",), no_key=True) if lock else members


def membership(user: User, noun: str, pk: int, *, lock: bool = False) -> Member:
    """The user's place in the campaign that holds this campaign, character or event."""
    found = _memberships(noun, lock, user=user.pk, pk=pk) if 0 < pk <= LARGEST_ID else []
    if not found:
        raise NotFound(f"There is no such {noun}.")
    found[0].user = user
    return found[0]


def may_edit(member: Member, subject: Character | Campaign) -> bool:
    return member.is_gm or (isinstance(subject, Character) and subject.owner_id == member.pk)


def may(member: Member, action: Action, subject: Character | Campaign) -> bool:
    if action.who is Who.OWNER:
        return may_edit(member, subject)
    return member.is_gm or action.who is Who.MEMBER


def require_gm(member: Member) -> None:
    if not member.is_gm:
        raise Forbidden("Only a GM can do that.")


def require_right(member: Member, action: Action, subject: Character | Campaign) -> None:
    if not may(member, action, subject):
        whose = f"{subject}’s player or " if action.who is Who.OWNER else ""
        raise Forbidden(f"Only {whose}a GM can do that.")


def require_ready(member: Member, action: Action, subject: Character | Campaign) -> None:
    """Refuse an action that the state of the campaign rules out, whatever its parameters."""
    if action.system:
        require_system(member.campaign, action.system)
    for one in (member.campaign, subject):
        if one.archived and not action.when_archived:
            raise NotAllowed(f"{one} is archived, so nothing can change until it is brought back.")


def require_no_open_roll(character: Character) -> None:
    if any(system.has_open_roll(character) for system in systems_of(character.campaign)):
        raise NotAllowed(f"{character} has a roll open. Finish that one first.")
