"""What programs can lean on, read from the running code as plain data."""

import inspect
import pkgutil
from enum import Enum
from importlib import import_module
from pathlib import Path

from django.core.management import get_commands, load_command_class
from django.test import Client
from django.urls import get_resolver
from pydantic import BaseModel

from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import all_systems
from tests.actions import examples
from tests.exchange.archives import download, imported, restore
from tests.tables import Table

FIRST_RELEASE = Path(__file__).parent.parent / "released" / "1.0.0"
PUBLIC_IN_CAMPAIGNS = (
    "blocks charts columns effects forms models perform play prepared registry several systems "
    "visibility"
)
# They differ from one run to the next.
_IDS = {"id", "row", "event", "undoes", "campaign", "character", "owner", "portrait"}
_PASSING = _IDS | {"at", "code", "next"}


def openapi():
    return Client().get("/api/v1/openapi.json").json()


def outline(value):
    """A reply without its values. A list stands for its first item."""
    if isinstance(value, dict):
        return {name: outline(one) for name, one in value.items() if not name.isdigit()}
    if isinstance(value, list):
        return [outline(one) for one in value[:1]]
    kinds = {bool: "boolean", int: "number", float: "number", str: "string"}
    return kinds.get(type(value))


def action_replies(name):
    """The replies to an action's example, and to its odds."""
    action = ACTIONS[name]
    table = Table(*([action.system] if action.system else all_systems()))
    subject, params = examples.load()[name](table)
    replies = {}
    if action.preview and action.on.__name__ == "Character":
        undiced = {key: one for key, one in params.items() if key not in ("dice", "symbols")}
        replies["odds"] = table.gm.ok("POST", subject.route(name, "odds"), undiced)
    return replies | {"action": table.gm.ok("POST", subject.route(name), params)}


def _lasting(value):
    if isinstance(value, dict):
        return {name: None if name in _PASSING else _lasting(one) for name, one in value.items()}
    return [_lasting(one) for one in value] if isinstance(value, list) else value


def read_replies():
    """What the routes say of the first release's archive and character file."""
    copy = restore((FIRST_RELEASE / "campaign.zip").read_bytes())
    gm, kira = copy.gm, copy.cast["Kira Réva"]
    [harm] = gm.ok("GET", f"{copy.path}/events?q=inquisitor+wounds")["items"]
    replies = {
        "campaigns": gm.ok("GET", "/campaigns"),
        "campaign": gm.ok("GET", copy.path),
        "past sheet": gm.ok("GET", f"{kira.path}?session=1"),
        "members": gm.ok("GET", f"{copy.path}/members"),
        "events": gm.ok("GET", f"{copy.path}/events?session=1"),
        "event": gm.ok("GET", f"/events/{harm['id']}"),
        "invitation": gm.ok("POST", f"{copy.path}/invitations"),
        "invitations": gm.ok("GET", f"{copy.path}/invitations"),
        "import": imported(Table(*all_systems()), (FIRST_RELEASE / "character.json").read_bytes()),
    }
    for name in ("party.csv", "history.csv"):
        header = download(gm, f"{copy.path}/{name}").decode("utf-8-sig").splitlines()[0]
        replies[name] = dict.fromkeys(header.split(","))
    return {name: _lasting(reply) for name, reply in replies.items()}


def parameters(function):
    """Each as [name, kind, has a default]. None if Python cannot tell."""
    if inspect.isclass(function) and issubclass(function, BaseModel):
        # A form has no signature until its first use.
        function.model_rebuild()
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [[one.name, one.kind.name, one.default is not one.empty] for one in found]


def _is_ours(thing, module):
    home = getattr(thing, "__module__", None) or module.__name__
    if inspect.isclass(thing) or inspect.isroutine(thing):
        return home.startswith(module.__name__)
    return not inspect.ismodule(thing) and home.partition(".")[0] not in ("typing", "decimal")


def _assigned(module):
    """The names that a module binds itself, or lists in `__all__`."""
    lines = inspect.getsource(module).splitlines() if Path(module.__file__).stat().st_size else []
    starts = {line.removeprefix("class ").removeprefix("def ") for line in lines}
    words = {start.replace("(", " ").replace(":", " ").partition(" ")[0] for start in starts}
    return [
        name
        for name, thing in vars(module).items()
        if not name.startswith("_")
        and (name in getattr(module, "__all__", ()) or (name in words and _is_ours(thing, module)))
    ]


def _members(kind):
    for name in [*vars(kind), *vars(kind).get("__annotations__", ())]:
        if not name.startswith("_") and name not in ("DoesNotExist", "MultipleObjectsReturned"):
            member = getattr(kind, name, None)
            ours = inspect.isroutine(member) and str(member.__module__).startswith("forcesheet")
            yield name, parameters(member) if ours else None


def python_names():
    """Parameters by `module:name` and `module:Class.member`."""
    rules = import_module("forcesheet.rules")
    modules = [one.name for one in pkgutil.walk_packages(rules.__path__, "forcesheet.rules.")]
    modules += [f"forcesheet.campaigns.{name}" for name in PUBLIC_IN_CAMPAIGNS.split()]
    names = {}
    for module in map(import_module, modules):
        for name in _assigned(module):
            thing, path = getattr(module, name), f"{module.__name__}:{name}"
            is_class = inspect.isclass(thing)
            called = inspect.isroutine(thing) or (is_class and not issubclass(thing, Enum))
            names[path] = parameters(thing) if called else None
            if is_class:
                names |= {f"{path}.{member}": taken for member, taken in _members(thing)}
    return names


def _routes(patterns, prefix=""):
    for one in patterns:
        path = prefix + str(one.pattern)
        yield from _routes(one.url_patterns, path) if hasattr(one, "url_patterns") else [path]


def other_names():
    """Routes, commands with their flags, and the manual's template tags."""
    commands = [name for name, app in get_commands().items() if app.startswith("forcesheet")]
    flags = [
        f"forcesheet {name} {flag}"
        for name in commands
        for flag in load_command_class(get_commands()[name], name)
        .create_parser("forcesheet", name)
        ._option_string_actions
    ]
    manual = (FIRST_RELEASE.parents[2] / "docs" / "adding-a-system.md").read_text()
    tags = import_module("forcesheet.pages.templatetags.sheet").register.tags
    return sorted(
        [f"/{path}" for path in _routes(get_resolver().url_patterns)]
        + flags
        + [f"{{% {tag} %}}" for tag in tags if f"{{% {tag} " in manual]
    )
