from forcesheet.exchange.gcs.reader import read


def weapon(identifier, usage, **calc):
    return {"id": identifier, "usage": usage, "calc": calc}


def test_attacks_and_the_torsos_dr_come_in():
    sabre = [
        weapon("wa", "Swing", level=14, damage="8d(5) burn", parry="11F"),
        weapon("Wb", "Thrown", level=9, damage="Special"),
    ]
    kick = {"type": "melee_weapon", "calc": {"level": 10, "damage": "1d-1 cr", "parry": "No"}}
    places = [{"id": name, "calc": {"dr": {"all": dr}}} for name, dr in (("arm", 1), ("torso", 4))]
    [made] = read(
        {
            "version": 5,
            "attributes": [{"attr_id": "st", "calc": {"value": 10}}],
            "settings": {"body_type": {"locations": places}},
            "traits": [{"name": "Kick", "weapons": [kick, kick, {"usage": "Stamp"}]}],
            "equipment": [
                {"description": "Sabre", "equipped": True, "weapons": sabre},
                {"description": "Spare", "weapons": sabre[:1]},
            ],
        }
    )
    sheet = made.fields["gurps"]
    columns = ("name", "level", "damage", "melee", "parry")
    assert [tuple(map(one.get, columns)) for one in sheet["weapons"]] == [
        ("Sabre (Swing)", 14, "8d(5) burn", True, 11),
        ("Sabre (Thrown)", 9, None, False, 0),
        ("Kick", 10, "1d-1 cr", True, 0),
    ]
    assert sheet["dr"] == 4
    for left_out in ("Spare (Swing)", "Kick (Stamp)", "Sabre (Thrown)", "DR by hit location"):
        assert left_out in " ".join(made.skipped)
