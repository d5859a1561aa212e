import pytest
from django.conf import settings
from django.utils.safestring import SafeString

from forcesheet.pages.fragments import draw_cached
from forcesheet.rules.force_and_destiny.force import DestinyCost
from forcesheet.rules.force_and_destiny.morality import Standing
from forcesheet.systems.force_and_destiny.display.words import pip_prices


def test_no_template_line_passes_200_characters():
    lengths = {
        f"{path}:{number}": len(line)
        for path in (settings.ASSETS / "templates").rglob("*.html")
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
    }
    assert lengths
    assert [place for place, length in lengths.items() if length > 200] == []


def test_a_cached_fragment_does_not_take_text_for_markup():
    assert "<i>" in draw_cached("figures/die.html", die="d6", face=SafeString("<i>"))
    assert "<i>" not in draw_cached("figures/die.html", die="d6", face="<i>")


@pytest.mark.parametrize(
    ("score", "fallen", "words"),
    [
        (50, False, "Light pips are free. Each dark pip costs 1 strain and 1 Conflict"),
        (None, False, "Light pips are free. Each dark pip costs 1 strain"),
        (20, True, "Dark pips are yours, at 1 Conflict each. Each light pip costs 1 strain"),
        (None, True, "Dark pips are yours. Each light pip costs 1 strain"),
    ],
)
def test_the_prices_of_pips_in_words(score, fallen, words):
    each, once = (pip_prices(Standing(score, fallen), cost) for cost in DestinyCost)
    assert each == f"{words}, and turns a light Destiny point dark."
    assert once == f"{words}, and using any turns one light Destiny point dark."
