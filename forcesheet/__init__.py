"""A character sheet and Force tracker for Star Wars tabletop groups."""
