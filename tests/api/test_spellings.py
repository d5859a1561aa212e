"""Rewording a label breaks no program. The JSON beside this file was taken from release 1.0.0."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import pytest

from forcesheet.campaigns import registry
from forcesheet.campaigns.forms import OneOf
from forcesheet.campaigns.systems import all_systems
from forcesheet.exchange.spreadsheet import columns
from tests.exchange.archives import download
from tests.tables import Table

PINNED = json.loads(Path(__file__).with_name("spellings-1.0.0.json").read_bytes())


def reworded(spec):
    return replace(
        spec,
        label=f"Reworded {spec.label[::-1]}",
        choices={key: f"Reworded {label[::-1]}" for key, label in spec.choices.items()},
        fields={name: reworded(one) for name, one in spec.fields.items()},
        item=spec.item and reworded(spec.item),
    )


@pytest.fixture
def reword_columns(monkeypatch):
    def reword():
        made = columns.Column.__init__
        monkeypatch.setattr(
            columns.Column,
            "__init__",
            lambda self, path, spec, *more, **named: made(
                self, path, reworded(spec), *more, **named
            ),
        )
        columns.columns_for.cache_clear()

    yield reword
    columns.columns_for.cache_clear()


def test_a_released_spelling_is_accepted_whatever_the_label():
    for labels in PINNED["choices"]:
        choice = OneOf({key: f"Reworded {index}" for index, key in enumerate(labels)})
        for key, spelling in labels.items():
            assert choice.key_for(spelling) == choice.key_for(f" {spelling.upper()}") == key


def test_a_new_label_is_accepted_but_takes_no_spelling_from_another_key():
    choice = OneOf({"roll": "The Force", "force": "Mysticism"})
    assert (choice.key_for("mysticism"), choice.key_for("The Force")) == ("force", "force")


@pytest.mark.parametrize("systems", PINNED["headers"])
def test_released_headers_are_written_and_read_whatever_the_labels(systems, reword_columns):
    reword_columns()
    now = columns.columns_for(*systems.split())
    by_path = {column.dotted: column for column in now.all}
    for path, header in PINNED["headers"][systems].items():
        assert by_path[path].spec.label.startswith("Reworded")
        assert (now.header(by_path[path]), now.named(header)) == (header, [by_path[path]])


@pytest.mark.django_db
def test_the_exports_are_spelled_the_same_whatever_the_labels(reword_columns):
    table = Table(*all_systems())
    blocks = {
        "force_and_destiny": {"skills": {"ranged_light": 2}},
        "spycraft": {"focuses": ["mind_trick"]},
    }
    table.gm.ok("PATCH", table.character().path, blocks)
    before = download(table.gm, f"{table.path}/party.csv")
    reword_columns()
    assert download(table.gm, f"{table.path}/party.csv") == before
    [row] = csv.DictReader(before.decode("utf-8-sig").splitlines())
    assert (row["F&D: Skills"], row["Spycraft: Focuses"]) == ("Ranged (Light): 2", "Mind Trick")
    assert set(row["Rule systems"].split("; ")) >= {"Spycraft 2.0", "Mutants & Masterminds 2E"}
    history = download(table.gm, f"{table.path}/history.csv").decode("utf-8-sig")
    assert list(csv.DictReader(history.splitlines()))[-1]["Kind"] == "Edits"


@pytest.mark.parametrize("system", PINNED["odds"])
def test_the_released_keys_of_the_odds_stay(system):
    """`Person.ok` refuses a reply with any key that is not listed."""
    for part, keys in PINNED["odds"][system].items():
        assert set(keys) <= set(getattr(registry.odds_labels(system), part))


@pytest.mark.django_db
def test_rewording_the_odds_changes_the_dialog_and_not_the_reply(monkeypatch):
    table = Table("gurps")
    kira = table.character()
    before, labels = kira.odds("attribute", attribute="iq"), registry.odds_labels("gurps")
    monkeypatch.setitem(labels.chances, "Critical success", "A triumph")
    monkeypatch.setitem(labels.facts, "Roll at or under", "Target number")
    assert kira.odds("attribute", attribute="iq") == before
    assert before["facts"] == {"Roll at or under": 10}
    page = table.owner.browser.get(
        kira.route("attribute"), {"attribute": "iq"}, headers={"HX-Request": "true"}
    ).text
    assert "A triumph" in page
    assert "Target number" in page
    assert "Roll at or under" not in page
