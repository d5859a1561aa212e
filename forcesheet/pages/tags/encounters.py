"""The order of turns and the waiting hits, on a sheet, the dashboard and the shared screen."""

from django.template import Context, Library
from django.utils.safestring import SafeString

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.systems import all_systems, systems_of
from forcesheet.encounters.hits import particulars_of, waiting_hits
from forcesheet.encounters.models import Hit
from forcesheet.encounters.reading import Fight, Part, Seen, prepared_encounters
from forcesheet.pages.fights import fight_on_page
from forcesheet.pages.tags.buttons import ask, tap
from forcesheet.pages.tags.layout import part

register = Library()
register.filter("prepared_encounters", prepared_encounters)


@register.simple_tag(takes_context=True)
def running_fight(context: Context) -> Fight | None:
    return None if context.get("past") else fight_on_page(context["viewer"], context.get("redraw"))


@register.filter
def part_of(fight: Fight | None, character: Character) -> Part | None:
    return fight.part_of(character.pk) if fight else None


@register.simple_tag(takes_context=True)
def initiative_taps(context: Context, fight: Fight) -> SafeString:
    action, taps = f"{fight.fighting.key}.initiative", fight.fighting.initiative_taps
    return SafeString("".join(tap(context, action, text, "primary", **taps[text]) for text in taps))


@register.simple_tag(takes_context=True)
def initiative_dialog(context: Context, fight: Fight, text: str, css: str = "") -> str:
    aria = f"{text}: initiative for {context['character']}"
    return ask(context, f"{fight.fighting.key}.initiative", text, css, aria)


@register.simple_tag(takes_context=True)
def move_buttons(context: Context, fight: Fight, one: Seen) -> SafeString:
    ids = [slot.maker.id for slot in fight.order]
    place, buttons = ids.index(one.id), []
    for sign, word, to in (("↑", "earlier", place - 1), ("↓", "later", place + 1)):
        if 0 <= to < len(ids):
            moved = [pk for pk in ids if pk != one.id]
            moved.insert(to, one.id)
            aria = f"Move {one.name} {word}"
            buttons.append(
                tap(context, "encounter.reorder", sign, "square", aria, characters=moved)
            )
    return SafeString("".join(buttons))


@register.filter
def with_id(characters: list[Character], pk: int) -> Character | None:
    return next((one for one in characters if one.pk == pk), None)


@register.filter
def hits(character: Character) -> list[Hit]:
    return [hit for one in systems_of(character) for hit in waiting_hits(character, one.key)]


@register.simple_tag(takes_context=True)
def hit_buttons(context: Context, hit: Hit) -> str:
    system = all_systems()[hit.system]
    return part(context, system, "hit", hit.character, hit=hit, particulars=particulars_of(hit))
