"""The game rules: plain Python, with no Django and no I/O."""
