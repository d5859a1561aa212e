"""Every action, by name. An action is a form, a function and who may use it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

from django.db import models

from forcesheet.campaigns.forms import Form, parse
from forcesheet.campaigns.forms.replies import Fields
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.systems import all_systems
from forcesheet.rules.errors import NotFound
from forcesheet.rules.modifiers import Modifier

if TYPE_CHECKING:
    from forcesheet.campaigns.play import Play

Outcome = dict[str, Any]


class Who(Enum):
    GM = auto()
    #: The character's player, and any GM.
    OWNER = auto()
    MEMBER = auto()


class Kind(models.TextChoices):
    """What the history can be filtered by."""

    ROLL = "roll", "Rolls"
    FORCE = "force", "The Force"
    MORALITY = "morality", "Light and dark"
    HEALTH = "health", "Health"
    ADVANCEMENT = "advancement", "Advancement"
    CLOCK = "clock", "Sessions and time"
    EDIT = "edit", "Edits"
    JOURNAL = "journal", "Journal"
    TABLE = "table", "The table"
    UNDO = "undo", "Undos"


@dataclass(frozen=True)
class Preview:
    """What an action would cost and how it may turn out, shown before it is taken.

    The keys of `chances` and `facts` are the API's, and never change. Pages show their labels.
    """

    success: Fraction | None = None
    chances: Mapping[str, Fraction] = field(default_factory=dict)
    facts: Mapping[str, str | int] = field(default_factory=dict)
    working: Sequence[Modifier] = ()
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()
    #: Anything else, for the action's own template.
    extra: Any = None
    #: By key, filled in from `label_odds`. A key without a label is shown as it is.
    labels: Mapping[str, str] = field(default_factory=dict)

    @property
    def labelled_chances(self) -> list[tuple[str, Fraction]]:
        return [(self.labels.get(key, key), chance) for key, chance in self.chances.items()]

    @property
    def labelled_facts(self) -> list[tuple[str, str | int]]:
        return [(self.labels.get(key, key), fact) for key, fact in self.facts.items()]


@dataclass(frozen=True)
class Offer:
    """Fits an action's dialog to a character and to what has been chosen so far."""

    title: str = ""
    help: str = ""
    submit: str = ""
    #: The fields to show, in order; None shows all. Others that were given are sent unseen.
    fields: Sequence[str] | None = None
    initial: Mapping[str, Any] = field(default_factory=dict)
    choices: Mapping[str, Mapping[Any, str]] = field(default_factory=dict)
    suggestions: Mapping[str, Sequence[str]] = field(default_factory=dict)
    extra: Any = None
    #: `initial` is what is stored, so only what is changed is sent. An `EditForm` implies it.
    edits: bool = False


@dataclass(frozen=True)
class Terms:
    """A request, once what someone else has decided about it is written in."""

    params: Mapping[str, Any]
    #: The fields that are not the requester's to choose.
    fixed: frozenset[str] = frozenset()
    #: The fields that a dialog sends unseen, so that it is held to the terms that it showed.
    carried: tuple[str, ...] = ()
    extra: Any = None


@dataclass(frozen=True, eq=False)
class Action:
    """`run(play, subject, form)`, where the subject is a `Character` or the `Campaign`.

    `preview(viewer, subject, form)` and `offer(viewer, subject, given)` change nothing, and get
    the subject as that viewer may know it.
    """

    name: str
    label: str
    on: type[Character] | type[Campaign]
    form: type[Form]
    run: Callable[["Play", Any, Any], Outcome | None]
    who: Who
    kind: Kind
    help: str = ""
    #: Starts a roll, so it waits until the character's open one is closed.
    rolls: bool = False
    undoable: bool = True
    when_archived: bool = False
    preview: Callable[[Member, Any, Any], Preview] | None = None
    offer: Callable[[Member, Any, Mapping[str, Any]], Offer] | None = None
    #: Its dialog's template, where several actions share one.
    dialog: str = ""
    #: `terms(subject, params)`, if anything is decided for whoever takes the action.
    terms: Callable[[Any, Mapping[str, Any]], Terms | None] | None = None
    #: Describes what `run` returns, such as `{"xp": int}`. `forms/replies.py` has the notation.
    outcome: Fields = field(default_factory=dict)

    def read(self, subject: Character | Campaign, params: Any) -> Form:
        """The form of a request, as the action and its preview get it."""
        if self.terms and isinstance(params, Form | Mapping):
            params = params.given() if isinstance(params, Form) else params
            if terms := self.terms(subject, params):
                params = terms.params
        return parse(self.form, params)

    @property
    def system(self) -> str:
        prefix = self.name.partition(".")[0]
        return prefix if prefix in all_systems() else ""


@dataclass(frozen=True)
class OddsLabels:
    chances: Mapping[str, str] = field(default_factory=dict)
    facts: Mapping[str, str] = field(default_factory=dict)


ACTIONS: dict[str, Action] = {}
_ODDS_LABELS: dict[str, OddsLabels] = {}

Run = TypeVar("Run", bound=Callable[..., Outcome | None])


def register(action: Action) -> Action:
    if action.name in ACTIONS:
        raise ValueError(f"Two actions are called {action.name}.")
    ACTIONS[action.name] = action
    return action


def label_odds(system_key: str, *, chances: Mapping[str, str], facts: Mapping[str, str]) -> None:
    """List every key that a system's previews give, each with its label."""
    _ODDS_LABELS[system_key] = OddsLabels(chances, facts)


def odds_labels(system_key: str) -> OddsLabels:
    return _ODDS_LABELS.get(system_key, OddsLabels())


def character_action(
    name: str, label: str, form: type[Form], kind: Kind, *, who: Who = Who.OWNER, **more: Any
) -> Callable[[Run], Run]:
    return _decorator(name=name, label=label, on=Character, form=form, kind=kind, who=who, **more)


def campaign_action(
    name: str, label: str, form: type[Form], kind: Kind, *, who: Who = Who.GM, **more: Any
) -> Callable[[Run], Run]:
    return _decorator(name=name, label=label, on=Campaign, form=form, kind=kind, who=who, **more)


def _decorator(**fields: Any) -> Callable[[Run], Run]:
    def decorate(run: Run) -> Run:
        register(Action(run=run, **fields))
        return run

    return decorate


def find_action(name: str, on: type[Character] | type[Campaign]) -> Action:
    action = ACTIONS.get(name)
    if action is None or action.on is not on:
        raise NotFound(f"A {on._meta.verbose_name} has no action called “{name[:100]}”.")
    return action
