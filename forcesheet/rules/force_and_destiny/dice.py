"""The seven dice. A face is a string with one letter per printed symbol."""

from forcesheet.rules.dice import Die

SUCCESS, ADVANTAGE, TRIUMPH = "S", "A", "R"
FAILURE, THREAT, DESPAIR = "F", "T", "E"
LIGHT, DARK = "L", "D"

BOOST = Die("boost", ("", "", "S", "SA", "AA", "A"))
SETBACK = Die("setback", ("", "", "F", "F", "T", "T"))
ABILITY = Die("ability", ("", "S", "S", "SS", "A", "A", "SA", "AA"))
DIFFICULTY = Die("difficulty", ("", "F", "FF", "T", "T", "T", "TT", "FT"))
PROFICIENCY = Die("proficiency", ("", "S", "S", "SS", "SS", "A", "SA", "SA", "SA", "AA", "AA", "R"))
CHALLENGE = Die("challenge", ("", "F", "F", "FF", "FF", "T", "T", "FT", "FT", "TT", "TT", "E"))
FORCE = Die("force", ("D",) * 6 + ("DD",) + ("L",) * 2 + ("LL",) * 3)

SYMBOL_NAMES = {
    SUCCESS: "success",
    ADVANTAGE: "advantage",
    TRIUMPH: "triumph",
    FAILURE: "failure",
    THREAT: "threat",
    DESPAIR: "despair",
    LIGHT: "light",
    DARK: "dark",
}
