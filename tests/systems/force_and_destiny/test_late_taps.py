"""A button that is pressed late, or on two screens, does only what it said."""

import re
from html import unescape
from urllib.parse import parse_qsl

from tests.encounters.scenes import begin, column, encounter
from tests.systems.force_and_destiny.playing import words_on
from tests.systems.force_and_destiny.test_attacks import HIT, attack, fighter, rival


def sent_by(person, path, label):
    """The parameters of the first button with this label."""
    page = person.browser.get(path).content.decode()
    buttons = re.findall(r"<button([^>]*)>\s*([^<]*?)\s*<", page)
    attributes = next(attributes for attributes, text in buttons if text == label)
    return dict(parse_qsl(unescape(re.search('data-values="(.*?)"', attributes)[1])))


def test_a_spend_belongs_to_its_check(table):
    kira = fighter(table)
    kira.act("check", skill="cool", difficulty=2, symbols={"threat": 1})
    taps = [sent_by(table.gm, table.path, label) for label in ("1 strain", "Let it go")]
    kira.act("check", skill="cool", difficulty=2, symbols={"threat": 1})
    for tap in taps:
        assert "no longer Kira’s last check" in kira.refusal("spend_symbols", by=table.gm, **tap)[1]
    kira.act("spend_symbols", by=table.gm, **sent_by(table.gm, table.path, "1 strain"))
    assert kira["strain"] == 1


def test_initiative_is_the_next_check(table):
    kira = fighter(table, strain=1)
    kira.act("check", skill="cool", symbols={"advantage": 1})
    begin(table, kira)
    assert "nothing" in kira.refusal("spend_symbols", on="strain")[1]


def test_a_critical_that_is_due_is_rolled_once(table):
    kira = fighter(table)
    kira.act("harm", damage=16)
    tap = sent_by(table.gm, table.path, "Roll the critical injury")
    kira.act("critical", **tap)
    assert "no critical injury to roll" in kira.refusal("critical", by=table.gm, **tap)[1]


def test_someone_who_is_down_is_not_offered_reflect(table):
    kira, guard = fighter(table, soak=0, wounds=3, talents=[{"name": "Reflect"}]), rival(table)
    for _ in range(2):
        attack(guard, kira, symbols=HIT)
    assert "Reflect needs" in words_on(table.owner, kira.path)
    kira.act("take_hit")
    assert "Reflect needs" not in words_on(table.owner, kira.path)


def test_a_late_claim_takes_no_other_slot(table):
    kira, vex = fighter(table), fighter(table, "Vex")
    begin(table, kira, vex)
    tap = sent_by(table.owner, vex.path, "Claim")
    for _ in range(2):
        table.act("encounter.next")
        assert "has passed" in vex.refusal("encounter.claim", **tap)[1]
    vex.act("encounter.claim", **sent_by(table.owner, vex.path, "Claim"))
    assert column(table, "character") == [vex.id, None]


def test_clearing_away_the_fallen_costs_nobody_their_turn(table):
    fallen, kira, guard = rival(table, "Trooper"), fighter(table), rival(table)
    begin(table, fallen, kira, guard)
    guard.act("encounter.claim")
    before = encounter(table)
    fallen.act("encounter.leave")
    for person in (table.gm, table.owner):
        assert column(table, "character", person) == [guard.id, None]
        assert encounter(table, person)["turn"] == 0
    assert table.undo(fallen.last_event).status_code == 200
    assert encounter(table) == before


def test_a_foe_who_becomes_a_players_character_joins_the_party(table):
    kira, guard = fighter(table), fighter(table, "Guard", npc=True)
    begin(table, kira, guard)
    table.gm.ok("PATCH", guard.path, {"npc": False})
    assert column(table, "side") == ["party", "party"]
