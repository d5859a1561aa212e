"""What a character brings to a fight besides their totals."""

from forcesheet.campaigns.models import Character
from forcesheet.rules.force_and_destiny import attacks, criticals
from forcesheet.rules.force_and_destiny.attacks import Blow
from forcesheet.rules.force_and_destiny.qualities import ranks_in
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.names import same_name
from forcesheet.systems.force_and_destiny.models import (
    Armor,
    CriticalInjury,
    ForceSheet,
    Held,
    Talent,
)


def talent_ranks(character: Character, name: str) -> int:
    return ranks_in(name, ((one.name, one.ranks) for one in character.rows(Talent)))


def suffers_from(character: Character, injury: str) -> bool:
    rows = character.rows(CriticalInjury)
    return any(one.in_effect and same_name(one.name, injury) for one in rows)


def why_not_deflect(character: Character, blow: Blow) -> str:
    """Empty if they can."""
    if character.one(ForceSheet).minions:
        return f"Minions cannot use {blow.talent}."
    if not talent_ranks(character, blow.talent):
        return f"{character} does not have {blow.talent}."
    if suffers_from(character, criticals.WINDED):
        return f"{character} is Winded, and cannot choose to take strain."
    return ""


def has_a_say(character: Character, blow: Blow) -> bool:
    """They are standing, and could deflect it."""
    return not (character.one(ForceSheet).incapacitated or why_not_deflect(character, blow))


def _wears_cortosis(character: Character) -> bool:
    worn = (one for one in character.rows(Armor) if one.worn and one.held != Held.STOWED)
    return any("cortosis" in f"{one.name} {one.description}".casefold() for one in worn)


def past_soak(character: Character, blow: Blow, *, deflect: bool) -> list[Modifier]:
    return attacks.past_soak(
        blow,
        character.one(ForceSheet).soak_now,
        ranks=talent_ranks(character, blow.talent) if deflect else 0,
        cortosis=_wears_cortosis(character),
    )
