import pytest

from forcesheet.rules.errors import BadInput
from forcesheet.rules.notation import read_notation
from tests.tables import Table


@pytest.fixture
def table(db):
    return Table("force_and_destiny")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("d100", "d100"),
        ("D%", "d100"),
        (" 2 D 6 + 1 ", "2d6+1"),
        ("1d20 – d4 + 3 − 5", "d20−d4−2"),
        ("5+3d6", "3d6+5"),
    ],
)
def test_dice_are_read_as_people_write_them(typed, written):
    assert str(read_notation(typed)) == written


@pytest.mark.parametrize(
    "typed",
    ["", "7", "d", "3d", "d1", "0d6", "d1001", "60d6+41d6", "2d6+", "2d6 1", "d6d6", "2d6*2", "d٦"],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(BadInput):
        read_notation(typed)


def test_a_roll_is_added_up_and_found_in_the_history(table):
    rolled = table.act(
        "dice.roll", by=table.owner, notation="2d6-d4+1", dice=[3, 5, 2], reason="Loot"
    )
    assert rolled == {"total": 7, "faces": [3, 5, 2]}
    (event,) = table.events("?kind=roll", by=table.teammate)
    assert event["summary"] == "owner rolls 2d6−d4+1 (Loot): 7."


def test_a_roll_for_the_gm_is_known_to_no_player_until_revealed(table):
    assert table.act("dice.roll", by=table.owner, notation="d100", secret=True, dice=[87]) == {
        "secret": True
    }
    assert table.events(by=table.owner)[0]["summary"] == "owner rolls d100 for the GM."
    assert table.events()[0]["summary"].endswith("d100: 87.")
    table.act("event.reveal", event=table.last_event)
    assert table.events(by=table.owner)[0]["summary"] == "Revealed: owner rolls d100: 87."


def test_players_do_not_learn_that_a_gm_rolled_in_secret(table):
    before = table.events(by=table.owner)
    assert table.act("roll_pool", ability=1, secret=True, dice=["SS"])["successes"] == 2
    assert table.events(by=table.owner) == before


def test_a_bare_pool_cancels_its_symbols_and_shows_its_pips(table):
    pool = {"proficiency": 1, "ability": 1, "difficulty": 1, "force": 1}
    assert table.act("roll_pool", by=table.owner, **pool, dice=["R", "SA", "TT", "DD"]) == {
        "success": True,
        "successes": 2,
        "advantages": -1,
        "triumphs": 1,
        "despairs": 0,
        "light": 0,
        "dark": 2,
    }
    assert table.act("roll_pool", force=2, dice=["LL", "D"]) == {"light": 2, "dark": 1}
    assert table.refusal("roll_pool") == (422, "Add a die to the pool.")
