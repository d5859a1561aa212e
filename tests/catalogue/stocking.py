"""Small data sets written for these tests, and ways to send them."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from forcesheet.catalogue.models import Addition
from tests.replies import as_described

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
TALENTS = """<Talents>
<Talent><Key>GRIT</Key><Name>Cran</Name><Ranked>true</Ranked>
  <Description>[H4]Cran[h4]Add [BO] and [SU].[P]&lt;script&gt;x&lt;/script&gt;</Description>
  <Attributes><StrainThreshold>1</StrainThreshold></Attributes></Talent>
<Talent><Key>TOUCH</Key><Name>Coup du destin</Name></Talent>
<Talent><Key>LUCKY</Key><Name>Épée’s Luck</Name><Description>Once per encounter, win.</Description>
  <Source Page="12">House Rules</Source></Talent>
</Talents>"""
SPECIES = """<Species><Key>MOTH</Key><Name>Mothkin</Name>
<StartingChars><Brawn>1</Brawn><Agility>3</Agility><Intellect>2</Intellect><Cunning>2</Cunning>
  <Willpower>2</Willpower><Presence>2</Presence></StartingChars>
<StartingAttrs><WoundThreshold>9</WoundThreshold><StrainThreshold>11</StrainThreshold>
  <Experience>95</Experience></StartingAttrs>
<TalentModifiers><TalentModifier><Key>ENDUR</Key><RankAdd>1</RankAdd></TalentModifier>
</TalentModifiers>
<SubSpeciesList><SubSpecies><Key>DUSK</Key><Name>Dusk</Name><SkillModifiers><SkillModifier>
  <Key>STEAL</Key><RankStart>1</RankStart></SkillModifier></SkillModifiers></SubSpecies>
</SubSpeciesList></Species>"""
RAIDER = {
    "name": "Dune Raider",
    "characteristics": {"Brawn": 3, "Agility": 2},
    "derived": {"soak": 4, "wounds": 14, "strain": "12", "defence": [2, 1]},
    "skills": {"Ranged :Light": 2, "Lightsaber (Willpower)": 3, "Skullduggery": 1},
    "talents": ["Adversary 2", "Force Rating 3", "Reflect (Improved) 5"],
    "abilities": ["Darkside Force User", {"name": "Force Power: Move", "description": ":boost:"}],
    "weapons": ["Vibro-ax", "Sand hook", {"name": "Claw", "skill": "Brawl", "plus-damage": 2}],
}


def zipped(files):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, list) else content)
    return packed.getvalue()


def sample(name):
    if not (SAMPLES / name).exists():
        pytest.skip("Other people's files are not in the repository.")
    return (SAMPLES / name).read_bytes()


def send(table, content, by=None):
    file = SimpleUploadedFile("upload", zipped(content) if isinstance(content, dict) else content)
    return (by or table.gm).api.post(f"/api/v1{table.path}/catalogue", {"file": file})


def stock(table, content):
    reply = send(table, content)
    assert reply.status_code == 200, reply.content.decode()
    return as_described("POST", f"{table.path}/catalogue", reply.json())


def entry(table, kind, key):
    reply = table.gm.send("GET", f"{table.path}/catalogue/{kind}/{key}")
    assert reply.status_code == 200, reply.content.decode()
    return reply.json()


def found(table, kind, text="", by=None):
    reply = (by or table.gm).send("GET", f"{table.path}/catalogue/{kind}?q={text}")
    return [one["name"] for one in reply.json()["items"]]


def additions(campaign):
    rows = Addition.objects.filter(campaign=campaign)
    return sorted(rows.values_list("kind", "key", "words", "typed", "content"))
