"""Writing in the journal.

Sharing is an action of its own, which only an undo takes back. An edit that also shared would put
the private draft into a public event, as the value before.
"""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from forcesheet.campaigns.columns import NAME_LENGTH, PROSE_LENGTH
from forcesheet.campaigns.forms import ONE_LINE, EditForm, Form, Id, Shown, parse
from forcesheet.campaigns.models import Audience, Campaign, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Who, campaign_action
from forcesheet.campaigns.visibility import characters_for
from forcesheet.chronicle.journal import entries_for
from forcesheet.chronicle.models import JournalEntry
from forcesheet.rules.errors import Forbidden, NotAllowed

Title = Annotated[str, Field(max_length=NAME_LENGTH), ONE_LINE]
Words = Annotated[
    str,
    Field(min_length=1, max_length=PROSE_LENGTH),
    AfterValidator(lambda text: text.replace("\r\n", "\n")),
    Shown("prose"),
]


class WriteForm(Form):
    title: Title = ""
    text: Words
    character: Id | None = Field(None, title="About")
    private: bool = Field(False, description="Only you can read it. You can share it later.")


class EntryForm(Form):
    id: Annotated[Id, Shown("hidden")]


class RewriteForm(EditForm, EntryForm):
    title: Title = Field(default_factory=str)
    text: Words = Field(default_factory=str)


def _own_entry(member: Member, pk: int, *, or_as_gm: bool = False) -> JournalEntry:
    entry = entries_for(member).filter(pk=pk).first()
    # The same answer whether it is missing or someone else's secret.
    if entry is None or not (entry.author_id == member.user_id or (or_as_gm and member.is_gm)):
        raise Forbidden("You have no such entry in the journal.")
    return entry


def _sign(play: Play, entry: JournalEntry) -> None:
    """An entry can change hands in a restore. No one's words go under another's name."""
    entry.author_name = str(play.member)


def _tell(play: Play, entry: JournalEntry, verb: str, *, quote: bool = True) -> None:
    about = play.any_character(entry.character_id) if entry.character_id else None
    named = f"“{entry.title}”" if entry.title else "an entry"
    play.tell(
        f"{play.member} {verb} {named} in the journal.",
        # What is public stays so, even if its character has been hidden since.
        None if about and about.hidden and not entry.secret else about,
        to=Audience.AUTHOR if entry.secret else Audience.PARTY,
        notes=[entry.text] if quote else [],
    )


def _refuse_if_about_a_secret(play: Play, character_id: int | None) -> None:
    about = play.any_character(character_id) if character_id else None
    if about and about.hidden and play.is_gm:
        raise NotAllowed(f"{about} is hidden from the players, so this entry must be private.")


def _offer_writing(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    names = {one.pk: one.name for one in characters_for(viewer)}
    return Offer(
        help="Unless it is private, it stays in the timeline even if you remove it.",
        submit="Save",
        choices={"character": {"": "No one in particular", **names}},
    )


@campaign_action(
    "journal.write",
    "Write in the journal",
    WriteForm,
    Kind.JOURNAL,
    who=Who.MEMBER,
    offer=_offer_writing,
    outcome={"entry": int},
)
def write(play: Play, campaign: Campaign, form: WriteForm) -> Outcome:
    if not form.private:
        _refuse_if_about_a_secret(play, form.character)
    entry = JournalEntry.objects.create(
        campaign=campaign,
        author=play.member.user,
        author_name=str(play.member),
        character=play.character(form.character, or_archived=True) if form.character else None,
        session=campaign.session,
        title=form.title,
        text=form.text,
        secret=form.private,
    )
    _tell(play, entry, "writes")
    return {"entry": entry.pk}


def _offer_rewriting(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    entry = _own_entry(viewer, parse(EntryForm, {"id": given.get("id")}).id)
    return Offer(
        help="" if entry.secret else "The timeline keeps the earlier version, for all to read.",
        submit="Save",
        initial={"title": entry.title, "text": entry.text},
    )


@campaign_action(
    "journal.edit",
    "Edit the entry",
    RewriteForm,
    Kind.JOURNAL,
    who=Who.MEMBER,
    offer=_offer_rewriting,
)
def edit(play: Play, campaign: Campaign, form: RewriteForm) -> None:
    entry = _own_entry(play.member, form.id)
    entry.assume(form.given())
    _sign(play, entry)
    entry.save()
    _tell(play, entry, "rewrites")


@campaign_action(
    "journal.share",
    "Share with the party",
    EntryForm,
    Kind.JOURNAL,
    who=Who.MEMBER,
    help="Everyone in the campaign will be able to read it as it stands now. "
    "Your earlier drafts stay private.",
)
def share(play: Play, campaign: Campaign, form: EntryForm) -> None:
    entry = _own_entry(play.member, form.id)
    if not entry.secret:
        raise NotAllowed("Everyone can read that entry already.")
    _refuse_if_about_a_secret(play, entry.character_id)
    entry.secret = False
    _sign(play, entry)
    entry.save()
    _tell(play, entry, "shares")


def _offer_removal(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    entry = _own_entry(viewer, parse(EntryForm, {"id": given.get("id")}).id, or_as_gm=True)
    readers = "only you can read it" if entry.secret else "everyone can still read and search it"
    return Offer(
        f"Remove “{entry}”?",
        f"It leaves the journal, but its text stays in the timeline, where {readers}.",
        "Remove",
    )


@campaign_action(
    "journal.remove",
    "Remove the entry",
    EntryForm,
    Kind.JOURNAL,
    who=Who.MEMBER,
    offer=_offer_removal,
)
def remove(play: Play, campaign: Campaign, form: EntryForm) -> None:
    entry = _own_entry(play.member, form.id, or_as_gm=True)
    _tell(play, entry, "strikes out", quote=False)
    entry.delete()
