"""GURPS sheets, Force abilities and the Dark Side."""
