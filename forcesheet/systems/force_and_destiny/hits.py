"""An attack's hits, on their way to the target and as they land."""

from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Outcome
from forcesheet.encounters.hits import add_hit
from forcesheet.encounters.models import Hit
from forcesheet.encounters.seen import tell_seen
from forcesheet.rules.force_and_destiny.attacks import DEFLECT_STRAIN, Blow, Strike
from forcesheet.rules.modifiers import total
from forcesheet.systems.force_and_destiny.collapse import take_harm
from forcesheet.systems.force_and_destiny.models import LastCheck
from forcesheet.systems.force_and_destiny.models.sheet import KEY
from forcesheet.systems.force_and_destiny.results import last_check
from forcesheet.systems.force_and_destiny.stats import combat

_STRIKE = TypeAdapter(Strike)


def written(strike: Strike) -> str:
    return _STRIKE.dump_json(strike).decode()


def strike_of(check: LastCheck) -> Strike | None:
    """None for any other check. An archive may hold anything."""
    try:
        return _STRIKE.validate_json(check.strike)
    except ValidationError:
        return None


def blow_of(strike: Strike, successes: int) -> Blow:
    return replace(strike.blow, damage=max(0, strike.blow.damage + successes))


def deliver(
    play: Play, attacker: Character, target: Character, strike: Strike, successes: int
) -> bool:
    """One hit, which lands unless its target has a say. Says whether any passed soak."""
    blow = blow_of(strike, successes)
    if target.npc and not combat.has_a_say(target, blow):
        return land(play, target, blow, deflect=False) > 0
    # That a hit waits would tell the players of a hidden talent.
    outer, play.secret = play.secret, play.secret or target.hidden
    add_hit(play, KEY, attacker, target, weapon=strike.weapon, summary=str(blow), particulars=blow)
    play.secret = outer
    return False


def land(play: Play, target: Character, blow: Blow, *, deflect: bool) -> int:
    """Gives the damage that passed soak."""
    terms = combat.past_soak(target, blow, deflect=deflect)
    through = total(terms)
    wounds, strain = (0, through) if blow.stun else (through, 0)
    if deflect and target.hidden:
        tell_seen(play, f"{target} turns part of a hit aside.", target)
    why = f"uses {blow.talent} against" if deflect else "is hit for"
    cost = DEFLECT_STRAIN * deflect
    take_harm(play, target, f"{why} {blow}", wounds, strain + cost, working=terms, hit=True)
    return through


def note_wound(play: Play, hit: Hit, blow: Blow) -> None:
    """A hit that waited has passed soak, so its attack can buy a critical."""
    attacker = play.any_character(hit.attacker_id) if hit.attacker_id else None
    check = last_check(attacker) if attacker else None
    if check and check.target_id == hit.character_id:
        strike = strike_of(check)
        if strike and strike.blow.mark == blow.mark:
            check.wounded = True
            check.save()


def release(play: Play, character: Character) -> Outcome:
    """The Force points are chosen, so an attack that waited for them goes on. It never refuses."""
    check = last_check(character)
    if not (check and check.undecided and (strike := strike_of(check))):
        return {}
    check.undecided = False
    target = play.any_character(check.target_id) if check.target_id else None
    outer, play.secret = play.secret, play.secret or check.secret
    if check.successes > 0:
        text = f"{character}’s {check.title} deals {blow_of(strike, check.successes)} before soak."
        if not target or target.archived or not target.plays(KEY):
            tell_seen(play, f"{text} Its target has gone.", character)
        elif len(target.rows(Hit)) >= (Hit.most or 0):
            tell_seen(play, f"{text} Apply it by hand: too many hits are waiting.", character)
        else:
            tell_seen(play, text, character)
            check.wounded = deliver(play, character, target, strike, check.successes)
    play.secret = outer
    check.save()
    if check.secret and not play.is_gm:
        return {}
    return {"damage": blow_of(strike, check.successes).damage if check.successes > 0 else 0}
