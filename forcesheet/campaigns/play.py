"""What an action has at hand: who is acting, the party, dice, and a voice in the history."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import asdict
from functools import cache
from typing import Any

from django.db.models import Q, QuerySet

from forcesheet.campaigns.models import (
    Audience,
    Character,
    CharacterRow,
    Effect,
    Event,
    Line,
    Member,
)
from forcesheet.campaigns.models.character import SPENT
from forcesheet.campaigns.models.tracking import Recorder, RowChange, Tracked, tracked_models
from forcesheet.campaigns.prepared import prepared
from forcesheet.rules.dice import Dice, RandomDice, Rolled, TypedDice
from forcesheet.rules.errors import NotAllowed, NotFound
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.verdicts import Moment, Verdict


@prepared
def _character(*, campaign: int, pk: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, pk=pk)


def _stored(shown: Verdict | Moment, about: Character | None) -> Any:
    """As the database will give it back."""
    return json.loads(json.dumps({"who": about.name if about else ""} | asdict(shown)))


@prepared
def _unspent(*, campaign: int) -> QuerySet[Character]:
    return Character.objects.filter(~SPENT, campaign=campaign)


@cache
def _endings() -> dict[type[CharacterRow], Q]:
    """For each model, the rows that the clock, a scene, a session or a mission will reach."""
    found = {}
    for model in (one for one in tracked_models() if issubclass(one, CharacterRow)):
        names = {"expires_at", "due_at"} & {column.name for column in model._meta.fields}
        if names:
            found[model] = Q(*((f"{name}__isnull", False) for name in names), _connector=Q.OR)
    for scope in ("scene", "session", "mission"):
        found[Effect] |= Q((f"ends_with_{scope}", True))
    return found


def _spent_but_timed(campaign: int) -> QuerySet[Character]:
    timed = (
        Q(
            pk__in=model._default_manager.filter(ends, character__campaign=campaign).values(
                "character"
            )
        )
        for model, ends in _endings().items()
    )
    return Character.objects.filter(SPENT, Q(*timed, _connector=Q.OR))


class Play:
    def __init__(self, member: Member, recorder: Recorder) -> None:
        self.member = member
        self.campaign = member.campaign
        self.is_gm = member.is_gm
        self.recorder = recorder
        self.lines: list[Line] = []
        #: Those of them that are for the GMs only because their character is hidden.
        self.veiled: list[Line] = []
        #: Set it to keep every line from here on for the GMs.
        self.secret = False
        #: Set it when physical dice came in some form other than faces.
        self.used_physical_dice = False
        self.undoes: Event | None = None
        #: Set it when an earlier event will be shown differently, so that pages draw it again.
        self.alters_the_past = False
        self.membership_changed = False
        self._sources: list[Dice] = []
        self._characters: dict[int, Character] = {}
        self._all_loaded = self._unspent_loaded = False
        self._timed: list[Character] | None = None
        self._relied_on: dict[Tracked, set[str]] = {}
        self._among: list[Character] | None = None
        self.dice = self.dice_from(None)

    def dice_from(self, faces: Iterable[int | str] | None) -> Dice:
        """Another source: these typed faces, which must all be used, or else the server's."""
        source = RandomDice() if faces is None else TypedDice(faces)
        self._sources.append(source)
        return source

    def finish_dice(self) -> None:
        for source in self._sources:
            if isinstance(source, TypedDice):
                source.finish()

    @property
    def has_dice(self) -> bool:
        return self.used_physical_dice or any(source.rolled for source in self._sources)

    @property
    def server_rolled(self) -> bool:
        return any(source.rolled and not source.typed for source in self._sources)

    def adopt(self, character: Character) -> Character:
        """One instance per character, so that every part of an action sees the same rows."""
        character.campaign = self.campaign
        return self._characters.setdefault(character.pk, character)

    def any_character(self, pk: int) -> Character | None:
        """Whoever has this id in the campaign, hidden and archived characters included."""
        if pk not in self._characters and not self._all_loaded:
            for character in _character(campaign=self.campaign.pk, pk=pk):
                self.adopt(character)
        return self._characters.get(pk)

    def character(self, pk: int, *, or_archived: bool = False) -> Character:
        """A character that the request named."""
        character = self.any_character(pk)
        if character is None or (character.hidden and not self.is_gm):
            raise NotFound("There is no such character in this campaign.")
        if character.archived and not or_archived:
            raise NotAllowed(f"{character} is archived. Bring them back first.")
        return character

    def everyone(self) -> list[Character]:
        if not self._all_loaded:
            for character in Character.objects.filter(campaign=self.campaign):
                self.adopt(character)
            self._all_loaded = True
        return [self._characters[pk] for pk in sorted(self._characters)]

    def unspent(self) -> list[Character]:
        """`everyone`, without loading the spent, of whom there may be thousands."""
        if not (self._all_loaded or self._unspent_loaded):
            for character in _unspent(campaign=self.campaign.pk):
                self.adopt(character)
            self._unspent_loaded = True
        return [one for _, one in sorted(self._characters.items()) if not one.spent]

    def on_the_clock(self) -> list[Character]:
        """The unspent, and the spent who still have something that runs out."""
        if self._timed is None:
            self._timed = [self.adopt(one) for one in _spent_but_timed(self.campaign.pk)]
        return sorted({*self.unspent(), *self._timed}, key=lambda one: one.pk)

    def characters(self, system_key: str = "") -> list[Character]:
        """Everyone in play, or those who play a system, hidden non-player characters included."""
        characters = self._among
        if characters is None:
            characters = [one for one in self.unspent() if not one.archived]
        Character.load_together(characters)
        return [one for one in characters if not system_key or one.plays(system_key)]

    @contextmanager
    def among(self, characters: list[Character]) -> Iterator[None]:
        """Answer `characters()` with these, so that a system's hook meets only its own."""
        outer, self._among = self._among, characters
        try:
            yield
        finally:
            self._among = outer

    def rely_on(self, row: Tracked, *columns: str) -> None:
        """The outcome depends on this list row being there, or on these columns of any row.

        Whatever made the row or set those columns cannot be undone while this event stands.
        """
        self._relied_on.setdefault(copy(row), set()).update(columns or ["position"])

    def reliances(self) -> Iterator[RowChange]:
        """Stored as changes from a value to itself, where the action changed nothing."""
        changed = {(type(one.row), one.row_id): one for one in self.recorder.changes()}
        for row, names in self._relied_on.items():
            if change := changed.get((type(row), row.pk)):
                if change.before is None or change.after is None:
                    continue
                names = names - set(change.after)
            values = {name: value for name, value in row.image().items() if name in names}
            yield RowChange(row, row.pk, values, values)

    def tell(
        self,
        text: str,
        about: Character | None = None,
        *,
        to: Audience = Audience.PARTY,
        tag: str = "",
        dice: Sequence[Rolled] = (),
        working: Sequence[Modifier] = (),
        notes: Sequence[str] = (),
        verdict: Verdict | None = None,
        moment: Moment | None = None,
    ) -> None:
        """Add a sentence to the event. One about a hidden character stays with the GMs."""
        veiled = to == Audience.PARTY and not self.secret and bool(about and about.hidden)
        if to != Audience.AUTHOR and (self.secret or (about and about.hidden)):
            to = Audience.GM
        detail: dict[str, Any] = {
            "dice": [{"die": one.die, "face": one.face, "typed": one.typed} for one in dice],
            "working": [{"label": one.label, "amount": one.amount} for one in working],
            "notes": list(notes),
            "verdict": verdict and _stored(verdict, about),
            "moment": moment and _stored(moment, about),
        }
        self.lines.append(
            Line(
                character=about,
                audience=to,
                text=text,
                folded=Line.search_form(" ".join([text, *notes])),
                tag=tag,
                detail={name: value for name, value in detail.items() if value},
            )
        )
        if veiled:
            self.veiled.append(self.lines[-1])
