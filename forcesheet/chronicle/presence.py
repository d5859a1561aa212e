"""When each character came to be, and when players could see them."""

from collections import defaultdict
from collections.abc import Sequence

from forcesheet.campaigns.models import Change, Character, Member


class Presence:
    def __init__(self, viewer: Member, characters: Sequence[Character]) -> None:
        self._is_gm = viewer.is_gm
        self._today = {one.pk: {"npc": one.npc, "revealed": one.revealed} for one in characters}
        self._created: dict[int, int] = {}
        self._listings: defaultdict[int, list[tuple[int, str, bool]]] = defaultdict(list)
        changes = Change.objects.filter(
            row__in=self._today,
            model=Character._meta.label_lower,
            field__in=["", "npc", "revealed"],
        )
        for change in changes.order_by("-event"):
            if change.field:
                self._listings[change.row].append((change.event_id, change.field, change.before))
            else:
                self._created[change.row] = change.event_id

    def known(self, character: int, event: int) -> bool:
        """The character existed after that event, and the viewer could see them."""
        if event < self._created.get(character, 0):
            return False
        later = {name: was for at, name, was in self._listings[character] if at > event}
        then = self._today[character] | later
        return self._is_gm or then["revealed"] or not then["npc"]
