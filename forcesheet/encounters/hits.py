"""Hits that wait, in order, until they are taken or dismissed."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from forcesheet.campaigns.forms import Id, Shown
from forcesheet.campaigns.models import Audience, Character
from forcesheet.campaigns.play import Play
from forcesheet.encounters.fighting import FIGHTING
from forcesheet.encounters.models import Hit
from forcesheet.encounters.seen import is_known, tell_seen
from forcesheet.rules.errors import NotAllowed

#: The `hit` field of a system's `take_hit`. A button always gives it.
HitId = Annotated[
    Id | None, Shown("hidden"), Field(description="A waiting hit’s id. Left out, the oldest.")
]


@cache
def _adapter(particulars: type) -> TypeAdapter[Any]:
    return TypeAdapter(particulars)


def waiting_hits(character: Character, key: str) -> list[Hit]:
    return [hit for hit in character.rows(Hit) if hit.system == key]


def particulars_of(hit: Hit) -> Any:
    """An instance of the system's `Fighting.particulars`."""
    return _adapter(FIGHTING[hit.system].particulars).validate_json(hit.particulars)


def has_room_for_hit(target: Character) -> bool:
    return len(target.rows(Hit)) < (Hit.most or 0)


def require_room_for_hit(target: Character) -> None:
    """Before an attack's first die."""
    if not has_room_for_hit(target):
        raise NotAllowed(f"{target} has too many hits waiting. Take or dismiss some first.")


def add_hit(
    play: Play,
    key: str,
    attacker: Character | None,
    target: Character,
    *,
    weapon: str,
    summary: str,
    particulars: Any,
    to: Audience = Audience.PARTY,
) -> Hit:
    """Leave a hit on the target, and say so. Their player reads `summary` and `particulars`."""
    # Even on a hidden target, who may be seen or revealed by the time that it is taken.
    named = attacker if attacker and is_known(attacker) else None
    hit = Hit(
        character=target,
        system=key,
        attacker=attacker,
        attacker_name=named.name if named else "",
        weapon=weapon if named or not attacker else "",
        summary=summary,
        particulars=_adapter(FIGHTING[key].particulars).dump_json(particulars).decode(),
    )
    hit.save()
    tell_seen(play, f"A hit waits on {target}: {summary}.", target, to=to)
    return hit


def find_hit(character: Character, key: str, pk: int | None = None) -> Hit:
    """The one named, or else the oldest. Whoever takes it deletes it."""
    for hit in waiting_hits(character, key):
        if pk in (None, hit.pk):
            return hit
    if pk:
        raise NotAllowed("That hit has been taken or dismissed already.")
    raise NotAllowed(f"No hit is waiting on {character}.")


def hit_of_dialog(character: Character, key: str, given: Mapping[str, Any]) -> Hit | None:
    """For an `Offer`. A dialog whose hit has gone is refused, and so closes."""
    named = str(given.get("hit") or "")
    hit = next((one for one in waiting_hits(character, key) if named in ("", str(one.pk))), None)
    if named and not hit:
        raise NotAllowed("That hit has been taken or dismissed already.")
    return hit
