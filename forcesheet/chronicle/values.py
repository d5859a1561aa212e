"""What one column of the characters' sheets held after given events.

Each value is one step into an index, so the cost does not depend on the length of the history.
"""

from collections.abc import Collection, Sequence

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from forcesheet.campaigns.models import Change, Character, Event, Member, Owned
from forcesheet.chronicle.presence import Presence

Values = dict[tuple[int, int], int | None]


class Column:
    def __init__(
        self,
        viewer: Member,
        presence: Presence,
        characters: Sequence[Character],
        model: type[Owned],
        name: str,
    ) -> None:
        self.viewer, self.presence, self.model, self.name = viewer, presence, model, name
        self.sheets = {character.pk: character.one(model) for character in characters}
        # A system that is turned on in mid-campaign makes its sheets then.
        made = self._changes("").order_by("-event")
        self._created = dict(made.values_list("character", "event"))

    def at(self, events: Collection[int], *, just_before: bool = False) -> Values:
        """By event and character. One who was hidden or not yet made is left out."""
        later = Change.objects.filter(
            row=OuterRef("sheet"),
            model=self.model._meta.label_lower,
            field=self.name,
            **{"event__gte" if just_before else "event__gt": OuterRef("pk")},
        )
        sheet = self.model._default_manager.filter(Q(character=OuterRef("who")))
        pairs = (
            Event.objects.filter(pk__in=events)
            .annotate(who=F("campaign__characters"))
            .filter(who__in=self.sheets)
            .annotate(sheet=Subquery(sheet.values("pk")))
            # A column's first later change holds the value sought; with none, it is today's.
            .annotate(following=Subquery(later.order_by("event").values("pk")[:1]))
            .values_list("pk", "who", "following")
        )
        found = [(event, who, change) for event, who, change in pairs if self._known(who, event)]
        ids = {change for _, _, change in found if change}
        old = dict(Change.objects.filter(pk__in=ids).values_list("pk", "before"))
        return {
            (event, who): old[change] if change else getattr(self.sheets[who], self.name)
            for event, who, change in found
        }

    def changes_between(self, first: int, last: int, most: int) -> list[Change]:
        """The latest ones after the first event and up to the last, oldest first."""
        changes = self._changes(self.name).filter(event__gt=first, event__lte=last)
        if not self.viewer.is_gm:
            changes = changes.filter(secret=False)
        return list(changes.order_by("-event", "-pk")[:most])[::-1]

    def _known(self, character: int, event: int) -> bool:
        return event >= self._created.get(character, 0) and self.presence.known(character, event)

    def _changes(self, field: str) -> QuerySet[Change]:
        rows = [sheet.pk for sheet in self.sheets.values()]
        return Change.objects.filter(row__in=rows, model=self.model._meta.label_lower, field=field)
