"""What the generator adds by itself, and what it gives only as a code."""

import pytest

from tests.exchange.spreadsheet.files import FAD, read
from tests.importing.uploading import columns

KEYS = ("BR", "AG", "INT", "CUN", "WIL", "PR")


def arrival(more, wounds=2, strain=2, dedication=0):
    rank = f"<Rank><SpeciesRanks>2</SpeciesRanks><TalentRanks>{dedication}</TalentRanks></Rank>"
    scores = "".join(f"<CharCharacteristic><Key>{k}</Key>{rank}</CharCharacteristic>" for k in KEYS)
    thresholds = "".join(
        f"<{tag}><StartingRanks>{start}</StartingRanks><SpeciesRanks>10</SpeciesRanks></{tag}>"
        for tag, start in (("WoundThreshold", wounds), ("StrainThreshold", strain))
    )
    [one] = read(
        f"<Character><Characteristics>{scores}</Characteristics>"
        f"<Attributes>{thresholds}</Attributes>{more}</Character>"
    )
    return one.fields[FAD], " ".join(one.skipped)


@pytest.mark.parametrize(
    ("morality", "wounds", "strain", "dedication"),
    [(94, 2, 4, 0), (94, 2, 2, 0), (85, 2, 3, 1), (15, 3, 1, 0), (5, 4, 0, 0), (5, 2, 2, 1)],
)
def test_morality_is_taken_off_only_where_the_file_has_it(morality, wounds, strain, dedication):
    score = f"<Morality><MoralityValue>{morality}</MoralityValue></Morality>"
    sheet, _ = arrival(score, wounds, strain, dedication)
    assert (sheet["wound_threshold_base"], sheet["strain_threshold_base"]) == (12, 12)


def test_a_species_own_talent_adds_to_a_bought_one():
    sheet, _ = arrival(
        "<Species><SpeciesKey>HUTT</SpeciesKey></Species><Specializations><Tree><Talents>"
        "<T><Key>ENDUR</Key><Purchased>true</Purchased></T></Talents></Tree></Specializations>"
    )
    assert columns(sheet["talents"], "name", "ranks") == [("Enduring", 2), ("Nobody’s Fool", 1)]


@pytest.mark.parametrize(
    "part",
    [
        "<Motivations><M><Name>Cause</Name><SpecMotiveKey>ZORP</SpecMotiveKey></M></Motivations>",
        "<Obligations><O><ObKey>ZORP</ObKey><Size>5</Size></O></Obligations>",
        "<Morality><MoralityPairs><P><StrengthKey>ZORP</StrengthKey></P></MoralityPairs></Morality>",
        "<Specializations><S><Key>ZORP</Key></S></Specializations>",
        "<Skills><S><Key>ZORP</Key><Rank><PurchasedRanks>1</PurchasedRanks></Rank></S></Skills>",
        "<Gear><G><CustomGear><BaseMods><M><Key>ZORP</Key></M></BaseMods></CustomGear></G></Gear>",
        "<Weapons><W><CustomWeap><Qualities><Q><Key>ZORP</Key></Q></Qualities></CustomWeap></W></Weapons>",
        "<Gear><G><ItemKey>DATAPAD</ItemKey><Zorp>2</Zorp></G></Gear>",
        "<Gear>"
        + "".join(f"<G><ItemKey>{k}</ItemKey></G>" for k in [*range(20), "ZORP"])
        + "</Gear>",
        "<Vehicles><V><ItemKey>Zorp</ItemKey></V></Vehicles>",
        "<Zorp><A>1</A><A>0</A></Zorp>",
    ],
)
def test_what_cannot_be_named_or_placed_is_reported(part):
    assert "Zorp" in arrival(part)[1]
