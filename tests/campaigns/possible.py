"""What the rules say of any campaign, read from its stored rows and not by the product's check."""

from collections import Counter, defaultdict
from types import SimpleNamespace

from tests.tables import stored


def rows_by_model():
    rows = defaultdict(list)
    for (label, pk), image in stored().items():
        rows[label].append(SimpleNamespace(id=pk, **image))
    return rows


def impossibilities(rows, born):
    """`born` has the campaign's row as it stood when each effect began."""
    [campaign] = rows["campaigns.campaign"]
    yield from _of_sessions(rows, campaign)
    yield from _of_effects(rows, campaign, born)
    yield from _of_force_dice(rows)
    yield from _of_holds(rows, campaign)
    opened = rows["force_and_destiny.openroll"] + rows["spycraft.openroll"]
    if _repeats(roll.character_id for roll in opened):
        yield "two rolls are open"
    if _repeats(trip.character_id for trip in rows["mutants_masterminds.trip"]):
        yield "two courses are waiting"
    if any(sheet.hero_points < 0 for sheet in rows["mutants_masterminds.herosheet"]):
        yield "hero points are overspent"


def _repeats(keys):
    return any(count > 1 for count in Counter(keys).values())


def _of_sessions(rows, campaign):
    unfinished = [one.number for one in rows["campaigns.session"] if one.ended is None]
    if unfinished != ([campaign.session] if campaign.session else []):
        yield "the wrong session is open"
    if not campaign.session and any(one.absent for one in rows["campaigns.character"]):
        yield "someone is absent between sessions"
    sheets = rows["force_and_destiny.forcesheet"]
    if not rows["campaigns.session"] and any(sheet.destiny_face for sheet in sheets):
        yield "Destiny was rolled before any session"


def _of_effects(rows, campaign, born):
    ended = sum(one.ended is not None for one in rows["campaigns.session"])
    for effect in rows["campaigns.effect"]:
        then = born.setdefault(effect.id, SimpleNamespace(**vars(campaign), ended=ended))
        if effect.expires_at is not None and not then.clock <= campaign.clock < effect.expires_at:
            yield f"{effect.label} runs outside its time"
        if effect.due_at is not None and effect.due_at <= campaign.clock:
            yield f"{effect.label} has unpaid upkeep"
        if effect.ends_with_scene and campaign.scene > then.scene:
            yield f"{effect.label} outlived its scene"
        if effect.ends_with_mission and campaign.mission > then.mission:
            yield f"{effect.label} outlived its mission"
        if effect.ends_with_session and ended > then.ended:
            yield f"{effect.label} outlived its session"
        # An ending that was undone no longer separates the effect from its beginning.
        then.scene = min(then.scene, campaign.scene)
        then.mission, then.ended = min(then.mission, campaign.mission), min(then.ended, ended)
    effects = rows["campaigns.effect"]
    running = [one for one in effects if one.kind == "running"]
    if _repeats((one.character_id, one.check_key, one.source, one.target) for one in running):
        yield "a power runs twice"
    if _repeats((one.character_id, one.value) for one in effects if one.kind == "condition"):
        yield "a condition is held twice"


def _of_force_dice(rows):
    committed = Counter()
    for effect in rows["campaigns.effect"]:
        committed[effect.character_id] += effect.amount * (effect.kind == "committed")
    for sheet in rows["force_and_destiny.forcesheet"]:
        if committed[sheet.character_id] > sheet.force_rating:
            yield "more Force dice are committed than the rating"
    for sheet in rows["spycraft.spycraftsheet"]:
        if sheet.vitality > sheet.vitality_max:
            yield "vitality is above its maximum"


def _of_holds(rows, campaign):
    archived = {one.id for one in rows["campaigns.character"] if one.archived}
    running = [(one.character_id, one.name) for one in rows["gurps.running"]]
    known = {(one.character_id, one.name) for one in rows["gurps.ability"]}
    if _repeats(running) or not known.issuperset(running):
        yield "an ability runs twice, or is not known"
    for hold in rows["gurps.hold"]:
        if hold.attacker_id in archived:
            yield "someone archived keeps a hold"
        if hold.attacker_id and (hold.attacker_id, hold.name) not in running:
            yield "a hold outlived its ability"
    if any(one.last_roll_at > campaign.clock for one in rows["gurps.running"] + rows["gurps.hold"]):
        yield "an ability was rolled for in the future"
