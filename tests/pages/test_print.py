"""Paper holds what the sheet shows."""

import pytest
from django.utils.html import strip_tags

from tests.tables import Table

pytestmark = pytest.mark.django_db


def printed(character):
    return " ".join(strip_tags(character.by.browser.get(f"{character.path}/print").text).split())


def test_force_and_destiny_prints_its_equipment_whole():
    kira = Table("force_and_destiny").character(brawn=3)
    kira.act("weapons.add", name="Grenade", quantity=3, encumbrance=1, description="Thrown <high>")
    kira.act("armor.add", name="Padding", soak=2, defense=1, encumbrance=2)
    kira.act("gear.add", name="Rope", quantity=2, encumbrance=1, price=1500)
    kira.act("talents.add", name="Uncanny Senses", ranks=2, force=True)
    kira.act("award_xp", amount=15, reason="The vault")
    text = printed(kira)
    for shown in (
        "Grenade × 3, encumbrance 1",
        "Thrown &lt;high&gt;",
        "Padding soak 2, defence 1, encumbrance 2",
        "Rope × 2, encumbrance 1, 1,500 credits",
        # 3 + 2 + 2, against 5 + Brawn.
        "Encumbrance 7 of 8",
        "Uncanny Senses rank 2, Force talent",
        "+15 The vault",
    ):
        assert shown in text


def test_gurps_prints_what_gear_costs():
    kira = Table("gurps").character()
    kira.act("gear.add", name="Power cell", quantity=4, weight=0.5, cost=30)
    text = printed(kira)
    assert "2 lb carried, worth 120" in text
    assert "0.5 lb, cost 30 each" in text


def test_spycraft_prints_the_load_and_untrained_skills():
    kira = Table("spycraft").character(heavy_load=True)
    kira.act("gear.add", name="Pack", quantity=2, weight=6)
    text = printed(kira)
    assert "Gear, 12 lb., a heavy load" in text
    assert "Athletics (+0)" in text
