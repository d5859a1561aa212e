"""GURPS (4th edition) with Force powers and the Dark Side."""
