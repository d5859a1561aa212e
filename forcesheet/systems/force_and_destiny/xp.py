"""Every award and purchase goes through here, so that the log and the sheet agree."""

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.errors import NotAllowed
from forcesheet.systems.force_and_destiny.models import ForceSheet, XpEntry
from forcesheet.systems.force_and_destiny.models.sheet import MOST_XP


def room(character: Character) -> int:
    """The most XP that the sheet can still take."""
    sheet = character.one(ForceSheet)
    return MOST_XP - max(0, sheet.xp, sheet.xp_total)


def award(play: Play, character: Character, amount: int, reason: str = "") -> str:
    """Returns the sentence to tell. An amount below zero takes an award back."""
    sheet = character.one(ForceSheet)
    sheet.xp_total += amount
    _log(play, sheet, amount, reason)
    why = f" ({reason})" if reason else ""
    verb = "earns" if amount >= 0 else "gives back"
    return f"{character} {verb} {abs(amount):,} XP{why} and has {sheet.xp:,} to spend."


def pay(
    play: Play, character: Character, cost: int, purchase: str, *, may_owe: bool = False
) -> str:
    """Returns the end of a sentence, such as " for 5 XP, leaving 15"; empty if it is free."""
    sheet = character.one(ForceSheet)
    if not cost:
        return ""
    if cost > sheet.xp and not may_owe:
        raise NotAllowed(f"That costs {cost:,} XP, and {character} has {sheet.xp:,}.", field="xp")
    _log(play, sheet, -cost, purchase)
    return f" for {cost:,} XP, leaving {sheet.xp:,}"


def _log(play: Play, sheet: ForceSheet, amount: int, reason: str) -> None:
    sheet.xp += amount
    sheet.save()
    _make_room(sheet.character.rows(XpEntry))
    XpEntry.objects.create(
        character=sheet.character, amount=amount, reason=reason, session=play.campaign.session
    )


def _make_room(log: list[XpEntry]) -> None:
    """A full log brings its two oldest entries forward as one. The history still tells each."""
    if len(log) < XpEntry.most:
        return
    oldest, following = log[:2]
    oldest.amount = max(-MOST_XP, min(MOST_XP, oldest.amount + following.amount))
    oldest.reason, oldest.session = "Brought forward", None
    oldest.save()
    following.delete()
