"""Aims generated requests at real rows, so that they get past 404 and into the actions.

This process shares the server's database, and sets each operation's scene with its example.
"""

import atexit
from collections import Counter

import django
import schemathesis

django.setup()

from tests.fuzz.scenes import Scene  # noqa: E402

statuses, operations, succeeded = Counter(), set(), set()
scene = None


@schemathesis.hook
def before_call(context, case, kwargs):
    global scene
    if scene is None or scene.is_spent or scene.label != case.operation.label:
        scene = Scene(case.operation.label)
    scene.requests += 1
    # One request in ten keeps the ids that were generated for it.
    if scene.requests % 10:
        case.path_parameters = {
            name: scene.ids.get(name, value) for name, value in case.path_parameters.items()
        }
    if scene.params and isinstance(case.body, dict):
        # In turn, the generated values win and the working example's do.
        case.body = scene.params | case.body if scene.requests % 2 else case.body | scene.params


@schemathesis.hook
def after_call(context, case, response):
    statuses[response.status_code] += 1
    operations.add(scene.label)
    if response.status_code == 200:
        succeeded.add(scene.label)
        scene.has_changed = case.method != "GET"
    elif response.status_code in (403, 404, 409):
        scene.is_spent = scene.has_changed


@atexit.register
def report():
    print(f"{statuses.total()} requests to {len(operations)} operations: {dict(statuses)}")
    print("Never answered 200:", ", ".join(sorted(operations - succeeded)) or "none")
