"""Closing a roll, and applying what comes of it."""

from dataclasses import replace

from forcesheet.campaigns.effects import add_effect, end_effects
from forcesheet.campaigns.models import Audience, Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Outcome
from forcesheet.encounters.order import has_had_turn, require_combatant
from forcesheet.encounters.seen import is_known
from forcesheet.rules.dice import Dice, Die, Rolled
from forcesheet.rules.errors import Forbidden
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.health import suffer
from forcesheet.rules.spycraft.lasting import Kind
from forcesheet.rules.spycraft.payment import secret_die
from forcesheet.rules.spycraft.roll import Degree, Roll
from forcesheet.rules.spycraft.settle import Settlement, outlasted, settle
from forcesheet.rules.wording import counted
from forcesheet.systems.spycraft.display import words
from forcesheet.systems.spycraft.harm import follow_health, strike
from forcesheet.systems.spycraft.hooks.revealing import end_secret_search
from forcesheet.systems.spycraft.lasting import gain, rows_holding, rows_of_kind
from forcesheet.systems.spycraft.models import KEY, OpenRoll, SpycraftSheet, SpycraftTable
from forcesheet.systems.spycraft.models.campaign import MOST_GM_DICE
from forcesheet.systems.spycraft.rolling import (
    large_verdict,
    require_open_roll,
    standing,
    verdict_of,
)
from forcesheet.systems.spycraft.stats.agents import (
    agent_of,
    check_in,
    keep_health,
    situation_of,
    spendable_dice,
)


def close(
    play: Play,
    character: Character,
    dice: Dice,
    *,
    critical: int = 0,
    freeze: bool = False,
    reveal: bool = False,
    just_rolled: bool = False,
) -> Outcome:
    """With `just_rolled`, the event has told the result already."""
    row = require_open_roll(character)
    require_right_to_settle(row, play.is_gm, freeze)
    victim = _victim_of(play, row)
    situation = _situation(row, row.roll, play.is_gm)
    if victim:
        acted = _has_acted(victim, openly=not character.hidden)
        situation = replace(situation, victim=agent_of(victim), victim_has_acted=acted)
    done = settle(check_in(row), situation, row.roll, dice, critical=critical, freeze=freeze)
    secret = row.blind and not reveal
    # A secret result leaves known effects as they are, and an open one does not name secret ones.
    ending = rows_holding(character, done.ended)
    named = [effect for effect in ending if effect.secret == secret]
    unnamed = [effect for effect in ending if effect.secret and not secret]
    for effect in named:
        effect.delete()
    sentences = [*done.notes, *_apply(play, character, row, done, secret)]
    sentences += [f"That ends “{effect.label}”." for effect in named]
    if secret:
        sentences += [f"“{one.label}” stays until cleared." for one in ending if not one.secret]

    rolled = list(dice.rolled)
    if secret:
        play.tell(f"The GM settles {character}’s secret {row.name} check.", character)
    if row.blind or (character.hidden and not just_rolled):
        rolled.insert(0, Rolled("d20", str(row.roll.natural)))
    if not just_rolled:
        sentences.insert(0, f"{character}’s {row.name}: {verdict_of(row, row.roll, done.degree)}.")
    # Keeping a result that everyone has seen is no new roll.
    is_news = row.blind or done.degree != row.roll.degree or (row.weapon and done.strike)
    if sentences:
        play.tell(
            " ".join(sentences),
            character,
            to=_audience(secret),
            tag="critical" if critical else "",
            dice=rolled,
            working=() if just_rolled else words.working(row.roll),
            verdict=large_verdict(row, row.roll, done.degree, done.strike) if is_news else None,
        )
    if victim:
        _reach(play, character, victim, row, done, secret)
    elif row.victim_id and (done.strike or done.for_victim):
        play.tell("The target has left play, so nothing lands.", character, to=_audience(secret))
    end_effects(play, unnamed, f"of the {done.degree.words}")
    follow_health(play, character)
    if row.blind and row.task == "locate":
        _follow_search(play, character, secret)
    if done.gm_dice:
        change_gm_dice(play, done.gm_dice)
    outcome = standing(row, play.is_gm, done.degree) | done.figures
    row.delete()
    return outcome


def _audience(secret: bool) -> Audience:
    return Audience.GM if secret else Audience.PARTY


def _victim_of(play: Play, row: OpenRoll) -> Character | None:
    victim = play.any_character(row.victim_id) if row.victim_id else None
    return victim if victim and not victim.archived and victim.plays(KEY) else None


def _has_acted(victim: Character, *, openly: bool) -> bool:
    """While someone unseen acts, the players take it to be still the turn before."""
    return has_had_turn(victim) and not (openly and require_combatant(victim).shown_current)


def _reach(
    play: Play,
    character: Character,
    victim: Character,
    row: OpenRoll,
    done: Settlement,
    secret: bool,
) -> None:
    if done.strike:
        strike(play, character, victim, row.name, done.strike)
    for effect in done.for_victim:
        if outlasted(agent_of(victim).as_known().effects, effect):
            continue
        # An effect that names someone unseen would give them away.
        withheld = secret or (bool(effect.target) and not is_known(character))
        gain(victim, [replace(effect, secret=withheld)])
        text = f"{victim}: {words.described(effect, play.campaign.clock)}"
        play.tell(text, victim, to=_audience(withheld))


def _follow_search(play: Play, character: Character, secret: bool) -> None:
    """Searches stay secret while this locate is, and its Reveal is handed what it relies on."""
    if not secret:
        end_secret_search(character)
    for sought in rows_of_kind(character, Kind.SOUGHT):
        play.rely_on(sought)


def close_as_it_stands(play: Play, character: Character) -> None:
    close(play, character, play.dice_from(None))


def close_openly(play: Play, character: Character) -> None:
    close(play, character, play.dice_from(None), reveal=True)


def require_right_to_settle(row: OpenRoll, is_gm: bool, freeze: bool) -> None:
    if is_gm:
        return
    if row.blind:
        raise Forbidden("Only a GM settles a secret check.")
    if row.told_degree == Degree.ERROR:
        raise Forbidden("An error waits for the GM, who may make it a critical failure.")
    if freeze:
        raise Forbidden("Only a GM can freeze a character.")


def has_choice(play: Play, character: Character, row: OpenRoll) -> bool:
    """Whether anyone could still decide something, or has physical dice to roll."""
    roll = row.roll
    if row.blind or roll.degree == Degree.ERROR or row.earns_sensor:
        return True
    if play.dice.typed and dice_needed(row, roll):
        return True
    graded = check_in(row).graded or roll.no_dc
    can_improve = graded if roll.degree == Degree.SUCCESS else not roll.doomed
    return can_improve and not roll.taken and spendable_dice(character, is_gm=False) > 0


class _LowestFaces(Dice):
    def _next_face(self, die: Die) -> str:
        return die.faces[0]


def dice_needed(row: OpenRoll, roll: Roll, critical: int = 0, freeze: bool = False) -> list[str]:
    """The dice that settling would roll, in order."""
    dice, situation = _LowestFaces(), _situation(row, roll, is_gm=True)
    settle(check_in(row), situation, roll, dice, critical=critical, freeze=freeze)
    return [rolled.die for rolled in dice.rolled]


def _situation(row: OpenRoll, roll: Roll, is_gm: bool) -> Situation:
    situation = situation_of(row.character, replace(row.attempt, dc=roll.dc))
    agent = replace(situation.agent, action_dice=spendable_dice(row.character, is_gm))
    return replace(situation, agent=agent)


def _apply(
    play: Play, character: Character, row: OpenRoll, done: Settlement, secret: bool
) -> list[str]:
    now = play.campaign.clock
    sentences: list[str] = []
    for harm in done.harms:
        hurt = suffer(agent_of(character), harm)
        keep_health(character, hurt.agent)
        sentences += hurt.notes
    running = {effect.check_key for effect in rows_of_kind(character, Kind.RUNNING)}
    for effect in gain(character, (replace(one, secret=secret) for one in done.begun)):
        sentences.append(words.described(effect, now))
        if effect.kind == Kind.RUNNING and effect.check_key in running:
            sentences.append("It replaces the one that was running.")
    if done.for_leader and (leader := play.any_character(row.leader_id or 0)):
        gain(leader, (replace(one, value=str(character.pk)) for one in done.for_leader))
        if character.hidden or not leader.hidden:
            sentences.append(f"{leader} is the leader.")
    if done.dice_spent and secret:
        # One for each critical, as each is revealed by itself.
        add_effect(character, KEY, replace(secret_die(), secret=True))
        sentences.append("It takes an action die.")
    elif done.dice_spent:
        sheet = character.one(SpycraftSheet)
        sheet.action_dice -= done.dice_spent
        sheet.save()
        sentences.append(f"It takes an action die ({spendable_dice(character, False)} left).")
    return sentences


def change_gm_dice(play: Play, change: int) -> None:
    """The pool is a counter, and never stands in the way."""
    campaign_sheet = play.campaign.one(SpycraftTable)
    campaign_sheet.gm_action_dice = min(
        MOST_GM_DICE, max(0, campaign_sheet.gm_action_dice + change)
    )
    campaign_sheet.save()
    dice = counted(abs(change), "action die", "action dice")
    verb = "gains" if change > 0 else "spends"
    play.tell(f"The GM {verb} {dice}, and has {campaign_sheet.gm_action_dice}.", to=Audience.GM)
