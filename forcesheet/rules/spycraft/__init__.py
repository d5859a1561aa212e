"""Spycraft 2.0: a check is planned, rolled, perhaps boosted, and settled."""
