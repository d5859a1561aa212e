"""Fills an installation's database. It runs inside that installation, through `Site.seed`."""

import json
import random
from itertools import count, cycle

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max
from django.test import Client

from forcesheet.accounts.models import User
from forcesheet.campaigns.lifecycle.founding import create_campaign
from forcesheet.campaigns.models import (
    Attendance,
    Change,
    Character,
    Event,
    Line,
    Member,
    Session,
)
from forcesheet.campaigns.models.campaign import Leftover
from forcesheet.campaigns.models.querysets import untracked
from forcesheet.campaigns.perform import perform
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.systems.force_and_destiny.models import MoralityRecord, Weapon
from tests.bench.baseline.models import Counter
from tests.bench.sheets import PLAYBOOKS
from tests.servers import eventually

PLAYERS = 5
EVENTS_A_SESSION = 200
FAD = "force_and_destiny"


def run(name, arguments):
    with transaction.atomic():
        Counter.objects.get_or_create(pk=1)
        print(json.dumps(globals()[name](**arguments)))


def act(user, action, subject, /, **params):
    return perform(user, ACTIONS[action], subject, params)


def sign_in(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key


def face_a_rival(character):
    """Starts an encounter, and gives the fields of that character's attack."""
    attacker = Character.objects.get(pk=character)
    campaign = attacker.campaign_id
    gm = Member.objects.get(campaign=campaign, is_gm=True).user
    sheet = {"name": "Guard", "npc": True, FAD: {"adversary": "rival", "wound_threshold_base": 30}}
    rival = act(gm, "character.create", campaign, **sheet).outcome["character"]
    everyone = Character.objects.filter(campaign=campaign).values_list("pk", flat=True)
    act(gm, "encounter.start", campaign, characters=list(everyone))
    act(gm, "encounter.roll_rest", campaign)
    return {"weapon": attacker.rows(Weapon)[-1].pk, "target": rival}


def tables(number=1, **options):
    return [table(**options) for _ in range(number)]


def table(system=FAD, characters=PLAYERS, events=0):
    """A GM and five players in mid-session. Characters are dealt to the players in turn."""
    serial = count(User.objects.count())
    gm, *players = (User.objects.create(username=f"p{next(serial)}") for _ in range(PLAYERS + 1))
    campaign = create_campaign(gm, {"name": "Ashes of Ossus", "systems": [system]}).subject.pk
    Member.objects.bulk_create(Member(campaign_id=campaign, user=user) for user in players)
    party = []
    for number, user in zip(range(characters), cycle(players)):
        sheet = {"name": f"Padawan {number}", system: PLAYBOOKS[system].sheet}
        party.append((user, act(user, "character.create", campaign, **sheet).outcome["character"]))
    if party:
        open_session(gm, campaign, system)
    if events:
        play(gm, campaign, party, events)
    return {
        "system": system,
        "campaign": campaign,
        "gm": sign_in(gm),
        "players": [(sign_in(user), character) for user, character in party[:PLAYERS]],
    }


def open_session(gm, campaign, system):
    act(gm, "session.start", campaign)
    if system == FAD:
        act(gm, f"{FAD}.destiny_roll_rest", campaign)


def play(gm, campaign, party, events):
    """Whole sessions of taps, checks, secret checks, Conflict and XP, as real actions."""
    choose = random.Random(7)
    for number in range(Event.objects.filter(campaign=campaign).count(), events):
        user, character = choose.choice(party)
        chance = choose.random()
        if number % EVENTS_A_SESSION == EVENTS_A_SESSION - 20:
            act(
                gm,
                f"{FAD}.award_xp_several",
                campaign,
                characters=[pk for _, pk in party],
                amount=15,
            )
            act(gm, "session.end", campaign, recap="The vault was empty, and the Inquisitor knew.")
            open_session(gm, campaign, FAD)
        elif chance < 0.5:
            act(user, f"{FAD}.harm", character, strain=choose.choice((-2, 1)))
        elif chance < 0.85:
            act(user, f"{FAD}.check", character, skill="vigilance", difficulty=2)
        elif chance < 0.9:
            act(gm, f"{FAD}.check", character, skill="perception", difficulty=3, secret=True)
        else:
            act(gm, f"{FAD}.conflict", character, amount=1, reason="Lied to the smuggler")


def repeat_history(times):
    """Play the only campaign's sessions over again, by copying the rows that they left."""
    events = Event.objects.aggregate(last=Max("pk"))["last"]
    sessions = Session.objects.count()
    shifts = {
        Event: {"id": events, "session": sessions},
        Line: {"event_id": events},
        Change: {"event_id": events},
        Session: {"number": sessions},
        Attendance: {"session": sessions},
        MoralityRecord: {"session": sessions},
    }
    for model, shift in shifts.items():
        last = model.objects.aggregate(last=Max("pk"))["last"]
        for turn in range(1, times):
            shifted = {name: f'"{name}" + {step * turn}' for name, step in shift.items()}
            _copy(model, f"id <= {last}", shifted)
    # The campaign and its characters began only once.
    beginnings = ["campaign.create", "character.create"]
    Change.objects.filter(event__gt=events, event__action__in=beginnings).delete()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Event]):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            # Autovacuum would have, long before a real history grew so.
            cursor.execute("ANALYZE")
    newest = Session.objects.order_by("number").last()
    untracked(Session.objects).filter(ended=None).exclude(pk=newest.pk).update(ended=newest.started)
    untracked(type(newest.campaign).objects).update(session=newest.number)
    return Event.objects.count()


def spend_adversaries(number):
    """Fights of 50 in the only campaign, each put away as it ends."""
    gm = Member.objects.get(is_gm=True)
    sheet = {"soak": 4, "skills": {"ranged_heavy": 1}, "weapons": [{"name": "Blaster rifle"}]}
    trooper = {"name": "Trooper", "npc": True, FAD: sheet}
    for _ in range(number // 50):
        made = [act(gm.user, "character.create", gm.campaign_id, **trooper) for _ in range(50)]
        ids = [done.outcome["character"] for done in made]
        act(gm.user, "encounter.start", gm.campaign_id, characters=ids)
        act(gm.user, "encounter.end", gm.campaign_id, put_away=ids)
    return gm.campaign.characters.filter(archived=True).count()


def lend_history(source, number):
    """Make more campaigns, each with a later copy of this one's events and changes."""
    for other in tables(number, characters=1):
        shift = Event.objects.aggregate(last=Max("pk"))["last"]
        [(_, character)] = other["players"]
        theirs = {"character_id": f"character_id * 0 + {character}"}
        renumbered = {"id": f"id + {shift}", "campaign_id": str(other["campaign"])}
        _copy(Event, f"campaign_id = {source}", theirs | renumbered)
        events = f"SELECT id FROM {Event._meta.db_table} WHERE campaign_id = {source}"
        _copy(Change, f"event_id IN ({events})", theirs | {"event_id": f"event_id + {shift}"})
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Event]):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")


def _copy(model, where, changed):
    names = [one.column for one in model._meta.fields if one.column != "id" or "id" in changed]
    columns = ", ".join(f'"{name}"' for name in names)
    values = ", ".join(changed.get(name, f'"{name}"') for name in names)
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({columns}) SELECT {values} FROM {table} "
            f"WHERE {where} ORDER BY id"
        )


def wait_until_cleared():
    eventually(lambda: not Leftover.objects.exists(), 170)


def events_stored():
    return Event.objects.count()


def bytes_stored():
    """Tables and indexes, with the free space inside their pages."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
            if connection.vendor == "sqlite"
            else "SELECT pg_database_size(current_database())"
        )
        return cursor.fetchone()[0]
