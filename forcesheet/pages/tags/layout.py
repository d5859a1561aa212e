"""Places a system's parts, lists and effects on a page."""

from dataclasses import dataclass
from typing import Any

from django.template import Context, Library
from django.utils.safestring import SafeString

from forcesheet.campaigns.columns import label_of
from forcesheet.campaigns.effects import effects_of
from forcesheet.campaigns.forms.from_models import editable
from forcesheet.campaigns.history.narration import in_words
from forcesheet.campaigns.models import Campaign, Character, Row
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import System, all_systems
from forcesheet.campaigns.visibility import characters_for
from forcesheet.pages.parts import optional_template, part_context, stylesheet_of

register = Library()
register.filter("stylesheet", stylesheet_of)


@register.filter
def played_by(systems: list[System], who: Character | Campaign | list[Character]) -> list[System]:
    players = who if isinstance(who, list) else [who]
    return [system for system in systems if any(one.plays(system.key) for one in players)]


@register.filter
def with_builder(systems: list[System]) -> list[System]:
    return [system for system in systems if system.builder]


def _render(context: Context, name: str, **values: Any) -> str:
    template = optional_template(name)
    if template is None:
        return ""
    with context.push(values):
        html = template.render(context)
    return html if html.strip() else ""


@register.simple_tag(takes_context=True)
def part(
    context: Context, system: System, name: str, subject: Character | Campaign, **more: Any
) -> str:
    """Empty if the system has no such template or nothing to say, or is not the character's."""
    if not subject.plays(system.key):
        return ""
    viewer, known = context["viewer"], context.get("characters")
    values = part_context(
        viewer, system, subject, lambda: characters_for(viewer) if known is None else known
    )
    values["can_edit"] &= not context.get("read_only")
    values |= {
        "part": name.replace("/", "-"),
        "compact": len(played_by(context["systems"], subject)) > 1,
    }
    return _render(context, f"{system.key}/{name}.html", **values | more)


@dataclass(frozen=True)
class Listed:
    """A row, for a list that has no template of its own."""

    row: Row

    @property
    def facts(self) -> list[tuple[str, str]]:
        columns = [self.row.column(name) for name in editable(type(self.row)) if name != "name"]
        return [
            (label_of(column), in_words(column, value).strip("“”"))
            for column in columns
            if (value := getattr(self.row, column.name)) is not False and value not in ("", None)
        ]


@register.simple_tag(takes_context=True, name="list")
def row_list(
    context: Context,
    path: str,
    template: str = "",
    title: str | None = None,
    empty: str = "",
    **more: Any,
) -> str:
    """`rows=` shows some of the list's rows, or objects that stand for them and have their `pk`."""
    key, _, name = path.partition(".")
    on = ACTIONS[f"{path}.add"].on
    model = all_systems()[key].block_for(on).lists[name].model
    owner = more.pop("on", None) or context["character" if on is Character else "campaign"]
    rows = more.pop("rows") if "rows" in more else owner.rows(model)
    plural = str(model._meta.verbose_name_plural)
    listing = {
        "id": f"{path}-{owner.pk}",
        "owner": owner,
        "title": plural[:1].upper() + plural[1:] if title is None else title,
        "noun": model._meta.verbose_name,
        "empty": empty or f"No {plural} yet.",
        "template": template,
        "entries": [Listed(row) for row in rows],
        **{verb: f"{path}.{verb}" for verb in ("add", "edit", "remove")},
    }
    return _render(context, "pages/list.html", listing=listing, **more)


@register.simple_tag(takes_context=True)
def effects(context: Context, rows: Any = None) -> str:
    if rows is None:
        rows = effects_of(context["character"], context["system"].key)
    return _render(context, "pages/effects.html", effects=rows)


@register.simple_tag(takes_context=True)
def closing(context: Context, system: System, character: Character) -> str | SafeString:
    """A character's row in the dialog that ends a session."""
    entries = context["values"].get("characters")
    given = entries.get(str(character.pk), {}) if isinstance(entries, dict) else {}
    return part(
        context, system, "session_end", character, entry=f"characters.{character.pk}", closing=given
    )
