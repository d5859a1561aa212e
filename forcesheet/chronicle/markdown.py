"""A session as Markdown, in which whatever people typed stays plain text."""

import re

from forcesheet.campaigns.history.narration import listed
from forcesheet.chronicle.sessions import Account
from forcesheet.rules.wording import single_spaced

_INLINE_MARKS = re.compile(r"[\\`*_\[\]<>#|~&$]")
# What makes a list, a rule, an underline or a table's divider when it starts a line.
_LEADING_MARK = re.compile(r"^(\d+(?=[.)])|(?=[-+=:]))")


def plain(text: str) -> str:
    """One line, with a backslash before everything that Markdown would act on."""
    escaped = _INLINE_MARKS.sub(r"\\\g<0>", single_spaced(text))
    return _LEADING_MARK.sub(r"\1\\", escaped)


def paragraphs(text: str) -> list[str]:
    """Two spaces at the end of a line keep the break after it."""
    blocks = [block.splitlines() for block in re.split(r"\n\s*\n", text) if block.strip()]
    return ["  \n".join(plain(line) for line in block if line.strip()) for block in blocks]


def as_markdown(account: Account) -> str:
    session = account.session
    title = f": {plain(session.title)}" if session.title else ""
    came = listed([plain(character.name) for character in account.attendance])
    blocks = [
        f"# {session}{title}",
        f"{session.started.day} {session.started:%B %Y}{f', with {came}' if came else ''}",
        *paragraphs(session.recap),
    ]
    for heading, lines in account.highlights:
        blocks += [f"## {heading}", "\n".join(f"- {plain(line.text)}" for line in lines)]
    if account.entries:
        blocks.append("## From the journal")
    for entry in account.entries:
        blocks += [f"### {plain(f'{entry}, by {entry.author_name}')}", *paragraphs(entry.text)]
    return "\n\n".join(blocks) + "\n"
