"""Sheets at the very limits of their numbers still act, and still open."""

from itertools import cycle
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db.models import QuerySet

from forcesheet.campaigns.columns import Bounded
from forcesheet.campaigns.models import Change, Event
from forcesheet.campaigns.models.rows import CharacterRow, Sheet
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import all_systems
from tests.actions.test_every_action import rolled_back, scene
from tests.tables import Table

pytestmark = pytest.mark.django_db

ENDS = ("low", "high")
OF_THE_RULES = [name for name in ACTIONS if ACTIONS[name].system and name.count(".") == 1]
# Where on its die each face lies, over and over. Runs of three win or lose a contest of 3d6.
LUCK = [(0, 0, 0, 1, 1, 1), (1, 1, 1, 0, 0, 0), (0.4,), (0.3, 0.3, 0.3, 1, 1, 1), (1, 0), (0, 1)]
# It holds 999,999, and a roll takes no more than 9,999 action dice.
OUT_OF_REACH = {"roll_boost"}
# What the rules refuse with every number at one end, by a word of the reason. All else works.
REFUSED = {
    ("force_and_destiny", "low"): {
        "costs 5 XP": "spend_xp talent upgrade",
        "with only -": "buy_skill buy_specialization buy_talent buy_item",
        "needs Force rating 1": "buy_power buy_upgrade",
        "no choice left": "choose",
        "threats left": "spend_symbols",
        "has only 0": "sell_item hand_item",
        "No Force dice": "force_roll commit check",
    },
    ("force_and_destiny", "high"): {
        "at most 6": "choose",
        "nothing left": "spend_symbols",
        "Credits must stay": "sell_item",
        "XP must stay": "award_xp award_xp_several",
        "Strain must stay": "spend",
        "Conflict must stay": "conflict conflict_several fear_conflict",
        "Wounds must stay": "harm harm_several",
    },
    ("spycraft", "low"): {
        "is dead": "check check_call save save_call boost rest recover attack",
        "at its limit": "adjust",
    },
    ("spycraft", "high"): {"taking 20": "boost", "no vitality to regain": "recover"},
    ("gurps", "low"): {
        "under 3": "skill skill_call attribute attribute_call detect detect_call "
        "resist target_resists attack",
        "FP": "use maintain",
        "No disadvantage points": "take_disadvantage",
    },
    ("gurps", "high"): {"points must stay": "award award_several"},
    ("mutants_masterminds", "low"): {
        "trained only": "knowledge knowledge_call astrogate",
        "Hero points must stay": "hero_points",
        "no hero point": "reroll",
    },
}


def push_to(end):
    for model in apps.get_models():
        columns = [one for one in model._meta.fields if isinstance(one, Bounded) and one.editable]
        if columns and issubclass(model, Sheet | CharacterRow):
            QuerySet(model).update(**{column.name: getattr(column, end) for column in columns})


@pytest.fixture
def load_dice(monkeypatch):
    def load(luck):
        places = cycle(luck)
        source = SimpleNamespace(choice=lambda faces: faces[round(next(places) * (len(faces) - 1))])
        monkeypatch.setattr("forcesheet.rules.dice.secrets", source)

    return load


def scene_for_the_server_to_roll(name):
    table, subject, params = scene(name)
    return table, subject, {key: value for key, value in params.items() if key != "dice"}


@pytest.mark.parametrize("name", OF_THE_RULES)
def test_an_action_works_unless_a_rule_forbids_it(name, load_dice):
    table, subject, params = scene_for_the_server_to_roll(name)
    system, _, verb = name.partition(".")
    for end in ENDS:
        reasons = REFUSED.get((system, end), {})
        reason = next((words for words, verbs in reasons.items() if verb in verbs.split()), None)
        push_to(end)
        if ACTIONS[name].preview and subject is not table:
            odds = table.gm.send("POST", subject.route(name, "odds"), params)
            assert odds.status_code == 200 or (odds.status_code == 409 and reason), odds.content
        for luck in LUCK:
            load_dice(luck)
            with rolled_back():
                if reason:
                    status, message = subject.refusal(name, by=table.gm, **params)
                    assert (status, reason in message) == (409, True), (end, message)
                else:
                    subject.act(name, by=table.gm, **params)
                if reason or not has_dice(subject.last_event):
                    break


def has_dice(event):
    return Event.objects.get(pk=event).has_dice


def counters_moved(event):
    """Each number that a roll changed: its model, row and column, and the end that it neared."""
    for change in Change.objects.filter(event=event).exclude(field=""):
        model = apps.get_model(change.model)
        column = model._meta.get_field(change.field)
        if (
            change.field not in OUT_OF_REACH
            and isinstance(column, Bounded)
            and None not in (change.before, change.after)
        ):
            end = column.high if change.after > change.before else column.low
            yield model, change.row, column.name, end


@pytest.mark.parametrize("name", OF_THE_RULES)
def test_a_full_counter_refuses_a_roll_before_the_dice_or_not_at_all(name, load_dice):
    """A refusal after the dice raises LateRefusalWarning, which is an error in every test."""
    table, subject, params = scene_for_the_server_to_roll(name)
    moved = {}
    for luck in LUCK:
        load_dice(luck)
        with rolled_back():
            subject.act(name, by=table.gm, **params)
            if not has_dice(subject.last_event):
                break
            moved |= dict.fromkeys(counters_moved(subject.last_event), luck)
    for (model, row, column, end), luck in moved.items():
        load_dice(luck)
        with rolled_back():
            QuerySet(model).filter(pk=row).update(**{column: end})
            reply = table.gm.send("POST", subject.route(name), params)
            assert reply.status_code in (200, 409), (column, reply.content)


@pytest.mark.parametrize("end", ENDS)
def test_the_pages_open_and_a_session_ends(end):
    table = Table(*all_systems())
    kira = table.character()
    push_to(end)
    table.act("session.start")
    for path in (table.path, kira.path, f"{kira.path}/print"):
        assert table.gm.browser.get(path).status_code == 200
    assert table.act("session.end") == {"session": 1}
