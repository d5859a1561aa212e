import pytest
from django.http import QueryDict

from forcesheet.catalogue.kinds import all_kinds
from tests.catalogue.stocking import TALENTS, additions, entry, found, stock


def typed(table, kind, query="", **fields):
    return table.gm.browser.post(f"{table.path}/catalogue/edit?kind={kind}{query}", fields)


def test_a_typed_talent_goes_into_a_typed_tree_by_name(table):
    typed(table, "talents", name="Iron Hide", ranked="on", stat_0="soak", amount_0="2")
    [bonus] = entry(table, "talents", "HOME_IRON_HIDE")["bonuses"]
    assert (bonus["stat"], bonus["amount"]) == ("soak", 2)
    tree = "iron_hide - Grit\r\n| .\r\nSecond_Wind:15"
    typed(table, "specializations", name="Bulwark", skills="Cool, ranged - light", tree=tree)
    made = entry(table, "specializations", "HOME_BULWARK")
    assert made["skills"] == ["cool", "ranged_light"]
    assert [(box["key"], box["cost"], box["joins"]) for box in made["tree"]] == [
        ("HOME_IRON_HIDE", 5, [[1, 2], [2, 1]]),
        ("GRIT", 5, [[1, 1]]),
        ("SECWIND", 15, [[1, 1]]),
    ]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"tree": "Grit Nonesuch"}, "no talent “Nonesuch”"),
        ({"tree": "Grit " * 5}, "rows of 4 boxes"),
        ({"tree": "Grit", "skills": "Juggling"}, "no skill called “Juggling”"),
    ],
)
def test_a_mistake_is_named_and_the_typing_kept(table, fields, words):
    page = typed(table, "specializations", name="Bulwark", **fields).content.decode()
    assert words in page
    assert 'value="Bulwark"' in page
    assert additions(table.id) == []


def test_saving_an_untouched_form_changes_no_entry(table):
    campaign = table.member(table.gm).campaign
    for kind in all_kinds().values():
        for held in list(kind.built_in.values())[:12]:
            data = QueryDict(mutable=True)
            for field in kind.form(campaign, held, None):
                if field.value() not in (None, "") and field.value() is not False:
                    data[field.name] = str(field.value())
            assert kind.checked(kind.form(campaign, held, data).entry_values()) == held


def test_removing_brings_the_built_in_entry_back_and_clearing_spares_homebrew(table):
    stock(table, TALENTS.encode())
    path = f"{table.path}/catalogue"
    table.gm.send("PUT", f"{path}/gear/ROPE", {"name": "Vine rope", "price": 3})
    assert table.gm.send("PUT", f"{path}/gear/ROPE", {"name": "X", "price": -1}).status_code == 422
    assert [table.gm.send("DELETE", f"{path}/talents/GRIT").status_code for _ in "12"] == [200, 409]
    assert entry(table, "talents", "GRIT")["name"] == "Grit"
    assert table.gm.ok("DELETE", path) == {"removed": 2}
    assert found(table, "gear", "vine", by=table.owner) == ["Vine rope"]


def test_a_description_is_text_with_its_dice_drawn(table):
    stock(table, TALENTS.encode())
    reply = table.owner.browser.get(f"{table.path}/catalogue/entry?kind=talents&key=GRIT")
    page = reply.content.decode()
    assert "&lt;script&gt;" in page
    assert 'aria-label="boost"' in page
    assert 'aria-label="success"' in page
