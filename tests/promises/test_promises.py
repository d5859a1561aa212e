"""A program written against a release keeps working: what was pinned may only be added to."""

import json
from copy import deepcopy
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest
from django.db import transaction

from tests.promises import describing
from tests.promises.comparing import Schemas, broken_calls, lost_values

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/openapi.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def pinned(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


@each_release
def test_every_request_is_still_taken(release):
    assert list(Schemas(pinned(release, "openapi"), describing.openapi()).broken()) == []


@each_release
@pytest.mark.django_db
def test_every_action_still_replies_with_its_fields(release):
    lost = []
    for name, then in pinned(release, "actions").items():
        with transaction.atomic():
            lost += lost_values(
                then["always"], describing.outline(describing.action_replies(name)), name
            )
            transaction.set_rollback(True)
    assert lost == []


@each_release
@pytest.mark.django_db
def test_the_same_campaign_still_reads_the_same(release):
    assert list(lost_values(pinned(release, "reads"), describing.read_replies())) == []


@each_release
def test_public_python_names_keep_their_paths_and_parameters(release):
    broken = []
    for path, then in pinned(release, "python").items():
        module, _, name = path.partition(":")
        *holders, last = name.split(".")
        holder = reduce(getattr, holders, import_module(module))
        fields = [vars(one).get("__annotations__", ()) for one in getattr(holder, "__mro__", ())]
        if not hasattr(holder, last) and not any(last in one for one in fields):
            broken.append(f"{path} is gone")
        elif then is not None:
            now = describing.parameters(getattr(holder, last))
            broken += [f"{path}: {fault}" for fault in broken_calls(then, now)]
    assert broken == []


@each_release
def test_routes_flags_and_template_tags_stay(release):
    assert pinned(release, "names").keys() - set(describing.other_names()) == set()


@pytest.mark.parametrize(
    ("change", "breaks"),
    [
        (lambda form: form["properties"].pop("seconds"), True),
        (lambda form: form["properties"]["seconds"].update(maximum=5), True),
        (lambda form: form["properties"]["seconds"].update(type="string"), True),
        (lambda form: form["properties"]["seconds"].update(default=6), True),
        (lambda form: form.update(required=["seconds"]), True),
        (lambda form: form["properties"].update(weeks={"type": "integer"}), False),
        (lambda form: form["properties"]["seconds"].update(minimum=-1, title="Ticks"), False),
    ],
)
def test_the_comparison_allows_only_additions(change, breaks):
    then = pinned(RELEASES[0], "openapi")
    now = deepcopy(then)
    change(now["components"]["schemas"]["AdvanceForm"])
    assert bool(list(Schemas(then, now).broken())) is breaks


@pytest.mark.parametrize(
    ("now", "breaks"),
    [
        (lambda a, b=1, c=2: None, False),
        (lambda a, b=1, *, c: None, True),
        (lambda a, c=2, b=1: None, True),
        (lambda a, b: None, True),
        (lambda z, b=1: None, True),
    ],
)
def test_the_comparison_of_parameters_allows_only_additions(now, breaks):
    then = describing.parameters(lambda a, b=1: None)
    assert bool(list(broken_calls(then, describing.parameters(now)))) is breaks
