from django.template import Library

from forcesheet.campaigns.models import Character, Member
from forcesheet.systems.force_and_destiny.display.fights import Spending, answers
from forcesheet.systems.force_and_destiny.results import last_check

register = Library()
register.filter(answers)


@register.filter
def spending(character: Character, viewer: Member) -> Spending | None:
    """None if the viewer has nothing of theirs to spend."""
    check = last_check(character)
    offered = Spending(check, is_gm=viewer.is_gm) if check else None
    return offered if offered and offered.open else None
