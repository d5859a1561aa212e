"""The generator's square-bracket markup, as plain words."""

import re

from forcesheet.rules.wording import single_spaced

_SYMBOLS = {
    "BO": "boost",
    "SE": "setback",
    "AB": "ability",
    "DI": "difficulty",
    "PR": "proficiency",
    "CH": "challenge",
    "FO": "Force die",
    "FP": "Force point",
    "LI": "light pip",
    "DA": "dark pip",
    "SU": "success",
    "AD": "advantage",
    "TR": "triumph",
    "FA": "failure",
    "TH": "threat",
    "DE": "despair",
}
_SYMBOLS |= {word.upper(): word for word in _SYMBOLS.values()} | {
    "FORCE": "Force die",
    "FORCEPOINT": "Force point",
    "LIGHT": "light pip",
    "LIGHTSIDE": "light pip",
    "DARK": "dark pip",
    "DARKSIDE": "dark pip",
}
_STYLES = {
    "B": "",
    "I": "",
    "U": "",
    "P": "\n",
    "BR": "\n",
} | {f"H{n}": "\n" for n in range(1, 5)}


def plain(text: str) -> str:
    text = re.sub(r"\[(\w{1,12})\]", _word, text)
    return "\n".join(single_spaced(line) for line in text.splitlines() if line.strip())


def _word(tag: re.Match[str]) -> str:
    key = tag[1].upper()
    return f"[{_SYMBOLS[key]}]" if key in _SYMBOLS else _STYLES.get(key, tag[0])
