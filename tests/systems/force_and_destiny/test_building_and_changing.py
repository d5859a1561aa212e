"""Where purchases meet files, uploads, links and typed figures."""

from tests.catalogue.stocking import entry, stock
from tests.importing.uploading import arrive, imported
from tests.systems.force_and_destiny.playing import words_on
from tests.systems.force_and_destiny.test_building import built, row_of

HIDE = b"""<Talents><Talent><Key>HIDE</Key><Name>Thick Hide</Name><Ranked>true</Ranked>
<Attributes><SoakValue>1</SoakValue></Attributes><DieModifiers><DieModifier>
<SkillKey>RESIL</SkillKey><BoostCount>1</BoostCount></DieModifier></DieModifiers></Talent></Talents>"""


def boxes(tag, *bought):
    return "".join(
        f"<{tag}><Key>{key}</Key><Purchased>true</Purchased><Row>{row - 1}</Row>"
        f"<Col>{column - 1}</Col></{tag}>"
        for key, row, column in bought
    )


def generated(talents=(), upgrades=(), soak=4):
    """A Soresu Defender with Brawn 2, 100 XP, Move, and padded armour on."""
    scores = "".join(
        f"<CharCharacteristic><Key>{key}</Key><Rank><SpeciesRanks>2</SpeciesRanks></Rank>"
        "</CharCharacteristic>"
        for key in ("BR", "AG", "INT", "CUN", "WIL", "PR")
    )
    totals = {"SoakValue": soak, "WoundThreshold": 12, "StrainThreshold": 12, "ForceRating": 1}
    ledgers = "".join(f"<{t}><StartingRanks>{n}</StartingRanks></{t}>" for t, n in totals.items())
    return f"""<Character><Description><CharName>Tovi</CharName></Description>
    <Characteristics>{scores}</Characteristics><Attributes>{ledgers}</Attributes>
    <Species><SpeciesKey>HUMAN</SpeciesKey></Species><Career><CareerKey>GUARD</CareerKey></Career>
    <Experience><ExperienceRanks><StartingRanks>100</StartingRanks></ExperienceRanks></Experience>
    <Specializations><CharSpecialization><Key>SORESU</Key>
    <Talents>{boxes("CharTalent", *talents)}</Talents></CharSpecialization></Specializations>
    <ForcePowers><CharForcePower><Key>MOVE</Key><ForceAbilities>
    {boxes("CharForceAbility", ("MOVEBASIC", 1, 1), *upgrades)}
    </ForceAbilities></CharForcePower></ForcePowers>
    <Armor><CharArmor><ItemKey>PAD</ItemKey><Equipped>true</Equipped></CharArmor></Armor>
    </Character>""".encode()


def test_boxes_bought_here_and_in_the_file_are_all_kept(table):
    tovi = arrive(table, generated([("PARRY", 1, 1)]))
    tovi.act("buy_talent", specialization="SORESU", row=1, column=3)
    tovi.act("buy_upgrade", power="MOVE", row=2, column=1)
    later = generated([("PARRY", 1, 1), ("SORESUTECH", 2, 1)], [("MOVERANGE", 2, 3)])
    for _ in range(2):
        imported(table, later, character=tovi.id)
        assert tovi["talent_trees"][0]["boxes"] == "1.1 1.3 2.1"
        move = tovi["force_powers"][0]
        assert (move["boxes"], move["upgrades"]) == ("1.1 2.1 2.3", "Magnitude\nRange")


def test_a_total_that_moved_here_and_in_the_file_counts_both(table):
    tovi = arrive(table, generated())
    suit = tovi["armor"][0]["id"]
    tovi.act("armor.edit", id=suit, worn=False)
    for _ in range(2):
        imported(table, generated([("ENDUR", 1, 1)], soak=5), character=tovi.id)
        assert tovi["soak"] == 2 + 1
    tovi.act("armor.edit", id=suit, worn=True)
    assert tovi["soak"] == 5


def test_a_talent_imported_before_its_upload_counts_its_next_rank(table):
    tovi = arrive(table, generated([("HIDE", 1, 1)], soak=5))
    stock(table, HIDE)
    tovi.act("talent_trees.add", name="Own", key="OWN", tree="HIDE")
    tovi.act("buy_talent", specialization="OWN", row=1, column=1)
    assert tovi["soak"] == 6


def test_linking_gives_an_import_what_was_uploaded_after_it(table):
    tovi = arrive(table, generated([("HIDE", 1, 1)], soak=5))
    stock(table, HIDE)
    tovi.act("link")
    assert (tovi["soak"], tovi.act("check", skill="resilience")["pool"]["boost"]) == (5, 1)
    assert "Nothing more" in tovi.refusal("link")[1]


def test_linking_knows_names_as_people_write_them(table):
    kira = table.character(
        species="Human", talents=[{"name": "Improved Parry"}], armor=[{"name": "padded armour"}]
    )
    kira.act("link")
    assert (kira["talents"][0]["key"], kira["armor"][0]["key"]) == ("PARRYIMP", "PAD")


def test_a_linked_sheets_own_suit_does_not_stack_with_a_bought_one(table):
    vest = {"name": "Bantha vest", "soak": 1, "worn": True}
    kira = table.character(species="Human", soak=3, credits=500, armor=[vest])
    kira.act("link")
    assert kira["soak"] == 3
    kira.act("armor.edit", id=kira.act("buy_item", kind="armor", key="PAD")["id"], worn=True)
    assert kira["soak"] == 2 + 2


def test_linking_leaves_an_items_typed_modifiers_in_force(table):
    kit = {"name": "Physician's Kit", "modifiers": "+2 boost on Medicine"}
    kira = table.character(species="Human", gear=[kit])
    kira.act("link")
    assert kira.act("check", skill="medicine")["pool"]["boost"] == 2


def test_a_penalty_that_a_total_had_no_room_for_gives_nothing_back(table):
    kira = built(table)
    kira.act("gear.add", name="Shackles", modifiers="-1 melee defence")
    added = kira.last_event
    assert kira["melee_defense"] == 0
    assert table.undo(added).status_code == 200
    kira.act("gear.add", name="Shackles", modifiers="-1 melee defence")
    kira.act("gear.remove", id=row_of(kira, "gear", "Shackles")["id"])
    assert kira["melee_defense"] == 0
    assert table.undo(kira.last_event).status_code == 200


def test_a_second_tap_on_a_price_buys_no_dearer_rank(table):
    kira = built(table)
    assert kira.act("buy_skill", skill="melee", rank=1)["cost"] == 5
    assert kira.refusal("buy_skill", skill="melee", rank=1)[1] == "Kira has 1 rank of Melee now."


def test_a_talent_taken_while_building_makes_its_skills_cheaper(table):
    stock(
        table,
        b"""<Talents><Talent><Key>TOUGH</Key><Name>Schooled</Name><ChooseCareerSkills><NewSkills>
        <Key>MED</Key></NewSkills></ChooseCareerSkills></Talent></Talents>""",
    )
    assert built(table, talents=["1.3"], skills={"medicine": 1})["xp"] == 110 - 30 - 5 - 5


def test_a_first_specialization_above_the_careers_rating_brings_a_warning(table):
    changed = entry(table, "specializations", "SORESU") | {"least_force_rating": 2}
    table.gm.send("PUT", f"{table.path}/catalogue/specializations/SORESU", changed)
    draft = "species=HUMAN&career=GUARD&specialization=SORESU&step=finish"
    page = words_on(table.owner, f"{table.path}/build/force_and_destiny?{draft}")
    assert "Soresu Defender is meant for Force rating 2." in page


def test_a_powers_row_may_start_with_a_gap(table):
    def row(key, spans, costs):
        cells = {"Abilities": ("Key", [key] * 4), "AbilitySpan": ("Span", spans)}
        cells["Costs"] = ("Cost", costs)
        lists = (
            f"<{name}>{''.join(f'<{tag}>{one}</{tag}>' for one in values)}</{name}>"
            for name, (tag, values) in cells.items()
        )
        return f"<AbilityRow>{''.join(lists)}</AbilityRow>"

    rows = row("BASIC", [4, 0, 0, 0], [10, 0, 0, 0]) + row("MASTERY", [0, 3, 0, 0], [0, 20, 0, 0])
    stock(table, f"<ForcePower><Key>P</Key><AbilityRows>{rows}</AbilityRows></ForcePower>".encode())
    tree = entry(table, "force_powers", "P")["tree"]
    assert [(box["column"], box["cost"]) for box in tree] == [(1, 10), (2, 20)]


def test_a_weapons_own_dice_count_in_its_checks_alone(table):
    stock(
        table,
        b"""<Weapons><Weapon><Key>TUBE</Key><Name>Tube</Name><SkillKey>GUNN</SkillKey><BaseMods>
        <Mod><Key>SETBACKADD</Key><Count>1</Count></Mod></BaseMods></Weapon></Weapons>""",
    )
    kira = built(table)
    tube = kira.act("buy_item", kind="weapons", key="TUBE")["id"]
    checks = ({"weapon": tube}, {"skill": "cool"})
    assert [kira.act("check", **one)["pool"]["setback"] for one in checks] == [1, 0]
