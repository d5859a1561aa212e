"""Players who come back to a restored campaign, where accounts did not travel.

They are known by name. Anyone with the invitation can sign up under a name that is free, so a GM
vouches for an account that is newer than the restore.
"""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from forcesheet.accounts.models import fold
from forcesheet.campaigns.actions.members import MemberForm, find_member
from forcesheet.campaigns.engine.signals import acted
from forcesheet.campaigns.forms import Form
from forcesheet.campaigns.history.narration import listed
from forcesheet.campaigns.models import Campaign, Character, Event, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.prepared import prepared
from forcesheet.campaigns.registry import Action, Kind, Who, campaign_action
from forcesheet.chronicle.models import JournalEntry
from forcesheet.rules.errors import Forbidden, NotAllowed
from forcesheet.rules.wording import counted

RESTORE = "campaign.restore"


@dataclass(frozen=True)
class Belongings:
    characters: list[Character]
    entries: list[int]
    #: Only a name that was free links these to the member.
    needs_gm: bool = False

    def __bool__(self) -> bool:
        return bool(self.characters or self.entries)

    def __str__(self) -> str:
        count = len(self.entries)
        written = [counted(count, "journal entry", "journal entries")] if count else []
        return listed([*(one.name for one in self.characters), *written])


@prepared
def _newest_restore(*, campaign: int) -> QuerySet[Event]:
    events = Event.objects.filter(campaign=campaign, kind=Kind.TABLE, action=RESTORE)
    return events.order_by("-pk")[:1]


def _last_restore(campaign: int) -> Event | None:
    return next(iter(_newest_restore(campaign=campaign)), None)


def _players(restore: Event | None) -> dict[int, str]:
    players = restore.outcome.get("players", {}) if restore else {}
    return {int(pk): name for pk, name in players.items()}


def former_players(campaign: Campaign) -> dict[int, str]:
    """Who played each character where the campaign was last restored from."""
    return _players(_last_restore(campaign.pk))


def belongings_of(member: Member) -> Belongings:
    """What no one has taken, under the member's name or that of their character's old player."""
    if (restore := _last_restore(member.campaign_id)) is None:
        return Belongings([], [])
    former = {pk: fold(name) for pk, name in _players(restore).items()}
    party = Character.objects.filter(pk__in=former, npc=False).order_by("pk")
    name = fold(str(member))
    characters = [one for one in party if not one.owner_id and former[one.pk] == name]
    entries = _entries_by({name}, restore)
    if member.is_gm:
        return Belongings(characters, entries)
    needs_gm = bool(characters or entries) and member.user.date_joined > restore.at
    old_names = {former[one.pk] for one in party if one.owner_id == member.pk} - {name}
    return Belongings(characters, entries + _entries_by(old_names, restore), needs_gm)


def awaiting_gm(campaign: Campaign) -> list[tuple[Member, Belongings]]:
    if (restore := _last_restore(campaign.pk)) is None:
        return []
    newcomers = campaign.members.filter(user__date_joined__gt=restore.at).select_related("user")
    claims = [(member, belongings_of(member)) for member in newcomers.order_by("pk")]
    return [(member, theirs) for member, theirs in claims if theirs.needs_gm]


def _entries_by(names: set[str], restore: Event) -> list[int]:
    orphans = JournalEntry.objects.filter(
        campaign=restore.campaign_id, author=None, written__lte=restore.at
    )
    return [pk for pk, name in orphans.values_list("pk", "author_name") if fold(name) in names]


def _give(entries: list[int], member: Member) -> None:
    for entry in JournalEntry.objects.filter(pk__in=entries):
        entry.author = member.user
        entry.save()


@campaign_action(
    "member.reclaim",
    "Take back what was yours",
    Form,
    Kind.TABLE,
    who=Who.MEMBER,
    help="The characters and journal entries that you had before the campaign was restored.",
)
def reclaim(play: Play, campaign: Campaign, form: Form) -> None:
    if not (theirs := belongings_of(play.member)):
        raise NotAllowed("Nothing here is waiting for you. A GM can hand you a character.")
    if theirs.needs_gm:
        raise Forbidden("Your account is new here, so a GM must confirm that these are yours.")
    _return(play, theirs, play.member)
    play.tell(f"{play.member} takes back {theirs}.")


@campaign_action(
    "member.give_back",
    "Give back what was theirs",
    MemberForm,
    Kind.TABLE,
    who=Who.GM,
    help="The characters and journal entries under their name before the campaign was restored.",
)
def give_back(play: Play, campaign: Campaign, form: MemberForm) -> None:
    member = find_member(play, form.member)
    if not (theirs := belongings_of(member)):
        raise NotAllowed(f"Nothing here is waiting for {member}.")
    _return(play, theirs, member)
    play.tell(f"{member} gets back {theirs}.")


def _return(play: Play, theirs: Belongings, member: Member) -> None:
    for one in theirs.characters:
        character = play.character(one.pk, or_archived=True)
        character.owner = member
        character.save()
    _give(theirs.entries, member)


@receiver(acted)
def _hand_over_entries_too(play: Play, action: Action, subject: Any, **_: Any) -> None:
    if action.name == "character.hand_over" and (restore := _last_restore(play.campaign.pk)):
        _give(_entries_by({fold(str(subject.owner))}, restore), subject.owner)
