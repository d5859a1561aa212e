"""Characters from GURPS Character Sheet."""
