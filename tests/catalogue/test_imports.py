from tests.catalogue.stocking import SPECIES, sample, stock
from tests.importing.uploading import columns, read


def test_the_core_books_kit_has_its_figures(table):
    sheet, _ = read(table, sample("reported/core-kit.xml"))
    assert columns(sheet["weapons"], "name", "damage", "adds_brawn")[0] == ("Electrostaff", 4, True)
    assert columns(sheet["armor"], "name", "soak", "defense")[0] == ("Armored Robes", 2, 1)
    assert columns(sheet["gear"], "name", "encumbrance")[0] == ("Breath Mask", 1)


def test_an_uploaded_species_brings_its_name_and_talents(table):
    ranks = "".join(
        f"<CharCharacteristic><Key>{key}</Key></CharCharacteristic>"
        for key in ("BR", "AG", "INT", "CUN", "WIL", "PR")
    )
    file = f"""<Character><Characteristics>{ranks}</Characteristics><Attributes/>
        <Species><SpeciesKey>MOTH</SpeciesKey></Species></Character>"""
    stock(table, SPECIES.encode())
    sheet, _ = read(table, file.encode())
    assert (sheet["species"], columns(sheet["talents"], "name")) == ("Mothkin", ["Enduring"])
