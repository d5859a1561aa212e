import string

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from forcesheet.chronicle.markdown import paragraphs
from tests.chronicle.reading import close, page


def test_a_session_as_markdown(table):
    kira, toro = table.character(morality=32), table.character("Toro")
    table.act("session.start", title="The *vault*", absent=[toro.id])
    kira.act("conflict", amount=7, reason="Struck [first](x)")
    kira.act("conflict", amount=1, reason="A slip of the finger")
    table.undo(kira.last_event)
    table.act("journal.write", by=table.owner, title="Dusk", text="# I ran")
    table.act("session.end", characters={kira.id: {"die": 3, "xp": 10}}, recap="Empty.\nWe fled.")
    markdown = table.gm.browser.get(f"{table.path}/sessions/1").context["markdown"]
    blocks = markdown.rstrip().split("\n\n")
    assert [block for block in blocks if block.startswith("#")] == [
        r"# Session 1: The \*vault\*",
        "## Falls and redemptions",
        "## Morality",
        "## Conflict",
        "## Experience",
        "## From the journal",
        "### Dusk, by owner",
    ]
    assert blocks[1].endswith(", with Kira")
    assert (blocks[2], blocks[-1]) == ("Empty.  \nWe fled.", r"\# I ran")
    assert "32 + 3 − 7 = 28" in markdown
    assert r"Struck \[first\](x)" in markdown
    assert "slip" not in markdown


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(string.punctuation + "1a \n\t", max_size=30))
@example("1. one\n2) two\n- three\n\n    code\n\nTitle\n===\n\n---\n\na|b\n:-|-:")
@example("<script>alert(1)</script> ![x](y) &amp; ~~gone~~ <http://a.b> \\")
def test_a_markdown_parser_finds_only_the_text(text):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    blocks = parser.parse("\n\n".join(paragraphs(text)))
    assert {one.type for one in blocks} <= {"paragraph_open", "inline", "paragraph_close"}
    spans = [span for block in blocks for span in block.children or ()]
    assert {one.type for one in spans} <= {"text", "hardbreak"}
    assert " ".join(one.content for one in spans).split() == text.split()


def test_the_recap_is_of_the_last_session_that_ended(table):
    assert page(table.gm, f"{table.path}/recap").strip() == ""
    for recap in ("The landing", "The vault"):
        table.act("session.start")
        close(table, recap=recap)
    table.act("session.start")
    assert "The vault" in page(table.owner, f"{table.path}/recap")


@pytest.mark.parametrize("number", [0, 2, 10**30])
def test_a_session_that_never_was(table, number):
    kira = table.character()
    table.act("session.start")
    close(table)
    for path in (table.path, kira.path):
        assert table.gm.browser.get(f"{path}/sessions/{number}").status_code == 404
