from forcesheet.campaigns.forms import Form
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Who, character_action
from forcesheet.encounters.hits import HitId, find_hit
from forcesheet.encounters.models import Hit
from forcesheet.encounters.seen import tell_seen


class HitForm(Form):
    hit: HitId = None


@character_action("encounter.dismiss_hit", "Dismiss a hit", HitForm, Kind.HEALTH, who=Who.GM)
def dismiss(play: Play, character: Character, form: HitForm) -> None:
    key = next((one.system for one in character.rows(Hit) if form.hit in (None, one.pk)), "")
    hit = find_hit(character, key, form.hit)
    tell_seen(play, f"A hit on {character} is dismissed: {hit.summary}.", character)
    hit.delete()
