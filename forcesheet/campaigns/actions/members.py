from collections.abc import Callable, Mapping
from typing import Any

from forcesheet.campaigns.forms import Form, Id
from forcesheet.campaigns.models import Audience, Campaign, Invitation, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Who, campaign_action
from forcesheet.rules.errors import NotAllowed, NotFound, TooLarge

MOST_INVITATIONS = 100
# Access is not part of the story: it has no undo, and an archived campaign still needs it.
_ACCESS = {"undoable": False, "when_archived": True}


def member_choices(campaign: Campaign) -> dict[int, str]:
    return {one.pk: str(one) for one in campaign.members.select_related("user").order_by("pk")}


def find_member(play: Play, pk: int) -> Member:
    if member := play.campaign.members.select_related("user").filter(pk=pk).first():
        return member
    raise NotFound("That person is not in this campaign.")


def _keep_a_gm(member: Member) -> None:
    if not Member.objects.filter(campaign=member.campaign_id, is_gm=True).exclude(pk=member.pk):
        raise NotAllowed("A campaign needs a GM. Make someone else a GM first.")


def _remove(play: Play, member: Member) -> None:
    _keep_a_gm(member)
    for character in play.everyone():
        if character.owner_id == member.pk:
            character.owner = None
            character.save()
    Member.objects.filter(pk=member.pk).delete()
    play.membership_changed = True


def _about_member(
    title: str, submit: str
) -> Callable[[Member, Campaign, Mapping[str, Any]], Offer]:
    def offer(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
        names = {str(pk): name for pk, name in member_choices(campaign).items()}
        name = names.get(str(given.get("member")), "them")
        return Offer(title.format(name), submit=submit, fields=[])

    return offer


class MemberForm(Form):
    member: Id


class RoleForm(MemberForm):
    is_gm: bool


@campaign_action(
    "member.role",
    "Change a role",
    RoleForm,
    Kind.TABLE,
    who=Who.GM,
    help="A GM sees every secret, and can change or delete the campaign.",
    offer=_about_member("Make {} a GM?", "Make a GM"),
    **_ACCESS,
)
def change_role(play: Play, campaign: Campaign, form: RoleForm) -> None:
    member = find_member(play, form.member)
    if not form.is_gm:
        _keep_a_gm(member)
    member.is_gm = form.is_gm
    member.save(update_fields=["is_gm"])
    play.membership_changed = True
    play.tell(f"{member} is now a {'GM' if form.is_gm else 'player'}.")


@campaign_action(
    "member.remove",
    "Remove from the campaign",
    MemberForm,
    Kind.TABLE,
    who=Who.GM,
    offer=_about_member("Remove {}?", "Remove"),
    help="They lose access at once, and their characters stay. "
    "Revoke the invitation too if they should not come back.",
    **_ACCESS,
)
def remove(play: Play, campaign: Campaign, form: MemberForm) -> None:
    member = find_member(play, form.member)
    _remove(play, member)
    play.tell(f"{member} is removed from the campaign.")


@campaign_action(
    "member.leave",
    "Leave the campaign",
    Form,
    Kind.TABLE,
    who=Who.MEMBER,
    help="Your characters stay with the campaign. You will need an invitation to come back.",
    **_ACCESS,
)
def leave(play: Play, campaign: Campaign, form: Form) -> None:
    _remove(play, play.member)
    play.tell(f"{play.member} leaves the campaign.")


@campaign_action(
    "invitation.create",
    "Invite",
    Form,
    Kind.TABLE,
    who=Who.GM,
    **_ACCESS,
    outcome={"invitation": int},
)
def invite(play: Play, campaign: Campaign, form: Form) -> Outcome:
    if campaign.invitations.count() >= MOST_INVITATIONS:
        raise TooLarge(f"A campaign holds {MOST_INVITATIONS} invitations. Revoke one first.")
    invitation = Invitation.objects.create(campaign=campaign)
    play.tell(f"{play.member} makes an invitation.", to=Audience.GM)
    # The code itself stays out of the history, which is exported.
    return {"invitation": invitation.pk}


class InvitationForm(Form):
    invitation: Id


@campaign_action("invitation.revoke", "Revoke", InvitationForm, Kind.TABLE, who=Who.GM, **_ACCESS)
def revoke(play: Play, campaign: Campaign, form: InvitationForm) -> None:
    if not campaign.invitations.filter(pk=form.invitation).delete()[0]:
        raise NotFound("There is no such invitation.")
    play.tell(f"{play.member} revokes an invitation.", to=Audience.GM)
