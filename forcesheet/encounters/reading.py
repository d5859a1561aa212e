"""The encounter as one viewer may know it, for pages and the API."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from forcesheet.campaigns.models import Campaign, Character, Member, Portrait
from forcesheet.campaigns.prepared import prepared
from forcesheet.campaigns.visibility import as_seen_by
from forcesheet.encounters import order
from forcesheet.encounters.fighting import FIGHTING, Fighting, Standing, standing_of
from forcesheet.encounters.hits import waiting_hits
from forcesheet.encounters.models import Combatant, PreparedPart, Side


@dataclass(frozen=True)
class Seen:
    """All that a player gets of someone in the encounter."""

    id: int
    name: str
    portrait: int | None
    side: str
    standing: Standing
    rolled: bool
    unseen: bool
    #: The viewer may open their sheet.
    readable: bool
    npc: bool

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Slot:
    side: str
    #: Whose initiative made it, and who acts in it.
    maker: Seen
    character: Seen | None
    initiative: str
    current: bool
    done: bool

    @property
    def label(self) -> str:
        return self.character.name if self.character else self.side.capitalize()

    @property
    def whose(self) -> str:
        return self.character.name if self.character else Side(self.side).label


@dataclass(frozen=True)
class Part:
    """Where one character stands in the round."""

    seen: Seen
    acting: bool
    may_claim: bool

    @property
    def is_up(self) -> bool:
        return self.acting or self.may_claim or not self.seen.rolled


@dataclass(frozen=True)
class Fight:
    name: str
    fighting: Fighting
    round: int
    order: list[Slot]
    seen: list[Seen]

    @property
    def turn(self) -> int:
        return next((index for index, slot in enumerate(self.order) if slot.current), 0)

    @property
    def current(self) -> Slot | None:
        return next((slot for slot in self.order if slot.current), None)

    @property
    def to_roll(self) -> list[Seen]:
        return [one for one in self.seen if not one.rolled]

    @property
    def npcs(self) -> list[Seen]:
        return [one for one in self.seen if one.npc]

    @property
    def without_sheets(self) -> list[Seen]:
        return [one for one in self.seen if not one.readable]

    @property
    def roll_call(self) -> list[tuple[Seen, str]]:
        """Everyone, with their result, in the order of the slots that they made."""
        waiting = [(one, "") for one in self.to_roll]
        return [(slot.maker, slot.initiative) for slot in self.order] + waiting

    def part_of(self, character: int) -> Part | None:
        one, slot = next((one for one in self.seen if one.id == character), None), self.current
        if one is None:
            return None
        free = slot is not None and slot.character is None and slot.side == one.side
        acted = any(other.character is one for other in self.order)
        return Part(one, slot is not None and slot.character is one, free and not acted)


@prepared
def _characters(*, ids: list[int]) -> QuerySet[Character]:
    return Character.objects.filter(pk__in=ids)


def fight_for(viewer: Member, campaign: Campaign | None = None) -> Fight | None:
    """`campaign` is a past state of the viewer's."""
    campaign = as_seen_by(viewer, campaign or viewer.campaign)
    encounter = order.running(campaign)
    if encounter is None:
        return None
    fighting, rows = FIGHTING[encounter.system], campaign.rows(Combatant)
    found = _characters(ids=[row.character_id for row in rows]) if rows else []
    characters = {one.pk: as_seen_by(viewer, one) for one in found}
    for one in found:
        one.campaign = campaign
    Character.load_together([one for one in found if not one.npc])
    seen = {
        row.character_id: _seen(viewer, row, characters[row.character_id], fighting)
        for row in sorted(rows, key=lambda row: row.character_id)
    }
    slots = _slots(campaign, seen, fighting)
    return Fight(encounter.name, fighting, encounter.round, slots, list(seen.values()))


def _seen(viewer: Member, row: Combatant, character: Character, fighting: Fighting) -> Seen:
    standing = (
        Standing(row.standing, row.members) if character.npc else fighting.standing(character)
    )
    return Seen(
        character.pk,
        character.name,
        character.portrait_id,
        row.side,
        standing,
        row.rolled,
        unseen=row.secret,
        readable=viewer.is_gm or not character.hidden,
        npc=character.npc,
    )


def _slots(campaign: Campaign, seen: dict[int, Seen], fighting: Fighting) -> list[Slot]:
    rows, shown = order.slots(campaign), campaign.concealed
    turns = [row.shown_current if shown else row.current for row in rows]
    slots = []
    for index, row in enumerate(rows):
        maker = seen[row.character_id]
        claimant = seen.get((row.shown_claimant_id if shown else row.claimant_id) or 0)
        actor, done = claimant if fighting.claims else maker, any(turns[index + 1 :])
        slots.append(Slot(row.side, maker, actor, row.initiative, turns[index], done))
    return slots


def seen_portrait(viewer: Member, character: int, pk: int) -> Portrait | None:
    """The one that someone in the encounter wears now."""
    if any(row.character_id == character for row in viewer.campaign.rows(Combatant)):
        worn = Character.objects.filter(pk=character, portrait=pk).values("portrait")
        return Portrait.objects.filter(pk__in=worn).first()
    return None


def prepared_encounters(campaign: Campaign) -> list[str]:
    return list(dict.fromkeys(part.name for part in campaign.rows(PreparedPart)))


def read_encounter(viewer: Member, campaign: Campaign) -> dict[str, Any] | None:
    fight = fight_for(viewer, campaign)
    if fight is None:
        return None
    return {
        "name": fight.name,
        "system": fight.fighting.key,
        "round": fight.round,
        "turn": fight.turn,
        "order": [
            {"side": slot.side, "character": slot.character.id if slot.character else None}
            for slot in fight.order
        ],
        "seen": [
            {
                "id": one.id,
                "name": one.name,
                "side": one.side,
                "defeated": one.standing.defeated,
                "standing": one.standing.left,
            }
            for one in fight.seen
        ],
    }


def read_fighter(character: Character, key: str) -> dict[str, Any]:
    """What every system's block gains."""
    return {
        "hits": [
            {
                "id": hit.pk,
                "attacker": hit.attacker_name or None,
                "weapon": hit.weapon,
                "summary": hit.summary,
            }
            for hit in waiting_hits(character, key)
        ],
        "defeated": standing_of(character, key).defeated,
    }
