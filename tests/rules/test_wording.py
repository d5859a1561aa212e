import pytest

from forcesheet.rules.modifiers import Modifier, Total
from forcesheet.rules.names import key_form, same_name
from forcesheet.rules.wording import counted, one_line


@pytest.mark.parametrize(
    ("count", "rounds", "dice"),
    [(0, "0 rounds", "0 dice"), (1, "1 round", "1 die"), (2, "2 rounds", "2 dice")],
)
def test_only_one_is_singular(count, rounds, dice):
    assert (counted(count, "round"), counted(count, "die", "dice")) == (rounds, dice)


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\r", " \n\n  ", "\x85", "\u2028"])
def test_a_line_break_becomes_one_space_and_other_spacing_stays(gap):
    assert one_line(f"Kira{gap}of  Ossus") == "Kira of  Ossus"


def test_names_ignore_case_and_spacing_and_keys_punctuation_too():
    assert same_name("Große  Macht", " GROSSE macht")
    assert not same_name("Mind Trick", "Mind-Trick")
    assert key_form("Mind Trick") == key_form("(mind-trick)") == "mind_trick"


def test_a_total_is_the_sum_of_its_parts():
    assert Total("Dodge", (Modifier("Base", 9), Modifier("Load", -2))).value == 7
